"""Which words a game has, and how likely each answer is."""

import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.answers.coefficients import LATEST
from puzzlemill.wordle.answers.features import Coefficients, compute_features, compute_nyt_weights
from puzzlemill.wordle.answers.settings import Weights
from puzzlemill.words.alphabet import LETTERS, Alphabet
from puzzlemill.words.marks.coverage import require_mark


def words_of_length(
    dictionary: pl.DataFrame, length: int, role: str, alphabet: Alphabet = LETTERS
) -> pl.DataFrame:
    """In code-point order."""
    lengths = dictionary["word"].str.len_chars()
    if alphabet.declared:
        lengths = pl.Series(map(alphabet.length, dictionary["word"]), dtype=pl.UInt32)
    words = dictionary.filter(lengths == length)
    if words.is_empty():
        raise InputError(
            f"the {role} dictionary has no words of {length} {'tiles' if alphabet.declared else 'letters'}"
        )
    return words.sort("word")


def likeliest(
    words: pl.DataFrame, top: int | None, by: str, coefficients: Coefficients = LATEST
) -> pl.DataFrame:
    """In code-point order. Ties go by Zipf frequency, then by the list's own counts."""
    if top is None or top >= len(words):
        return words
    if by == "frequency" and not (words["zipf"].max() or words["count"].max()):
        raise InputError(
            "answers: `top` takes the commonest words, and these have no frequencies or counts; "
            "give the answers a list of their own, or one with counts"
        )
    keys = [pl.lit(compute_nyt_weights(compute_features(words), coefficients))] if by == "nyt" else []
    return (
        words.sort("word")
        .sort(*keys, "zipf", "count", descending=True, nulls_last=True, maintain_order=True)
        .head(top)
        .sort("word")
    )


def base_weights(answers: pl.DataFrame, weights: Weights, every_guess: bool, language: str) -> pl.Series:
    """Not yet summing to 1. `every_guess` means that nobody has chosen the answers among the guesses."""
    if weights.inflected:
        require_mark("inflected", language, "weights: inflected")
    # English Wordle shuns plurals and past tenses. Other languages' games differ in that.
    is_shunned = every_guess and weights.kind == "frequency" and language == "en"
    inflected = weights.inflected or (0.01 if is_shunned else 1)
    form = pl.when("inflected").then(float(inflected)).otherwise(1.0)
    if weights.kind == "uniform":
        return answers.select(form).to_series()
    if weights.kind == "nyt":
        return compute_nyt_weights(compute_features(answers), LATEST) * answers.select(form).to_series()
    if weights.kind == "frequency":
        curve = 1 / (1 + ((weights.midpoint - pl.col("zipf")) / weights.width).exp())
        # Rounded, because exp differs in the last bit between platforms.
        return answers.select(
            (weights.floor + (1 - weights.floor) * curve * form).round_sig_figs(9)
        ).to_series()
    counted = answers["count"].filter(answers["count"] > 0)
    if counted.is_empty():
        raise InputError("weights: the answers' word list gives no counts; name them with `count_column:`")
    return answers.select(pl.max_horizontal("count", pl.lit(counted.min())) * form).to_series()
