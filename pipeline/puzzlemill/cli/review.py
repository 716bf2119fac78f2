"""`review`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
lazy from pydantic import ValidationError

from puzzlemill.cli.options import AsJson, ConfigFile, GameName, Hard, Strict, get_chosen_mode
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import path_exists
from puzzlemill.wordle.playing.clues import parse_played
lazy from puzzlemill.cli.game_review import show_game
lazy from puzzlemill.cli.log_review import show_log
lazy from puzzlemill.quick.games import load_game
lazy from puzzlemill.quick.on_demand import OnDemand
lazy from puzzlemill.wordle.reviews.game_validator import GameValidator
lazy from puzzlemill.wordle.reviews.settings import LogFormat, Reviews


def _names_a_file(text: str, validator: GameValidator) -> bool:
    """A guess stays a guess, even if a file has its name."""
    looks_like_one = text == "-" or bool(
        re.fullmatch(r"[^\s:]*(?:[^\W\d]/|/[^\W\d][^\s:]*|\.[a-zA-Z]+)", text)
    )
    return looks_like_one or (path_exists(text) and not validator.is_listed(text))


def _format_of(files: list[str], own: Reviews | None, fields: list[str], **options: Any) -> LogFormat:
    """The config's keys describe its own log, and options go before them."""
    folders = [path.resolve() for path in own.file] if own else []
    is_own = all(any(map(Path(file).resolve().is_relative_to, folders)) for file in files)
    keys = own.model_dump(include=set(LogFormat.model_fields)) if own and is_own else {"fields": {}}
    for field in fields:
        name, _, expression = field.partition("=")
        if not expression:
            raise InputError(f"--field {field}: write it like player=model")
        notes = keys["fields"].get("note", [])
        keys["fields"][name] = [*notes, expression] if name == "note" else expression
    try:
        return LogFormat.model_validate(keys | {k: v for k, v in options.items() if v not in (None, [])})
    except ValidationError as error:
        problem = error.errors()[0]
        option = str(problem["loc"][0]).replace("fields", "field").replace("_", "-")
        raise InputError(f"--{option}: {problem['msg'].removeprefix('Value error, ')}") from None


def review(
    played: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS... | LOG...",
            help="Words in the order played, clues such as slate:00100, or words and a pasted share grid. "
            "Or files and folders of games; by default the game's `reviews`.",
        ),
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="Of a lost game; by default the last guess.")
    ] = None,
    unlisted: Annotated[
        Literal["error", "skip", "play"] | None,
        typer.Option(help="A guess outside the list is an error, was refused (skip), or was taken (play)."),
    ] = None,
    field: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=COLUMN", help="Where a log has a field: a column, or JMESPath. Repeatable."
        ),
    ] = None,
    guess_pattern: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Takes the guess out of each message.")
    ] = None,
    answer_pattern: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Takes the answer out of the text that holds it.")
    ] = None,
    pattern: Annotated[str | None, typer.Option(metavar="REGEX", help="Finds each game in a text.")] = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="The files to read in a folder. Repeatable.")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    hard: Hard = False,
    strict: Strict = False,
    game: GameName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Judge a played game turn by turn, or sum up a log of games by player."""
    mode, loaded = get_chosen_mode(hard, strict), load_game(config, game)
    validator = GameValidator(loaded.get_analyzer(mode).game, loaded.spelling, unlisted or loaded.unlisted)
    if played and not all(_names_a_file(text, validator) for text in played):
        if field or guess_pattern or answer_pattern or pattern or include:
            raise InputError(f"cannot read {' '.join(played)}: these options are for files and folders")
        clues, answer = parse_played(" ".join(played), answer, loaded.spelling, loaded.game.length)
        show_game(loaded, validator, clues, answer, as_json)
        return
    own = OnDemand(config).get_review_settings(game)
    if not (named := played or [str(path) for path in (own.file if own else ())]):
        raise InputError("give the guesses of a game or a log of games, or name one under `reviews:`")
    if answer:
        raise InputError("--answer is for one game; in a file, end a lost game with `= answer`")
    options = {"guess_pattern": guess_pattern, "pattern": pattern, "include": include, "day_first": day_first}
    log = _format_of(named, own, field or [], answer_pattern=answer_pattern, **options)
    show_log(loaded, validator, named, log, as_json)
