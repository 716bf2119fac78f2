"""The reader of source code: its array and object literals, as the values that JSON would give."""

import re
from dataclasses import dataclass, field
from typing import Any

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.json_values import build_object, transpose_pandas_columns

_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)"""
    r"|/\*[\s\S]*?\*/|//.*|#.*|(?<!\S)-- .*|\[\s*\]|\(\s*\)|[=!<>]=+|=>|::"
    r"|(?P<name>[\w$]+(?:[-.]\d+)*)|(?P<mark>[\[\]{}(),;:=+\n]|<-)"
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nil": None, "undefined": None}
# listOf(…), Arrays.asList(…), Set.of(…), c(…)
_LIST_CONSTRUCTOR = re.compile(r"(?:[lL]ist|[aA]rray|[oO]f|^c|^)$")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


class ComputedValue(str):
    """Stands for a value that only running the script would give."""


class ArrayLiteral(list[Any]):
    """A list in square brackets."""


@dataclass
class _Group:
    """What has been read since a bracket opened."""

    opener: str
    function: str = ""
    items: list[tuple[str | None, Any]] = field(default_factory=list)
    key: str | None = None  # of the next value
    name: str | None = None  # the last one since a value or a mark
    is_typed: bool = False  # between the colon and the sign of `words: string[] =`
    has_value: bool = False  # since the last comma
    assigns: bool = False  # which tells a block of code from an object

    def add(self, value: Any) -> None:
        self.items.append((self.key, value))
        self.key, self.name, self.is_typed, self.has_value = None, None, False, True

    def end_item(self) -> None:
        if (name := self.name) and not self.has_value and not (self.is_typed and self.opener == ""):
            is_number = name.isascii() and name.isdigit() and len(name) < 20
            self.add(int(name) if is_number else _CONSTANTS.get(name.lower(), _parse_bare_name(name)))
        self.key, self.name, self.is_typed, self.has_value = None, None, False, False

    def name_next_value(self, mark: str, follows_string: bool) -> None:
        if follows_string and self.items:
            self.key = self.items.pop()[1]
        elif not (mark == "=" and self.is_typed):
            self.key = self.name or self.key
        self.name, self.is_typed, self.has_value = None, mark == ":", False
        self.assigns |= mark == "="

    def get_named_values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, value in self.items:
            values[key if key is not None and key not in values else f"list{len(values) + 1}"] = value
        return values

    def get_value(self, is_in_list: bool, location: object) -> Any:
        """None for a type, an index or a call, which hold no data."""
        values = [value for _, value in self.items]
        is_code = any(isinstance(value, ComputedValue) for value in values)
        if is_code and not any(type(value) is str or isinstance(value, list | dict) for value in values):
            return None
        if pairs := [(key, value) for key, value in self.items if key is not None]:
            is_object = self.opener == "{" and not self.assigns and len(pairs) == len(values)
            if is_object and not is_code and not any(isinstance(value, list | dict) for value in values):
                return build_object(pairs, location)
            return self.get_named_values()
        if self.opener != "(":
            return ArrayLiteral(values) if self.opener == "[" else values
        if len(values) == 1:
            return values[0]
        if is_in_list or _LIST_CONSTRUCTOR.search(self.function):
            return values
        self.items = [item for item in self.items if isinstance(item[1], list | dict)]
        return self.get_named_values() or None


def _parse_bare_name(name: str) -> Any:
    return float(name) if re.fullmatch(r"[0-9]+\.[0-9]+", name) else ComputedValue(f"<{name}>")


def _unescape(string: str) -> str:
    def decode_escape(escape: re.Match[str]) -> str:
        return {"n": "\n", "t": "\t"}.get(escape[4], escape[4]) or chr(int(escape[escape.lastindex or 0], 16))

    return _ESCAPE.sub(decode_escape, string[1:-1]) if "\\" in string else string[1:-1]


def parse_literals(text: str, location: object, strict: bool = False) -> dict[str, Any]:
    """Each array or object under the name that it is given, or under `list1`, `list2` and so on.

    `strict` is for JSON with a script's liberties, such as trailing commas: anything else gives no values.
    """
    groups, previous = [_Group("")], None
    for token in _TOKEN.finditer(text):
        group, kind, mark = groups[-1], token.lastgroup, "=" if token[0] == "<-" else token["mark"]
        if strict and previous == "name" and kind in ("name", "string"):
            return {}
        if kind == "string":
            group.add(_unescape(token[0]))
        elif kind == "name":
            group.name = token[0]
        elif mark in _CLOSERS:
            groups.append(_Group(mark, (previous == "name" and group.name) or ""))
            limits.SCRIPT_NESTING.check(len(groups), location)
        elif mark in (":", "="):
            group.name_next_value(mark, previous == "string")
        elif mark == "+":
            # Strings that are joined are not entries each.
            if previous == "string" and group.items and group.items[-1][0] is None:
                group.items[-1] = None, ComputedValue("<+>")
        elif mark == "\n":
            group.is_typed = False
        elif mark in (",", ";"):
            group.end_item()
        elif mark and mark == _CLOSERS.get(group.opener):
            groups.pop().end_item()
            if strict and any(isinstance(value, ComputedValue) for _, value in group.items):
                return {}
            is_size = previous == "name" and groups[-1].name and groups[-1].key is None and mark == "]"
            if (value := group.get_value(groups[-1].opener == "[", location)) is not None and not (
                is_size and len(group.items) == 1
            ):
                groups[-1].add(value)
        elif mark and strict:
            return {}
        previous = kind or previous
    if strict and (len(groups) > 1 or groups[0].name):
        return {}
    if len(groups) > 1 and len(groups[-1].items) > 1 and all(type(v) is str for _, v in groups[-1].items):
        raise InputError(f"{location} ends in the middle of a list")
    # A bracket inside a regular expression is never closed.
    while len(groups) > 1:
        inner = groups.pop()
        groups[-1].items += inner.items
    groups[0].items = [item for item in groups[0].items if isinstance(item[1], list | dict)]
    return groups[0].get_named_values()


def parse_relaxed_json(text: str, location: object) -> list[Any]:
    """The one value of JSON with a script's syntax, in a list. Empty for any other text."""
    values = parse_literals(text, location, strict=True)
    return [transpose_pandas_columns(*values.values())] if len(values) == 1 else []
