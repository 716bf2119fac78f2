"""The `dictionaries` section of the config."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from puzzlemill.contract.settings import ConfigPath, Settings, Url
from puzzlemill.reading.settings import Encoding, Pattern
from puzzlemill.words.spelling import Spelling


class WordfreqSettings(Settings):
    top: int | None = Field(None, ge=1)
    """Take only this many of the most frequent entries."""
    min_zipf: float = 0
    """Take only entries strictly above this Zipf frequency."""


class Source(Settings):
    """Exactly one of `file`, `url`, `wordfreq`, `packaged` and `words`."""

    file: ConfigPath | None = None
    """A word list."""
    url: Url | None = None
    """A word list to download once into the user's cache. Needs `sha256`."""
    sha256: str | None = Field(None, pattern="^[0-9a-fA-F]{64}$")
    """The hash that the download must have."""
    wordfreq: WordfreqSettings | None = None
    """wordfreq's list for the dictionary's language."""
    packaged: (
        Literal[
            "hunspell",
            "hunspell_polite",
            "pyspellchecker",
            "simplemma",
            "web2",
            "wordle_guesses",
            "wordle_answers",
        ]
        | None
    ) = None
    """A list that a Python package carries. `hunspell_polite` lacks most slurs and Roman numerals."""
    words: list[str] | None = None
    """Words written out in the config."""
    name: str | None = None
    """What the `sources` column calls it; by default its kind or its file's name."""
    optional: bool = False
    """Skip the file, with a notice, where it is absent."""
    encoding: Encoding | None = None
    """The code page of a file that is not in UTF-8, UTF-16 or Windows-1252, such as `cp1251`."""
    pattern: Pattern | None = None
    """A regular expression, for a file of any other form: each match's first group is an entry."""
    sheet: str | int | None = None
    """The sheet of a workbook that has several, by name or by number from 1."""
    header: bool | None = None
    """Whether the first row names the columns; by default tables have a header and plain lists none."""
    column: str | int | None = None
    """The column of words, by name or by number from 1; or one of several lists in JSON or a script."""
    count_column: str | int | None = None
    """The column of counts, where it has no usual name; `none` to read no counts."""
    names: Literal["drop", "keep"] | None = None
    """Capitalised entries; by default dropped as names from a mostly lower-case list, except in German."""
    credit: str | None = None
    """A credit to carry in the metadata of every table made from it."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        if isinstance(value, list):
            return {"words": value}
        if value == "wordfreq" or value == {"wordfreq": None}:
            return {"wordfreq": {}}
        return value

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = (self.file, self.url, self.wordfreq, self.packaged, self.words)
        if sum(kind is not None for kind in kinds) != 1:
            raise ValueError("give exactly one of file, url, wordfreq, packaged and words")
        if (self.url is None) != (self.sha256 is None):
            raise ValueError("url and sha256 go together")
        return self

    @property
    def label(self) -> str:
        if self.name or self.packaged:
            return self.name or str(self.packaged)
        if self.url:
            return self.url.split("?")[0].rstrip("/").rsplit("/", 1)[-1]
        return self.file.name if self.file else "wordfreq" if self.wordfreq else "words"


def _tiles(value: Any) -> Any:
    if value in (None, "graphemes", "code_points"):
        return value
    if not isinstance(value, list):
        raise ValueError(f"give a list such as [ij], graphemes or code_points, not {value!r}")
    for tile in value:
        # These part words in files, clues and file names.
        if not isinstance(tile, str) or not re.fullmatch(r'[^\s\x00-\x1f,;:=|"#/\\<>()\[\]]+', tile):
            raise ValueError(f'{tile!r} cannot be a tile: use no space, bracket or any of ,;:=|"#/\\')
    return value


Tiles = Annotated[list[str] | Literal["graphemes", "code_points"] | None, BeforeValidator(_tiles)]


class SpellingSettings(Settings):
    language: str = "en"
    """A language code. It chooses the frequencies and the preset for case and accents."""
    accents: Literal["fold", "keep"] | None = None
    """By default, the language's preset."""
    keep_letters: str = ""
    """Letters that folding leaves alone, such as `ñ`."""
    replace: dict[str, str] = Field(default={})
    """Letters to spell out, such as `{ä: ae}`."""
    alphabet: Tiles = None
    """Wordle's [tiles](word-lists.md#alphabets): a list such as `[ij]`, `graphemes` or `code_points`."""

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", self.language):
            raise ValueError(f"language: give a code such as fr or pt-BR, not {self.language!r}")
        for letter in self.replace:
            if len(Spelling(accents="keep").normalise(letter)) != 1:
                raise ValueError(f"replace: {letter!r} is not one letter")
        return self

    def spelling(self) -> Spelling:
        return Spelling(self.language, self.accents, self.keep_letters, self.replace, self.alphabet)

    def spelling_settings(self) -> SpellingSettings:
        return SpellingSettings(**{key: getattr(self, key) for key in SpellingSettings.model_fields})


class DictionarySettings(SpellingSettings):
    sources: list[Source] = Field(min_length=1)
    """Where the words come from."""
    combine: Literal["any", "all"] = "any"
    """The union of the sources, or their intersection."""
    inflected: Literal["keep", "drop"] = "keep"
    """Plurals, conjugated verbs and other [forms of a word](word-lists.md#marks)."""
    proper_names: Literal["keep", "drop"] = "keep"
    """Names of people, places and brands that are no common words."""
    offensive: Literal["keep", "drop"] = "keep"
    """Obscenities and slurs."""
    allow: Source | None = None
    """Words to add with a confidence of 1: a source, or a list of words."""
    block: Source | None = None
    """Words to leave out, even if allowed: a source, or a list of words."""

    @property
    def dropped_marks(self) -> dict[str, str]:
        """Each key that says `drop`, with the column of its mark."""
        marks = {"inflected": "inflected", "proper_names": "proper_name", "offensive": "offensive"}
        return {key: mark for key, mark in marks.items() if getattr(self, key) == "drop"}

    @property
    def all_sources(self) -> list[Source]:
        return [*self.sources, *filter(None, (self.allow, self.block))]
