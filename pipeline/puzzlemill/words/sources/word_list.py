"""One source's words, with an account of the entries that were dropped."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import log_info
from puzzlemill.disk.paths import path_exists
from puzzlemill.feeds.web import download
from puzzlemill.reading.dropped_entries import format_drop_counts, warn_of_dropped_entries
from puzzlemill.reading.files import convert_os_errors, read_bytes
from puzzlemill.words.frequency import frequent_entries
from puzzlemill.words.settings import Source
from puzzlemill.words.sources.entries import NO_COUNTS, Entries, read_entries
from puzzlemill.words.sources.packaged import packaged_entries
from puzzlemill.words.spelling import Spelling

# A spreadsheet puts these two words in capitals by itself.
_SPREADSHEET_BOOLEANS = ("TRUE", "FALSE")
_READING_KEYS = {"encoding", "pattern", "sheet", "header", "column", "count_column"}


@dataclass
class WordList:
    source: Source
    entries: int
    words: set[str]
    names: pl.Series  # the entries dropped for their capitals, as words
    counts: dict[str, float]
    dropped: Counter[str]

    @cached_property
    def kept(self) -> pl.Series:
        return pl.Series("word", list(self.words), pl.String)


def _entries(source: Source, where: str, spelling: Spelling) -> Entries:
    if source.wordfreq:
        return frequent_entries(spelling.language, source.wordfreq), [], Counter()
    if source.packaged:
        return packaged_entries(source.packaged, spelling.language), [], Counter()
    if source.words is not None:
        return source.words, [], Counter()
    path = source.file or download(str(source.url), str(source.sha256))
    keys = source.model_dump(include=_READING_KEYS)
    return read_entries(read_bytes(path), path, where, spelling, **keys)


def read_source(source: Source, spelling: Spelling) -> WordList:
    """Every entry is kept, or counted under the reason why not."""
    where = str(source.file or source.label)
    entries, counts, dropped = _entries(source, where, spelling)
    is_mostly_lower = 2 * sum(map(str.islower, entries)) > len(entries)
    capitals_mark_names = spelling.language != "de" and source.words is None and is_mostly_lower
    drops_names = source.names == "drop" if source.names else capitals_mark_names
    words, usable, names, unread = spelling.normalise_all(entries), [], [], []
    is_word, longest = spelling.alphabet.is_word, limits.WORD_LETTERS.most
    for entry, word in zip(entries, words, strict=True):
        if not word:
            dropped["empty"] += 1
        elif not (word.isalpha() or is_word(word)) or len(word) > longest:
            dropped["too long" if is_word(word) else "not all letters"] += 1
            unread.append(entry)
        elif drops_names and entry != word and entry not in (entry.lower(), *_SPREADSHEET_BOOLEANS):
            names.append((entry, word))
        else:
            usable.append(word)
    kept, totals = set(usable), dict[str, float]()
    dropped += Counter(capitalised=len(names), duplicate=len(usable) - len(kept))
    # A word that begins a sentence is counted with its capital, so such an entry still gives its count.
    for word, count in zip(words, counts, strict=False):
        if count is not None and word in kept:
            totals[word] = totals.get(word, 0) + count
    if not (source.wordfreq or source.packaged):
        gone = [entry for entry, word in names if word not in kept and not source.names]
        warn_of_dropped_entries(where, len(entries), unread, gone)
    as_words = pl.Series("word", [word for _, word in names], pl.String)
    return WordList(source, len(entries), kept, as_words, totals, dropped)


def is_absent(source: Source) -> bool:
    if not (source.optional and source.file):
        return False
    with convert_os_errors(source.file):
        return not path_exists(source.file)


def listed_words(source: Source | None, spelling: Spelling) -> set[str]:
    """The words of an allow or block list, in which capitals and counts mean nothing."""
    if source is None or is_absent(source):
        return set()
    keys = {"names": source.names or "keep", "count_column": NO_COUNTS}
    found = read_source(source.model_copy(update=keys), spelling)
    if found.dropped:
        log_info(
            "dropped-entries", f"{source.file or source.label}: dropped {format_drop_counts(found.dropped)}"
        )
    return found.words
