import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import polars as pl
import psutil
import pytest

from benchmarks.runs import PUZZLEMILL, differing_tables, from_files, write_config
from benchmarks.soak import soak
from puzzlemill import Artifacts
from puzzlemill.build.scheduler import Started
from puzzlemill.cli.progress import Reporter
from puzzlemill.disk.atomic import locked
from puzzlemill.disk.locations import SHIPPED
from puzzlemill.steps.job import Job
from puzzlemill.steps.split_archive import SplitArchive
from tests.projects import (
    assert_equals_clean_build,
    build_directly,
    configure,
    jobs_run,
    puzzlemill,
    write_sample,
)
from tests.test_commands import TWIN


def test_plain_snakemake_builds_the_same_tables(built, tmp_path):
    write_sample(tmp_path / "plain")
    command = [sys.executable, "-m", "snakemake", "-s", SHIPPED / "Snakefile", "--cores", "2"]
    command += ["--configfile", "plain/config.yaml"]
    subprocess.run(command, cwd=tmp_path, check=True)
    artifacts = tmp_path / "plain/artifacts"
    assert differing_tables(artifacts, built / "artifacts") == []
    games = "wordle/five/games.parquet"
    assert (artifacts / games).read_bytes() == (built / "artifacts" / games).read_bytes()
    again = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Nothing to be done" in again.stderr
    folders = [tmp_path / "plain/.puzzlemill/artifacts" / kind for kind in ("logs", "benchmarks")]
    records = [
        {path.relative_to(folder).with_suffix("") for path in folder.rglob("*.*")} for folder in folders
    ]
    assert records[0] == records[1] and len(records[0]) > 20


def test_shards_and_the_proof_agree_with_brute_force(project):
    simulate = {"greedy": "all", "lookahead": "all", "optimal": 30, "best_opener": True, "keep": 2}
    configure(project, "wordle.five.simulate", simulate)
    configure(project, "wordle.five.shard_size", 9)
    build_directly(project)
    tables = {
        kind: Artifacts(project / "artifacts").table(kind, "five").collect()
        for kind in ("simulations", "best_opener", "comparison", "games")
    }
    costs = {opener: TWIN.cost(opener, 6) for opener in TWIN.guesses}
    ranked = sorted(costs, key=lambda opener: (costs[opener], opener))
    assert tables["simulations"].filter(strategy="lookahead")["rank", "opener", "total_guesses"].rows() == [
        (rank, opener, costs[opener]) for rank, opener in enumerate(ranked, 1)
    ]
    assert tables["best_opener"]["opener", "least_total"].row(0) == (ranked[0], costs[ranked[0]])
    assert tables["comparison"].filter(optimal_rank=1)["opener"].item() == ranked[0]
    verdict = Artifacts(project / "artifacts").table("recommendation").collect()
    assert verdict["game", "opener", "strategy", "openers_tried", "proven_best"].rows() == [
        ("five", ranked[0], "optimal", len(TWIN.guesses), True)
    ]
    assert len(tables["games"]) == 3 * 2 * len(TWIN.answers)
    for opener, answer, guesses in (
        tables["games"].filter(strategy="greedy")["opener", "answer", "guesses"].iter_rows()
    ):
        assert guesses == TWIN.greedy_game(opener, answer)
    configure(project, "wordle.five.shard_size", None)
    assert_equals_clean_build(project)


