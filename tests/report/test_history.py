"""What moved, in the report and in `diff`."""

import json
import re

import pytest
from selenium.webdriver import Keys

from benchmarks.runs import write_config
from tests.browser import chromium_only
from tests.made_up import MadeUp, day
from tests.report.samples import CROWD, EVEN, GUESSES, OUND, TAGS


def test_diff_leads_with_the_verdict_and_the_leaders(cli, tmp_path):
    made, verdicts = MadeUp(tmp_path / "artifacts"), [{"strategy": "optimal", "verdict": v} for v in "AB"]
    made.snapshot("g", day(0), CROWD).write_bytes(b"PAR1")
    made.snapshot("g", day(1), CROWD, recommendation=verdicts[0])
    made.snapshot("g", day(2), [*CROWD[1:9], CROWD[0], *CROWD[:8:-1]], recommendation=verdicts[1])
    write_config(tmp_path, {})
    status, shown, warned = cli(tmp_path, "diff", "--game", "g", "--top", 2)
    assert (status, shown.splitlines()[:2]) == (0, ["B", "It was: A"])
    assert [line.split()[:3] for line in shown.splitlines()[-3:]] == [
        ["aming", "2", "1"],
        ["aning", "3", "2"],
        ["aling", "1", "9"],
    ]
    assert re.fullmatch(r"warning: .*2025-01-01T.* is damaged; .*\n", warned)
    found = json.loads(cli(tmp_path, "diff", "--game", "g", "--json")[1])
    assert [found["recommendation_before"], found["recommendation"]] == verdicts
    assert cli(tmp_path, "diff", "2025-01-01", "--game", "g")[0] == 2


def test_a_year_of_history_traces_the_falls(page, large):
    page.open(large, game="year")
    assert page.text(".rules").startswith("As of 2025-12-31")
    assert page.findings()["What moved"] == (
        "Between 2025-12-30 and 2025-12-31, ANING took the lead from ALING by first-guess information. "
        "Near the top, 21 of 21 ranks changed. The largest fall was ALING, from 1 to 50 of 60. "
        "The largest rise was ANING, from 2 to 1 of 60. Why: ALING became a past answer."
    )
    page.follow("What moved")
    assert page.rows(0) == [["ALING", "1 of 60", "50 of 60", "2025-12-30"]]
    page.menu("since").select_by_visible_text("2025-01-01")
    assert page.rows(0) == [
        ["ALING", "1 of 60", "50 of 60", "2025-12-30"],
        ["AMING", "2 of 60", "9 of 60", ""],
    ]
    assert [line.get_attribute("d").count("L") for line in page.all(".line.dashed")] == [364, 364]
    assert "1 snapshot is damaged" in page.text()
    page.menu("since").select_by_visible_text("2025-04-11")
    assert [row[0] for row in page.rows(0)] == ["ALING"]
    page.one("#since").send_keys(Keys.ARROW_UP)  # Firefox's driver blurs a menu after selecting by click
    assert ([row[0] for row in page.rows(0)], page.focus()) == (["ALING", "AMING"], "since")
    page.open(large, game="year", view="history", page=27)
    assert f'setting note changed from "" to "{TAGS}"' in page.text()


def test_a_backfill_is_compared_in_the_order_of_days(page, tmp_path):
    made = MadeUp(tmp_path)
    made.snapshot("g", day(0), OUND[:4], ranking="optimal")
    made.snapshot("g", day(9), ["mound", "pound", "found"], ranking="optimal")
    settings = {f"key{n}": n for n in range(6)}
    order = ["found", "pound", "mound", "hound*"]
    made.snapshot("g", day(1), order, run=day(10), ranking="optimal", **settings)
    made.game("g", OUND, EVEN)
    page.open(made.report(), game="g")
    assert page.findings()["What moved"].startswith(
        "Between 2025-01-01 and 2025-01-02, FOUND took the lead from BOUND by optimal play. "
        "Near the top, 3 of 3 ranks changed. The largest fall was HOUND, from 3 to no way to always win. "
        "The largest rise was FOUND, from 2 to 1 of 4. No longer tried: BOUND. Newly tried: POUND. Why:"
    )
    assert "key5" not in page.seen("main")
    page.one("summary").click()
    assert "key5" in page.seen("main")
    page.follow("What moved")
    page.menu("since").select_by_visible_text("2025-01-10")
    assert page.texts("th")[:3] == ["opener", "2025-01-02", "2025-01-10"]
    assert (page.rows(0), page.rows(1)) == ([["FOUND", "1 of 4", "3 of 3"]], [["MOUND", "3 of 4", "1 of 3"]])


