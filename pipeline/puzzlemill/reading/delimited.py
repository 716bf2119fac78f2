"""The readers of delimited text and of Markdown tables."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from puzzlemill.reading.dates import DATE
from puzzlemill.reading.text import iter_content_lines

SPACES = " "
# Titles and a header fit in so many lines.
MAX_TITLE_LINES = 20
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_CELL = re.compile(rf"({DATE.pattern})[:,]?|(\S+)", re.IGNORECASE)
_COMMA_IN_DATE = re.compile(r"[A-Za-z]{3}\.?(?: \d\d?(?:st|nd|rd|th)?)?, ")
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-:| ]+$", re.MULTILINE)
# A puzzle's whole word list may be in one cell.
csv.field_size_limit(2**30)


class Row(NamedTuple):
    line: int
    cells: list[str]


def _remove_commas_in_dates(line: str) -> str:
    """The comma of `March 3, 2023` separates no cells."""
    return DATE.sub(lambda date: date[0].replace(",", ""), line) if _COMMA_IN_DATE.search(line) else line


def find_separator(text: str) -> str:
    """The one that splits most of the first lines alike, if any occurs in half of them; else `SPACES`.

    `csv.Sniffer` is of no use here: titles, ragged rows and decimal commas defeat it.
    """
    lines = (line[:10_000] if '"' not in line else line for _, line in islice(iter_content_lines(text), 200))
    sample = [_remove_commas_in_dates(_QUOTED.sub("", line)).strip(" ") for line in lines]
    best_separator, best_count = SPACES, 0
    for separator in "\t;|,":
        counts = Counter(line.count(separator) for line in sample if separator in line)
        is_short_table = (
            len(sample) <= MAX_TITLE_LINES and sum(separator in line for line in sample[-3:]) == 3
        )
        is_common = 2 * counts.total() >= len(sample) or is_short_table
        if counts and is_common and max(counts.values()) > best_count:
            best_separator, best_count = separator, max(counts.values())
    return best_separator


def _split_at_spaces(text: str) -> Iterator[Row]:
    """A date is one cell, and the colon or dash after it is none."""
    is_dated = any(DATE.search(line[:1000]) for _, line in islice(iter_content_lines(text), 200))
    for number, line in iter_content_lines(text):
        if is_dated:
            cells = [groups[0] or groups[-1] for groups in _SPACED_CELL.findall(line)]
            yield Row(number, [word for cell in cells if (word := cell.removesuffix(":")).strip("-–—=")])
        else:
            yield Row(number, line.split())


def _split_at_separator(text: str, separator: str) -> Iterator[Row]:
    """A quoted cell may span lines, but an unbalanced quote affects only its own line."""
    remaining = iter_content_lines(text)
    consumed: list[tuple[int, str]] = []
    pushed_back: deque[tuple[int, str]] = deque()

    def iter_lines() -> Iterator[str]:
        while numbered := pushed_back.popleft() if pushed_back else next(remaining, None):
            consumed.append(numbered)
            yield (_remove_commas_in_dates(numbered[1]) if separator == "," else numbered[1]) + "\n"

    def parse_rows(lines: Iterable[str], strict: bool) -> Iterator[Row]:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield Row(consumed[0][0], [cell.strip() for cell in cells])
            consumed.clear()

    while True:
        try:
            yield from parse_rows(iter_lines(), strict=True)
            return
        except csv.Error:
            pushed_back.extendleft(consumed[:0:-1])
            yield from parse_rows([consumed[0][1]], strict=False)


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Cells are stripped, and empty rows are left out."""
    rows = _split_at_spaces(text) if separator == SPACES else _split_at_separator(text, separator)
    return (row for row in rows if any(row.cells))


def read_markdown_table(text: str) -> tuple[list[Row], int] | None:
    """The rows, and the number of lines around them. None if there is no table, or it is a minor part."""
    if "|" not in text or not _MARKDOWN_RULE.search(text):
        return None
    lines = list(iter_content_lines(text))
    rows = [
        Row(number, [cell.strip(" \t*`") for cell in re.split(r"(?<!\\)\|", line)])
        for number, line in lines
        if "|" in line
    ]
    if (prose_line_count := len(lines) - len(rows)) > max(len(rows), MAX_TITLE_LINES):
        return None
    return [row for row in rows if "".join(row.cells).strip("-:")], prose_line_count
