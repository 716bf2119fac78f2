"""Every fewest-word chain: counted exactly, and the best of them listed.

Chains with one footprint (the letters used, and the last one) have the same futures, so the search is
breadth first over footprints, counting the ways into each. One met again with more words behind it cannot
be on a fewest-word chain, so each belongs to one layer. When longer chains are asked for, a footprint also
counts its words in its highest bits, which keeps that true.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array, boolean, count_bits, inlined, int64, kernel, subroutine, unsigned
from puzzlemill.letterboxed.engine.best_chains import ARRIVAL, COST, WORDS, heapify, sink, sort_best_first
from puzzlemill.letterboxed.engine.moves import (
    ANY_LETTER,
    LAST_BITS,
    LAST_MASK,
    Index,
    Moves,
    find_moves,
    index_finishers,
    may_finish,
    narrow_to_board,
    pick_finishers,
    pick_moves,
)

DEAD_END = 2**62
TOO_MANY = limits.SOLUTION_COUNT.most + 1
# In place of a number of words: which limit the search met.
OUT_OF_STEPS, OUT_OF_STATES, OUT_OF_DIGITS = -1, -2, -3

# One word, in the bits of a footprint above any board's letters.
ONE_WORD = 1 << LAST_BITS + limits.BOARD_LETTERS.most
# The table of states is indexed by a hash's highest bits, and is at most half full.
_HASH_SHIFT = 38
_SLOT_GROWTH = 8
assert 4 * limits.CHAIN_STATES.most <= 2 ** (64 - _HASH_SHIFT)
assert TOO_MANY < 2**63
# The columns of `Graph.path`.
_FOOTPRINT, _SPENT, _NEXT_MOVE = range(3)

STATE = np.dtype(
    [
        ("footprint", np.int64),
        ("ways", np.int64),  # the chains that reach it
        ("ease", np.float64),  # the sum of their eases
        ("cost_to_finish", np.int64),  # the least
        ("leads_to_finisher", np.bool_),  # whether two more words may finish
    ],
    align=True,
)
OUTCOME = np.dtype(
    [
        ("letters", np.int64),  # given: how many letters the board has
        ("held", np.int64),  # the letters that some playable word holds, as a footprint of the index
        ("words", np.int64),
        ("count", np.int64),
        ("ease", np.float64),  # summed over every chain counted
        ("stored", np.int64),
    ]
)


class Graph(NamedTuple):
    states: Array
    slots: Array  # a hash table of state numbers, plus `base`
    slot_count: Array  # [1] how many are in use, a power of two
    base: Array  # [1] raised for each board, which empties the table
    layers: Array  # [words so far] its first state
    root: Array  # [1] the footprint of the chain already played
    path: Array  # [words so far, 3] the footprint, the cost so far and the next move to try
    per_word: int  # what each word adds to a footprint: ONE_WORD or 0


class Goal(NamedTuple):
    min_words: int
    max_words: int
    keep_short: int  # chains of one or two words to list
    keep_long: int
    max_steps: int
    initial_slots: int


@inlined
def _slot_of(graph: Graph, footprint: int) -> int:
    """Where the footprint is in the table, or would go."""
    mask = graph.slot_count[0] - 1
    slot: int = footprint * 0x2545F4914F6CDD1D >> _HASH_SHIFT & mask
    base = graph.base[0]
    while graph.slots[slot] >= base and graph.states[graph.slots[slot] - base].footprint != footprint:
        slot = slot + 1 & mask
    return slot


@inlined
def _cost_to_finish(graph: Graph, moves: Moves, footprint: int, layer: int, words: int) -> int:
    if layer + 1 == words and not may_finish(moves, footprint):
        return DEAD_END
    number = graph.slots[_slot_of(graph, footprint)] - graph.base[0]
    least: int = graph.states[number].cost_to_finish if number >= graph.layers[layer] else DEAD_END
    return least


@subroutine
def _count_finishes(graph: Graph, moves: Moves, layer: int, complete: int) -> tuple[int, float]:
    total, total_ease = 0, 0.0
    for state in graph.states[graph.layers[layer] : graph.layers[layer + 1]]:
        finishes = pick_finishers(moves, state.footprint, complete)
        if finishes:
            if state.ways > (TOO_MANY - total) // finishes:
                return TOO_MANY, 0.0
            total += state.ways * finishes
            least, ease = DEAD_END, 0.0
            for move in moves.picked[:finishes]:
                least, ease = min(least, moves.costs[move]), ease + moves.eases[moves.words[move]]
            state.cost_to_finish = least
            total_ease += state.ease * ease
    return total, total_ease


@subroutine
def _extend(graph: Graph, moves: Moves, layer: int, promising: bool) -> bool:
    """Add the next layer's footprints that may finish with one word, or the others; False if out of room."""
    fresh, count = graph.layers[layer + 1], graph.layers[layer + 2]
    max_count = min(len(graph.states), graph.slot_count[0] // 2)
    for state in graph.states[graph.layers[layer] : fresh]:
        used, ways = (state.footprint & ~LAST_MASK) + graph.per_word, state.ways
        for move in moves.picked[: pick_moves(moves, state.footprint, promising)]:
            state.leads_to_finisher |= promising
            after, ease = used | moves.footprints[move], state.ease * moves.eases[moves.words[move]]
            slot = _slot_of(graph, after)
            number = graph.slots[slot] - graph.base[0]
            if number >= fresh:
                reached = graph.states[number]
                reached.ways = min(reached.ways, TOO_MANY - ways) + ways
                reached.ease += ease
            elif number < 0:
                if count == max_count:
                    return False
                graph.slots[slot], reached = graph.base[0] + count, graph.states[count]
                reached.footprint, reached.ways, reached.cost_to_finish = after, ways, DEAD_END
                reached.ease, reached.leads_to_finisher = ease, False
                count += 1
    graph.layers[layer + 2] = count
    return True


@subroutine
def _moves_from(graph: Graph, moves: Moves, layer: int) -> int:
    count = 0
    for state in graph.states[graph.layers[layer] : graph.layers[layer + 1]]:
        count += moves.spans[state.footprint & LAST_MASK, 1] - moves.spans[state.footprint & LAST_MASK, 0]
    return count


@subroutine
def _count_chains(
    graph: Graph, moves: Moves, goal: Goal, begun: int, complete: int
) -> tuple[int, int, float]:
    """The fewest words, the number of such chains, and their summed ease."""
    graph.base[0] += len(graph.states)
    graph.slots[_slot_of(graph, begun)], root = graph.base[0], graph.states[0]
    root.footprint, root.ways, root.ease, root.cost_to_finish = begun, 1, 1.0, DEAD_END
    graph.layers[0], graph.layers[1] = 0, 1
    steps = 0
    for layer in range(goal.max_words):
        # So far the layer holds only its promising states. The others matter only if none of those finishes.
        if steps + _moves_from(graph, moves, layer) > goal.max_steps:
            return OUT_OF_STEPS, 0, 0.0
        if layer + 1 >= goal.min_words:
            total, ease = _count_finishes(graph, moves, layer, complete)
            if total:
                return (OUT_OF_DIGITS, 0, 0.0) if total == TOO_MANY else (layer + 1, total, ease)
        if layer + 1 == goal.max_words:
            break
        if layer > 0 and not _extend(graph, moves, layer - 1, boolean(False)):
            return OUT_OF_STATES, 0, 0.0
        steps += _moves_from(graph, moves, layer)
        if steps > goal.max_steps:
            return OUT_OF_STEPS, 0, 0.0
        graph.layers[layer + 2] = graph.layers[layer + 1]
        if not _extend(graph, moves, layer, boolean(True)):
            return OUT_OF_STATES, 0, 0.0
    return 0, 0, 0.0


@subroutine
def _spread_costs_back(graph: Graph, moves: Moves, words: int) -> None:
    for layer in range(words - 2, 0, -1):
        for state in graph.states[graph.layers[layer] : graph.layers[layer + 1]]:
            used, least = (state.footprint & ~LAST_MASK) + graph.per_word, DEAD_END
            # The last word but one must be promising. An earlier one may be either.
            for promising in (True, False):
                if state.leads_to_finisher if promising else layer < words - 2:
                    for move in moves.picked[: pick_moves(moves, state.footprint, promising)]:
                        rest = _cost_to_finish(graph, moves, used | moves.footprints[move], layer + 1, words)
                        least = min(least, moves.costs[move] + rest)
            state.cost_to_finish = least


@subroutine
def _list_best(graph: Graph, moves: Moves, words: int, complete: int, kept: Array) -> None:
    """Depth first in word order, entering only branches that can beat the worst chain kept."""
    path, arrivals, to_beat = graph.path, 0, DEAD_END
    begun = graph.states[0].footprint
    path[0, _FOOTPRINT], path[0, _SPENT] = begun, 0
    path[0, _NEXT_MOVE] = moves.spans[begun & LAST_MASK, 0]
    depth = 0
    while depth >= 0:
        footprint, cost, first = path[depth]
        if depth + 1 == words:
            for move in moves.picked[: pick_finishers(moves, footprint, complete)]:
                if cost + moves.costs[move] < to_beat:
                    row = kept[arrivals if arrivals < len(kept) else 0]
                    row[COST], row[ARRIVAL] = cost + moves.costs[move], arrivals
                    row[WORDS + depth] = moves.words[move]
                    for earlier in range(depth):
                        row[WORDS + earlier] = moves.words[path[earlier, _NEXT_MOVE] - 1]
                    arrivals += 1
                    if arrivals == len(kept):
                        heapify(kept, len(kept))
                    if arrivals >= len(kept):
                        sink(kept, len(kept), int64(0))
                        to_beat = kept[0, COST]
            depth -= 1
            continue
        used = (footprint & ~LAST_MASK) + graph.per_word
        depth -= 1
        for move in range(first, moves.spans[footprint & LAST_MASK, 1]):
            after, spent = used | moves.footprints[unsigned(move)], cost + moves.costs[unsigned(move)]
            if spent + _cost_to_finish(graph, moves, after, depth + 2, words) < to_beat:
                path[depth + 1, _NEXT_MOVE] = move + 1
                depth += 2
                path[depth, _FOOTPRINT], path[depth, _SPENT] = after, spent
                path[depth, _NEXT_MOVE] = moves.spans[after & LAST_MASK, 0]
                break
    sort_best_first(kept, len(kept))


@kernel
def solve_boards(
    index: Index,
    boards: Array,
    begun: Array,
    goal: Goal,
    moves: Moves,
    graph: Graph,
    outcomes: Array,
    chains: Array,
) -> int:
    """Fill an outcome for each board and list its chains, until `chains` is full; return the boards done."""
    listed = 0
    for board in range(len(boards)):
        if listed + max(goal.keep_short, goal.keep_long) > len(chains):
            return board
        find_moves(index, boards[board], moves)
        narrow_to_board(begun, boards[board], graph.root)
        outcome, held = outcomes[board], begun[0]
        for move in range(moves.spans[ANY_LETTER, 1]):
            held |= moves.full_footprints[unsigned(move)]
        outcome.held = held & ~LAST_MASK
        if count_bits(outcome.held) < outcome.letters:
            continue
        complete = (1 << outcome.letters) - 1 << LAST_BITS
        index_finishers(moves, outcome.letters)
        # Most boards need few slots, which then stay in the CPU's cache. The others restart with more.
        graph.slot_count[0] = min(goal.initial_slots, len(graph.slots))
        while True:
            outcome.words, outcome.count, outcome.ease = _count_chains(
                graph, moves, goal, graph.root[0], complete
            )
            if outcome.words != OUT_OF_STATES or graph.slot_count[0] == len(graph.slots):
                break
            graph.slot_count[0] = min(_SLOT_GROWTH * graph.slot_count[0], len(graph.slots))
        outcome.stored = min(outcome.count, goal.keep_short if outcome.words <= 2 else goal.keep_long)
        if outcome.stored:
            _spread_costs_back(graph, moves, outcome.words)
            _list_best(graph, moves, outcome.words, complete, chains[listed : listed + outcome.stored])
            listed += outcome.stored
    return len(boards)
