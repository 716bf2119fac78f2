"""A word list as a table. WORD, GUESS and DATE are words too, so a header has to show itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice, pairwise
from pathlib import PurePath
from statistics import median_low

from puzzlemill.contract.diagnostics import log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.columns import ALL_WORD_NAMES, COUNT_NAMES, QUOTES, Column
from puzzlemill.reading.dates import DATE, DATE_NAMES
from puzzlemill.reading.delimited import SPACES, Row, find_separator, split_rows
from puzzlemill.reading.document import Document, Format
from puzzlemill.reading.records import Record, normalize_key
from puzzlemill.reading.tables import NUMBER, Table, build_table, drop_empty, is_number_or_date
from puzzlemill.reading.text import iter_content_lines
from puzzlemill.reading.value_tables import tabulate_values

_BULLET = re.compile(r"^ *[-*•] +", re.MULTILINE)
# In `CIGAR #0 06/19/21`, the sign begins a number.
_TRAILING_COMMENT = re.compile(r"^( *[^\s,;|#]+,?) +(?:#|//)(?![,;\t|]|\d+ +\d+[-/.]\d).*$", re.MULTILINE)
_NOT_IN_PLAIN_LISTS = re.compile(r"[^\w\n'-]")
# Broken JSON, markup, or words in one long string.
_STARTS_AS_CODE = re.compile(r"""\s*(?:\[|<[!?]|<\w.*</|<html|[\w ]+=\s*(?:"{3}|'{3}|`|%w|.*["']\.split))""")
_OTHER_NAMES = ("entry", "lemma", "term", "token", "id", "number", "pos", "type", "kind", "note", "meaning")
_COLUMN_NAMES = {*ALL_WORD_NAMES, *COUNT_NAMES, *DATE_NAMES, *_OTHER_NAMES, "definition", "translation"}
# These label a column often enough that their length is no evidence, and are also entries of real lists.
_POSSIBLE_LABEL = re.compile(
    r"(?:title|label|name|value|item|text|string|term|vocab|lemma|token|list|column|col|field|head|header"
    r"|index|input|data|array|table|sheet|key|noun|verb|valid|legal|allowed|other|target|secret|wordle|termo"
    r"|english|kata|sana|ord|slovo|kelime|mot|palabra|palavra|parole|woord|worte?)s?"
)
_SAMPLE_ROW_COUNT = 5000
# With fewer rows, equal lengths or alphabetical order may be chance.
_MIN_EVIDENCE_ROWS = 10
# A list of one length may have a few typos, and a spreadsheet capitalises FALSE.
_MIN_UNIFORM_SHARE = 0.9


class _Layout:
    """What a list's first rows show of it."""

    def __init__(self, rows: list[Row], separator: str, is_table: bool, column: Column) -> None:
        self.rows, self.separator, self.is_table = [row.cells for row in rows], separator, is_table
        self.named = None if str(column or 1).isdigit() else normalize_key(str(column))
        self.width = Counter(len(drop_empty(cells)) for cells in self.rows[::-1]).most_common(1)[0][0]
        self.words = median_low(
            sum(not is_number_or_date(cell) for cell in cells) for cells in self.rows[:100]
        )
        is_prose = (
            separator == SPACES and self.words > 2 and len(set(map(len, self.rows[:_MIN_EVIDENCE_ROWS]))) > 1
        )
        self.has_values = not is_prose and 2 * sum(any(map(is_number_or_date, c)) for c in self.rows) >= len(
            rows
        )
        # A title or a note has spaces in its cells.
        self.plain = [drop_empty(cells) for cells in self.rows if not any(" " in cell for cell in cells)]
        self.cells = [cell.strip(QUOTES) for cells in self.plain for cell in cells]
        self.is_even = len(set(map(len, self.cells))) == 1

    def is_word_sequence(self) -> bool:
        """Several words a line that are not columns: one line, or lines of equally long words."""
        if 2 * len(self.plain) < len(self.rows) or any(map(is_number_or_date, self.cells)):
            return False
        is_grid = self.is_even and (not self.is_table or len(self.plain[0]) > 3)
        return (is_grid or len(self.plain) == 1) and not self.is_header(self.plain[0])

    def _differs_in_length(self, cells: list[str]) -> bool:
        """Like `palavra` over a column of five-letter words."""
        columns = zip(cells, zip(*self.rows[1:], strict=False), strict=False)
        sizes = [(len(cell), set(map(len, below))) for cell, below in columns if "".join(below).isalpha()]
        is_odd = any(len(usual) == 1 and size not in usual for size, usual in sizes)
        return is_odd and cells == drop_empty(self.rows[0]) and len(self.rows) > _MIN_EVIDENCE_ROWS

    def is_header(self, cells: list[str]) -> bool:
        keys = set(map(normalize_key, drop_empty(cells)))
        if self.named:
            return self.named in keys
        is_row = (self.width == 1 and self.is_table) if len(keys) == 1 else self.is_table or self.rows[1:]
        if is_row and keys <= _COLUMN_NAMES:
            return True
        is_title = len(cells) < self.width or (self.separator == SPACES and len(cells) > self.width)
        if is_title or any(map(is_number_or_date, cells)):
            return False
        # Among nothing but different words, one usual name is just another word.
        is_mixed = len(self.plain) < len(self.rows) or len(set(self.cells)) < len(self.cells) or self.is_table
        has_columns = self.separator != SPACES and len(self.rows) > 1 and is_mixed and not self.is_even
        is_named = not keys.isdisjoint(ALL_WORD_NAMES) and self.width > 1 and (self.has_values or has_columns)
        return is_named or (self.is_table and not self.has_values and self._differs_in_length(cells))

    def is_entry(self, cells: list[str]) -> bool:
        if self.has_values:
            return len(drop_empty(cells)) >= self.width and any(map(is_number_or_date, cells))
        words = [cell for cell in cells if cell.strip(QUOTES).isalpha()]
        return len(drop_empty(cells)) >= min(self.width, 2) and bool(words)

    def join_phrases(self, row: Row) -> Row:
        """With one word a row, `new york 50` is not NEW, and `2024-03-01 timed out` is not TIMED."""
        if self.width == 1:
            return Row(row.line, [" ".join(row.cells)])
        is_counted = len(row.cells) > self.width and NUMBER.fullmatch(row.cells[-1])
        # A note in brackets is no part of a phrase.
        texts = [cell for cell in row.cells if not is_number_or_date(cell)] if row.cells[2:] else []
        is_dated = texts[1:] and texts[1].isalpha() and any(map(DATE.fullmatch, row.cells))
        if self.words > 1 or not (is_counted or is_dated):
            return row
        runs = (
            run if are_values else [" ".join(run)]
            for are_values, run in groupby(row.cells, is_number_or_date)
        )
        return Row(row.line, list(chain.from_iterable(runs)))


def _check_first_row_is_entry(table: Table) -> None:
    """A header seldom sorts before the words, or has the one length and case that they share."""
    first_row = drop_empty(table.rows[0])
    if not "".join(first_row).isalpha():
        return
    words = drop_empty(table.get_column(table.rows[0].index(first_row[0])))[:_SAMPLE_ROW_COUNT]
    is_sorted = all(a <= b for a, b in pairwise(map(str.casefold, words)))
    shapes = [(len(word), word.islower(), word.isupper()) for word in words]
    label = words[0].casefold()
    is_label = (
        first_row[1:] or _POSSIBLE_LABEL.fullmatch(label) or label == PurePath(table.name).stem.casefold()
    )
    is_typical = not is_label and shapes.count(shapes[0]) >= _MIN_UNIFORM_SHARE * len(shapes)
    if len(words) <= _MIN_EVIDENCE_ROWS or not (is_sorted or is_typical):
        raise InputError(
            f"{table.name}, line {table.lines[0]}: {', '.join(first_row)!r} may be a header or an entry; "
            "set `header:` to true or false, or put the header `word` above the words"
        )


def _tabulate_lines(document: Document, column: Column, header: bool | None) -> Table:
    name, text, is_table = document.name, document.text, document.is_declared_table or bool(header)
    if not (is_table or _NOT_IN_PLAIN_LISTS.search(text) or "\n\n" in f"\n{text}"):
        words = text.split()
        return Table(name, None, list(zip(words)), range(1, len(words) + 1))
    rows: Iterator[Row] = iter(document.rows)
    separator = ""
    if not document.rows:
        text = _TRAILING_COMMENT.sub(r"\1", text) if "#" in text or "//" in text else text
        text = _BULLET.sub("", text) if any(bullet in text for bullet in ("- ", "* ", "• ")) else text
        rows = split_rows(text, separator := find_separator(text))
    if not (sample := list(islice(rows, _SAMPLE_ROW_COUNT))):
        return Table(name, None, [], [])
    layout, rows = _Layout(sample, separator, is_table, column), chain(sample, rows)
    may_be_sequence = not header and (column is None or (len(sample) == 1 and separator != SPACES))
    has_wide_row = any(drop_empty(row.cells)[1:] for row in sample[:_MIN_EVIDENCE_ROWS])
    if may_be_sequence and has_wide_row and layout.is_word_sequence():
        return build_table(name, (Row(row.line, [cell]) for row in rows for cell in drop_empty(row.cells)))
    rows = map(layout.join_phrases, rows) if separator == SPACES else rows
    if header is False:
        return build_table(name, rows)
    table = build_table(name, rows, layout.is_header, layout.is_entry, separator)
    if table.header or not is_table:
        return table
    if not header:
        if not layout.has_values:
            _check_first_row_is_entry(table)
        return table
    title_cell_count = table.title_cell_count + len(drop_empty(table.rows[0]))
    return Table(name, list(table.rows[0]), table.rows[1:], table.lines[1:], separator, title_cell_count)


def _raise_record_error(record: Record) -> None:
    raise InputError(record.error)


def read_word_table(
    document: Document,
    column: Column = None,
    header: bool | None = None,
    on_bad_record: Callable[[Record], None] = _raise_record_error,
) -> Table:
    """`column` also chooses among a file's lists. `on_bad_record` gets each line that cannot be parsed."""
    records, table = [], None
    for record in document.iter_records("word"):
        if record.error:
            on_bad_record(record)
        else:
            records.append(record)
    if document.has_records:
        table = tabulate_values(document, records, column)
    if table is None:
        number, line = next(iter_content_lines(document.text), (0, ""))
        if document.format is Format.SOURCE_CODE or (_STARTS_AS_CODE.match(line) and not DATE.search(line)):
            raise InputError(
                f"{document.name}, line {number}: this is broken JSON, or code with no list of strings; "
                "pick out its words with `pattern:`"
            )
        table = _tabulate_lines(document, column, header)
    if not table.rows:
        reason = "; lines that start with # are comments" * ("#" in document.text)
        log_warning("empty-file", f"{document.name} has no entries{reason}")
    return table
