"""A table of fixed size that threads share without locks. Losing an entry costs time and nothing else.

A position has two independent 64-bit hashes: `key` picks a bucket and `check` identifies the entry.
The check is stored XORed with the value, so an entry torn by two writers matches nothing.
"""

import numpy as np

from puzzlemill.kernels.jit import Array, inlined

MISSING = -1


def make_transposition_table(megabytes: int) -> Array:
    """Buckets of two entries: one keeps the largest value seen, the other the latest."""
    buckets = 1 << (megabytes * 2**20 // 32).bit_length() - 1
    return np.zeros((buckets, 4), np.int64)


@inlined
def probe_table(transposition_table: Array, key: int, check: int) -> int:
    bucket = transposition_table[key & len(transposition_table) - 1]
    for slot in (0, 2):
        value: int = bucket[slot]
        if bucket[slot + 1] ^ value == check:
            return value
    return MISSING


@inlined
def store_entry(transposition_table: Array, key: int, check: int, value: int) -> None:
    """`value` is not negative, and larger ones should be the dearer to compute."""
    bucket = transposition_table[key & len(transposition_table) - 1]
    kept, kept_check = bucket[0], bucket[1]
    if kept ^ kept_check == check:
        slot = 0
    elif value >= kept:
        bucket[2], bucket[3] = kept, kept_check
        slot = 0
    else:
        slot = 2
    bucket[slot], bucket[slot + 1] = value, check ^ value
