"""Fetching a config's feeds. It comes before the workflow, which then reads their folders as any input."""

import datetime
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from puzzlemill.config.loading import Config
from puzzlemill.contract.diagnostics import (
    Diagnostic,
    attribute_diagnostics,
    capture_diagnostics,
    log_warning,
)
from puzzlemill.contract.errors import InputError
from puzzlemill.feeds.daily_fetcher import DailyFetcher
from puzzlemill.feeds.fetcher import Fetcher, FetchRequest
from puzzlemill.feeds.reply_parser import Reader
from puzzlemill.feeds.settings import Feed
from puzzlemill.feeds.whole_fetcher import WholeFetcher
from puzzlemill.store.targets import GAME, Target
lazy from puzzlemill.letterboxed.archives.files import read_response_puzzles
lazy from puzzlemill.wordle.answers.past_files import read_past_answers, read_response_answers


def _reader(config: Config, target: Target) -> Reader:
    """The readers are slow to import, and most configs have no feed."""
    if target.kind is not GAME:
        archive = config.letterboxed[target.name]
        spelling = config.dictionaries[archive.dictionary].spelling()
        return partial(read_response_puzzles, spelling=spelling, settings=archive.reading())
    game = config.wordle[target.name]
    past, spelling = game.past_answers, config.dictionaries[game.guesses].spelling()
    assert past
    return lambda reply: read_response_answers(reply, past, spelling, game.length, bool(game.backtest))


def _build_request(config: Config, target: Target, feed: Feed, today: datetime.date) -> FetchRequest:
    if target.kind is not GAME:
        return FetchRequest(feed.since, today, None, {})
    game = config.wordle[target.name]
    past, backtest_end = game.past_answers, game.backtest and game.backtest.to
    assert past
    # Today's answer would be a spoiler for anyone who can read the feed's directory.
    last_date = today if backtest_end and backtest_end >= today else today - datetime.timedelta(1)
    if past.before == "today":
        as_of: datetime.date | None = today
    else:
        as_of = min(past.before, today) if past.before and feed.is_daily else None
    file_answers = {}
    if past.file and (feed.is_daily or as_of):
        # The job that reads the file logs its diagnostics.
        with capture_diagnostics():
            answers = read_past_answers(past, config.dictionaries[game.guesses].spelling(), game.length, True)
        file_answers = {date: word for word, date in answers if date}
    return FetchRequest(feed.since, last_date, as_of, file_answers)


def _create_fetcher(config: Config, feed: Feed, today: datetime.date) -> Fetcher:
    """With the readers of every target that shares the feed's directory."""
    readers = [
        _reader(config, target)
        for target in config.targets
        for other in config.feeds_of(target)
        if other.keep_in == feed.keep_in
    ]
    return (DailyFetcher if feed.is_daily else WholeFetcher)(feed, readers, today)


def fetch_feeds(
    config: Config, targets: Iterable[Target], today: datetime.date, home: Path
) -> dict[str, list[Diagnostic]]:
    """Return each target's warnings and errors. After a failure it is built from the stored replies."""
    fetchers: dict[Path | None, Fetcher] = {}
    by_target = {}
    for target in targets:
        with attribute_diagnostics(str(target), home) as diagnostics:
            for feed in config.feeds_of(target):
                try:
                    if feed.keep_in not in fetchers:
                        fetchers[feed.keep_in] = _create_fetcher(config, feed, today)
                    fetchers[feed.keep_in].fetch(_build_request(config, target, feed, today))
                except (InputError, PermissionError) as error:
                    log_warning("feed-skipped", f"{error}; nothing is fetched until it can be read")
        by_target[str(target)] = [diagnostic for diagnostic in diagnostics if diagnostic.level != "info"]
    return by_target
