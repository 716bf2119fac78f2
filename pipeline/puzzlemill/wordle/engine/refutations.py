"""Reusing a refutation: a subset that refutes one guess refutes many others, without a search.

Suppose that some answers cannot be won in the turns after a guess, with the guesses that its clue left legal.
Another guess is refuted too if it keeps those answers together, and its clue states the same facts: its
group then has no fewer answers, and no more legal guesses. In hard mode, a clue states a fact that is true of
the answer whenever its guess agrees with that fact. In strict mode, guesses hardly ever state the same.
"""

from puzzlemill.kernels.jit import Array, inlined, int64, subroutine
from puzzlemill.wordle.engine.lanes import LANES, push_collisions
from puzzlemill.wordle.engine.legality import list_new_facts
from puzzlemill.wordle.engine.packed import NORMAL, STRICT, PackedGame, count_blocks
from puzzlemill.wordle.engine.scratch import Scratch, get_legal_lanes


@inlined
def reset_refutations(game: PackedGame, scratch: Scratch, depth: int) -> None:
    for block in range(count_blocks(game)):
        scratch.unrefuted[depth, block] = get_legal_lanes(game, scratch, depth, block)


@inlined
def is_refuted(scratch: Scratch, depth: int, guess: int) -> bool:
    return not scratch.unrefuted[depth, guess // LANES] >> guess % LANES & 1


@subroutine
def exclude_refuted_guesses(
    game: PackedGame, scratch: Scratch, depth: int, guess: int, members: Array
) -> None:
    """These answers give the guess one feedback, and then fail. Strike out every guess that this refutes."""
    if game.mode == STRICT:
        return
    word, code = game.letters[guess], int64(game.codes[members[0], guess])
    stated = 0 if game.mode == NORMAL else list_new_facts(game, scratch, depth, word, code)
    unrefuted, alike, one = scratch.unrefuted[depth], scratch.word_sums, int64(1)
    for block in range(count_blocks(game)):
        caught = unrefuted[block]
        for fact in scratch.facts[:stated]:
            caught &= game.fact_guesses[fact, block]
        for lane in range(LANES):
            alike[lane] = 0
        for index in range(len(members)):
            if caught == 0:
                break
            # Each answer is compared with the first, and so far all must have matched it.
            row = members[index] * len(unrefuted) + block
            caught &= ~push_collisions(scratch.stack, min(index, one), game.codes, row, alike, one, index)
        unrefuted[block] &= ~caught
