"""All that is asked of numba outside its public interfaces, which is why its version is capped.

tests/test_numba_internals.py checks each of these.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps
from numba.core.typing.templates import AttributeTemplate, infer_getattr

from puzzlemill.disk.atomic import save

_CHECKSUM_BYTES = 32


def _checksum(path: Path, content: bytes) -> bytes:
    """It covers the name, so one kernel's file is never taken for another's."""
    return hashlib.sha256(path.name.encode() + content).digest()


class KernelCache(NullCache):  # type: ignore[misc]
    """One checksummed file for each function, signature and processor, replaced whole.

    numba's own cache keeps an index beside the code. Two writers can leave the pair mismatched, and a damaged
    file raises for ever after. Here one that cannot be used is a miss."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def _path(self, signature: Any, codegen: Any) -> Path:
        compiler = sys.version, numba.__version__, llvmlite.__version__
        options = numba.config.BOUNDSCHECK, int(numba.config.OPT)
        key = repr((signature, codegen.magic_tuple(), compiler, options))
        return self._folder / f"{self._name}.{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, content):
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that mean nothing to another process
            return
        path, content = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        with suppress(OSError):  # a full or read-only cache costs only time
            save(path, _checksum(path, content) + content)


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """numba optimises a function and makes machine code of it, then does both again in each of its callers.

    For a function that only kernels call, once in the kernel is enough, and takes half the time.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _SubroutineCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


def uncounted(function: Callable[..., Any], **options: Any) -> Any:
    """Compiled without reference counts, so it cannot allocate."""
    return numba.njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(function)


def linked_only(function: Callable[..., Any], **options: Any) -> Any:
    return uncounted(function, no_cpython_wrapper=True, pipeline_class=_SubroutineCompiler, **options)


def cached_in(folder: Path, function: Callable[..., Any]) -> Any:
    compiled = uncounted(function)
    compiled._cache = KernelCache(folder, f"{function.__module__}.{function.__name__}")
    return compiled


def has_members(kind: type, type_of: Callable[[Any, str], Any]) -> None:
    """Types any attribute of a kind of type; `overload_attribute` must know each name beforehand."""
    resolve = {"key": kind, "generic_resolve": lambda _, owner, member: type_of(owner, member)}
    infer_getattr(type("Members", (AttributeTemplate,), resolve))
