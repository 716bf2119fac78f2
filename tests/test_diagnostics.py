"""Diagnostics reach the terminal, `logging` and summary.json for as long as they hold."""

import json
import logging
import logging.handlers

import pytest
import yaml

import puzzlemill as api
from puzzlemill.contract.diagnostics import (
    Diagnostic,
    capture_diagnostics,
    limit_diagnostics,
    log_info,
    log_warning,
)
from puzzlemill.steps.job_log import format_log_line, parse_log
from tests.projects import build_directly, configure, puzzlemill


@pytest.fixture
def records():
    logger, handler = logging.getLogger("puzzlemill"), logging.handlers.BufferingHandler(999)
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)


def read_summary(project):
    return json.loads((project / "artifacts/summary.json").read_text())


def find_diagnostics(project, target):
    return [each for each in read_summary(project)["diagnostics"] if each["target"] == target]


def test_a_log_line_round_trips():
    diagnostic = Diagnostic("warning", "some-code", "wordle/g", "error: 'a' [progress]")
    text = f"Traceback\n{format_log_line(diagnostic)}\ninfo: incompl"
    assert parse_log(text, "wordle/g") == [diagnostic]


def test_a_limit_keeps_warnings_and_counts_the_rest():
    with capture_diagnostics() as diagnostics, limit_diagnostics():
        for number in range(7):
            log_info("note", str(number))
        log_warning("problem", "last")
    assert list(map(str, diagnostics)) == ["warning: last", "0", "1", "2", "3", "and 3 more"]


def test_the_api_logs_the_warnings_of_new_and_cached_words(project, records, monkeypatch):
    (project / "past.csv").write_text("date,word\n2000-01-01,ant\n")
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2000-01-10")
    for _ in range(2):
        api.filter("cat:000", game="three", config=project / "config.yaml")
        (record,) = records
        assert (record.levelname, record.code, record.target) == ("WARNING", "stale-answers", "wordle/three")
        assert "2000-01-01, 9 days ago" in record.getMessage()
        records.clear()


def test_a_warning_is_printed_by_every_run_until_its_cause_is_fixed(project, monkeypatch):
    (project / "past.csv").write_text("date,word\n2000-01-01,ant\n")
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2000-01-10")
    build_directly(project)
    summary_path = project / "artifacts/summary.json"
    modified_at = summary_path.stat().st_mtime_ns
    for arguments in (["--quiet"], ["wordle/three"]):
        result = puzzlemill(project, "run", *arguments)
        assert (result.returncode, result.stderr.count("wordle/three: warning: the last of the past")) == (
            0,
            1,
        )
    assert "wordle/five" not in result.stderr
    (project / "artifacts/report.html").unlink()
    assert build_directly(project) == ["write_report report.html"]
    assert summary_path.stat().st_mtime_ns == modified_at
    assert "stale-answers" in [each["code"] for each in find_diagnostics(project, "wordle/three")]

    (project / "past.csv").write_text("date,word\n2000-01-09,ant\n")
    assert "wordle/three: warning" not in puzzlemill(project, "run", "--quiet").stderr
    assert find_diagnostics(project, "wordle/three") == []


def test_a_failure_is_in_the_summary_until_the_target_is_built(project):
    configure(project, "wordle.five.length", 7)
    assert puzzlemill(project, "run", "--quiet").returncode == 2
    error = find_diagnostics(project, "wordle/five")[0]
    assert (error["level"], error["code"], "7 letters" in error["message"]) == ("error", "bad-input", True)
    assert read_summary(project)["wordle"]["five"]["opener"]
    configure(project, "wordle.five.length", 5)
    build_directly(project)
    assert "error" not in [each["level"] for each in read_summary(project)["diagnostics"]]


def test_the_failure_of_a_target_that_left_the_config_is_forgotten(project):
    games = yaml.safe_load((project / "config.yaml").read_text())["wordle"]
    configure(project, "wordle.broken", {"guesses": "short", "length": 9})
    assert puzzlemill(project, "run", "wordle/broken").returncode == 2
    assert find_diagnostics(project, "wordle/broken")
    configure(project, "wordle", games)
    build_directly(project)
    assert find_diagnostics(project, "wordle/broken") == []


def test_the_summary_has_each_verdict_and_tally(project, cli):
    summary, artifacts = read_summary(project), api.Artifacts(project / "artifacts")
    (row,) = artifacts.table("recommendation", "five").drop("game").collect().to_dicts()
    assert summary["wordle"] == {"five": row, "three": dict.fromkeys(row)}
    tallies = {"puzzles": 3, "solved": 2, "unsolved": 1, "invalid": 0, "too_large": 0}
    assert summary["letterboxed"] == {"daily": tallies | {"last_date": "2024-01-03"}}
    assert cli(project, "clean", "wordle/three")[0] == 0
    assert list(read_summary(project)["wordle"]) == ["five"]
