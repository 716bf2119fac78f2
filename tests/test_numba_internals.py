from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from puzzlemill.kernels import jit
from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.numba_internals import KernelCache


def double(values):
    return 2 * values[0]


def triple(values):
    return 3 * values[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "kernel_folder", lambda _: tmp_path / "kernels")
    return tmp_path / "kernels"


def call(function, value=7):
    """The result of a newly defined kernel, and whether it came from the cache."""
    kernel = jit.kernel(function)
    return kernel(np.array([value])), bool(kernel.stats.cache_hits)


def test_each_signature_is_compiled_once(folder):
    assert [call(double), call(double, 0.25)] == [(14, False), (0.5, False)]
    assert [call(double), call(double, 0.25)] == [(14, True), (0.5, True)]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-100], lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(folder, damage):
    call(double)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [call(double), call(double)] == [(14, False), (14, True)]


def test_another_kernels_file_is_a_miss(folder):
    call(double), call(triple)
    next(folder.glob("*triple*")).replace(next(folder.glob("*double*")))
    assert call(double) == (14, False)


def test_a_cache_that_cannot_be_written_is_no_error(folder):
    folder.write_text("a file where the folder should be")
    assert [call(double), call(double)] == [(14, False), (14, False)]


def test_writers_at_once_leave_one_whole_file(folder):
    kernel = jit.kernel(double)
    kernel(np.array([7]))
    ((signature, compiled),) = kernel.overloads.items()
    cache = KernelCache(folder, f"{__name__}.double")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: cache.save_overload(signature, compiled), range(64)))
    assert len(list(folder.iterdir())) == 1
    assert call(double) == (14, True)


@jit.subroutine
def plus_one(value):
    return value + 1


def calls_a_subroutine(values):
    return plus_one(values[0])


def allocates(values):
    return np.zeros(3)[0] + values[0]


def test_a_subroutine_is_compiled_only_within_its_kernel(folder):
    assert [call(calls_a_subroutine), call(calls_a_subroutine)] == [(8, False), (8, True)]
    (compiled,) = plus_one.overloads.values()
    assert type(compiled.library).__name__ == "_LinkedOnly", "numba no longer takes our library"


def test_kernels_count_no_references(folder):
    assert numba.njit(allocates)(np.array([7])) == 7
    with pytest.raises(numba.NumbaError):
        call(allocates)


class Pair(Bundle):
    rows: np.ndarray
    step: int


def reads_members(pair):
    return pair.rows[1, 2] + pair.step * pair.rows.shape[1]


def test_a_kernel_reads_the_members_of_a_bundle(folder):
    assert jit.kernel(reads_members)(Pair(np.arange(6).reshape(2, 3), 10)) == 35
