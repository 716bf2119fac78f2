"""Swapping a target's files into the artifacts, or out. Whatever else is there is the user's, and stays."""

import datetime
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.contract.metadata import credits_in, table_metadata
from puzzlemill.contract.tables import Table
from puzzlemill.disk.atomic import save
from puzzlemill.disk.hashes import hash_file, hash_value
from puzzlemill.disk.paths import is_directory, is_file, path_exists
from puzzlemill.kernels.threads import Progress, reporting
from puzzlemill.store import history
from puzzlemill.store.catalogue import TABLES_OF
from puzzlemill.store.files import files_under, remove_tree, replace_file, replace_folder, rescue
from puzzlemill.store.manifest import Manifest, editing, in_the_way
from puzzlemill.store.receipts import Receipt, collect_warnings, hash_result, provenance_of
from puzzlemill.store.recommendation_dates import write_dated_recommendation
from puzzlemill.store.snapshot_paths import new_run_id
from puzzlemill.store.stamps import build_id_of, stamp
from puzzlemill.store.targets import GAME, Target, slug
from puzzlemill.wordle.schemas import PAST_ANSWERS, RECOMMENDATION, TREES, tree_file

_PARQUET_MAGIC = b"PAR1"


def _own_files(folder: Path, target: Target) -> set[str]:
    """Our tables and trees by their own word, for when a kill or a loss has left the manifest behind them."""
    names = {t.file for t in TABLES_OF[target.kind] if build_id_of(folder / t.file)}
    if TREES.file in names:
        with suppress(pa.ArrowException, OSError, ValueError):
            nodes = pq.ParquetFile(folder / TREES.file).read(keys := ["strategy", "opener"])
            names |= {f"trees/{tree_file(**tree)}" for tree in nodes.group_by(keys).aggregate([]).to_pylist()}
    return names


def _set_aside_if_truncated(path: Path) -> None:
    """A truncated table has lost the footer that says whose it is, so it is renamed and not replaced."""
    if path.suffix == ".parquet" and is_file(path):
        with path.open("rb") as file:
            header, size = file.read(4), file.seek(0, os.SEEK_END)
            file.seek(max(size - 4, 4))
            is_truncated = _PARQUET_MAGIC.startswith(header) and file.read() != _PARQUET_MAGIC
        if is_truncated:
            path.rename(path.with_name(f"{path.name}.damaged-{new_run_id()}"))


@contextmanager
def replacing(target: Target, manifest: Manifest, work: Path) -> Iterator[Path]:
    """Gives a place for the target's file, or an empty folder to fill. Leaving publishes it."""
    place, staged = manifest.folder / target.path, work / "staging" / target.kind.section / slug(target.name)
    staged.parent.mkdir(parents=True, exist_ok=True)
    if target.kind.suffix:
        if target.path not in manifest.artifacts:
            _set_aside_if_truncated(place)
        if (
            path_exists(place, follow_symlinks=False)
            and target.path not in manifest.artifacts
            and not build_id_of(place)
        ):
            raise in_the_way(place)
        yield staged
        replace_file(staged, place)
        staged.unlink()
        return
    ours = {name.removeprefix(f"{target.path}/") for name in manifest.files_of(target.path)}
    ours |= _own_files(place, target)
    # A run killed just after its swap leaves the old folder here. This list says what in it is ours.
    listing = staged.with_name(f"{staged.name}~ours")
    if path_exists(listing):
        rescue(staged, place, listing.read_text("utf-8").split("\0"))
        listing.unlink()
    remove_tree(staged)
    staged.mkdir()
    yield staged
    new = files_under(staged)
    for name in set(new) - ours:
        _set_aside_if_truncated(place / name)
        if path_exists(place / name, follow_symlinks=False) and not (
            is_file(place / name) and hash_file(place / name) == hash_file(staged / name)
        ):
            raise in_the_way(place / name)
    save(listing, "\0".join({*ours, *new}).encode())
    replace_folder(staged, place, ours)
    listing.unlink()


def withdraw(target: Target, manifest: Manifest, work: Path) -> None:
    """In one swap, so that a reader never finds half of a game."""
    place = manifest.folder / target.path
    if target.kind.suffix:
        place.unlink(missing_ok=True)
    elif path_exists(place):
        with replacing(target, manifest, work):
            pass
        with suppress(OSError):
            place.rmdir()
    manifest.forget(target.path)
    manifest.run_diagnostics.pop(str(target), None)


