"""What the page shows of a game's history."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import polars as pl

from puzzlemill.report.excerpts import PageLimits, excerpt
from puzzlemill.store.changes import Snapshot, compare_words, compute_expected_guesses_change
from puzzlemill.store.history import read_snapshots, timeline
from puzzlemill.store.provenance import differences

# An opener is traced if it has ever ranked this high, so one that fell is traced to wherever it landed.
_LEADING, _LINES_A_RANKING = 20, 100
_OPENER = ["ranking", "word"]
# Of each list of words that changed in a snapshot.
_MAX_LISTED_WORDS = 100
_VERDICT_COLUMNS = ("opener", "strategy", "expected_guesses")


def _causes(game: str, before: Snapshot, after: Snapshot, names_answers: bool) -> list[str]:
    if before.made_from is None or after.made_from is None:
        return []

    def changes(*parts: str) -> list[str]:
        old, new = ({p: (each.made_from or {}).get(p, {}) for p in parts} for each in (before, after))
        return differences(old, new)

    # The code tells a setting that a release brought from one that the user added.
    own = [cause for cause in changes("inputs", "settings", "code") if cause not in changes("code")]
    causes = [cause.replace(f"wordle/{game}: ", "") for cause in own]
    # The answers say more than the new day that made them past.
    causes = [cause for cause in causes if not (names_answers and " past_answers.before " in cause)]
    return causes + ["puzzlemill or a package was updated"] * bool(changes("versions", "code"))


def _lines(snapshots: list[Snapshot], current: int) -> pl.DataFrame:
    """Each traced opener's rank at every step. Those that lead now, or did a step ago, come first."""
    rows = pl.concat(each.rows.lazy().with_columns(step=step) for step, each in enumerate(snapshots))
    leaders = rows.filter(pl.col("rank") <= _LEADING).select("word").unique().collect()["word"]
    # An opener that was tried and has no strategy has no rank to speak of, which 0 stands for.
    rank = pl.when(pl.col("score").is_null()).then(0).otherwise("rank")
    ranks = rows.filter(pl.col("word").is_in(leaders.implode())).with_columns(rank=rank).collect()
    is_recent = pl.col("step").is_between(current - 1, current).any()
    traced = (
        ranks.filter(pl.col("rank").is_between(1, _LEADING))
        .group_by(_OPENER, maintain_order=True)
        .agg(recent=is_recent, best=pl.col("rank").min())
        .sort("recent", "best", descending=[True, False], maintain_order=True)
        .with_columns(among=pl.len().over("ranking"))
        .filter(pl.int_range(pl.len()).over("ranking") < _LINES_A_RANKING)
        .select(*_OPENER, "among")
    )
    return (
        traced.join(pl.select(step=pl.int_range(len(snapshots))), how="cross", maintain_order="left")
        .join(ranks, [*_OPENER, "step"], "left", maintain_order="left")
        .group_by(_OPENER, maintain_order=True)
        .agg(pl.col("among").first(), ranks="rank")
    )


def _describe_step(game: str, before: Snapshot, after: Snapshot, past: pl.DataFrame) -> dict[str, Any]:
    """The later snapshot, and what changed in it."""
    changes, verdict = compare_words(before, after, past), after.recommendation
    return {
        "run": after.run,
        "day": str(after.day),
        "ranked": dict(after.rows["ranking"].value_counts().sort("ranking").rows()),
        "verdict": verdict and {name: verdict.get(name) for name in _VERDICT_COLUMNS},
        "expected_guesses_change": compute_expected_guesses_change(before, after),
        "word_changes": [
            {"name": name, "words": words[:_MAX_LISTED_WORDS], "total": len(words)}
            for name, words in changes._asdict().items()
            if words
        ],
        "causes": _causes(
            game, before, after, any((changes.became_past, changes.repeated, changes.unlisted))
        ),
    }


def history_data(
    game: str, paths: Sequence[Path], past: pl.DataFrame, limits: PageLimits
) -> dict[str, Any] | None:
    """In the order of their days. After a backfill the `current` one, which was run last, is not the last."""
    wanted = paths[-limits.snapshots :]
    read = zip(wanted, read_snapshots(wanted, [*_OPENER, "rank", "score", "as_answer"]), strict=True)
    ranks = {path: frame for path, frame in read if frame is not None}
    snapshots = [Snapshot.from_file(path, ranks[path]) for path in timeline(list(ranks))]
    if not snapshots:
        return None
    current = max(range(len(snapshots)), key=lambda step: snapshots[step].run)
    pairs = pairwise([snapshots[0], *snapshots])
    steps = [_describe_step(game, before, after, past) for before, after in pairs]
    # One snapshot has nothing to trace.
    lines = _lines(snapshots, current) if len(snapshots) > 1 else pl.DataFrame(schema={"word": pl.String})
    return {
        "snapshots": steps,
        "read": len(wanted),
        "total": len(paths),
        "damaged": len(wanted) - len(ranks),
        "current": current,
        "leading": _LEADING,
        "lines": excerpt(lines),
    }
