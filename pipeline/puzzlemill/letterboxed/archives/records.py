"""One puzzle, from a record with whatever field names its archive uses."""

import datetime
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from puzzlemill.contract import limits
from puzzlemill.letterboxed.board import is_solution, parse_board
from puzzlemill.reading.dates import DATE, DATE_NAMES, DateOrder, extract_date, parse_puzzle_date
from puzzlemill.reading.records import convert_to_text, find_key, normalize_key
from puzzlemill.words.alphabet import is_word
from puzzlemill.words.spelling import Spelling

# Each field's names, in order of preference, as `normalize_key` writes them.
_NAMES = {
    "board": ("sides", "board", "letters", "box", "square", "puzzle"),
    "date": DATE_NAMES,
    "words": ("dictionary", "wordlist", "validwords"),
    "official": ("oursolution", "officialsolution", "nytsolution", "solution", "answer"),
    "par": ("par",),
}
_SIDE = re.compile(r"(?:side|s)(\d\d?|[a-h])|(?:side)?(top|right|bottom|left|north|east|south|west)(?:side)?")
_ORDERS = ("abcdefgh", ("top", "right", "bottom", "left"), ("north", "east", "south", "west"))
_SIDE_INDEXES = {name: place for order in _ORDERS for place, name in enumerate(order, 1)}
_BETWEEN_WORDS = re.compile(r"""[\s,;|/>→+\-–—"'\[\]]+""")


class Puzzle(NamedTuple):
    written: str  # the board in its usual form, or what stood in its place
    date: datetime.date | None = None
    sides: list[str] | None = None
    words: list[str] | None = None
    official: list[str] | None = None
    par: int | None = None
    error: str | None = None


class Fields(NamedTuple):
    """The keys of a record that hold each thing. A board is in one of them, or a side is in each."""

    board: tuple[str, ...]
    others: dict[str, str]


def _find_side_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    """In the order of their names. A side missing from that order gets an empty key, and so no letters."""
    names = {match[1] or match[2]: key for key in keys if (match := _SIDE.fullmatch(normalize_key(key)))}
    places = {int(name) if name.isdigit() else _SIDE_INDEXES[name]: key for name, key in names.items()}
    if len(places) < 2:
        return ()
    return tuple(places.get(place, "") for place in range(0 not in places, max(places) + 1))


@lru_cache(maxsize=256)
def find_fields(keys: tuple[str, ...]) -> Fields:
    found = {field: key for field, names in _NAMES.items() if (key := find_key(keys, names))}
    sides = _find_side_keys(keys)
    board = found.pop("board", None)
    return Fields(sides or ((board,) if board else ()), found)


def _is_side(value: Any) -> bool:
    """As text, or as a list of its letters."""
    if isinstance(value, list) and all(isinstance(letter, str) and len(letter) == 1 for letter in value):
        value = "".join(value)
    return isinstance(value, str) and value.isalpha() and len(value) < 12


def is_one_puzzle(value: Any) -> bool:
    """A list of sides or a record with a board, and not something that holds several."""
    if isinstance(value, list):
        return len(value) > 1 and all(map(_is_side, value))
    keys = find_fields(tuple(value)).board if isinstance(value, dict) else ()
    board = value.get(keys[0]) if keys else None
    inner = board if isinstance(board, list) else [board]
    return bool(keys) and not any(isinstance(item, dict) and is_one_puzzle(item) for item in inner)


def create_invalid_puzzle(
    location: str, written: str, reason: str, date: datetime.date | None = None
) -> Puzzle:
    shown = " ".join(written.split()).lower()[:80].encode(errors="replace").decode()
    return Puzzle(f"?{shown}?", date, error=f"{location}: {reason}".encode(errors="replace").decode())


def create_unreadable_puzzle(written: str, error: str) -> Puzzle:
    """For an error that already says where."""
    return create_invalid_puzzle("", written, "")._replace(error=error)


@dataclass(frozen=True)
class PuzzleValidator:
    spelling: Spelling
    order: DateOrder
    uneven_sides: bool

    def _parse_words(self, value: Any) -> list[str]:
        words = (self.spelling.on_board(word) for word in _BETWEEN_WORDS.split(convert_to_text(value)))
        return [word for word in words if is_word(word) and len(word) <= limits.WORD_LETTERS.most]

    def validate(self, location: str, board: Any, fields: dict[str, Any]) -> Puzzle:
        """`fields` may hold a date, words, an official solution and par. A bad puzzle comes back invalid."""
        date = None
        try:
            if fields.get("date") not in (None, ""):
                date = parse_puzzle_date(str(fields["date"]), self.order)
            board = list(board.values()) if isinstance(board, dict) else board
            written = (
                [convert_to_text(side) for side in board]
                if isinstance(board, list)
                else convert_to_text(board)
            )
            sides = list(parse_board(written, self.spelling, self.uneven_sides))
        except ValueError as error:
            return create_invalid_puzzle(location, convert_to_text(board), str(error), date)
        if fields.keys() <= {"date"}:
            return Puzzle("-".join(sides), date, sides)
        par = re.fullmatch(r"(\d{1,3})(?:[.,]0*)?(?:[eE]\+?0+)?", convert_to_text(fields.get("par")))
        words, official = (
            sorted(set(self._parse_words(fields.get("words")))),
            self._parse_words(fields.get("official")),
        )
        # Tables fill these cells with the likes of NaN, english or unsolved.
        is_list = len(words) > 1 or isinstance(fields.get("words"), list)
        return Puzzle(
            "-".join(sides),
            date,
            sides,
            words if words and is_list else None,
            official if is_solution(official, tuple(sides)) else None,
            int(par[1]) if par else None,
        )

    def parse_line(self, location: str, line: str) -> Puzzle:
        """A board, with a date before or after it."""
        date, board = extract_date(line)
        return self.validate(location, board, {"date": date})

    def parse_record(self, location: str, record: Any, date: str | None = None) -> Puzzle:
        """`date` stands in where the record has none."""
        if isinstance(record, str) and not date:
            return self.parse_line(location, record)
        if (
            isinstance(record, list)
            and not date
            and any(DATE.fullmatch(convert_to_text(item)) for item in record)
        ):
            return self.parse_line(location, convert_to_text(record))
        if not isinstance(record, dict):
            return self.validate(location, record, {"date": date})
        names = find_fields(tuple(record))
        fields = {field: record[key] for field, key in names.others.items()}
        board = [record[key] if key else None for key in names.board]
        while len(board) > 4 and not board[-1]:
            board.pop()
        return self.validate(
            location, board[0] if len(board) == 1 else board, fields | {"date": fields.get("date") or date}
        )
