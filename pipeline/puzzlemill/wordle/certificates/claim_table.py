"""The claims of a certificate while it is written: one record for each position that was examined."""

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined

NONE = -1
RECORD = np.dtype(
    [
        ("key", np.int64),  # with `check`, two hashes of the position; a collision fails the checker
        ("check", np.int64),
        ("bound", np.int64),  # the greatest that an expansion relies on; 0 if none does
        ("one_ply_bound", np.int64),  # the greatest bound that is known to need no premise
        ("subset_bound", np.int64),  # what follows from the record `superset`
        ("superset", np.int32),
        ("parent", np.int32),
        ("guess", np.int32),
        ("code", np.int32),
        ("turns", np.int32),
        ("one_ply_guess", np.int32),  # the first guess that attains `one_ply_bound`, once that cannot rise
    ],
    align=True,
)


class ClaimTable(Bundle):
    records: Array
    record_count: Array  # [1]
    slots: Array  # a hash table of record indices, with linear probing and at most half full
    group_records: Array  # [group] of the guess being refuted, or `NONE`
    group_bounds: Array  # [group] the bounds chosen so far


def create_claim_table(capacity: int, group_count: int) -> ClaimTable:
    slots = np.full(2 << (capacity - 1).bit_length(), NONE, np.int32)
    groups = np.zeros((2, group_count), np.int64)
    return ClaimTable(np.zeros(len(slots) // 2, RECORD), np.zeros(1, np.int64), slots, *groups)


@inlined
def find_slot(table: ClaimTable, key: int, check: int) -> int:
    """The slot that holds this position's record, or the empty one where it belongs."""
    slot = key & len(table.slots) - 1
    while table.slots[slot] != NONE:
        record = table.records[table.slots[slot]]
        if record.key == key and record.check == check:
            break
        slot = slot + 1 & len(table.slots) - 1
    return slot


@inlined
def insert_record(
    table: ClaimTable, key: int, check: int, parent: int, guess: int, code: int, turns: int
) -> int:
    """The index of the position's record, which is added if there is none."""
    slot = find_slot(table, key, check)
    if table.slots[slot] == NONE:
        table.slots[slot] = table.record_count[0]
        table.record_count[0] += 1
        record = table.records[table.slots[slot]]
        record.key, record.check, record.parent, record.guess = key, check, parent, guess
        record.code, record.turns, record.superset, record.one_ply_guess = code, turns, NONE, NONE
    index: int = table.slots[slot]
    return index
