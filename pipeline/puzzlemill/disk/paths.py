"""File system queries that distinguish an absent path from an unreadable one.

`Path.exists`, `is_file`, `is_dir`, `glob` and `walk` report a permission or I/O error as absence.
These raise the `OSError` instead. tests/test_unreadable_paths.py keeps the others out of the package.
"""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

# Each of these proves that no file has the path.
_ABSENT_ERRNOS = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG)


def _get_mode(path: str | Path, follow_symlinks: bool) -> int:
    """The `st_mode`, or 0 if the path is absent."""
    try:
        return os.stat(path, follow_symlinks=follow_symlinks).st_mode  # noqa: PTH116  # Path("") is "."
    except ValueError:  # a null byte, or a character that the file system cannot encode
        return 0
    except OSError as error:
        if error.errno in _ABSENT_ERRNOS:
            return 0
        raise


def path_exists(path: str | Path, *, follow_symlinks: bool = True) -> bool:
    return bool(_get_mode(path, follow_symlinks))


def is_file(path: str | Path) -> bool:
    return stat.S_ISREG(_get_mode(path, follow_symlinks=True))


def is_directory(path: str | Path, *, follow_symlinks: bool = True) -> bool:
    return stat.S_ISDIR(_get_mode(path, follow_symlinks))


def list_directory(directory: Path, pattern: str = "*") -> list[Path]:
    """The entries whose names match `pattern`, sorted; empty if `directory` is absent or is a file."""
    if not is_directory(directory):
        return []
    names = os.listdir(directory)  # noqa: PTH208  # only the matching names need a `Path`
    return [directory / name for name in sorted(names) if fnmatchcase(name, pattern)]


def walk_directory(directory: Path) -> Iterator[Path]:
    """Every entry at any depth, each directory before its contents. Symlinks within it are not followed."""
    for path in list_directory(directory):
        yield path
        if is_directory(path, follow_symlinks=False):
            yield from walk_directory(path)


def find_paths(directory: Path, pattern: str) -> list[Path]:
    """The sorted matches of a glob. It lists only the directories that `pattern` can match."""
    return sorted(set(_match_segments(directory, pattern.split("/"))))


def _match_segments(directory: Path, segments: Sequence[str]) -> Iterator[Path]:
    first, *rest = segments
    if first == "**":
        yield from _match_segments(directory, rest or ["*"])
        for path in list_directory(directory):
            if is_directory(path, follow_symlinks=False):
                yield from _match_segments(path, segments)
    else:
        for path in list_directory(directory, first):
            yield from _match_segments(path, rest) if rest else [path]
