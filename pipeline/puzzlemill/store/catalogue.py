"""Every table that is published. A stage joins by declaring its tables in a `schemas.py`."""

from importlib import import_module

from puzzlemill.contract.tables import Table
from puzzlemill.disk.hashes import schema_modules
from puzzlemill.store.targets import ARCHIVE, DICTIONARY, GAME, Kind


def _declared_in(package: str) -> tuple[Table, ...]:
    found = (value for name in schema_modules(package) for value in vars(import_module(name)).values())
    return tuple({t.name: t for t in found if isinstance(t, Table) and t.is_published}.values())


TABLES_OF: dict[Kind, tuple[Table, ...]] = {
    DICTIONARY: _declared_in("words"),
    GAME: _declared_in("wordle"),
    ARCHIVE: _declared_in("letterboxed"),
}
TABLES = {table.name: table for tables in TABLES_OF.values() for table in tables}
KIND_OF = {table.name: kind for kind, tables in TABLES_OF.items() for table in tables}
