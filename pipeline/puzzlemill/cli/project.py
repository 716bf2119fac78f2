"""`init`, `run` and `clean`."""

import os
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.cli.exits import fail, printable, say
from puzzlemill.cli.options import ConfigFile
from puzzlemill.contract.diagnostics import Diagnostic, handle_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import locked
from puzzlemill.disk.locations import DEFAULT_CONFIG, SHIPPED, users_config
from puzzlemill.disk.paths import path_exists
from puzzlemill.store.targets import GAME
lazy from puzzlemill.build.cleaning import remove_targets
lazy from puzzlemill.build.run import run as run_project
lazy from puzzlemill.build.scheduler import Scheduler, Started
lazy from puzzlemill.cli.progress import Reporter
lazy from puzzlemill.cli.signals import end_at_signal
lazy from puzzlemill.cli.summary import NOTHING_TO_DO, show_plan, show_summary
lazy from puzzlemill.cli.warm_up import warming_up
lazy from puzzlemill.config.ownership import unwanted_targets
lazy from puzzlemill.config.project import WAITING, Project
lazy from puzzlemill.steps.job_log import BAD_INPUT, JOB_FAILED

_SECONDS_TO_CANCEL, _SHOW_CURSOR = 15, "\x1b[?25h"


class Example(StrEnum):
    NYT = "nyt"
    FRENCH = "french"
    DAILY = "daily"


def init(
    example: Annotated[
        Example | None,
        typer.Option(help="The official lists, French, or the scheduled job; else the default."),
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Write a commented config.yaml, and the examples that it names."""
    path, puzzles = config or Path("config.yaml"), Path("examples/puzzles.txt")
    if path_exists(path):
        raise InputError(f"{path} exists already, and is left as it is")
    if example:
        text = (SHIPPED / f"examples/{example}.yaml").read_text("utf-8")
        # These lines keep the examples apart in a checkout, where they share a folder.
        files = {path: re.sub(r"#   puzzlemill run --config .*\n|artifacts: .*\n\n", "", text).encode()}
    else:
        files = {path.parent / puzzles: (SHIPPED / puzzles).read_bytes(), path: DEFAULT_CONFIG.read_bytes()}
    for target, content in files.items():
        if not path_exists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            say(f"wrote {target}")


def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TARGET]... [-- SNAKEMAKE_ARGS]", help="Such as wordle/english; by default all."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Build again even what is up to date.")] = False,
    cores: Annotated[int | None, typer.Option(min=1, metavar="N", help="By default all.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", "-n", help="Say what would run, and why.")] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print only changes, warnings and errors.")
    ] = False,
    wait: Annotated[bool, typer.Option(help="Wait for another run in this folder, or leave.")] = True,
    config: ConfigFile = None,
) -> None:
    """Build and publish what is out of date."""
    # The parser drops the `--` that ends the targets.
    extra = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    targets, project = (arguments or [])[: len(arguments or []) - len(extra)], Project(config)
    if dry_run:
        show_plan(project, targets, force, extra)
        return

    def before_waiting() -> None:
        if not wait:
            fail("another run is at work in this folder", 1)
        if not quiet:
            say(WAITING)

    def print_info(diagnostic: Diagnostic) -> None:
        """`run_project` returns the other levels."""
        if diagnostic.level == "info" and not quiet:
            say(str(diagnostic))

    def on_start(started: Started) -> None:
        if started.job.target.startswith(f"{GAME.section}/"):
            warm()

    asked, scheduler, bars = (
        project.targets_for(targets),
        Scheduler(project),
        sys.stderr.isatty() and not extra,
    )
    # Only the user's own arguments can have sent jobs to a cluster.
    end_at_signal(
        _SECONDS_TO_CANCEL * bool(extra),
        lambda: print(_SHOW_CURSOR * bars + "error: interrupted", file=sys.stderr, flush=True),
    )
    with (
        locked(project.run_lock, before_waiting),
        warming_up() as warm,
        Reporter(scheduler.jobs, quiet, bars, on_start) as reporter,
        handle_diagnostics(print_info),
    ):
        diagnostics = run_project(
            project, scheduler, targets, force, cores or os.process_cpu_count() or 1, extra
        )
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.level == "error"]
    has_failed = any(error.code in (BAD_INPUT, JOB_FAILED) for error in errors)
    if reporter.published or not (quiet or has_failed or extra):
        show_summary(
            project, [target for target in asked if not has_failed or str(target) in reporter.published]
        )
        print(
            *[NOTHING_TO_DO] * (not scheduler.jobs and not errors),
            printable(f"The results are in {project.artifacts}; report.html there shows them."),
            flush=True,
        )
    for warning in (diagnostic for diagnostic in diagnostics if diagnostic.level == "warning"):
        say(str(warning))
    for error in errors:
        say(": ".join(filter(None, ("error", error.target, error.message))))
    raise typer.Exit(0 if not errors else 2 if all(error.code == BAD_INPUT for error in errors) else 1)


def clean(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TARGET]...", help="Remove these instead, whoever built them."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", "-n", help="Only list them.")] = False,
    config: ConfigFile = None,
) -> None:
    """Remove results that are no longer in the config. History stays."""
    if users_config(config) is None:
        raise InputError("there is no config.yaml here to say what to keep; name one with --config")
    project = Project(config)
    with locked(project.run_lock, lambda: say(WAITING)):
        unwanted, unowned = unwanted_targets(project, targets or [])
        if unwanted and not dry_run:
            remove_targets(project, unwanted)
    for target in unwanted:
        print(printable(f"{'would remove' if dry_run else 'removed'} {target}"))
    for target in unowned:
        say(f"{target} stays, as it may be another config's; to remove it, name it")
    if not unwanted:
        say("nothing to remove")
