"""Cutting an archive into shards."""

import hashlib
from collections.abc import Iterable, Iterator

import polars as pl

from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.schemas import SHARD

# A puzzle with a word list of its own takes about this many times as long.
_OWN_LIST_WEIGHT = 20


def _frame(named: list[tuple[str, Puzzle]]) -> pl.DataFrame:
    """polars builds a Series for each Python list, so lists of words are passed as one string and split."""
    puzzles = [puzzle for _, puzzle in named]
    joined = {
        "sides": [" ".join(p.sides or ()) or None for p in puzzles],
        "official_solution": [" ".join(p.official or ()) or None for p in puzzles],
        "own_words": [" ".join(p.words or ()) or None for p in puzzles],
    }
    columns = {
        "puzzle": [name for name, _ in named],
        "date": [p.date for p in puzzles],
        "par": [p.par for p in puzzles],
        "error": [p.error for p in puzzles],
    }
    schema = {name: SHARD.schema[name] for name in columns} | dict.fromkeys(joined, pl.String)
    frame = pl.DataFrame(columns | joined, schema)
    return SHARD.conform(frame.with_columns(pl.col(list(joined)).str.split(" ")))


def cut_into_shards(puzzles: Iterable[Puzzle], size: int) -> Iterator[pl.DataFrame]:
    """Shards are runs of the input. A puzzle's own hash says whether one ends after it, so a puzzle added
    anywhere changes its own shard and, seldom, the next.
    """
    seen: dict[int, int] = {}
    shard: list[tuple[str, Puzzle]] = []
    load = 0
    for puzzle in puzzles:
        name = f"{puzzle.date}_{puzzle.written}" if puzzle.date else puzzle.written
        digest = int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=11).digest())
        seen[digest] = copies = seen.get(digest, 0) + 1
        shard.append((name if copies == 1 else f"{name}#{copies}", puzzle))
        weight = _OWN_LIST_WEIGHT if puzzle.words else 1
        load += weight
        if load >= 2 * size or (4 * load >= size and digest % size * 3 < 4 * weight):
            yield _frame(shard)
            shard, load = [], 0
    if shard:
        yield _frame(shard)
