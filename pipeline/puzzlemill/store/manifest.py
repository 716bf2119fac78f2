"""manifest.json: what each published file is, and what it was made from."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.metadata import FORMAT_VERSION, LaterFormat, check_format, metadata_of
from puzzlemill.disk.atomic import locked, save
from puzzlemill.disk.hashes import hash_code, hash_file, hash_value
from puzzlemill.disk.locations import PACKAGE
from puzzlemill.disk.paths import find_paths, is_file, path_exists
from puzzlemill.store.provenance import Provenance
from puzzlemill.store.snapshot_paths import HISTORY, damaged_snapshot, new_run_id, snapshots
from puzzlemill.store.targets import KINDS, REPORT, SUMMARY, Target

# The manifest alone says whose each file is, so an identical copy stands in for it if it is lost.
MANIFEST, BACKUP = "manifest.json", ".manifest.backup.json"


def in_the_way(path: Path) -> InputError:
    return InputError(f"{path} is not puzzlemill's, and is left as it is; move it, or change `artifacts:`")


class Manifest:
    def __init__(self, artifacts: Path, *, from_backup: bool = False) -> None:
        """A missing or damaged manifest is read from its backup; without that, it is empty."""
        self.folder, self.is_damaged, self.is_foreign = artifacts, False, False
        self.targets: dict[str, Any] = {}
        self.artifacts: dict[str, Any] = {}
        # By target: the feed failures and job failures of the last run that was asked to build it.
        self.run_diagnostics: dict[str, list[Diagnostic]] = {}
        if (from_backup or not self._load_file(MANIFEST)) and self._load_file(BACKUP):
            self.is_foreign = False
            # `rm -r artifacts/*` leaves the backup, which must not reserve the deleted targets.
            for target in [target for target in self.targets if not path_exists(artifacts / target)]:
                self.forget(target)

    def _load_file(self, name: str) -> bool:
        """Return whether it is a valid manifest."""
        try:
            stored = json.loads((self.folder / name).read_bytes())
            check_format(
                stored.get("format_version") if isinstance(stored, dict) else None, self.folder / name
            )
            if name == MANIFEST and stored:
                self.is_foreign = not {"format_version", "artifacts", "targets"} <= set(stored)
            targets, artifacts = (
                {path: dict(entry) for path, entry in stored[part].items()}
                for part in ("targets", "artifacts")
            )
            run_diagnostics = {
                target: [Diagnostic(**fields) for fields in entries]
                for target, entries in stored.get("run_diagnostics", {}).items()
            }
            if {entry.get("target") for entry in artifacts.values()} - {*targets, None}:
                raise ValueError("a file belongs to a target that has no entry")
        except LaterFormat, PermissionError:
            raise
        except FileNotFoundError, NotADirectoryError:
            return False
        except OSError, ValueError, KeyError, TypeError, AttributeError:
            self.is_damaged |= name == MANIFEST
            return False
        self.targets, self.artifacts, self.run_diagnostics = targets, artifacts, run_diagnostics
        return True

    def _is_backed_up(self) -> bool:
        manifest, backup = self.folder / MANIFEST, self.folder / BACKUP
        return is_file(manifest) and is_file(backup) and manifest.read_bytes() == backup.read_bytes()

    @cached_property
    def _backup(self) -> Manifest:
        return self if self._is_backed_up() else Manifest(self.folder, from_backup=True)

    def get_owner_names(self, target: str) -> set[str]:
        """The configs that either copy lists for `target`, since a damaged copy may still be valid JSON."""
        return {
            name for copy in (self, self._backup) for name in copy.targets.get(target, {}).get("configs", ())
        }

    @property
    def published(self) -> list[Target]:
        return [
            Target.at(path) for path in self.targets if path.partition("/")[0] in {k.section for k in KINDS}
        ]

    def files_of(self, target: str) -> list[str]:
        return [name for name, entry in self.artifacts.items() if entry.get("target") == target]

    def damaged_files(self, target: str) -> list[str]:
        def is_intact(name: str) -> bool:
            path = self.folder / name
            return is_file(path) and hash_file(path) == self.artifacts[name].get("sha256")

        return [name for name in self.files_of(target) if not is_intact(name)]

    def is_intact(self, target: str) -> bool:
        return bool(self.files_of(target)) and not self.damaged_files(target)

    def _get_target_diagnostics(self, targets: Collection[str] | None) -> list[Diagnostic]:
        by_target = {target: list(diagnostics) for target, diagnostics in self.run_diagnostics.items()}
        for target in self.published:
            stored = self.targets[target.path].get("diagnostics", ())
            by_target.setdefault(str(target), []).extend(Diagnostic(**fields) for fields in stored)
        selected = sorted(name for name in by_target if targets is None or name in targets)
        return list(dict.fromkeys(diagnostic for name in selected for diagnostic in by_target[name]))

    def get_diagnostics(self, targets: Collection[str] | None = None) -> list[Diagnostic]:
        """The warnings and errors that still hold for the history and for `targets`, by default all.

        Those of a game or an archive include the warnings of its dictionaries."""
        return self._get_target_diagnostics(targets) + [
            Diagnostic("warning", "damaged-snapshot", None, damaged_snapshot(Path(HISTORY, name)))
            for name in self.targets.get(REPORT, {}).get("damaged_snapshots", ())
        ]

    def forget(self, target: str) -> None:
        self.targets.pop(target, None)
        for name in self.files_of(target):
            del self.artifacts[name]

    def as_json(self) -> str:
        """An entry a line. Asked to indent, Python's encoder takes ten times as long."""

        def lines(entries: dict[str, Any]) -> str:
            return ",\n".join(
                json.dumps({name: entries[name]}, sort_keys=True)[1:-1] for name in sorted(entries)
            )

        parts = f'"artifacts": {{\n{lines(self.artifacts)}\n}},\n"targets": {{\n{lines(self.targets)}\n}}'
        diagnostics = {
            target: [diagnostic._asdict() for diagnostic in entries]
            for target, entries in self.run_diagnostics.items()
            if entries
        }
        parts += f',\n"run_diagnostics": {{\n{lines(diagnostics)}\n}}'
        return f'{{"format_version": {FORMAT_VERSION},\n{parts}}}\n'

    def report_provenance(self, shown: list[str]) -> Provenance:
        """The report is made from what is published, which a failed game leaves as it was."""
        # The page names a game's rules and day, which can change while its tables stay the same.
        builds = {
            target: hash_value(
                [entry.get("build_id"), entry.get("rules"), entry.get("made_from", {}).get("settings")]
            )
            for target in shown
            if (entry := self.targets.get(target)) is not None
        }
        # The summary covers every published target, whichever config shows it.
        summary = {
            path: [entry.get("build_id"), entry.get("rules")]
            for path, entry in self.targets.items()
            if path != REPORT
        }
        diagnostics = self._get_target_diagnostics(None)
        history = hash_value({path.name: hash_file(path) for path in snapshots(self.folder)})
        scripts = map(hash_file, find_paths(PACKAGE, "report/script/*.js"))
        code = hash_value([hash_code("puzzlemill.steps.write_report"), *scripts])
        return {
            "inputs": builds | {HISTORY: history, SUMMARY: hash_value([summary, diagnostics])},
            "settings": {"order": shown},
            "versions": {},
            "code": {"write_report": code},
        }

    def is_report_due(self, shown: list[str]) -> bool:
        """Its job also writes the summary, and restores the manifest or its backup."""
        made_from = self.targets.get(REPORT, {}).get("made_from")
        return (
            made_from != self.report_provenance(shown)
            or not self.is_intact(REPORT)
            or not self._is_backed_up()
        )


