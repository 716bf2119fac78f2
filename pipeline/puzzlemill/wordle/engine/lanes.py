"""Vector instructions that treat 64 guesses at once, a lane each.

numba cannot keep a row in registers across a loop, so these are written in LLVM's portable vector types.
Sets of lanes are int64 masks.
"""

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from puzzlemill.kernels.jit import Array, instruction

LANES = 64
# A lane holds a set of this many code ranks. The next rank means unranked.
RANK_COUNT = 31
# So many 32-bit sets and sums fit in the vector registers.
_RANK_LANES = 32
# A scan reads along more rows at once than the processor will follow by itself.
_BLOCKS_AHEAD = 4
# Rows of a stack are compared so many at a time, since one comparison would wait for the last.
ROWS_AT_ONCE = 4
# So many values fit in the general registers.
_RUN = 11
# A group's spread, n·log2(n), rises by at least so many of these units when it has n answers and gains one.
RISE_UNITS = 32
_RISES = {
    n: int(RISE_UNITS * ((n + 1) * math.log2(n + 1) - n * math.log2(n))) for n in (1, 2, 3, 4, 5, 6, 8, 11)
}
GREATEST_RISE = max(_RISES.values())


def _rows(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """A contiguous array's memory, as a pointer to rows of 64 items."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, ir.VectorType(context.get_data_type(array_type.dtype), LANES).as_pointer())


def _prefetch(builder: Any, pointer: Any) -> None:
    """Only a hint, so the pointer may be past the array's end."""
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    for_reading_data_soon = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [builder.bitcast(pointer, cgutils.voidptr_t), *for_reading_data_soon])


def _splat(builder: Any, row_type: Any, value: Any) -> Any:
    item = builder.trunc(value, row_type.element)
    first = builder.insert_element(row_type(None), item, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), row_type.count)(None))


