"""How hard a puzzle is: the effort of finding any one of its solutions.

A word's effort grows with its rarity and its length, and a solution's is the sum of its words'. Its *ease*
is its confidence times 10 ** -effort, and difficulty is -log10 of the eases of all the solutions together.
So the easiest likely solution decides most of it, and ten as easy lower it by 1.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.contract.errors import InputError

# No word is easier to think of than one with this Zipf frequency.
_EVERYDAY_ZIPF = 6
_EFFORT_A_LETTER = 0.25


class Band(NamedTuple):
    """From `least` up to, but not including, `most`."""

    least: float
    most: float

    def holds(self, difficulty: float | None) -> bool:
        return difficulty is not None and self.least <= difficulty < self.most


# About a third of the New York Times' puzzles of 2024 are in each.
BANDS = {"easy": Band(-math.inf, 9), "medium": Band(9, 10), "hard": Band(10, math.inf)}


def band_name(difficulty: float) -> str:
    return next(name for name, band in BANDS.items() if band.holds(difficulty))


def parse_band(text: str) -> Band:
    """A band's name, or a range such as `8-9.5`."""
    if text.strip().lower() in BANDS:
        return BANDS[text.strip().lower()]
    ends = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*[-–]\s*(\d+(?:\.\d+)?)\s*", text)
    if not ends or float(ends[1]) >= float(ends[2]):
        raise InputError(f"{text!r} is no difficulty: give {', '.join(BANDS)}, or a range such as 8-9.5")
    return Band(float(ends[1]), float(ends[2]))


def compute_word_eases(
    lengths: NDArray[np.int64], zipfs: NDArray[np.float64], confidences: NDArray[np.float64]
) -> NDArray[np.float64]:
    effort = np.maximum(_EVERYDAY_ZIPF - zipfs, 0) + _EFFORT_A_LETTER * lengths
    return np.asarray(confidences * 10.0**-effort)


def compute_difficulty(summed_ease: float) -> float | None:
    return round(-math.log10(summed_ease), 3) if summed_ease > 0 else None


def range_of(difficulties: Sequence[float | None]) -> str:
    """The end of a message that no board was in a band."""
    known = [difficulty for difficulty in difficulties if difficulty is not None]
    return f": they ran from {min(known):.1f} to {max(known):.1f}" if known else ""
