"""What daily and whole feeds have in common. No server failure loses or changes a stored reply."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlemill.contract.diagnostics import log_error, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.redaction import redact_body, redact_url
from puzzlemill.feeds import web
from puzzlemill.feeds.kept import replies_in
from puzzlemill.feeds.reply_parser import Reader, ReplyParser
from puzzlemill.feeds.settings import Feed

# Yesterday's entry may be a day late, through time zones or a list that is maintained manually.
MAX_LAG_DAYS = 2


class FetchRequest(NamedTuple):
    """What one game or archive needs of a feed."""

    first_date: datetime.date | None
    last_date: datetime.date
    # The date that its results are for, from which the lag is measured. None if they are for no date.
    as_of: datetime.date | None
    file_answers: Mapping[datetime.date, str]  # from the user's `file`


class Fetcher(ABC):
    """One run's requests for one directory, however many games and archives read it."""

    def __init__(self, feed: Feed, readers: Sequence[Reader], today: datetime.date) -> None:
        assert feed.url and feed.keep_in
        self._feed, self._url, self._directory, self._today = feed, feed.url, feed.keep_in, today
        self._redacted_url, self._parser = redact_url(feed.url), ReplyParser(feed.url, readers)
        self._failure: Exception | None = None

    def fetch(self, request: FetchRequest) -> None:
        """After a failure the server gets no more requests, and each later call repeats the warning."""
        if self._failure is None:
            try:
                self._fetch_new_replies(request)
            except (OSError, InputError) as error:
                self._failure = error
        if self._failure:
            fallback = "; going on with what was fetched before" if replies_in(self._directory) else ""
            log_warning("feed-failed", f"{self._failure}{fallback}")
        self._check_freshness(request)

    @staticmethod
    def _download_body(url: str) -> bytes:
        """Without echoed credentials, since the directory of stored replies may be shared."""
        return redact_body(web.get(url), url)

    def _check_lag(self, dates: set[datetime.date], as_of: datetime.date) -> None:
        last_date = max((date for date in dates if date <= as_of), default=as_of)
        if (lag_days := (as_of - last_date).days) > MAX_LAG_DAYS:
            message = f"{self._redacted_url} is {lag_days:,} days behind: its last entry is for {last_date}"
            log_error("stale-feed", message)

    @abstractmethod
    def _fetch_new_replies(self, request: FetchRequest) -> None: ...

    @abstractmethod
    def _check_freshness(self, request: FetchRequest) -> None:
        """Log an error if the feed is more than `MAX_LAG_DAYS` behind."""
