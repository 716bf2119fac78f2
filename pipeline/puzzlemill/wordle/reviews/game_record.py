"""What a log states about a game, in the same fields whatever the log's format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlemill.wordle.rules import Mode


class Outcome(NamedTuple):
    # `lost` includes an unfinished game. `counted` has a `turn_count` that may be that of a win or a loss.
    result: Literal["won", "lost", "unknown", "counted"]
    source: str  # for messages, such as "the score 3/6"
    turn_count: int | None = None
    key: str = ""  # of the field that holds it


@dataclass
class GameRecord:
    """A line, a row or a record, or several of them that make one game. Nothing in it is checked yet."""

    line: int
    guesses: list[str | None] = field(default_factory=list)  # None: a message with no guess in it
    answers: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)  # feedback that is written among the guesses
    outcomes: list[Outcome] = field(default_factory=list)
    date: str | None = None
    player: str | None = None
    mode: Mode | None = None
    number: int | None = None  # a row's turn, or the number that a line starts with
    field_patterns: dict[str, list[str]] = field(default_factory=dict)  # feedback in other fields, by key
    unknown_fields: dict[str, str] = field(default_factory=dict)
    allows_single_guess: bool = False  # the context shows that one word is a game
    error: str | None = None

    @property
    def last_guess(self) -> str:
        return "".join(filter(None, self.guesses[-1:]))

    @property
    def is_share(self) -> bool:
        return bool(self.patterns or self.outcomes)


def merge_records(parts: Sequence[GameRecord]) -> GameRecord:
    """Of the parts that have an outcome, the last gives the game's."""
    if len(parts) == 1:
        return parts[0]
    game = GameRecord(min(part.line for part in parts))
    for part in parts:
        game.guesses += part.guesses
        game.answers += part.answers
        game.patterns += part.patterns
        game.outcomes = part.outcomes or game.outcomes
        for key, patterns in part.field_patterns.items():
            game.field_patterns.setdefault(key, []).extend(patterns)
        game.unknown_fields = part.unknown_fields | game.unknown_fields
        game.allows_single_guess |= part.allows_single_guess
        for name in ("date", "player", "mode", "error"):
            setattr(game, name, getattr(game, name) or getattr(part, name))
    return game
