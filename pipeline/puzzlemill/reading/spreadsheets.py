"""The reader of .xlsx and .ods workbooks."""

import re
from collections import defaultdict
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

lazy import fastexcel

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.delimited import Row
from puzzlemill.reading.text import COMMENT

_CELL_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


class _ExtentScanner:
    """Checks the distance from A1 to the last row and column with a value, in either format's XML.

    The library allocates that whole rectangle, and aborts the process if it cannot.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.row = self.column = self.row_count = self.column_count = 0

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        values = defaultdict(str, {key.rpartition(":")[2]: value for key, value in attributes.items()})
        match tag.rpartition(":")[2]:
            case "table":
                self.row = self.row_count = self.column_count = 0
            case "row" | "table-row":
                self.row = int(values["r"] or self.row + int(values["number-rows-repeated"] or 1))
                self.column = 0
            case "c" if reference := _CELL_REFERENCE.fullmatch(values["r"]):
                digits = (int(letter, 36) - 9 for letter in reversed(reference[1]))
                self.row, self.column = int(reference[2]), sum(d * 26**i for i, d in enumerate(digits))
            case "c" | "table-cell" | "covered-table-cell":
                self.column += int(values["number-columns-repeated"] or 1)
                if any("value" in key or key == "formula" for key in values):
                    self._add_value()
            case "v" | "is" | "p":
                self._add_value()

    def _add_value(self) -> None:
        self.row_count, self.column_count = max(self.row_count, self.row), max(self.column_count, self.column)
        if (cell_count := self.row_count * self.column_count) > limits.SHEET_CELLS.most:
            subject = (
                f"{self.name} has a value as far as row {self.row_count:,}, column {self.column_count:,}"
            )
            limits.SHEET_CELLS.check(cell_count, subject)

    def scan(self, file: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start_element
        parser.ParseFile(file)


def is_workbook(archive: ZipFile) -> bool:
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def read_workbook(archive: ZipFile, data: bytes, name: str, sheet: str | int | None) -> list[Row]:
    """The rows of `sheet`, a name or a number. By default, of the only visible sheet that is not empty."""
    try:
        for member in archive.namelist():
            if member.lower().endswith(".xml"):
                with archive.open(member) as file:
                    _ExtentScanner(name).scan(file)
        book = fastexcel.read_excel(data)
        titles = book.sheet_names
        chosen = [title for n, title in enumerate(titles, 1) if sheet in (None, title, n, str(n))]
        sheets = (book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string") for title in chosen)
        filled = [each for each in sheets if each.width and (sheet or each.visible == "visible")]
    except (expat.ExpatError, fastexcel.FastExcelError) as error:
        raise InputError(f"{name} is a damaged spreadsheet") from error
    if len(filled) > 1 or not chosen:
        raise InputError(f"{name} has the sheets {', '.join(titles)}; choose one with `sheet:`")
    values = filled[0].to_polars().iter_rows() if filled else ()
    rows = (Row(line, [(cell or "").strip() for cell in cells]) for line, cells in enumerate(values, 1))
    return [row for row in rows if any(row.cells) and not COMMENT.match(row.cells[0] + "\t")]
