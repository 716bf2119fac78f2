"""Putting files and folders in place so that a reader sees the old or the new, never neither."""

import ctypes
import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from puzzlemill.disk.atomic import drafting, flush_to_disk
from puzzlemill.disk.paths import is_directory, is_file, list_directory, path_exists, walk_directory

_AT_FDCWD, _SWAP = -100, 2


def files_under(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in walk_directory(folder) if is_file(path))


def replace_file(staged: Path, target: Path) -> None:
    """By a copy, since the target's folder may be a link to another file system."""
    with drafting(target) as draft:
        shutil.copyfile(staged, draft)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step; False where the system or the file system cannot."""
    libc, names = ctypes.CDLL(None, use_errno=True), (bytes(one), bytes(other))
    if sys.platform == "darwin":
        return bool(libc.renamex_np(*names, _SWAP) == 0)
    return hasattr(libc, "renameat2") and libc.renameat2(_AT_FDCWD, names[0], _AT_FDCWD, names[1], _SWAP) == 0


def _entries(folder: Path) -> Iterator[Path]:
    """Within it at any depth, each folder before what it holds. Links are not followed."""
    return (path.relative_to(folder) for path in walk_directory(folder))


def _is_folder(path: Path) -> bool:
    return is_directory(path, follow_symlinks=False)


def _share_others(target: Path, staged: Path, ours: Collection[str]) -> None:
    """Hard links, so that a file which its owner is writing stays the same file."""
    our_folders = {folder for name in ours for folder in Path(name).parents}
    others = [name for name in _entries(target) if str(name) not in ours]
    for name in others:
        if not _is_folder(target / name):
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            os.link(target / name, staged / name, follow_symlinks=False)
        elif name not in our_folders:
            (staged / name).mkdir(parents=True, exist_ok=True)
    for name in (*reversed(others), Path()):
        if _is_folder(staged / name):
            shutil.copymode(target / name, staged / name)


def rescue(old: Path, target: Path, ours: Collection[str]) -> None:
    """Move over what others saved into a folder just as it was swapped out, and remove the rest of it."""
    for name in list(_entries(old)):
        saved, place = old / name, target / name
        is_newer = (
            not path_exists(place, follow_symlinks=False)
            or saved.lstat().st_mtime_ns > place.lstat().st_mtime_ns
        )
        if str(name) not in ours and not _is_folder(saved) and is_newer:
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(saved, place)
    remove_tree(old)


def remove_tree(folder: Path) -> None:
    """Even where a user's read-only folder was mirrored in it."""
    for name in _entries(folder):
        if _is_folder(folder / name):
            (folder / name).chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def replace_folder(staged: Path, target: Path, old_names: Collection[str]) -> None:
    """Put the files of `staged` in place of those with the old names, in one swap. All others stay.

    Where there is no such swap, as on NFS, files are replaced one by one; build ids tell readers apart then.
    """
    names, target = files_under(staged), target.resolve()
    for name in names:
        flush_to_disk(staged / name)
    ours = {*old_names, *names}
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        if path_exists(target):
            _share_others(target, staged, ours)
            is_swapped = _exchange(staged, target)
        else:
            is_swapped = bool(staged.rename(target))
    except OSError:
        is_swapped = False
    if is_swapped:
        rescue(staged, target, ours)
    else:
        for name in names:
            replace_file(staged / name, target / name)
        for name in ours.difference(names):
            (target / name).unlink(missing_ok=True)
            if "/" in name and not list_directory(folder := (target / name).parent):
                with suppress(OSError):
                    folder.rmdir()
        remove_tree(staged)
    flush_to_disk(target.parent)
