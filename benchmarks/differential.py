"""Compare the searches with brute force on many seeded games of rhyming families."""

import argparse
import time
from collections import Counter

from tests.differential import find_mismatches, generate_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--openers", type=int, default=40, help="sampled in each game")
    parser.add_argument("--differing", type=int, default=1, help="letters in which a family's words differ")
    parser.add_argument("--max-answers", type=int, default=55, help="the brute force slows steeply with it")
    options, totals = parser.parse_args(), Counter()
    for seed in range(options.first_seed, options.first_seed + options.games):
        game = generate_game(seed, (25, options.max_answers), differing_count=options.differing)
        totals[game.mode] += 1
        for mismatch in find_mismatches(game, seed, options.openers, is_lowered=seed % 2 == 1):
            totals["mismatches"] += 1
            print(f"seed {seed}: (query, opener, actual, expected) = {mismatch}", flush=True)
        if (seed + 1) % 250 == 0:
            print(f"to seed {seed}: {dict(totals)}", flush=True)
    print(f"{dict(totals)}: {totals['mismatches']} mismatches in {time.process_time():.0f} core-seconds")
    raise SystemExit(totals["mismatches"] > 0)


if __name__ == "__main__":
    main()
