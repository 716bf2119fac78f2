"""The games in a chat. A message counts only with evidence: tiles, a score or a named answer."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.chats import Message
from puzzlemill.reading.dates import strip_time
from puzzlemill.wordle.playing.clues import with_usual_tiles
from puzzlemill.wordle.reviews.game_record import GameRecord, merge_records
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_lines import parse_line
from puzzlemill.wordle.reviews.log_text import group_lines

_EMPHASIS = re.compile(r"(?<!\S)([*_~])(\w[\w ]*)\1")


def _parse_message(message: Message, validator: GameValidator) -> list[GameRecord]:
    """Its shares and its runs of words, apart. Lines of mostly other words are talk."""
    lines: list[GameRecord] = []
    for text in message.lines:
        line = parse_line(len(lines), with_usual_tiles(_EMPHASIS.sub(r"\2", text)), validator)
        words = [*line.guesses, *line.answers]
        if 2 * sum(map(validator.is_playable, words)) > len(words):
            lines.append(line)
        elif line.guesses and any(map(validator.is_listed, line.answers)):
            lines.append(replace(line, error="the words beside the answer are mostly not words of the game"))
        elif line.is_share:
            lines.append(replace(line, guesses=[], answers=[], error=None))
    parts = [lines]
    if not any(line.guesses and line.is_share for line in lines):
        parts = [[line for line in lines if line.is_share], [line for line in lines if not line.is_share]]
    games = (game for part in parts for game in group_lines(part, validator.game.max_guesses))
    return [replace(game, line=message.line, allows_single_guess=False) for game in games]


def _find_guesses(share: GameRecord, runs: list[GameRecord], validator: GameValidator) -> GameRecord | None:
    """The one run of words that fits `share`. A score alone vouches only for words in its own message."""
    fitting: dict[tuple[str, ...], GameRecord] = {}
    for run in runs:
        # Any word fits a grid of one row.
        if run.answers or (run.guesses[1:] and (share.patterns or run.line == share.line)):
            with suppress(InputError):
                fitting[tuple(validator.validate(merge_records([share, run])).guesses)] = run
    candidates = [run for run in fitting.values() if run.answers] or list(fitting.values())
    if not candidates:
        # These are meant as the share's guesses, so the mismatch is reported.
        candidates = [run for run in runs if run.answers or (run.line == share.line and run.guesses[1:])]
    return candidates[0] if len(candidates) == 1 else None


def _pair_shares(records: list[GameRecord], validator: GameValidator) -> Iterator[GameRecord]:
    """`records` are those of one sender and day."""
    runs = [record for record in records if not record.is_share and record.guesses]
    for is_single, group in groupby(list(runs), lambda run: not run.guesses[1:] and not run.answers):
        if is_single and len(words := list(group)) > 1:
            runs.append(merge_records(words))
    paired: list[GameRecord] = []
    for share in (record for record in records if record.is_share):
        if share.guesses:
            yield share
        elif run := _find_guesses(share, runs, validator):
            paired.append(run)
            yield merge_records([share, run])
        else:
            yield replace(
                share, error="there are no guesses that fit this share; post them like `slate cocoa = cocoa`"
            )
    yield from (run for run in runs if run.answers and run not in paired)


def find_chat_games(messages: Sequence[Message], validator: GameValidator) -> list[GameRecord]:
    by_sender_and_day: dict[tuple[str | None, str | None], list[GameRecord]] = {}
    for message in messages:
        day = message.date and strip_time(message.date)
        by_sender_and_day.setdefault((message.sender, day), []).extend(_parse_message(message, validator))
    games = [
        replace(game, player=sender, date=game.date or day)
        for (sender, day), records in by_sender_and_day.items()
        for game in _pair_shares(records, validator)
    ]
    summary = f"games in {len(messages):,} messages: {len(games):,}"
    log_info(
        "chat-games", f"{summary}; a game needs tiles, a score or its answer, as in `slate cocoa = cocoa`"
    )
    return sorted(games, key=lambda game: game.line)
