"""The table of games on several boards."""

from collections.abc import Iterator

import polars as pl

from puzzlemill.contract.tables import Table


def _ranked(rows: pl.DataFrame) -> pl.DataFrame:
    ordered = rows.sort("boards", "mean_guesses", "opener")
    return ordered.with_columns(rank=pl.int_range(1, pl.len() + 1).over("boards"))


def _leaders(rows: pl.DataFrame) -> Iterator[tuple[str, str]]:
    for (boards,), ranked in rows.group_by("boards", maintain_order=True):
        best = ranked["opener", "mean_guesses", "standard_error"].head(3).rows()
        text = ", ".join(
            f"{word} {mean:.3f}" + (f" ± {error:.3f}" if error else "") for word, mean, error in best
        )
        is_close = len(best) > 1 and best[1][1] - best[0][1] < 2 * (best[0][2] or 0)
        yield f"{boards} board{'s' * (boards > 1)} (guesses)", text + "; the lead may be chance" * is_close


MULTI_BOARD = Table(
    "multi_board",
    "number of boards and opener",
    {
        "boards": (pl.Int32, "played at once"),
        "rank": (pl.Int32, "for that many boards, by `mean_guesses`"),
        "opener": (pl.String, "the first guess, or the words of a fixed opening"),
        "games": (pl.Int32, "played; every opener gets the same answers"),
        "mean_guesses": (pl.Float64, "until every board is solved"),
        "standard_error": (pl.Float64, "of that mean; null for a single game"),
        "failures": (pl.Int32, "games longer than `boards` + 5 turns"),
        "distribution": (pl.List(pl.Int32), "games that end on turn 1, 2, …"),
    },
    summary=_leaders,
    arrange=_ranked,
)
