"""The keys of `reviews`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from puzzlemill.contract.settings import ConfigPath, Settings, as_list
from puzzlemill.reading.settings import FileSettings, Globs, Pattern

Unlisted = Literal["error", "skip", "play"]


class Fields(Settings):
    """Each is a column's name, or a JMESPath expression over one record."""

    guesses: str | None = None
    """The guesses in order, or the messages that hold them."""
    answer: str | None = None
    """The answer."""
    player: str | None = None
    """Who played."""
    date: str | None = None
    """When."""
    mode: str | None = None
    """`normal`, `hard` or `strict`; or true for hard and false for normal."""
    game: str | None = None
    """What the rows of one game share, in a log with a row for each guess."""
    turn: str | None = None
    """The number of the guess, in such a log."""
    outcome: str | None = None
    """Whether the game was won, such as true or `lost`, if it has no usual name or value."""
    note: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()
    """Columns that say nothing about the game, though they might seem to."""


class LogFormat(FileSettings):
    fields: Fields = Fields()
    """Where a record holds [each field](game-logs.md#fields), if not under a usual name."""
    guess_pattern: Pattern | None = None
    """A regular expression. The first group of its last match in each message is the guess."""
    answer_pattern: Pattern | None = None
    """The same for the answer's field. Without a match, the game names no answer."""
    unlisted: Unlisted = "error"
    """A guess outside the list makes its game an `error`, was refused (`skip`), or was taken (`play`)."""
    include: Globs = ()
    """Globs for the ends of the paths to read in a folder, such as `results.jsonl`; by default any data."""
    answer_column: str | None = None
    """Short for `fields: {answer: …}`."""


class Reviews(LogFormat):
    """A file, a folder or a list of them, or the keys."""

    file: Annotated[list[ConfigPath], BeforeValidator(as_list), Field(min_length=1)]
    """The [log of played games](game-logs.md): a file, a folder, or a list of them."""
    shard_size: int = Field(4000, ge=1)
    """Games in one job, at most."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"file": value} if isinstance(value, str | Path | list) else value
