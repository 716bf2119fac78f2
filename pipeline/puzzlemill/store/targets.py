"""A target is what is published at once. These are its kinds."""

import re
from typing import NamedTuple

from puzzlemill.disk.hashes import hash_value

REPORT, SUMMARY = "report.html", "summary.json"


class Kind(NamedTuple):
    section: str  # its key in the config, and its folder in the artifacts
    noun: str  # its wildcard in the rules, and the column that says whose a row is
    suffix: str = ""  # of a target that is one file, not a folder


DICTIONARY = Kind("dictionaries", "dictionary", ".parquet")
GAME = Kind("wordle", "game")
ARCHIVE = Kind("letterboxed", "archive")
KINDS = (DICTIONARY, GAME, ARCHIVE)


class Target(NamedTuple):
    kind: Kind
    name: str

    @classmethod
    def at(cls, path: str) -> Target:
        section, _, name = path.partition("/")
        kind = next(kind for kind in KINDS if kind.section == section)
        return cls(kind, name.removesuffix(kind.suffix))

    def __str__(self) -> str:
        return f"{self.kind.section}/{self.name}"

    @property
    def path(self) -> str:
        """Within the artifacts. The manifest knows it by this."""
        return f"{self}{self.kind.suffix}"


def slug(name: str) -> str:
    """A user's name in private paths, where Snakemake and shells would read other characters as syntax."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", name).lstrip("-")
    return name if plain == name else f"{plain[:40]}.{hash_value(name)[:8]}"
