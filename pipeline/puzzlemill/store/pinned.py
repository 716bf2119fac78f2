"""Holding published files, so that they stay what they were whatever is published next."""

import os
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.fs
import pyarrow.parquet as pq
lazy import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.contract.metadata import credits_in, metadata_of
from puzzlemill.disk.paths import is_directory, list_directory
from puzzlemill.store import targets
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.snapshot_paths import HISTORY, damaged_snapshot, snapshots
from puzzlemill.store.stamps import build_id_of
from puzzlemill.store.table_layouts import TableLayouts, describe_tables
from puzzlemill.words.alphabet import LETTERS, Alphabet
lazy from puzzlemill.store.history import read_snapshot
lazy from puzzlemill.wordle.openers.recommendation import recommend
lazy from puzzlemill.wordle.settings import STRATEGIES
lazy from puzzlemill.words.schemas import alphabet_in

_PARQUET = ds.ParquetFileFormat(page_checksum_verification=True)
_REMEDY = "; `puzzlemill run` restores it"
_NOTHING = pa.py_buffer(b"")


def _mapped(path: Path) -> pa.Buffer:
    """A mapping outlives the file's name, and uses none of the few descriptors that a process may have."""
    try:
        with pa.memory_map(os.fsencode(path)) as file:
            return file.read_buffer()
    except PermissionError:
        raise
    except OSError:
        return _NOTHING


