"""A copy of the game cut down to one set of answers, and to the guesses worth making on it.

A question (see `questions`) is *open* if the set's answers disagree on it. If one guess asks every open
question that another does, it splits the set and all its subsets at least as finely. In normal mode more
knowledge never costs a turn, so the other guess is needed only if it can win. That drops about two in three.

In hard and strict modes knowledge restricts later guesses, so only the illegal ones are dropped.
"""

from dataclasses import replace

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, count_bits, inlined, int64, lowest_bit, subroutine, unsigned
from puzzlemill.wordle.engine.lanes import LANES
from puzzlemill.wordle.engine.packed import GUESS_MASK, NORMAL, PackedGame, aligned_zeros
from puzzlemill.wordle.engine.scratch import Scratch

_NESTING = 3
_MOST_CELLS = 2**24


class Subgame(Bundle):
    """Room for one such copy. Its answers are numbered from 0, and its guesses keep their order."""

    game: PackedGame
    inner: Subgame | None  # room for a copy of the copy; the last has room for no answers
    members: Array  # 0, 1, 2, …
    yeses: Array  # [question] zero between uses
    row_of: Array  # [question] its row of `askers` if it is open, else 0; zero between uses
    askers: Array  # [row, block] the kept guesses that ask it, as bits
    common: Array  # [block]
    open_rows: Array  # [guess, open question]
    open_count: Array  # [guess]
    by_count: Array  # [guess]
    starts: Array  # [count]
    slot_of: Array  # [guess] its number in the copy, or -1
    kept: Array  # [slot] the reverse


