"""What a run will do, and what it has made."""

from collections.abc import Sequence

from puzzlemill.cli.exits import printable
from puzzlemill.config.project import Project
from puzzlemill.contract.redaction import redact_url
from puzzlemill.disk.paths import path_exists
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.targets import Target
lazy from puzzlemill.build.dry_run import would_run

NOTHING_TO_DO = "Nothing to do: everything is up to date."


def show_plan(project: Project, targets: Sequence[str], force: bool, extra: Sequence[str]) -> None:
    plans = would_run(project, targets, force, extra)
    lines = [
        f"{target}: would fetch what is new at {redact_url(str(feed.url))}; the rest goes by what is kept"
        for target in project.targets_for(targets)
        for feed in project.config.feeds_of(target)
    ]
    for plan in plans:
        lines += [plan.target, *(f"  because {reason}" for reason in plan.reasons)]
        lines += [f"  would run {label}" for label in plan.jobs[:-1]]
        lines += ["  then whichever later jobs read something that has changed"] * plan.may_stop_short
        lines += [f"  would run {plan.jobs[-1]}"]
    is_due = plans or Manifest(project.artifacts).is_report_due(project.shown)
    print(*map(printable, lines), "would run write_report" if is_due else NOTHING_TO_DO, sep="\n")


def show_summary(project: Project, targets: Sequence[Target]) -> None:
    for marker in filter(path_exists, (project.root / project.marker(target) for target in targets)):
        for line in marker.read_text("utf-8", "replace").split("\n")[1:]:
            print(printable(line))
