"""Times every command and Python function on small and large inputs, cold and warm.

Cold is the first use in a new directory with no cached words; warm is the median of the later uses. The
kernels are compiled beforehand; `first_use` times that. Given the `bin` directory of another
installation, each case runs there too, in turn, and the ratio is of its warm time to ours.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.runs import write_config

_BOARD = "yob-trd-als-ing"
_LARGE_BOARD = "yobe-trdu-alsc-ingm"
_GAME = {"preset": "nyt", "depth": None, "simulate": {"optimal": ["slate"]}}
_ARCHIVE = {"puzzles": "puzzles.txt", "dictionary": "wordfreq_english"}
_ARCHIVE_SIZE = 2000
_LARGE_ARCHIVE_SIZE = 100_000

# Each follows `puzzlemill`, unless it starts with another program's name. They run after `run` has published.
_COMMANDS = {
    "import polars, numba": "python -c 'import polars, numba'",
    "wordle_helper": "wordle_helper -y 3 SLATE",
    "wordle_helper, DICT_FILE": "DICT_FILE=guesses.txt wordle_helper -y 3 SLATE",
    "filter --rank": "filter --rank slate:00122",
    "query, no table": "query 'SELECT 1'",
    "query, small": "query 'SELECT verdict FROM recommendation'",
    "query, large export": "query 'FROM solutions' --format csv",
    "suggest, small": "suggest slate:00100 carom:01000",
    "suggest, large": "suggest slate:00000",
    "review": "review slate carom cocoa",
    "opener": "opener slate",
    "verify": "verify artifacts/wordle/game/trees/optimal-slate.txt",
    "diff": "diff --list",
    "solve, small": f"solve {_BOARD}",
    "solve, large": f"solve {_LARGE_BOARD}",
    "generate": "generate --seed 0 --count 10",
    "clean": "clean",
    "init": "init",
}
_CALLS = {
    "feedback": "feedback('adieu', 'ideal')",
    "filter": "filter(['slate:00100'])",
    "suggest, small": "suggest(['slate:00100', 'carom:01000'])",
    "suggest, large": "suggest(['slate:00000'])",
    "review": "review(['slate', 'carom', 'cocoa'], 'cocoa')",
    "Position.evaluate_guesses": "Position(['slate:00100', 'carom:01000']).evaluate_guesses()",
    "compute_reward": "compute_reward(['slate', 'carom', 'cocoa'], 'cocoa')",
    "solve, small": f"solve('{_BOARD}')",
    "solve, large": f"solve('{_LARGE_BOARD}')",
    "Artifacts.table": "Artifacts('artifacts').table('solutions').collect()",
}
# The first call's time includes the imports.
_CALL_TIMER = """
import json, time
seconds = []
for _ in range({count}):
    start = time.perf_counter()
    import puzzlemill
    puzzlemill.{call}
    seconds.append(time.perf_counter() - start)