@chromium_only
@pytest.mark.parametrize("days", [(9, 0, 5, 9), (5, 9, 0, 9), (5, 0, 9), (0, 5, 9, 3, 9)])
def test_the_page_and_diff_compare_the_same_days(page, cli, tmp_path, days):
    made = MadeUp(tmp_path / "artifacts")
    for run, n in enumerate(days, 20):
        made.snapshot("g", day(n), CROWD[n:] + CROWD[:n], run=day(run))
    made.game("g", GUESSES, EVEN)
    page.open(made.report(), game="g")
    assert page.findings()["What moved"].startswith(f"Between {day(5)} and {day(9)}, {CROWD[9].upper()} took")
    write_config(tmp_path, {})
    found = json.loads(cli(tmp_path, "diff", "--game", "g", "--json")[1])
    assert (found["as_of_before"], found["as_of_after"]) == (str(day(5)), str(day(9)))


@chromium_only
def test_a_setting_that_a_release_brought_is_no_cause(page, tmp_path):
    made = MadeUp(tmp_path)
    made.snapshot("g", day(0), OUND, code="old", top=1)
    made.snapshot("g", day(1), OUND, code="new", top=2, mode="normal")
    made.game("g", OUND, EVEN)
    page.open(made.report(), game="g")
    why = "Why: setting top changed from 1 to 2; puzzlemill or a package was updated."
    assert page.findings()["What moved"].endswith(why)


def test_a_history_with_more_leaders_than_room_says_so(page, tmp_path):
    made = MadeUp(tmp_path)
    for n in range(6):
        made.snapshot("g", day(n), [f"{word}{n}" for word in CROWD[:20]])
    made.game("g", GUESSES, EVEN)
    page.open(made.report(), game="g", view="history")
    assert "the page has 100 of the 120 openers that have been in the top 20" in page.text()


def test_the_page_and_diff_report_the_same_word_and_verdict_changes(page, cli, tmp_path):
    made, guesses = MadeUp(tmp_path / "artifacts"), [*OUND, "salet", "loris"]
    before = dict.fromkeys(OUND[1:], "possible") | {"bound": "past"}
    after = before | {"found": "past", "hound": "past", "mound": None, "salet": "possible"}
    verdicts = [
        {"opener": opener, "strategy": "optimal", "expected_guesses": average, "verdict": opener}
        for opener, average in (("pound", 3.25), ("round", 3.125))
    ]
    made.snapshot("g", day(1), [*guesses, "adieu"], as_answer=before, recommendation=verdicts[0])
    made.snapshot("g", day(6), [*guesses, "fhmpw"], as_answer=after, recommendation=verdicts[1])
    answers = ["bound", "found", "bound", "hound", "loris", "found"]
    past_answers = [{"date": day(n), "answer": answer} for n, answer in enumerate(answers)]
    made.game("g", GUESSES, EVEN, {"past_answers": past_answers})
    page.open(made.report(), game="g")
    text = page.findings()["What moved"]
    assert "The verdict's average went from 3.2500 with POUND to 3.1250 with ROUND (−0.1250)." in text
    assert text.partition("Why: ")[2].split("; ") == [
        "FOUND and HOUND became past answers",
        "BOUND and FOUND were the answer again",
        "LORIS was the answer, from outside the list",
        "SALET joined the possible answers",
        "MOUND left the answer list",
        "FHMPW became a legal guess",
        "ADIEU is no longer a legal guess.",
    ]
    page.open(made.folder / "report.html", game="g", view="history", find="Jan 7")
    assert [row[:3] for row in page.rows(-1)] == [["2025-01-07", "BOUND", "3.1250"]]
    write_config(tmp_path, {})
    lines = cli(tmp_path, "diff", "--game", "g")[1].splitlines()
    assert lines[2] == "The verdict's average changed by -0.1250 guesses."
    assert [line.strip() for line in lines[4:11]] == [
        "answers that became past (2): found, hound",
        "answers that left (1): mound",
        "answers that joined (1): salet",
        "answers that were repeated (2): bound, found",
        "answers from outside the list (1): loris",
        "guesses that left (1): adieu",
        "guesses that joined (1): fhmpw",
    ]
    found = json.loads(cli(tmp_path, "diff", "--game", "g", "--json")[1])
    assert (found["expected_guesses_change"], found["word_changes"]["became_past"]) == (
        -0.125,
        ["found", "hound"],
    )