@pytest.mark.parametrize(("weight", "share"), [(0, 0), (0.5, 0.5 / 28.5)])
def test_past_answers(project, weight, share):
    (project / "five.csv").write_text("date,word\n2000-01-01,about\n2999-01-01,crane\n")
    configure(project, "wordle.five.past_answers", {"file": "five.csv", "weight": weight})
    build_directly(project)
    artifacts = Artifacts(project / "artifacts")
    assert artifacts.table("answers").filter(word="about").collect()["weight"].item() == pytest.approx(share)
    assert ("about" in artifacts.table("games").collect()["answer"]) == (weight > 0)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("dictionaries.short.sources", [{"file": "none.txt"}], "none.txt: No such file"),
        ("dictionaries.short.sources", [["123"]], "dictionaries/short: no words are left"),
        (
            "wordle.five.simulate.greedy",
            ["zzzzz"],
            "wordle/five: the greedy opener 'zzzzz' is not a legal guess",
        ),
        ("wordle.five.lenght", 5, "the nearest valid key is 'length'"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(project, built, key, value, message):
    configure(project, key, value)
    result = puzzlemill(project, "run", "--quiet")
    errors = [line for line in result.stderr.splitlines() if ": warning: " not in line]
    assert (result.returncode, len(errors)) == (2, 1), result.stderr
    assert message in errors[0]
    assert differing_tables(project / "artifacts", built / "artifacts") == []


def test_a_failing_game_does_not_hold_back_the_others(project):
    configure(project, "wordle.five.length", 7)
    configure(project, "wordle.three.weights", "frequency")
    configure(project, "wordle.three.simulate", {"greedy": ["zzz"]})
    (project / "archive/february.txt").write_text("2024-02-01 fbe-ina-clo-rtv\n2024-02-02 fbe\n")
    result = puzzlemill(project, "run", "--quiet")
    assert result.returncode == 2
    for expected in ("no words of 7 letters", "'zzz' is not a legal guess", "warning: february.txt, line 2"):
        assert expected in result.stderr
    artifacts = Artifacts(project / "artifacts")
    assert artifacts.table("puzzles").collect()["status"].to_list() == [
        "unsolved",
        "invalid",
        "solved",
        "solved",
        "unsolved",
    ]
    assert len(artifacts.table("answers", "five").collect()) == 29
    assert "2024-02-01" in (project / "artifacts/report.html").read_text()


def test_a_game_too_large_is_refused_before_its_matrix(tmp_path):
    (tmp_path / "words").write_text(
        "\n".join(f"{n:06}".translate(str.maketrans("0123456789", "abcdefghij")) for n in range(100_001))
    )
    write_config(
        tmp_path, {"dictionaries": from_files(d="words"), "wordle": {"g": {"guesses": "d", "length": 6}}}
    )
    result = puzzlemill(tmp_path, "run", "--quiet")
    assert result.returncode == 2
    assert "10,000,000,000 cells in a feedback matrix" in result.stderr


def test_no_room_to_write(project, built):
    configure(project, "wordle.three.weights", "frequency")
    result = subprocess.run(
        [*PUZZLEMILL, "run"],
        cwd=project,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500)),
    )
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert differing_tables(project / "artifacts", built / "artifacts") == []
    jobs_run(project)
    assert_equals_clean_build(project)


def test_a_run_needs_no_streams_and_drops_the_old_drafts_of_killed_ones(project):
    old, new = (project / f"artifacts/history/.{digit * 32}.draft" for digit in "ab")
    for path in (old, new, project / "artifacts/report.html"):
        path.write_text("cut short")
    os.utime(old, (0, 0))
    subprocess.run(["sh", "-c", '"$@" run <&- >&- 2>&-', "sh", *PUZZLEMILL], cwd=project, check=True)
    assert "cynic" in (project / "artifacts/report.html").read_text()
    assert (old.exists(), new.exists()) == (False, True)


def test_a_second_run_waits_or_leaves(project):
    with locked(project / ".puzzlemill/artifacts/run.lock"):
        left = puzzlemill(project, "run", "--no-wait")
        assert (left.returncode, left.stderr) == (1, "error: another run is at work in this folder\n")
        waiting, interrupted = (
            subprocess.Popen([*PUZZLEMILL, "run"], cwd=project, stderr=subprocess.PIPE, text=True)
            for _ in range(2)
        )
        assert all("waiting" in run.stderr.readline() for run in (waiting, interrupted))
        interrupted.send_signal(signal.SIGINT)
        assert interrupted.communicate()[1].strip() in ("", "error: interrupted")
        assert (interrupted.returncode, waiting.poll()) == (130, None)
    waiting.communicate()
    assert waiting.returncode == 0


def test_only_clean_removes_results(project, cli):
    configure(project, "wordle", {})
    history = sorted((project / "artifacts/history").iterdir())
    assert jobs_run(project) == ["write_report report.html"]
    assert cli(project, "clean", "--dry-run")[1] == "would remove wordle/five\nwould remove wordle/three\n"
    assert Artifacts(project / "artifacts").games == ["five", "three"]
    assert cli(project, "clean")[0] == 0
    assert Artifacts(project / "artifacts").games == []
    assert "wordle/five" not in (project / "artifacts/manifest.json").read_text()
    assert sorted((project / "artifacts/history").iterdir()) == history


