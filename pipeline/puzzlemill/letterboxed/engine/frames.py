"""Search results as polars frames, for the callers that solve many boards."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa

from puzzlemill.letterboxed.board import Board
from puzzlemill.letterboxed.engine.batches import Chains, SearchResult, Wanted, search_boards
from puzzlemill.letterboxed.engine.lexicon import Lexicon

_OUTCOMES = pl.Schema({"board": pl.Int64, "words": pl.Int64, "count": pl.Int64, "refusal": pl.String})
_CHAINS = pl.Schema(
    {
        "board": pl.Int64(),
        "rank": pl.Int64(),
        "words": pl.List(pl.String),
        "letter_count": pl.Int64(),
        "confidence": pl.Float64(),
    }
)


class Results(NamedTuple):
    """A row per board, and a row per stored chain. Both frames have the column `board`."""

    boards: pl.DataFrame
    chains: pl.DataFrame


def _tabulate_batch(board_numbers: list[int], chains: Chains) -> pl.DataFrame:
    stored = chains.outcomes["stored"]
    # Given a numpy array, pyarrow would import pandas, which takes half a second.
    offsets, words = (
        pl.Series(chains.offsets).to_arrow(),
        chains.lexicon.words.gather(chains.words).to_arrow(),
    )
    return pl.DataFrame(
        {
            "board": np.repeat(board_numbers, stored),
            "rank": np.arange(stored.sum()) - np.repeat(np.cumsum(stored) - stored, stored) + 1,
            "words": pl.Series(pa.LargeListArray.from_arrays(offsets, words)),
            "letter_count": chains.sum_per_chain(chains.lexicon.lengths),
            "confidence": chains.confidences,
        }
    )


def tabulate_chains(result: SearchResult) -> pl.DataFrame:
    return pl.concat([_CHAINS.to_frame(), *(_tabulate_batch(*batch) for batch in result.batches)])


def search(lexicon: Lexicon, boards: Mapping[int, Board], wanted: Wanted) -> Results:
    """`search_boards`, with some fields of each `Outcome` as the board's row."""
    result = search_boards(lexicon, boards, wanted)
    rows = [
        (number, found.words, found.chain_count, found.refusal) for number, found in result.outcomes.items()
    ]
    return Results(pl.DataFrame(rows, _OUTCOMES, orient="row"), tabulate_chains(result))
