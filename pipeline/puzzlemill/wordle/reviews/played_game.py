"""A game of a log after validation, and the rules that any game's clues must obey."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.rules import Clue, Mode, is_legal
lazy from puzzlemill.wordle.game import Game

# The number of turns before a refused guess, and its text; None for a message with no guess in it.
type Refused = tuple[int, str | None]


class PlayedGame(NamedTuple):
    """With an `error`, which does not repeat the line, there are no guesses."""

    line: int | None
    date: datetime.date | None = None
    guesses: Sequence[str] = ()
    answer: str | None = None
    error: str | None = None
    player: str | None = None
    mode: Mode | None = None
    refused: Sequence[Refused] = ()
    file: str | None = None


def check_clues(clues: Sequence[Clue], mode: Mode, game: Game) -> None:
    if won := [clue.guess for clue in clues[:-1] if clue.is_win]:
        raise InputError(f"the game goes on after {won[0]!r} is guessed")
    for turn, clue in enumerate(clues):
        if not is_legal(clue.guess, clues[:turn], mode, game.alphabet):
            before = " ".join(map(str, clues[:turn]))
            raise InputError(f"{clue.guess!r} is illegal in {mode} mode after {before}")
