"""Loading past answers from a file, a directory, and the stored responses of feeds."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from puzzlemill.contract.diagnostics import limit_diagnostics, log_info, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.feeds.kept import Entries, day_of, merged
from puzzlemill.reading.dates import parse_dates_in_names
from puzzlemill.reading.document import read_document
from puzzlemill.reading.files import DATA_SUFFIXES, is_directory_metadata, list_files
from puzzlemill.reading.patterns import PatternTimeoutError
from puzzlemill.wordle.answers.past_validator import ParsedAnswers, PastAnswer, PastAnswerValidator
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.words.spelling import Spelling

# The size of the game's own daily record, to estimate how many entries an unreadable file stands for.
_BYTES_PER_ENTRY = 100


def _read_file(
    path: Path, validator: PastAnswerValidator, date: datetime.date | None = None, is_untrusted: bool = False
) -> ParsedAnswers:
    document = read_document(path, validator.settings, is_word_list=True)
    parsed = validator.validate(document, date, is_untrusted)
    parsed.check_majority()
    return parsed


def _merge_files(files: dict[Path, ParsedAnswers], merged_answers: ParsedAnswers) -> None:
    """Where two files have no word in common for a date, one is about something else, so neither counts."""
    words_by_date: dict[datetime.date | None, dict[Path, set[str]]] = {}
    for path, parsed in files.items():
        for word, date in parsed.answers:
            words_by_date.setdefault(date, {}).setdefault(path, set()).add(word)
    for path, parsed in files.items():
        for error in parsed.errors:
            merged_answers.add_error(error)
        for word, date in parsed.answers:
            others = words_by_date[date].items() if date else ()
            if other := next(
                (each for each, words in others if words.isdisjoint(words_by_date[date][path])), None
            ):
                advice = "correct one, or choose the files with `include:`"
                merged_answers.add_error(f"{path} and {other} have different answers for {date}; {advice}")
            else:
                merged_answers.answers.append(PastAnswer(word, date))


def _read_path(path: Path, validator: PastAnswerValidator) -> ParsedAnswers:
    settings = validator.settings
    paths = list_files(path, None if settings.pattern else DATA_SUFFIXES, settings.include)
    if paths == [path]:
        return _read_file(path, validator)
    names = [file.relative_to(path).as_posix() for file in paths]
    try:
        dates = parse_dates_in_names(names, settings.day_first, path)
    except InputError:
        if validator.needs_dates:
            raise
        dates = [None] * len(names)
    parsed, files = ParsedAnswers(), {}
    for file, name, date in zip(paths, names, dates, strict=True):
        if is_directory_metadata(name) and not date and not settings.include:
            log_info("skipped-files", f"skipped {name}, which is about its folder")
            continue
        try:
            files[file] = _read_file(file, validator, date, is_untrusted=True)
        except PatternTimeoutError:
            raise
        except InputError as error:
            message = f"{error}; if the file holds no answers, choose the others with `include:`"
            parsed.add_error(message, 1 if date else 1 + file.stat().st_size // _BYTES_PER_ENTRY)
    _merge_files(files, parsed)
    return parsed


def _report_bad_entries(parsed: ParsedAnswers) -> None:
    parsed.check_majority()
    for error in parsed.errors:
        log_warning("bad-past-answer", f"skipped {error}")


def read_past_answers(
    past: PastAnswers, spelling: Spelling, length: int, is_backtest: bool
) -> list[PastAnswer]:
    """Those of `past.file`: a file, or a directory's files in order of name."""
    if not past.file:
        return []
    with limit_diagnostics():
        parsed = _read_path(past.file, PastAnswerValidator(past, spelling, length, is_backtest))
        _report_bad_entries(parsed)
    return parsed.answers


def read_response_answers(
    response: Path, past: PastAnswers, spelling: Spelling, length: int, is_backtest: bool
) -> Entries[PastAnswer]:
    """Raises `InputError` for an error page."""
    validator = PastAnswerValidator(past, spelling, length, is_backtest or bool(day_of(response)))
    parsed = _read_file(response, validator, day_of(response), is_untrusted=True)
    _report_bad_entries(parsed)
    entries: Entries[PastAnswer] = {}
    for answer in parsed.answers:
        entries.setdefault(answer.date or answer.word, []).append(answer)
    return entries


def load_past_answers(
    past: PastAnswers,
    spelling: Spelling,
    length: int = 5,
    is_backtest: bool = False,
    feed_directories: Sequence[Path] = (),
) -> list[PastAnswer]:
    """Those of the file, then those of the feeds for the dates that it lacks; future ones too.

    If dates are needed, an answer without one is left out.
    """
    parsed = ParsedAnswers(read_past_answers(past, spelling, length, is_backtest))
    keys_in_file = {date or word for word, date in parsed.answers}

    def read_response(response: Path) -> Entries[PastAnswer]:
        try:
            return read_response_answers(response, past, spelling, length, is_backtest)
        except PatternTimeoutError:
            raise
        except InputError as error:
            parsed.add_error(str(error))
            return {}

    with limit_diagnostics():
        for directory in feed_directories:
            for key, answers in merged(directory, read_response).items():
                parsed.answers += [] if key in keys_in_file else answers
        _report_bad_entries(parsed)
    if (is_backtest or past.before) and not all(dates := [date for _, date in parsed.answers]):
        # The word is not quoted, because it may be today's answer and the warning is published.
        index = dates.index(None)
        example = f"the one after that of {dates[index - 1]}" if index else "the first"
        problem = f"{dates.count(None):,} without a date, like {example}, are not taken as past"
        log_warning("undated-past-answers", f"{past.file or feed_directories[0]}: {problem}")
        return [answer for answer in parsed.answers if answer.date]
    return parsed.answers
