"""Snapshots of a game's rankings."""

import datetime
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, cast

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.contract.metadata import credits_in, json_in, metadata_of, table_metadata
from puzzlemill.contract.tables import Table
from puzzlemill.disk.atomic import drafting
from puzzlemill.store.provenance import Provenance
from puzzlemill.store.snapshot_paths import run_of, snapshot_path, snapshots
from puzzlemill.store.targets import GAME, Target
from puzzlemill.wordle.openers.recommendation import recommend
from puzzlemill.wordle.schemas import (
    ANSWERS,
    BEST_OPENER,
    OPENERS_DEPTH,
    OPENERS_GREEDY,
    PAST_ANSWERS,
    RECOMMENDATION,
    SIMULATIONS,
)
from puzzlemill.wordle.settings import STRATEGIES
from puzzlemill.words.alphabet import plain_letters

RANKINGS = ("entropy", "depth", *STRATEGIES)
SNAPSHOT = Table(
    "history",
    "run, game, ranking and opener",
    {
        "run": (pl.String, "when the run began, in UTC; it sorts by time"),
        "date": (pl.Date, "the run's day, in UTC"),
        "game": (pl.String, "its name in the config"),
        "build_id": (pl.String, "that of the tables published"),
        "ranking": (pl.String, "one of " + ", ".join(f"`{name}`" for name in RANKINGS)),
        "rank": (pl.Int32, "within the ranking"),
        "word": (pl.String, "the opener"),
        "score": (pl.Float64, "bits for the first two rankings, expected guesses for the others"),
        **{
            name: SIMULATIONS.columns[name]
            for name in ("status", "total_guesses", "worst", "failures", "distribution")
        },
        "as_of": (pl.Date, "the day that `today` meant, if it was recorded"),
        "as_answer": (pl.String, "in the `entropy` ranking, `past` or `possible` for the game's answers"),
    },
)
_AS_STORED = {"strategy": "ranking", "opener": "word", "expected_guesses": "score"}
_RESULTS = pl.exclude("run", "date", "game", "build_id", "as_of", "as_answer")


def stored_snapshot(path: Path, columns: Sequence[str] = ()) -> pa.Table | None:
    """These columns or all, as they were written. None for a damaged file, which is left as it is."""
    metadata_of(path)  # which refuses a later format
    with suppress(pa.ArrowException, OSError, ValueError, KeyError):
        content = pa.BufferReader(path.read_bytes())
        file = pq.ParquetFile(content, page_checksum_verification=True, read_dictionary=["run", "ranking"])
        stored = file.read(["run", *columns] if columns else None, use_threads=False)
        if "as_answer" in columns and "as_answer" not in stored.column_names:  # the first release had none
            stored = stored.append_column("as_answer", pa.nulls(len(stored), pa.string()))
        # polars would panic at some damage.
        stored.validate(full=True)
        if stored["run"].unique().to_pylist() == [run_of(path)]:
            return stored.select(columns) if columns else stored
    return None


def read_snapshot(path: Path) -> pl.DataFrame | None:
    """With today's columns. None for a damaged one."""
    if (stored := stored_snapshot(path)) is not None:
        with suppress(pl.exceptions.PolarsError):
            return SNAPSHOT.conform(pl.DataFrame(stored), may_lack=True)
    return None


def respellings(words: Iterable[str]) -> dict[str, str]:
    """These words by how the first release stored them: Greek and Hebrew without their final letters."""
    spelt = {word for word in words if not word.isascii()}
    return {plain: word for word in spelt if (plain := plain_letters(word)) not in spelt}


def read_snapshots(paths: Sequence[Path], columns: Sequence[str] = ()) -> list[pl.DataFrame | None]:
    """These columns (`as_answer`, or those of every release) or all. Words are spelt as in the latest run."""
    frames = []
    for path in paths:
        stored = stored_snapshot(path, columns) if columns else read_snapshot(path)
        frames.append(
            None
            if stored is None
            else pl.DataFrame(stored).with_columns(pl.col(pl.Categorical).cast(pl.String))
        )
    whole = {path.name: frame for path, frame in zip(paths, frames, strict=True) if frame is not None}
    if not (whole and (spelt := respellings(whole[max(whole)]["word"]))):
        return frames
    return [None if frame is None else frame.with_columns(pl.col("word").replace(spelt)) for frame in frames]


