"""Certificates as Parquet files, and submitting one to the checker with a game."""

import json
from pathlib import Path

import polars as pl
from pydantic import TypeAdapter, ValidationError

from puzzlemill.checker.claims import Statement, check_statement
from puzzlemill.checker.conclusion import Conclusion, check_certificate
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.metadata import metadata_of
from puzzlemill.kernels.threads import Progress
from puzzlemill.wordle.certificates.schemas import CERTIFICATE
from puzzlemill.wordle.engine.packed import MAX_TURNS
from puzzlemill.wordle.game import Game

_STATEMENT_KEY = "puzzlemill.statement"


def is_certificate(path: Path) -> bool:
    """By its metadata or, since a damaged or empty one has none, by its name."""
    return path.name == CERTIFICATE.file or (
        path.suffix == ".parquet" and _STATEMENT_KEY in metadata_of(path)
    )


def save_certificate(table: pl.DataFrame, statement: Statement, path: Path, metadata: dict[str, str]) -> None:
    CERTIFICATE.write(table, path, metadata | {_STATEMENT_KEY: json.dumps(statement._asdict())})


def load_certificate(path: Path) -> tuple[pl.DataFrame, Statement]:
    stated = metadata_of(path).get(_STATEMENT_KEY)
    try:
        table = CERTIFICATE.conform(CERTIFICATE.read(path))
    except (pl.exceptions.PolarsError, OSError) as error:
        raise InputError(f"{path} is not a readable certificate: {str(error).splitlines()[0]}") from error
    if table.is_empty():
        raise InputError(f"{path} has no claims; set `certificate: true` for the game, and run again")
    try:
        statement = TypeAdapter(Statement).validate_json(stated or "null")
    except ValidationError as error:
        raise InputError(f"{path} has no valid {_STATEMENT_KEY} in its Parquet metadata") from error
    if statement.max_guesses > MAX_TURNS:
        raise InputError(f"{path} has max_guesses {statement.max_guesses}, but the maximum is {MAX_TURNS}")
    return table, statement


def verify_certificate(
    table: pl.DataFrame,
    statement: Statement,
    game: Game,
    threads: int = 1,
    progress: Progress = lambda *_: None,
) -> Conclusion:
    """Raise `CertificateError` unless every claim holds in `game`."""
    weights = dict(zip(game.answers, game.weights.tolist(), strict=True))
    check_statement(statement, weights, game.mode, game.max_guesses)
    tiles = dict(zip(game.guesses, game.alphabet.tiles_of_each(game.guesses), strict=True))
    return check_certificate(table, statement, tiles, threads, progress)
