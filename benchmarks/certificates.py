"""Time the run that adds a certificate to a finished verdict: writing it, checking it and publishing it."""

import argparse
import os
import tempfile
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.runs import file_game, measured_run, write_config
from benchmarks.selby import ORIGINAL

_BEST_OF_ALL = {"depth": None, "simulate": {"best_opener": True}}
CASES = ("default", "best", "salet", "salet_hard")
# Alex Selby's proven totals on the original lists.
_TOTALS = {"salet": 7920, "salet_hard": 8122}


def build_config(case: str) -> dict[str, Any]:
    if case in _TOTALS:
        return file_game(*ORIGINAL, mode="hard" if case == "salet_hard" else "normal", **_BEST_OF_ALL)
    return {"wordle": {"game": {"preset": "nyt", **(_BEST_OF_ALL if case == "best" else {})}}}


def time_run(directory: Path, config: dict[str, Any]) -> str:
    write_config(directory, config)
    before = os.times()
    seconds, megabytes = measured_run(directory)
    core_seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{seconds:.0f} s, {core_seconds:.0f} core-seconds, {megabytes:.0f} MB"


def measure_case(case: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        directory, config = Path(name), build_config(case)
        print(f"{case}: the verdict takes {time_run(directory, config)}", flush=True)
        config["wordle"]["game"]["certificate"] = True
        print(f"{case}: its certificate takes {time_run(directory, config)}")
        path = directory / "artifacts/wordle/game/certificate.parquet"
        verdict = pl.read_parquet(path.with_name("recommendation.parquet")).row(0, named=True)
        row_count = pl.scan_parquet(path).select(pl.len()).collect().item()
        print(
            f"{case}: {row_count:,} claims in {path.stat().st_size / 1e6:.1f} MB. {verdict['verdict']}",
            flush=True,
        )
    if not verdict["certified"] or (
        case in _TOTALS
        and (verdict["opener"], round(verdict["expected_guesses"] * 2315)) != ("salet", _TOTALS[case])
    ):
        raise SystemExit(f"{case}: the verdict is not the expected one, or is not certified")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    for chosen in parser.parse_args().cases:
        measure_case(chosen)
