"""Word frequencies from wordfreq."""

import gzip
from functools import cache
from itertools import chain

import msgpack
import numpy as np
import polars as pl
import wordfreq
from wordfreq.numbers import has_digit_sequence
from wordfreq.preprocess import preprocess_text
from wordfreq.util import data_path

from puzzlemill.contract.errors import InputError
from puzzlemill.words.settings import WordfreqSettings
from puzzlemill.words.spelling import Spelling

_WORDFREQ_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_NOT_ASCII = r"[^\x00-\x7f]"


def _buckets(language: str) -> list[tuple[float, list[str]]]:
    """Each Zipf frequency with its entries, most frequent first.

    Nothing for a language that wordfreq lacks, where it would offer a neighbour.
    """
    code = _WORDFREQ_CODES.get(language, language)
    buckets = wordfreq.get_frequency_list(code) if code in wordfreq.available_languages() else []
    return [((900 - index) / 100, bucket) for index, bucket in enumerate(buckets)]


def is_covered(language: str) -> bool:
    return bool(_buckets(language))


def frequent_entries(language: str, settings: WordfreqSettings) -> list[str]:
    if not is_covered(language):
        raise InputError(f"wordfreq has no list for the language {language!r}; use a file")
    frequent = chain.from_iterable(bucket for zipf, bucket in _buckets(language) if zipf > settings.min_zipf)
    # wordfreq's own top-N lists leave out its placeholders for numbers.
    return [entry for entry in frequent if entry.isalpha() or not has_digit_sequence(entry)][: settings.top]


@cache
def _simplified_chinese() -> dict[int, str]:
    """wordfreq's own table. Its module for Chinese needs a word splitter, which single words do not."""
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return dict(msgpack.load(file, raw=False, strict_map_key=False))


class Frequencies:
    """Spellings that become one word add their frequencies."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling, buckets = spelling, _buckets(spelling.language)
        entries = pl.Series([*chain.from_iterable(bucket for _, bucket in buckets)], dtype=pl.String)
        zipfs = np.repeat([zipf for zipf, _ in buckets], [len(bucket) for _, bucket in buckets])
        # wordfreq's entries are in lower case already.
        others = entries.filter(entries.str.contains(_NOT_ASCII if spelling.ascii_is_plain else ""))
        words = entries.replace(others, pl.Series(spelling.normalise_all(others), dtype=pl.String))
        self._entries = pl.DataFrame({"word": words, "zipf": zipfs})

    def as_listed(self, text: str) -> str:
        """wordfreq has Serbian in Latin letters, ß as ss, no vowel marks, and only simplified Chinese."""
        language = self._spelling.language
        if text.isascii() and self._spelling.ascii_is_plain:
            return text.lower()
        listed = preprocess_text(text, language)  # type: ignore[arg-type]  # a code does as well
        return listed.translate(_simplified_chinese()) if language == "zh" else listed

    def zipfs(self, words: pl.Series) -> pl.Series:
        """0 for an unknown word."""
        if len(self._entries):
            others = words.filter(words.str.contains(_NOT_ASCII)).unique()
            words = words.replace({word: self._spelling.normalise(self.as_listed(word)) for word in others})
        zipf = pl.col("zipf")
        summed = pl.when(pl.len() > 1).then((10**zipf).sum().log10().round(6)).otherwise(zipf.first())
        known = self._entries.join(words.to_frame("word"), "word", "semi").group_by("word").agg(zipf=summed)
        return words.to_frame("word").join(known, "word", "left", maintain_order="left")["zipf"].fill_null(0)

    def uses(self) -> dict[str, float]:
        """Per billion words, of each spelling `as_listed`."""
        uses: dict[str, float] = {}
        for zipf, bucket in _buckets(self._spelling.language):
            uses |= dict.fromkeys(bucket, 10**zipf)
        return uses
