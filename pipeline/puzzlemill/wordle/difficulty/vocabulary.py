"""A game's words as people see them: which come to mind first, and which they open with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.difficulty.coefficients import FAVOURITE_OPENERS
from puzzlemill.words.alphabet import Alphabet
from puzzlemill.words.arrays import number_tiles
from puzzlemill.words.sources.packaged import packaged_entries
from puzzlemill.words.spelling import base_language

# Added to the counts of spellings, so that a handful of words cannot make one look usual or strange.
_SMOOTHING = 2.0


@dataclass(frozen=True)
class Vocabulary:
    words: pl.Series  # every legal guess
    tiles: Array  # [word, place]
    features: pl.DataFrame  # a row a word
    is_english: bool  # the five-letter game, whose word lists and favourite openers are known

    def odds(self, coefficients: Mapping[str, float]) -> Array:
        """[word] Whole numbers, so that their sums are exact in any order."""
        # polars would add the terms in an order that depends on the number of cores.
        score = np.sum([self.features[name].to_numpy() * value for name, value in coefficients.items()], 0)
        return np.asarray(np.ceil(np.exp(score - score.max()) * 2**30), np.int64)

    def opener_shares(self, coefficients: Mapping[str, float]) -> Array:
        """[word] The favourites have their own shares, and the other words divide the rest."""
        known = FAVOURITE_OPENERS if self.is_english else {}
        favourite = np.array([known.get(word, 0.0) for word in self.words.to_list()])
        others = self.odds(coefficients) * (favourite == 0)
        shares = favourite + (1 - favourite.sum()) * others / max(others.sum(), 1)
        return np.asarray(shares / shares.sum())


def repeats(tiles: Array) -> Array:
    """[word, place] Whether the word has had this tile already."""
    return np.stack([(tile == tiles[:, :place].T).any(axis=0) for place, tile in enumerate(tiles.T)], axis=1)


def _spelling_features(tiles: Array, familiarity: Array) -> dict[str, Array]:
    """How usual each word's spelling is among the familiar words, in any script."""
    length, is_new = tiles.shape[1], ~repeats(tiles)

    def sharing(keys: Array, weights: Array) -> Array:
        """For each key, the weight of all that equal it."""
        kind = np.unique(keys, return_inverse=True)[1]
        return np.asarray(np.bincount(kind.ravel(), weights.ravel())[kind])

    def surplus(found: Array, expected: Array) -> Array:
        return np.asarray(np.log((found + _SMOOTHING) / (expected + _SMOOTHING)).sum(axis=1))

    weights = np.repeat(familiarity[:, None], length, axis=1)
    commonness = np.log(sharing(tiles, weights * is_new) + _SMOOTHING)
    commonness -= np.average(commonness, weights=weights * is_new)
    placed = tiles.astype(np.int64) * length + np.arange(length)
    in_place = sharing(placed, weights)
    in_pair = sharing(placed[:, :-1] * (placed.max() + 1) + placed[:, 1:], weights[:, 1:])
    return {
        "repeated_letters": length - is_new.sum(axis=1),
        "common_letters": (commonness * is_new).sum(axis=1),
        "usual_places": surplus(in_place, sharing(tiles, weights) / length),
        "usual_pairs": surplus(in_pair, in_place[:, :-1] * in_place[:, 1:] / familiarity.sum()),
    }


@cache
def _english_list(packaged: str) -> list[str]:
    return packaged_entries(packaged, "en")


def read_vocabulary(
    guesses: pl.DataFrame, answers: Sequence[str], language: str, alphabet: Alphabet
) -> Vocabulary:
    """`guesses` are a dictionary's rows for every legal guess."""
    words, zipf, inflected = guesses["word"], pl.col("zipf"), pl.col("inflected").fill_null(False)
    if not guesses["zipf"].max() and guesses["count"].max():
        # The list's own counts stand in. Words of one length are taken for a tenth of all text.
        zipf = (1e8 * pl.col("count") / np.nansum(guesses["count"].to_numpy())).fill_null(0).clip(1).log10()
    tiles = number_tiles(words.to_list(), alphabet)
    # A list that names no language counts as English, so its words must bear that out.
    has_favourites = len(FAVOURITE_OPENERS.keys() & words.to_list()) > len(FAVOURITE_OPENERS) / 2
    is_english = base_language(language) == "en" and not alphabet.declared and has_favourites
    familiarity = guesses.select((zipf - 1.5).clip(0.01, 2) * pl.when(inflected).then(0.2).otherwise(1))

    def listed(packaged: str) -> pl.Series:
        """Where no such list is known, the game's answers show which words its players take seriously."""
        return words.is_in(_english_list(packaged) if is_english else list(answers))

    features = guesses.select(
        zipf_to_2=zipf.clip(0, 2),
        zipf_2_to_3=zipf.clip(2, 3),
        zipf_3_to_4=zipf.clip(3, 4),
        zipf_4_to_6=zipf.clip(4, 6),
        inflected=inflected,
        like_an_answer=listed("wordle_answers"),
        ordinary_word=listed("hunspell_polite"),
        **_spelling_features(tiles, familiarity.to_numpy()[:, 0]),
    )
    return Vocabulary(words, tiles, features.cast(pl.Float64), is_english)
