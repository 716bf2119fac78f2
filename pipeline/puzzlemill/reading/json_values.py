"""The readers of JSON, JSON Lines and YAML front matter."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

lazy import yaml

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dates import DATE
from puzzlemill.reading.records import Record
from puzzlemill.reading.text import iter_content_lines

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_BRACKET = re.compile(r"[\[\]{}]")
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#|//|```).*", re.MULTILINE)


class JsonSyntaxError(InputError):
    """The text is not JSON. Other errors are about valid JSON that is refused."""


def build_object(pairs: list[tuple[str, Any]], location: object) -> dict[str, Any]:
    """A key that is repeated with another value is refused, since the first would be lost."""
    values = dict(pairs)
    for key, value in pairs if len(values) < len(pairs) else ():
        if values[key] != value:
            raise InputError(f"{location} repeats the key {key!r} with another value; keep one of them")
    return values


def transpose_pandas_columns(value: Any) -> Any:
    """pandas writes a table as a map of columns, each a map from row numbers or from dates."""
    columns = list(value.values()) if isinstance(value, dict) else []
    if not columns or not all(isinstance(c, dict) and c and all(map(str.isdigit, c)) for c in columns):
        return value
    rows = list(dict.fromkeys(row for column in columns for row in column))
    is_dated = all(map(DATE.fullmatch, rows))
    # Feedback such as 01000 is digits too, but no two maps of a tree have the same keys.
    is_table = columns[1:] and all(len(column) == len(rows) for column in columns)
    if not (is_dated or "0" in rows or (is_table and any(isinstance(c[rows[0]], str) for c in columns))):
        return value
    return [
        ({"date": row} if is_dated else {}) | {name: c.get(row) for name, c in value.items()} for row in rows
    ]


def parse_json(text: str, location: str, is_whole_file: bool = True) -> Any:
    if text.count("[") + text.count("{") > limits.JSON_NESTING.most:
        depth = 0
        for bracket in _BRACKET.finditer(_STRING.sub("", text)):
            depth += 1 if bracket[0] in "[{" else -1
            limits.JSON_NESTING.check(depth, location)
    try:
        hook = partial(build_object, location=location)
        return transpose_pandas_columns(json.loads(_COMMENT_LINE.sub("", text), object_pairs_hook=hook))
    except json.JSONDecodeError as error:
        location += f", line {error.lineno}" * is_whole_file
        raise JsonSyntaxError(f"{location}: broken JSON ({error.msg})") from None


def parse_json_line(text: str, name: str, line: int) -> Record:
    """An error costs only this record."""
    location = f"{name}, line {line}"
    try:
        return Record(location, line, parse_json(text, location, is_whole_file=False))
    except InputError as error:
        return Record(location, line, text, error=str(error))


def read_json_lines(text: str, name: str) -> Iterator[Record]:
    return (parse_json_line(line, name, number) for number, line in iter_content_lines(text))


def parse_front_matter(text: str, name: str) -> Any:
    # Every scalar stays text: FALSE is a legal guess.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            limits.JSON_NESTING.check(depth, name)
            if isinstance(event, yaml.AliasEvent):
                raise InputError(f"{name}: write out the alias *{event.anchor} in the front matter")
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise InputError(f"{name}: broken front matter ({str(error).splitlines()[0]})") from None
