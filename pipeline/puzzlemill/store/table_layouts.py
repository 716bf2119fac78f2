"""What reading the published tables needs of the catalogue. It is picklable, and unpickles without polars."""

from typing import NamedTuple

import pyarrow as pa

from puzzlemill.store.targets import Kind
lazy from puzzlemill.store.catalogue import KIND_OF, TABLES
lazy from puzzlemill.store.history import SNAPSHOT
lazy from puzzlemill.wordle.schemas import FEEDBACK


class TableLayout(NamedTuple):
    kind: Kind
    file_name: str
    schema: pa.Schema | None  # None for the feedback matrix, whose type depends on the game


class TableLayouts(NamedTuple):
    tables: dict[str, TableLayout]
    history_schema: pa.Schema


def describe_tables() -> TableLayouts:
    tables = {
        name: TableLayout(KIND_OF[name], table.file, None if table is FEEDBACK else table.arrow_schema)
        for name, table in TABLES.items()
    }
    return TableLayouts(tables, SNAPSHOT.arrow_schema)