def test_a_users_own_files_are_never_removed(project, cli):
    notes, backup = (
        project / "artifacts/wordle/five/notes.parquet",
        project / "artifacts/dictionaries/old.parquet",
    )
    for path in (notes, backup):
        shutil.copy(project / "artifacts/dictionaries/short.parquet", path)
    configure(project, "wordle.five.simulate", {})
    build_directly(project)
    assert notes.exists()
    assert not (notes.parent / "trees").exists()
    configure(project, "wordle", {})
    assert cli(project, "clean")[0] == 0
    assert list(project.glob("artifacts/wordle/**/*")) == [notes.parent, notes]
    assert Artifacts(project / "artifacts").games == []
    (project / "config.yaml").rename(project / "config.yml")
    assert cli(project, "clean")[0] == 2
    assert backup.exists()


def test_names_stay_text(built, tmp_path, cli):
    name, folder = 'it\'s "a" {game} $(touch x); *[é]', tmp_path / "a {b} 'c' [d]* x=1"
    folder.mkdir()
    shutil.copy(built / "short.txt", folder / "$HOME.txt")
    game = {"guesses": name, "length": 3, "depth": None, "simulate": {}}
    write_config(folder, {"dictionaries": from_files(**{name: "$HOME.txt"}), "wordle": {name: game}})
    assert puzzlemill(tmp_path, "run", "--config", folder / "config.yaml").returncode == 0
    assert list(tmp_path.iterdir()) == [folder]
    sql = "SELECT game FROM matrix UNION SELECT game FROM history UNION SELECT dictionary FROM dictionaries"
    assert json.loads(cli(folder, "query", sql, "--format", "json")[1]) == [{"game": name}]
    assert Artifacts(folder / "artifacts").table("history", name).select(pl.len()).collect().item() == 8
    assert not list(tmp_path.rglob("x"))


def test_short_soak(tmp_path):
    faults, reads = soak(tmp_path, kills=2, seed=1)
    assert faults == []
    assert reads > 0


def test_the_users_snakemake_profile_and_home_play_no_part(project):
    (project / "artifacts/report.html").unlink()
    homeless = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"), str(project / "config.yaml/none"))
    assert jobs_run(project, SNAKEMAKE_PROFILE="slurm", **homeless) == ["write_report report.html"]


def test_a_file_that_comes_and_goes_during_a_run_leaves_no_puzzle(project, monkeypatch):
    visitor, split = project / "archive/visitor.txt", SplitArchive.run

    def split_with_a_visitor(step):
        visitor.write_text("2024-05-05 fbe-ina-clo-rtv\n")
        split(step)
        visitor.unlink()

    configure(project, "letterboxed.daily.shard_size", 100)
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr(SplitArchive, "run", split_with_a_visitor)
        build_directly(project)
    build_directly(project)
    assert len(Artifacts(project / "artifacts").table("puzzles").collect()) == 3


def test_a_file_added_after_planning_and_removed_after_the_run(project, monkeypatch):
    visitor, run = project / "archive/visitor.txt", Job.run

    def add_then_work(*arguments):
        visitor.write_text("2024-05-05 fbe-ina-clo-rtv\n")
        return run(*arguments)

    configure(project, "letterboxed.daily.shard_size", 100)
    with monkeypatch.context() as patch:
        patch.setattr(Job, "run", add_then_work)
        build_directly(project)
    assert len(Artifacts(project / "artifacts").table("puzzles").collect()) == 4
    visitor.unlink()
    build_directly(project)
    assert len(Artifacts(project / "artifacts").table("puzzles").collect()) == 3


