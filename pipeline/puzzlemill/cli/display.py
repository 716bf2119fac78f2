"""Tables, tiles and JSON on stdout."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from puzzlemill.cli.exits import printable
from puzzlemill.words.spelling import Spelling

_TILE_STYLES = {"0": "bold white on grey35", "1": "bold black on yellow", "2": "bold white on green"}
TILE_EMOJI = str.maketrans("012", "⬛🟨🟩")


def show(*things: Any) -> None:
    """Nothing is wrapped or cut for a pipe."""
    console = Console(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 100_000
    )
    with console.capture() as captured:
        console.print(*things)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, default=str))


def tiles(guess: str, pattern: str, spelling: Spelling) -> Text:
    if not sys.stdout.isatty():
        return Text(f"{spelling.upper(guess)} {pattern.translate(TILE_EMOJI)}")
    capitals = map(spelling.upper, spelling.alphabet.shown(guess))
    return Text.assemble(
        *((f" {letter} ", _TILE_STYLES[c]) for letter, c in zip(capitals, pattern, strict=False))
    )


def _cell(value: Any) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, list):
        return Text(" ").join(map(_cell, value))
    if isinstance(value, float):
        return Text(f"{value:.1f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}")
    return Text("" if value is None else printable(str(value)))


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    table = Table(box=None, pad_edge=False)
    for name in header:
        table.add_column(_cell(name), overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    show(table)


def show_rows(rows: list[dict[str, Any]]) -> None:
    """Without the columns that are empty."""
    names = [
        name
        for name in dict.fromkeys(key for row in rows for key in row)
        if any(row.get(name) not in (None, "") for row in rows)
    ]
    show_table(names, [[row.get(name) for name in names] for row in rows])
