"""The cache of the quick commands and the Python API, in memory and in the user's cache directory.

An entry is valid while the date, the installed code and the `stat` of each of its input paths are unchanged.
A hit imports neither polars nor pydantic. `wordle_helper` starts here, so nothing heavy is imported.
"""

import os
import pickle
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from puzzlemill.contract.diagnostics import Diagnostic, emit_diagnostic, handle_diagnostics
from puzzlemill.disk.hashes import hash_value
from puzzlemill.disk.locations import PACKAGE, cache_entry
lazy from puzzlemill.disk.atomic import save
lazy from puzzlemill.disk.paths import is_directory, list_directory
lazy from puzzlemill.quick.fork_safety import call_fork_safe

_MAX_ENTRIES_IN_MEMORY = 8
# The kernel stamps files with a coarse clock, which lags `time.time_ns` by at most this much.
_TIMESTAMP_LAG_NS = 10_000_000


class _FileStatus(NamedTuple):
    """Every write, replacement or change of permissions updates the ctime, even if the mtime is restored."""

    mode: int
    inode: int
    size: int
    mtime_ns: int
    ctime_ns: int


class _Entry(NamedTuple):
    value: Any
    warnings: list[Diagnostic]
    date: tuple[object, ...]
    inputs: dict[str, _FileStatus | int]


# Single dict operations are atomic, so there is no lock that a forked child could inherit while it is held.
_entries: dict[tuple[object, ...], _Entry] = {}


def _read_status(path: str) -> _FileStatus | int:
    """The `errno` if `stat` fails."""
    try:
        status = os.stat(path)  # noqa: PTH116  # runs for every input at every call
    except OSError as error:
        return error.errno or 0
    return _FileStatus(status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _expand_directories(paths: Iterable[Path], ancestors: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Each path, and the visible entries under it at any depth. Symlinks are followed, except in a cycle."""
    for path in paths:
        yield path
        with suppress(OSError):  # the status of `path` changes when it becomes readable
            if is_directory(path) and (real_path := path.resolve()) not in ancestors:
                yield from _expand_directories(list_directory(path, "[!.]*"), ancestors | {real_path})


def _get_date() -> tuple[object, ...]:
    return os.environ.get("PUZZLEMILL_TODAY"), time.localtime()[:3]


def _list_package_files(directory: str | Path) -> Iterator[str]:
    with os.scandir(directory) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry.path
            elif entry.name != "__pycache__":
                yield from _list_package_files(entry.path)


@cache
def _hash_installation() -> str:
    """Installing or upgrading a library changes the status of its `site-packages` directory."""
    libraries = [path for path in sys.path if path.endswith("-packages")]
    paths = sorted([*_list_package_files(PACKAGE), *libraries])
    return hash_value([sys.version, [(path, _read_status(path)) for path in paths]])


def _get_entry_path(key: object) -> Path:
    return cache_entry("quick", hash_value([repr(key), str(PACKAGE)])) / "entry.pickle"


def _compute_header(payload: bytes) -> bytes:
    return f"{_hash_installation()} {zlib.crc32(payload):08x}".encode()


def _read_entry(key: object) -> _Entry | None:
    """None if the file is absent or corrupt, or other code wrote it."""
    with suppress(OSError):
        header, _, payload = _get_entry_path(key).read_bytes().partition(b"\n")
        if header == _compute_header(payload):
            entry: _Entry = pickle.loads(payload)
            return entry
    return None


def _write_entry(key: object, entry: _Entry) -> None:
    payload = pickle.dumps(entry)
    with suppress(OSError):  # a full or read-only cache costs only time
        save(_get_entry_path(key), _compute_header(payload) + b"\n" + payload)


def _is_valid(entry: _Entry) -> bool:
    return entry.date == _get_date() and all(_read_status(p) == status for p, status in entry.inputs.items())


def _is_stable(status: _FileStatus | int, start_ns: int) -> bool:
    """Whether an input is certain to hold what a build that began at `start_ns` read from it."""
    if isinstance(status, int):
        return True
    is_stored = stat.S_ISREG(status.mode) or stat.S_ISDIR(status.mode)
    return is_stored and status.ctime_ns < start_ns - _TIMESTAMP_LAG_NS


def _build_entry(build: Callable[..., Any], arguments: tuple[object, ...]) -> tuple[_Entry, bool]:
    """The entry, and whether it may be cached."""
    start_ns, date, input_paths = time.time_ns(), _get_date(), list[Path]()
    outer_context, warnings = copy_context(), list[Diagnostic]()

    def record_and_emit(diagnostic: Diagnostic) -> None:
        if diagnostic.level != "info":
            warnings.append(diagnostic)
        outer_context.run(emit_diagnostic, diagnostic)

    with handle_diagnostics(record_and_emit):
        value = build(input_paths, *arguments)
    inputs = {str(path): _read_status(str(path)) for path in _expand_directories(input_paths)}
    return _Entry(value, warnings, date, inputs), all(_is_stable(s, start_ns) for s in inputs.values())


def load_cached[Value](build: Callable[..., Value], *arguments: object) -> Value:
    """The result of `build(input_paths, *arguments)`. Its warnings are emitted at every call.

    `build` is a module-level function with a picklable result. It appends to the list `input_paths` every
    file or directory that it reads, or whose absence it relies on. `arguments` are hashable, with a stable
    `repr`. Callers in one process share the result.
    """
    directories = os.getcwd(), os.environ.get("PUZZLEMILL_CACHE")  # noqa: PTH109  # runs at every call
    key = (build.__module__, build.__qualname__, arguments, directories)
    entry = _entries.get(key) or _read_entry(key)
    if entry and _is_valid(entry):
        for warning in entry.warnings:
            emit_diagnostic(warning)
    else:
        entry, is_cacheable = call_fork_safe(_build_entry, build, arguments)
        if not is_cacheable:
            return entry.value  # type: ignore[no-any-return]
        _write_entry(key, entry)
    if _entries.get(key) is not entry:
        _entries.pop(key, None)
        _entries[key] = entry
        for oldest_key in list(_entries)[:-_MAX_ENTRIES_IN_MEMORY]:
            _entries.pop(oldest_key, None)
    return entry.value  # type: ignore[no-any-return]


def load_computed[Value](key: object, compute: Callable[[], Value]) -> Value:
    """The result of a `compute` that depends on `key` and the code alone. It is cached on disk only."""
    if not (entry := _read_entry(key)):
        _write_entry(key, entry := _Entry(compute(), [], (), {}))
    return entry.value  # type: ignore[no-any-return]
