"""Which guesses stay legal in hard and strict modes.

A clue is a handful of facts, such as "has E in place 2" or "has more than one S". The legal guesses are
those that agree with every fact so far, so the set of facts names them, in whatever order they came.
"""

from puzzlemill.kernels.jit import Array, inlined, int64, kernel, subroutine
from puzzlemill.wordle.engine.packed import (
    AT,
    AT_MOST,
    MORE_THAN,
    NORMAL,
    NOT_AT,
    STRICT,
    PackedGame,
    count_blocks,
)
from puzzlemill.wordle.engine.scratch import Scratch


@subroutine
def list_new_facts(game: PackedGame, scratch: Scratch, depth: int, word: Array, code: int) -> int:
    """List in `scratch.facts` what the clue adds to the facts known at `depth`; return how many."""
    length = len(word)
    green = coloured = 0
    for place in range(length - 1, -1, -1):
        green |= (code % 3 == 2) << place
        coloured |= (code % 3 != 0) << place
        code //= 3
    count = 0
    for place in range(length):
        letter = word[place]
        before = shown = greys_before = 0
        for other in range(length):
            if word[other] == letter:
                shown += coloured >> other & 1
                before += other < place and coloured >> other & 1
                greys_before += other < place and not coloured >> other & 1
        about_place = about_count = -1
        if green >> place & 1:
            about_place = (letter * 4 + AT) * length + place
        elif game.mode == STRICT:
            about_place = (letter * 4 + NOT_AT) * length + place
        if coloured >> place & 1:
            about_count = (letter * 4 + MORE_THAN) * length + before
        elif game.mode == STRICT and greys_before == 0:
            about_count = (letter * 4 + AT_MOST) * length + shown
        for fact in (about_place, about_count):
            if fact >= 0 and not scratch.known[depth, fact]:
                scratch.facts[count] = fact
                count += 1
    return count


@inlined
def hash_constraints_after(
    game: PackedGame, scratch: Scratch, depth: int, guess: int, code: int
) -> tuple[int, int]:
    """Two numbers that name the guesses left legal by one more clue."""
    key, check = scratch.known_keys[depth, 0], scratch.known_keys[depth, 1]
    if game.mode != NORMAL:
        for fact in scratch.facts[: list_new_facts(game, scratch, depth, game.letters[guess], code)]:
            key += game.fact_keys[fact, 0]
            check += game.fact_keys[fact, 1]
    return key, check


@subroutine
def copy_clues(game: PackedGame, scratch: Scratch, depth: int, into: int) -> None:
    if game.mode == NORMAL:
        return
    known, was_known = scratch.known[into], scratch.known[depth]
    legal, was_legal = scratch.legal[into], scratch.legal[depth]
    for fact in range(len(known)):
        known[fact] = was_known[fact]
    for block in range(count_blocks(game)):
        legal[block] = was_legal[block]
    scratch.known_keys[into, 0], scratch.known_keys[into, 1] = (
        scratch.known_keys[depth, 0],
        scratch.known_keys[depth, 1],
    )


@subroutine
def _learn(game: PackedGame, scratch: Scratch, depth: int, word: Array, code: int) -> None:
    legal = scratch.legal[depth]
    for fact in scratch.facts[: list_new_facts(game, scratch, depth, word, code)]:
        scratch.known[depth, fact] = 1
        scratch.known_keys[depth, 0] += game.fact_keys[fact, 0]
        scratch.known_keys[depth, 1] += game.fact_keys[fact, 1]
        agreeing = game.fact_guesses[fact]
        for block in range(count_blocks(game)):
            legal[block] &= agreeing[block]


@inlined
def apply_clue(game: PackedGame, scratch: Scratch, depth: int, guess: int, code: int, into: int) -> None:
    """Set the depth `into` to what is known and legal after one more clue than at `depth`."""
    if game.mode != NORMAL:
        copy_clues(game, scratch, depth, into)
        _learn(game, scratch, into, game.letters[guess], code)


@kernel
def apply_clue_at_root(game: PackedGame, scratch: Scratch, word: Array, code: int) -> None:
    """`word` need not be one of the guesses. A letter that none of them has is -1, and states no fact."""
    _learn(game, scratch, int64(0), word, code)
