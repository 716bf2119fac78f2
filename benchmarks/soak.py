"""Kill runs at random, while a user edits their inputs, reads the artifacts and saves among them."""

import argparse
import itertools
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import polars as pl
import psutil

from benchmarks.runs import PUZZLEMILL, differing_tables
from benchmarks.small_project import write_small_project
from puzzlemill import Artifacts

INPUTS = ("words.txt", "puzzles.txt")
USERS_FILES = ("wordle/game/trees/optimal-mine.txt", "wordle/game/link/kept.txt", "letterboxed/archive/notes")
_KILLS_PER_RECOVERY = 20
_SECONDS_TO_HANG = 300  # a run goes on with its other jobs when one is killed


class Reader(threading.Thread):
    """Every file must always be there and whole, and a game's tables must be those of one clean build."""

    def __init__(self, artifacts: Path, clean_builds: list[Path]) -> None:
        super().__init__(daemon=True)
        self.artifacts, self.reads, self.stopped = artifacts, 0, threading.Event()
        self.faults: list[str] = []
        self._names = self._table_names()
        self._good = [self._results(build) for build in clean_builds]

    def _table_names(self) -> set[Path]:
        return {path for path in self.artifacts.rglob("*.parquet") if path.parent.name != "history"}

    @staticmethod
    def _results(folder: Path) -> dict[str, object]:
        opened = Artifacts(folder)
        kinds = {"game": ("answers", "openers_greedy", "simulations"), "archive": ("puzzles", "solutions")}
        return {owner: [opened.table(k).collect().rows() for k in listed] for owner, listed in kinds.items()}

    def _read(self) -> None:
        self.faults += lost_files(self.artifacts, USERS_FILES)
        if self._table_names() != self._names:
            self.faults.append("a glob found other tables")
        for path in (*self._names, *self.artifacts.glob("history/*.parquet")):
            pl.read_parquet(path.read_bytes())
        json.loads((self.artifacts / "manifest.json").read_bytes())
        if not (self.artifacts / "report.html").read_text().endswith("</html>\n"):
            self.faults.append("the report is cut short")
        for owner, tables in self._results(self.artifacts).items():
            if all(tables != good[owner] for good in self._good):
                self.faults.append(f"the {owner}'s tables are those of no clean build")

    def look(self) -> None:
        try:
            self._read()
        except Exception as error:
            self.faults.append(repr(error))
        self.reads += 1

    def run(self) -> None:
        while not self.stopped.wait(1):
            self.look()


def lost_files(artifacts: Path, names: tuple[str, ...]) -> list[str]:
    """Each holds its own name."""
    paths = {name: artifacts / name for name in names}
    return [
        f"{name} is lost" for name, path in paths.items() if not path.exists() or path.read_text() != name
    ]


def _run(folder: Path) -> None:
    subprocess.run([*PUZZLEMILL, "run", "--quiet"], cwd=folder, capture_output=True, check=True)


def _processes_in(folder: Path) -> list[psutil.Process]:
    """By their folder, which also finds those that have lost their parent."""
    return [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(folder) and p.pid != os.getpid()]


class Soak:
    def __init__(self, root: Path, seed: int) -> None:
        self.rng, self.live = random.Random(seed), root.resolve() / "live"
        self.kills: Counter[str] = Counter()
        self.saved: tuple[str, ...] = ()
        self.seconds_a_job, self.version, self.clean = 1.0, 0, [root / "clean0", root / "clean1"]
        for version, folder in enumerate(self.clean):
            write_small_project(folder, version)
            _run(folder)
        shutil.copytree(self.clean[self.version], self.live)
        self.artifacts = self.live / "artifacts"
        (root / "elsewhere").mkdir()
        (self.artifacts / "wordle/game/link").symlink_to(root / "elsewhere")
        for name in USERS_FILES:
            (self.artifacts / name).write_text(name)
        self.reader = Reader(self.artifacts, [folder / "artifacts" for folder in self.clean])

    def edit_inputs(self) -> None:
        self.version = 1 - self.version
        for name in INPUTS:
            shutil.copyfile(self.clean[self.version] / name, self.live / name)

    def _kill(self, run: psutil.Popen) -> str:
        family = [run, *run.children(recursive=True)]
        # Below the run is the server that forks its jobs, and below that the job.
        choices = {"the run": [run], "all": family, "the server": family[1:2], "a job": family[2:][-1:]}
        whom = self.rng.choice([whom for whom, processes in choices.items() if processes])
        how = self.rng.choice([signal.SIGKILL, signal.SIGTERM, *[signal.SIGINT] * (whom == "all")])
        for process in choices[whom]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(how)
        return whom

    def run_and_kill(self) -> None:
        """Let up to two jobs finish, so that successive kills walk through the whole workflow."""
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with psutil.Popen([*PUZZLEMILL, "run", "--cores", "1"], cwd=self.live, **streams) as run:
            finished = (line for line in run.stderr if line.startswith("done "))
            awaited = list(itertools.islice(finished, self.rng.choice((0, 1, 1, 2))))
            if awaited and (timed := re.search(r"\(([\d.]+) s\)$", awaited[-1])):
                self.seconds_a_job += (float(timed[1]) - self.seconds_a_job) / 10
            if self.rng.random() < 0.05:
                self.edit_inputs()
            time.sleep(self.rng.uniform(0, self.seconds_a_job * (2 if awaited else 6)))
            self.saved += (name := f"wordle/game/saved-{len(self.saved)}.txt",)
            (self.artifacts / name).write_text(name)
            if run.poll() is None and not any("report.html" in line for line in awaited):
                with suppress(psutil.NoSuchProcess):
                    self.kills[self._kill(run)] += 1
            else:
                self.edit_inputs()
            try:
                run.wait(_SECONDS_TO_HANG)
            except psutil.TimeoutExpired:
                self.reader.faults.append("a run hung")
                run.kill()
        deadline = time.monotonic() + 5
        while (left := _processes_in(self.live)) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.reader.faults += [f"{process.name()} outlived its run" for process in left]
        self.reader.look()

    def recover(self) -> None:
        _run(self.live)
        self.reader.faults += differing_tables(self.artifacts, self.clean[self.version] / "artifacts")
        self.reader.faults += lost_files(self.artifacts, self.saved)


def soak(root: Path, kills: int, seed: int) -> tuple[list[str], int]:
    """The faults found, and the reader's number of passes."""
    state = Soak(root, seed)
    state.reader.start()
    while (done := state.kills.total()) < kills:
        state.edit_inputs()
        while state.kills.total() < min(kills, done + _KILLS_PER_RECOVERY):
            state.run_and_kill()
        state.recover()
        print(f"kills: {dict(state.kills)}; faults: {state.reader.faults}", file=sys.stderr, flush=True)
    state.reader.stopped.set()
    state.reader.join()
    return state.reader.faults, state.reader.reads


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        faults, reads = soak(Path(name), options.kills, options.seed)
    print(f"{options.kills} kills, {reads:,} passes of the reader, {len(faults)} faults", *faults, sep="\n")
    raise SystemExit(bool(faults))
