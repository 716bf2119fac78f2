"""Kernels that measure how each guess partitions a set of answers. `members` is ordered heaviest first."""

import numpy as np

from puzzlemill.kernels.jit import Array, kernel, unsigned

# Comparing all pairs is quadratic, but it vectorises along the guesses.
_MAX_PAIRWISE_MEMBERS = 64


@kernel
def compute_losses(
    codes: Array, weights: Array, members: Array, stamps: Array, collides: Array, losses: Array
) -> None:
    """For every guess, the weight of the members that share their feedback with a heavier member.

    `stamps` has an entry of -1 for each feedback code, and `collides` is a work buffer like `losses`.
    """
    if len(members) <= _MAX_PAIRWISE_MEMBERS:
        losses[:] = 0
        for index in range(1, len(members)):
            row, weight = codes[members[index]], weights[members[index]]
            collides[:] = 0
            for heavier in members[:index]:
                heavier_row = codes[heavier]
                for guess in range(len(losses)):
                    collides[guess] |= row[guess] == heavier_row[guess]
            for guess in range(len(losses)):
                losses[guess] += weight if collides[guess] else 0
        return
    for guess in range(len(losses)):
        loss = 0
        for answer in members:
            code = codes[unsigned(answer), guess]
            loss += weights[unsigned(answer)] * (stamps[code] == guess)
            stamps[code] = guess
        losses[guess] = loss


@kernel
def compute_entropies(
    codes: Array, probabilities: Array, members: Array, guesses: Array, masses: Array, entropies: Array
) -> None:
    """In bits, for each of `guesses`. `probabilities` is parallel to `members`, and `masses` is zeroed."""
    for index in range(len(guesses)):
        column, entropy = codes[:, guesses[index]], 0.0
        for member_index in range(len(members)):
            masses[column[unsigned(members[member_index])]] += probabilities[member_index]
        # Visit the groups through the codes or through the members, whichever are fewer.
        for slot in range(min(len(masses), len(members))):
            code = slot if len(masses) < len(members) else column[unsigned(members[slot])] + 0
            if masses[code] > 0:
                entropy -= masses[code] * np.log2(masses[code])
                masses[code] = 0
        entropies[index] = entropy
