"""What `review` prints for a log of games."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl
from rich.console import Console
from rich.progress import Progress

from puzzlemill.cli.display import show, show_json, show_rows
from puzzlemill.contract.errors import InputError
from puzzlemill.quick.games import LoadedGame
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.season import Season, season_of
from puzzlemill.wordle.reviews.settings import LogFormat
from puzzlemill.wordle.reviews.shards import plays_of, review_plays
from puzzlemill.wordle.reviews.tables import Reviewed, in_order_of_play, logged_games, tabulate
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.wordle.reviews.log_files import read_input, read_log

_MOST_GAMES_SHOWN = 2000


def _game_cells(game: dict[str, Any], spelling: Spelling, has_files: bool) -> dict[str, object]:
    return {
        "game": game["date"] or (f"{game['file']}:{game['line']}" if has_files else game["line"]),
        "player": game["player"],
        "guesses": spelling.upper(" ".join(game["guesses"])),
        "turns": game["turns"] if game["solved"] else f"lost ({spelling.upper(game['answer'])})",
        "reward": f"{game['reward']:z.2f}",
        "cost": f"{game['cost']:+z.2f}",
        "skill": None if game["skill"] is None else f"{game['skill']:.0%}",
        "luck": f"{game['luck']:+z.2f}",
    }


def _player_cells(player: dict[str, Any]) -> dict[str, object]:
    def measured(mean: float | None, error: float | None) -> str | None:
        return None if mean is None else f"{mean:z.2f}" + ("" if error is None else f" ± {error:.2f}")

    return {
        "player": player["player"] or "(not named)",
        "games": player["games"],
        "won": player["won"],
        "unfinished": player["unfinished"] or None,
        "turns": measured(player["mean_turns"], player["turns_standard_error"]),
        "reward": measured(player["mean_reward"], player["reward_standard_error"]),
        "cost": measured(player["mean_cost"], player["cost_standard_error"]),
        "streak": player["longest_streak"],
        "refused": player["refused"],
        "ignored clues": player["ignored_clues"],
        "risked losses": player["risked_losses"],
        "not reviewed": player["errors"] or None,
    }


def _show_summary(season: Season, spelling: Spelling, has_files: bool) -> None:
    mean = "" if season.mean_guesses is None else f" in {season.mean_guesses:.2f} guesses"
    show(f"\n{season.won:,} of {season.games:,} games won{mean}; longest streak {season.longest_streak:,}")
    show("by turn: " + ", ".join(f"{n}: {count:,}" for n, count in enumerate(season.distribution, 1)))
    show(
        f"a game: reward {season.mean_reward:z.2f}, cost {season.mean_cost:+z.2f} guesses, "
        f"skill {season.mean_skill:.0%}, luck {season.mean_luck:+z.2f} bits"
    )
    if season.costliest:
        show("\nthe costliest guesses:")
        show_rows(
            [
                turn
                | {key: spelling.upper(turn[key]) for key in ("answer", "guess", "suggested")}
                | {"cost": f"{turn['cost']:+.2f}", "file": turn["file"] if has_files else None}
                for turn in season.costliest
            ]
        )


def _review_log(loaded: LoadedGame, validator: GameValidator, files: list[str], log: LogFormat) -> Reviewed:
    if files == ["-"]:
        logged = logged_games(read_input(sys.stdin.buffer.read(), "the input", log, validator))
    else:
        logged = logged_games(read_log(list(map(Path, files)), log, validator))
    if (plays := plays_of(logged)).is_empty():
        raise InputError(
            f"{'the input' if files == ['-'] else ', '.join(files)} has no game that can be reviewed"
        )
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("reviewing", total=None)
        reviewed = review_plays(
            plays,
            loaded.get_reviewer,
            (os.process_cpu_count() or 1),
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    return tabulate(logged, reviewed, loaded.game.max_guesses)


def show_log(
    loaded: LoadedGame, validator: GameValidator, files: list[str], log: LogFormat, as_json: bool
) -> None:
    reviewed = _review_log(loaded, validator, files, log)
    games, season = in_order_of_play(reviewed.games), season_of(reviewed, loaded.game.max_guesses)
    if as_json:
        parts = {
            "players": reviewed.players,
            "games": games.drop("error").with_columns(won="solved"),
            "turns": reviewed.turns.filter(pl.col("error").is_null()).drop("error"),
            "errors": reviewed.games.select("file", "line", "error").drop_nulls("error"),
        }
        show_json({"summary": asdict(season)} | {key: frame.to_dicts() for key, frame in parts.items()})
        return
    has_files = games["file"].n_unique() > 1
    if len(games) > _MOST_GAMES_SHOWN:
        show(f"the last {_MOST_GAMES_SHOWN:,} games; --json has all")
    shown = games.tail(_MOST_GAMES_SHOWN).iter_rows(named=True)
    show_rows([_game_cells(game, validator.spelling, has_files) for game in shown])
    _show_summary(season, validator.spelling, has_files)
    if reviewed.players["player"].count():
        show()
        show_rows([_player_cells(player) for player in reviewed.players.iter_rows(named=True)])
