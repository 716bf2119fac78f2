"""What the report's quick estimate costs against optimal play, and how long a reader waits for it.

Deno plays every answer with the page's own script. Given a report.html, it takes that page's games.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from deno import find_deno_bin

from benchmarks.runs import measured_run, write_config

MOST_COST, MOST_SECONDS = 0.03, 1.0
_ORIGINAL = {"guesses": "wordle_guesses", "answers": "wordle_answers"}
# The commonest openers that leave the most to do, and FUZZY, which leaves far more.
GAMES = {
    "preset": ({"preset": "nyt"}, ["adieu", "audio", "stare", "fuzzy"]),
    "original": (_ORIGINAL, ["adieu", "stare"]),
    "hard": (_ORIGINAL | {"mode": "hard"}, ["audio", "salet"]),
    "strict": (_ORIGINAL | {"mode": "strict"}, ["salet"]),
}


def measure(report: Path) -> bool:
    command = [find_deno_bin(), "run", "--allow-read", str(Path(__file__).with_suffix(".js")), str(report)]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    rows = [json.loads(line) for line in lines]
    for row in rows:
        print(
            f"{row['game']}, {row['opener']}: {row['expected'] - row['optimum']:+.4f} guesses over the "
            f"optimum {row['optimum']:.4f}; {row['lost']} of {row['games']:,} answers lost, with a chance of "
            f"{row['risk']:.4%}; the longest wait {row['wait']:.2f} s"
        )
    return bool(rows) and all(
        row["expected"] - row["optimum"] <= MOST_COST and row["wait"] <= MOST_SECONDS for row in rows
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        if not sys.argv[1:]:
            games = {
                game: keys | {"depth": None, "simulate": {"optimal": openers}}
                for game, (keys, openers) in GAMES.items()
            }
            write_config(Path(name), {"wordle": games})
            measured_run(Path(name))
        if not measure(Path(sys.argv[1]) if sys.argv[1:] else Path(name, "artifacts/report.html")):
            raise SystemExit(f"missed: at most {MOST_COST} guesses and {MOST_SECONDS} s")


if __name__ == "__main__":
    main()
