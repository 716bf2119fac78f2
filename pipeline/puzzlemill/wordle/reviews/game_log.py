"""The games in one file of a log: its format's records, mapped to fields and then validated."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dates import find_date_order, parse_date
from puzzlemill.reading.document import Document, Format
from puzzlemill.reading.json_values import parse_front_matter
from puzzlemill.reading.records import RecordFinder, convert_to_text, normalize_key
from puzzlemill.reading.tables import Table, drop_empty, find_table
from puzzlemill.reading.text import iter_content_lines
from puzzlemill.wordle.reviews import log_columns
from puzzlemill.wordle.reviews.game_record import GameRecord
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_chats import find_chat_games
from puzzlemill.wordle.reviews.log_fields import FieldMapper, MappedRow
from puzzlemill.wordle.reviews.log_lines import parse_line
from puzzlemill.wordle.reviews.log_text import find_text_games
from puzzlemill.wordle.reviews.log_turns import group_turns
from puzzlemill.wordle.reviews.played_game import PlayedGame

# Legal guesses that are far more often the keys of a saved state.
_STRUCTURAL_KEYS = ("games", "state", "stats", "today", "daily", "round", "value")


def _map_records(document: Document, mapper: FieldMapper) -> Iterator[MappedRow]:
    validator = mapper.validator

    def is_game(value: Any) -> bool:
        if isinstance(value, dict):
            return mapper.has_guesses(value)
        if "guesses" in mapper.declared or not isinstance(value, list):
            return False
        return not any(
            isinstance(item, list | dict) or parse_line(0, convert_to_text(item), validator).guesses[1:]
            for item in value
        )

    finder = RecordFinder(is_game, lambda value: bool(value) and is_game(value), mapper.inherit_fields)
    roots = list(document.iter_records("guesses")) if document.format is Format.SOURCE_CODE else None
    records = (
        finder.find_under_keys(roots[0]) if roots else finder.find_records(document.iter_records("guesses"))
    )
    for number, record in enumerate(records, 1):
        line, game_id = record.line or number, None
        if record.error:
            game = GameRecord(line, error=record.error.removeprefix(f"{record.location}: "))
        elif isinstance(record.value, dict):
            game, game_id = mapper.map_record(line, record.value)
        else:
            game = mapper.add_file_fields(mapper.map_guesses(line, record.value))
            game_id = () if document.pattern and not game.guesses[1:] and not game.answers else None
        game.date = game.date or record.date
        key, last_guess = map(validator.spelling.normalise, (record.key or "", game.last_guess))
        is_candidate = validator.is_listed(key) and key not in (last_guess, *_STRUCTURAL_KEYS)
        if is_candidate and key not in log_columns.KNOWN_NAMES and not (game.answers or game.error):
            game.error = f"the key {record.key!r} may be the answer or a name; put an answer under `answer`"
        yield game, game_id


def _map_table(table: Table, header: list[str], mapper: FieldMapper) -> Iterator[MappedRow]:
    for line, cells in table.iter_rows():
        if record := log_columns.convert_row_to_record(header, cells):
            yield mapper.map_record(line, record)
        else:
            yield GameRecord(line, error=f"{len(cells)} cells under a header of {len(header)}"), None


def _is_game_row(validator: GameValidator, cells: Sequence[str]) -> bool:
    words = parse_line(0, " ".join(cells), validator).guesses
    return len(words) > 1 and all(map(validator.is_playable, words))


def _starts_with_labels(table: Table, validator: GameValidator) -> bool:
    """Whether the first row is mostly other words, and as wide as the games below it."""
    rows = table.rows[:100]
    if not any(_is_game_row(validator, row) for row in rows[1:]) or len(rows[0]) != max(map(len, rows[1:])):
        return False
    first = parse_line(0, " ".join(rows[0]), validator)
    playable_count = sum(map(validator.is_playable, first.guesses))
    return len(rows[0]) > 1 and not (first.is_share or first.date) and 2 * playable_count < len(first.guesses)


def _find_log_table(document: Document, mapper: FieldMapper) -> Table | None:
    """None if the text has no header. A header that names no guesses is refused."""
    validator = mapper.validator

    def is_header(cells: list[str]) -> bool:
        if "guesses" in mapper.declared:
            return mapper.has_guesses(dict.fromkeys(cells, ""))
        is_single_column = document.is_declared_table and list(map(normalize_key, cells)) == ["guess"]
        return is_single_column or log_columns.is_header(cells)

    table = find_table(document, is_header, partial(_is_game_row, validator))
    header = table.header if mapper.declared or not log_columns.has_title_as_header(table) else None
    if header and mapper.has_guesses(log_columns.convert_row_to_record(header, []) or {}):
        return table
    if not table.header and _starts_with_labels(table, validator):
        header = drop_empty(table.rows[0])
    if header and "guesses" not in mapper.declared:
        raise InputError(
            f"{document.name}: the header {','.join(header)[:200]} names no guesses; name their columns in "
            "`fields`, like `guesses: '[first, second]'`, or put # before a line that is no header"
        )
    return table if header else None


def _find_games(document: Document, mapper: FieldMapper) -> Iterable[GameRecord]:
    validator = mapper.validator
    if document.format is Format.CHAT:
        return map(mapper.add_file_fields, find_chat_games(document.messages, validator))
    rows: list[MappedRow]
    page = parse_front_matter(document.front_matter, document.name) if document.front_matter else None
    if isinstance(page, dict) and mapper.has_guesses(page):
        rows = [(mapper.map_record(1, page)[0], None)]
    elif document.has_records:
        rows = list(_map_records(document, mapper))
    elif table := _find_log_table(document, mapper):
        rows = list(_map_table(table, table.header or [], mapper))
    else:
        games = find_text_games(iter_content_lines(document.text), document.name, validator)
        return map(mapper.add_file_fields, games)
    mapper.evidence.drop_numbers_that_are_no_feedback()
    return group_turns(rows, validator)


def read_games(document: Document, name: str, mapper: FieldMapper) -> Iterator[PlayedGame]:
    """`name` is the file's path within the log. A bad game has an `error`, and affects no other."""
    mapper.start_file(list(PurePath(name).with_suffix("").parts))
    records = list(_find_games(document, mapper))
    order = find_date_order([each.date for each in records if each.date], mapper.log.day_first, document.name)
    for record in records:
        date = None
        try:
            date = parse_date(record.date, order) if record.date else None
            yield mapper.validator.validate(record)._replace(date=date, file=name)
        except ValueError as error:
            yield PlayedGame(record.line, date, error=str(error), player=record.player, file=name)
