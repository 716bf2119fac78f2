"""How hot loops are compiled.

Kernels release the GIL, so plain threads run them in parallel. They cannot allocate: with numba's
reference counting off, passing tuples of arrays around costs nothing, and callers own all memory.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from puzzlemill.disk.hashes import kernel_folder
from puzzlemill.kernels.numba_internals import cached_in, linked_only, uncounted
from puzzlemill.kernels.stepping import steppable

Array = NDArray[Any]
# numba compiles a function afresh for each constant passed to it, unless the constant is cast.
int64 = cast(Callable[[int], int], np.int64)
boolean = cast(Callable[[bool], bool], np.bool_)
# An index of this type is spared the check for counting from the end.
unsigned = cast(Callable[[int], int], int if numba.config.DISABLE_JIT else np.uint32)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A loop that Python calls."""
    if numba.config.DISABLE_JIT:
        return cast(Function, steppable(function))
    return cast(Function, cached_in(kernel_folder(function.__module__), function))


def subroutine[Function: Callable[..., Any]](function: Function) -> Function:
    """A part of a kernel. Python cannot call it, which spares compiling the glue."""
    return cast(Function, linked_only(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A subroutine too small to be worth a call."""
    return cast(Function, linked_only(function, forceinline=True))


def view[Function: Callable[..., Any]](function: Function) -> Function:
    """Returns part of an array, which numba allows without reference counts only if it is pasted in."""
    return cast(Function, uncounted(function, inline="always"))


def instruction[Result](
    plain: Callable[..., Result],
) -> Callable[[Callable[..., Any]], Callable[..., Result]]:
    """A primitive written in LLVM's terms, for what numba has no word for. `plain` is its Python twin."""
    return lambda typer: cast(Callable[..., Result], plain if numba.config.DISABLE_JIT else intrinsic(typer))


@instruction(lambda bits: (int(bits) & -int(bits)).bit_length() - 1)
def lowest_bit(_context: Any, _bits: Any) -> Any:
    """The position of the lowest set bit of a non-zero int64."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return numba.int64(numba.int64), emit


@instruction(lambda bits: (int(bits) % 2**64).bit_count())
def count_bits(_context: Any, _bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return numba.int64(numba.int64), emit
