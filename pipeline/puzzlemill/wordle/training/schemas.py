"""The table of positions for training."""

from collections.abc import Iterator

import polars as pl

from puzzlemill.contract.tables import Table


def _summarize_positions(rows: pl.DataFrame) -> Iterator[tuple[str, str]]:
    counts = (f"{len(rows.filter(split=split)):,} {split}" for split in ("train", "validation", "test"))
    yield "positions", f"{', '.join(counts)}; {rows['exact'].sum():,} exact"


SAMPLED_POSITIONS = Table(
    "sampled_positions",
    "distinct position",
    {
        "split": (pl.String, "`train`, `validation` or `test`; positions with the same candidates share one"),
        "guesses": (pl.List(pl.String), "those played so far, at least one"),
        "feedback": (pl.List(pl.String), "of each guess"),
        "candidate_count": (pl.Int32, "answers that fit"),
        "answer": (pl.String, "one of them, drawn by weight"),
    },
    is_published=False,
)

POSITIONS = Table(
    "positions",
    "distinct position, where `positions` is on",
    {
        **SAMPLED_POSITIONS.columns,
        "best_guess": (pl.String, "the guess that `suggest` puts first"),
        "expected_guesses": (pl.Float64, "from here with that guess, itself included"),
        "safe": (pl.Boolean, "it wins every game in the turns left; if not, `expected_guesses` has no limit"),
        "exact": (pl.Boolean, "the guess and its figures are proven"),
    },
    summary=_summarize_positions,
)