class _File(NamedTuple):
    path: Path
    digest: str
    results: Sequence[Path]  # that it is, is in, or is joined from


def _checked_digest(result: Path) -> str:
    if not (receipt := Receipt.of(result)) or not receipt.digest or receipt.digest != hash_result(result):
        raise OSError(f"{result} is damaged; run again to rebuild it")
    return receipt.digest


class Build(NamedTuple):
    target: Target
    results: Sequence[Path]
    rules: dict[str, Any]
    scratch: Path
    progress: Progress

    def _joined(self, table: Table, metadata: dict[str, str]) -> _File:
        """From its shards, `TABLE/*.parquet`. Without any it is empty."""
        shards = [r for r in self.results if r.parts[-3:-1] == (slug(self.target.name), table.name)]
        table.join(reporting(shards, len(shards), self.progress), file := self.scratch / table.file, metadata)
        return _File(file, hash_file(file), shards or [min(self.results, key=lambda result: result.name)])

    def files(self) -> dict[str, _File]:
        """By published name."""
        built = {result.name: _File(result, _checked_digest(result), [result]) for result in self.results}
        if self.target.kind.suffix:
            return {self.target.path: built.popitem()[1]}
        metadata = table_metadata(credits_in(self.results))
        found = {t.file: built.get(t.file) or self._joined(t, metadata) for t in TABLES_OF[self.target.kind]}
        for folder in filter(is_directory, self.results):
            for name in (name for name in files_under(folder) if name[0] != "."):
                found[f"{folder.name}/{name}"] = _File(folder / name, hash_file(folder / name), [folder])
        return {f"{self.target.path}/{name}": file for name, file in found.items()}

    def stage(self, file: Path, copy: Path, build_id: str) -> dict[str, Any]:
        """Return the copy's entry in the manifest."""
        copy.parent.mkdir(exist_ok=True)
        if self.rules.get("as_of") and file.name == "answers.parquet":
            # The day is added only now, so that no ranking depends on it.
            table = pq.ParquetFile(file).read()
            stated = table.schema.metadata | {b"puzzlemill.past_answers_before": self.rules["as_of"]}
            with copy.open("wb") as sink:
                pq.write_table(
                    table.replace_schema_metadata(stated), sink, compression="zstd", write_page_checksum=True
                )
        elif self.target.kind is GAME and file.name == RECOMMENDATION.file:
            past_answers = next(result for result in self.results if result.name == PAST_ANSWERS.file)
            write_dated_recommendation(file, past_answers, self.rules["as_of"], copy)
        elif file.parent == self.scratch:
            shutil.move(file, copy)
        else:
            shutil.copyfile(file, copy)
        rows = stamp(copy, build_id) if file.suffix == ".parquet" else copy.read_bytes().count(b"\n")
        built_at = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        return {"sha256": hash_file(copy), "rows": rows, "build_id": build_id, "built_at": built_at}


def publish(
    build: Build, artifacts: Path, work: Path, config: str, run: str, as_of: datetime.date
) -> tuple[str, bool]:
    """Return the key by which the manifest knows this build, and whether any table changed."""
    target, path, files = build.target, build.target.path, build.files()
    build_id = hash_value({name.removeprefix(path): file.digest for name, file in files.items()})
    made_from, provenance = provenance_of(build.results), cache(provenance_of)
    key = hash_value([build_id, made_from, build.rules])
    with editing(artifacts, work) as manifest:
        before, entries = manifest.targets.get(path, {}), dict(manifest.artifacts)
        has_changed = before.get("build_id") != build_id or not manifest.is_intact(path)
        if has_changed or before.get("rules", {}).get("as_of") != build.rules.get("as_of"):
            with replacing(target, manifest, work) as staged:
                for name, file in files.items():
                    entries[name] = build.stage(file.path, staged / Path(name).relative_to(path), build_id)
        if target.kind is GAME:
            recommendation = files[f"{path}/{RECOMMENDATION.file}"].path
            history.record(artifacts, target.name, run, as_of, build_id, made_from, recommendation)
        manifest.forget(path)
        for name, file in files.items():
            manifest.artifacts[name] = entries[name] | provenance(tuple(file.results)) | {"target": path}
        configs = sorted({*before.get("configs", ()), config})
        manifest.targets[path] = {
            "build_id": build_id,
            "key": key,
            "made_from": made_from,
            "rules": build.rules,
            "configs": configs,
            "diagnostics": [diagnostic._asdict() for diagnostic in collect_warnings(build.results)],
        }
    return key, has_changed
