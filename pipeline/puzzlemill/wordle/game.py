"""A game's words, weights and rules, and its layout for the engine."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.engine.packed import PackedGame, pack_game
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.rules import Mode
from puzzlemill.words.alphabet import LETTERS, Alphabet
from puzzlemill.words.arrays import number_tiles


@dataclass(frozen=True)
class Game:
    """Both lists are in code-point order, as in the feedback matrix, and every answer is a guess."""

    guesses: list[str]
    answers: list[str]
    weights: Array
    mode: Mode = "normal"
    max_guesses: int = 6
    # What players' commands fall back on when no answer of `weights` fits. None: all are equally likely.
    weights_before_past: Array | None = None  # [answer]
    guess_weights: Array | None = None  # [guess]
    alphabet: Alphabet = LETTERS

    @property
    def length(self) -> int:
        return self.alphabet.length(self.guesses[0])

    def replace_answers(self, answers: list[str], weights: Array) -> Game:
        """The game of one day, with this game's weights as `weights_before_past`."""
        static_weights = dict(zip(self.answers, self.weights.tolist(), strict=True))
        if self.guess_weights is not None:
            static_weights = (
                dict(zip(self.guesses, self.guess_weights.tolist(), strict=True)) | static_weights
            )
        before_past = np.array([static_weights[word] for word in answers])
        return replace(self, answers=answers, weights=weights, weights_before_past=before_past)


@dataclass(frozen=True)
class Layout:
    """A game as the engine numbers it. Answers of weight zero are left out."""

    game: Game
    guesses: list[str]
    positions: Array  # [answer] its place in the game's list
    packed: PackedGame = field(repr=False)

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.guesses)}

    @cached_property
    def units(self) -> int:
        """The weight of all answers, as the search counts it."""
        return int(self.packed.weight.sum())

    def opening(self, opener: str) -> list[int]:
        """An opener's words, by number. Several are a fixed opening, and are split by spaces."""
        words = opener.split(" ")
        if len(words) > 1 and self.game.mode != "normal":
            raise InputError(f"{opener!r} is a fixed opening, which {self.game.mode} mode does not allow")
        return [self.number_of[word] for word in words]


def lay_out(
    game: Game, order: list[str] | None = None, among: Array | None = None, compute_codes: bool = True
) -> Layout:
    """The engine breaks ties between guesses by `order`.

    `among` marks the only answers to lay out. A search finds the same for them as in the whole layout.
    Without `compute_codes`, the caller fills the rows of the feedback matrix that it needs.
    """
    guesses = order or game.guesses
    number_of = {word: number for number, word in enumerate(guesses)}
    by_weight = np.argsort(-game.weights, kind="stable")[: np.count_nonzero(game.weights)]
    kept = np.arange(len(by_weight)) if among is None else np.flatnonzero(among[by_weight])
    positions = by_weight[kept]
    answers = [game.answers[position] for position in positions]
    blocks = feedback_blocks(guesses, answers, alphabet=game.alphabet) if compute_codes else ()
    guess_of = np.array([number_of[answer] for answer in answers])
    tiles = number_tiles(guesses, game.alphabet)
    packed = pack_game(tiles, guess_of, game.weights[by_weight], kept, game.mode, blocks)
    return Layout(game, guesses, positions, packed)
