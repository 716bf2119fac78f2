"""Reporting the entries of a word list that were dropped."""

from collections import Counter
from collections.abc import Sequence

from puzzlemill.contract.diagnostics import log_warning

# Spelling lists have a hyphen in one word of twenty, and a capital in up to one of four.
_MAX_NON_WORD_SHARE, _MAX_NAME_SHARE = 0.1, 0.3


def format_drop_counts(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in sorted((+counts).items()))


def warn_of_dropped_entries(
    name: str, entry_count: int, non_words: Sequence[str], proper_names: Sequence[str] = ()
) -> None:
    """If either kind has an unusual share of `entry_count`. The possessives of spelling lists are usual."""

    def warn(entries: Sequence[str], advice: str) -> None:
        examples = ", ".join(repr(entry[:40]) for entry in entries[:: -(-len(entries) // 3)])
        summary = f"{name} loses {len(entries):,} of its {entry_count:,} entries, like {examples}"
        log_warning("dropped-entries", summary + advice)

    non_words = [entry for entry in non_words if not (entry.endswith(("'s", "’s")) and entry[:-2].isalpha())]
    if len(non_words) > _MAX_NON_WORD_SHARE * entry_count:
        warn(non_words, "; if they should be words, set `column:`, `pattern:`, `encoding:` or `alphabet:`")
    if len(proper_names) > _MAX_NAME_SHARE * entry_count:
        warn(proper_names, ", as names; set `names:` to keep or drop")
