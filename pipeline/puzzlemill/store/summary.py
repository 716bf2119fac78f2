"""summary.json: each game's verdict, each archive's tallies, and the diagnostics that still hold."""

import datetime
import json
from contextlib import suppress
from typing import Any

from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.disk.atomic import save
from puzzlemill.disk.hashes import hash_file
from puzzlemill.disk.paths import is_file, path_exists
from puzzlemill.store.manifest import Manifest, in_the_way
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.provenance import PARTS
from puzzlemill.store.targets import ARCHIVE, GAME, REPORT, SUMMARY

_PUZZLE_STATUSES = ("solved", "unsolved", "invalid", "too_large")


def _summarize_game(pinned: Pinned, game: str) -> dict[str, Any]:
    recommendation = pinned.recommendation(game)
    return next(iter(recommendation.to_dicts()), dict.fromkeys(recommendation.columns))


def _summarize_archive(pinned: Pinned, archive: str) -> dict[str, Any]:
    puzzles = pinned.read("puzzles", archive, ["status", "date"])
    counts = dict(puzzles["status"].value_counts().iter_rows())
    tallies = {status: counts.get(status, 0) for status in _PUZZLE_STATUSES}
    return {"puzzles": len(puzzles), **tallies, "last_date": puzzles["date"].max()}


def _is_summary(content: bytes) -> bool:
    with suppress(ValueError, TypeError):
        return set(json.loads(content)) >= {GAME.section, ARCHIVE.section, "diagnostics"}
    return False


def write_summary(manifest: Manifest) -> None:
    """Write the file only if its content changes, and record it in `manifest`, which is being edited."""
    path = manifest.folder / SUMMARY
    old_content = path.read_bytes() if is_file(path) else b""
    if path_exists(path, follow_symlinks=False) and not (
        SUMMARY in manifest.artifacts or _is_summary(old_content)
    ):
        raise in_the_way(path)
    pinned = Pinned(manifest.folder, [target.path for target in manifest.published], manifest)
    summary: dict[str, Any] = {GAME.section: {}, ARCHIVE.section: {}}
    diagnostics = manifest.get_diagnostics()
    for kind, summarize in ((GAME, _summarize_game), (ARCHIVE, _summarize_archive)):
        for name in pinned.owners[kind]:
            # A damaged table of a target that this run did not rebuild must not block the others.
            try:
                summary[kind.section][name] = summarize(pinned, name)
            except (OSError, ValueError) as error:
                diagnostics.append(Diagnostic("error", "damaged-table", f"{kind.section}/{name}", str(error)))
    summary["diagnostics"] = [diagnostic._asdict() for diagnostic in diagnostics]
    content = (json.dumps(summary, indent=2, default=str) + "\n").encode()
    if content != old_content:
        save(path, content)
    modified_at = datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC)
    built_at = modified_at.isoformat(timespec="seconds")
    manifest.targets.setdefault(REPORT, {})
    entry = {"target": REPORT, "sha256": hash_file(path), "rows": None, "built_at": built_at}
    builds = {target.path: manifest.targets[target.path].get("build_id") for target in manifest.published}
    manifest.artifacts[SUMMARY] = entry | {part: {} for part in PARTS} | {"inputs": builds}
