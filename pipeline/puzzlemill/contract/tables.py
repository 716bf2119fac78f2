"""Writing Parquet tables with their declared schema and metadata."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
lazy import pyarrow as pa
lazy import pyarrow.parquet as pq


def unsummarised(_: pl.DataFrame) -> Iterable[tuple[str, str]]:
    """The `summary` of a table that a run says nothing of, and need not read."""
    return ()


@dataclass(frozen=True)
class Table:
    name: str
    row: str
    columns: Mapping[str, tuple[Any, str]]  # name: (polars type, meaning)
    # What a run prints of it, as (label, text) pairs: by default its size. It is not called without rows.
    summary: Callable[[pl.DataFrame], Iterable[tuple[str, str]]] | None = None
    # Ranks or sorts the rows of its shards, if it has any. Without it they stay in the shards' order.
    arrange: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    is_published: bool = True

    def summarise(self, path: Path) -> Iterable[tuple[str, str]]:
        if self.summary is unsummarised or (rows := self.read(path)).is_empty():
            return ()
        if self.summary:
            return self.summary(rows)
        return [(self.name, f"{len(rows):,} row" + "s" * (len(rows) > 1))]

    @property
    def file(self) -> str:
        return f"{self.name}.parquet"

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({name: dtype for name, (dtype, _) in self.columns.items()})

    @property
    def arrow_schema(self) -> Any:
        """Converting an empty frame would use polars' thread pool, which hangs in a forked process."""
        return self.schema.to_arrow(compat_level=pl.CompatLevel.oldest())

    def conform(self, frame: pl.DataFrame, may_lack: bool = False) -> pl.DataFrame:
        """What an earlier release stored `may_lack` columns, which are null then."""
        if may_lack:
            frame = frame.with_columns(pl.lit(None).alias(name) for name in self.columns if name not in frame)
        return frame.select(pl.col(name).cast(dtype) for name, dtype in self.schema.items())

    def write(self, frame: pl.DataFrame | None, path: Path, metadata: dict[str, str]) -> None:
        """Without a frame, the table is empty."""
        self.write_parts([] if frame is None else [frame], path, metadata)

    def write_parts(self, parts: Iterable[pl.DataFrame], path: Path, metadata: dict[str, str]) -> None:
        """One part is in memory at a time."""
        self._write_arrow((self.conform(part).rechunk().to_arrow() for part in parts), path, metadata)

    def join(self, shards: Iterable[Path], path: Path, metadata: dict[str, str]) -> None:
        """Unless arranged, their rows stay in Arrow, which spares two conversions of every string."""

        def parts() -> Iterator[Any]:
            for name in shards:
                with name.open("rb") as file:
                    # `pa.table` would import pandas, where it is installed.
                    yield from (pa.Table.from_batches([b]) for b in pq.ParquetFile(file).iter_batches(2**17))

        if self.arrange:
            self.write(self.arrange(self.read(*shards)), path, metadata)
        else:
            self._write_arrow(parts(), path, metadata)

    def _write_arrow(self, parts: Iterable[Any], path: Path, metadata: dict[str, str]) -> None:
        """pyarrow writes the same bytes on any number of cores."""
        schema = self.arrow_schema.with_metadata(metadata)
        with (
            path.open("wb") as file,
            pq.ParquetWriter(file, schema, compression="zstd", write_page_checksum=True) as writer,
        ):
            for part in parts:
                writer.write_table(part, row_group_size=2**18)

    def read(self, *paths: Path) -> pl.DataFrame:
        parts = [pl.read_parquet(path, columns=list(self.columns), glob=False) for path in paths]
        return pl.concat(parts) if parts else self.schema.to_frame()
