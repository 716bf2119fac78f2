"""Where snapshots are kept. They are users' data: nothing rewrites or deletes one."""

import datetime
import re
from pathlib import Path

from puzzlemill.disk.hashes import hash_value
from puzzlemill.disk.paths import list_directory

HISTORY = "history"
_SNAPSHOT_NAME = re.compile(r"\d{4}-\d\d-\d\dT[\d.]+Z_[0-9a-f]{12}\.parquet")


def new_run_id() -> str:
    """Sorts by time, and is safe in a file's name."""
    return datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H%M%S.%f")[:-3] + "Z"


def snapshot_path(artifacts: Path, game: str, run: str) -> Path:
    return artifacts / HISTORY / f"{run}_{hash_value(game)[:12]}.parquet"


def snapshots(artifacts: Path, game: str | None = None) -> list[Path]:
    """Oldest first."""
    found = list_directory(
        artifacts / HISTORY, snapshot_path(artifacts, game, "*").name if game else "*.parquet"
    )
    return sorted(path for path in found if _SNAPSHOT_NAME.fullmatch(path.name))


def run_of(snapshot: Path) -> str:
    return snapshot.stem.rpartition("_")[0]


def damaged_snapshot(path: Path) -> str:
    return f"{path} is damaged; restore it from a backup, or move it away"
