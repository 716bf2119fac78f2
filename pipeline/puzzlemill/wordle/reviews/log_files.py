"""A log's files, and the games in all of them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from puzzlemill.contract.diagnostics import limit_diagnostics, log_info, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import is_directory
from puzzlemill.reading.document import parse_document, read_document
from puzzlemill.reading.files import DATA_SUFFIXES, list_files
from puzzlemill.reading.patterns import PatternTimeoutError
from puzzlemill.wordle.reviews.game_log import read_games
from puzzlemill.wordle.reviews.game_validator import ALL_REFUSED_ERROR, GameValidator
from puzzlemill.wordle.reviews.log_fields import FieldMapper
from puzzlemill.wordle.reviews.played_game import PlayedGame
from puzzlemill.wordle.reviews.settings import LogFormat

_LOG_SUFFIXES = (*DATA_SUFFIXES, ".md", ".zip")


def _report_errors(games: list[PlayedGame], mapper: FieldMapper, log_name: str) -> list[PlayedGame]:
    if not games:
        log_warning("empty-log", f"{log_name} has no games")
    elif mapper.unmatched and any(game.line for game in games):
        raise InputError(f"{log_name}: {mapper.describe_unmatched(next(iter(mapper.unmatched)))}")
    if not any(game.guesses for game in games):
        # The settings are at fault, and not the players.
        games = [
            game._replace(error=game.error or ALL_REFUSED_ERROR, answer=None, refused=()) for game in games
        ]
    with limit_diagnostics():
        for game in games:
            if game.error:
                location = f"{game.file}, line {game.line}" if game.line else game.file
                log_warning("bad-game", f"{location}: {game.error}")
    return games


def read_input(data: bytes, name: str, log: LogFormat, validator: GameValidator) -> list[PlayedGame]:
    document = parse_document(data, name, log.encoding, log.pattern, log.sheet, allow_chat=True)
    mapper = FieldMapper(log, validator)
    return _report_errors(list(read_games(document, name, mapper)), mapper, name)


def _list_log_files(path: Path, log: LogFormat) -> Iterator[Path]:
    for file in list_files(path, _LOG_SUFFIXES, log.include):
        if file == path or log.include or file.stem.lower() not in ("readme", "license"):
            yield file
        else:
            log_info("skipped-files", f"skipped {file.name}, which is about its folder")


def read_log(paths: Sequence[Path], log: LogFormat, validator: GameValidator) -> list[PlayedGame]:
    """A file in `paths` must be readable. A bad file in a directory becomes one error row."""
    paths = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100  # symlinks keep their names
    # Each is read once, however often it is named.
    files = {file.resolve(): file for path in paths for file in _list_log_files(path, log)}
    root = os.path.commonpath([path if is_directory(path) else path.parent for path in paths])
    mapper, games = FieldMapper(log, validator), list[PlayedGame]()
    with limit_diagnostics():
        for file in files.values():
            name = file.relative_to(root).as_posix().encode(errors="replace").decode()
            try:
                games += list(read_games(read_document(file, log, allow_chat=True), name, mapper))
            except InputError as error:
                if file in paths or isinstance(error, PatternTimeoutError):
                    raise
                games.append(PlayedGame(None, error=str(error).replace(str(file), "the file"), file=name))
    return _report_errors(games, mapper, ", ".join(path.name for path in paths))
