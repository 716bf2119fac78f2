"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.rules import Mode

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="By default ./config.yaml, else the packaged one."),
]
GameName = Annotated[
    str | None, typer.Option("--game", metavar="NAME", help="By default the config's first.")
]
ArchiveName = Annotated[
    str | None,
    typer.Option("--archive", metavar="NAME", help="Use its words and settings; by default the first."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Hard = Annotated[bool, typer.Option("--hard", help="Play in hard mode, whatever the game's own.")]
Strict = Annotated[bool, typer.Option("--strict", help="Allow only guesses that fit every clue.")]


def get_chosen_mode(hard: bool, strict: bool) -> Mode | None:
    """None for the game's own."""
    if hard and strict:
        raise InputError("give --hard or --strict, not both")
    return "hard" if hard else "strict" if strict else None
