"""The keys that settle how a file is read, for any section of the config that names one."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from puzzlemill.contract.settings import Settings, as_list


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError, UnicodeError:
        raise ValueError(f"no encoding is named {name!r}; give one such as cp1251 or iso-8859-2") from None
    return name


def _valid_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error})") from None
    return pattern


def _relative_glob(glob: str) -> str:
    if not glob.strip("./") or ".." in glob.split("/"):
        raise ValueError(f"{glob!r} names nothing inside a folder; give a glob such as *.bak or drafts/")
    return glob


Encoding = Annotated[str, AfterValidator(_known_encoding)]
Pattern = Annotated[str, AfterValidator(_valid_pattern)]
Glob = Annotated[str, AfterValidator(_relative_glob)]
Globs = Annotated[tuple[Glob, ...], BeforeValidator(as_list)]


class FileSettings(Settings):
    """The keys that past answers, game logs and archives share."""

    encoding: Encoding | None = None
    """As for a source."""
    pattern: Pattern | None = None
    """A [regular expression](files.md#patterns): its first group is an entry, and named groups are fields."""
    sheet: str | int | None = None
    """As for a source."""
    day_first: bool | None = None
    """Whether 01/02/2024 is in February; needed only where a file's other dates do not show it."""
