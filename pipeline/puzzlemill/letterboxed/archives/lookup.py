"""The one puzzle that a user names: by its board, by its date in the archive, or by its file."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import path_exists
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.board import parse_board
from puzzlemill.letterboxed.settings import ArchiveSettings
from puzzlemill.reading.dates import DATE, find_date_order, parse_date
from puzzlemill.reading.files import DATA_SUFFIXES, convert_os_errors, get_suffix
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.letterboxed.archives.files import read_archive

_NAMED_BOARDS = 3

type PuzzleName = str | Sequence[str] | datetime.date | Path


class PuzzleLocation(NamedTuple):
    path: Path | None  # None for the archive's own files
    day: datetime.date | None


def _is_path(text: str, spelling: Spelling) -> bool:
    """`box.csv` could be a board of two sides, and a file could be named after a board."""
    if get_suffix(text) in filter(None, DATA_SUFFIXES) and text.count(".") < 3:
        return True
    with suppress(InputError):
        if len(parse_board(text, spelling)) > 2:
            return False
    with convert_os_errors(Path(text)):
        return path_exists(text)


def _parse_date_argument(text: str, day_first: bool | None, today: datetime.date) -> datetime.date | None:
    if text.lower() == "today":
        return today
    if not DATE.fullmatch(text):
        return None
    try:
        return parse_date(text, find_date_order([text], day_first, "the date"))
    except ValueError as error:
        raise InputError(str(error)) from None


def _select_puzzle(puzzles: list[Puzzle], location: str, day: datetime.date | None) -> Puzzle:
    """Copies of one board are one puzzle, and the fullest record of it counts."""
    found = [puzzle for puzzle in puzzles if day in (None, puzzle.date)]
    valid = sorted((puzzle for puzzle in found if puzzle.sides), key=lambda puzzle: bool(puzzle.words))
    boards = list({frozenset(map(frozenset, puzzle.sides or ())): puzzle for puzzle in valid}.values())
    if len(boards) == 1 and (day or len(valid) == len(found)):
        return boards[0]
    if len(boards) > 1 and 2 * len(valid) > len(found):
        some = ", ".join(puzzle.written for puzzle in boards[:_NAMED_BOARDS])
        how = "a date too, or " if not day and any(puzzle.date for puzzle in boards) else ""
        when = f" for {day}" if day else ""
        raise InputError(f"{location} has {len(boards):,} puzzles{when}; give {how}a board, such as {some}")
    if found:
        raise InputError(next(puzzle.error for puzzle in found if puzzle.error))
    if not day:
        raise InputError(f"{location} holds no puzzle")
    dates = [puzzle.date for puzzle in puzzles if puzzle.date]
    span = f"its dates run from {min(dates)} to {max(dates)}" if dates else "it has no dates"
    raise InputError(f"{location} has no puzzle for {day}; {span}")


def _parse_file_and_date(
    text: str, spelling: Spelling, day_first: bool | None, today: datetime.date
) -> tuple[Path | None, datetime.date | None]:
    """Either or both, in any order. Neither, for a board."""
    if day := _parse_date_argument(text.strip(), day_first, today):
        return None, day
    halves = [(text[:at], text[at + 1 :]) for at, character in enumerate(text) if character == " "]
    for file, rest in (*halves, *(half[::-1] for half in halves)):
        if (day := _parse_date_argument(rest, day_first, today)) and _is_path(file, spelling):
            return Path(file), day
    return Path(text) if _is_path(text, spelling) else None, None


def locate_puzzle(
    named: PuzzleName, settings: ArchiveSettings, spelling: Spelling, today: datetime.date
) -> Puzzle | PuzzleLocation:
    """The puzzle itself if `named` is a board, else where `read_puzzle` will find it."""
    path, day = named if isinstance(named, Path) else None, None
    if isinstance(named, str | datetime.date):
        path, day = _parse_file_and_date(str(named), spelling, settings.day_first, today)
    if not isinstance(named, Path | datetime.date) and not path and not day:
        sides = list(parse_board(named, spelling, settings.uneven_sides))
        return Puzzle("-".join(sides), sides=sides)
    return PuzzleLocation(path, day)


def read_puzzle(location: PuzzleLocation, settings: ArchiveSettings, spelling: Spelling) -> Puzzle:
    path, day = location
    paths, fetched = ([path], []) if path else (settings.files, settings.feed_folders)
    if not paths and not fetched:
        raise InputError("a date names a puzzle of an archive, and the config has none under `letterboxed:`")
    puzzles = list(read_archive(paths, spelling, settings.reading(), fetched=fetched))
    return _select_puzzle(puzzles, ", ".join(map(str, [*paths, *fetched])), day)
