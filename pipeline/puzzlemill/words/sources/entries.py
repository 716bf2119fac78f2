"""The entries of a user's word list, as they were written."""

import re
from collections import Counter
from pathlib import Path

from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.columns import Column, count_unread_cells, read_counts, read_words
from puzzlemill.reading.document import parse_document
from puzzlemill.reading.dropped_entries import warn_of_dropped_entries
from puzzlemill.reading.files import find_affix_file
from puzzlemill.reading.word_tables import read_word_table
from puzzlemill.words.letters import check_letters
from puzzlemill.words.sources.hunspell import Hunspell, stems_in
from puzzlemill.words.spelling import Spelling

NO_COUNTS = "none"
_ELISION_MARK = re.compile("['’-]")

# The entries, their counts if they have any, and the file's other cells by why they are dropped.
type Entries = tuple[list[str], list[float | None], Counter[str]]


def read_entries(
    data: bytes,
    path: Path,
    name: str,
    spelling: Spelling,
    encoding: str | None = None,
    pattern: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    column: Column = None,
    count_column: Column = None,
) -> Entries:
    """The options are a source's keys."""
    counts, unread_cells = list[float | None](), Counter[str]()
    if not pattern and (affix_file := find_affix_file(path)):
        # Most French forms are elisions such as l'ami, which are no loss.
        forms = Hunspell(path, affix_file, encoding).forms()
        entries = [form for form in forms if not _ELISION_MARK.search(form) or spelling.is_word(form)]
    elif entries := stems_in(
        document := parse_document(data, name, encoding, pattern, sheet, is_word_list=True)
    ):
        message = f"{name} is a Hunspell dictionary with no .aff beside it, so only its stems are taken"
        log_info("hunspell-stems", message)
    else:
        table = read_word_table(document, column, header)
        entries = read_words(table, column, spelling.is_word)
        try:
            counts = [] if count_column == NO_COUNTS else read_counts(table, count_column)
        except InputError as error:
            raise InputError(f"{error}; to do without its counts, set `count_column: {NO_COUNTS}`") from None
        unread_cells = count_unread_cells(table, entries, counts)
    check_letters(entries, spelling, name)
    return entries, counts, unread_cells


def read_default_entries(data: bytes, path: Path, spelling: Spelling) -> list[str]:
    """Of a list that comes with no settings, such as one in a pipe."""
    entries, _, _ = read_entries(data, path, str(path), spelling, count_column=NO_COUNTS)
    non_words = [entry for entry in entries if entry and not spelling.is_word(entry)]
    warn_of_dropped_entries(str(path), len(entries), non_words)
    return entries
