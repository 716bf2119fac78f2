"""Artifacts written by hand, for results that a build would be slow to reach."""

import datetime
import json
from collections import Counter

import polars as pl

from puzzlemill.contract.metadata import table_metadata
from puzzlemill.report.page import render_report
from puzzlemill.store.catalogue import TABLES
from puzzlemill.store.history import SNAPSHOT
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.snapshot_paths import snapshot_path
from puzzlemill.words.alphabet import LETTERS
from puzzlemill.words.schemas import alphabet_metadata
from tests.obvious import feedback


def day(number):
    return datetime.date(2025, 1, 1) + datetime.timedelta(number)


def played(strategy, rank, opener, answers, limit=6):
    """Rows of two tables, for playing the opener's words and then always the first answer that fits."""
    whose, nodes = {"strategy": strategy, "opener": opener}, []

    def grow(left, parent, pattern, turn):
        guess, node = [*opener.split()[turn - 1 :], *left][0], len(nodes)
        about = {"node": node, "parent": parent, "feedback": pattern, "turn": turn, "guess": guess}
        nodes.append(whose | about | {"answers": len(left), "can_win": guess in left})
        for reply in sorted({feedback(guess, answer) for answer in left if answer != guess}):
            grow([answer for answer in left if feedback(guess, answer) == reply], node, reply, turn + 1)

    grow(answers, None, None, 1)
    turns = [node["turn"] for node in nodes if node["can_win"]]
    figures = {
        "rank": rank,
        "status": "proven" if strategy == "optimal" else "played",
        "total_guesses": sum(turns),
        "mean_guesses": sum(turns) / len(turns),
        "expected_guesses": sum(turns) / len(turns),
        "worst": max(turns),
        "failures": sum(turn > limit for turn in turns),
        "distribution": [Counter(turns)[turn] for turn in range(1, max(turns) + 1)],
    }
    return {"simulations": [whose | figures], "trees": nodes}


def verdict(strategy, opener, proven_best=False):
    said = f"Open with {opener.upper()}: so the table says."
    row = {"strategy": strategy, "opener": opener, "proven_best": proven_best, "verdict": said}
    return {"recommendation": [row]}


def unplayed(strategy, rank, opener, status):
    return {"simulations": [{"strategy": strategy, "rank": rank, "opener": opener, "status": status}]}


class MadeUp:
    def __init__(self, folder):
        self.folder, self.targets = folder, {}

    def _write(self, target, parts, settings, metadata):
        (self.folder / target).mkdir(parents=True)
        for name in {name for part in parts for name in part}:
            table, rows = TABLES[name], [row for part in parts for row in part.get(name, ())]
            table.write(pl.DataFrame(rows, table.schema), self.folder / target / table.file, metadata)
        self.targets[target] = {"made_from": {"settings": {f"{target}: {k}": v for k, v in settings.items()}}}

    def game(self, name, guesses, weights, *parts, alphabet=LETTERS, **settings):
        """`guesses` are in order of entropy. Each part has rows by the name of their table."""
        total, split = sum(weights.values()), {"expected_remaining": 2.5, "worst_case": 4, "groups": 3}
        words = {
            "answers": [{"word": word, "weight": weight / total} for word, weight in sorted(weights.items())],
            "openers_greedy": [
                {"rank": rank, "word": word, "entropy": 1 / rank, **split}
                for rank, word in enumerate(guesses, 1)
            ],
        }
        metadata = table_metadata([]) | alphabet_metadata(alphabet)
        self._write(
            f"wordle/{name}", [words, *parts], {"mode": "normal", "max_guesses": 6} | settings, metadata
        )

    def archive(self, name, puzzles, solutions=(), credits=(), more=(), **settings):
        parts = [{"puzzles": puzzles, "solutions": solutions}, dict(more)]
        self._write(f"letterboxed/{name}", parts, settings, table_metadata(credits))

    def snapshot(
        self,
        game,
        as_of,
        order,
        run=None,
        code="same",
        ranking="entropy",
        recommendation=None,
        as_answer=(),
        **settings,
    ):
        """Of one ranking. An opener with a star was tried, and has no strategy. `as_answer` is by word."""
        run = f"{run or as_of}T060000.000Z"
        rows = pl.DataFrame({"word": order, "rank": range(1, len(order) + 1)}).with_columns(
            run=pl.lit(run),
            as_of=pl.lit(as_of),
            ranking=pl.lit(ranking),
            as_answer=pl.Series([dict(as_answer).get(word) for word in order], dtype=pl.String),
            word=pl.col("word").str.strip_suffix("*"),
            score=pl.when(~pl.col("word").str.ends_with("*")).then(1.0),
        )
        owned = {f"wordle/{game}: {k}": v for k, v in settings.items()}
        account = json.dumps({"settings": owned, "code": {"rank_entropy": code}})
        (path := snapshot_path(self.folder, game, run)).parent.mkdir(parents=True, exist_ok=True)
        SNAPSHOT.write(
            SNAPSHOT.conform(rows, may_lack=True),
            path,
            table_metadata(
                [], as_of=str(as_of), made_from=account, recommendation=json.dumps(recommendation)
            ),
        )
        return path

    def report(self, diagnostics=()):
        manifest = {"format_version": 1, "artifacts": {}, "targets": self.targets}
        (self.folder / "manifest.json").write_text(json.dumps(manifest))
        (page := self.folder / "report.html").write_text(
            render_report(Pinned(self.folder), list(self.targets), diagnostics), "utf-8"
        )
        return page