def make_subgame(game: PackedGame) -> Subgame:
    questions, (answers, slots) = game.questions, game.codes.shape
    rows, asked = min(answers, _MOST_CELLS // slots), questions.shape[1]
    # One copy is made at a time, so all can share the means of making it.
    means = {
        "yeses": np.zeros(int(questions.max()) + 1, np.int32),
        "row_of": np.zeros(int(questions.max()) + 1, np.uint32),
        "askers": np.zeros((min(rows * asked, int(questions.max()) + 1) + 1, slots // LANES), np.int64),
        "common": np.zeros(slots // LANES, np.int64),
        "open_rows": np.zeros((slots, asked + 1), np.uint32),
        "open_count": np.zeros(slots, np.uint8),
        "by_count": np.zeros(slots, np.uint32),
        "starts": np.zeros(asked + 2, np.int64),
        "slot_of": np.zeros(slots, np.int32),
        "kept": np.zeros(slots, np.uint32),
    }
    subgame = Subgame(game, None, np.zeros(0, np.int32), **means)
    for _ in range(_NESTING):
        own = ("weight", "guess_of", "answer_keys", "numbers", "in_play", "letters", "fact_guesses")
        copy = replace(
            game,
            codes=aligned_zeros(rows, slots, game.codes.dtype),
            code_ranks=aligned_zeros(rows, slots, game.code_ranks.dtype),
            rank_state=game.rank_state.copy(),
            **{name: getattr(game, name).copy() for name in own},
        )
        subgame = Subgame(copy, subgame, np.arange(rows, dtype=np.int32), **means)
    return subgame


@inlined
def _list_open_questions(game: PackedGame, subgame: Subgame, members: Array) -> int:
    """Give each guess its `open_rows` and `open_count`; return the number of rows."""
    questions, yeses, row_of = game.questions, subgame.yeses, subgame.row_of
    for answer in members:
        for question in questions[game.numbers[game.guess_of[answer]]]:
            yeses[question] += 1
    rows = 1
    for answer in members:
        for question in questions[game.numbers[game.guess_of[answer]]]:
            if 0 < yeses[question] < len(members):
                row_of[question] = rows
                rows += 1
            yeses[question] = 0
    for guess in range(game.in_play[0]):
        asked, open_rows, count = questions[unsigned(game.numbers[guess])], subgame.open_rows[guess], 0
        for index in range(len(asked)):
            row = open_rows[unsigned(count)] = row_of[asked[index]]
            count += row != 0
        subgame.open_count[guess] = count
    for answer in members:
        for question in questions[game.numbers[game.guess_of[answer]]]:
            row_of[question] = 0
    return rows


@inlined
def _is_covered(subgame: Subgame, guess: int, blocks: int) -> bool:
    """Whether a kept guess asks all of this one's open questions."""
    askers, common, rows = subgame.askers, subgame.common, subgame.open_rows[guess]
    count = subgame.open_count[guess]
    if count == 0:
        return True
    first, last = askers[rows[0]], askers[rows[count - 1]]
    for block in range(blocks):
        common[block] = first[block] & last[block]
    for index in range(1, count - 1):
        asking = askers[rows[index]]
        for block in range(blocks):
            common[block] &= asking[block]
    found = 0
    for block in range(blocks):
        found |= common[block]
    return found != 0


@subroutine
def _mark_useful(game: PackedGame, subgame: Subgame, members: Array) -> None:
    """Only a guess with as many open questions can cover another, so those with most are judged first."""
    rows, guesses = _list_open_questions(game, subgame, members), game.in_play[0]
    starts, counts, most = subgame.starts, subgame.open_count, game.questions.shape[1]
    for index in range(len(starts)):
        starts[index] = 0
    for guess in range(guesses):
        starts[most - counts[guess] + 1] += 1
        subgame.slot_of[guess] = -1
    for index in range(most):
        starts[index + 1] += starts[index]
    for guess in range(guesses):
        subgame.by_count[starts[most - counts[guess]]] = guess
        starts[most - counts[guess]] += 1
    for answer in members:
        subgame.slot_of[game.guess_of[answer]] = 0
    kept = 0
    for guess in subgame.by_count[:guesses]:
        if subgame.slot_of[guess] == 0 or not _is_covered(subgame, guess, (kept + LANES - 1) // LANES):
            block, lane = kept // LANES, kept % LANES
            if lane == 0:
                for row in range(rows):
                    subgame.askers[row, block] = 0
            for row in subgame.open_rows[guess, : counts[guess]]:
                subgame.askers[row, block] |= int64(1) << lane
            subgame.slot_of[guess] = 0
            kept += 1


@subroutine
def _copy_facts(game: PackedGame, scratch: Scratch, subgame: Subgame, depth: int, count: int) -> None:
    """Each kind of fact that says yes to a question is followed by the kind that says no."""
    copy, length, blocks = subgame.game, game.letters.shape[1], (count + LANES - 1) // LANES
    agreeing = copy.fact_guesses
    for fact in range(len(agreeing)):
        for block in range(blocks):
            agreeing[fact, block] = -(fact // length % 2)
    for block in range(blocks):
        scratch.legal[depth, block] = 0
    for slot in range(count):
        block, bit = slot // LANES, int64(1) << slot % LANES
        scratch.legal[depth, block] |= bit
        for place in range(length):
            copy.letters[slot, place] = game.letters[subgame.kept[slot], place]
        for fact in game.questions[copy.numbers[slot]]:
            agreeing[fact, block] ^= bit
            agreeing[fact + length, block] ^= bit


@subroutine
def build_subgame(game: PackedGame, scratch: Scratch, subgame: Subgame, depth: int, members: Array) -> bool:
    """Make `subgame.game` the copy for this set, and legality at `depth` the copy's, if it can."""
    if len(members) > len(subgame.members):
        return False
    copy, kept, slot_of, count = subgame.game, subgame.kept, subgame.slot_of, 0
    if game.mode == NORMAL:
        _mark_useful(game, subgame, members)
        for guess in range(game.in_play[0]):
            kept[count] = guess
            count += slot_of[guess] == 0
    else:
        legal = scratch.legal[depth, : (game.in_play[0] + LANES - 1) // LANES]
        allowed = 0
        for bits in legal:
            allowed += count_bits(bits)
        if 2 * allowed > game.in_play[0]:
            return False
        for block in range(len(legal)):
            bits = legal[block]
            while bits:
                kept[count] = block * LANES + lowest_bit(bits)
                bits &= bits - 1
                count += 1
    for guess in range(game.in_play[0]):
        slot_of[guess] = -1
    for slot in range(count):
        slot_of[kept[slot]] = slot
        copy.numbers[slot] = game.numbers[kept[slot]]
    copy.in_play[0] = count
    copy.rank_state[0].answer_count, copy.rank_state[0].pair_count = len(members), 0
    for index in range(len(members)):
        answer = members[index]
        copy.weight[index], copy.guess_of[index] = game.weight[answer], slot_of[game.guess_of[answer]]
        for half in range(2):
            copy.answer_keys[index, half] = game.answer_keys[answer, half]
        source, target = game.codes[answer], copy.codes[index]
        for slot in range(count):
            target[slot] = source[kept[slot]]
    if game.mode != NORMAL:
        _copy_facts(game, scratch, subgame, depth, count)
    return True


@subroutine
def renumber_queue(subgame: Subgame, queue: Array, count: int) -> int:
    """Of a queue of legal guesses, keep those of the copy just made, by its numbers; return how many."""
    kept = 0
    for entry in queue[:count]:
        slot = subgame.slot_of[entry & GUESS_MASK]
        queue[kept] = entry & ~GUESS_MASK | slot
        kept += slot >= 0
    return kept
