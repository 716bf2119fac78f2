"""Changes to a game's word lists and verdict between two snapshots, for both `diff` and the report."""

import datetime
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from puzzlemill.store.history import day_of, made_from_of, recommendation_of
from puzzlemill.store.provenance import Provenance
from puzzlemill.store.snapshot_paths import run_of


class Snapshot(NamedTuple):
    run: str
    day: datetime.date
    made_from: Provenance | None
    recommendation: dict[str, Any] | None
    rows: pl.DataFrame  # with at least `ranking`, `word` and `as_answer`

    @classmethod
    def from_file(cls, path: Path, rows: pl.DataFrame) -> Snapshot:
        """Combine the file's metadata with its `rows`, as `read_snapshots` returned them."""
        return cls(run_of(path), day_of(path), made_from_of(path), recommendation_of(path), rows)

    @property
    def has_answers(self) -> bool:
        """False for a snapshot of the first release, which did not record `as_answer`."""
        return self.rows["as_answer"].null_count() < len(self.rows)


class WordChanges(NamedTuple):
    """Each list is in code-point order. The answer lists are empty unless both snapshots record answers."""

    became_past: list[str]  # `possible`, then `past`
    repeated: list[str]  # the answer of a day between the snapshots, and of an earlier day too
    unlisted: list[str]  # first used on a day between the snapshots, and not in the earlier answer list
    answers_added: list[str]  # `possible` only in the later snapshot
    answers_removed: list[str]  # `possible`, then not in the answer list
    guesses_added: list[str]
    guesses_removed: list[str]


def _find_changed_words(before: Snapshot, after: Snapshot) -> list[tuple[str, str | None, str | None]]:
    """(word, old state, new state), where a state is `past`, `possible`, `guess`, or None if not legal."""
    # The entropy ranking has a row for every legal guess.
    old_words, new_words = (
        snapshot.rows.lazy().filter(ranking="entropy").select("word", pl.col("as_answer").fill_null("guess"))
        for snapshot in (before, after)
    )
    return (
        old_words.join(new_words, "word", "full", coalesce=True, suffix="_after")
        .filter(pl.col("as_answer").ne_missing(pl.col("as_answer_after")))
        .sort("word")
        .collect()
        .rows()
    )


def compare_words(before: Snapshot, after: Snapshot, past_answers: pl.DataFrame) -> WordChanges:
    """`past_answers` is the game's published table of that name."""
    changed_rows = _find_changed_words(before, after)
    answer_rows = changed_rows if before.has_answers and after.has_answers else []
    interval_answers = (
        past_answers.lazy()
        .sort("date")
        .with_columns(is_first=pl.col("answer").is_first_distinct())
        .filter(pl.col("date").is_between(before.day, after.day, closed="left"))
        .select("answer", "is_first")
        .collect()
        .rows()
    )
    became_past = [word for word, old, new in answer_rows if (old, new) == ("possible", "past")]
    unlisted = {answer for answer, is_first in interval_answers if is_first and before.has_answers}
    if unlisted := unlisted.difference(became_past):
        listed = before.rows.filter(pl.col("as_answer").is_not_null(), pl.col("word").is_in(unlisted))
        unlisted.difference_update(listed["word"])
    return WordChanges(
        became_past=became_past,
        repeated=sorted({answer for answer, is_first in interval_answers if not is_first}),
        unlisted=sorted(unlisted),
        answers_added=[word for word, _, new in answer_rows if new == "possible"],
        answers_removed=[word for word, old, new in answer_rows if old == "possible" and new != "past"],
        guesses_added=[word for word, old, _ in changed_rows if old is None],
        guesses_removed=[word for word, _, new in changed_rows if new is None],
    )


def compute_expected_guesses_change(before: Snapshot, after: Snapshot) -> float | None:
    """The later verdict's `expected_guesses` minus the earlier one's. None unless both have a verdict."""
    old, new = ((snapshot.recommendation or {}).get("expected_guesses") for snapshot in (before, after))
    return None if old is None or new is None else float(new - old)