def _minimum(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", one, other), one, other)


def _repeats(builder: Any, rows: Any, height: Any, pushed: Any) -> Any:
    """1 in the lanes where a lower row has the same value. The least XOR needs no mask registers."""
    lesser = partial(_minimum, builder)
    leasts = [cgutils.alloca_once_value(builder, pushed.type([1] * LANES)) for _ in range(ROWS_AT_ONCE)]
    with cgutils.for_range_slice(builder, height.type(0), height, height.type(ROWS_AT_ONCE)) as (first, _):
        for offset, least in enumerate(leasts):
            row = builder.load(builder.gep(rows, [builder.add(first, first.type(offset))]), align=1)
            builder.store(lesser(builder.xor(pushed, row), builder.load(least)), least)
    return builder.icmp_unsigned("==", reduce(lesser, map(builder.load, leasts)), pushed.type(None))


def _equals(builder: Any, rows: Any, height: Any, pushed: Any) -> Any:
    """In each lane, the number of lower rows that have the same value."""
    equals = cgutils.alloca_once_value(builder, pushed.type(None))
    with cgutils.for_range(builder, height) as loop:
        same = builder.icmp_unsigned("==", pushed, builder.load(builder.gep(rows, [loop.index]), align=1))
        builder.store(builder.add(builder.load(equals), builder.zext(same, pushed.type)), equals)
    return builder.load(equals)


def _rises(builder: Any, rows: Any, height: Any, pushed: Any) -> Any:
    equals, rises = _equals(builder, rows, height, pushed), pushed.type(None)
    for size, rise in _RISES.items():
        reached = builder.icmp_signed(">=", equals, pushed.type([size] * LANES))
        rises = builder.select(reached, pushed.type([rise] * LANES), rises)
    return rises


def _pushing(measure: Callable[..., Any], stack: Any, source: Any, totals: Any) -> Any:
    """Copy a row of `source` onto `stack` at `height`, and add `amount` times its measure to `totals`.

    The result is the lanes whose total is under `ceiling`.
    """

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        rows, height = _rows(context, builder, stack, values[0]), values[1]
        row = builder.gep(_rows(context, builder, source, values[2]), [values[3]])
        pushed = builder.load(row, align=1)
        _prefetch(builder, builder.gep(row, [cgutils.int32_t(_BLOCKS_AHEAD)]))
        # Rows that match nothing fill up the loop's last round, and keep it from ever being skipped. If it
        # could be, LLVM would merge its two outcomes a lane at a time on processors without AVX-512.
        top, count = builder.gep(rows, [height]), builder.add(height, height.type(1))
        for offset in range(ROWS_AT_ONCE):
            builder.store(builder.not_(pushed), builder.gep(top, [cgutils.int32_t(offset)]), align=1)
        builder.assume(builder.icmp_signed(">", count, count.type(0)))
        measured, place = measure(builder, rows, count, pushed), _rows(context, builder, totals, values[4])
        builder.store(pushed, top, align=1)
        before = builder.load(place, align=1)
        amount, ceiling = (_splat(builder, before.type, value) for value in values[5:])
        after = builder.add(before, builder.mul(builder.zext(measured, before.type), amount))
        builder.store(after, place, align=1)
        return builder.bitcast(builder.icmp_unsigned("<", after, ceiling), ir.IntType(LANES))

    number = numba.int64
    return number(stack, number, source, number, totals, number, number), emit


def _plainly_pushing(by_equals: list[int]) -> Callable[..., int]:
    """The same in numpy. A lane's measure is `by_equals`, at the number of lower rows with its value."""

    def push(stack: Array, height: int, source: Array, row: int, totals: Array, *scale: int) -> int:
        (amount, ceiling), rows = scale, stack.reshape(-1, LANES)
        rows[height] = source.reshape(-1, LANES)[row]
        measured = np.take(by_equals, (rows[:height] == rows[height]).sum(0), mode="clip")
        totals[:LANES] = totals[:LANES] + amount * measured
        return cast(int, np.packbits(totals[:LANES] < ceiling, bitorder="little").view("<i8")[0])

    return push


@instruction(_plainly_pushing([0, 1]))
def push_collisions(
    _context: Any, stack: Any, _height: Any, source: Any, _row: Any, totals: Any, _amount: Any, _ceiling: Any
) -> Any:
    return _pushing(_repeats, stack, source, totals)


@instruction(_plainly_pushing([*range(256)]))
def push_equals(
    _context: Any, stack: Any, _height: Any, source: Any, _row: Any, totals: Any, _amount: Any, _ceiling: Any
) -> Any:
    return _pushing(_equals, stack, source, totals)


@instruction(_plainly_pushing([0, *np.repeat([*_RISES.values()], np.diff([*_RISES, max(_RISES) + 1]))]))
def push_spread(
    _context: Any, stack: Any, _height: Any, source: Any, _row: Any, totals: Any, _amount: Any, _ceiling: Any
) -> Any:
    return _pushing(_rises, stack, source, totals)


def _sum_collisions_in_numpy(
    _stack: Array,
    codes: Array,
    rows: Array,
    weights: Array,
    block: int,
    totals: Array,
    ceiling: int,
    lanes: int,
) -> tuple[int, int]:
    source, sums, row_count = codes.reshape(-1, LANES)[rows + block], np.zeros(LANES, np.int64), 0
    while lanes and row_count < len(rows):
        for index in row_count, row_count + 1:
            sums += weights[index] * (source[:index] == source[index]).any(0)
        totals[:] = np.minimum(sums, np.iinfo(totals.dtype).max)
        lanes &= np.packbits(totals < ceiling, bitorder="little").view("<i8")[0]
        row_count += 2
    return lanes, row_count


@instruction(_sum_collisions_in_numpy)
def sum_collisions(
    _context: Any,
    stack: Any,
    codes: Any,
    rows: Any,
    weights: Any,
    _block: Any,
    totals: Any,
    _ceiling: Any,
    _lanes: Any,
) -> Any:
    """In each lane, sum the `weights` of the `rows` whose code equals that of an earlier row.

    `rows` holds an even, positive number of offsets into `codes`, in blocks. The sums saturate, and are left
    in `totals`, which has the type of `weights`. Returns those of `lanes` whose sum is under `ceiling`, and
    the number of rows read: the loop exits as soon as no such lane is left.

    Two rows are added at a time, so that they, their comparisons and the sums all stay in registers.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        stacked, source = _rows(context, builder, stack, values[0]), _rows(context, builder, codes, values[1])
        offsets = context.make_array(rows)(context, builder, values[2])
        amounts = context.make_array(weights)(context, builder, values[3]).data
        source, result = builder.gep(source, [values[4]]), _rows(context, builder, totals, values[5])
        integer, total_type = cgutils.intp_t, ir.VectorType(context.get_data_type(totals.dtype), LANES)
        ceiling = _splat(builder, total_type, values[6])
        add_saturating = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(total_type, [total_type] * 2),
            f"llvm.uadd.sat.v{LANES}{total_type.element}",
        )
        sums, lanes = (
            cgutils.alloca_once_value(builder, total_type(None)),
            cgutils.alloca_once(builder, integer),
        )

        def push_row(index: Any) -> Any:
            row = builder.gep(source, [builder.load(builder.gep(offsets.data, [index]))])
            _prefetch(builder, builder.gep(row, [integer(_BLOCKS_AHEAD)]))
            loaded = builder.load(row, align=1)
            builder.store(loaded, builder.gep(stacked, [index]), align=1)
            return loaded

        def add_weight(index: Any, difference: Any) -> None:
            amount = _splat(builder, total_type, builder.load(builder.gep(amounts, [index])))
            is_collision = builder.icmp_unsigned("==", difference, difference.type(None))
            added = builder.select(is_collision, amount, total_type(None))
            builder.store(builder.call(add_saturating, [builder.load(sums), added]), sums)

        def has_more_work(row_count: Any) -> Any:
            is_under = builder.icmp_unsigned("<", builder.load(sums), ceiling)
            builder.store(builder.and_(builder.bitcast(is_under, integer), values[7]), lanes)
            has_rows = builder.icmp_signed("<", row_count, offsets.nitems)
            return builder.and_(has_rows, cgutils.is_not_null(builder, builder.load(lanes)))

        add_weight(integer(1), builder.xor(push_row(integer(0)), push_row(integer(1))))
        count = cgutils.alloca_once_value(builder, integer(2))
        body, end = builder.append_basic_block("rows"), builder.append_basic_block("end")
        builder.cbranch(has_more_work(integer(2)), body, end)
        builder.position_at_end(body)
        height = builder.load(count)
        indices = height, builder.add(height, integer(1))
        pair = [push_row(index) for index in indices]
        # A minimum of XORs is zero where any code is equal, and needs no mask registers.
        initial = pair[0].type([1] * LANES), builder.xor(*pair)
        minima = [cgutils.alloca_once_value(builder, value) for value in initial]
        builder.assume(builder.icmp_signed(">", height, integer(0)))
        with cgutils.for_range_slice(builder, integer(0), height, integer(2)) as (first, _):
            for index in first, builder.add(first, integer(1)):
                earlier = builder.load(builder.gep(stacked, [index]), align=1)
                for row, minimum in zip(pair, minima, strict=True):
                    builder.store(
                        _minimum(builder, builder.xor(row, earlier), builder.load(minimum)), minimum
                    )
        for index, minimum in zip(indices, minima, strict=True):
            add_weight(index, builder.load(minimum))
        builder.store(builder.add(height, integer(2)), count)
        builder.cbranch(has_more_work(builder.load(count)), body, end)
        builder.position_at_end(end)
        builder.store(builder.load(sums), result, align=1)
        return context.make_tuple(builder, signature.return_type, [builder.load(lanes), builder.load(count)])

    number = numba.int64
    return numba.types.UniTuple(number, 2)(stack, codes, rows, weights, number, totals, number, number), emit


def _sum_ranked_collisions_in_numpy(
    ranks: Array, rows: Array, weights: Array, block: int, sums: Array, ceiling: int, lanes: int
) -> tuple[int, int]:
    source, live_lanes, read_count = ranks.reshape(-1, LANES)[rows + block], 0, 0
    for start in range(0, LANES, _RANK_LANES):
        half, total = source[:, start : start + _RANK_LANES], sums[start : start + _RANK_LANES]
        total[:] = 0
        for index in range(len(rows)):
            total += weights[index] * ((half[:index] == half[index]).any(0) & (half[index] < RANK_COUNT))
            live = int(np.packbits(total < ceiling, bitorder="little").view("<u4")[0]) << start & int(lanes)
            if (index + 1) % ROWS_AT_ONCE == 0 and not live:
                break
        live_lanes, read_count = live_lanes | live, read_count + index + 1
    return np.uint64(live_lanes).view(np.int64).item(), read_count


@instruction(_sum_ranked_collisions_in_numpy)
def sum_ranked_collisions(
    _context: Any, ranks: Any, rows: Any, weights: Any, _block: Any, sums: Any, _ceiling: Any, _lanes: Any
) -> Any:
    """As `sum_collisions`, for the rows whose rank is under `RANK_COUNT` and equals that of an earlier row.

    The length of `rows` is a positive multiple of `ROWS_AT_ONCE`, and `sums` must not overflow 31 bits. Each
    half of the block is summed on its own, and the rows read are counted for both.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        integer, word = cgutils.intp_t, cgutils.int32_t
        vector, byte_vector = ir.VectorType(word, _RANK_LANES), ir.VectorType(cgutils.int8_t, _RANK_LANES)
        flags = ir.VectorType(cgutils.bool_t, _RANK_LANES)
        reduce_or = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [vector]), f"llvm.vector.reduce.or.v{_RANK_LANES}i32"
        )
        source = builder.gep(_rows(context, builder, ranks, values[0]), [values[3]])
        offsets = context.make_array(rows)(context, builder, values[1])
        amounts = context.make_array(weights)(context, builder, values[2]).data
        result = builder.bitcast(_rows(context, builder, sums, values[4]), vector.as_pointer())
        ceiling, live_lanes, read_count = _splat(builder, vector, values[5]), integer(0), integer(0)
        for half in range(LANES // _RANK_LANES):
            # A sum starts at minus the ceiling, so its sign bit says whether the lane is live.
            shift = integer(half * _RANK_LANES)
            is_live = builder.bitcast(builder.trunc(builder.lshr(values[6], shift), word), flags)
            start = builder.select(is_live, builder.neg(ceiling), vector(None))
            seen_slot, sum_slot, count_slot = (
                cgutils.alloca_once_value(builder, value) for value in (vector(None), start, integer(0))
            )
            body, end = builder.append_basic_block("rows"), builder.append_basic_block("end")
            builder.branch(body)
            builder.position_at_end(body)
            seen, total, index = map(builder.load, (seen_slot, sum_slot, count_slot))
            for _ in range(ROWS_AT_ONCE):
                row = builder.gep(source, [builder.load(builder.gep(offsets.data, [index]))])
                if half == 0:
                    _prefetch(builder, builder.gep(row, [integer(_BLOCKS_AHEAD)]))
                address = builder.gep(builder.bitcast(row, byte_vector.as_pointer()), [integer(half)])
                rank = builder.zext(builder.load(address, align=1), vector)
                bit = builder.shl(vector([2] * _RANK_LANES), rank)  # zero for `RANK_COUNT`
                is_new = builder.icmp_unsigned("==", builder.and_(seen, bit), vector(None))
                amount = _splat(builder, vector, builder.load(builder.gep(amounts, [index])))
                total = builder.add(total, builder.select(is_new, vector(None), amount))
                seen, index = builder.or_(seen, bit), builder.add(index, integer(1))
            for value, slot in (seen, seen_slot), (total, sum_slot), (index, count_slot):
                builder.store(value, slot)
            has_live_lane = builder.icmp_signed("<", builder.call(reduce_or, [total]), word(0))
            has_rows = builder.icmp_signed("<", index, offsets.nitems)
            builder.cbranch(builder.and_(has_rows, has_live_lane), body, end)
            builder.position_at_end(end)
            builder.store(builder.sub(total, start), builder.gep(result, [integer(half)]), align=1)
            is_under = builder.bitcast(builder.icmp_signed("<", total, vector(None)), word)
            live = builder.shl(builder.zext(is_under, integer), shift)
            live_lanes, read_count = builder.or_(live_lanes, live), builder.add(read_count, index)
        return context.make_tuple(builder, signature.return_type, [live_lanes, read_count])

    number = numba.int64
    return numba.types.UniTuple(number, 2)(ranks, rows, weights, number, sums, number, number), emit


def _plainly_marking(table: Array, codes: Array, guesses: Array, value: int) -> None:
    table.reshape(-1, LANES)[codes[guesses], np.arange(LANES)] = value


@instruction(_plainly_marking)
def mark(_context: Any, table: Any, codes: Any, guesses: Any, _value: Any) -> Any:
    """In each lane of `table`, set the row that the code of that lane's guess names.

    Many processors hold a load back until the places of all earlier stores are known, so loads go in runs.
    """

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cells, source, numbers = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip((table, codes, guesses), values, strict=False)
        )

        def read(data: Any, index: Any) -> Any:
            return builder.zext(builder.load(builder.gep(data, [index])), cgutils.intp_t)

        marked, width = builder.trunc(values[3], context.get_data_type(table.dtype)), cgutils.intp_t(LANES)
        for start in range(0, LANES, _RUN):
            lanes = [cgutils.intp_t(lane) for lane in range(start, min(start + _RUN, LANES))]
            for lane, row in [(lane, read(source, read(numbers, lane))) for lane in lanes]:
                builder.store(marked, builder.gep(cells, [builder.add(builder.mul(row, width), lane)]))
        return context.get_dummy_value()

    return numba.void(table, codes, guesses, numba.int64), emit


def _plainly_draining(source: Array, row: int, totals: Array) -> None:
    totals += source.reshape(-1, LANES)[row]
    source.reshape(-1, LANES)[row] = 0


@instruction(_plainly_draining)
def drain(_context: Any, source: Any, _row: Any, totals: Any) -> Any:
    """Add a row of `source` to the wider `totals`, and leave it zero."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        row = builder.gep(_rows(context, builder, source, values[0]), [values[1]])
        place = _rows(context, builder, totals, values[2])
        added, before = builder.load(row, align=1), builder.load(place, align=1)
        builder.store(builder.add(before, builder.zext(added, before.type)), place, align=1)
        builder.store(added.type(None), row, align=1)
        return context.get_dummy_value()

    return numba.void(source, numba.int64, totals), emit


@instruction(lambda _array: None)
def prefetch(_context: Any, array: Any) -> Any:
    """Start to load an array's first items into the cache."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        _prefetch(builder, context.make_array(array)(context, builder, values[0]).data)
        return context.get_dummy_value()

    return numba.void(array), emit
