"""Spreading work over threads, with results in input order, and reporting its progress."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Self

lazy import psutil

Progress = Callable[[int, int], None]
SECONDS_BETWEEN_REPORTS = 0.5
_PARTS = 1000  # of an item


def map_in_threads[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, ahead: int = 64
) -> Iterator[Result]:
    """Like `map`. At most `ahead` results a thread wait to be taken, which bounds memory."""
    if threads <= 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, items, buffersize=ahead * threads)


def one_per_thread[Result](make: Callable[[], Result]) -> Callable[[], Result]:
    """A getter that gives each thread a value of its own, made on first use."""
    local = threading.local()

    def get() -> Result:
        if not hasattr(local, "value"):
            local.value = make()
        value: Result = local.value
        return value

    return get


def reporting[Result](results: Iterable[Result], total: int, progress: Progress | None) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, total)
        yield result


class Meter:
    """Progress within items that each take long. It reports from its own thread: a kernel cannot."""

    def __init__(self, items: int, progress: Progress | None) -> None:
        self._total, self._progress = items * _PARTS, progress
        self._finished, self._reported = 0.0, 0
        self._running: dict[int, tuple[float, Callable[[], float]]] = {}
        self._lock, self._ended = threading.Lock(), threading.Event()
        self._reporter = threading.Thread(target=self._report_until_ended, daemon=True)

    def __enter__(self) -> Self:
        if self._progress:
            self._reporter.start()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._progress:
            self._ended.set()
            self._reporter.join()
            if error is None:
                self._progress(self._total, self._total)

    @contextmanager
    def working(self, items: float, share_done: Callable[[], float] = lambda: 0) -> Iterator[None]:
        """Around one thread's piece of work, which is worth so many items."""
        with self._lock:
            self._running[threading.get_ident()] = items, share_done
        yield
        with self._lock:
            del self._running[threading.get_ident()]
            self._finished += items

    def _report_until_ended(self) -> None:
        while self._progress and not self._ended.wait(SECONDS_BETWEEN_REPORTS):
            with self._lock:
                done = self._finished + sum(items * share() for items, share in self._running.values())
            self._reported = max(self._reported, min(int(done * _PARTS), self._total))
            self._progress(self._reported, self._total)


def end_with(pid: int) -> None:
    """However a run ends, its processes follow. It names itself, since it may be dead already."""

    def watch() -> None:
        with suppress(psutil.Error):
            run = psutil.Process(pid)
            while run.is_running() and run.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
