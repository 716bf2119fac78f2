"""The keys that say which words may be the answer, and how likely each is."""

import datetime
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from puzzlemill.contract.settings import CalendarDay, ConfigPath, Settings
from puzzlemill.feeds.settings import Feed
from puzzlemill.reading.settings import FileSettings, Globs


class Answers(Settings):
    """A dictionary's name, or the keys."""

    dictionary: str
    """A dictionary's name."""
    top: int | None = Field(None, ge=1)
    """Take only so many of its words of the game's length."""
    by: Literal["frequency", "nyt"] = "frequency"
    """What `top` goes by: the words' `frequency`, or their `nyt` weights."""
    plausible: bool = False
    """Add [every plausible word](real-game.md#the-answer-list) to the `top`."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"dictionary": value} if isinstance(value, str) else value


class Weights(Settings):
    """A kind's name, or the keys."""

    kind: Literal["uniform", "frequency", "counts", "nyt"] = "frequency"
    """`frequency` is a logistic curve over Zipf; `counts` are the list's own; `nyt` models the editor."""
    midpoint: float = 2.2
    """The Zipf frequency at which the curve is half way up."""
    width: float = Field(0.25, ge=0.02)
    """The rise in Zipf that multiplies the odds by e."""
    floor: float = Field(0.0001, ge=1e-6, le=1)
    """The least weight, where the commonest words have 1."""
    inflected: float | None = Field(None, gt=0, le=1)
    """A factor for English plurals and past tenses: by default 0.01 if every guess is an answer, else 1."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"kind": value} if isinstance(value, str) else value


def _calendar_day(value: Any) -> Any:
    try:
        return value if value in ("today", None) else datetime.date.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"give today, null or a date like 2024-02-04, not {value!r}") from None


def _past_weight(value: Any) -> Any:
    with suppress(TypeError, ValueError):
        if value in ("auto", None) or 0 <= float(value) <= 1:
            return value
    raise ValueError(f"give auto or a number from 0 to 1, not {value!r}")


class PastAnswers(FileSettings, Feed):
    file: ConfigPath | None = None
    """A list of words with dates, or a folder of them. Give this, a `url`, or both."""
    before: Annotated[datetime.date | Literal["today"] | None, BeforeValidator(_calendar_day)] = "today"
    """Answers dated before this day count as past; with null, every word of the file does."""
    weight: Annotated[float | Literal["auto"] | None, BeforeValidator(_past_weight)] = None
    """A factor for their weights, or `auto`: the default under `preset: nyt` or if answers repeat, else 0."""
    include: Globs = ()
    """Globs for the ends of the paths to read in a folder, such as `*/wordle.json`; by default any data."""
    header: bool | None = None
    """As for a source."""
    column: str | int | None = None
    """As for a source."""
    date_column: str | int | None = None
    """The column of dates, where there are several."""


class BacktestSettings(Settings):
    first: CalendarDay | None = Field(None, alias="from")
    """The first day to replay; by default the first of `past_answers`."""
    to: CalendarDay | None = None
    """The last; by default the latest that is past."""
    opener: str | None = None
    """A word to open every game with; by default the first that `suggest` gave on that week's Monday."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.first and self.to and self.to < self.first:
            raise ValueError(f"from ({self.first}) is after to ({self.to})")
        return self
