"""German capitalises every noun, so there a tagger has to tell what a capital tells elsewhere."""

import polars as pl
from HanTa.HanoverTagger import HanoverTagger

# Tagging is slow, and slowest on long compounds. Rarer or longer words than this are taken for nouns.
_LEAST_ZIPF, _MOST_LETTERS = 2.5, 9
_NAMES = ["NE", "FM"]  # proper nouns and foreign words


def tagged(readings: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """With STADT as good as lower case, PETER not, and `die Ganze` no noun beside `ganze`."""
    key, form = pl.col("key"), pl.col("form")
    is_capitalised = form != form.str.to_lowercase()
    is_common = key.is_in(words.filter(pl.col("zipf") >= _LEAST_ZIPF)["key"].implode())
    is_also_form = (~is_capitalised & ~pl.col("is_base")).any().over(key)
    is_doubtful = (is_also_form | (pl.col("is_base") & ~pl.col("inflects"))) & (
        key.str.len_chars() <= _MOST_LETTERS
    )
    tagger = HanoverTagger("morphmodel_ger.pgz")
    tags = {
        noun: next((tag for tag, _ in tagger.tag_word(noun)), "NN")
        for noun in readings.filter(is_capitalised, is_common, is_doubtful)["form"]
    }
    tag = form.replace_strict(tags, default="NN", return_dtype=pl.String)
    return readings.with_columns(
        is_base=pl.col("is_base") & ~(is_capitalised & is_also_form & (tag != "NN")),
        is_lower=pl.col("is_lower") | ~tag.is_in(_NAMES),
    )
