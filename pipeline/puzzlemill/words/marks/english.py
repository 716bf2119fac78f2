"""English marks. Every default run and quick command waits for them, so they load no lexicon."""

import re
from importlib.metadata import distribution
from pathlib import Path

import polars as pl
import wordfreq

from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.inflection import are_inflected
from puzzlemill.words.marks.keys import is_listed
from puzzlemill.words.spelling import Spelling


def english_stems() -> tuple[pl.Series, pl.Series]:
    """Hunspell's, capitalised and not. Applying its affixes would take a second."""
    path = Path(str(distribution("spylls").locate_file("spylls/hunspell/data/en/en_US.dic")))
    stems = pl.Series(re.findall(r"^[^\W\d]+(?=/|$)", path.read_text("utf-8"), re.MULTILINE))
    is_lower = stems == stems.str.to_lowercase()
    return stems.filter(~is_lower), stems.filter(is_lower)


def lead_of_english() -> pl.Expr:
    """How much more often English writes a `key` of another language, in the units of its `zipf`."""
    uses, zipf = wordfreq.get_frequency_dict("en"), pl.col("zipf")
    in_english = pl.col("key").replace_strict(uses, default=1e-9, return_dtype=pl.Float64).log10() + 9
    return pl.when(zipf > 0).then(in_english - zipf).otherwise(0)


def english_marks(
    words: pl.DataFrame, offences: list[str], spelling: Spelling, frequencies: Frequencies
) -> pl.DataFrame:
    names, common = english_stems()
    plurals = [f"{word}s" for word in offences]
    past_tenses = [f"{word}d" for word in offences if word.endswith("e")]  # -ed would turn SPIC into SPICED
    return words.select(
        inflected=are_inflected(words["word"], frequencies.zipfs),
        proper_name=is_listed(names, spelling) & ~is_listed(pl.concat([common, common + "s"]), spelling),
        offensive=is_listed([*offences, *plurals, *past_tenses], spelling),
    )
