"""The date of each row in a table of past answers."""

import datetime
import re
from collections.abc import Callable
from functools import partial

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.columns import (
    Column,
    choose_column,
    find_matching_columns,
    find_named_columns,
    resolve_column,
)
from puzzlemill.reading.dates import (
    DATE,
    DATE_NAMES,
    SERIAL_DATE,
    YEARLESS_DATE,
    find_date_order,
    parse_puzzle_date,
)
from puzzlemill.reading.tables import Table

# Takes a row's index. Returns None for an empty cell, and raises `ValueError` for an invalid one.
type DateParser = Callable[[int], datetime.date | None]

# The date of the real game's puzzle 0.
_FIRST_PUZZLE_DATE = datetime.date(2021, 6, 19)
_PUZZLE_NUMBER = re.compile(r"(?:wordle\s*)?#?(\d{1,4})", re.IGNORECASE)


def _join_split_dates(table: Table) -> list[str] | None:
    """From columns of months, days and perhaps years."""
    years, months, days = (
        find_named_columns(table, names) for names in (["year"], ["month"], ["day", "date"])
    )
    days = [index for index in days if index in find_matching_columns(table, str.isdigit)]
    if len(months) != 1 or len(days) != 1 or years[1:]:
        return None
    dates = []
    for month, day, *year in zip(*map(table.get_column, months + days + years), strict=True):
        full_year = "".join(f"20{each}" if len(each) == 2 else each for each in year)
        is_numeric = month.isdigit() and full_year
        dates.append(f"{full_year}-{month}-{day}" if is_numeric else f"{month} {day} {full_year}".strip())
    return dates


def _find_date_columns(table: Table) -> list[int]:
    """A spreadsheet's serial dates look like counts, so they must be named or be the first column."""
    # A column named `day` may count the games.
    days, dated = find_named_columns(table, ["day"]), find_matching_columns(table, DATE.fullmatch)
    named = [i for i in find_named_columns(table, DATE_NAMES) if i not in days and any(table.get_column(i))]
    serial = find_matching_columns(table, SERIAL_DATE.fullmatch)
    serial = [index for index in serial if index in (days if table.header else [0])]
    return sorted({*named, *dated, *serial}) if table.header else dated or serial


def _match_puzzle_number(text: str, number: str) -> datetime.date | None:
    """The date of the puzzle `number`, if `text` agrees with it in either order."""
    if not (match := _PUZZLE_NUMBER.fullmatch(number.replace(",", ""))):
        return None
    date = _FIRST_PUZZLE_DATE + datetime.timedelta(int(match[1]))
    month, day = rf"(?:0?{date.month}|{date:%b}[a-z]*)\.?", rf"0?{date.day}(?:st|nd|rd|th|\.)?"
    pattern = rf"(?:[a-z]+,? )?(?:{month}[-/. ]{day}|{day}[-/. ]{month})(?:[-/.](?:20)?{date:%y})?"
    return date if re.fullmatch(pattern, text, re.IGNORECASE) else None


def _parse_numbered_date(cells: list[str], dates: list[datetime.date | None], row: int) -> datetime.date:
    if not (date := dates[row]):
        raise ValueError(
            f"{cells[row]!r} is not the date of the row's puzzle number; write it like 2024-02-04"
        )
    return date


def _create_numbered_parser(table: Table, cells: list[str]) -> DateParser | None:
    """From the column whose puzzle numbers agree with most of `cells`, if there is one."""
    for index in find_matching_columns(table, lambda cell: _PUZZLE_NUMBER.fullmatch(cell.replace(",", ""))):
        dates = list(map(_match_puzzle_number, cells, table.get_column(index), strict=True))
        if 2 * sum(map(bool, dates)) > len(dates):
            return partial(_parse_numbered_date, cells, dates)
    return None


def create_date_parser(table: Table, column: Column, day_first: bool | None) -> DateParser | None:
    """None if no column holds dates. Puzzle numbers supply a missing year, or the order of day and month."""
    if column is not None:
        cells = table.get_column(resolve_column(table, column))
    elif split_dates := _join_split_dates(table):
        cells = split_dates
    elif candidates := _find_date_columns(table) or find_matching_columns(table, YEARLESS_DATE.fullmatch):
        index = choose_column(table, candidates, (["date"], DATE_NAMES), "date", "date_column")
        cells = table.get_column(index)
    else:
        return None
    is_yearless = 2 * sum(bool(DATE.fullmatch(cell)) for cell in cells) <= len(cells)
    if is_yearless and (parser := _create_numbered_parser(table, cells)):
        return parser
    try:
        order = find_date_order(cells, day_first, table.name)
    except InputError:
        if parser := _create_numbered_parser(table, cells):
            return parser
        raise
    return lambda row: parse_puzzle_date(cells[row], order) if cells[row] else None
