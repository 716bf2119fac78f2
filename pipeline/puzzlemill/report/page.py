"""Putting the page together. Its script draws everything from one block of JSON."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path

from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.disk.paths import list_directory
from puzzlemill.report.archive_data import archive_data
from puzzlemill.report.excerpts import PageLimits
from puzzlemill.report.game_data import game_data
from puzzlemill.report.static_summary import render_static_summary
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.snapshot_paths import run_of, snapshot_path
from puzzlemill.store.targets import ARCHIVE, GAME

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=\w+ (\w+))", re.MULTILINE)


def _script() -> str:
    """The modules of script/ as one, since a page of one file cannot import. Each keeps its own scope."""
    sources = {path.stem: path.read_text("utf-8") for path in list_directory(_HERE / "script", "*.js")}
    needs = {name: [module for _, module in _IMPORT.findall(source)] for name, source in sources.items()}
    parts = []
    for name in TopologicalSorter(needs).static_order():
        body = _EXPORT.sub("", _IMPORT.sub(r"const \1 = \2Module;", sources[name]))
        exported = ", ".join(_EXPORT.findall(sources[name]))
        parts.append(f"const {name}Module = (() => {{\n{body}return {{ {exported} }};\n}})();\n")
    return "".join(parts)


def render_report(artifacts: Pinned, targets: list[str], diagnostics: Sequence[Diagnostic] = ()) -> str:
    names, limits = [target.split("/", 1) for target in targets], PageLimits.for_each_of(len(targets))
    # Listing the history once for each game would take the square of their number.
    snapshots = defaultdict(list)
    for path in artifacts.snapshots:
        snapshots[path.name.removeprefix(run_of(path))].append(path)
    data = {
        "games": [
            game_data(artifacts, name, snapshots[snapshot_path(artifacts.folder, name, "").name], limits)
            for kind, name in names
            if kind == GAME.section
        ],
        "archives": [
            archive_data(artifacts, name, limits) for kind, name in names if kind == ARCHIVE.section
        ],
        "diagnostics": [diagnostic._asdict() for diagnostic in diagnostics],
        "credits": artifacts.credits(["answers", "puzzles"]),
    }
    script, page = _script(), (_HERE / "page.html").read_text("utf-8")
    return page.format(
        **render_static_summary(data),
        style=(_HERE / "page.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str).replace("<", "\\u003c"),
    )
