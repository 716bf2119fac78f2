"""Showing a run as it goes: a line for each finished job, and the progress of each running one."""

import threading
import time
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

from puzzlemill.build.scheduler import Started
from puzzlemill.cli.exits import printable, say
from puzzlemill.steps.job_log import PROGRESS, PUBLISHED

# Without a terminal to draw bars on.
SECONDS_BETWEEN_LINES = 20


class Reporter:
    def __init__(
        self, jobs: dict[int, Started], quiet: bool, bars: bool, on_start: Callable[[Started], None]
    ) -> None:
        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
        )
        # A thread that redrew the bars while a line is printed would leave old bars on the screen.
        self._bars = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
        self._jobs, self._quiet, self._has_bars, self._on_start = jobs, quiet, bars and not quiet, on_start
        self._running: dict[int, TaskID] = {}
        self._lines_said: dict[int, int] = {}
        self._ended, self._watcher = threading.Event(), threading.Thread(target=self._watch, daemon=True)
        self.published: set[str] = set()

    def __enter__(self) -> Self:
        if self._has_bars:
            self._bars.start()
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._watcher.join()
        self._look()
        if self._has_bars:
            self._bars.stop()

    def _watch(self) -> None:
        while not self._ended.wait(0.1):
            self._look()

    def _look(self) -> None:
        for number, started in list(self._jobs.items()):
            if number not in self._lines_said:
                self._lines_said[number] = 0
                self._running[number] = self._bars.add_task(printable(started.job.label), total=None)
                self._on_start(started)
            if number in self._running and started.state == "running":
                self._show_progress(number, started)
            elif number in self._running:
                self._bars.remove_task(self._running.pop(number))
                self._report(started)
        if self._has_bars:
            self._bars.refresh()

    def _show_progress(self, number: int, started: Started) -> None:
        seconds = time.monotonic() - started.at
        is_line_due = not self._quiet and seconds // SECONDS_BETWEEN_LINES > self._lines_said[number]
        if not (self._has_bars or is_line_due):
            return
        shares = [logged.message for logged in started.read_diagnostics() if logged.code == PROGRESS]
        if not self._has_bars:
            self._lines_said[number] += 1
            say(f"running {started.job.label}: {f'{shares[-1]} after ' if shares else ''}{seconds:.0f} s")
        elif shares:
            self._bars.update(self._running[number], completed=int(shares[-1][:-1]), total=100)

    def _report(self, started: Started) -> None:
        """Warnings are left to the end of the run, where those of cached results join them."""
        diagnostics, job = started.read_diagnostics(), started.job
        if any(diagnostic.code == PUBLISHED for diagnostic in diagnostics):
            self.published.add(job.target)
        if started.state == "done" and not self._quiet:
            say(f"done {job.label} ({started.seconds:.1f} s)")
            for diagnostic in diagnostics:
                if diagnostic.level == "info" and diagnostic.code not in (PROGRESS, PUBLISHED):
                    say(f"    {diagnostic.message}")
