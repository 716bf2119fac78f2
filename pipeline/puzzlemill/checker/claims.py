"""A certificate's statement and table, and validating them against a game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from puzzlemill.checker.game import Array

RULES = ("expansion", "subset", "capacity", "strategy")
EXPANSION, SUBSET, CAPACITY, STRATEGY = range(4)
NONE = -1
# Above every bound that may be claimed. Sums stop at the claimed bound or have few terms, so none overflows.
INFINITE = 2**48


class CertificateError(Exception):
    """The certificate does not prove its statement for this game."""


class Statement(NamedTuple):
    """What a certificate sets out to prove: its strategy is optimal among those with this opening."""

    mode: str
    max_guesses: int
    weights: dict[str, int]
    opening: list[str]  # empty: among all strategies


class Claims(NamedTuple):
    """The table's columns, in which claims are row indices and guesses are indices in the game."""

    parent: Array
    guess: Array
    code: Array
    turns: Array
    rule: Array
    bound: Array
    superset: Array
    move: Array


def require(condition: object, message: str) -> None:
    if not condition:
        raise CertificateError(message)


def check_statement(statement: Statement, weights: Mapping[str, float], mode: str, max_guesses: int) -> None:
    """The integer weights must be the game's probabilities, rounded to 2**32 units or finer."""
    stated, expected = (statement.mode, statement.max_guesses), (mode, max_guesses)
    require(stated == expected, f"its mode and max_guesses are {stated}, and the game's are {expected}")
    answers = [word for word, weight in weights.items() if weight > 0]
    require(statement.weights.keys() == set(answers), "its possible answers are not the game's")
    units = [statement.weights[word] for word in answers]
    are_valid = all(type(unit) is int and unit > 0 for unit in units) and sum(units) < 2**33
    require(are_valid, "its weights are not positive integers with a sum under 2**33")
    actual, exact = np.array(units) / sum(units), np.array([weights[word] for word in answers])
    is_close = np.allclose(actual, exact / exact.sum(), rtol=len(units) / 2**32, atol=2**-31)
    require(is_close, "its weights are not the game's")


def parse_claims(table: pl.DataFrame, guesses: Sequence[str], length: int) -> Claims:
    """Kernels do not check indices, so every value is validated here."""
    claim, is_root = pl.col("claim"), pl.col("parent").is_null()
    for problem, is_valid in {
        "is not numbered above the one before": claim > claim.shift(fill_value=-1),
        "has a parent that is missing or does not precede it": is_root
        | (pl.col("parent").is_in(claim.implode()) & (pl.col("parent") < claim)),
        "has a superset that is missing": pl.col("superset").is_in(claim.implode()).fill_null(True),
        "has a guess that is not a legal word": is_root | pl.col("guess").is_in(guesses),
        "has invalid feedback": is_root | pl.col("feedback").str.contains(f"^[012]{{{length}}}$"),
        "has an unknown rule": pl.col("rule").is_in(RULES),
        "has turns or a bound out of range": pl.col("turns").is_between(0, 2**30)
        & pl.col("bound").is_between(0, INFINITE // 2),
    }.items():
        for number in table.filter(~is_valid.fill_null(False))["claim"].head(1):
            raise CertificateError(f"claim {number} {problem}")
    parent, superset = (
        pl.when(pl.col(name).is_not_null()).then(claim.search_sorted(pl.col(name))).alias(name)
        for name in ("parent", "superset")
    )
    guess = pl.when(~is_root).then("guess").cast(pl.Enum(guesses)).to_physical()
    code = pl.when(~is_root).then("feedback").str.to_integer(base=3)
    rule = pl.col("rule").cast(pl.Enum(RULES)).to_physical()
    move = pl.col("move").cast(pl.Enum(guesses), strict=False).to_physical()
    frame = table.select(parent, guess, code, "turns", rule, "bound", superset, move).cast(pl.Int64)
    return Claims(*(column.to_numpy(writable=True) for column in frame.fill_null(NONE)))
