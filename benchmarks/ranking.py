"""Prove the best 100 openers in a whole run, and compare the ranking with Alex Selby's proven totals.

With alex1770/wordle's executable, also time it on the best ten openers of normal mode.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl

from benchmarks.best_opener import compile_kernels
from benchmarks.reference import proven_totals
from benchmarks.runs import PUZZLEMILL, file_game, measured_run, write_config
from benchmarks.selby import ORIGINAL, run_peer
from puzzlemill.wordle.rules import Mode

_RANK_COUNT = 100


def measure_ranking(mode: Mode, cores: int) -> float:
    """Return the elapsed seconds of a run in an empty directory, and exit if a rank or total differs."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        write_config(
            directory, file_game(*ORIGINAL, depth=None, mode=mode, simulate={"best_opener": _RANK_COUNT})
        )
        seconds, _ = measured_run(directory, cores)
        ranking, simulations = (
            pl.read_parquet(directory / f"artifacts/wordle/game/{table}.parquet")
            for table in ("best_opener", "simulations")
        )
    totals = proven_totals(mode)
    ranks = {opener: 1 + sum(other < total for other in totals.values()) for opener, total in totals.items()}
    expected = sorted((rank, opener, totals[opener]) for opener, rank in ranks.items() if rank <= _RANK_COUNT)
    if (actual := ranking.drop_nulls("rank")["rank", "opener", "least_total"].rows()) != expected:
        raise SystemExit(f"{mode}: these rows are in only one ranking: {sorted({*actual} ^ {*expected})}")
    if simulations["opener", "total_guesses"].rows() != [row[1:] for row in expected]:
        raise SystemExit(f"{mode}: the simulations differ from the ranking")
    print(
        f"{mode}: {len(expected)} ranked openers equal the proven ones, in {seconds:.0f} s on {cores} cores",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path)
    parser.add_argument("--modes", nargs="+", choices=["normal", "hard"], default=["normal", "hard"])
    parser.add_argument("--cores", type=int, default=2)
    arguments = parser.parse_args()
    compile_kernels(PUZZLEMILL, arguments.cores)
    for mode in arguments.modes:
        seconds = measure_ranking(mode, arguments.cores)
        if arguments.peer and mode == "normal":
            _, peer_seconds = run_peer(arguments.peer, ORIGINAL, list(proven_totals(mode))[:10])
            print(f"peer, ten openers: {peer_seconds:.0f} s; ratio of ours: {seconds / peer_seconds:.2f}")


if __name__ == "__main__":
    main()
