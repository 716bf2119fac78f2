"""A table of text, and which of its first rows are titles and the header."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dates import DATE
from puzzlemill.reading.delimited import MAX_TITLE_LINES, SPACES, Row, find_separator, split_rows
from puzzlemill.reading.document import Document
from puzzlemill.reading.text import iter_content_lines

type RowPredicate = Callable[[list[str]], bool]

NUMBER = re.compile(r"[-+#]?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?%?")
MISSING_NUMBER = re.compile(r"(?:nan|#?n/?a|null|none|unknown|[-?])$", re.IGNORECASE)
# Part of a number, a date or a Letter Boxed board.
_NOT_A_LABEL = re.compile(r"\d|-\w+-")


class Table(NamedTuple):
    name: str
    header: list[str] | None
    rows: Sequence[Sequence[str]]
    lines: Sequence[int]  # of each row
    separator: str = ""
    title_cell_count: int = 0  # filled cells in its titles and headers
    is_keyed_by_word: bool = False  # the column `word` holds a map's keys, and has no name in the file

    @property
    def labels(self) -> list[str]:
        """Each column's name or, without one, its number."""
        header, width = self.header or [], max(map(len, self.rows), default=0)
        return [*header, *map(str, range(len(header) + 1, max(width, 1) + 1))]

    def iter_rows(self) -> Iterator[tuple[int, list[str]]]:
        return zip(self.lines, map(list, self.rows), strict=True)

    def get_column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]


def drop_empty(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def is_number_or_date(cell: str) -> bool:
    return not cell.isalpha() and bool(NUMBER.fullmatch(cell) or DATE.fullmatch(cell))


def _has_text_above_values(cells: list[str], entry: list[str]) -> bool:
    titles = [title for title, cell in zip(cells, entry, strict=False) if title and _NOT_A_LABEL.search(cell)]
    return not all(_NOT_A_LABEL.search(title) or MISSING_NUMBER.match(title) for title in titles)


def _find_header(rows: list[list[str]], is_header: RowPredicate, is_entry: RowPredicate) -> tuple[int, bool]:
    """The number of title rows, and whether the next row is a header."""
    for index, (cells, next_cells) in enumerate(pairwise([*rows, []])):
        has_wider_header_below = len(drop_empty(next_cells)) > len(drop_empty(cells)) and is_header(
            next_cells
        )
        if is_header(cells) and not has_wider_header_below and not any(map(DATE.search, cells)):
            return index, True
        if is_entry(cells):
            titles = [n for n, row in enumerate(rows[:index], 1) if _has_text_above_values(row, cells)]
            last = rows[index - 1]
            is_full = (
                len(last) == len(cells) and drop_empty(last)[1:] and not any(map(is_number_or_date, last))
            )
            return (index - 1, True) if index in titles and is_full else (max(titles, default=0), False)
    return 0, False


def build_table(
    name: str,
    rows: Iterable[Row],
    is_header: RowPredicate = lambda _: False,
    is_entry: RowPredicate = lambda _: False,
    separator: str = "",
) -> Table:
    """The header is the first row that passes `is_header`, or else text above the first entry's values."""
    rows = iter(rows)
    top_rows = list(islice(rows, MAX_TITLE_LINES))
    labels = [row.cells for row in top_rows]
    if separator == SPACES:
        # `guess 1 guess 2` is two names.
        joined = (re.sub(r" (?=\d\d?(?: |$))", "", " ".join(cells)).split() for cells in labels)
        labels = [a if a[1:] and is_header(a) else b for a, b in zip(joined, labels, strict=True)]
    title_count, has_header = _find_header(labels, is_header, is_entry)
    header, title_rows = labels[title_count] if has_header else None, top_rows[: title_count + has_header]
    # Concatenated files repeat their header.
    names = sorted(title_rows[-1].cells) if header and header[1:] else None
    cells, lines = [], []
    for row in islice(chain(top_rows[len(title_rows) :], rows), limits.LIST_ENTRIES.most + 1):
        if not names or not row.cells or row.cells[0] not in names or sorted(row.cells) != names:
            lines.append(row.line)
            cells.append(tuple(row.cells))
        elif row.cells == title_rows[-1].cells:
            title_rows.append(row)
        else:
            raise InputError(
                f"{name}, line {row.line}: the header comes again with its columns in another order"
            )
    limits.LIST_ENTRIES.check(len(cells), name)
    return Table(name, header, cells, lines, separator, sum(len(drop_empty(r.cells)) for r in title_rows))


def find_table(document: Document, is_header: RowPredicate, is_entry: RowPredicate) -> Table:
    """A header shows the separator, even if most rows leave out their last cells."""
    if document.rows:
        return build_table(document.name, document.rows, is_header, is_entry)
    _, first_line = next(iter_content_lines(document.text), (0, ""))
    separator = find_separator(first_line)
    if separator == SPACES or not any(is_header(row.cells) for row in split_rows(first_line, separator)):
        separator = find_separator(document.text)
    return build_table(document.name, split_rows(document.text, separator), is_header, is_entry, separator)
