"""How much of each table the page holds, and the form in which its script gets it."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import polars as pl

from puzzlemill.store.catalogue import TABLES_OF
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.targets import Target

# Up to this many games and archives each have the whole limits. More share what these would have.
_UNSHARED = 4


class PageLimits(NamedTuple):
    """The most that one game or archive may put in the page."""

    rows: int = 30_000  # of a ranking or a plain table
    answers: int = 100_000
    decisions: int = 60_000  # in all trees
    snapshots: int = 400
    days: int = 4_000  # of a backtest; also played games, and players
    puzzles: int = 5_000
    solutions: int = 25_000

    @classmethod
    def for_each_of(cls, targets: int) -> PageLimits:
        return cls(*(max(most * _UNSHARED // max(targets, _UNSHARED), 10) for most in cls()))


def excerpt(rows: pl.DataFrame, total: int | None = None) -> dict[str, Any]:
    """By column, so that each name is written once. `total` counts the rows left out too."""
    [columns] = json.loads(rows.select(pl.all().implode()).write_json())
    return {"total": len(rows) if total is None else total, "columns": columns}


def rounded(rows: pl.DataFrame, digits: int = 4) -> pl.DataFrame:
    return rows.with_columns(pl.col(pl.Float64).round(digits))


def plain_tables(
    artifacts: Pinned, target: Target, viewed: Collection[str], limits: PageLimits
) -> list[dict[str, Any]]:
    """Every table that has rows and is not `viewed`, described by its own declaration."""
    others = (table for table in TABLES_OF[target.kind] if table.name not in viewed)
    return [
        {
            "name": table.name,
            "row": table.row,
            "meanings": {name: meaning for name, (_, meaning) in table.columns.items()},
            "flags": [name for name, (dtype, _) in table.columns.items() if dtype == pl.Boolean],
            "summary": list(table.summary(rows)) if table.summary else [],
            "rows": excerpt(rounded(rows.head(limits.rows), 6), len(rows)),
        }
        for table in others
        if len(rows := artifacts.read(table.name, target.name))
    ]


def chance(column: str) -> pl.Expr:
    """In few digits, but never rounded up to certainty."""
    exact = pl.col(column)
    return pl.when(exact < 1).then(exact.round_sig_figs(4).clip(upper_bound=0.9999)).otherwise(exact)
