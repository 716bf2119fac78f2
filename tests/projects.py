"""A small project with two games and an archive, and ways to build it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import yaml
from snakemake.utils import format as format_command

from benchmarks.runs import PUZZLEMILL, differing_tables, from_files, write_config
from puzzlemill.build.run import prepare_run
from puzzlemill.build.scheduler import Scheduler
from puzzlemill.config.project import Project
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.steps.job import Job
from puzzlemill.steps.process import run_job

ANSWERS = """abide about cocoa crane crate fight ideal light might night sight slate stale trace wight
batch catch hatch latch match patch watch speed elder dread essay skill cynic stage"""
EXTRA_GUESSES = "adieu carom fizzy fuzzy lawns salet soare clomp false"
SHORT_WORDS = "cat cot dog dig pig pit tan ten"
CHAIN_WORDS = "blog grandiosity grandson notability boating gnarly yards adgjbe ehkcfil lad dgj jbehkcfil"
PUZZLES = ["2024-01-01 yob-trd-als-ing", "2024-01-02 abc-def-ghi-jkl", "2024-01-03 zoc-hmu-ykt-rje"]


def write_sample(folder):
    folder.mkdir(parents=True, exist_ok=True)
    lists = {"answers": ANSWERS, "guesses": EXTRA_GUESSES, "short": SHORT_WORDS, "chains": CHAIN_WORDS}
    for name, words in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(words.split()) + "\n")
    (folder / "past.csv").write_text("date,word\n2000-01-01,ant\n2999-01-01,bee\n")
    (folder / "played.txt").write_text("2024-03-01 slate carom cocoa\nadieu light = might\nslate xx\n")
    (folder / "archive").mkdir(exist_ok=True)
    (folder / "archive/january.txt").write_text("\n".join(PUZZLES) + "\n")
    dictionaries = from_files(**{name: f"{name}.txt" for name in lists})
    dictionaries["chains"]["sources"].append({"file": "more.txt", "optional": True})
    five = {"guesses": "guesses", "answers": "answers", "depth": {"openers": 6}, "reviews": "played.txt"}
    five["simulate"] = {"greedy": {"top": 3, "also": ["FALSE"]}, "optimal": 2}
    three = {
        "guesses": "short",
        "length": 3,
        "depth": None,
        "simulate": {},
        "past_answers": {"file": "past.csv"},
    }
    archive = {"puzzles": "archive", "dictionary": "chains"}
    write_config(
        folder,
        {
            "dictionaries": dictionaries,
            "wordle": {"five": five, "three": three},
            "letterboxed": {"daily": archive},
        },
    )


def configure(folder, dotted_key, value):
    config = section = yaml.safe_load((folder / "config.yaml").read_text())
    *parents, last = dotted_key.split(".")
    for key in parents:
        section = section[key]
    section[last] = value
    write_config(folder, config)


def build_directly(folder, *arguments):
    """The workflow with its jobs in this process, one after another. Returns their labels."""
    project = Project(folder / "config.yaml")
    scheduler = Scheduler(project)

    def in_this_process(
        rule, _input, _output, params, wildcards, _threads, _resources, log, benchmark, *_, **__
    ):
        if log:
            command = format_command(rule.shellcmd, sys=sys, params=params, wildcards=wildcards, log=log)
            if benchmark:
                Path(benchmark).touch()
            with Path(log[0]).open("w") as file:
                status = run_job(Job.of_command(command), file)
            assert status == 0, Path(log[0]).read_text()

    with capture_diagnostics():
        prepare_run(project, project.config.targets)
    with mock.patch("snakemake.executors.local.run_wrapper", in_this_process):
        assert scheduler.run(project.root, [], False, ["--cores=1", *arguments]), scheduler.complaints
    return sorted(started.job.label for started in scheduler.jobs.values())


def assert_equals_clean_build(folder):
    ignored = shutil.ignore_patterns("artifacts", ".puzzlemill", ".snakemake", "site")
    clean = Path(shutil.copytree(folder, folder.with_name("clean"), ignore=ignored))
    build_directly(clean)
    assert differing_tables(folder / "artifacts", clean / "artifacts") == []
    shutil.rmtree(clean)


def puzzlemill(folder, *arguments, **variables):
    command = [*PUZZLEMILL, *map(str, arguments)]
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def jobs_run(folder, **variables):
    """The labels of the jobs of a run, which must succeed."""
    result = puzzlemill(folder, "run", "--cores", 2, **variables)
    assert result.returncode == 0, result.stderr
    return sorted(re.findall(r"^done (.*) \(", result.stderr, re.MULTILINE))
