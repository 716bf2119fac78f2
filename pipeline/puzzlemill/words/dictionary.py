"""Combining sources into a dictionary."""

from collections import Counter
from typing import NamedTuple

import polars as pl

from puzzlemill.contract.diagnostics import log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dropped_entries import format_drop_counts
from puzzlemill.words.confidence import confidences
from puzzlemill.words.frequency import Frequencies, is_covered
from puzzlemill.words.marks.coverage import require_mark
from puzzlemill.words.marks.marking import marked
from puzzlemill.words.schemas import DICTIONARY
from puzzlemill.words.settings import DictionarySettings
from puzzlemill.words.sources.word_list import WordList, is_absent, listed_words, read_source


class Dictionary(NamedTuple):
    frame: pl.DataFrame
    lists: list[WordList]
    notices: list[str]


def _reasons(dropped: Counter[str]) -> str:
    return f"; dropped {format_drop_counts(dropped)}" if +dropped else ""


def _holdings(holders: list[pl.Series]) -> pl.DataFrame:
    """Each `word` in code-point order, with the numbers of the `holders` that have it."""
    numbered = (words.to_frame("word").with_columns(holders=number) for number, words in enumerate(holders))
    return pl.concat(numbered).group_by("word").agg("holders").sort("word")


def build_dictionary(settings: DictionarySettings) -> Dictionary:
    """The notices say what each source gave and what was dropped."""
    spelling = settings.spelling()
    for key, mark in settings.dropped_marks.items():
        require_mark(mark, spelling.language, f"{key}: drop")
    notices = [
        f"{source.file} is absent and optional; skipped" for source in filter(is_absent, settings.sources)
    ]
    lists = [read_source(source, spelling) for source in settings.sources if not is_absent(source)]
    for found in lists:
        account = f"{found.source.label}: {found.entries:,} entries gave {len(found.words):,} words"
        notices.append(account + _reasons(found.dropped))

    frequencies = Frequencies(spelling)
    if not is_covered(spelling.language):
        log_warning(
            "no-frequencies",
            f"wordfreq has no language {spelling.language!r}, so all words count as equally rare",
        )
    allowed, blocked = (
        pl.Series(list(listed_words(source, spelling)), dtype=pl.String)
        for source in (settings.allow, settings.block)
    )
    word, is_allowed = pl.col("word"), pl.col("word").is_in(allowed.implode())
    held = _holdings([*(found.kept for found in lists), allowed])
    listings = pl.col("holders").list.len() - is_allowed
    is_agreed = listings >= (max(len(lists), 1) if settings.combine == "all" else 1)
    kept = held.filter(is_agreed | is_allowed)
    dropped = {"not in every source": len(held) - len(kept)}
    kept = marked(kept.with_columns(zipf=frequencies.zipfs(kept["word"])), spelling, frequencies)
    for why, is_unwanted in {
        **{key.replace("_", " "): pl.col(mark) & ~is_allowed for key, mark in settings.dropped_marks.items()},
        "blocked": word.is_in(blocked.implode()),
    }.items():
        before, kept = len(kept), kept.filter(~is_unwanted)
        dropped[why] = before - len(kept)
    notices.append(f"{len(kept):,} words" + _reasons(Counter(dropped)))
    if kept.is_empty():
        raise InputError(f"no words are left ({'; '.join(notices[:-1] if held.is_empty() else notices)})")

    counts: Counter[str] = Counter()
    for found in lists:
        counts.update(found.counts)
    labels = [*(found.source.label for found in lists), "allow"]
    sources = pl.col("holders").list.eval(pl.element().replace_strict(dict(enumerate(labels))))
    frame = kept.with_columns(
        sources=sources if len(set(labels)) == len(labels) else sources.list.unique(maintain_order=True),
        confidence=pl.when(is_allowed).then(1.0).otherwise(confidences(kept["word"], kept["zipf"], lists)),
        count=word.replace_strict(counts, default=None, return_dtype=pl.Float64) if counts else None,
    )
    return Dictionary(DICTIONARY.conform(frame), lists, notices)
