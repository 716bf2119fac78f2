"""`puzzlemill run` forks its jobs from one process, and each is still a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time

import polars as pl
import psutil
import pytest

from benchmarks.runs import PUZZLEMILL
from tests.projects import assert_equals_clean_build, configure, puzzlemill
from tests.test_caching import append, installed_copy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a shell starts each job")

# It says who it is, takes some memory, and then waits to be let go.
HELD = """
def _held(self, run=RankEntropy.run):
    import os, pathlib, time
    memory = b"x" * 300_000_000
    pathlib.Path("held.new").write_text(f"{os.getpid()} {self.threads} {pl.thread_pool_size()}")
    os.rename("held.new", "held")
    while not os.path.exists("go"):
        time.sleep(0.01)
    run(self)

RankEntropy.run = _held
"""


@pytest.fixture
def held(project):
    """A run, its job that is held, and the copy of the package that it runs."""
    site = installed_copy(project)
    append(site / "puzzlemill/steps/rank_entropy.py", HELD)
    configure(project, "wordle.three.weights", "frequency")
    configure(project, "letterboxed.daily.max_words", 2)
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [*PUZZLEMILL, "run", "--cores", "2", "wordle/three", "letterboxed"]
    with subprocess.Popen(command, cwd=project, env=environment, stderr=subprocess.PIPE, text=True) as run:
        while not (project / "held").exists():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.01)
        pid, threads, pool = map(int, (project / "held").read_text().split())
        assert threads == pool == 1
        yield run, psutil.Process(pid), site
        (project / "go").touch()


def test_its_benchmark_is_its_own_and_code_edited_meanwhile_is_seen_next_time(project, held):
    run, job, site = held
    assert (job.cmdline()[-1], job.parent().parent().pid) == ("puzzlemill.steps", run.pid)
    # The server imported this before the edit, and tabulates only after it.
    append(site / "puzzlemill/wordle/openers/rankings.py", "# changed\n")
    time.sleep(0.7)
    (project / "go").touch()
    assert run.wait(120) == 0
    times = pl.read_csv(project / ".puzzlemill/artifacts/benchmarks/rank_entropy/three.tsv", separator="\t")
    assert times["max_uss"].item() > 280
    again = puzzlemill(project, "run", "--dry-run", "wordle/three", PYTHONPATH=str(site))
    assert "because the code of tabulate_game changed" in again.stdout


def test_one_that_is_killed_fails_alone(project, held):
    run, job, _ = held
    job.kill()
    printed = run.communicate(timeout=120)[1]
    assert run.returncode == 1
    assert re.findall(r"^error: (.*) \(log", printed, re.MULTILINE) == [
        "wordle/three: rank_entropy failed: it exited without an error message"
    ]
    assert "done publish letterboxed/daily" in printed and "Traceback" not in printed


def test_a_run_whose_server_is_killed_goes_on_through_shells(project, held):
    run, job, _ = held
    job.parent().kill()
    (project / "go").touch()
    printed = run.communicate(timeout=120)[1]
    assert (run.returncode, "Traceback" in printed) == (0, False)
    assert_equals_clean_build(project)


def test_nothing_outlives_a_run_that_is_killed(held):
    run, job, _ = held
    family = [job, job.parent()]
    run.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 60
    while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in family):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_command_of_another_form_and_a_step_that_starts_threads_are_left_to_a_shell(project):
    package = installed_copy(project) / "puzzlemill"
    append(package / "steps/tabulate_game.py", 'pl.DataFrame({"a": [2, 1]}).group_by("a").len()\n')
    rules, usual = package / "rules/rankings.smk", "rank_entropy {params} > {log} 2>&1"
    rules.write_text(rules.read_text().replace(usual, "rank_entropy {params} 2>{log} >&2; touch seen"))
    configure(project, "wordle.three.weights", "frequency")
    ran = puzzlemill(project, "run", "wordle/three", PYTHONPATH=str(package.parent))
    assert (ran.returncode, (project / "seen").exists()) == (0, True), ran.stderr
    assert_equals_clean_build(project)


def test_no_step_of_ours_starts_threads_as_it_is_imported():
    """Its job, and every later one, would have to import all again."""
    script = """
import importlib, pkgutil, polars, pyarrow, puzzlemill.steps as steps
from puzzlemill.steps.forking import thread_names
idle = thread_names()
for module in pkgutil.iter_modules(steps.__path__):
    if module.name != "__main__":
        importlib.import_module(f"puzzlemill.steps.{module.name}")
        assert thread_names() <= idle, module.name
"""
    subprocess.run([sys.executable, "-c", script], check=True)
