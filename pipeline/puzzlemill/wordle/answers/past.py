"""Which of a game's known answers are past, and warnings about the record as a whole."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from puzzlemill.contract.diagnostics import limit_diagnostics, log_warning
from puzzlemill.wordle.answers.past_validator import PastAnswer
from puzzlemill.wordle.answers.record import UNDATED, DatedAnswer, find_repeats, sort_record
from puzzlemill.wordle.answers.settings import PastAnswers

# Yesterday's answer may be a day late, by time zones or by a list that is kept by hand.
_MAX_LAG_DAYS = 2


def dated_before(answers: Sequence[PastAnswer], day: datetime.date | None) -> list[DatedAnswer]:
    """In order. All of them if there is no day."""
    dated = sort_record((date or UNDATED, word) for word, date in answers)
    return [answer for answer in dated if day is None or answer[0] < day]


def warn_of_suspect_answers(
    answers: Sequence[PastAnswer], past: PastAnswers, today: datetime.date | None
) -> None:
    """`today` is given if the answers are meant to keep up with it."""
    before = past.before if isinstance(past.before, datetime.date) else None
    if past.weight == 0 and (repeats := find_repeats(dated_before(answers, before))):
        log_warning(
            "answers-repeat",
            f"answers repeat ({len(repeats):,} so far, like {repeats[-1][1]!r}), but weight: 0 takes "
            "that for impossible; set past_answers' weight: auto",
        )
    words = {date: word for word, date in answers if date}
    # These messages are published, so they name dates and never an answer that may still be unplayed.
    with limit_diagnostics():
        for previous, date in pairwise(sorted({*words, *filter(None, [before])})):
            gap_days = (date - previous).days
            # A list may run on for years, but a date far beyond both today and the one before it is mistyped.
            if date in words and gap_days > (366 if today and date > today else 3660):
                message = f"an answer is dated {date}, long after {previous}; is the year mistyped?"
                log_warning("mistyped-date", message)
            if gap_days == 1 and words.get(date) == words.get(previous) and (not before or date < before):
                advice = "if a feed was stuck, delete those days' files to fetch them again"
                log_warning("repeated-answer", f"the answers of {previous} and {date} are the same; {advice}")
    last = max((date for date in words if today and date <= today), default=None)
    if today and last and (lag_days := (today - last).days) > _MAX_LAG_DAYS:
        log_warning("stale-answers", f"the last of the past answers is of {last}, {lag_days:,} days ago")
