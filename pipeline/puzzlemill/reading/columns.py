"""Choosing the columns of a table that hold its words and counts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dates import DATE
from puzzlemill.reading.delimited import SPACES
from puzzlemill.reading.records import normalize_key
from puzzlemill.reading.tables import MISSING_NUMBER, NUMBER, Table, drop_empty, is_number_or_date

# A column's name, or its number from 1.
type Column = str | int | None

WORD_NAMES = ("word", "words", "mot", "palabra", "palavra", "parola", "woord", "wort", "słowo", "слово")
ANSWER_NAMES = ("solution", "answer", "answers")
ALL_WORD_NAMES = (*WORD_NAMES, *ANSWER_NAMES, "guess", "guesses")
COUNT_NAMES = ("count", "counts", "frequency", "freq", "occurrence", "occurrences", "weight")
QUOTES = "\"'`“”‘’"
SHIFTED_ROW_ERROR = "has more cells than the header; quote a cell that holds the separator"
_GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")
_COUNT = re.compile(r"\d*\.?\d+(?:[eE](?:-\d+|\+?0?\d\d?))?")


def unquote(cell: str) -> str:
    """Removes the quotes and comma that a pasted list leaves around a word."""
    cell = cell.rstrip(",;")
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] in QUOTES and cell[-1] in QUOTES else cell


def find_matching_columns(table: Table, predicate: Callable[[str], object]) -> list[int]:
    """Those in which most of a sample of the filled cells satisfy `predicate`."""
    sample = table._replace(rows=table.rows[:: len(table.rows) // 500 + 1])
    columns = (drop_empty(sample.get_column(index)) for index in range(len(sample.labels)))
    return [i for i, cells in enumerate(columns) if 2 * sum(bool(predicate(c)) for c in cells) > len(cells)]


def find_named_columns(table: Table, names: Sequence[str]) -> list[int]:
    return [index for index, name in enumerate(table.header or ()) if normalize_key(name) in names]


def resolve_column(table: Table, column: str | int) -> int:
    labels = table.labels
    for index, label in enumerate(labels):
        if str(column) == label or normalize_key(str(column)) == normalize_key(label) != "":
            return index
    if str(column).isdigit() and 1 <= int(column) <= len(labels):
        return int(column) - 1
    raise InputError(f"{table.name} has no column {column!r}; its columns are {', '.join(labels[:50])}")


def choose_column(
    table: Table, candidates: list[int], name_groups: Iterable[Sequence[str]], content: str, key: str
) -> int:
    """The only candidate, or the one with a name from the earliest group. `key` is the setting to advise."""
    named = ([i for i in find_named_columns(table, names) if i in candidates] for names in name_groups)
    if len(chosen := next(filter(None, named), candidates)) != 1:
        labels = ", ".join(map(table.labels.__getitem__, candidates[:50]))
        problem = f"the {content} column is ambiguous ({labels})" if labels else f"no column holds {content}s"
        raise InputError(f"{table.name}: {problem}; name it with `{key}:`, or match them with `pattern:`")
    return chosen[0]


def find_shifted_lines(table: Table, index: int) -> list[int]:
    """The lines on which an unquoted separator, as in `crane,1,234`, may have moved the column `index`."""
    width = len(table.header or ()) if table.separator != SPACES else 0
    return [
        line
        for line, row in zip(table.lines, table.rows, strict=True)
        if 0 < width < len(row) and any(row[width:])
        if sum(not is_number_or_date(cell) for cell in drop_empty(row[: index + 1])) > 1
        or "".join(row[index : index + 2]).isdigit()
    ]


def _get_unshifted_column(table: Table, index: int) -> list[str]:
    if lines := find_shifted_lines(table, index):
        raise InputError(f"{table.name}, line {lines[0]} {SHIFTED_ROW_ERROR}")
    return table.get_column(index)


def _has_daily_words(table: Table, index: int) -> bool:
    """False for a label on every row, as in `Wordle 986 forty`, and for the extra cells of a few rows."""
    return len(set(drop_empty(table.get_column(index)))) > max(1, len(table.rows) // 20)


def find_word_column(
    table: Table, column: Column, is_word: Callable[[str], bool], other_names: Sequence[str] = ()
) -> int:
    if column is not None:
        return resolve_column(table, column)
    if not (table.rows and table.labels[1:]):
        return 0
    # An empty column of words is no reason to take another.
    if (named := find_named_columns(table, WORD_NAMES)) and not any(any(table.get_column(i)) for i in named):
        raise InputError(f"{table.name}: the column {table.labels[named[0]]!r} is empty; set `column:`")
    named += find_named_columns(table, other_names)
    candidates = find_matching_columns(table, lambda cell: is_word(unquote(cell)))
    # True and false are flags, unless named as words or alone without a header: FALSE is a word.
    flags = find_matching_columns(table, lambda cell: cell.lower() in ("true", "false"))
    non_flags = [index for index in candidates if index not in flags or index in named]
    candidates = non_flags if non_flags or table.header else candidates
    if candidates[1:] and find_matching_columns(table, DATE.fullmatch):
        candidates = [i for i in candidates if i in named or _has_daily_words(table, i)] or candidates
    return choose_column(table, candidates, (WORD_NAMES, other_names), "word", "column")


def read_words(table: Table, column: Column, is_word: Callable[[str], bool]) -> list[str]:
    """An entry for each row, as it was written."""
    cells = _get_unshifted_column(table, find_word_column(table, column, is_word))
    return [cell if cell.isalpha() else unquote(cell) for cell in cells]


def _parse_counts(cells: list[str], table: Table) -> list[float | None]:
    """One mark is the decimal point throughout. Only proportions matter, so a percent sign is dropped."""
    cells = ["" if MISSING_NUMBER.match(cell) else re.sub(r"['%\s]", "", cell) for cell in cells]
    marked = [cell for cell in cells if ("," in cell or "." in cell) and NUMBER.fullmatch(cell)]
    decimal_marks = {
        re.findall("[.,]", cell)[-1] for cell in marked if not _GROUPED_THOUSANDS.fullmatch(cell)
    }
    if not decimal_marks and marked:
        marks = {"," if "," in cell else "." for cell in marked}
        is_grouping = marks == {","} or any(len(re.findall("[.,]", cell)) > 1 for cell in marked)
        # With three decimals everywhere, either reading gives the same proportions.
        if not is_grouping and len(marked) < sum(map(bool, cells)):
            raise InputError(
                f"{table.name}: {marked[0]} may be a fraction or thousands; write counts without marks"
            )
        decimal_marks = {".", ","} - marks if is_grouping else marks
    translation = str.maketrans({".": None, ",": "."} if decimal_marks == {","} else {",": None})
    for cell, line in zip(cells, table.lines, strict=True):
        if cell and (len(decimal_marks) > 1 or not _COUNT.fullmatch(cell.translate(translation))):
            raise InputError(f"{table.name}, line {line}: {cell!r} is not a count")
    return [float(cell.translate(translation)) if cell else None for cell in cells]


def read_counts(table: Table, column: Column) -> list[float | None]:
    """From `column`, else from one named like `count`, else from the second of two without a header."""
    if column is not None:
        candidates = [resolve_column(table, column)]
    elif table.header is None:
        is_pair = not any(any(row[2:]) for row in table.rows)
        candidates = [1] if is_pair and 1 in find_matching_columns(table, NUMBER.fullmatch) else []
    else:
        named = find_named_columns(table, COUNT_NAMES)
        candidates = [index for index in named if re.search(r"\d", "".join(table.get_column(index)))]
    if not candidates:
        return []
    index = choose_column(table, candidates, [["count"]], "count", "count_column")
    return _parse_counts(_get_unshifted_column(table, index), table)


def count_unread_cells(table: Table, *read_columns: Sequence[object]) -> Counter[str]:
    """The filled cells outside `read_columns`, by the reason to report."""
    cell_count = sum(len(row) - row.count("") for row in table.rows)
    read_count = sum(len(column) - column.count("") - column.count(None) for column in read_columns)
    return +Counter(
        {"in a title or header": table.title_cell_count, "in other columns": cell_count - read_count}
    )
