"""Summing up the reviews of many games, whoever played them."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import polars as pl

from puzzlemill.wordle.reviews.tables import Reviewed

_COSTLIEST = 5


@dataclass(frozen=True)
class Season:
    games: int
    won: int
    mean_guesses: float | None
    """Of the games won."""
    distribution: list[int]
    """Games won on turn 1, 2, …"""
    longest_streak: int
    """Games that one player won in a row."""
    mean_reward: float
    mean_cost: float
    mean_skill: float
    mean_luck: float
    """Bits in a game."""
    costliest: list[dict[str, Any]]


def season_of(log: Reviewed, max_guesses: int) -> Season:
    games = log.games.filter(pl.col("error").is_null())
    wins = games.filter("solved")["turns"].to_list()
    counts = Counter(wins)
    costliest = log.turns.filter(pl.col("cost") > 0).sort("cost", descending=True, maintain_order=True)
    return Season(
        games=len(games),
        won=len(wins),
        mean_guesses=fmean(wins) if wins else None,
        distribution=[counts[turn] for turn in range(1, max_guesses + 1)],
        longest_streak=max(log.players["longest_streak"]),
        mean_reward=fmean(games["reward"]),
        mean_cost=fmean(games["cost"]),
        mean_skill=fmean(log.turns["skill"].drop_nulls()),
        mean_luck=fmean(games["luck"]),
        costliest=costliest.head(_COSTLIEST)
        .select("file", "line", "player", "date", "answer", "turn", "guess", "suggested", "cost")
        .to_dicts(),
    )
