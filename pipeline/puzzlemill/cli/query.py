"""`query`."""

import csv
import json
import math
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
lazy import duckdb

from puzzlemill.cli.display import show_table
from puzzlemill.cli.exits import say
from puzzlemill.cli.options import ConfigFile
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import drafting
from puzzlemill.disk.locations import find_config
from puzzlemill.disk.paths import is_directory, is_file, path_exists
lazy from puzzlemill.config.loading import load_config
lazy from puzzlemill.config.protection import check_output
lazy from puzzlemill.quick.cache import load_cached
lazy from puzzlemill.store.pinned import Pinned
lazy from puzzlemill.store.sql import connect, credits_of, files_written
lazy from puzzlemill.store.table_layouts import TableLayouts, describe_tables

_VIEWS = """
SELECT table_name AS view, list(column_name ORDER BY ordinal_position) AS columns
FROM information_schema.columns GROUP BY ALL ORDER BY ALL
"""
_TABLE_ROWS = 1000
# Python has no value that holds these exactly and prints them well, so DuckDB prints them.
_AS_TEXT = ("interval", "timestamp_ns", "timestamptz_ns", "time_ns", "time with time zone", "date")
_PRINTABLE = dict.fromkeys((*_AS_TEXT, "blob", "bit", "bignum"), "VARCHAR") | {"uhugeint": "HUGEINT"}
# Sums of integers have these types, which DuckDB would write to Parquet as floats.
_WIDE_INTEGERS = ("hugeint", "uhugeint", "bignum")
# JSON allows these in a string, but `str.splitlines` and other readers of lines break at them.
_LINE_BREAK_ESCAPES = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
# `json.dumps` with an option builds an encoder at every call.
_encode_json = json.JSONEncoder(ensure_ascii=False).encode


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    jsonl = "jsonl"
    parquet = "parquet"
    txt = "txt"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _retyped(kind: Any, replacements: dict[str, str]) -> str:
    """A type as SQL, with replacements made at any depth."""
    if kind.id not in ("list", "array", "map", "struct", "tuple"):
        return replacements.get(kind.id, str(kind))
    parts = [
        (name, _retyped(part, replacements)) for name, part in kind.children if not isinstance(part, int)
    ]
    if all(new == str(old) for (_, new), (_, old) in zip(parts, kind.children, strict=False)):
        return str(kind)
    if kind.id == "map":
        return f"MAP({parts[0][1]}, {parts[1][1]})"
    if kind.id == "struct":
        fields = (f"{_quoted(name or f'v{number}')} {part}" for number, (name, part) in enumerate(parts, 1))
        return f"STRUCT({', '.join(fields)})"
    return f"TUPLE({', '.join(part for _, part in parts)})" if kind.id == "tuple" else f"{parts[0][1]}[]"


def _cast(result: Any, replacements: dict[str, str]) -> Any:
    """Columns go by position, since names may repeat."""
    kinds = [_retyped(kind, replacements) for kind in result.types]
    if kinds == list(map(str, result.types)):
        return result
    columns = enumerate(zip(result.columns, kinds, strict=True), 1)
    return result.project(", ".join(f"#{at}::{kind} AS {_quoted(name)}" for at, (name, kind) in columns))


