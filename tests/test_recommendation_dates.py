"""A verdict says which day it is for, and how recent its past answers are."""

import datetime
import json

from puzzlemill import Artifacts
from tests.projects import build_directly, configure


def read_recommendation(project):
    return (
        Artifacts(project / "artifacts")
        .table("recommendation", "five")
        .drop("game")
        .collect()
        .row(0, named=True)
    )


def test_without_past_answers_there_are_no_dates(built):
    row = read_recommendation(built)
    assert (row["as_of"], row["last_answer_date"], "As of" in row["verdict"]) == (None, None, False)


def test_a_new_day_changes_the_dates_without_a_simulation_or_a_snapshot(project, monkeypatch):
    (project / "five.csv").write_text("date,word\n2024-01-01,about\n2024-01-02,light\n2024-02-01,crane\n")
    configure(project, "wordle.five.past_answers", {"file": "five.csv"})
    configure(project, "wordle.five.reviews", None)
    history = []
    for day in (3, 9):
        monkeypatch.setenv("PUZZLEMILL_TODAY", f"2024-01-0{day}")
        steps = {label.split()[0] for label in build_directly(project)}
        row = read_recommendation(project)
        assert (row["as_of"], row["last_answer_date"]) == (
            datetime.date(2024, 1, day),
            datetime.date(2024, 1, 2),
        )
        assert row["verdict"].endswith(f". As of 2024-01-0{day}, with past answers up to 2024-01-02.")
        entry = json.loads((project / "artifacts/summary.json").read_text())["wordle"]["five"]
        assert entry == row | {"as_of": f"2024-01-0{day}", "last_answer_date": "2024-01-02"}
        assert row["verdict"] in (project / "artifacts/report.html").read_text()
        history.append(sorted(project.glob("artifacts/history/*")))
    assert steps == {"choose_words", "publish", "write_report"}
    assert history[0] == history[1]
