"""Fit the confidence model on the puzzles of 2024, and rewrite words/confidence.json.

Needs Debian's wamerican, wamerican-large and wamerican-huge.
"""

import argparse
import json
from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.english import english_with
from benchmarks.reference import reference_puzzles
from puzzlemill.config.loading import default_config
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.words.confidence import MODEL_FILE, Model, predict
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.evidence import evidence, is_among, word_ends
from puzzlemill.words.sources.word_list import read_source
from puzzlemill.words.spelling import Spelling

# The dictionaries that one model must serve: their sources, whether they count as English, and the share
# of their words to train on. `common` is the source of `wordfreq_english`, and the sizes are Debian's lists.
_PACKAGES = "wordfreq hunspell pyspellchecker web2"
_DICTIONARIES = [
    (_PACKAGES, True, 1.0),
    (f"{_PACKAGES} small large huge", True, 1.0),
    *((f"{_PACKAGES} {lists}", True, 0.15) for lists in ("small", "small large", "huge")),
    *((sources, True, 0.15) for sources in ("wordfreq", "wordfreq small", "wordfreq large", "wordfreq huge")),
    *((sources, True, 0.15) for sources in ("small", "large", "huge", "hunspell", "pyspellchecker", "web2")),
    ("common", True, 0.6),
    *((sources, False, 0.1) for sources in ("wordfreq", "small", "large", "huge", "wordfreq huge")),
    *(
        (sources, False, 0.1)
        for sources in ("hunspell", "pyspellchecker", "wordfreq hunspell pyspellchecker")
    ),
]
_UNITS, _EPOCHS, _BATCH, _STEP = 32, 8, 2048, 0.03
_RIDGE, _ENDS_RIDGE = 10, 3
# An end has a weight only if so many words share it, and the weight matters.
_FEWEST_WORDS, _LEAST_WEIGHT = 5, 0.2
_FOLDS = 3


def _is_in(*sets: set[str]) -> pl.Expr:
    return pl.col("word").is_in(set().union(*sets))


def examples(puzzles: list[Puzzle]) -> tuple[pl.DataFrame, list[set[str]]]:
    """The evidence for each playable word in each dictionary, and the words playable on each board."""
    everything = english_with("", "-large", "-huge")
    frame, lists, *_ = build_dictionary(everything)
    named = dict(zip(f"{_PACKAGES} small large huge".split(), lists, strict=True))
    named["common"] = read_source(default_config().dictionaries["wordfreq_english"].sources[0], Spelling())
    lexicon = Lexicon(frame, [])
    playable = [set(lexicon.playable(tuple(puzzle.sides or ()))) for puzzle in puzzles]
    is_playable, tables = _is_in(*playable), []
    for number, (sources, english, share) in enumerate(_DICTIONARIES):
        chosen = [named[name] for name in sources.split()]
        words = frame.filter(is_among(found.kept for found in chosen))
        table = evidence(words["word"], words["zipf"], chosen, english).cast(pl.Float32)
        table = table.with_columns(words["word"], dictionary=number).filter(is_playable)
        tables.append(table.filter(np.random.default_rng(number).random(len(table)) < share))
    return pl.concat(tables, how="diagonal").fill_null(0), playable


def _numbered_ends(rows: pl.DataFrame) -> tuple[np.ndarray, list[str]]:
    """Each row's ends as numbers of the names returned, from 1; 0 where one has no weight."""
    ends = pl.DataFrame(
        {
            f"{end}{size}": f"{end} " + letters
            for end, sizes in word_ends(rows["word"]).items()
            for size, letters in enumerate(sizes)
        }
    )
    counts = ends.filter(rows["word"].is_first_distinct()).unpivot()["value"].drop_nulls().value_counts()
    names = counts.filter(pl.col("count") >= _FEWEST_WORDS)["value"].sort()
    numbers = ends.select(pl.all().replace_strict(names, np.arange(len(names)) + 1, default=0)).to_numpy()
    return np.ascontiguousarray(numbers * rows["english"].cast(int).to_numpy()[:, None]), names.to_list()


