"""The tables of a log: a row per guess, per game and per player."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
lazy import pyarrow as pa

from puzzlemill.wordle.reviews.played_game import PlayedGame
from puzzlemill.wordle.reviews.reward import sum_reward
from puzzlemill.wordle.reviews.schemas import LOGGED, PLAYED_GAMES, PLAYERS, PLAYS, REVIEWS

# Sums are rounded, so that they do not depend on how many threads added them up.
_DECIMALS = 10


class Reviewed(NamedTuple):
    turns: pl.DataFrame
    games: pl.DataFrame
    players: pl.DataFrame


def logged_games(games: Sequence[PlayedGame]) -> pl.DataFrame:
    def text(written: str | None) -> str | None:
        """JSON can hold half of a surrogate pair, and Parquet cannot."""
        return written and written.encode(errors="replace").decode()

    rows = [
        {
            **game._asdict(),
            "game_number": number,
            "player": text(game.player),
            "played": " ".join(game.guesses) or None,
            "turns_before": [turns for turns, _ in game.refused],
            "refused_guesses": [text(guess) for _, guess in game.refused],
            "error": text(game.error),
        }
        for number, game in enumerate(games, 1)
    ]
    return pl.DataFrame(pa.Table.from_pylist(rows, LOGGED.arrow_schema))


def _turns(logged: pl.DataFrame, reviewed: pl.DataFrame) -> pl.DataFrame:
    games = logged.drop("turns_before", "refused_guesses")
    taken = games.join(reviewed, list(PLAYS.columns)).with_columns(place=pl.col("turn") * 2 - 1)
    refused = (
        logged.filter(pl.col("turns_before").list.len() > 0)
        .explode("turns_before", "refused_guesses")
        .with_columns(guess="refused_guesses", refused=True, place=pl.col("turns_before") * 2)
    )
    rows = pl.concat([taken, refused, games.filter(pl.col("error").is_not_null())], how="diagonal")
    return REVIEWS.conform(rows.sort("game_number", "place", maintain_order=True))


def _games(logged: pl.DataFrame, reviewed: pl.DataFrame, max_guesses: int) -> pl.DataFrame:
    plays = reviewed.group_by(*PLAYS.columns).agg(
        guesses="guess",
        turns=pl.len(),
        solved=(pl.col("guess").last() == pl.col("answer").first()) & (pl.len() <= max_guesses),
        cost=pl.col("cost").sum().round(_DECIMALS),
        skill=pl.col("skill").mean().round(_DECIMALS),
        luck=pl.col("luck").sum().round(_DECIMALS),
        ignored_clues=pl.col("ignores_clue").sum(),
        risked_loss=pl.col("risks_loss").any(),
        exact=pl.col("exact").all(),
        costs="cost",
        risks="risks_loss",
    )
    games = logged.join(plays, list(PLAYS.columns), "left", maintain_order="left")
    # A game whose every guess was refused has no row in `plays`.
    defaults: dict[str, Any] = {
        "turns": 0,
        "cost": 0,
        "luck": 0,
        "ignored_clues": 0,
        "solved": False,
        "risked_loss": False,
    }
    defaults |= {"exact": True, "guesses": pl.lit([], pl.List(pl.String))}
    is_reviewed = pl.col("error").is_null()
    games = games.with_columns(
        *(pl.when(is_reviewed).then(pl.col(name).fill_null(value)) for name, value in defaults.items()),
        refused=pl.when(is_reviewed).then(pl.col("turns_before").list.len()),
    )
    rewards = [
        None
        if refused is None
        else sum_reward(zip(costs or (), risks or (), strict=True), refused, solved, max_guesses)
        for costs, risks, refused, solved in games["costs", "risks", "refused", "solved"].iter_rows()
    ]
    return PLAYED_GAMES.conform(games.with_columns(reward=pl.Series(rewards, dtype=pl.Float64)))


def in_order_of_play(games: pl.DataFrame) -> pl.DataFrame:
    """The reviewed games of each player by date, if all of them have one, and else as logged."""
    day = pl.when(pl.col("date").null_count().over("player") == 0).then("date")
    return games.filter(pl.col("error").is_null()).sort(day, "game_number")


def _players(games: pl.DataFrame, max_guesses: int) -> pl.DataFrame:
    def standard_error(column: str) -> pl.Expr:
        return pl.col(column).std() / pl.col(column).count().sqrt()

    streaks = pl.col("solved").rle()
    figures = (
        in_order_of_play(games)
        .group_by("player")
        .agg(
            pl.col("refused", "ignored_clues").sum(),
            games=pl.len(),
            won=pl.col("solved").sum(),
            unfinished=(~pl.col("solved") & (pl.col("turns") < max_guesses)).sum(),
            mean_turns=pl.col("turns").mean(),
            turns_standard_error=standard_error("turns"),
            mean_cost=pl.col("cost").mean(),
            cost_standard_error=standard_error("cost"),
            mean_reward=pl.col("reward").mean(),
            reward_standard_error=standard_error("reward"),
            mean_skill=((pl.col("skill") * pl.col("turns")).sum() / pl.col("turns").sum()).fill_nan(None),
            mean_luck=pl.col("luck").mean(),
            risked_losses=pl.col("risked_loss").sum(),
            longest_streak=(streaks.struct.field("len") * streaks.struct.field("value")).max(),
        )
    )
    everyone = games.group_by("player").agg(errors=pl.col("error").count())
    players = PLAYERS.conform(everyone.join(figures, "player", "left", nulls_equal=True))
    players = players.with_columns(pl.col(pl.Int32).fill_null(0), pl.col(pl.Float64).round(_DECIMALS))
    return players.sort("mean_reward", "player", descending=[True, False], nulls_last=True)


def tabulate(logged: pl.DataFrame, reviewed: pl.DataFrame, max_guesses: int) -> Reviewed:
    """From rows of `LOGGED`, and those of `REVIEWED_PLAYS` for its games."""
    games = _games(logged, reviewed, max_guesses)
    return Reviewed(_turns(logged, reviewed), games, _players(games, max_guesses))
