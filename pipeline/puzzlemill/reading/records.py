"""Records, and finding them inside the lists and objects that wrap them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from puzzlemill.reading.dates import DATE, DATE_NAMES


class Record(NamedTuple):
    """A whole JSON file, a line of JSON Lines, a match of a pattern, or an element of one of these."""

    location: str
    line: int  # 0 in a file that is one value
    value: Any
    error: str | None = None  # if set, `value` is the text that could not be parsed
    date: str | None = None  # from outside `value`
    key: str | None = None  # the key that it is directly under, unless that is a date or a number
    is_list_item: bool = False


def normalize_key(name: str) -> str:
    """The name of a column or field without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def find_key(keys: Sequence[str], names: Sequence[str]) -> str | None:
    """The key that normalizes to the earliest of `names`."""
    keys_by_name = {normalize_key(key): key for key in reversed(keys)}
    return next((keys_by_name[name] for name in names if name in keys_by_name), None)


def convert_to_text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(convert_to_text, value))
    return "" if value is None else str(value)


@dataclass(frozen=True)
class RecordFinder:
    is_record: Callable[[Any], bool]
    """Whether a list or an object is one record, and not a wrapper."""
    is_content: Callable[[Any], bool]
    """Whether a value shows that the arbitrary key above it holds records."""
    inherit: Callable[[dict[str, Any], list[Record]], list[Record]] = lambda _, records: records
    """Copies a wrapper's fields to the records that were found in it."""

    def find_records(self, roots: Iterable[Record]) -> Iterator[Record]:
        for root in roots:
            if isinstance(root.value, list) and not self.is_record(root.value):
                for number, item in enumerate(root.value, 1):
                    records = self._unwrap(Record(f"{root.location}, item {number}", root.line, item))
                    yield from (record._replace(is_list_item=True) for record in records)
            else:
                yield from self._unwrap(root)

    def find_under_keys(self, wrapper: Record) -> list[Record]:
        """A value under a date or a number is meant as a record. Other keys count if they hold one."""
        records: list[Record] = []
        for key, item in wrapper.value.items():
            if (is_date := DATE.fullmatch(key)) or key.isdigit():
                location = f"{wrapper.location}, key {key}"
                records += self._unwrap(Record(location, wrapper.line, item, date=key if is_date else None))
            elif isinstance(item, list | dict):
                inner = list(self.find_records([Record(wrapper.location, wrapper.line, item, key=key)]))
                records += inner if any(self.is_content(record.value) for record in inner) else []
        return self.inherit(wrapper.value, records) if records else []

    def _unwrap(self, record: Record) -> list[Record]:
        if not isinstance(record.value, dict) or self.is_record(record.value):
            return [record]
        records = self.find_under_keys(record)
        if len(records) != 1:
            return records or [record]
        wrapper_date = convert_to_text(record.value.get(find_key(list(record.value), DATE_NAMES)))
        return [records[0]._replace(date=records[0].date or wrapper_date or record.date)]
