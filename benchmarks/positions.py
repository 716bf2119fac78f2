"""The position API on the default game.

`rewards [GAMES]` times each turn of `compute_reward` for random legal guesses.
`values` times `suggest` in small positions, and `evaluate_guesses` after usual openers.
`stage [COUNT]` times a run that adds the `positions` stage to a built game.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import puzzlemill
from benchmarks.runs import measured_run, write_config
from puzzlemill.disk.locations import DEFAULT_CONFIG
from puzzlemill.quick.games import load_game
from puzzlemill.wordle.playing.situation import fitting
from puzzlemill.wordle.reviews.review import compute_clues


def measure_cpu_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def time_rewards(game_count: int = 300) -> None:
    """A turn's time is that of the call that adds it to the game, since earlier turns are cached."""
    analyzer, rng = load_game(DEFAULT_CONFIG, None).get_analyzer(), random.Random(0)
    game, seconds, are_exact = analyzer.game, [], []
    puzzlemill.compute_reward("fuzzy mamma queue", "cocoa", config=DEFAULT_CONFIG)
    for answer in rng.choices(game.answers, game.weights, k=game_count):
        guesses = rng.sample([word for word in game.guesses if word != answer], game.max_guesses)
        clues = compute_clues(guesses, answer, game)
        for turn, guess in enumerate(guesses):
            call = partial(puzzlemill.compute_reward, guesses[: turn + 1], answer, config=DEFAULT_CONFIG)
            seconds.append(measure_cpu_seconds(call))
            are_exact.append(analyzer.get_position(clues[:turn]).score_guess(guess).exact)
    figures = zip(("median", "95%", "99%", "worst"), np.quantile(seconds, [0.5, 0.95, 0.99, 1]), strict=True)
    print(
        f"{len(seconds):,} turns, CPU seconds:", ", ".join(f"{name} {value:.3f}" for name, value in figures)
    )
    estimate_shares = 1 - np.reshape(are_exact, (game_count, -1)).mean(axis=0)
    print("estimates by turn:", ", ".join(f"{share:.1%}" for share in estimate_shares))


def time_values() -> None:
    game, rng = load_game(DEFAULT_CONFIG, None).game, random.Random(0)
    puzzlemill.suggest("slate:00222", config=DEFAULT_CONFIG)
    calls = []
    while len(calls) < 200:
        clues = compute_clues(rng.sample(game.guesses, 2), rng.choice(game.answers), game)
        if fitting(game.answers, clues, game.alphabet).all(axis=0).sum() == 8:
            calls.append(partial(puzzlemill.suggest, list(map(str, clues)), config=DEFAULT_CONFIG))
    for label in ("new", "asked before"):
        print(
            f"suggest, 8 words, {label}: median {1000 * np.median([*map(measure_cpu_seconds, calls)]):.2f} ms"
        )
    for clue in ("slate:00100", "slate:00000", "adieu:10000"):
        position, start, cpu_start = (
            puzzlemill.Position(clue, config=DEFAULT_CONFIG),
            time.time(),
            time.process_time(),
        )
        frame = position.evaluate_guesses()
        times = f"{time.time() - start:.1f} s, {time.process_time() - cpu_start:.1f} s of CPU"
        exact_count, word_count = frame["exact"].sum(), len(position.candidates)
        print(f"{clue}, {word_count} words: {exact_count:,} of {len(frame):,} exact in {times}")


def time_stage(count: int = 50_000) -> None:
    with tempfile.TemporaryDirectory() as name:
        directory, game = Path(name), {"preset": "nyt", "depth": None, "simulate": {}}
        # One position has the words built and the kernels compiled.
        write_config(directory, {"wordle": {"g": game | {"positions": {"count": 1}}}})
        measured_run(directory)
        write_config(directory, {"wordle": {"g": game | {"positions": {"count": count}}}})
        cpu_start = sum(os.times()[2:4])
        seconds, megabytes = measured_run(directory)
        rows = puzzlemill.Artifacts(directory / "artifacts").table("positions").collect()
        print(
            f"{len(rows):,} positions: {seconds:.0f} s, {sum(os.times()[2:4]) - cpu_start:.0f} s of CPU,",
            end=" ",
        )
        print(f"{megabytes:,.0f} MB; {rows['exact'].mean():.2%} exact")
        print("by clue count:", sorted(rows["guesses"].list.len().value_counts().rows()))
        print("median candidates:", rows["candidate_count"].median())


if __name__ == "__main__":
    command, *counts = sys.argv[1:]
    {"rewards": time_rewards, "values": time_values, "stage": time_stage}[command](*map(int, counts))
