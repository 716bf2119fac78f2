"""The usual names of a log's columns: which hold the guesses, the answer, the player and so on."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from puzzlemill.reading.dates import DATE_NAMES
from puzzlemill.reading.delimited import SPACES
from puzzlemill.reading.records import find_key, normalize_key
from puzzlemill.reading.tables import Table

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_GUESS = "(?:guess|turn|word|try|attempt|row|g)"
_NUMBERED = re.compile(
    rf"(?:{_GUESS}|(\D*))(\d\d?)|(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})){_GUESS}?"
)
_GUESS_LIST_NAMES = ("guesses", "guess", "words", "attempts", "tries", "path", "boardstate", "board")
_OPENER_NAMES = ("opener", "opening", "starter", "start", "startword", "startingword")
# These name the answer at any depth of a record.
ANSWER_NAMES = ("answer", "solution", "target", "targetword", "secret", "secretword", "correctword")
_FIELD_NAMES = {
    "answer": (*ANSWER_NAMES, "hidden", "word", "wordle"),
    "date": DATE_NAMES,
    "turn": ("turn", "guessnumber", "attempt", "row", "step"),
    "player": ("player", "playername", "model", "modelname", "user", "username", "sender", "name"),
    "mode": ("mode", "hardmode"),
}
_GAME_NAMES = ("game", "gameid", "id", "number", "puzzle", "day", "episode")
OUTCOME_NAMES = ("result", "outcome", "status", "gamestatus", "state", "success", "won", "win", "solved")
_LABEL_NAMES = (*_FIELD_NAMES["answer"], *DATE_NAMES, *_FIELD_NAMES["player"], *_GAME_NAMES)
_DETAIL_NAMES = ("note", "notes", "comment", "comments", "mode", "turn", "score", "feedback")
_OTHER_NAMES = (*_LABEL_NAMES, *OUTCOME_NAMES, *_DETAIL_NAMES)
KNOWN_NAMES = frozenset((*_OTHER_NAMES, *_ORDINALS, *_OPENER_NAMES, *_GUESS_LIST_NAMES))


class Columns(NamedTuple):
    guesses: list[str]  # in the order of play
    fields: dict[str, str | None]  # the key of each field in `_FIELD_NAMES`
    game: list[str]  # these tell games apart, in a log with a row for each guess

    def get_guesses(self, record: Mapping[str, Any]) -> list[Any]:
        """A column of openers may repeat that of the first guesses."""
        cells = [record[key] for key in self.guesses]
        is_repeated = cells[:1] == cells[1:2] and normalize_key(self.guesses[0]) in _OPENER_NAMES
        return cells[1:] if is_repeated else cells


def _find_numbered_guesses(names: Mapping[str, str]) -> dict[str, int]:
    """Those with a usual name, or else the only columns that share a name and count 1, 2 and so on."""
    series: dict[str | None, dict[str, int]] = {}
    for key, name in names.items():
        if match := _NUMBERED.fullmatch(name):
            number = _ORDINALS.index(match[4]) + 1 if match[4] else int(match[2] or match[3])
            series.setdefault(match[1], {})[key] = number
    candidates = [turns for turns in series.values() if {1, 2} <= set(turns.values())]
    return series.get(None) or (candidates[0] if len(candidates) == 1 else {})


@lru_cache(maxsize=64)
def find_columns(keys: tuple[str, ...]) -> Columns:
    names = {key: normalize_key(key) for key in keys}
    turns = {key: 0 for key in keys if names[key] in _OPENER_NAMES} | _find_numbered_guesses(names)
    # As in `guess,guess2`, and in pandas' `guess,guess.1`.
    stems = {names[key].rstrip("0123456789") for key in turns} - {"", "turn", "row", *_FIELD_NAMES["answer"]}
    turns |= {key: 0 for key in keys if names[key] in stems and key not in turns}
    list_key = find_key(keys, _GUESS_LIST_NAMES)
    guesses = sorted(turns, key=turns.__getitem__) if any(turns.values()) else [*filter(None, [list_key])]
    fields = {field: find_key(keys, field_names) for field, field_names in _FIELD_NAMES.items()}
    game_names = (*_GAME_NAMES, *_FIELD_NAMES["player"])
    return Columns(guesses, fields, [k for k in keys if names[k] in game_names and k not in fields.values()])


def is_header(cells: Sequence[str]) -> bool:
    """GUESS, FIRST and WORDS are guesses too, so they need a name beside them that is not."""
    names = [normalize_key(cell) for cell in cells if cell]
    guesses = [normalize_key(key) for key in find_columns(tuple(cells)).guesses]
    if any(name == "guesses" or not (name.isalpha() or name.isdigit()) or len(name) > 10 for name in guesses):
        return True
    others = [name for name in names if name in _OTHER_NAMES]
    has_mixed_lengths = len(set(map(len, others + guesses))) > 1
    return bool(others) and has_mixed_lengths and (bool(guesses) or len(others) == len(names))


def has_title_as_header(table: Table) -> bool:
    """Between spaces, any unknown word makes a title of what seemed a header, as in `My guesses`."""
    names = (normalize_key(key) for key in table.header or ())
    return table.separator == SPACES and any(
        n not in KNOWN_NAMES and not _NUMBERED.fullmatch(n) for n in names
    )


def convert_row_to_record(header: list[str], cells: list[str]) -> dict[str, str] | None:
    """Cells without a name go to the last column of guesses. None if they cannot belong to it."""
    # Columns may share a name, as in `guess,guess,guess`.
    header = [f"{name}{n}" if name and header.count(name) > 1 else name for n, name in enumerate(header, 1)]
    guesses, cells = find_columns(tuple(header)).guesses, list(cells)
    while len(cells) > len(header) and not cells[-1]:
        cells.pop()
    if (extra_count := len(cells) - len(header)) > 0:
        if not guesses or (guesses[1:] and header[-1] != guesses[-1]):
            return None
        index = header.index(guesses[-1])
        header = [*header[: index + 1], *[""] * extra_count, *header[index + 1 :]]
    record, key = dict.fromkeys(header, ""), ""
    for name, cell in zip(header, cells, strict=False):
        key = name if name or key not in guesses[-1:] or (guesses[1:] and extra_count <= 0) else key
        record[key] = f"{record[key]} {cell}".strip()
    return record