print(json.dumps(seconds))
"""


class Timing(NamedTuple):
    cold_seconds: float
    warm_seconds: float


class Installation:
    """A `bin` directory, with a project and a cache of its own."""

    def __init__(self, bin_directory: Path, directory: Path, is_baseline: bool) -> None:
        self._bin_directory, self._is_baseline = bin_directory, is_baseline
        self.project, self._cache = directory / "project", directory / "cache"
        self.project.mkdir(parents=True)
        # Users' installations have bytecode.
        ignored = "PYTHONDONTWRITEBYTECODE", "DICT_FILE"
        self._environment = {name: value for name, value in os.environ.items() if name not in ignored}
        self._environment["PUZZLEMILL_CACHE"] = str(self._cache)

    def clear_cached_words(self) -> None:
        for entry in self._cache.glob("*"):
            if entry.name != "kernels":
                shutil.rmtree(entry)

    def write_project(self, archive_size: int, has_game: bool) -> None:
        """Replace the project with one that has never run."""
        shutil.rmtree(self.project)
        self.project.mkdir()
        rng = random.Random(0)
        boards = (rng.sample("aeiou", 4) + rng.sample("bcdfghklmnprstwy", 8) for _ in range(archive_size))
        (self.project / "puzzles.txt").write_text("".join("".join(rng.sample(b, 12)) + "\n" for b in boards))
        write_config(
            self.project, {"wordle": {"game": _GAME} if has_game else {}, "letterboxed": {"a": _ARCHIVE}}
        )

    def run_command(self, command: str) -> tuple[float, str] | None:
        """Return the seconds and stdout, or None if a baseline fails, as it does for what it lacks."""
        words, environment = shlex.split(command), dict(self._environment)
        if "=" in words[0]:
            environment.update([words.pop(0).split("=", 1)])
        if words[0] not in ("python", "wordle_helper"):
            words.insert(0, "puzzlemill")
        start = time.perf_counter()
        process = subprocess.run(
            [self._bin_directory / words[0], *words[1:]],
            cwd=tempfile.mkdtemp(dir=self.project.parent) if command == "init" else self.project,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if process.returncode and not self._is_baseline:
            raise SystemExit(f"{command} exited with status {process.returncode}:\n{process.stderr}")
        return None if process.returncode else (time.perf_counter() - start, process.stdout)

    def time_command(self, command: str, repeat_count: int) -> Timing | None:
        seconds = []
        for _ in range(repeat_count + 1):
            if not (result := self.run_command(command)):
                return None
            seconds.append(result[0])
        return Timing(seconds[0], statistics.median(seconds[1:]))

    def time_call(self, call: str, repeat_count: int) -> Timing | None:
        script = _CALL_TIMER.format(call=call, count=repeat_count + 1)
        if not (result := self.run_command(shlex.join(["python", "-c", script]))):
            return None
        seconds = json.loads(result[1])
        return Timing(seconds[0], statistics.median(seconds[1:]))


def _print_row(name: str, timings: list[Timing | None]) -> None:
    cells = [f"{1000 * s:,.2f}" if s < 0.01 else f"{1000 * s:,.0f}" for t in timings if t for s in t]
    if len(timings) == 2:
        ours, baseline = timings
        cells += [f"{baseline.warm_seconds / ours.warm_seconds:,.1f}"] if ours and baseline else ["-"] * 3
    print(f"{name:<40}" + "".join(f"{cell:>15}" for cell in cells), flush=True)


def _time_runs(installations: list[Installation], archive_size: int, has_game: bool) -> list[Timing | None]:
    """The warm run has nothing to do."""
    timings = []
    for installation in installations:
        installation.write_project(archive_size, has_game)
        timings.append(installation.time_command("run --cores 2", 1))
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", nargs="?", type=Path, help="the bin directory of another installation")
    parser.add_argument("--only", default="", metavar="TEXT", help="time the cases whose names contain this")
    parser.add_argument("--repeats", type=int, default=2, help="warm uses of each command")
    parser.add_argument(
        "--large-archive", action="store_true", help=f"also run {_LARGE_ARCHIVE_SIZE:,} puzzles"
    )
    options = parser.parse_args()
    bin_directories = [
        Path(sys.executable).parent,
        *([options.baseline.absolute()] if options.baseline else []),
    ]
    with tempfile.TemporaryDirectory() as directory:
        installations = [
            Installation(path, Path(directory, str(index)), index > 0)
            for index, path in enumerate(bin_directories)
        ]
        _time_runs(installations, 1, has_game=True)  # compiles the kernels
        headings = [
            "cold ms",
            "warm ms",
            *["baseline cold", "baseline warm", "warm ratio"] * bool(options.baseline),
        ]
        print(" " * 40 + "".join(f"{heading:>15}" for heading in headings))
        if options.large_archive:
            _print_row(
                f"run, {_LARGE_ARCHIVE_SIZE:,} puzzles", _time_runs(installations, _LARGE_ARCHIVE_SIZE, False)
            )
        _print_row(
            f"run, a game and {_ARCHIVE_SIZE:,} puzzles", _time_runs(installations, _ARCHIVE_SIZE, True)
        )
        for installation in installations:
            installation.run_command("query 'SELECT word FROM openers_greedy' --output guesses.txt")
        cases = [(name, Installation.time_command, text, options.repeats) for name, text in _COMMANDS.items()]
        cases += [
            (f"puzzlemill.{name}", Installation.time_call, text, 3 * options.repeats)
            for name, text in _CALLS.items()
        ]
        for name, time_case, text, repeat_count in cases:
            if options.only in name:
                for installation in installations:
                    installation.clear_cached_words()
                _print_row(
                    name, [time_case(installation, text, repeat_count) for installation in installations]
                )


if __name__ == "__main__":
    main()
