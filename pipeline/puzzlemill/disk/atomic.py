"""Writing a file whole or not at all, and taking turns."""

import fcntl
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the place of `path` unless the block fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
        flush_to_disk(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def drop_old_drafts(folder: Path) -> None:
    """Those that a kill has left at any depth. One of today may still be written."""
    # Best effort: a user's unreadable directory among the artifacts must not fail the run.
    for draft in folder.rglob(f".{'[0-9a-f]' * 32}.draft"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > 86_400:
                draft.unlink()


def save(path: Path, content: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(content)


@contextmanager
def locked(path: Path, before_waiting: Callable[[], None] | None = None) -> Iterator[None]:
    """The system releases the lock however its holders end."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if before_waiting:
                before_waiting()
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
