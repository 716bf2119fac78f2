"""The three rules from which a lower bound may follow. Each row is checked given all the others."""

import numpy as np

from puzzlemill.checker import positions
from puzzlemill.checker.claims import CAPACITY, EXPANSION, INFINITE, NONE, SUBSET, Claims
from puzzlemill.checker.game import Array, Game, compile_kernel
from puzzlemill.checker.positions import Index, get_candidates

# These two affect only the speed.
_BLOCK, _MAX_PAIRWISE = 512, 192


@compile_kernel
def compute_base_bound(game: Game, position: Array) -> int:
    """One candidate at most is the next guess, and the others take two guesses or more."""
    weights = game.weights[get_candidates(game, position)]
    return int(2 * weights.sum() - weights[0]) if position[0] >= min(len(weights), 2) else INFINITE


@compile_kernel
def add_pairwise_losses(codes: Array, candidates: Array, losses: Array, costs: Array, bound: int) -> None:
    """Add to each guess's cost the loss of every candidate that shares its code with an earlier one.

    A block of guesses is left early once all its costs reach `bound`. The loops compile to vector code.
    """
    flags = np.empty(_BLOCK, np.uint8)
    for start in range(0, len(costs), _BLOCK):
        block = costs[start : start + _BLOCK]
        for index in range(1, len(candidates)):
            own, open_count = codes[candidates[index], start:], 0
            flags[:] = 0
            for earlier in candidates[:index]:
                other = codes[earlier, start:]
                for lane in range(len(block)):
                    flags[lane] |= own[lane] == other[lane]
            loss = losses[index]
            for lane in range(len(block)):
                block[lane] += loss if flags[lane] else 0
                open_count += block[lane] < bound
            if open_count == 0:
                break


@compile_kernel
def compute_base_costs(game: Game, candidates: Array, is_legal: Array, has_turns: bool, bound: int) -> Array:
    """Each guess's cost when all its groups have their base bounds, or some value of `bound` or more.

    That cost is twice the total weight, less the weight of the answer that the guess wins, plus a loss for
    each candidate that is not the heaviest of its group: its weight or, without `has_turns`,
    infinity. That is so with two turns left, when the next guess must tell all candidates apart.
    """
    costs, losses = np.empty(len(is_legal), np.int64), np.empty(len(candidates), np.int64)
    total, legal_count = game.weights[candidates].sum(), 0
    for guess in range(len(costs)):
        costs[guess] = 2 * total if is_legal[guess] else INFINITE
        legal_count += is_legal[guess]
    for index, answer in enumerate(candidates):
        costs[game.guess_of[answer]] -= game.weights[answer]
        losses[index] = game.weights[answer] if has_turns else INFINITE
    if len(candidates) * len(costs) < _MAX_PAIRWISE * legal_count:
        add_pairwise_losses(game.codes, candidates, losses, costs, bound)
        return costs
    last_guess = np.full(game.win_code + 1, NONE)
    for guess in range(len(costs)):
        cost = costs[guess]
        for index in range(len(candidates)):
            if cost >= bound:
                break
            code = game.codes[candidates[index], guess]
            cost += losses[index] * (last_guess[code] == guess)
            last_guess[code] = guess
        costs[guess] = cost
    return costs


@compile_kernel
def check_expansion(game: Game, index: Index, bounds: Array, position: Array, bound: int) -> bool:
    """Whether every legal guess that splits the candidates costs at least `bound`."""
    if compute_base_bound(game, position) >= bound:
        return True
    candidates, is_legal = get_candidates(game, position), positions.find_legal_guesses(game, position)
    codes, child = np.empty(len(candidates), game.codes.dtype), np.empty(len(position) + 1, np.uint32)
    sizes, has_turns = np.full(game.win_code + 1, 0), position[0] > 2
    for guess, cost in enumerate(compute_base_costs(game, candidates, is_legal, has_turns, bound)):
        if cost >= bound:
            continue
        for member, answer in enumerate(candidates):
            codes[member] = game.codes[answer, guess]
            sizes[codes[member]] += 1
        # Optimal play makes no guess that leaves all candidates, so every premise has fewer than its claim.
        if sizes[codes[0]] == len(candidates) and codes[0] != game.win_code:
            cost = INFINITE
        for code in codes:
            if sizes[code] > 2 and cost < bound:
                group = child[: positions.write_child(game, position, guess, codes, code, child)]
                claimed = positions.find_claimed_bound(index, bounds, group)
                cost += max(claimed - compute_base_bound(game, group), 0)
            sizes[code] = 0
        if cost < bound:
            return False
    return True


@compile_kernel
def find_false_claim(game: Game, claims: Claims, index: Index, row_count: int, first: int) -> int:
    """The first of these rows that does not follow by its rule, or `NONE`."""
    for row in range(first, min(first + row_count, len(claims.rule))):
        position = index.vectors[index.starts[row] : index.starts[row + 1]]
        candidates, bound, other = get_candidates(game, position), claims.bound[row], claims.superset[row]
        holds = len(candidates) > 0
        if holds and claims.rule[row] == EXPANSION:
            holds = check_expansion(game, index, claims.bound, position, bound)
        elif holds and claims.rule[row] == CAPACITY:
            all_guesses = np.full(len(game.features), True)
            for cost in compute_base_costs(game, candidates, all_guesses, True, bound):
                holds &= cost >= bound
        elif holds and claims.rule[row] == SUBSET:
            # A capacity claim has no premise, so no cycle can pass through this rule either.
            if other == NONE or claims.rule[other] != CAPACITY:
                return row
            superset = get_candidates(game, index.vectors[index.starts[other] : index.starts[other + 1]])
            matched, saving = 0, 3 * game.weights[superset].sum() - claims.bound[other]
            for answer in superset:
                matched += matched < len(candidates) and candidates[matched] == answer
            holds = matched == len(candidates) and 3 * game.weights[candidates].sum() - saving >= bound
        if not holds:
            return row
    return NONE
