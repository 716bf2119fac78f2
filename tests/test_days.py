"""A project from day to day: its forecast, backtest, history and `diff`."""

import datetime
import json
import re
import shutil
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest

from benchmarks.runs import from_files, write_config
from puzzlemill import Artifacts
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.store.replayed import ReplayedDays
from puzzlemill.wordle.answers.past import dated_before, warn_of_suspect_answers
from puzzlemill.wordle.answers.past_files import load_past_answers
from puzzlemill.wordle.answers.past_validator import PastAnswer
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.words.spelling import Spelling
from tests.projects import ANSWERS, EXTRA_GUESSES, assert_equals_clean_build, build_directly, configure
from tests.test_backtest import HISTORY, build_backtest
from tests.test_forecast import predict_listed


def january(day):
    return datetime.date(2024, 1, day)


def build_on(folder, day):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEMILL_TODAY", str(january(day)))
        return build_directly(folder)


def log_of(folder, rule):
    return (folder / f".puzzlemill/artifacts/logs/{rule}/g.log").read_text()


def table(folder, kind):
    return Artifacts(folder / "artifacts").table(kind, "g").collect()


@pytest.fixture(scope="module")
def backfilled(tmp_path_factory):
    """Built on the 12th, then for the 10th, then on the 13th."""
    folder = tmp_path_factory.mktemp("days")
    for name, words in {"answers": ANSWERS, "guesses": EXTRA_GUESSES}.items():
        (folder / name).write_text("\n".join(words.split()))
    (folder / "past.csv").write_text("date,word\n" + "".join(f"{day},{word}\n" for day, word in HISTORY))
    game = {"guesses": "guesses", "answers": "answers", "depth": None, "simulate": {}}
    game |= {"past_answers": {"file": "past.csv", "weight": "auto"}, "backtest": {"from": "2024-01-03"}}
    write_config(
        folder, {"dictionaries": from_files(answers="answers", guesses="guesses"), "wordle": {"g": game}}
    )
    for day in (12, 10, 13):
        build_on(folder, day)
    return folder


@pytest.fixture
def days(backfilled, tmp_path):
    return shutil.copytree(backfilled, tmp_path / "days")


def test_a_new_day_costs_one_game_even_after_a_backfill(days, monkeypatch):
    assert "10 days, 1 of them played now" in log_of(days, "replay_days")
    assert "warning: 'qajaq', of 2024-01-08, is no legal guess" in log_of(days, "replay_days")
    assert table(days, "backtest")["date", "answer"].rows() == HISTORY[2:12]
    assert table(days, "past_answers")["date", "answer"].rows() == HISTORY[:12]
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2024-01-13")
    assert_equals_clean_build(days)


def test_the_backtest_has_the_weights_that_were_published_that_morning(days):
    published = dict(table(days, "answers")["word", "weight"].rows())
    configure(days, "wordle.g.backtest.to", "2024-01-13")
    assert build_on(days, 13) == [
        "choose_words wordle/g",
        "publish wordle/g",
        "replay_days wordle/g",
        "write_report report.html",
    ]
    assert table(days, "backtest")["answer", "probability"].row(-1) == ("watch", published["watch"])


def test_a_day_with_no_new_answer_plays_nothing_and_a_stale_file_warns(days):
    build_on(days, 15)
    assert "warning" not in log_of(days, "choose_words")
    assert build_on(days, 19) == ["choose_words wordle/g", "publish wordle/g", "write_report report.html"]
    assert "warning: the last of the past answers is of 2024-01-14, 5 days ago" in log_of(
        days, "choose_words"
    )


def test_remembered_days_are_dropped_from_a_correction_on_or_where_damaged(tmp_path):
    def remembered(key, answers):
        return list(ReplayedDays(shutil.copy(path, tmp_path / "copy"), key, answers).days.values())

    rows, path = list(build_backtest(HISTORY, "auto", None).play(HISTORY)), tmp_path / "days"
    ReplayedDays(path, "key", HISTORY).add(rows)
    assert remembered("key", HISTORY) == rows
    assert remembered("other", HISTORY) == []
    assert remembered("key", [*HISTORY[:4], (january(5), "match"), *HISTORY[5:]]) == rows[:4]
    path.write_bytes(path.read_bytes().replace(b"true", b"false", 1)[:-9])
    assert remembered("key", HISTORY) == rows[1:-1]


def test_a_backfill_is_diffed_by_day(backfilled, cli):
    history = Artifacts(backfilled / "artifacts").table("history").collect()
    assert history.sort("run")["as_of"].unique(maintain_order=True).to_list() == list(
        map(january, (12, 10, 13))
    )
    found = json.loads(cli(backfilled, "diff", "2024-01-10", "2024-01-13", "--json")[1])
    assert (found["as_of_before"], found["as_of_after"]) == ("2024-01-10", "2024-01-13")
    # CATCH, of the 11th, was past already.
    assert (found["answers_left"], found["answers_joined"]) == (["sight", "stale"], [])
    places = [abs(move["rank"] - move["rank_before"]) for move in found["moves"]]
    assert places == sorted(places, reverse=True) and places[0] > 0
    assert "answers that became past (1): sight\n" in cli(backfilled, "diff", "2024-01-11", "2024-01-12")[1]
    assert "nothing moved" in cli(backfilled, "diff", "2024-01-10", "2024-01-11")[1]


def test_snapshots_without_the_newer_columns_still_open(days, cli):
    oldest = min((days / "artifacts/history").iterdir())
    stored = pq.read_table(oldest).drop_columns(["as_of", "as_answer"])
    metadata = {key: value for key, value in stored.schema.metadata.items() if key != b"puzzlemill.as_of"}
    pq.write_table(stored.replace_schema_metadata(metadata), oldest)
    history = Artifacts(days / "artifacts").table("history").collect()
    assert history.filter(pl.col("as_of").is_null()).height == len(stored)
    found = json.loads(cli(days, "diff", oldest.name[:21], "--json")[1])
    assert (found["as_of_before"], found["answers_left"]) == (None, None) and found["moves"]


