"""The reader for a user's regular expression, which runs under a timeout."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

lazy import regex

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.json_values import parse_json_line
from puzzlemill.reading.records import Record


class PatternTimeoutError(InputError):
    """The pattern is at fault, so there is no point in going on to the next file."""


class NoContentError(InputError):
    """The file is well-formed, but holds some other kind of content."""


def find_matches(pattern: str, text: str, name: object, key: str = "pattern") -> list[Any]:
    """`^` and `$` match at each line. `key` is the setting that holds the pattern."""
    timeout = limits.PATTERN_SECONDS.most * (1 + len(text) // 1_000_000)
    try:
        matches = regex.finditer(pattern, text, regex.MULTILINE, timeout=timeout)
        return list(islice(matches, limits.LIST_ENTRIES.most + 1))
    except TimeoutError:
        raise PatternTimeoutError(
            f"{name}: `{key}:` was stopped after {timeout} seconds; "
            "a repeat inside a repeat, as in (\\w+ ?)+, can take for ever, so write it like [\\w ]+"
        ) from None


def read_matches(pattern: str, text: str, name: str, entry_field: str) -> Iterator[Record]:
    """If `pattern` has named groups, its first unnamed group becomes the field `entry_field`."""
    if not (matches := find_matches(pattern, text, name)):
        raise NoContentError(f"{name}: nothing matches the pattern {pattern}")
    limits.LIST_ENTRIES.check(len(matches), name)
    named_groups, line, offset = matches[0].re.groupindex, 1, 0
    unnamed_groups = sorted(set(range(1, matches[0].re.groups + 1)).difference(named_groups.values()))
    for match in matches:
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        location, entry = f"{name}, line {line}", match[unnamed_groups[0] if unnamed_groups else 0] or ""
        if named_groups:
            yield Record(location, line, ({entry_field: entry} if unnamed_groups else {}) | match.groupdict())
        elif entry.startswith(("{", '["', "[{")):
            yield parse_json_line(entry, name, line)
        elif entry:
            yield Record(location, line, entry)
