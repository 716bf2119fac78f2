"""The `letterboxed` section of the config."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter, ValidationInfo

from puzzlemill.contract.settings import ConfigPath, Settings, as_list
from puzzlemill.feeds.settings import Feed
from puzzlemill.reading.settings import FileSettings, Glob
from puzzlemill.words.settings import Source

MOST_WORDS = 6
Criterion = Literal["confidence", "common", "short"]
Paths = Annotated[list[ConfigPath], BeforeValidator(as_list)]


def _path_or_feed(value: Any, info: ValidationInfo) -> Path | Feed:
    """A union's errors would speak of both kinds."""
    if isinstance(value, str) and value.startswith(("http://", "https://")):
        value = {"url": value}
    if not isinstance(value, dict | Feed):
        return TypeAdapter(ConfigPath).validate_python(value, context=info.context)
    if (feed := Feed.model_validate(value, context=info.context)).url is None:
        raise ValueError("a feed needs a url")
    return feed


PathOrFeed = Annotated[Path | Feed, PlainValidator(_path_or_feed)]


class ReadingSettings(FileSettings):
    uneven_sides: bool = False
    """Accept boards whose sides differ in length, which are otherwise taken for typing mistakes."""
    exclude: Annotated[list[Glob], BeforeValidator(as_list)] = Field(default=[])
    """Globs for the files and folders to leave out of a folder, such as `words.json` or `drafts/*.txt`."""


class SolvingSettings(Settings):
    use_puzzle_dictionary: bool = True
    """Solve a puzzle that carries its own word list with that list."""
    max_words: int = Field(3, ge=1, le=MOST_WORDS)
    """The longest chain to look for."""
    keep: int | None = Field(None, ge=1, le=1_000_000)
    """How many of a puzzle's best solutions to store; by default 10,000 of one or two words, else 100."""
    order: Annotated[list[Criterion], BeforeValidator(as_list)] = Field(
        default=["confidence", "common", "short"], max_length=3
    )
    """What makes a solution better, most important first: `confidence`, `common` words, `short` ones."""
    doubtful_below: float = Field(0.03, ge=0, le=1)
    """If no fewest-word solution has this confidence, `best_solution` is a likely one with a word more."""
    lone_word_doubtful_below: float = Field(0.75, ge=0, le=1)
    """The same for solutions of one word, which real puzzles seldom have."""


class ArchiveSettings(ReadingSettings, SolvingSettings):
    puzzles: Annotated[list[PathOrFeed], BeforeValidator(as_list)] = Field(min_length=1)
    """A file, a folder, a [feed](feeds.md) as `{url: …}`, or a list of them."""
    dictionary: str = "english"
    """A dictionary's name."""
    learn_from: Paths = Field(default=[])
    """Archives whose word lists show what the game accepts and refuses."""
    allow: Source | None = None
    """Words to add with a confidence of 1: a source, or a list of words."""
    block: Source | None = None
    """Words never to use, even from a puzzle's own list: a source, or a list of words."""
    shard_size: int = Field(12_000, ge=1, le=50_000)
    """About how many puzzles one job solves."""

    @property
    def files(self) -> list[Path]:
        return [source for source in self.puzzles if isinstance(source, Path)]

    @property
    def feeds(self) -> list[Feed]:
        return [source for source in self.puzzles if isinstance(source, Feed)]

    @property
    def feed_folders(self) -> list[Path]:
        return [feed.keep_in for feed in self.feeds if feed.keep_in]

    @property
    def corrects_words(self) -> bool:
        """Whether it is solved with other words than its dictionary's."""
        return bool(self.learn_from or self.allow or self.block)

    def reading(self) -> ReadingSettings:
        return ReadingSettings(**self.model_dump(include=set(ReadingSettings.model_fields)))

    def solving(self) -> SolvingSettings:
        return SolvingSettings(**self.model_dump(include=set(SolvingSettings.model_fields)))
