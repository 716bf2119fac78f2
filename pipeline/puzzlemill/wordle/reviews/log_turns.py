"""Grouping rows that hold one guess each into games."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from puzzlemill.reading.dates import strip_time
from puzzlemill.wordle.reviews.game_record import GameRecord, merge_records
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_fields import MappedRow

_INTERLEAVED_ERROR = "games' rows are mixed; name the `game` in `fields`"
_TIME = re.compile(r"\d:\d\d")
# Such timestamps sort as text.
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.+Z-]+")


def _continues_game(
    rows: list[GameRecord],
    row: GameRecord,
    is_identified: bool,
    previous: GameRecord,
    validator: GameValidator,
) -> bool:
    """Whether a row belongs to the last game of its player, date and id."""
    first, last = rows[0], rows[-1]
    if first.answers and row.answers not in ([], first.answers):
        return False
    turns = [each.number for each in rows if any(map(validator.is_listed, each.guesses))]
    if row.number is not None:
        return row.number not in turns
    if last.guesses == first.answers:
        return False
    return is_identified or (last is previous and (row.line <= last.line + 1 or bool(row.date or row.player)))


def _find_ambiguity(rows: list[GameRecord]) -> str | None:
    """Rows with no turn numbers have only their order to show that they are one game."""
    for column in rows[0].unknown_fields:
        cells = [cell for row in rows if (cell := row.unknown_fields.get(column)) and not _TIME.search(cell)]
        counts = Counter(cells)
        # A name comes back after another, or each has a run of rows; a turn's own figure seldom does either.
        if len(list(groupby(cells))) > len(counts) or sum(count > 1 for count in counts.values()) > 1:
            return (
                f"the column {column!r} may tell games apart; "
                "name it in `fields`, as `player`, `game` or `note`"
            )
    timestamps = [row.date for row in rows if row.date and _TIMESTAMP.fullmatch(row.date)]
    if any(later < earlier for earlier, later in pairwise(timestamps)):
        return "the rows go back in time; put the oldest first, or name the `turn` in `fields`"
    return None


def group_turns(rows: Iterable[MappedRow], validator: GameValidator) -> Iterator[GameRecord]:
    """A row may also be a whole game. An ambiguity in the order of rows affects all that have no turn."""
    games: list[list[GameRecord]] = []
    latest: dict[tuple[str | None, ...], list[GameRecord]] = {}
    unnumbered: list[GameRecord] = []
    previous, day, ambiguity = GameRecord(0), None, None
    key: tuple[str | None, ...] = ()
    for row, game_id in rows:
        if game_id is None:
            games.append([row])
            continue
        day = strip_time(row.date) if row.date else day
        # A sheet may say whose game it is on its first row alone.
        key = (row.player, day, *game_id) if row.player or row.date or game_id else key
        is_identified = bool(game_id or (row.player and (row.date or row.answers)))
        open_game = latest.get(key)
        if not open_game or not _continues_game(open_game, row, is_identified, previous, validator):
            if open_game and (row.number or 0) > 1:
                row.error = open_game[0].error = _INTERLEAVED_ERROR
            elif open_game and row.player and not (open_game[1:] or is_identified):
                ambiguity = _INTERLEAVED_ERROR
            games.append([])
            latest[key] = games[-1]
        latest[key].append(previous := row)
        unnumbered += [row] * (row.number is None)
    ambiguity = ambiguity or next(
        filter(None, (_find_ambiguity(parts) for parts in games if parts[0].number is None)), None
    )
    for row in unnumbered:
        row.error = row.error or ambiguity
    has_whole_games = any(parts[0].guesses[1:] for parts in games)
    for parts in games:
        game = merge_records(sorted(parts, key=lambda part: part.number or 0))
        game.allows_single_guess = has_whole_games
        turns = sorted({part.number for part in parts if part.number is not None})
        if parts[1:] and turns and (turns[0] > 1 or turns[-1] - turns[0] >= len(turns)):
            game.error = f"its turns are {', '.join(map(str, turns))}; name a game's column in `fields`"
        yield game
