"""Time whole runs that prove the best of all openers, beside another version's `puzzlemill` executable."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.runs import PUZZLEMILL, file_game, measured_run, write_config
from benchmarks.selby import ORIGINAL, TODAYS

# Each game's best opener and expected guesses. Alex Selby proved both.
RESULTS = {
    "3158": ("tarse", f"{11_219 / 3158:.6f}"),
    "2315": ("salet", f"{7920 / 2315:.6f}"),
}


def build_config(name: str) -> dict[str, Any]:
    return file_game(*(TODAYS if name == "3158" else ORIGINAL), depth=None, simulate={"best_opener": True})


def timed_proof(command: list[str], config: dict[str, Any], cores: int) -> tuple[float, str, float]:
    """Seconds on the clock for a run in an empty folder, with the best opener and its expected guesses."""
    with tempfile.TemporaryDirectory() as folder:
        write_config(Path(folder), config)
        seconds, _ = measured_run(Path(folder), cores, command)
        proof = pl.read_parquet(Path(folder, "artifacts/wordle/game/best_opener.parquet"))
    return seconds, *proof.filter(status="best")["opener", "least_expected"].row(0)


def compile_kernels(command: list[str], cores: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (words := Path(folder, "words.txt")).write_text("fight\nflame\nlight\nmight\n")
        timed_proof(
            command, file_game(str(words), str(words), depth=None, simulate={"best_opener": True}), cores
        )


def race(commands: dict[str, list[str]], name: str, cores: int) -> None:
    times, (best, expected) = {}, RESULTS[name]
    for version, command in commands.items():
        times[version], opener, found = timed_proof(command, build_config(name), cores)
        if (opener, f"{found:.{len(expected) - 2}f}") != (best, expected):
            raise SystemExit(f"{name}: {version} gives {opener} {found}, and not {best} {expected}")
        print(f"{name}: {version} proves {opener} {expected} in {times[version]:.1f} s", flush=True)
    if "baseline" in times:
        print(f"{name}: {times['baseline'] / times['this version']:.2f} times as fast", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", nargs="?", type=Path)
    parser.add_argument("--games", nargs="+", choices=RESULTS, default=list(RESULTS))
    parser.add_argument("--cores", type=int, default=2)
    given = parser.parse_args()
    versions = {"this version": PUZZLEMILL}
    if given.baseline:
        versions["baseline"] = [str(given.baseline.absolute())]
    for each in versions.values():
        compile_kernels(each, given.cores)
    for chosen in given.games:
        race(versions, chosen, given.cores)
