"""Archives kept as text: a table, one puzzle a line, or one side a line."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.archives.records import (
    Puzzle,
    PuzzleValidator,
    create_invalid_puzzle,
    find_fields,
)
from puzzlemill.letterboxed.board import sides_in
from puzzlemill.reading.dates import DATE, SERIAL_DATE
from puzzlemill.reading.delimited import SPACES
from puzzlemill.reading.document import Document
from puzzlemill.reading.tables import Table, drop_empty, find_table
from puzzlemill.reading.text import iter_content_lines

_COMMENT_OR_BULLET = re.compile(r"\s(?:#|//).*|^\s*(?:\d{1,5}[.)]|#\d+:?|[*•])\s")
_DATE_TITLE = re.compile(r"(?<![A-Za-z])(?i:date)|Date")
_HALVES = re.compile(r"^[\d :/.-]*\w{3}(\W)\w{3} *\n\w{3}\1\w{3} *$", re.MULTILINE)
_MAX_SIDE_LENGTH = 8


def _infer_column_names(table: Table, validator: PuzzleValidator) -> list[str]:
    """A header without them gets them by its first row."""
    header = list(table.header or [])
    if header and not find_fields(tuple(header)).board:
        for index, cell in enumerate(table.rows[0]):
            if DATE.fullmatch(cell) or SERIAL_DATE.fullmatch(cell):
                header[index] = "date"
            elif validator.validate("", cell, {}).sides:
                header[index] = "board"
        if header.count("board") > 1:
            raise InputError(f"{table.name}: several columns could be the board; name one `board`")
    has_date = "date" in find_fields(tuple(header)).others
    return [title if has_date or not _DATE_TITLE.search(title) else "date" for title in header]


def _read_table(table: Table, header: list[str], validator: PuzzleValidator) -> Iterator[Puzzle]:
    fields = find_fields(tuple(header))
    used = drop_empty([*fields.board, *fields.others.values()])
    for line, cells in table.iter_rows():
        location = f"{table.name}, line {line}"
        cells = cells if header[1:] else [" ".join(cells)]
        record = dict(pairs := list(zip_longest(header, cells, fillvalue="")))
        if any(cells[len(header) :]):
            yield create_invalid_puzzle(
                location, " ".join(cells), f"{len(cells)} cells under a header of {len(header)}"
            )
        elif differing := [title for title, cell in pairs if title in used and record[title] != cell]:
            yield create_invalid_puzzle(
                location, " ".join(cells), f"two columns are named {differing[0]!r}; rename one"
            )
        else:
            yield validator.parse_record(location, record)


def _is_one_side(line: str) -> bool:
    sides = sides_in(line)
    return len(sides) == 1 and len(sides[0]) <= _MAX_SIDE_LENGTH and sides[0].isalpha()


def _read_side_block(
    block: list[tuple[int, str]], date: str | None, validator: PuzzleValidator, name: str
) -> Iterator[Puzzle]:
    """Sides with nothing between them are one board or, if there are many, boards of four."""
    size = 4 if len(block) > 6 and len(block) % 4 == 0 else max(len(block), 1)
    for start in range(0, len(block), size):
        sides = [line for _, line in block[start : start + size]]
        yield validator.validate(f"{name}, line {block[start][0]}", sides, {"date": None if start else date})


def _read_lines(text: str, validator: PuzzleValidator, name: str, by_sides: bool) -> Iterator[Puzzle]:
    """A lone date is the next board's. With a side a line, blank lines, comments and dates end a board."""
    block: list[tuple[int, str]] = []
    date, date_line, has_undated = None, 0, False
    for number, line in iter_content_lines(text):
        line = _COMMENT_OR_BULLET.sub("", line).strip()
        is_side = by_sides and len(sides_in(line)) == 1 and len(line) < 12 and not DATE.search(line)
        if block and (number > block[-1][0] + 1 or not is_side):
            yield from _read_side_block(block, date, validator, name)
            block, date = [], None
        if DATE.fullmatch(line.rstrip(":")):
            if date:
                yield create_invalid_puzzle(f"{name}, line {date_line}", date, "there is no board")
            date, date_line = line.rstrip(":"), number
            continue
        has_undated = has_undated or not (date_line or DATE.search(line))
        if is_side:
            block.append((number, line))
        else:
            yield validator.parse_line(f"{name}, line {number}", f"{date} {line}" if date else line)
            date = None
    yield from _read_side_block(block, date, validator, name)
    if date and not block:
        if has_undated:
            raise InputError(
                f"{name}, line {date_line}: the dates seem to follow their boards; put each above"
            )
        yield create_invalid_puzzle(f"{name}, line {date_line}", date, "there is no board")


def _join_halves(halves: re.Match[str]) -> str:
    """`yob trd` above `als ing` is the usual board, though each line could be a small one."""
    letters = set(filter(str.isalpha, halves[0].lower()))
    # One letter may be mistyped. The line after it keeps its number.
    return halves[0].replace("\n", halves[1]) + "\n" if len(letters) > 10 else halves[0]


def read_text_puzzles(document: Document, validator: PuzzleValidator) -> Iterator[Puzzle]:
    def is_puzzle(cells: list[str]) -> bool:
        return any(validator.parse_line("", text).sides for text in (" ".join(cells), *cells))

    sample = [_COMMENT_OR_BULLET.sub("", line) for _, line in islice(iter_content_lines(document.text), 200)]
    if 3 * sum(map(_is_one_side, sample)) >= 2 * len(sample) > 2:
        return _read_lines(document.text, validator, document.name, by_sides=True)
    table = find_table(document, lambda cells: bool(find_fields(tuple(cells)).board), is_puzzle)
    header = _infer_column_names(table, validator)
    # Spaces also stand between a board's sides, so they part no columns.
    if find_fields(tuple(header)).board and not (table.separator == SPACES and header[1:]):
        return _read_table(table, header, validator)
    return _read_lines(_HALVES.sub(_join_halves, document.text), validator, document.name, by_sides=False)
