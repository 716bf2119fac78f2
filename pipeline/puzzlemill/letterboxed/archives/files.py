"""Reading an archive: files and folders in, puzzles out, one at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from puzzlemill.contract.diagnostics import (
    Diagnostic,
    emit_diagnostic,
    handle_diagnostics,
    limit_diagnostics,
    log_info,
    log_warning,
)
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import is_directory
from puzzlemill.feeds.kept import Entries, merged
from puzzlemill.letterboxed.archives.records import (
    Puzzle,
    PuzzleValidator,
    create_unreadable_puzzle,
    is_one_puzzle,
)
from puzzlemill.letterboxed.archives.text import read_text_puzzles
from puzzlemill.letterboxed.settings import ReadingSettings
from puzzlemill.reading.dates import find_date_order, parse_dates_in_names
from puzzlemill.reading.document import Document, Format, read_document
from puzzlemill.reading.files import (
    DATA_SUFFIXES,
    convert_os_errors,
    get_suffix,
    is_directory_metadata,
    list_files,
)
from puzzlemill.reading.patterns import NoContentError, PatternTimeoutError
from puzzlemill.reading.records import RecordFinder
from puzzlemill.words.spelling import Spelling

# In a word list, an entry passes for a board when its twelve letters differ: 3% of those with twelve.
_WORD_LIST_ENTRIES, _WORD_LIST_BOARDS = 20, 0.1
_MAX_SIDES = 8
_NO_PUZZLE, _METADATA = "no puzzle", "about its folder"


def read_puzzles(document: Document, spelling: Spelling, settings: ReadingSettings) -> Iterator[Puzzle]:
    order = find_date_order([document.text or str(document.value)], settings.day_first, document.name)
    validator = PuzzleValidator(spelling, order, settings.uneven_sides)

    def is_puzzle_like(value: Any) -> bool:
        # A script has lists of all kinds.
        if document.format is Format.SOURCE_CODE:
            return len("".join(validator.parse_record("", value).sides or ())) >= 12
        return is_one_puzzle(value) or (isinstance(value, str) and sum(map(str.isalpha, value)) == 12)

    if not document.has_records:
        if get_suffix(document.name) == ".json":
            raise InputError(f"{document.name}, line 1: broken JSON (Expecting value)")
        yield from read_text_puzzles(document, validator)
    found, finder = None, RecordFinder(is_one_puzzle, is_puzzle_like)
    roots = document.iter_records("board")
    is_code = document.format is Format.SOURCE_CODE
    for found in finder.find_under_keys(next(roots)) if is_code else finder.find_records(roots):
        if found.error:
            yield create_unreadable_puzzle(found.value, found.error)
        else:
            yield validator.parse_record(found.location, found.value, found.date)
    if is_code and not found:
        raise NoContentError(
            f"{document.name} is code with no list of puzzles; pick them out with `pattern:`"
        )


def _read_file(
    file: Path, name: str, spelling: Spelling, settings: ReadingSettings, alone: bool = True
) -> Iterator[Puzzle]:
    """A date in the name of a file that is read `alone` is that of its puzzle, if it holds just one."""
    puzzles = read_puzzles(read_document(file, settings, name), spelling, settings)
    head = list(islice(puzzles, 2))
    if alone and len(head) == 1 and head[0].date is None:
        head = [head[0]._replace(date=parse_dates_in_names([file.name], settings.day_first, name)[0])]
    return chain(head, puzzles)


def _resembles_board(puzzle: Puzzle) -> bool:
    """Unlike the dates and file names of an index, a mistyped board still has about twelve letters."""
    return not puzzle.error or (
        8 <= sum(map(str.isalpha, puzzle.written)) <= 16 and "." not in puzzle.written
    )


def _find_skip_reason(puzzles: list[Puzzle], is_dated: bool) -> str | None:
    """Of a file in a folder. One that is named for a day should hold its puzzle, however badly."""
    is_long = len(puzzles) >= _WORD_LIST_ENTRIES
    # A JSON list of short words is read as one board, with a side for each.
    is_daily_puzzle = (
        is_dated
        and puzzles
        and not is_long
        and (puzzles[1:] or len(puzzles[0].written.split()) <= _MAX_SIDES)
    )
    if not is_daily_puzzle and not any(map(_resembles_board, puzzles)):
        return _NO_PUZZLE
    errors = [puzzle.error for puzzle in puzzles if puzzle.error]
    is_bare = not any(puzzle.date or puzzle.words or puzzle.official for puzzle in puzzles)
    if is_long and is_bare and len(puzzles) - len(errors) < _WORD_LIST_BOARDS * len(puzzles):
        return f"{len(errors):,} of {len(puzzles):,} entries are no board, like {errors[0]}"
    return None


def _read_directory(directory: Path, spelling: Spelling, settings: ReadingSettings) -> Iterator[Puzzle]:
    files = list_files(directory, None if settings.pattern else DATA_SUFFIXES, exclude=settings.exclude)
    names = [file.relative_to(directory).as_posix() for file in files]
    diagnostics: list[Diagnostic] = []
    skipped: dict[str, str] = {}
    dates = parse_dates_in_names(names, settings.day_first, directory)
    for file, name, date in zip(files, names, dates, strict=True):
        if is_directory_metadata(name) and not date:
            skipped[name] = _METADATA
            continue
        try:
            # A handler must not stay installed across a `yield`.
            with handle_diagnostics(diagnostics.append):
                puzzles = list(_read_file(file, name, spelling, settings, alone=False))
            reason = _find_skip_reason(puzzles, bool(date))
        except PatternTimeoutError:
            raise
        except InputError as error:
            puzzles = [create_unreadable_puzzle(name, str(error))]
            reason = _NO_PUZZLE if isinstance(error, NoContentError) and not date else None
        if reason:
            skipped[name] = reason
        else:
            yield from puzzles if puzzles[1:] else [puzzles[0]._replace(date=puzzles[0].date or date)]
    with limit_diagnostics():
        for diagnostic in diagnostics:
            emit_diagnostic(diagnostic)
        # A file with some boards is the likeliest to be missed, so it is named first.
        for name in sorted(skipped, key=lambda name: skipped[name] in (_NO_PUZZLE, _METADATA)):
            log_info("skipped-files", f"skipped {name} ({skipped[name]})")


def read_response_puzzles(reply: Path, spelling: Spelling, settings: ReadingSettings) -> Entries[Puzzle]:
    """Of a feed. A few bad puzzles are left out, but a reply that is mostly such is an error page."""
    puzzles = list(_read_file(reply, str(reply), spelling, settings))
    errors = [puzzle.error for puzzle in puzzles if puzzle.error]
    if errors and 2 * len(errors) >= len(puzzles):
        raise InputError(errors[0])
    if errors:
        log_warning("invalid-puzzles", f"{len(errors):,} invalid puzzles are left out, like {errors[0]}")
    entries: Entries[Puzzle] = {}
    for puzzle in puzzles:
        if not puzzle.error:
            entries.setdefault(puzzle.date or puzzle.written, []).append(puzzle)
    return entries


def read_archive(
    paths: Iterable[Path],
    spelling: Spelling,
    settings: ReadingSettings,
    fetched: Iterable[Path] = (),
) -> Iterator[Puzzle]:
    """A bad puzzle, or a bad file in a folder, comes out as an invalid puzzle. `fetched` are feeds."""
    for path in paths:
        with convert_os_errors(path):
            is_archive_directory = is_directory(path)
        if is_archive_directory:
            yield from _read_directory(path, spelling, settings)
        else:
            yield from _read_file(path, path.name, spelling, settings)
    for folder in fetched:
        entries = merged(folder, lambda reply: read_response_puzzles(reply, spelling, settings))
        yield from chain.from_iterable(entries.values())
