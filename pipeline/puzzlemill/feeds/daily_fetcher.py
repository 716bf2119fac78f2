"""Fetching a URL with `{date}`, once for each missing day.

A date in a reply proves nothing, since a stuck server may echo the one requested. No answer or board
is used on two consecutive days, so each reply is compared with the previous day's.
"""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import override

from puzzlemill.contract.diagnostics import log_info, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import save
from puzzlemill.feeds import web
from puzzlemill.feeds.absences import Absences
from puzzlemill.feeds.fetcher import Fetcher, FetchRequest
from puzzlemill.feeds.kept import day_of, replies_in
from puzzlemill.feeds.reply_parser import BadReplyError, Reader, get_values
from puzzlemill.feeds.settings import Feed

_DAY = datetime.timedelta(1)
_ABSENT_STATUSES = (404, 410)
# These may be specific to one day. Any other failure is the whole server's, or asks the client to stop.
_PER_DAY_STATUSES = (400, 422, 500)
# Without `since`, a feed is assumed to begin after this many consecutive days that it lacks.
_ABSENT_DAYS_BEFORE_START = 7
_MAX_DAY_COUNT = 5000
_MAX_CONSECUTIVE_BAD_REPLIES = 3
# A server may be this many days late, and still have the earlier days.
_MAX_CONSECUTIVE_REPEATS = 14


class _RepeatedReplyError(BadReplyError):
    """A reply has another day's answer or board."""


