"""Time whole runs of the `nyt` preset beside another version's `puzzlemill` executable.

default: the default config.
morning: the proof of the best opener on 2026-11-01, given the past answers.
proof:   the same without past answers.
"""

import argparse
import os
import tempfile
from pathlib import Path

import polars as pl

from benchmarks.best_opener import compile_kernels
from benchmarks.fit_forecast import read_record
from benchmarks.runs import PUZZLEMILL, measured_run, write_config

CASES = ("default", "morning", "proof")


def time_case(command: list[str], case: str) -> tuple[float, float, str]:
    """The wall and processor seconds of a run in an empty directory, and its verdict."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        game = {"preset": "nyt", "depth": None, "simulate": {"best_opener": True}}
        if case == "morning":
            pl.DataFrame(read_record(), ["date", "word"], orient="row").write_csv(directory / "past.csv")
            game["past_answers"] = {"file": "past.csv", "before": "2026-11-01"}
        if case != "default":
            write_config(directory, {"wordle": {"english": game}})
        before = os.times()
        wall_seconds, _ = measured_run(directory, command=command)
        after = os.times()
        verdict = pl.read_parquet(directory / "artifacts/wordle/english/recommendation.parquet")[
            "verdict"
        ].item()
    user_seconds = after.children_user - before.children_user
    return wall_seconds, user_seconds + after.children_system - before.children_system, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES[:2])
    arguments = parser.parse_args()
    commands = {"this version": PUZZLEMILL, "baseline": [str(arguments.baseline.absolute())]}
    for command in commands.values():
        compile_kernels(command, 2)
        time_case(command, "default")  # compiles the remaining kernels
    for case in arguments.cases:
        results = {version: time_case(command, case) for version, command in commands.items()}
        for version, (wall_seconds, processor_seconds, verdict) in results.items():
            print(f"{case}, {version}: {wall_seconds:.1f} s, {processor_seconds:.1f} s of CPU. {verdict}")
        print(
            f"{case}: {results['this version'][0] / results['baseline'][0]:.2f} times the baseline's time",
            flush=True,
        )


if __name__ == "__main__":
    main()
