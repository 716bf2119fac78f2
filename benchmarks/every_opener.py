"""Prove every opener's optimal total, and compare each with alex1770/wordle's `results_easy_nyt20220316`.

Openers are taken in a seeded random order, so any prefix is a fair sample. Each result is appended to the
progress file, and a later run resumes from it.
"""

import argparse
import csv
import random
import time
from pathlib import Path

from benchmarks.reference import ranked_layout, reference_game
from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.strategies.least_guesses import Searcher


def read_peer_totals(path: Path) -> dict[str, int]:
    """Each line is an opener, its mean and its total."""
    return {word: int(total) for word, _, total in map(str.split, path.read_text().splitlines())}


def read_progress(path: Path) -> dict[str, tuple[int, float]]:
    """Return each finished opener's total and processor seconds, and drop a line that was cut short."""
    content = path.read_text() if path.is_file() else ""
    complete = content[: content.rfind("\n") + 1]
    if complete != content:
        path.write_text(complete)
    return {word: (int(total), float(seconds)) for word, total, seconds in csv.reader(complete.splitlines())}


def prove_totals(openers: list[str], progress_path: Path, threads: int, memo_mb: int) -> None:
    layout = ranked_layout(reference_game(answers="answers_2309"))
    searcher = Searcher(layout, memo_mb=memo_mb)
    searcher.cost_under(layout.guesses[0], 1)  # compiles

    def prove_total(opener: str) -> str:
        started = time.thread_time()
        total = searcher.cost_under(opener)
        return f"{opener},{total},{time.thread_time() - started:.3f}"

    with progress_path.open("a") as file:
        for line in map_in_threads(prove_total, openers, threads):
            print(line, file=file, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the peer's file of totals")
    parser.add_argument("progress", type=Path, help="a CSV file to append to, and to resume from")
    parser.add_argument("--count", type=int, help="take only the first COUNT openers of the random order")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--memo-mb", type=int, default=1024)
    arguments = parser.parse_args()
    expected = read_peer_totals(arguments.results)
    openers = random.Random(arguments.seed).sample(sorted(expected), len(expected))[: arguments.count]
    finished = read_progress(arguments.progress)
    if remaining := [opener for opener in openers if opener not in finished]:
        prove_totals(remaining, arguments.progress, arguments.threads, arguments.memo_mb)
    finished = read_progress(arguments.progress)
    if mismatches := [opener for opener in openers if finished[opener][0] != expected[opener]]:
        details = (f"{word}: ours {finished[word][0]}, the peer's {expected[word]}" for word in mismatches)
        raise SystemExit("\n".join(details))
    seconds = sum(finished[opener][1] for opener in openers)
    print(
        f"{len(openers):,} of {len(expected):,} totals proven, all equal to the peer's; "
        f"{seconds:,.0f} core-seconds, {seconds / len(openers):.2f} an opener"
    )


if __name__ == "__main__":
    main()
