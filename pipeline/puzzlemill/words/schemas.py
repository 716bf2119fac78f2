"""The table that a dictionary is, and how a table of words names their alphabet."""

import json
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from puzzlemill.contract.tables import Table
from puzzlemill.words.alphabet import LETTERS, Alphabet

DICTIONARY = Table(
    "dictionaries",
    "word",
    {
        "word": (pl.String, "in lower case, with the dictionary's rules for accents"),
        "zipf": (pl.Float64, "log10 of uses per billion words; 0 if unknown"),
        "sources": (pl.List(pl.String), "the sources that hold it"),
        "confidence": (pl.Float64, "the probability that Letter Boxed accepts it"),
        "count": (pl.Float64, "the sum of its counts in the lists; null where they give none"),
        "inflected": (
            pl.Boolean,
            "whether it is a plural, a conjugated verb or the like; false without data",
        ),
        "proper_name": (pl.Boolean, "whether it is a name and no common word; null without data"),
        "offensive": (pl.Boolean, "whether it may offend; null without data"),
    },
)


def alphabet_metadata(alphabet: Alphabet) -> dict[str, str]:
    return {} if alphabet == LETTERS else {"puzzlemill.alphabet": json.dumps(alphabet._asdict())}


def alphabet_in(metadata: Mapping[str, str]) -> Alphabet:
    if "puzzlemill.alphabet" not in metadata:
        return LETTERS
    stated = json.loads(metadata["puzzlemill.alphabet"])
    declared = stated["declared"]
    return Alphabet(declared if isinstance(declared, str) else tuple(declared), stated["finals"])


def read_alphabet(table: Path) -> Alphabet:
    with table.open("rb") as file:
        return alphabet_in(pl.read_parquet_metadata(file))
