"""A board, however it is written, and the rules of play in plain Python."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from puzzlemill.contract.errors import InputError
from puzzlemill.words.alphabet import is_word
from puzzlemill.words.spelling import Spelling

Board = tuple[str, ...]
SHORTEST_WORD = 3
_SEPARATORS = re.compile(r"""[\s,;:/|\\_.+\-‐‑–—−"'“”‘’()\[\]]+""")


def sides_in(text: str) -> list[str]:
    """Letters set apart one by one belong together, as in `y o b / t r d`."""
    parts = [part for part in _SEPARATORS.split(text) if part]
    if len(parts) > 2 and all(len(part) == 1 for part in parts):
        marks = _SEPARATORS.findall(text[text.index(parts[0]) : text.rindex(parts[-1])])
        if len(set(marks)) > 1:
            return "".join(
                p + ("" if m == marks[0] else " ") for p, m in zip(parts, [*marks, ""], strict=True)
            ).split()
        if len(parts) == 12 or marks[0] != "-":
            return ["".join(parts)]
    return parts


def parse_board(written: str | Sequence[str], spelling: Spelling, uneven_sides: bool = False) -> Board:
    """From text or from a list of sides. The error says what is wrong with it."""
    if isinstance(written, str) or len(written) == 1 or list(map(len, written)) == [1] * 12:
        sides = sides_in(spelling.on_board("".join(written)))
    else:
        sides = [_SEPARATORS.sub("", spelling.on_board(side)) for side in written]
    letters = "".join(sides)
    if not letters:
        raise InputError("there is no board")
    if not is_word(letters):
        raise InputError(f"{next(c for c in letters if not c.isalpha())!r} is not a letter")
    if len(sides) == 1:
        if len(letters) != 12:
            raise InputError(f"{len(letters)} letters run together; give 12, or separate the sides with -")
        sides = [letters[start : start + 3] for start in range(0, 12, 3)]
    if len(set(letters)) < len(letters):
        raise InputError(
            f"the letter {Counter(letters).most_common(1)[0][0]!r} is on the board more than once"
        )
    if not all(sides):
        raise InputError("a side is empty")
    if not uneven_sides and len(set(map(len, sides))) > 1:
        sizes = ", ".join(str(len(side)) for side in sides)
        raise InputError(f"the sides have {sizes} letters; if that is meant, set uneven_sides: true")
    return tuple(sides)


def is_solution(words: Sequence[str], board: Board) -> bool:
    try:
        check_chain(words, board)
    except InputError:
        return False
    return set("".join(words)) == set("".join(board))


def check_chain(words: Sequence[str], board: Board) -> None:
    """Raise the first rule that these words, played in order, break."""
    side_of = {letter: side for side in board for letter in side}
    for word in words:
        if len(word) < SHORTEST_WORD:
            raise InputError(f"{word!r} is too short: a word has {SHORTEST_WORD} letters or more")
        if strange := [letter for letter in word if letter not in side_of]:
            raise InputError(f"{word!r} has the letter {strange[0]!r}, which is not on the board")
        if same := [a + b for a, b in pairwise(word) if side_of[a] == side_of[b]]:
            raise InputError(f"{word!r} has {same[0]!r}, two letters in a row from one side")
    for before, word in pairwise(words):
        if word[0] != before[-1]:
            raise InputError(f"{word!r} does not start with the last letter of {before!r}")