class DailyFetcher(Fetcher):
    def __init__(self, feed: Feed, readers: Sequence[Reader], today: datetime.date) -> None:
        super().__init__(feed, readers, today)
        self._stored = {day: reply for reply in replies_in(self._directory) if (day := day_of(reply))}
        # This run's replies. A body is dropped once it is stored, as years of them would fill the memory.
        self._bodies: dict[datetime.date, bytes | Exception | None] = {}
        self._served_values: dict[datetime.date, set[str]] = {}
        self._attempted: set[datetime.date] = set()

    def _request_body(self, day: datetime.date) -> bytes | None:
        """None if the server lacks `day`. An `InputError` concerns this day, and a `WebError` the server."""
        if day not in self._bodies:
            web.wait(self._feed.pause if self._bodies or self._served_values else 0)
            try:
                self._bodies[day] = self._download_body(self._feed.url_of(day))
            except web.WebError as error:
                failure = InputError(str(error)) if error.status in _PER_DAY_STATUSES else error
                self._bodies[day] = None if error.status in _ABSENT_STATUSES else failure
        if isinstance(body := self._bodies[day], Exception):
            raise body
        return body

    def _parse_values(self, day: datetime.date, body: bytes) -> set[str]:
        entries = self._parser.parse_body(body, day, url := self._feed.url_of(day))
        if list(entries) != [day]:
            raise BadReplyError(url, f"it is not that of {day} alone")
        return get_values(entries[day])

    def _request_values(self, day: datetime.date) -> set[str]:
        """What the server has for `day` now; empty if it lacks the day."""
        if day not in self._served_values:
            body = self._request_body(day)
            self._served_values[day] = set() if body is None else self._parse_values(day, body)
        return self._served_values[day]

    def _try_request_values(self, day: datetime.date) -> set[str] | None:
        """For a comparison; None on a failure, which is raised again if `day` itself is to be fetched."""
        with suppress(InputError, web.WebError):
            return self._request_values(day)
        return None

    def _read_stored_values(self, day: datetime.date) -> set[str]:
        with suppress(InputError, KeyError):
            return get_values(self._parser.parse_file(self._stored[day])[day])
        return set()

    def _store_reply(self, day: datetime.date) -> None:
        body = self._bodies.pop(day)
        assert isinstance(body, bytes)
        save(self._stored.setdefault(day, self._directory / f"{day}{self._parser.suffix}"), body)

    def _find_repeated_day(self, day: datetime.date, request: FetchRequest) -> datetime.date | None:
        """The day whose value the reply for `day` repeats, if any."""
        values, body, url = self._served_values[day], self._request_body(day) or b"", self._feed.url_of(day)
        # Only a reply that states its date has that date under another day's file name too.
        is_dated = day in self._parser.parse_body(body, day - _DAY, url)
        known_days = {*self._stored, *request.file_answers}
        previous, latest = day - _DAY, max(known_days, default=day)
        # A server that lacks a day may send its latest, but the latest answer may also be a real repeat.
        may_be_latest = not is_dated or day > latest or self._served_values.get(day + _DAY) == values
        for other in sorted(known_days & {previous, latest if may_be_latest else previous}):
            file_answer = request.file_answers.get(other)
            if values == ({file_answer} if file_answer else self._read_stored_values(other)):
                return other
        # Requested even if it is stored: a server that is stuck on a new value sends that for every day.
        previous_values = self._try_request_values(previous)
        if (
            previous_values is None
            and not is_dated
            and day >= self._today - _DAY
            and previous not in known_days
        ):
            raise InputError(f"the reply for {day} has no date, and cannot be checked yet")
        if previous_values != values:
            return None
        # Without a date, the same value for days months apart means that the server always describes today.
        is_about_today = (
            day == self._today
            and not is_dated
            and all(self._try_request_values(day - _DAY * 2**power) == values for power in range(1, 9))
        )
        return None if is_about_today else previous

    def _apply_corrections(self, last_day: datetime.date) -> None:
        """Replace the stored days up to `last_day` that share one value, if the server now differs."""
        wrong_values, day = self._read_stored_values(last_day), last_day
        while wrong_values and self._read_stored_values(day) == wrong_values:
            values = self._try_request_values(day)
            if not values or values == wrong_values or values == self._try_request_values(day - _DAY):
                break
            self._store_reply(day)
            day -= _DAY
        if day_count := (last_day - day).days:
            message = f"{self._redacted_url} has corrected {day_count:,} of its days, like {last_day}"
            log_warning("feed-corrected", message)

    def _fetch_day(self, day: datetime.date, request: FetchRequest) -> bool:
        """Return whether the server has `day`."""
        self._attempted.add(day)
        if not self._request_values(day):
            return False
        if other := self._find_repeated_day(day, request):
            raise _RepeatedReplyError(self._feed.url_of(day), f"it is the same as that of {other}")
        self._store_reply(day)
        self._apply_corrections(day - _DAY)
        return True

    @override
    def _fetch_new_replies(self, request: FetchRequest) -> None:
        """The latest days first, since they matter most if the server stops answering."""
        known_days = {*request.file_answers, *self._stored}
        first_date = request.first_date or min(request.file_answers, default=None)
        absences, fetched_days, missing_days = Absences(self._directory, self._today), set(), []
        consecutive_absences = consecutive_failures = 0
        for age in range((request.last_date - first_date).days + 1 if first_date else _MAX_DAY_COUNT):
            day = request.last_date - _DAY * age
            # A server that has recovered probably has the days before too, whatever their backoff.
            is_due = absences.is_due(day) or day + _DAY in fetched_days
            if is_due and day not in known_days and day not in self._attempted:
                try:
                    is_present, consecutive_failures = self._fetch_day(day, request), 0
                except InputError as error:
                    consecutive_failures += 1
                    is_repeat = isinstance(error, _RepeatedReplyError)
                    if consecutive_failures >= (
                        _MAX_CONSECUTIVE_REPEATS if is_repeat else _MAX_CONSECUTIVE_BAD_REPLIES
                    ):
                        raise
                    if consecutive_failures < _MAX_CONSECUTIVE_BAD_REPLIES:
                        log_warning("feed-bad-reply", str(error))
                    continue
                if is_present:
                    known_days.add(day)
                    fetched_days.add(day)
                    if len(fetched_days) % 100 == 0:
                        progress = f"{len(fetched_days):,} days so far, back to {day}"
                        log_info("feed-progress", f"fetching {self._redacted_url}: {progress}")
                else:
                    absences.add_day(day)
            if day not in known_days and day in absences and day < self._today:
                missing_days.append(day)
            consecutive_absences = 0 if day in known_days else consecutive_absences + 1
            is_before_start = consecutive_absences >= _ABSENT_DAYS_BEFORE_START and not first_date
            if is_before_start and day < min(known_days, default=self._today):
                break
        if count := len(fetched_days):
            log_info("feed-fetched", f"fetched {count:,} day{'s' * (count > 1)} of {self._redacted_url}")
        start = first_date or min(known_days, default=datetime.date.min)
        if gaps := [day for day in missing_days if day >= start]:
            log_warning(
                "feed-gap", f"{self._redacted_url} has nothing for {len(gaps):,} of its days, like {gaps[0]}"
            )

    @override
    def _check_freshness(self, request: FetchRequest) -> None:
        self._check_lag({*self._stored, *request.file_answers}, request.as_of or self._today)
