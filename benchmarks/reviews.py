"""Reviewing a log on the default game: the run that adds it to a built game, then one that adds a game to it.

Give a number of games to play as people might, or the folder `content/w` of tphummel/wordle.
With `python`, it times `puzzlemill.review` on such games instead.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

import puzzlemill
from benchmarks.reference import csv_rows
from benchmarks.runs import measured_run, write_config
from puzzlemill.disk.locations import DEFAULT_CONFIG
from puzzlemill.quick.on_demand import OnDemand
from puzzlemill.wordle.matrix import feedback_blocks

# How often the second and third guesses are popular words, whatever the clues.
_HABIT = {2: 0.25, 3: 0.05}


def human_like(count: int) -> Iterator[tuple[list[str], str]]:
    """Real days' answers and the crowd's openers. Later guesses fit the clues, the likelier the oftener."""
    game, chance = OnDemand(DEFAULT_CONFIG).game(None)[0], np.random.default_rng(0)
    days = [row["word"] for row in csv_rows("wordle/answers_by_date.csv")]
    weight = dict.fromkeys(days, game.weights.min()) | dict(zip(game.answers, game.weights, strict=True))
    known, weights = list(weight), np.array(list(weight.values()))
    codes = dict(zip(game.guesses, np.concatenate(list(feedback_blocks(game.guesses, known))), strict=True))
    crowd = {row["word"]: int(row["count"]) for row in csv_rows("wordle/crowd_openers.csv")}
    openers, counts = [word for word in crowd if word in codes], [crowd[w] for w in crowd if w in codes]
    habits = chance.choice(openers, (count, 3), p=np.array(counts) / sum(counts)).tolist()
    for habit, answer in zip(habits, chance.choice(days, count).tolist(), strict=True):
        played, left, place = habit[:1], np.arange(len(known)), known.index(answer)
        while played[-1] != answer and len(played) < game.max_guesses:
            left = left[codes[played[-1]][left] == codes[played[-1]][place]]
            if chance.random() < _HABIT.get(len(played) + 1, 0) and habit[len(played)] not in played:
                played.append(habit[len(played)])
            else:
                played.append(known[chance.choice(left, p=weights[left] / weights[left].sum())])
        yield played, answer


def _timed_run(folder: Path, label: str) -> None:
    before, shards = os.times(), set(folder.rglob("reviewed/*.parquet"))
    seconds, megabytes = measured_run(folder)
    worked = sum(os.times()[2:4]) - sum(before[2:4])
    new = len(set(folder.rglob("reviewed/*.parquet")) - shards)
    print(f"{label}: {seconds:.0f} s, {worked:.0f} s of processor, {megabytes:,.0f} MB; shards: {new}")


def time_runs(log: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, game = Path(name), {"preset": "nyt", "depth": None, "simulate": {}}
        (first := folder / "first.txt").write_text("slate carom cocoa\n")
        # One game has the words built and the kernels compiled.
        write_config(folder, {"wordle": {"g": game | {"reviews": first.name}}})
        measured_run(folder)
        if log.isdigit():
            lines = (f"{' '.join(played)} = {answer}\n" for played, answer in human_like(int(log)))
            (path := folder / "games.txt").write_text("".join(lines))
        else:
            path = Path(log).resolve()
        reviews = {"file": [str(path), first.name], "include": "index.md"}
        write_config(folder, {"wordle": {"g": game | {"reviews": reviews}}})
        _timed_run(folder, "the log")
        turns = puzzlemill.Artifacts(folder / "artifacts").table("reviews").collect()
        games, later = turns["game_number"].n_unique(), turns.filter(pl.col("turn") > 1)
        print(f"{games - 1:,} games, {turns['error'].count():,} with errors; {len(later):,} later turns,")
        print(f"of which {(~later['exact']).sum():,} are not exact; least cost {turns['cost'].min()}")
        first.write_text("slate carom cocoa\nadieu story thing might\n")
        _timed_run(folder, "one more game")


def time_calls(count: int = 1000) -> None:
    seconds = []
    for played, answer in [*(games := list(human_like(count))), *games[-100:]]:
        started = time.process_time()
        puzzlemill.review(played, answer, config=DEFAULT_CONFIG)
        seconds.append(time.process_time() - started)
    print(f"the first call: {seconds[0]:.1f} s of processor")
    for label, part in {"new games": seconds[count // 2 : count], "games again": seconds[count:]}.items():
        median, slow, mean = 1000 * np.array([*np.quantile(part, [0.5, 0.9]), np.mean(part)])
        print(f"{label}: median {median:.1f} ms, 90% under {slow:.1f} ms, mean {mean:.1f} ms")


if __name__ == "__main__":
    if sys.argv[1:] == ["python"]:
        time_calls()
    else:
        time_runs(sys.argv[1])
