"""How a run's cost grows: with 2 and 20 small games, or with a game for each of Hugo0/wordle's lists."""

import argparse
import random
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.reference import word_list
from benchmarks.runs import from_files, measured_run, write_config


def _small_games(folder: Path, count: int) -> dict[str, Any]:
    """Each has 300 words of its own."""
    lists = {f"game{seed}": folder / f"{seed}.txt" for seed in range(count)}
    for seed, path in enumerate(lists.values()):
        path.write_text("\n".join(random.Random(seed).sample(word_list("answers_2315"), 300)))
    return {"dictionaries": from_files(**lists), "wordle": {name: {"guesses": name} for name in lists}}


def _languages(folder: Path, checkout: Path) -> dict[str, Any]:
    """Each list is in the order of its days, so its first 1,000 words are the answers."""
    dictionaries, games = {}, {}
    for words in sorted(checkout.resolve().glob("webapp/data/languages/*/*_5words.txt")):
        code = words.parent.name
        letters = words.with_name(f"{code}_characters.txt").read_text("utf-8").split()
        spelling = {
            "language": code,
            "accents": "keep",
            "alphabet": "code_points" if code == "ko" else letters,
        }
        (folder / words.name).write_text("\n".join(words.read_text("utf-8").split()[:1000]), "utf-8")
        dictionaries[code] = spelling | {"sources": [{"file": str(words)}]}
        dictionaries[f"{code}_answers"] = spelling | {"sources": [{"file": words.name}]}
        games[code] = {"guesses": code, "answers": f"{code}_answers"}
    return {"dictionaries": dictionaries, "wordle": games}


def _time(folder: Path, config: dict[str, Any]) -> float:
    write_config(folder, config)
    (seconds, megabytes), (idle, _) = measured_run(folder), measured_run(folder)
    print(f"{len(config['wordle'])} games: {seconds:.1f} s, {megabytes:,.0f} MB; then idle, {idle:.1f} s")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, help="of Hugo0/wordle")
    checkout, seconds = parser.parse_args().checkout, {}
    for count in [0] if checkout else (1, 2, 20):  # the first compiles
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            seconds[count] = _time(
                folder, _languages(folder, checkout) if checkout else _small_games(folder, count)
            )
    if not checkout:
        print(f"twenty take {seconds[20] / seconds[2]:.1f} times as long as two")


if __name__ == "__main__":
    main()