def _batches(size: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    for _ in range(_EPOCHS):
        yield from rng.permutation(size)[: size // _BATCH * _BATCH].reshape(-1, _BATCH)


def fit(rows: pl.DataFrame, accepted: set[str]) -> Model:
    """Least log loss with a ridge, by Adam. Half way, the ends that matter little are dropped for good."""
    known, rng = rows.drop("word", "dictionary"), np.random.default_rng(0)
    x, y = known.to_numpy(order="c"), rows["word"].is_in(accepted).to_numpy()
    mean, spread = x.mean(0, float), x.std(0, float) + 0.05
    x = ((x - mean) / spread).astype(np.float32)
    numbers, names = _numbered_ends(rows)
    starts = rng.normal(0, x.shape[1] ** -0.5, (x.shape[1], _UNITS)), rng.normal(0, 0.2, _UNITS)
    parameters = [p.astype(np.float32) for p in (*starts, *map(np.zeros, (_UNITS, 1, len(names) + 1)))]
    inputs, units, unit_biases, bias, ends = parameters
    moments = [np.zeros((2, *p.shape), np.float32) for p in parameters]
    steps, share, in_use = _EPOCHS * (len(y) // _BATCH), _BATCH / len(y), np.arange(len(ends)) > 0
    for step, batch in enumerate(_batches(len(y), rng), 1):
        hidden = np.maximum(x[batch] @ inputs + unit_biases, 0)
        log_odds = hidden @ units + bias + ends[numbers[batch]].sum(1)
        error = (1 + np.tanh(log_odds / 2)) / 2 - y[batch]
        hidden_error = error[:, None] * units * (hidden > 0)
        ends_error = np.bincount(numbers[batch].ravel(), np.repeat(error, numbers.shape[1]), len(ends))
        gradients = (
            x[batch].T @ hidden_error + _RIDGE * share * inputs,
            error @ hidden + _RIDGE * share * units,
            hidden_error.sum(0),
            error.sum(),
            ends_error + _ENDS_RIDGE * share * ends,
        )
        for parameter, (first, second), gradient in zip(parameters, moments, gradients, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.002 * (gradient**2 - second)
            parameter -= _STEP * (1 - step / steps) * first / (np.sqrt(second / (1 - 0.998**step)) + 1e-6)
        if step == steps // 2:
            in_use &= abs(ends) >= _LEAST_WEIGHT
        ends *= in_use

    def rounded(values: np.ndarray, digits: int = 4) -> list:
        return values.astype(float).round(digits).tolist()

    weighted: dict[str, dict[str, float]] = {"first": {}, "last": {}}
    for name, weight in zip(names, rounded(ends[1:], 1), strict=True):
        if weight:
            weighted[name.split()[0]][name.split()[1]] = weight
    unscaled = dict(zip(known.columns, rounded(inputs / spread[:, None]), strict=True))
    unscaled["bias"] = rounded(unit_biases - mean / spread @ inputs)
    return Model(unscaled, rounded(units), rounded(bias)[0], weighted)


def cross_validate(rows: pl.DataFrame, playable: list[set[str]], accepted: set[str]) -> None:
    """Each fold's puzzles are scored by a model that saw only the words playable on the others."""
    scored = []
    for fold in range(_FOLDS):
        seen = _is_in(*(words for day, words in enumerate(playable) if day % _FOLDS != fold))
        held = rows.filter(_is_in(*playable[fold::_FOLDS]), pl.col("english") > 0)
        chance = predict(fit(rows.filter(seen), accepted), held["word"], held.drop("word", "dictionary"))
        loss = -pl.when(_is_in(accepted)).then(chance).otherwise(1 - chance).log()
        scored.append(held.select("dictionary", loss=loss, new=~seen))
    losses = (
        pl.concat(scored).group_by("dictionary").agg(pl.mean("loss"), new=pl.col("loss").filter("new").mean())
    )
    for number, loss, new in losses.sort("dictionary").iter_rows():
        print(f"{_DICTIONARIES[number][0]:55} log loss {loss:.4f}; on words not seen, {new:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="score within 2024, and write nothing")
    validates = parser.parse_args().cross_validate
    puzzles = reference_puzzles(2024)
    rows, playable = examples(puzzles)
    accepted = {word for puzzle in puzzles for word in puzzle.words or ()}
    if validates:
        cross_validate(rows, playable, accepted)
    else:
        text = json.dumps(fit(rows, accepted)._asdict(), separators=(",", ":"))
        MODEL_FILE.write_text(text.replace("],", "],\n").replace("},", "},\n") + "\n")


if __name__ == "__main__":
    main()