def collect_warnings(answers, past, today):
    with capture_diagnostics() as diagnostics:
        warn_of_suspect_answers(answers, past, today)
    return [diagnostic.message for diagnostic in diagnostics]


def test_the_same_answer_on_consecutive_past_dates_is_reported():
    answers = [PastAnswer("light", january(7)), PastAnswer("light", january(8))]
    [warning] = collect_warnings(answers, PastAnswers(file="past.csv", before=january(9)), january(9))
    assert "are the same" in warning
    assert collect_warnings(answers, PastAnswers(file="past.csv", before=january(8)), january(8)) == []


@pytest.mark.parametrize(
    ("weight", "before", "is_warned"), [(0, 6, False), (0, 7, True), (None, 7, False), ("auto", 7, False)]
)
def test_a_weight_of_zero_warns_once_answers_have_repeated(weight, before, is_warned):
    past = PastAnswers(file="past.csv", weight=weight, before=january(before))
    found = list(collect_warnings([PastAnswer(word, day) for day, word in HISTORY], past, None))
    assert ["'light'" in doubt and "weight: auto" in doubt for doubt in found] == [True] * is_warned


def test_a_date_far_ahead_is_reported_and_does_not_hide_a_stale_file():
    answers = [PastAnswer("light", january(1)), PastAnswer("catch", datetime.date(2042, 1, 2))]
    assert list(collect_warnings(answers, PastAnswers(file="past.csv", before=january(9)), january(9))) == [
        "an answer is dated 2042-01-02, long after 2024-01-09; is the year mistyped?",
        "the last of the past answers is of 2024-01-01, 8 days ago",
    ]
    assert len(list(collect_warnings(answers, PastAnswers(file="past.csv", before=None), None))) == 1
    years_ahead = [PastAnswer(f"word{n}", january(1) + datetime.timedelta(n)) for n in range(2000)]
    assert (
        list(collect_warnings(years_ahead, PastAnswers(file="past.csv", before=january(9)), january(9))) == []
    )


@pytest.mark.parametrize("example", ["crontab", "puzzlemill.service", "github-actions.yml"])
def test_a_scheduled_example_keeps_its_day_until_america_has_finished_it(example):
    text = (Path(__file__).parents[1] / "examples/scheduling" / example).read_text()
    zone = ZoneInfo(re.findall(r"^[^#]*\bTZ[=:] ?(\S+)$", text, re.MULTILINE)[0])
    late_in_california = datetime.datetime.fromisoformat("2024-01-01T23:59-08:00")
    assert late_in_california.astimezone(zone).date() == january(1)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"date": {"0": 1798239600000}, "word": {"0": "light"}}', "next day's midnight"),
        ("2026-12-25T18:30:00.000Z,light", "next day's midnight"),
        ("26-Dec-27 light\n26-Dec-28 catch", "year first"),
    ],
)
def test_dates_that_may_mean_other_days_are_refused(tmp_path, text, problem):
    (tmp_path / "past").write_text(text)
    with pytest.raises(InputError, match=problem):
        load_past_answers(PastAnswers(file=tmp_path / "past"), Spelling())


@pytest.mark.parametrize("day", ["2024-01-01T08:00:00.000Z", "2024-01-01T23:00:07Z", "01-Jan-24"])
def test_a_word_above_the_first_date_is_accounted_for(tmp_path, day):
    (tmp_path / "past").write_text(f"catch\n{day} light\n{day} light\n")
    with capture_diagnostics() as diagnostics:
        known = load_past_answers(PastAnswers(file=tmp_path / "past"), Spelling())
    notices = list(map(str, diagnostics))
    assert (set(known), notices) == ({("light", january(1))}, [f"{tmp_path / 'past'}: dropped 1 in a title"])


def test_a_date_decades_back_is_reported():
    answers = [PastAnswer("light", datetime.date(2004, 1, 1)), PastAnswer("catch", january(8))]
    [doubt] = collect_warnings(answers, PastAnswers(file="past.csv", before=january(9)), january(9))
    assert "long after 2004-01-01" in doubt


def test_a_backtest_needs_dates(tmp_path):
    (tmp_path / "past").write_text("light\ncatch\n")
    with pytest.raises(InputError, match=r"no column holds dates.*`backtest` needs$"):
        load_past_answers(PastAnswers(file=tmp_path / "past", before=None), Spelling(), is_backtest=True)


@pytest.mark.parametrize(
    ("text", "weight", "expected"),
    [
        ("light\ncatch\n", None, [0, 0, 1]),
        ("light\ncatch\n", "auto", [0.1 / 6, 0.1 / 6, 1 - 0.1 / 3]),
        ("light\ncatch\nlight\n", None, [1.1 / 8, 1.1 / 8, 1 - 1.1 / 4]),
        ("light\ncatch\nlight\n", 0, [0, 0, 1]),
        ("2024-01-01,light\n2024-01-01,light\n2024-01-02,catch\n", None, [0, 0, 1]),
    ],
)
def test_a_list_that_is_all_past_needs_no_dates(tmp_path, text, weight, expected):
    (tmp_path / "past").write_text(text)
    known = load_past_answers(PastAnswers(file=tmp_path / "past", before=None, weight=weight), Spelling())
    found = predict_listed(["catch", "light", "slate"], np.ones(3), dated_before(known, None), weight)
    assert found == pytest.approx(expected)
