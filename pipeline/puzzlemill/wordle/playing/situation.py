"""What is still possible and legal after some clues."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
lazy import polars as pl

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.openers.splits import measure_splits
from puzzlemill.wordle.playing.clues import contradiction, fewest_clues
from puzzlemill.wordle.rules import Clue
from puzzlemill.words.alphabet import LETTERS, Alphabet

Pool = Literal["current", "past", "unlisted"]
WHY_WIDER = {
    "past": "only past answers fit, so they are taken as possible again",
    "unlisted": "no listed answer fits, so every legal guess that does is taken as possible",
}


def fitting(words: Sequence[str], clues: Sequence[Clue], alphabet: Alphabet) -> Array:
    """[clue, word]: whether the word would give that feedback."""
    if not clues:
        return np.ones((0, len(words)), bool)
    codes = np.concatenate(list(feedback_blocks([clue.guess for clue in clues], words, alphabet=alphabet)))
    return np.asarray(codes == np.array([[int(clue.pattern, 3)] for clue in clues]))


def pools(game: Game) -> Iterator[tuple[Pool, Game]]:
    """Where the answer is sought, ever more widely: among those that are possible today, then with the past
    answers too, then among all legal guesses."""
    yield "current", game
    if not game.weights.all():
        weights = game.weights_before_past
        yield "past", replace(game, weights=np.ones(len(game.answers)) if weights is None else weights)
    weights = np.ones(len(game.guesses)) if game.guess_weights is None else game.guess_weights
    yield "unlisted", replace(game, answers=game.guesses, weights=weights)


def narrowest_pool(game: Game, clues: Sequence[Clue]) -> tuple[Pool, Game]:
    """The first pool in which some word fits the clues."""
    for pool, wider in pools(game):
        if (fitting(wider.answers, clues, game.alphabet).all(axis=0) & (wider.weights > 0)).any():
            return pool, wider
    if problem := contradiction(clues, game.alphabet):
        raise InputError(problem)
    fits = dict(zip(clues, fitting(game.guesses, clues, game.alphabet), strict=True))
    named = fewest_clues(clues, lambda some: not np.all([fits[clue] for clue in some], axis=0).any())
    raise InputError(
        f"none of the game's words fits {named}: its list lacks the answer, or a colour is wrong"
    )


def sort_by_entropy(game: Game, words: Sequence[str]) -> list[tuple[str, float, float]]:
    """Each word with its entropy and its chance of winning, in the order in which greedy would choose."""
    limits.GAME_GUESSES.check(len(words), "the game")
    size = f"{len(words):,} guesses by {len(game.answers):,} answers left"
    limits.MATRIX_CELLS.check(len(words) * len(game.answers), size)
    splits = measure_splits(replace(game, guesses=list(words)))
    chances = dict(zip(game.answers, (game.weights / game.weights.sum()).tolist(), strict=True))
    rows = [(w, bits, chances.get(w, 0.0)) for w, bits in zip(words, splits["entropy"].tolist(), strict=True)]
    return sorted(rows, key=lambda row: (-round(row[1], 9), -row[2], row[0]))


def rank_guesses(game: Game, guesses: Sequence[str] | None = None) -> pl.DataFrame:
    """`sort_by_entropy` as a frame, by default of every guess."""
    rows = sort_by_entropy(game, game.guesses if guesses is None else guesses)
    return pl.DataFrame(rows, ["word", "bits", "chance"], orient="row")


def rank_among(
    words: list[str], answers: list[str], weights: Sequence[float], alphabet: Alphabet = LETTERS
) -> list[str]:
    """Words by how good a guess each is."""
    game = Game(words, answers, np.array(weights), alphabet=alphabet)
    return [word for word, _, _ in sort_by_entropy(game, words)]