class Pinned:
    """Tables that an earlier release did not write read as empty, and columns as null."""

    def __init__(
        self,
        folder: Path,
        only: Collection[str] | None = None,
        manifest: Manifest | None = None,
        layouts: TableLayouts | None = None,
    ) -> None:
        """`only` names the targets to open, such as `wordle/english`. `manifest` is one being edited.

        With `layouts` from a cache, the datasets are read without importing polars.
        """
        if not is_directory(folder):
            raise InputError(f"there are no artifacts in {folder}; `puzzlemill run` builds them")
        self.folder, self.snapshots, self._manifest = folder, snapshots(folder), manifest or Manifest(folder)
        self.tables, self._history_schema = layouts or describe_tables()
        self.owners: dict[targets.Kind, list[str]] = {kind: [] for kind in targets.KINDS}
        self._held: dict[str, dict[str, pa.Buffer]] = {name: {} for name in self.tables}
        self._faults: dict[tuple[str, str], str] = {}
        for kind in targets.KINDS:
            for path in list_directory(folder / kind.section, f"*{kind.suffix}"):
                target = targets.Target(kind, path.name.removesuffix(kind.suffix))
                if only is None or target.path in only:
                    self._hold(target)

    def _hold(self, target: targets.Target) -> None:
        """A swap may fall between two opens, so open again until all the files have one build id."""
        names = {
            table: target.path + ("" if target.kind.suffix else f"/{layout.file_name}")
            for table, layout in self.tables.items()
            if layout.kind == target.kind
        }
        unreadable: set[str] = set()

        def map_table(table: str) -> pa.Buffer:
            try:
                return _mapped(self.folder / names[table])
            except PermissionError:
                unreadable.add(table)
                return _NOTHING

        for attempt in range(40):
            held = {table: map_table(table) for table in names}
            builds = {
                t: build
                for t, content in held.items()
                if (build := build_id_of(content, self.folder / names[t]))
            }
            lost = [
                table
                for table, name in names.items()
                if table not in builds and name in self._manifest.artifacts
            ]
            is_mixed = len(set(builds.values())) > 1
            if not is_mixed and (attempt or not lost):
                break
            time.sleep(0.025)
        if builds or any(held[table].size or table in unreadable for table in lost):
            self.owners[target.kind].append(target.name)
            for table in (*builds, *lost):
                self._held[table][target.name] = _NOTHING if is_mixed or table in lost else held[table]
                path = self.folder / names[table]
                if table in unreadable:
                    self._faults[table, target.name] = f"cannot read {path}: Permission denied"
                elif table in lost:
                    self._faults[table, target.name] = f"{path} is missing or damaged{_REMEDY}"
                elif is_mixed:
                    self._faults[table, target.name] = (
                        f"the tables of {self.folder / target.path} are from different builds{_REMEDY}"
                    )

    def damage(self) -> list[str]:
        """Why reading may have failed. This reads everything."""
        faults = list(self._faults.values())
        for target in self._manifest.targets:
            with suppress(PermissionError):  # `_faults` has it
                damaged = self._manifest.damaged_files(target)
                faults += [f"{self.folder / name} is missing or damaged{_REMEDY}" for name in damaged]
        return list(dict.fromkeys(faults)) + [
            damaged_snapshot(path) for path in self.snapshots if read_snapshot(path) is None
        ]

    def check(self, table: str, owners: Iterable[str]) -> None:
        for owner in owners:
            if fault := self._faults.get((table, owner)):
                raise InputError(fault)

    def content(self, table: str, owner: str) -> pa.BufferReader:
        self.check(table, [owner])
        return pa.BufferReader(self._held[table][owner])

    def dataset(self, table: str, owner: str | None = None) -> ds.Dataset:
        """Of one owner or all, named by a first column. A damaged file fails only when it is read."""
        held, noun = self._held[table], self.tables[table].kind.noun
        held = held if owner is None else {owner: held[owner]} if owner in held else {}
        if (schema := self.tables[table].schema) is None:
            found = [pq.read_schema(pa.BufferReader(c)).field("codes").type for c in held.values() if c.size]
            widest = max(
                (codes.value_type for codes in found), key=lambda code: code.bit_width, default=pa.uint8()
            )
            schema = pa.schema(
                {"guess": pa.string(), "codes": found[0] if owner and found else pa.list_(widest)}
            )
        parts = [
            _PARQUET.make_fragment(c, partition_expression=ds.field(noun) == name) for name, c in held.items()
        ]
        return ds.FileSystemDataset(parts, schema.insert(0, pa.field(noun, pa.string())), _PARQUET)

    def history(self, game: str | None = None) -> ds.Dataset:
        """Snapshots never change, so they need no holding."""
        paths = sorted({*self.snapshots} & {*snapshots(self.folder, game)})
        for path in paths:
            metadata_of(path)
        parts = [_PARQUET.make_fragment(str(path), pyarrow.fs.LocalFileSystem()) for path in paths]
        return ds.FileSystemDataset(parts, self._history_schema, _PARQUET)

    def read(self, table: str, owner: str, columns: Sequence[str] = (), **scan: Any) -> pl.DataFrame:
        """These columns or all. Most tables are so small that planning a lazy query would take longer."""
        self.check(table, [owner])
        dataset = self.dataset(table, owner)
        return pl.DataFrame(dataset.to_table(list(columns or dataset.schema.names[1:]), **scan))

    def alphabet(self, game: str) -> Alphabet:
        metadata = metadata_of(self._held["answers"].get(game, _NOTHING), game)
        # `alphabet_in` imports polars, which most queries need not wait for.
        return alphabet_in(metadata) if "puzzlemill.alphabet" in metadata else LETTERS

    def settings(self, target: targets.Target) -> dict[str, Any]:
        """Those of its own that it was built with, by dotted name."""
        built_with = self._manifest.targets.get(target.path, {}).get("made_from", {}).get("settings", {})
        own = f"{target.path}: "
        return {name.removeprefix(own): value for name, value in built_with.items() if name.startswith(own)}

    def rules(self, game: str) -> dict[str, Any]:
        """Those that it was published with. Where none are stored, they follow from its steps' settings."""
        target = targets.Target(targets.GAME, game)
        if stored := self._manifest.targets.get(target.path, {}).get("rules"):
            return dict(stored)
        settings = self.settings(target)
        modes = (
            settings.get(f"{stage}mode") for stage in ("", "depth.", *(f"{name}." for name in STRATEGIES))
        )
        keys = {"as_of": "past_answers.before", "language": "spelling.language", "weights": "weights.kind"}
        keys |= {"depth_steps": "depth.steps", "max_guesses": "max_guesses", "length": "length"}
        named = {word for key, words in settings.items() if key.endswith("openers.also") for word in words}
        found = {name: settings.get(key) for name, key in keys.items()}
        return found | {"mode": next(filter(None, modes), None), "named": sorted(named)}

    def recommendation(self, game: str) -> pl.DataFrame:
        """Where none is stored, the one that its simulations give."""
        if game in self._held["recommendation"]:
            return self.read("recommendation", game)
        played, proof, ranked = (self.read(t, game) for t in ("simulations", "best_opener", "openers_greedy"))
        scored = self.read("answers", game).filter(pl.col("weight") > 0)["scored"]
        return recommend(played, proof, len(ranked), scored.all(ignore_nulls=False) is True)

    def credits(self, tables: Collection[str]) -> list[str]:
        held = [content for table in self._held if table in tables for content in self._held[table].values()]
        return credits_in(held + self.snapshots * (HISTORY in tables))
