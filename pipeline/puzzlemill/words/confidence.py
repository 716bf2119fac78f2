"""The probability that Letter Boxed accepts a word.

Its log-odds are a network with one hidden layer over the word's `evidence`, plus a weight for each of its
ends. `python -m benchmarks.fit_confidence` fits both, and writes confidence.json.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from puzzlemill.words.evidence import SHORT_LIST, evidence, is_among, kind_of, word_ends
from puzzlemill.words.sources.word_list import WordList
from puzzlemill.words.units import DOUBT_UNITS

MODEL_FILE = Path(__file__).with_suffix(".json")
LEAST_CONFIDENCE = 1e-4
_VOUCHED_FOR = 0.99
_ROWS_A_BLOCK = 16_384
# BLAS keeps a product this small on one thread. Larger ones took ten times as long beside other jobs.
_ROWS_A_PRODUCT = 96


class Model(NamedTuple):
    inputs: dict[str, list[float]]  # a column of evidence, or `bias`: its weight in each hidden unit
    units: list[float]  # each hidden unit's weight in the log-odds
    bias: float
    ends: dict[str, dict[str, float]]  # `first` or `last`: the weight of those letters


def predict(model: Model, words: pl.Series, known: pl.DataFrame) -> pl.Series:
    """`known` is the words' evidence."""
    weights = np.array([model.inputs[name] for name in known.columns])
    biases, units = np.array(model.inputs["bias"]), np.array(model.units)
    blocks = (block.cast(pl.Float64).to_numpy() for block in known.iter_slices(_ROWS_A_BLOCK))
    log_odds = np.concatenate(
        [
            np.maximum(block[start : start + _ROWS_A_PRODUCT] @ weights + biases, 0) @ units
            for block in blocks
            for start in range(0, len(block), _ROWS_A_PRODUCT)
        ]
    )
    for end, sizes in word_ends(words).items() if "english" in known else ():
        weighted, values = pl.Enum(list(model.ends[end])), np.array([*model.ends[end].values(), 0.0])
        for column in sizes:
            log_odds += values[
                column.cast(weighted, strict=False).to_physical().cast(int).fill_null(-1).to_numpy()
            ]
    return pl.Series(1 / (1 + np.exp(-log_odds - model.bias)))


def confidences(
    words: pl.Series, zipf: pl.Series, lists: Sequence[WordList], english: bool = True
) -> pl.Series:
    model = Model(**json.loads(MODEL_FILE.read_bytes()))
    chance = predict(model, words, evidence(words, zipf, lists, english)).to_numpy()
    short = [found.kept for found in lists if kind_of(found) and len(found.kept) <= SHORT_LIST]
    vouched = words.to_frame("word").with_columns(vouched=is_among(short))["vouched"].to_numpy()
    chance = np.maximum(chance, np.where(vouched, _VOUCHED_FOR, LEAST_CONFIDENCE))
    # Only what is known, not modelled, has a confidence of 1.
    return pl.Series(np.exp(-np.maximum(np.ceil(-np.log(chance) * DOUBT_UNITS), 1) / DOUBT_UNITS))
