"""The `inflected`, `proper_name` and `offensive` columns of a dictionary."""

import polars as pl

from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.marks.coverage import lexicon_code, marking_packages
from puzzlemill.words.marks.english import english_marks, lead_of_english
from puzzlemill.words.marks.keys import is_listed, keys_of
from puzzlemill.words.marks.offensive import load_offensive_words
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.words.marks.german import tagged
lazy from puzzlemill.words.marks.lexicon import readings
lazy from puzzlemill.words.marks.names import is_name


def _by_lexicon(
    code: str, words: pl.DataFrame, offences: list[str], spelling: Spelling, frequencies: Frequencies
) -> pl.DataFrame:
    found = readings(code, words["key"], spelling, frequencies)
    if spelling.language == "de":
        found = tagged(found, words)
    known = found.group_by("key").agg(
        is_known=pl.lit(True),
        # The surname Reyes does not make a base form of reyes.
        inflected=~pl.col("is_base").filter(pl.col("is_lower") == pl.col("is_lower").any()).any(),
        is_common=pl.col("is_lower").any(),
        has_capital=~pl.col("is_lower").all(),
        inflects=pl.col("inflects").any(),
        has_offensive_lemma=pl.col("lemma_key").is_in(keys_of(offences, spelling).implode()).any(),
    )
    words = words.join(known, on="key", how="left", maintain_order="left").fill_null(False)
    is_form_of_offence = pl.col("inflected") & pl.col("has_offensive_lemma")
    return words.with_columns(lead_of_english=lead_of_english()).select(
        "inflected",
        proper_name=is_name(spelling),
        offensive=is_listed(offences, spelling) | is_form_of_offence,
    )


def marked(words: pl.DataFrame, spelling: Spelling, frequencies: Frequencies) -> pl.DataFrame:
    """`words` has `word` and `zipf`. Without data, `inflected` is false and the rest null."""
    language = spelling.language
    keyed = words.select("word", "zipf", key=keys_of(words["word"], spelling))
    offences = load_offensive_words(spelling, frequencies)
    if language == "en":
        marks = english_marks(keyed, offences, spelling, frequencies)
    elif code := lexicon_code(language):
        marks = _by_lexicon(code, keyed, offences, spelling, frequencies)
    else:
        marks = keyed.select(inflected=False, offensive=is_listed(offences, spelling))
    unknown = {"proper_name", "offensive"} - marking_packages(language).keys()
    return words.with_columns(marks).with_columns(pl.lit(None, pl.Boolean).alias(name) for name in unknown)
