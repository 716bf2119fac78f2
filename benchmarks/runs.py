"""Running the pipeline as a user does, and looking at what it made."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl
import psutil
import yaml

from benchmarks.reference import reference

PUZZLEMILL = [sys.executable, "-m", "puzzlemill"]


def write_config(folder: Path, config: dict[str, Any]) -> None:
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def from_files(**paths: object) -> dict[str, Any]:
    """A `dictionaries` section."""
    return {name: {"sources": [{"file": str(path)}]} for name, path in paths.items()}


def file_game(guesses: str, answers: str, **settings: Any) -> dict[str, Any]:
    """A config with one game, called `game`. Each list is an absolute path, or a reference list's name."""
    paths = [
        name if Path(name).is_absolute() else reference(f"wordle/{name}.txt") for name in (guesses, answers)
    ]
    game = {"guesses": "guesses", "answers": "answers", **settings}
    return {"dictionaries": from_files(guesses=paths[0], answers=paths[1]), "wordle": {"game": game}}


def measured_run(folder: Path, cores: int = 2, command: Sequence[str] = PUZZLEMILL) -> tuple[float, float]:
    """Seconds, and the peak of megabytes over all the run's processes. Pages that they share count once."""
    started, peak, ended = time.perf_counter(), 0, threading.Event()
    run = psutil.Popen([*command, "run", "--cores", str(cores)], cwd=folder, stdout=subprocess.DEVNULL)

    def sample() -> None:
        nonlocal peak
        while not ended.wait(0.25):
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_full_info().pss for p in (run, *run.children(recursive=True))))

    threading.Thread(target=sample).start()
    run.wait()
    ended.set()
    if run.returncode:
        raise SystemExit(f"the run in {folder} failed")
    return time.perf_counter() - started, peak / 1e6


def differing_tables(one: Path, other: Path) -> list[str]:
    """Of two artifacts folders; the history aside."""

    def tables(folder: Path) -> dict[str, Path]:
        found = (path for path in folder.rglob("*.parquet") if path.parent.name != "history")
        return {path.relative_to(folder).as_posix(): path for path in found}

    def is_same(a: Path, b: Path) -> bool:
        return pl.read_parquet(a.read_bytes()).equals(pl.read_parquet(b.read_bytes()))

    first, second = tables(one), tables(other)
    if not first:
        return ["there are no tables"]
    unequal = [name for name in first.keys() & second.keys() if not is_same(first[name], second[name])]
    return sorted([*(first.keys() ^ second.keys()), *unequal])
