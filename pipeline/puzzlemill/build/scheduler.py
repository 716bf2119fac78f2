"""Calling Snakemake, in this process, and following its jobs through its events and their logs."""

import os
import shutil
import time
from collections.abc import Sequence
from contextlib import chdir, closing, nullcontext, suppress
from dataclasses import dataclass, field
from logging import LogRecord
from pathlib import Path
from typing import Any, Literal

lazy import snakemake.cli

from puzzlemill.config.project import Project
from puzzlemill.config.text import read_yaml
from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.disk.locations import SHIPPED, SNAKEFILE, user_cache
from puzzlemill.disk.paths import path_exists
from puzzlemill.steps.forking import ForkServer
from puzzlemill.steps.job import Job
from puzzlemill.steps.job_log import BAD_INPUT, JOB_FAILED, parse_log
from puzzlemill.store.snapshot_paths import new_run_id
lazy from snakemake_executor_plugin_puzzlemill import Executor
lazy from snakemake_logger_plugin_puzzlemill import LogHandler

FORKING = "--executor=puzzlemill"
# Where less is free, a job that says nothing is taken to have had no room to.
_FULL_BYTES = 2**20


@dataclass
class Started:
    """A job that Snakemake has started or, in a dry run, would."""

    job: Job
    log: Path
    is_checkpoint: bool = False
    state: Literal["running", "done", "failed"] = "running"
    at: float = field(default_factory=time.monotonic)
    seconds: float = 0

    def end(self, succeeded: bool) -> None:
        self.seconds, self.state = time.monotonic() - self.at, "done" if succeeded else "failed"

    def read_diagnostics(self) -> list[Diagnostic]:
        with suppress(OSError):
            return parse_log(self.log.read_text("utf-8", "replace"), self.job.target)
        return []

    def read_error(self) -> Diagnostic:
        """The cause of a failed job's failure."""
        last = next(reversed(self.read_diagnostics()), None)
        if last and last.code == BAD_INPUT:
            return last
        if last and last.code == JOB_FAILED:
            cause = last.message
        elif shutil.disk_usage(next(filter(path_exists, self.log.parents))).free < _FULL_BYTES:
            cause = "the disk is full"
        else:
            cause = "it exited without an error message"
        message = f"{self.job.step} failed: {cause} (log: {self.log})"
        return Diagnostic("error", JOB_FAILED, self.job.target, message)


class Scheduler:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.jobs: dict[int, Started] = {}
        self.complaints: list[str] = []

    def _follow(self, record: LogRecord) -> None:
        event: dict[str, Any] = vars(record)
        if event.get("event") == "job_info" and event["shellcmd"]:
            log = self._project.root / event["log"][0]
            self.jobs[event["jobid"]] = Started(
                Job.of_command(event["shellcmd"]), log, event["is_checkpoint"]
            )
        elif started := self.jobs.get(event.get("job_id", event.get("jobid", -1))):
            if event.get("event") in ("job_finished", "job_error"):
                started.end(event["event"] == "job_finished")
        elif event.get("event") == "error":
            self.complaints.append(" ".join(record.getMessage().split()))

    def run(
        self, folder: Path, targets: Sequence[str], force: bool, more: Sequence[str], is_shown: bool = False
    ) -> bool:
        """Build these targets or all, with `more` of Snakemake's arguments. Return whether that succeeded."""
        project, environment = self._project, dict(os.environ)
        markers = [str(project.marker(target)) for text in targets for target in project.targets_of(text)]
        # As options, since Snakemake would announce a profile before any logger is asked.
        profile = read_yaml((SHIPPED / "profiles/default/config.yaml").read_bytes(), "the profile")
        options = [f"--{key}" + f"={value}" * (value != "true") for key, value in profile.items()]
        options += [f"--snakefile={SNAKEFILE}", f"--directory={folder}", "--workflow-profile=none"]
        options += ["--logger=puzzlemill", "--nolock", "--rerun-incomplete", *["--forceall"] * force]
        os.environ.pop("SNAKEMAKE_PROFILE", None)
        os.environ.update(
            project.build_job_environment(),
            PUZZLEMILL_RUN=new_run_id(),
            PUZZLEMILL_CACHE=str(user_cache()),
            # Snakemake needs a cache of its own, and the home folder may not be writable.
            XDG_CACHE_HOME=str(folder / ".snakemake/cache"),
            **{} if is_shown else {"PUZZLEMILL_READY": "1"},
        )
        try:
            with (
                chdir(Path.cwd()),
                closing(ForkServer(folder)) if FORKING in more else nullcontext() as server,
            ):
                LogHandler.listeners[:], LogHandler.writes_to_stream = [self._follow], not is_shown
                Executor.server = server
                snakemake.cli.main([*markers, *options, *more])
        except SystemExit as stop:
            return not stop.code
        finally:
            os.environ.clear()
            os.environ.update(environment)
        return True
