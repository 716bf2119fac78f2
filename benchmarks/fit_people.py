"""Fit the model behind `difficulty` on the games before 2025, and rewrite its coefficients.

The argument is the folder `data/wordle/guesses_by_round/normal` of
github.com/crtez/is_wordle_harder_or_am_i_just_stupid at 778c8d6.
"""

import json
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.people import LAST_FITTED_DAY, crowd_days, english_words, shares_still_playing
from benchmarks.reference import csv_rows
from puzzlemill.disk.locations import PACKAGE
from puzzlemill.wordle.difficulty.coefficients import FAVOURITE_OPENERS
from puzzlemill.wordle.difficulty.rating import finding_rates, still_playing
from puzzlemill.wordle.difficulty.vocabulary import Vocabulary, read_vocabulary
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.words.alphabet import LETTERS

FAVOURITES = 100
POSITIONS_A_DAY = 100
WORDS_A_DAY = 40
PLAYERS = 1000
# Each habit's starting value, and the step by which its slope is measured.
_IN_BOTH_MODES = {"slip": (0.05, 0.001), "edge": (1.5, 0.01)}
HABITS = {
    "normal": {"explore": (0, 0.5), "explore_when_green": (-4, 1), **_IN_BOTH_MODES},
    "hard": _IN_BOTH_MODES,
}


def logit_step(features: np.ndarray, odds: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Newton's, for a conditional logit. The arrays are [choice, word, …], with the odds as they stand."""
    shares, totals = odds / odds.sum(axis=1, keepdims=True), counts.sum(axis=1, keepdims=True)
    centred = features - (shares[..., None] * features).sum(axis=1, keepdims=True)
    centred = centred.reshape(-1, features.shape[-1])
    step = np.linalg.solve(centred.T * (shares * totals).ravel() @ centred, counts.ravel() @ centred)
    return step / max(1, np.abs(step).max())


def named(vocabulary: Vocabulary, beta: np.ndarray) -> dict[str, float]:
    return dict(zip(vocabulary.features.columns, beta.round(3).tolist(), strict=True))


def fit_opening(vocabulary: Vocabulary, shares: dict[str, float]) -> dict[str, float]:
    x, counts = vocabulary.features.to_numpy(), np.array([shares.get(word, 0) for word in vocabulary.words])
    beta = np.zeros(x.shape[1])
    for _ in range(30):
        beta += logit_step(x[None], np.exp(x @ beta)[None], counts[None])
    return named(vocabulary, beta)


def third_turns(words: list[str], folder: Path) -> Iterator[tuple[int, list[np.ndarray], np.ndarray]]:
    """For each day: its answer, the words that fit in a sample of positions, and the shares of guesses.

    Guesses are counted by turn and not by game, so a position joins one of the day's openers to one of
    its second guesses that fit.
    """
    codes, random = np.vstack(list(feedback_blocks(words, words))), np.random.default_rng(0)
    for day, word in crowd_days("normal", last=LAST_FITTED_DAY)["date", "answer"].iter_rows():
        turns = json.loads((folder / f"guesses-by-round-normal-{day}-{word}.json").read_text())[:3]
        first, second, third = (np.array([turn.get(w, 0) for w in words], float) for turn in turns)
        answer, positions = words.index(word), []
        first[answer] = second[answer] = 0
        for opener in random.choice(len(words), POSITIONS_A_DAY, p=first / first.sum()):
            fitting = np.flatnonzero(codes[opener] == codes[opener, answer])
            if second[fitting].any():
                guess = random.choice(fitting, p=second[fitting] / second[fitting].sum())
                positions.append(fitting[codes[guess, fitting] == codes[guess, answer]])
        yield answer, positions, third / third.sum()


def fit_appeal(vocabulary: Vocabulary, folder: Path) -> dict[str, float]:
    """On wrong third guesses, so that no word's appeal is learnt from the day on which it was the answer.

    Each day gives the words that most often fit: their counts owe least to guesses that ignore a clue.
    """
    x, days = vocabulary.features.to_numpy(), list(third_turns(vocabulary.words.to_list(), folder))
    beta = np.zeros(x.shape[1])
    for _ in range(10):
        appeal, choices = np.exp(x @ beta), []
        for answer, positions, shares in days:
            exposure = np.zeros(len(x))
            for fitting in positions:
                exposure[fitting] += 1 / appeal[fitting].sum()
            exposure[answer] = 0
            top = np.argsort(-exposure, kind="stable")[:WORDS_A_DAY]
            choices.append((x[top], exposure[top] * appeal[top], shares[top] * (exposure[top] > 0)))
        beta += logit_step(*map(np.array, zip(*choices, strict=True)))
    return named(vocabulary, beta)


def fit_habits(vocabulary: Vocabulary, mode: str, **coefficients: dict[str, float]) -> dict[str, float]:
    """By Gauss-Newton, on each day's mean, its shares still playing after each turn, and its losses."""
    days = crowd_days(mode, last=LAST_FITTED_DAY)

    def targets(playing: np.ndarray) -> np.ndarray:
        # Losses are mostly near zero, and their root spreads them as widely as the other shares.
        return np.concatenate([playing.sum(axis=0) / 1.5, *playing[1:-1], np.sqrt(playing[-1])])

    @cache
    def rates(**exploring: float) -> np.ndarray:
        return finding_rates(vocabulary, days["answer"].to_list(), exploring, 6, PLAYERS, **coefficients)

    def predicted(values: np.ndarray) -> np.ndarray:
        habits = dict(zip(HABITS[mode], values, strict=True))
        exploring = {name: value for name, value in habits.items() if name not in _IN_BOTH_MODES}
        return targets(still_playing(rates(**exploring), habits))

    values, steps = np.array(list(HABITS[mode].values())).T
    for _ in range(6):
        here = predicted(values)
        slopes = np.array([predicted(values + step) - here for step in np.diag(steps)]).T / steps
        values = values + np.linalg.lstsq(slopes, targets(shares_still_playing(days)) - here)[0]
    return dict(zip(HABITS[mode], values.round(3).tolist(), strict=True))


def main() -> None:
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    openers = pl.DataFrame(csv_rows("wordle/crowd_openers.csv")).cast({"count": int})
    shares = dict(openers.with_columns((pl.col("count") / pl.col("count").sum()).round(5)).iter_rows())
    # In place, so that the rest is fitted with the new favourites.
    FAVOURITE_OPENERS.clear()
    FAVOURITE_OPENERS.update(list(shares.items())[:FAVOURITES])
    vocabulary = read_vocabulary(english_words(), [], "en", LETTERS)
    appeal, opening = fit_appeal(vocabulary, Path(sys.argv[1])), fit_opening(vocabulary, shares)
    habits = {mode: fit_habits(vocabulary, mode, appeal=appeal, opening=opening) for mode in HABITS}
    fitted = {"APPEAL": appeal, "OPENING": opening, "HABITS": habits, "FAVOURITE_OPENERS": FAVOURITE_OPENERS}
    text = f'"""Written by `python -m benchmarks.fit_people`, from games played up to {LAST_FITTED_DAY}."""\n'
    for name, values in fitted.items():
        lines = "".join(f'    "{key}": {json.dumps(value)},\n' for key, value in values.items())
        text += f"\n{name} = {{\n{lines}}}\n"
    (PACKAGE / "wordle/difficulty/coefficients.py").write_text(text)
    print(appeal, opening, habits, sep="\n")


if __name__ == "__main__":
    main()
