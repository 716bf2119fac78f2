"""What Snakemake would run, and why in the config's own terms. Nothing on disk changes."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlemill.build.scheduler import Scheduler, Started
from puzzlemill.config.ownership import refuse_others_targets
from puzzlemill.config.project import Project
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import path_exists
from puzzlemill.steps.job import Job
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.provenance import differences
from puzzlemill.store.receipts import Receipt

_NO_RECEIPT = "a stage is new, off or in other shards, or its cached steps are missing"


class Plan(NamedTuple):
    target: str
    reasons: list[str]
    jobs: list[str]
    may_stop_short: bool  # jobs after a checkpoint are left out, as they run only if its results change


def _due_jobs(project: Project, targets: Sequence[str], force: bool, extra: Sequence[str]) -> list[Started]:
    """Snakemake writes even on a dry run, so it works on a copy of its records."""
    with tempfile.TemporaryDirectory() as name:
        folder, root, scheduler = Path(name), project.root, Scheduler(project)
        if path_exists(root / ".puzzlemill"):
            (folder / ".puzzlemill").symlink_to(root / ".puzzlemill")
        for records in (".snakemake/incomplete", ".snakemake/metadata"):
            with suppress(FileNotFoundError, shutil.Error):
                shutil.copytree(root / records, folder / records)
        if not scheduler.run(folder, targets, force, ["--cores=1", "--dry-run", *extra]):
            raise InputError(": ".join(["Snakemake failed", *scheduler.complaints[:1]]))
    return list(scheduler.jobs.values())


def _changes(job: Job, root: Path) -> list[str]:
    receipt = Receipt.of(root / next(iter(job.outputs.values())))
    if receipt is None or job.step == "publish" or "problem" in job.settings:
        return []
    return differences(receipt.provenance, job.provenance())


def would_run(project: Project, targets: Sequence[str], force: bool, extra: Sequence[str]) -> list[Plan]:
    refuse_others_targets(project, project.targets_for(targets))
    due, manifest = _due_jobs(project, targets, force, extra), Manifest(project.artifacts)
    made_by = {path: started for started in due for path in started.job.outputs.values()}

    def before(job: Job) -> list[Started]:
        return [made_by[path] for paths in job.inputs.values() for path in paths if path in made_by]

    plans = []
    for target in project.config.targets:
        if own := [started.job for started in due if started.job.target == str(target)]:
            sure = [
                j for j in own if force or j.step == "publish" or not any(b.is_checkpoint for b in before(j))
            ]
            causes = [*(earlier.job for job in sure for earlier in before(job)), *own]
            reasons = [change for job in causes for change in _changes(job, project.root)]
            reasons += [f"{name} is missing or damaged" for name in manifest.damaged_files(target.path)]
            if target.path not in manifest.targets:
                reasons = ["it has not been built"]
            otherwise = "it is forced" if force else _NO_RECEIPT
            is_open = len(sure) < len(own) or any(s.is_checkpoint for s in due if s.job in own)
            plans.append(
                Plan(str(target), [*dict.fromkeys(reasons)] or [otherwise], [j.label for j in sure], is_open)
            )
    return plans
