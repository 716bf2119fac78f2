"""What moved between two snapshots, and why."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.store.changes import Snapshot, WordChanges, compare_words, compute_expected_guesses_change
from puzzlemill.store.history import RANKINGS, day_of, in_force, read_snapshots, timeline
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.provenance import differences
from puzzlemill.store.snapshot_paths import damaged_snapshot, run_of, snapshots
from puzzlemill.store.targets import GAME, Target
from puzzlemill.wordle.schemas import PAST_ANSWERS


class Difference(NamedTuple):
    before: str
    after: str
    causes: list[str]
    moves: pl.DataFrame
    as_of_before: datetime.date | None
    as_of_after: datetime.date | None
    # Answers that were or became `possible`. None where a snapshot is too old to say.
    answers_left: list[str] | None
    answers_joined: list[str] | None
    # Each run's row of `recommendation`, if it has one.
    recommendation_before: dict[str, Any] | None
    recommendation: dict[str, Any] | None
    expected_guesses_change: float | None
    word_changes: WordChanges


def _day_in(name: str | None) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(name or "")
    return None


def _named(paths: list[Path], wanted: str, game: str) -> Path:
    """A date is an `as_of` if any has it, else the start of an id, else a day on which nothing changed."""
    day = _day_in(wanted)
    standing, matching = day and in_force(paths, day), [p for p in paths if run_of(p).startswith(wanted)]
    if standing and (day_of(standing) == day or not matching):
        return standing
    if not matching:
        raise InputError(f"{game} has no snapshot of a run {wanted!r}; `puzzlemill diff --list` shows them")
    return matching[-1]


def _preceding(paths: list[Path]) -> Path:
    """What the last run is compared with: the one before it by day or, if its day is the first, by time."""
    ordered = timeline(paths)
    return ordered[at - 1] if (at := ordered.index(paths[-1])) else paths[-2]


def _moves(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """In each ranking, the largest first. An opener that one side lacks counts as just below its last."""
    old, new = (frame.select("ranking", "word", "rank", "score") for frame in (before, after))
    both = new.join(old, ["ranking", "word"], "full", coalesce=True, suffix="_before")
    rank, earlier = (
        pl.col(name).fill_null(pl.col(name).max().over("ranking").fill_null(0) + 1)
        for name in ("rank", "rank_before")
    )
    is_one_sided = (pl.col("rank").is_null().all() | pl.col("rank_before").is_null().all()).over("ranking")
    places = pl.when(is_one_sided).then(0).otherwise((rank - earlier).abs())
    moved = pl.any_horizontal(pl.col(name).ne_missing(pl.col(f"{name}_before")) for name in ("rank", "score"))
    return (
        both.with_columns(places=places)
        .filter(moved)
        .sort(
            pl.col("ranking").cast(pl.Enum(RANKINGS)),
            -pl.col("places"),
            pl.min_horizontal("rank", "rank_before"),
            "rank",
            nulls_last=True,
        )
        .select("ranking", "word", "rank_before", "rank", "score_before", "score")
    )


def _read_past_answers(artifacts: Path, game: str) -> pl.DataFrame:
    """Empty if the table is missing or damaged, since a game's history outlives its tables."""
    with suppress(InputError):
        return Pinned(artifacts, only=[Target(GAME, game).path]).read(PAST_ANSWERS.name, game)
    return PAST_ANSWERS.read()


def _load_snapshot(path: Path, rows: pl.DataFrame | None) -> Snapshot:
    if rows is None or (snapshot := Snapshot.from_file(path, rows)).made_from is None:
        raise InputError(damaged_snapshot(path))
    return snapshot


def difference(artifacts: Path, game: str, before: str | None, after: str | None) -> Difference | None:
    """Runs are named by their day or any start of their id; by default the last. None without two."""
    paths = snapshots(artifacts, game)
    if before is None and len(paths) < 2:
        return None
    first = _preceding(paths) if before is None else _named(paths, before, game)
    second = _named(paths, after or "", game)
    if first == second and len({_day_in(before), _day_in(after)} - {None}) < 2:
        raise InputError(f"that compares the run {run_of(first)} with itself; `diff --list` shows the others")
    old, new = map(_load_snapshot, (first, second), read_snapshots([first, second]), strict=True)
    words = compare_words(old, new, _read_past_answers(artifacts, game))
    has_answers = old.has_answers and new.has_answers
    return Difference(
        before=old.run,
        after=new.run,
        causes=differences(old.made_from or {}, new.made_from or {}),
        moves=_moves(old.rows, new.rows),
        as_of_before=old.rows["as_of"][0],
        as_of_after=new.rows["as_of"][0],
        answers_left=sorted(words.became_past + words.answers_removed) if has_answers else None,
        answers_joined=words.answers_added if has_answers else None,
        recommendation_before=old.recommendation,
        recommendation=new.recommendation,
        expected_guesses_change=compute_expected_guesses_change(old, new),
        word_changes=words,
    )
