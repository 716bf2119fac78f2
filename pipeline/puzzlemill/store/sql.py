"""The artifacts as DuckDB views."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import duckdb
import pyarrow as pa

from puzzlemill.contract.errors import InputError
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.targets import GAME

# DuckDB has no exception of its own for this, and its releases word it differently.
_FAILED_SCAN = re.compile("arrow_scan|stream registered as")
# These match a statement without its comments and what it has in brackets.
_WRITING = re.compile(
    r"(?: EXPLAIN(?: ANALY[SZ]E| \( \))?| PREPARE .+? AS)? "
    r"(?:COPY (?:'[^']*'|\"[^\"]*\"|[^'\"])+? TO|EXPORT DATABASE(?: \S+ TO)?"
    r"|ATTACH(?: OR REPLACE| IF NOT EXISTS| DATABASE)*) ",
    re.IGNORECASE,
)
_PLAIN_NAME = re.compile(r"'(?!\w+:)((?:[^']|'')*+)'(?!\s*['|])")
# Some settings name a file to write.
_LOCK = """
SET VARIABLE harmless = (
    SELECT list(name) FROM duckdb_settings()
    WHERE NOT regexp_matches(name, '(^|_)log|profil|directory|_config')
);
SET allowed_configs = getvariable('harmless');
SET lock_configuration = true
"""
_MATRIX = """
CREATE TEMP VIEW matrix AS
SELECT game, guess, word AS answer, to_base(code, 3, tiles::INTEGER) AS pattern, code::INTEGER AS code
FROM (SELECT game, guess, unnest(codes) AS code, unnest(range(len(codes))) AS position FROM feedback)
JOIN (SELECT game, position, word, CASE game {lengths} ELSE length(word) END AS tiles FROM answers)
USING (game, position)
"""


def _declared_lengths(pinned: Pinned) -> str:
    """A `WHEN` for each game whose tiles are not its letters, after one that keeps the `CASE` whole."""
    cases = ["WHEN NULL THEN NULL"]
    for game in pinned.owners[GAME]:
        # A damaged table must fail only the queries that read it.
        with suppress(pa.ArrowException, OSError, ValueError):
            if (alphabet := pinned.alphabet(game)).declared:
                word = pinned.dataset("answers", game).head(1)["word"][0].as_py()
                cases.append(f"WHEN {duckdb.ConstantExpression(game)} THEN {alphabet.length(word)}")
    return " ".join(cases)


def files_written(database: duckdb.DuckDBPyConnection, sql: str) -> Iterator[Path]:
    """Those that `COPY … TO`, `EXPORT` and `ATTACH` name. DuckDB cannot bar writing but allow reading."""
    for statement in database.extract_statements(sql):
        if statement.type.name not in ("COPY", "EXPORT", "ATTACH", "EXPLAIN", "PREPARE"):
            continue
        text, depth, outer = statement.query.encode(), 0, ""
        for (start, kind), (end, _) in pairwise([*duckdb.tokenize(statement.query), (len(text), None)]):
            token = text[start:end].decode().strip()
            depth += (token == "(") - (token == ")")
            if kind != duckdb.token_type.comment and (not depth or (depth, token) == (1, "(")):
                outer += f" {token}"
        if writing := _WRITING.match(outer):
            if not (name := _PLAIN_NAME.match(outer, writing.end())):
                raise InputError("name the file to write as a plain path in single quotes, or use --output")
            yield Path(os.path.expanduser(name[1].replace("''", "'")))  # noqa: PTH111  # it never raises


def credits_of(pinned: Pinned, sql: str) -> list[str]:
    """Of the word sources behind the views that it names."""
    words = set(re.findall(r"\w+", sql.lower()))
    return pinned.credits(words | {"feedback"} if "matrix" in words else words)


@contextmanager
def connect(pinned: Pinned) -> Iterator[duckdb.DuckDBPyConnection]:
    """A mistake in SQL, or a damaged table that it reads, comes out as an `InputError`."""
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        try:
            for table in pinned.tables:
                database.register(table, pinned.dataset(table))
            database.register("history", pinned.history())
            database.execute(_MATRIX.format(lengths=_declared_lengths(pinned)))
            database.execute(_LOCK)
            yield database
        except (duckdb.Error, OSError) as error:
            message = " ".join(str(error).split("\n\n")[0].split())
            if _FAILED_SCAN.search(message) and (damage := pinned.damage()):
                raise InputError("; ".join(damage[:3])) from error
            if isinstance(error, OSError):
                raise
            raise InputError(message) from error
