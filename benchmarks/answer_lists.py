"""How many of the commonest 1,000 Portuguese answers are among those that Termo's maker chose."""

import polars as pl

from benchmarks.reference import csv_rows
from puzzlemill.wordle.answers.weights import likeliest, words_of_length
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.settings import DictionarySettings

ANSWERS = 1000
MARKS = ("inflected", "proper_name", "offensive")


def shares_in_termo() -> list[float]:
    """Of wordfreq's words as they come, and after dropping each further mark."""
    chosen = {row["word"] for row in csv_rows("lists/pt_termo_answers.csv")}
    settings = DictionarySettings(language="pt", sources=[{"wordfreq": {"top": 50_000}}])
    words = words_of_length(build_dictionary(settings).frame, 5, "answers")
    lists = (words.filter(~pl.any_horizontal(False, *MARKS[:dropped])) for dropped in range(len(MARKS) + 1))
    return [len(chosen & {*likeliest(kept, ANSWERS, "frequency")["word"]}) / ANSWERS for kept in lists]


if __name__ == "__main__":
    for label, share in zip(
        ("wordfreq", *(f"less {mark}" for mark in MARKS)), shares_in_termo(), strict=True
    ):
        print(f"{label}: {share:.1%}")
