"""Clues for several boards as people type them: `slate:00100,20000`."""

import re
from collections.abc import Iterable

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.playing.clues import join_clues, parse_clue, parse_guess, pasted_parts, pattern_in
from puzzlemill.wordle.rules import Clue
from puzzlemill.words.spelling import Spelling

_BLANKS = ("", "-")


def _turns(arguments: Iterable[str], length: int) -> list[str]:
    """A text for each guess. The shell cuts one in pieces wherever it has a space."""
    parts: list[str] = []
    for part in pasted_parts(arguments):
        before, first = parts[-1] if parts else "", part.partition(",")[0]
        after_feedback = before.endswith(",") or pattern_in(re.split("[:,]", before)[-1], length)
        if after_feedback and ":" not in part and (first in _BLANKS or pattern_in(first, length)):
            parts[-1] += part if before.endswith(",") or not first else f",{part}"
        elif before.endswith((",-", ":-")) and pattern_in(first, length):
            parts[-1] += f",{part}"
        else:
            parts.append(part)
    return join_clues(parts)


def _is_for_several(turn: str, length: int) -> bool:
    """Commas may also stand between the tiles of one board, or after them."""
    fields = [field for field in turn.partition(":")[2].split(",") if field]
    return len(fields) > 1 and any(pattern_in(field, length) for field in fields)


def _deal(turn: str, fields: list[str], boards: list[list[Clue]]) -> dict[int, str]:
    """Each unsolved board's feedback. Solved boards are all left blank, or all left out."""
    unsolved = [number for number, clues in enumerate(boards) if not (clues and clues[-1].is_win)]
    if not unsolved:
        raise InputError(f"{turn!r} comes after every board is solved")
    if len(fields) not in (len(boards), len(unsolved)) and not fields[-1]:
        fields = fields[:-1]
    if len(fields) not in (len(boards), len(unsolved)):
        left = f", of which {len(unsolved)} unsolved" * (len(unsolved) < len(boards))
        raise InputError(f"{turn!r} has feedback for {len(fields)}, and there are {len(boards)} boards{left}")
    given = dict(zip(range(len(boards)) if len(fields) == len(boards) else unsolved, fields, strict=True))
    for number, field in given.items():
        if number in unsolved and field in _BLANKS:
            raise InputError(f"{turn!r} has no feedback for board {number + 1}, which is not solved")
        if number not in unsolved and field not in _BLANKS:
            solver = boards[number][-1].guess
            raise InputError(f"{turn!r}: {solver!r} solved board {number + 1}, so leave it blank or out")
    return {number: given[number] for number in unsolved}


def parse_boards(arguments: Iterable[str], spelling: Spelling, length: int) -> list[list[Clue]] | None:
    """Each board's clues, up to the one that solves it. None if they are all for a single board."""
    turns = _turns(arguments, length)
    if not any(_is_for_several(turn, length) for turn in turns):
        return None
    first = turns[0].partition(":")[2].removesuffix(",")
    boards: list[list[Clue]] = [[] for _ in first.split(",")]
    limits.BOARDS.check(len(boards), "the clues")
    for turn in turns:
        word, colon, feedback = turn.partition(":")
        if not colon:
            raise InputError(f"{turn!r} has no feedback; write it like slate:00100,20000")
        parse_guess(word, spelling, length)
        if len(boards) == 1 and _is_for_several(turn, length):
            raise InputError(f"{turn!r} is for several boards, and {turns[0]!r} for one")
        for number, field in _deal(turn, feedback.split(","), boards).items():
            try:
                boards[number].append(parse_clue(f"{word}:{field}", spelling, length))
            except InputError as error:
                raise InputError(f"board {number + 1}: {error}") from None
    return boards