def test_a_process_whose_run_has_already_ended_ends_too():
    gone = subprocess.Popen(["true"])
    gone.wait()
    script = (
        f"import time; from puzzlemill.kernels.threads import end_with; end_with({gone.pid}); time.sleep(60)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=50).returncode == 1


def _frozen_job(run):
    while run.poll() is None:
        with suppress(psutil.Error):
            for process in run.children(recursive=True):
                if "puzzlemill.steps" in process.cmdline():
                    process.suspend()
                    return process
        time.sleep(0.01)
    pytest.fail("no job started")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_waits_for_no_job_and_leaves_none(project, number):
    configure(project, "wordle.three.weights", "frequency")
    run = psutil.Popen([*PUZZLEMILL, "run", "--quiet", "--cores", "1"], cwd=project)
    job, output = _frozen_job(run), project / ".puzzlemill/artifacts/built/wordle/three/words.parquet"
    try:
        while output.exists():  # Snakemake removes it as it starts the job
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(number)
        assert run.wait(60) == 128 + number
    finally:
        job.resume()
    while job.is_running() and job.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.05)
    assert not output.exists()


@pytest.mark.parametrize(("seconds_to_cancel", "printed"), [(0, "ending\n"), (2, "cancelled\nending\n")])
def test_sigterm_ends_a_process_whose_handler_deadlocks_and_cancels_as_ctrl_c_does(
    seconds_to_cancel, printed
):
    script = f"""
import signal, threading
from puzzlemill.cli.signals import end_at_signal
end_at_signal({seconds_to_cancel}, lambda: print("ending", flush=True))
lock = threading.Lock()
signal.signal(signal.SIGTERM, lambda *_: lock.acquire())
with lock:
    try:
        signal.raise_signal(signal.SIGTERM)
    except KeyboardInterrupt:
        print("cancelled", flush=True)
        lock.acquire()
"""
    ended = subprocess.run([sys.executable, "-c", script], timeout=60, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (128 + signal.SIGTERM, printed)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_an_interrupt_that_is_swallowed_comes_again_and_none_disturbs_the_cancelling(number):
    script = f"""
import contextlib, signal, time
from puzzlemill.cli.signals import end_at_signal
end_at_signal(2, lambda: print("ending", flush=True))
with contextlib.suppress(KeyboardInterrupt):
    signal.raise_signal({number})
    time.sleep(60)
try:
    time.sleep(60)
except KeyboardInterrupt:
    print("cancelling", flush=True)
    time.sleep(60)
"""
    ended = subprocess.run([sys.executable, "-c", script], timeout=50, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (128 + number, "cancelling\nending\n")


def test_a_long_job_shows_its_progress_without_a_terminal(tmp_path, capsys):
    (log := tmp_path / "log").write_text("info: 12% [progress]\ninfo: 37% [progress]\ninfo: 4")
    started = Started(Job("bound_openers", "wordle/today", tmp_path, {}), log, at=time.monotonic() - 25)
    for quiet, lines in ((False, 1), (True, 0)):
        with Reporter({1: started}, quiet, bars=False, on_start=lambda _: None):
            pass
        assert (
            len(re.findall(r"running bound_openers wordle/today: 37% after \d+ s", capsys.readouterr().err))
            == lines
        )


def test_a_job_with_no_room_for_its_log_blames_the_disk(tmp_path, monkeypatch):
    started = Started(Job("rank_depth", "wordle/today", tmp_path, {}), tmp_path / "logs/never written")
    assert "exited without an error message" in started.read_error().message
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert "the disk is full" in started.read_error().message


def test_named_openers_keep_their_trees_whatever_keep_says(project):
    chosen = {"top": 3, "also": ["FUZZY"]}
    configure(project, "wordle.five.simulate", {"greedy": chosen, "optimal": chosen, "keep": 1})
    configure(project, "wordle.five.guarantee", chosen | {"keep": 0})
    configure(project, "wordle.five.shard_size", 2)
    build_directly(project)
    artifacts, costs = Artifacts(project / "artifacts"), {word: TWIN.cost(word, 6) for word in TWIN.guesses}
    games = (
        artifacts.table("games").filter(strategy="optimal").group_by("opener").agg(pl.sum("turns")).collect()
    )
    assert dict(games.rows()) == {"lawns": costs["lawns"], "fuzzy": costs["fuzzy"]}
    trees = {path.stem for path in project.glob("artifacts/wordle/five/trees/*")}
    assert trees == {"greedy-lawns", "greedy-fuzzy", "optimal-lawns", "optimal-fuzzy", "guarantee-fuzzy"}