def day_of(snapshot: Path) -> datetime.date:
    """Its `as_of` or, where it has none, the day of its run."""
    stated = metadata_of(snapshot).get("puzzlemill.as_of", "")
    with suppress(ValueError):
        return datetime.date.fromisoformat(stated)
    return datetime.date.fromisoformat(run_of(snapshot)[:10])


def made_from_of(snapshot: Path) -> Provenance | None:
    return cast(Provenance | None, json_in(snapshot, "made_from"))


def recommendation_of(snapshot: Path) -> dict[str, Any] | None:
    """Its row of `recommendation`. Where it has none stored, the one that its simulations give."""
    if "puzzlemill.recommendation" in metadata_of(snapshot) or (rows := read_snapshot(snapshot)) is None:
        return cast(dict[str, Any] | None, json_in(snapshot, "recommendation"))
    played = rows.filter(pl.col("ranking").is_in(STRATEGIES)).rename(
        {new: old for old, new in _AS_STORED.items()}
    )
    found = recommend(played, BEST_OPENER.read(), len(rows.filter(ranking="entropy")), is_all_scored=True)
    return next(iter(found.to_dicts()), None)


def in_force(paths: list[Path], day: datetime.date) -> Path | None:
    """The latest for that day or, since a day that changes nothing has none, for the nearest before it."""
    dated = [(as_of, path) for path in paths if (as_of := day_of(path)) <= day]
    return max(dated)[1] if dated else None


def timeline(paths: Sequence[Path]) -> list[Path]:
    """In the order of their days. The runs that come back to a day replace its earlier ones."""
    by_day = {day: list(runs) for day, runs in groupby(paths, day_of)}
    return [path for day in sorted(by_day) for path in by_day[day]]


def record(
    artifacts: Path,
    game: str,
    run: str,
    as_of: datetime.date,
    build_id: str,
    provenance: Provenance,
    undated_recommendation: Path,
) -> None:
    """Add a snapshot of the published game, unless it would say nothing new."""
    folder = artifacts / Target(GAME, game).path
    answers, past = ANSWERS.read(folder / ANSWERS.file), PAST_ANSWERS.read(folder / PAST_ANSWERS.file)
    standing = dict.fromkeys(answers["word"], "possible") | dict.fromkeys(
        {*answers["word"]} & {*past["answer"]}, "past"
    )
    rankings = [
        OPENERS_GREEDY.read(folder / OPENERS_GREEDY.file).select(
            "rank",
            "word",
            ranking=pl.lit("entropy"),
            score="entropy",
            as_answer=pl.col("word").replace_strict(standing, default=None),
        ),
        OPENERS_DEPTH.read(folder / OPENERS_DEPTH.file).select(
            "rank", "word", ranking=pl.lit("depth"), score="depth_entropy"
        ),
        SIMULATIONS.read(folder / SIMULATIONS.file).rename(_AS_STORED),
    ]
    about = {"run": run, "date": datetime.date.fromisoformat(run[:10]), "game": game, "build_id": build_id}
    rows = pl.concat(rankings, how="diagonal").with_columns(
        **{name: pl.lit(value) for name, value in about.items()}, as_of=as_of
    )
    rows, earlier = SNAPSHOT.conform(rows), snapshots(artifacts, game)
    # After a backfill, the last snapshot taken is not the one that stands for the day.
    compared = {*earlier[-1:], in_force(earlier, as_of)}
    # The published one has its dates, which would make every day a change. A snapshot has its own `as_of`.
    recommendation = RECOMMENDATION.read(undated_recommendation).select(
        pl.exclude("as_of", "last_answer_date")
    )
    verdict = next(iter(recommendation.to_dicts()), None)

    def says_the_same(path: Path | None) -> bool:
        if not path or (frame := read_snapshot(path)) is None:
            return False
        # A column that an earlier release did not fill is no change.
        stored = {name: value for name, value in (recommendation_of(path) or {}).items() if value is not None}
        is_same_verdict = stored.items() <= verdict.items() and bool(stored) if verdict else not stored
        return is_same_verdict and frame.select(_RESULTS).equals(rows.select(_RESULTS))

    if not all(map(says_the_same, compared)):
        stated = {
            "made_from": json.dumps(provenance),
            "recommendation": json.dumps(verdict),
            "as_of": str(as_of),
        }
        with drafting(snapshot_path(artifacts, game, run)) as draft:
            SNAPSHOT.write(
                rows, draft, table_metadata(credits_in([folder / ANSWERS.file]), build_id=build_id, **stated)
            )
