"""Fetching a URL without `{date}`, whose replies are stored as numbered copies."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Any, override

from puzzlemill.contract.diagnostics import log_error, log_info, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import save
from puzzlemill.feeds.fetcher import MAX_LAG_DAYS, Fetcher, FetchRequest
from puzzlemill.feeds.kept import Entries, day_of, next_copy, replies_in
from puzzlemill.feeds.reply_parser import BadReplyError, get_values


class WholeFetcher(Fetcher):
    _is_fetched = False

    def _list_copies(self) -> list[Path]:
        return [copy for copy in replies_in(self._directory) if not day_of(copy)]

    def _parse_copies(self) -> dict[Path, Entries[Any]]:
        parsed = {}
        for copy in self._list_copies():
            with suppress(InputError):
                parsed[copy] = self._parser.parse_file(copy)
        return parsed

    @override
    def _fetch_new_replies(self, request: FetchRequest) -> None:
        """A copy is removed only once a later one has all its entries, so a feed of recent days adds up."""
        if self._is_fetched:
            return
        self._is_fetched = True
        body, copies = self._download_body(self._url), self._list_copies()
        if copies and copies[-1].read_bytes() == body:
            return
        stem = next_copy(self._directory)
        new, stored = self._parser.parse_body(body, stem, self._url), self._parse_copies()
        old = {key: value for entries in stored.values() for key, value in entries.items()}
        if new.items() <= old.items():
            if lost := [*stored.values()][-1].keys() - new.keys():
                raise BadReplyError(self._url, f"it has lost {len(lost):,} of its entries")
            return
        shared = [key for key in new if key in old]
        changed = [key for key in shared if not get_values(old[key]) <= get_values(new[key])]
        if len(changed) > max(1, len(shared) / 2):
            raise BadReplyError(
                self._url,
                f"it contradicts {len(changed):,} of the days kept, like {changed[0]}; "
                f"if it is right, move the copies out of {self._directory}",
            )
        self._check_not_repeated(new, old)
        save(self._directory / f"{stem}{self._parser.suffix}", body)
        for copy, entries in stored.items():
            if entries.items() <= new.items():
                copy.unlink(missing_ok=True)
        log_info("feed-fetched", f"fetched {self._redacted_url}")
        if changed:
            message = f"{self._redacted_url} has corrected {len(changed):,} of its days, like {changed[0]}"
            log_warning("feed-corrected", message)

    def _check_not_repeated(self, new: Entries[Any], old: Entries[Any]) -> None:
        """Reject a reply whose added dates all have the value of the latest stored date."""
        old_dates = [key for key in old if isinstance(key, datetime.date)]
        added_dates = [key for key in new if isinstance(key, datetime.date) and key not in old]
        if old_dates and added_dates:
            last_values = get_values((old | new)[last_date := max(old_dates)])
            if all(get_values(new[date]) == last_values for date in added_dates):
                raise BadReplyError(self._url, f"{max(added_dates)} is the same as that of {last_date}")

    @override
    def _check_freshness(self, request: FetchRequest) -> None:
        """Without dates to compare, the lag is the time since the requests began to fail."""
        if request.as_of:
            keys = (key for entries in self._parse_copies().values() for key in entries)
            dates = {key for key in keys if isinstance(key, datetime.date)}
            self._check_lag(dates | {*request.file_answers}, request.as_of)
            return
        marker = self._directory / ".failing_since"
        if not self._failure:
            marker.unlink(missing_ok=True)
        elif self._list_copies():
            try:
                first_failure = datetime.date.fromisoformat(marker.read_text())
            except FileNotFoundError, ValueError:
                save(marker, str(first_failure := self._today).encode())
            if (self._today - first_failure).days > MAX_LAG_DAYS:
                log_error(
                    "stale-feed", f"every request to {self._redacted_url} since {first_failure} has failed"
                )