def store_run_diagnostics(artifacts: Path, work: Path, by_target: dict[str, list[Diagnostic]]) -> None:
    """Replace the run diagnostics of these targets. The manifest is written only if that changes it."""
    stored = Manifest(artifacts).run_diagnostics
    if any(stored.get(target, []) != diagnostics for target, diagnostics in by_target.items()):
        with editing(artifacts, work) as manifest:
            manifest.run_diagnostics |= by_target


def refuse_later_formats(artifacts: Path) -> None:
    tables = (artifacts / name for name in Manifest(artifacts).artifacts if name.endswith(".parquet"))
    for path in (*tables, *snapshots(artifacts)):
        metadata_of(path)


@contextmanager
def editing(artifacts: Path, work: Path) -> Iterator[Manifest]:
    """One publisher at a time changes the artifacts, and the manifest follows."""
    with locked(work / "publish.lock"):
        manifest = Manifest(artifacts)
        if manifest.is_foreign:
            raise in_the_way(artifacts / MANIFEST)
        if manifest.is_damaged:
            # It may be somebody's after all.
            (artifacts / MANIFEST).rename(artifacts / f"{MANIFEST}.damaged-{new_run_id()}")
        yield manifest
        content = manifest.as_json().encode()
        for name in (BACKUP, MANIFEST):
            save(artifacts / name, content)
