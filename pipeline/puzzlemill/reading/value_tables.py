"""The table of words in JSON, Parquet, source code or a pattern's matches."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.columns import ALL_WORD_NAMES, Column
from puzzlemill.reading.dates import DATE
from puzzlemill.reading.delimited import Row
from puzzlemill.reading.document import Document, Format
from puzzlemill.reading.records import Record, normalize_key
from puzzlemill.reading.source_code import ArrayLiteral, ComputedValue
from puzzlemill.reading.tables import Table, build_table, is_number_or_date

_MAX_RECORD_FIELDS = 30


def _format_cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, default=str).strip('"')


def _tabulate_items(name: str, items: list[Any], lines: Sequence[int] = ()) -> Table:
    header = None
    records = [item for item in items if isinstance(item, dict)]
    if 2 * len(records) > len(items):
        header = list(dict.fromkeys(key for record in records for key in record))
        # Any other item is a row without fields.
        items = [[item.get(key) for key in header] if isinstance(item, dict) else [] for item in items]
    cells = ([_format_cell(cell) for cell in (item if isinstance(item, list) else [item])] for item in items)
    rows = map(Row, lines or count(1), cells, strict=False)
    if header:
        return build_table(name, rows)._replace(header=header)
    # A spreadsheet's API gives rows, with names in the first and numbers or dates below.
    has_values = (
        items[1:] and isinstance(items[1], list) and any(is_number_or_date(_format_cell(c)) for c in items[1])
    )

    def is_header(row: list[str]) -> bool:
        return (
            bool(has_values)
            and not any(map(is_number_or_date, row))
            and any(normalize_key(c) in ALL_WORD_NAMES for c in row)
        )

    return build_table(name, rows, is_header, is_entry=lambda _: True)


def _convert_map_to_rows(value: dict[str, Any], key_name: str) -> list[Any]:
    """Each key beside what it stands for."""
    if 2 * sum(isinstance(item, dict | None) for item in value.values()) > len(value):
        return [(item if isinstance(item, dict) else {}) | {key_name: key} for key, item in value.items()]
    return [list(pair) for pair in value.items()]


def _convert_to_list(value: Any) -> list[Any] | None:
    """A list itself, a map from dates or numbers, or one record such as the game's daily one."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    dated = {key: item for key, item in value.items() if DATE.fullmatch(key)}
    if dated and 2 * len(dated) >= len(value) and not any(isinstance(item, list) for item in dated.values()):
        return _convert_map_to_rows(dated, "date")
    if value and all(key.isdigit() and isinstance(item, dict) for key, item in value.items()):
        return list(value.values())
    texts = {normalize_key(key): item for key, item in value.items() if isinstance(item, str)}
    # A map from words to meanings may hold WORD and ANSWER too, but no date and no number.
    has_more = len(texts) < len(value) or len(value) == 1 or any(map(DATE.fullmatch, texts.values()))
    has_word = any(texts.get(name, "").strip(" .").isalpha() for name in ("word", "solution", "answer"))
    is_flat = len(value) <= _MAX_RECORD_FIELDS and not any(isinstance(item, list) for item in value.values())
    return [value] if has_word and has_more and is_flat else None


def _find_nested_lists(value: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """With the maps that can stand for one."""
    for key, inner in value.items():
        if _convert_to_list(inner) is not None:
            yield path + key, inner
        elif isinstance(inner, dict):
            yield from _find_nested_lists(inner, f"{path}{key}.")


def _contains_words(items: list[Any]) -> bool:
    """Strings, records that name a word, or rows of strings and numbers. A script has other lists too."""
    if any(isinstance(item, ComputedValue) for item in items):
        return False
    if all(isinstance(item, dict) for item in items):
        return any(normalize_key(key) in ALL_WORD_NAMES for item in items for key in item)
    if all(isinstance(item, list) for item in items):
        return {str, int} <= {int if type(cell) is float else type(cell) for item in items for cell in item}
    return any(isinstance(item, str) for item in items)


def _find_literal_lists(value: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    if _contains_words(items := _convert_to_list(value) or []):
        yield name, items
    elif isinstance(value, list | dict):
        for key, inner in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _find_literal_lists(inner, key)


def _name_literal_lists(script: dict[str, Any]) -> dict[str, list[Any]]:
    """Strings in square brackets come first. A list with no name of its own is named by its number."""
    found = list(_find_literal_lists(script, ""))
    found.sort(key=lambda pair: not (isinstance(pair[1], ArrayLiteral) and isinstance(pair[1][0], str)))
    lists: dict[str, list[Any]] = {}
    for name, items in found:
        is_own = name not in lists and not re.fullmatch(r"list\d+", name)
        lists[name if is_own else f"list{len(lists) + 1}"] = items
    return lists


def _choose_list(name: str, lists: dict[str, list[Any]], column: Column) -> Table:
    """A file that holds several named lists is like a table with several columns of words."""
    keys = {str(number): key for number, key in enumerate(lists, 1)} | {key: key for key in lists}
    key = keys.get(str(column), keys["1"] if len(lists) == 1 else None)
    if key is None:
        shown = ", ".join(islice(lists, 20)) + ", …" * (len(lists) > 20)
        wrong = "" if column is None else f", not {column!r}"
        raise InputError(f"{name} holds several lists ({shown}); choose one with `column:`{wrong}")
    table = _tabulate_items(name, lists[key])
    if column != key and len(lists) == 1:
        return table
    if table.header is None:
        return table._replace(header=[str(column)])
    # `column` is spent on the list, so it must find the words of its records too.
    names = [str(column) if normalize_key(title) in ALL_WORD_NAMES else title for title in table.header]
    return table._replace(header=names) if names.count(str(column)) == 1 else table


def tabulate_values(document: Document, records: list[Record], column: Column) -> Table | None:
    """None for a script that holds no list."""
    name, value = document.name, records[0].value if len(records) == 1 else None
    if document.format is Format.SOURCE_CODE:
        lists = _name_literal_lists(value or {})
        maps = [item for item in (value or {}).values() if isinstance(item, dict) and item]
        if lists or len(maps) != 1:
            return _choose_list(name, lists, column) if lists else None
        value = maps[0]
    if not isinstance(value, list | dict) or (document.pattern and re.compile(document.pattern).groupindex):
        return _tabulate_items(name, [each.value for each in records], [each.line or 1 for each in records])
    if isinstance(value, list) or _convert_to_list(value) is not None:
        return _tabulate_items(name, _convert_to_list(value) or [])
    found = dict(_find_nested_lists(value))
    lists = {key: inner for key, inner in found.items() if isinstance(inner, list)}
    lists = lists or {key: _convert_to_list(inner) or [] for key, inner in found.items()}
    if lists:
        table, key = _choose_list(name, lists, column), next(iter(lists))
        # What wraps a list has few keys. A map from words, or a record, may have a short list somewhere.
        is_named = column or table.header or normalize_key(key.split(".")[-1]) in ALL_WORD_NAMES
        if not is_named and 0 < len(table.rows) < len(value):
            raise InputError(
                f"{name}: the words may be its {len(value):,} keys or the list under {key!r}; "
                "choose the list with `column:`, or pick out the words with `pattern:`"
            )
        return table
    return _tabulate_items(name, _convert_map_to_rows(value, "word"))._replace(is_keyed_by_word=True)
