"""What the page shows of an archive."""

from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds

from puzzlemill.letterboxed.difficulty import BANDS, band_name
from puzzlemill.letterboxed.schemas import PUZZLES
from puzzlemill.report.excerpts import PageLimits, chance, excerpt, plain_tables
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.targets import ARCHIVE, Target

_COUNT_BANDS = {
    "1": (1, 1),
    "2–9": (2, 9),
    "10–99": (10, 99),
    "100–999": (100, 999),
    "1,000+": (1000, 2**63 - 1),
}
_MOST_SOLUTIONS = 100
_FIGURES = ("date", "status", "fewest_words", "solution_count", "best_accepted", "difficulty", "tries")


def _listed(figures: pl.DataFrame, limits: PageLimits) -> pl.DataFrame:
    """The hardest puzzles, those that failed and the latest, as places in the input and ranks by hardness."""
    places = figures.with_row_index("place")
    # Where no difficulty is stored, that leaves the order to the other two.
    hardest = places.filter(status="solved").sort(
        "difficulty",
        "fewest_words",
        "solution_count",
        "place",
        descending=[True, True, False, False],
        nulls_last=True,
    )
    latest = places.sort("date", "place", descending=True, nulls_last=True)
    failed, few = latest.filter(pl.col("status") != "solved"), max(limits.puzzles // 10, 1)
    chosen = pl.concat([hardest.head(few), failed.head(few), latest.head(limits.puzzles)])
    chosen = chosen.select("place").unique(maintain_order=True).head(limits.puzzles)
    ranks = hardest.select("place").with_row_index("hardness", 1)
    return chosen.join(ranks, "place", "left").sort("place")


def _solutions(artifacts: Pinned, archive: str, puzzles: pl.Series, limits: PageLimits) -> pl.DataFrame:
    each = min(max(limits.solutions // max(len(puzzles), 1), 1), _MOST_SOLUTIONS)
    wanted = ((ds.field("rank") <= each) | ds.field("official")) & ds.field("puzzle").isin(
        pa.array(puzzles.to_list(), pa.string())
    )
    columns = ("puzzle", "rank", "words", "confidence", "accepted", "perfect")
    return artifacts.read("solutions", archive, columns, filter=wanted)


def archive_data(artifacts: Pinned, archive: str, limits: PageLimits) -> dict[str, Any]:
    """The statistics cover every puzzle, listed or not."""
    figures = artifacts.read("puzzles", archive, _FIGURES)
    listed = _listed(figures, limits)
    puzzles = pl.DataFrame(
        artifacts.dataset("puzzles", archive).take(listed["place"].to_arrow(), columns=list(PUZZLES.columns))
    )
    solutions = _solutions(artifacts, archive, puzzles["puzzle"], limits)
    # A number names a solution's puzzle in fewer bytes.
    solutions = solutions.join(
        puzzles.select("puzzle").with_row_index("of"), "puzzle", maintain_order="left"
    ).drop("puzzle")

    def tally(column: str) -> dict[Any, int]:
        return dict(figures[column].drop_nulls().value_counts().sort(column).rows())

    counts, difficulty, tries = figures["solution_count"], figures["difficulty"], figures["tries"]
    settings = artifacts.settings(Target(ARCHIVE, archive))
    return {
        "name": archive,
        "target": str(Target(ARCHIVE, archive)),
        "language": settings.get("spelling.language"),
        "uses_own_lists": settings.get("solving.use_puzzle_dictionary"),
        "has_learned": bool(settings.get("learn_from")),
        "statuses": tally("status"),
        "fewest_words": tally("fewest_words"),
        "solution_counts": {name: counts.is_between(*ends).sum() for name, ends in _COUNT_BANDS.items()},
        "bands": {name: difficulty.is_between(*band, "left").sum() for name, band in BANDS.items()},
        "checked": figures["best_accepted"].count(),
        "accepted": figures["best_accepted"].sum(),
        "tries": {"puzzles": tries.count(), "at_once": (tries == 0).sum(), "mean": tries.mean()},
        "puzzles": excerpt(
            puzzles.with_columns(
                listed["hardness"],
                chance("best_confidence"),
                # A count may be beyond the whole numbers of JavaScript.
                pl.col("solution_count").cast(pl.String),
                band=pl.col("difficulty").map_elements(band_name, pl.String),
            ),
            len(figures),
        ),
        "solutions": excerpt(solutions.with_columns(chance("confidence"))),
        "plain": plain_tables(artifacts, Target(ARCHIVE, archive), ("puzzles", "solutions"), limits),
    }