def _plain(value: Any) -> Any:
    """What JSON can hold."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, float) else str(value)


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _table_cell(value: Any) -> Any:
    """With only spaces between their items, a list of chains would read as one chain."""
    is_nested = isinstance(value, list | dict) and not _is_flat_list(value)
    return _encode_json(value) if is_nested else value


def _flat(value: Any, join_lists: bool) -> Any:
    if join_lists and _is_flat_list(value):
        value = " ".join(item if isinstance(item, str) else json.dumps(item) for item in value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | dict):
        return _encode_json(value)
    return value


def _csv_cell(value: Any, join_lists: bool = False) -> Any:
    """A spreadsheet would run text that starts like a formula, so such text gets a quote in front."""
    if value is None or type(value) in (int, float):
        return value
    value = _flat(value, join_lists)
    is_formula = isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value[:1] in ("\t", "\r")
    )
    return f"'{value}" if is_formula else value


def _rows(result: Any) -> Iterator[list[Any]]:
    for batch in _cast(result, _PRINTABLE).to_arrow_reader(4096):
        try:
            columns = [column.to_pylist() for column in batch.columns]
        except OverflowError as error:
            raise InputError("a timestamp is outside the years 1 to 9999; cast it to VARCHAR") from error
        for row in zip(*columns, strict=True):
            yield [value if isinstance(value, float) else _plain(value) for value in row]


def _write_text(result: Any, form: Format, join_lists: bool, file: TextIO) -> None:
    if form is Format.txt:
        file.writelines(f"{_flat(value, True)}\n" for (value,) in _rows(result) if value is not None)
        return
    if form is Format.csv:
        writer = csv.writer(file, lineterminator="\r\n" if file is not sys.stdout else "\n")
        writer.writerow(map(_csv_cell, result.columns))
        writer.writerows([_csv_cell(value, join_lists) for value in row] for row in _rows(result))
        return
    names = [
        name if name not in result.columns[:i] else f"{name}_{i + 1}" for i, name in enumerate(result.columns)
    ]
    records = (_encode_json(dict(zip(names, _plain(row), strict=True))) for row in _rows(result))
    if form is Format.jsonl:
        file.writelines(record.translate(_LINE_BREAK_ESCAPES) + "\n" for record in records)
        return
    before = "["
    for record in records:
        file.write(before + record)
        before = ",\n "
    file.write("[]\n" if before == "[" else "]\n")


def _write_parquet(result: Any, credits: list[str], path: Path) -> None:
    file, lines = map(duckdb.ConstantExpression, (str(path), json.dumps(credits)))
    copy = f"COPY exported TO {file} (FORMAT parquet, KV_METADATA {{'puzzlemill.credits': {lines}}})"
    try:
        _cast(result, dict.fromkeys(_WIDE_INTEGERS, "BIGINT")).query("exported", copy)
    except duckdb.ConversionException:
        _cast(result, dict.fromkeys(_WIDE_INTEGERS, "DECIMAL(38, 0)")).query("exported", copy)


@contextmanager
def _destination(output: Path | None) -> Iterator[Path]:
    """A query that fails half way leaves an earlier file as it was. A pipe or a device cannot be replaced."""
    if output and (is_file(output) or not path_exists(output)):
        with drafting(output.resolve()) as draft:
            yield draft
        return
    with tempfile.TemporaryDirectory() as folder:
        yield (draft := Path(folder, "result"))
        with (
            draft.open("rb") as file,
            output.open("wb") if output else nullcontext(sys.stdout.buffer) as pipe,
        ):
            shutil.copyfileobj(file, pipe)


def _locate_tables(input_paths: list[Path], config: Path | None) -> tuple[Path, TableLayouts]:
    """Cached, since pydantic and polars take longer to import than most queries take to run."""
    input_paths += [find_config(config), Path("config.yaml")]
    return load_config(config).artifacts, describe_tables()


class _PandasBlocker:
    """pyarrow imports pandas wherever it is installed, which takes half a second. Nothing here uses it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)


def query(
    sql: Annotated[
        str | None, typer.Argument(metavar="[SQL]", help="Without it, list the views and columns.")
    ] = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default a table, or the output's suffix.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
    ] = None,
    join_lists: Annotated[
        bool, typer.Option("--join-lists", help="In CSV, join a list with spaces, not as JSON.")
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Run DuckDB SQL over the artifacts."""
    form = form or Format.__members__.get(output.suffix[1:].lower() if output else "", Format.table)
    if output and (form is Format.table or is_directory(output) or not is_directory(output.parent)):
        raise InputError(
            "--output needs a file in a folder that exists, and --format csv, json, jsonl, parquet or txt"
        )
    if join_lists and form in (Format.json, Format.jsonl, Format.parquet):
        raise InputError(f"--join-lists is for CSV; {form} keeps lists as they are")
    if form is Format.parquet and not output and sys.stdout.isatty():
        raise InputError("Parquet is binary; give --output FILE or redirect it")
    artifacts, layouts = load_cached(_locate_tables, config)
    with _PandasBlocker(), connect(pinned := Pinned(artifacts, layouts=layouts)) as connection:
        written = [*files_written(connection, sql or ""), *filter(None, [output])]
        for path in written:
            check_output(path, config)
        result = connection.sql(sql or _VIEWS)
        credits = credits_of(pinned, sql or "") if written or form is not Format.table else []
        if result is None:
            pass
        elif form is Format.txt and len(result.columns) > 1:
            raise InputError(f"a plain list has one column, not {len(result.columns)}; give --format csv")
        elif form is Format.table:
            rows = list(_rows(result.limit(_TABLE_ROWS + 1)))
            show_table(result.columns, [list(map(_table_cell, row)) for row in rows[:_TABLE_ROWS]])
            if len(rows) > _TABLE_ROWS:
                say(f"these are the first {_TABLE_ROWS:,} rows; --format csv, json or parquet gives all")
        elif form is Format.parquet:
            with _destination(output) as draft:
                _write_parquet(result, credits, draft)
            return
        elif output:
            with _destination(output) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                _write_text(result, form, join_lists, file)
        else:
            _write_text(result, form, join_lists, sys.stdout)
    for line in credits:
        say(f"credit: {line}")
