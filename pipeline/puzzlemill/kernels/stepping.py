"""Kernels as plain Python, for a debugger: set NUMBA_DISABLE_JIT=1.

Compiled code widens a small integer before any arithmetic, and lets 64 bits wrap around in silence. numpy's
scalars do neither, so a kernel is given views of its arrays that do.
"""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from types import SimpleNamespace
from typing import Any

import numpy as np


class _Record:
    """Its fields as attributes. numpy's own records hide those named like an array's, such as `size`."""

    def __init__(self, record: Any) -> None:
        vars(self)["_record"] = record

    def __getattr__(self, name: str) -> Any:
        return self._record[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self._record[name] = value


class _Widening(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if isinstance(item, np.void):
            return _Record(item)
        return np.int64(item) if isinstance(item, np.integer) and item.itemsize < 8 else item

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, np.asarray(value).astype(self.dtype))


def _widened(argument: Any) -> Any:
    if isinstance(argument, np.ndarray):
        return argument.view(_Widening)
    if isinstance(argument, tuple):
        return getattr(argument, "_make", tuple)(map(_widened, argument))
    if is_dataclass(argument):
        return SimpleNamespace(**{name: _widened(value) for name, value in vars(argument).items()})
    return argument


def steppable(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*map(_widened, arguments))

    return run
