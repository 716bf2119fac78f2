"""Checking the rows of one file of past answers against the game. A bad row costs only itself."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.reading import columns
from puzzlemill.reading.dates import DATE
from puzzlemill.reading.delimited import SPACES
from puzzlemill.reading.document import Document, Format
from puzzlemill.reading.dropped_entries import format_drop_counts
from puzzlemill.reading.files import get_suffix
from puzzlemill.reading.tables import Table, drop_empty, is_number_or_date
from puzzlemill.reading.word_tables import read_word_table
from puzzlemill.wordle.answers.past_dates import create_date_parser
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.words.letters import check_letters
from puzzlemill.words.spelling import Spelling

# With fewer entries, an error message may have a majority of words of the game's length.
_MIN_LIST_ENTRIES = 10
# A failing server's whole response may be one of these, and ERROR and FALSE have been answers too.
_ERROR_WORDS = re.compile(
    "errors?|erreur|errore|fehler|fail(?:ed|ure)?|fatal|false|true|null|none|empty|undefined|unknown|invalid"
    "|sorry|oops|retry|later|wait|busy|limit|quota|timeout|denied|blocked|forbidden|missing|offline|login"
)


class PastAnswer(NamedTuple):
    word: str
    date: datetime.date | None


@dataclass
class ParsedAnswers:
    answers: list[PastAnswer] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # each names its file and line
    bad_entry_count: int = 0

    def add_error(self, message: str, entry_count: int = 1) -> None:
        self.errors.append(message)
        self.bad_entry_count += entry_count

    def check_majority(self) -> None:
        """Raises `InputError` if most entries are bad."""
        if self.bad_entry_count > len(self.answers):
            others = f" (and {len(self.errors) - 1:,} more bad entries)" * (len(self.errors) > 1)
            raise InputError(self.errors[0] + others)


@dataclass(frozen=True)
class PastAnswerValidator:
    settings: PastAnswers
    spelling: Spelling
    length: int
    is_backtest: bool = False

    @property
    def needs_dates(self) -> bool:
        return self.is_backtest or self.settings.before is not None

    def _find_word_error(self, word: str, date: datetime.date | None = None) -> str | None:
        """The message is published, so it quotes `word` only if that cannot be an unplayed answer."""
        before = self.settings.before
        may_be_unplayed = isinstance(before, datetime.date) and (date is None or date >= before)
        subject = "the answer" if may_be_unplayed else repr(word[:60])
        if not self.spelling.is_word(word):
            return f"{subject} is not a word"
        if (length := self.spelling.alphabet.length(word)) != self.length:
            return f"{subject} has {length} letters, and the game's words have {self.length}"
        return None

    def _parse_dates(self, table: Table) -> Sequence[datetime.date | ValueError | None] | None:
        """None if the table has no dates, or has unreadable ones that are not needed."""
        try:
            parse_date = create_date_parser(table, self.settings.date_column, self.settings.day_first)
        except InputError:
            if self.needs_dates:
                raise
            return None
        if not parse_date:
            return None
        dates: list[datetime.date | ValueError | None] = []
        for row in range(len(table.rows)):
            try:
                dates.append(parse_date(row))
            except ValueError as error:
                dates.append(error)
        is_unreadable = 2 * sum(isinstance(date, ValueError) for date in dates) > len(dates)
        return None if is_unreadable and not self.needs_dates else dates

    def _reject_error_page(self, document: Document, table: Table, index: int, words: list[str]) -> None:
        """A short file in which nothing names the answer must hold only answers."""
        names = (*columns.WORD_NAMES, *columns.ANSWER_NAMES)
        is_named = index in columns.find_named_columns(table, names) and not table.is_keyed_by_word
        if self.settings.column:
            # Without a header, `column: 1` would also choose RETRY from `Retry later`.
            cells = (cell for row in table.rows[:_MIN_LIST_ENTRIES] for cell in row)
            is_named = bool(table.header) or sum(bool(c) and not DATE.fullmatch(c) for c in cells) <= len(
                words
            )
        if is_named or document.pattern or len(words) >= _MIN_LIST_ENTRIES:
            return
        is_broken_json = document.format is Format.TEXT and get_suffix(table.name) == ".json"
        if is_broken_json or any(map(self._find_word_error, filter(None, words))):
            raise InputError(f"{table.name} is no list of answers of {self.length} letters")
        if all(map(_ERROR_WORDS.fullmatch, words)):
            advice = f"if {words[0]!r} is the answer, say where with `column:` or `pattern:`"
            raise InputError(f"{table.name} looks like an error; {advice}")

    def validate(
        self, document: Document, file_date: datetime.date | None = None, is_untrusted: bool = False
    ) -> ParsedAnswers:
        """In the file's order, with repeats. `file_date` dates a file's only answer, unless it has a date.

        A file `is_untrusted` if the user did not name it, so that it may be a saved error page.
        """
        parsed, settings = ParsedAnswers(), self.settings
        table = read_word_table(
            document, settings.column, settings.header, lambda record: parsed.add_error(str(record.error))
        )
        if not table.rows:
            return parsed
        index = columns.find_word_column(table, settings.column, self.spelling.is_word, columns.ANSWER_NAMES)
        entries = list(map(columns.unquote, table.get_column(index)))
        check_letters(entries, self.spelling, table.name)
        words = self.spelling.normalise_all(entries)
        if is_untrusted:
            self._reject_error_page(document, table, index, words)
        if (dates := self._parse_dates(table)) is None:
            is_daily = file_date and len(words) == 1
            if self.needs_dates and not is_daily:
                advice = "; if all its words are past, set before: null"
                advice = ", which `backtest` needs" if self.is_backtest else advice
                raise InputError(f"{table.name}: no column holds dates like 2024-02-04{advice}")
            dates = [file_date if is_daily else None] * len(words)
        shifted_lines = set(columns.find_shifted_lines(table, index))
        usual_width = max(len(table.header or ()), median_low(len(drop_empty(row)) for row in table.rows))
        for line, row, word, date in zip(table.lines, table.rows, words, dates, strict=True):
            location = f"{table.name}, {'entry' if document.value else 'line'} {line}"
            if line in shifted_lines:
                parsed.add_error(f"{location} {columns.SHIFTED_ROW_ERROR}")
            elif any(row[max(usual_width, index + 1) :]) and _ERROR_WORDS.fullmatch(word):
                parsed.add_error(f"{location} looks like an error; if not, delete the text after {word!r}")
            elif isinstance(date, ValueError):
                parsed.add_error(f"{location}: {date}" + ", or set `date_column:`" * (len(table.labels) > 2))
            elif word and (error := self._find_word_error(word, date)):
                # One file may serve games of several lengths.
                is_other_game = date and self.spelling.is_word(word) and not is_untrusted
                parsed.add_error(f"{location}: {error}", 0 if is_other_game else 1)
            elif word:
                parsed.answers.append(PastAnswer(word, date))
            elif document.has_records or (table.separator == SPACES and not is_number_or_date(row[-1])):
                # A table may have rows for future days, but a record without an answer is a failed download.
                parsed.add_error(f"{location}: there is no answer", 0 if date else 1)
        dropped = columns.count_unread_cells(table, entries)
        if any(dates):
            # Beside dates, a header and other columns are expected.
            dropped.clear()
            dropped["in a title"] = 0 if table.header else table.title_cell_count
        dropped["empty"] = 0 if document.has_records else words.count("")
        if +dropped:
            log_info("dropped-entries", f"{table.name}: dropped {format_drop_counts(dropped)}")
        return parsed
