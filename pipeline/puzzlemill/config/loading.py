"""Loading and checking a config file."""

import difflib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from puzzlemill.config.text import read_yaml
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import ConfigPath, Settings, paths_in
from puzzlemill.disk.locations import DEFAULT_CONFIG, find_config
from puzzlemill.feeds.settings import Feed
from puzzlemill.letterboxed.settings import ArchiveSettings
from puzzlemill.reading.text import read_text
from puzzlemill.store.targets import ARCHIVE, GAME, KINDS, Target, slug
from puzzlemill.wordle.settings import GameSettings
from puzzlemill.words.alphabet import is_word
from puzzlemill.words.settings import DictionarySettings

CONFIGS = "*.y*ml"
_KEYS = {
    "guess_dictionary": "guesses",
    "answer_dictionary": "answers",
    "score_dictionary": "score_on",
    "dictionary": "dictionary",
}


def _check_names(entries: dict[str, Any]) -> dict[str, Any]:
    """Each name becomes that of one file or folder."""
    for name in entries:
        if (
            not name
            or name[0] == "."
            or name != name.strip()
            or re.search(r"[/\\\x00-\x1f]", name)
            or len(name.encode()) > 120
        ):
            raise ValueError(
                f"{name!r} cannot be a name: use up to 120 bytes, with no slash and no leading dot"
            )
    if len({name.casefold() for name in entries}) < len(entries):
        raise ValueError("two names differ only in case, which some file systems cannot tell apart")
    return entries


type Named[Entry] = Annotated[
    dict[str, Entry], BeforeValidator(lambda value: value or {}), AfterValidator(_check_names)
]


class Config(Settings):
    artifacts: ConfigPath = Field(Path("artifacts"), validate_default=True)
    """Where results are published."""
    work: ConfigPath | None = None
    """The folder in which `.puzzlemill/` caches the builds; by default the one that holds the artifacts."""
    dictionaries: Named[DictionarySettings] = Field(default={})
    """Word lists by name."""
    wordle: Named[GameSettings] = Field(default={})
    """Games by name."""
    letterboxed: Named[ArchiveSettings] = Field(default={})
    """Archives by name."""

    @property
    def work_folder(self) -> Path:
        """On the artifacts' file system but outside them, so that a glob finds each table once."""
        artifacts = self.artifacts.resolve()
        return (self.work or artifacts.parent).resolve() / ".puzzlemill" / slug(artifacts.name)

    @property
    def targets(self) -> list[Target]:
        return [Target(kind, name) for kind in KINDS for name in getattr(self, kind.section)]

    def section(self, target: Target) -> Any:
        return getattr(self, target.kind.section)[target.name]

    def dictionaries_of(self, target: Target) -> dict[str, str]:
        """Those that a game or an archive reads, by their names among a step's inputs."""
        if target.kind is GAME:
            game = self.wordle[target.name]
            used = {"guess": game.guesses, "answer": game.answer_list.dictionary, "score": game.score_on}
            return {f"{role}_dictionary": name for role, name in used.items() if name}
        return {"dictionary": self.letterboxed[target.name].dictionary} if target.kind is ARCHIVE else {}

    def feeds_of(self, target: Target) -> list[Feed]:
        if target.kind is GAME:
            past = self.wordle[target.name].past_answers
            return [past] if past and past.url else []
        return self.letterboxed[target.name].feeds if target.kind is ARCHIVE else []

    def input_paths(self) -> list[Path]:
        return list(paths_in([self.dictionaries, self.wordle, self.letterboxed]))


def _parse(path: Path) -> Config:
    try:
        return Config.model_validate(read_yaml(read_text(path), path), context={"folder": path.parent})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(
            str(part) for part in first["loc"] if not str(part).startswith(("constrained-", "literal["))
        )
        problem = first["msg"].removeprefix("Value error, ")
        if isinstance(first["input"], str) and first["type"] != "value_error":
            problem += f", not {first['input']!r}"
        raise InputError(f"{path}: {place}: {problem}" if place else f"{path}: {problem}") from None


def _check_places(config: Config, path: Path) -> None:
    """A run must not read what it writes, nor write over what it reads."""
    artifacts = config.artifacts.resolve()
    if config.work_folder.is_relative_to(artifacts):
        raise InputError(f"{path}: work: the folder must be outside the artifacts")
    urls: dict[Path, str | None] = {}
    for feed in (feed for target in config.targets for feed in config.feeds_of(target)):
        if (folder := Path(feed.keep_in or "").resolve()).is_relative_to(config.work_folder.parent):
            raise InputError(f"{path}: keep_in: {feed.keep_in} is in the cache, which may be deleted")
        if urls.setdefault(folder, feed.url) != feed.url:
            raise InputError(f"{path}: keep_in: two URLs cannot share {feed.keep_in}")
    written = [artifacts / name for name in (*(kind.section for kind in KINDS), "history")]
    for given in config.input_paths():
        real = given.resolve()
        if any(real.is_relative_to(folder) or folder.is_relative_to(real) for folder in written):
            raise InputError(
                f"{path}: the input {given} overlaps the results; move it, or change `artifacts:`"
            )


def _check_alphabets(config: Config, path: Path) -> None:
    """A game has the tiles of its guesses. Its other dictionaries need not repeat those that are letters."""
    for name, game in config.wordle.items():
        tiles = config.dictionaries[game.guesses].spelling().alphabet.declared
        are_letters = isinstance(tiles, str) or all(map(is_word, tiles))
        for other in filter(None, (game.answer_list.dictionary, game.score_on)):
            own = config.dictionaries[other].spelling().alphabet.declared
            if own != tiles and (own or not are_letters):
                raise InputError(
                    f"{path}: wordle.{name}: give {game.guesses} and {other} the same `alphabet:`"
                )


@cache
def _built_in_dictionaries() -> dict[str, DictionarySettings]:
    return _parse(Path(__file__).with_name("dictionaries.yaml")).dictionaries


def default_config() -> Config:
    """With every built-in dictionary, used or not."""
    return _parse(DEFAULT_CONFIG).model_copy(update={"dictionaries": _built_in_dictionaries()})


def load_config(given: str | Path | None = None) -> Config:
    """A config replaces the default whole, and is given the built-in dictionaries that it names and lacks."""
    path = find_config(given)
    config = _parse(path)
    if given is None and path == DEFAULT_CONFIG:
        config = config.model_copy(
            update={"artifacts": Path.cwd() / config.artifacts.relative_to(path.parent)}
        )
    dictionaries = dict(config.dictionaries)
    for target in config.targets:
        for role, name in config.dictionaries_of(target).items():
            if name not in dictionaries:
                known, key = (
                    _built_in_dictionaries() | dictionaries,
                    f"{target.kind.section}.{target.name}.{_KEYS[role]}",
                )
                dictionaries[name] = known[choose(known, name, f"{path}: {key}", "dictionary")]
    _check_places(config, path)
    config = config.model_copy(update={"dictionaries": dictionaries})
    _check_alphabets(config, path)
    return config


def readable_config(given: Path | None) -> Config | None:
    """None for a file that is another program's, or is broken."""
    with suppress(InputError):
        return load_config(given)
    return None


def choose(entries: dict[str, Any], name: str | None, where: str, kind: str) -> str:
    """The name given, if it is one of the entries, or else the first."""
    if name is None and entries:
        return next(iter(entries))
    if name is None or name not in entries:
        nearest = difflib.get_close_matches(name or "", entries, n=1, cutoff=0)
        raise InputError(
            f"{where}: no {kind} is named {name!r}" + (f"; the nearest is {nearest[0]!r}" if nearest else "")
        )
    return name
