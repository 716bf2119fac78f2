"""The record of a game's past answers: (date, word) pairs."""

import datetime
from collections.abc import Iterable

type DatedAnswer = tuple[datetime.date, str]
UNDATED = datetime.date.min


def sort_record(answers: Iterable[DatedAnswer]) -> list[DatedAnswer]:
    """Deduplicate dated pairs. An undated pair sorts first, and is dropped if its word also has a date."""
    listed = list(answers)
    dated = {answer for answer in listed if answer[0] != UNDATED}
    words = {word for _, word in dated}
    return sorted([*dated, *(answer for answer in listed if answer[1] not in words)])


def find_repeats(answers: Iterable[DatedAnswer]) -> list[DatedAnswer]:
    """The pairs whose word also occurs earlier in the sorted record."""
    first_index: dict[str, int] = {}
    indexed = enumerate(sort_record(answers))
    return [answer for index, answer in indexed if first_index.setdefault(answer[1], index) < index]
