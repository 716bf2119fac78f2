"""Check `optimal` and `lookahead` against the proven totals, or race alex1770/wordle's executable."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.reference import proven_totals, ranked_layout, reference_game
from benchmarks.runs import file_game, measured_run, write_config
from benchmarks.selby import ORIGINAL, TODAYS, random_openers, run_peer, show_ratio
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.settings import Simulate
from puzzlemill.wordle.strategies.least_guesses import Searcher


def totals(game: Game, openers: list[str], width: int | None = None, threads: int = 1) -> list[int | None]:
    """From the word lists on: the matrix, the order of guesses, the search and the trees."""
    searcher = Searcher(ranked_layout(game), width, threads, memo_mb=256)
    return [tree and int(tree.nodes["turn"][tree.won_at].sum()) for tree in searcher.trees(openers)]


def check() -> None:
    for mode in ("normal", "hard"):
        game, proven = reference_game(mode), proven_totals(mode)
        started = time.perf_counter()
        found = totals(game, list(proven), threads=2)
        if found != list(proven.values()):
            raise SystemExit(f"{mode}: {found} are not the proven totals")
        print(f"{mode}: all {len(proven)} proven totals reproduced in {time.perf_counter() - started:.0f} s")
        played = totals(game, list(proven)[:20], Simulate().width, threads=2)
        excess = [total and total - best for total, best in zip(played, proven.values(), strict=False)]
        print(f"{mode}: lookahead exceeds the best 20 by {excess}")
    print("hard, five guesses: PALET and SALET total", totals(reference_game("hard", 5), ["palet", "salet"]))


def _whole_run(openers: list[str]) -> float:
    """Seconds on the clock for `puzzlemill run --cores 1` in an empty folder: the median of five runs."""
    times = []
    for optimal in [["parse clint"], *[openers] * 5]:  # the first compiles
        with tempfile.TemporaryDirectory() as folder:
            write_config(Path(folder), file_game(*ORIGINAL, depth=None, simulate={"optimal": optimal}))
            times.append(measured_run(Path(folder), cores=1)[0])
    return median(times[1:])


RACES = {
    "ten": lambda: ("normal", ORIGINAL, list(proven_totals("normal"))[:10]),
    "hard_ten": lambda: ("hard", ORIGINAL, list(proven_totals("hard"))[:10]),
    "tarse": lambda: ("normal", TODAYS, ["tarse"]),
    "random": lambda: ("normal", ORIGINAL, random_openers(20)),
}


def race(peer: Path, name: str) -> None:
    mode, lists, openers = RACES[name]()
    totals(reference_game(mode), ["salet"])  # compiles
    theirs, peer_time = run_peer(peer, lists, openers, *["-H"] * (mode == "hard"))
    started = time.process_time()
    ours = totals(reference_game(mode, 6, *lists), openers)
    our_time = time.process_time() - started
    if ours != theirs:
        raise SystemExit(f"the peer has {theirs}, and we have {ours}")
    show_ratio(name, peer_time, our_time)
    if name == "ten":
        show_ratio("ten, as a whole run", peer_time, _whole_run(openers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path)
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    given = parser.parse_args()
    for chosen in given.races if given.peer else ():
        race(given.peer, chosen)
    if not given.peer:
        check()
