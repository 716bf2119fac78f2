"""A whole run, under the project's lock: check and fetch, have Snakemake build what is stale, and tidy up."""

import sys
from collections.abc import Sequence
from contextlib import chdir, suppress
from pathlib import Path

from puzzlemill.build.cleaning import drop_unused_results
from puzzlemill.build.scheduler import FORKING, Scheduler, Started
from puzzlemill.config.fetching import fetch_feeds
from puzzlemill.config.ownership import refuse_others_targets
from puzzlemill.config.project import Project
from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.contract.errors import InputError
from puzzlemill.steps.job import Job
from puzzlemill.steps.job_log import JOB_FAILED
from puzzlemill.steps.process import run_job
from puzzlemill.store.manifest import Manifest, editing, refuse_later_formats, store_run_diagnostics
from puzzlemill.store.receipts import collect_warnings
from puzzlemill.store.targets import DICTIONARY, GAME, REPORT, Target
lazy from puzzlemill.store.summary import write_summary


def _with_dictionaries(project: Project, targets: Sequence[Target]) -> list[str]:
    used = (name for target in targets for name in project.config.dictionaries_of(target).values())
    return [*map(str, targets), *(str(Target(DICTIONARY, name)) for name in used)]


def _find_abandoned_targets(project: Project) -> set[str]:
    """Those with run diagnostics that no run would replace: not in this config, nor published by another."""
    manifest = Manifest(project.artifacts)
    others = [
        target
        for target in manifest.published
        if set(manifest.targets[target.path].get("configs", ())) - {project.signature}
    ]
    return manifest.run_diagnostics.keys() - map(str, (*project.config.targets, *others))


def prepare_run(project: Project, targets: Sequence[Target]) -> None:
    """Validate target ownership and format versions, fetch feeds, and replace the last run's diagnostics."""
    refuse_others_targets(project, targets)
    refuse_later_formats(project.artifacts)
    cleared = [*_find_abandoned_targets(project), *_with_dictionaries(project, targets)]
    by_target: dict[str, list[Diagnostic]] = {name: [] for name in cleared}
    by_target |= fetch_feeds(project.config, targets, project.today, project.home)
    store_run_diagnostics(project.artifacts, project.work, by_target)


def _store_failures(project: Project, failed_jobs: Sequence[Started]) -> None:
    """With the warnings of their inputs, which may be the cause and have not been published."""
    stored, by_target = Manifest(project.artifacts).run_diagnostics, dict[str, list[Diagnostic]]()
    targets = set(map(str, project.config.targets))
    for started in sorted(failed_jobs, key=lambda started: started.job.label):
        if (target := started.job.target) in targets:
            with chdir(project.root):
                warnings = collect_warnings(
                    Path(path) for paths in started.job.inputs.values() for path in paths
                )
            warnings += [logged for logged in started.read_diagnostics() if logged.level == "warning"]
            earlier = by_target.get(target, stored.get(target, []))
            by_target[target] = list(dict.fromkeys([*earlier, *warnings, started.read_error()]))
    # The manifest may be what could not be written. The caller reports the failures in any case.
    with suppress(OSError, InputError):
        store_run_diagnostics(project.artifacts, project.work, by_target)
        if by_target and not Manifest(project.artifacts).published:
            # Without a published target there is no report, whose job would write the summary.
            with editing(project.artifacts, project.work) as manifest:
                write_summary(manifest)


def _write_report(project: Project) -> Started:
    """Snakemake stops short of it when a target fails, or when only some were asked for."""
    outputs, log = {"done": str(project.marker(None))}, project.work / "logs/write_report.log"
    started = Started(Job("write_report", REPORT, project.home, project.report_settings, {}, outputs), log)
    log.parent.mkdir(exist_ok=True)
    with chdir(project.root), log.open("w", encoding="utf-8") as file:
        started.end(run_job(started.job, file) == 0)
    return started


def run(
    project: Project,
    scheduler: Scheduler,
    targets: Sequence[str],
    force: bool,
    cores: int,
    extra: Sequence[str],
) -> list[Diagnostic]:
    """Return the warnings and errors that hold. With `extra` arguments Snakemake prints too."""
    asked = project.targets_for(targets)
    for target in asked:
        if force and target.kind is GAME:
            Path(project.settings_of(target)["remembered"]).unlink(missing_ok=True)
    # Only Snakemake knows whether the user's arguments let it run anything, so then the workflow gets ready.
    if not extra:
        prepare_run(project, asked)
    # They may also name an executor. Only on Linux may a fork go on without an exec.
    options = [f"--cores={cores}", *(extra or [FORKING] * (sys.platform == "linux"))]
    succeeded = scheduler.run(project.root, targets, force, options, is_shown=bool(extra))
    jobs = scheduler.jobs
    _store_failures(project, [started for started in jobs.values() if started.state == "failed"])
    manifest = Manifest(project.artifacts)
    ended = [started for started in jobs.values() if started.state != "running"]
    may_write = (ended or not extra) and not any(started.job.target == REPORT for started in ended)
    if may_write and manifest.published and manifest.is_report_due(project.shown):
        jobs[-1] = _write_report(project)
    errors = [started.read_error() for started in jobs.values() if started.state == "failed"]
    if not (succeeded or errors):
        message = ": ".join(["Snakemake failed", *scheduler.complaints[:1] * (not extra)])
        errors.append(Diagnostic("error", JOB_FAILED, None, message))
    if jobs and not (errors or targets or extra):
        drop_unused_results(project)
    logged = [each for started in ended for each in started.read_diagnostics() if each.level == "warning"]
    # With `extra`, such as --dag, nothing may have been fetched or built, so earlier errors do not apply.
    stored = Manifest(project.artifacts).get_diagnostics(_with_dictionaries(project, asked))
    return list(dict.fromkeys([*(stored if ended or not extra else ()), *logged, *errors]))
