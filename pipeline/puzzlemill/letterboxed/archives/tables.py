"""Solving a shard into the archive's two tables."""

from collections.abc import Iterator
from itertools import chain

import polars as pl

from puzzlemill.kernels.threads import Progress, reporting
from puzzlemill.letterboxed.board import Board
from puzzlemill.letterboxed.engine.batches import KEPT_LONG, TooManyChainsError
from puzzlemill.letterboxed.engine.frames import Results
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.learning import own_vocabulary
from puzzlemill.letterboxed.schemas import PUZZLES, SOLUTIONS
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.letterboxed.solver import Solver, count_tries
from puzzlemill.letterboxed.solver_frames import solve_as_frames

# Memory goes by the solutions held at once.
_ROWS_A_BATCH = 50_000


def _boards(puzzles: pl.DataFrame) -> dict[int, Board]:
    return {number: tuple(sides) for number, sides in puzzles.select("board", "sides").iter_rows()}


def _solve_with_own_lists(
    listed: pl.DataFrame, vocabulary: pl.DataFrame, settings: SolvingSettings
) -> Iterator[Results]:
    boards = _boards(listed)
    words = own_vocabulary(listed.select("board", word="own_words").explode("word"), vocabulary)
    for (number,), own in words.partition_by("board", as_dict=True).items():
        yield solve_as_frames(Solver(Lexicon(own, settings.order), settings), {number: boards[number]})


def _tries(
    listed: pl.DataFrame,
    in_the_open: Results,
    lexicon: Lexicon,
    settings: SolvingSettings,
) -> pl.DataFrame:
    """Most first solutions win, so only the others are played out."""
    played = listed.join(in_the_open.boards.drop_nulls("best_solution"), "board")
    is_won = pl.col("best_solution").list.set_difference("own_words").list.len() == 0
    tries: dict[int, int | None] = dict.fromkeys(played.filter(is_won)["board"], 0)
    for number, sides, accepted in played.filter(~is_won).select("board", "sides", "own_words").iter_rows():
        tries[number] = count_tries(tuple(sides), set(accepted), lexicon, settings)
    return pl.DataFrame(list(tries.items()), {"board": pl.Int64, "tries": pl.Int32}, orient="row")


def _solve_batch(
    batch: pl.DataFrame, solver: Solver, vocabulary: pl.DataFrame, settings: SolvingSettings
) -> Results:
    valid = batch.filter(pl.col("error").is_null())
    listed = valid.drop_nulls("own_words")
    boards, chains = in_the_open = solve_as_frames(solver, _boards(valid))
    if not len(listed):
        return Results(boards.with_columns(tries=None), chains)
    if settings.use_puzzle_dictionary:
        own = list(_solve_with_own_lists(listed, vocabulary, settings))
        boards = pl.concat([boards.join(listed, "board", "anti"), *(part.boards for part in own)])
        others = chains.join(listed, "board", "anti", maintain_order="left")
        chains = pl.concat([others, *(part.chains for part in own)])
    return Results(
        boards.join(_tries(listed, in_the_open, solver.lexicon, settings), "board", "left"), chains
    )


def _accepted(chains: pl.DataFrame, column: str, shard: pl.DataFrame) -> pl.Series:
    """Known from a puzzle's own list or, failing that, for its official solution alone."""
    is_official = pl.when(pl.col(column) == pl.col("official_solution")).then(True)
    if shard["own_words"].is_null().all():
        return chains.select(is_official).to_series()
    listed = shard.select("board", word="own_words").drop_nulls().explode("word").with_columns(listed=True)
    rows = chains.select("board", word=column).with_row_index().drop_nulls()
    verdicts = (
        rows.join(listed, "board", "semi")
        .explode("word")
        .join(listed, ["board", "word"], "left")
        .group_by("index")
        .agg(pl.col("listed").is_not_null().all())
    )
    known = pl.repeat(None, len(chains), dtype=pl.Boolean, eager=True).scatter(
        verdicts["index"], verdicts["listed"]
    )
    return chains.select(pl.coalesce(known, is_official)).to_series()


def _tables(shard: pl.DataFrame, results: Results) -> tuple[pl.DataFrame, pl.DataFrame]:
    puzzles = shard.drop("own_words").join(results.boards, "board", "left", maintain_order="left")
    puzzles = puzzles.with_columns(
        pl.col("status").fill_null("invalid"),
        error=pl.coalesce("error", "error_right"),
        best_accepted=_accepted(puzzles, "best_solution", shard),
    )
    about = puzzles.select(
        "board",
        "puzzle",
        "date",
        "official_solution",
        perfect_count=pl.col("sides").list.join("").str.len_chars() + pl.col("fewest_words") - 1,
    )
    solutions = results.chains.sort("board", maintain_order=True).join(about, "board", maintain_order="left")
    solutions = solutions.with_columns(
        perfect=pl.col("letter_count") == pl.col("perfect_count"),
        official=pl.col("words") == pl.col("official_solution"),
        accepted=_accepted(solutions, "words", shard),
    )
    return PUZZLES.conform(puzzles), SOLUTIONS.conform(solutions)


def solve_shard(
    shard: pl.DataFrame, vocabulary: pl.DataFrame, settings: SolvingSettings, progress: Progress | None = None
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """The rows of `puzzles` and of `solutions`, a batch of puzzles at a time."""
    vocabulary = vocabulary.select("word", "zipf", "confidence")
    solver = Solver(Lexicon(vocabulary, settings.order), settings)

    def solved(batch: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Boards with thousands of pairs are rare, so a batch is cut only once they turn up."""
        try:
            results = _solve_batch(batch, solver, vocabulary, settings)
        except TooManyChainsError as error:
            fewer = max(1, error.boards // 2)
        else:
            yield _tables(batch, results)
            return
        for part in batch.iter_slices(fewer):
            yield from solved(part)

    size = max(1, _ROWS_A_BATCH // max(settings.keep or 0, KEPT_LONG))
    batches = shard.with_columns(board=pl.int_range(pl.len())).iter_slices(size)
    return chain.from_iterable(map(solved, reporting(batches, -(-len(shard) // size), progress)))
