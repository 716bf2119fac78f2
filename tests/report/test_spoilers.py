"""The answers of the reader's date and later are hidden on every view."""

import pytest
from bs4 import BeautifulSoup
from selenium.webdriver import Keys

from puzzlemill.contract.diagnostics import Diagnostic
from tests.made_up import MadeUp, day, played, verdict
from tests.report.samples import GUESSES, OUND

# The answers of 2025-01-01 to 01-03. The reports are as of 01-04.
PAST_ANSWERS = ["bound", "wound", "hound"]
# Visits every tab of the first game, and returns each one's markup without the content of folds.
READ_VIEWS = """
const views = {};
const fragments = [...document.querySelectorAll("nav a")].map((tab) => tab.getAttribute("href"));
for (const fragment of ["#", ...fragments, ...arguments[0]]) {
  history.replaceState(null, "", fragment);
  dispatchEvent(new Event("popstate"));
  const main = document.querySelector("main").cloneNode(true);
  for (const fold of main.querySelectorAll("details")) {
    if (fold.textContent.startsWith("Show the game")) fold.remove();
  }
  views[fragment] = document.title + main.innerHTML;
}
history.replaceState(null, "", "#");
return views;
"""


def write_report(directory, last_answer, repeat_weight=0):
    """Only the last day's answer varies, with everything that a run derives from it."""
    made, answers = MadeUp(directory), [*PAST_ANSWERS[:-1], last_answer]
    for n in range(4):
        as_answer = {word: "past" if word in answers[:n] else "possible" for word in OUND}
        made.snapshot("g", day(n), sorted(GUESSES, key=answers[:n].count), as_answer=as_answer)
    days = [
        {"date": day(n), "answer": answer, "guesses": ["fhmpw", answer], "turns": 2, "solved": True}
        | {"probability": 1 / (7 - n), "game_number": n, "line": n, "cost": n + 1.0}
        for n, answer in enumerate(answers)
    ]
    tables = {
        "past_answers": days,
        "backtest": days,
        "played_games": days,
        "reviews": [row | {"guess": row["answer"], "feedback": "22222", "refused": False} for row in days],
        "players": [{"games": 3, "won": 3, "mean_turns": 2.0, "errors": 0}],
    }
    weights = {word: repeat_weight * (word != last_answer) if word in answers else 1 for word in OUND}
    strategy = played("optimal", 1, "fhmpw", OUND), verdict("optimal", "fhmpw")
    made.game("g", GUESSES, weights, tables, *strategy, **{"past_answers.before": str(day(3))})
    return made.report(
        [Diagnostic("warning", "repeats", "wordle/g", f"answers repeat, like {last_answer!r}")]
    )


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """By the last day's answer. ZZZZZ is outside the game's lists."""
    return {word: write_report(tmp_path_factory.mktemp(word), word) for word in ("hound", "round", "zzzzz")}


def test_no_view_depends_on_the_answer_of_the_readers_date(page, reports):
    searches = [f"#game=g&view={view}&find=hound" for view in ("answers", "backtest", "reviews", "history")]
    searches += ["#game=g&view=answers&find=2025-01-03", "#game=g&view=play&played=bound:02222"]

    def read_views(answer):
        page.open(reports[answer], game="g")
        return page.run(READ_VIEWS, searches)

    with page.fix_clock("2025-01-03T23:59"):
        first, second = read_views("hound"), read_views("round")
        assert len(first) == 15 and first == second
        assert "zzzzz" not in str(read_views("zzzzz")).lower()
    with page.fix_clock("2025-01-04T00:01"):
        first, second = read_views("hound"), read_views("round")
    revealing_views = {"#", "#game=g", "#game=g&view=history", *searches}
    assert revealing_views <= {view for view in first if first[view] != second[view]}


def test_a_hidden_answer_is_still_playable_and_can_be_revealed(page, reports):
    with page.fix_clock("2025-01-03T08:00"):
        page.open(reports["hound"], game="g", view="play")
        assert page.rows() == [[word, "20%"] for word in ("FOUND", "HOUND", "MOUND", "POUND", "ROUND")]
        assert page.text("#diagnostics").endswith("answers repeat, like [hidden]")
        page.follow("History")
        assert [row[-1] for row in page.rows(-1)[:2]] == [
            f"{w} became a past answer" for w in ("WOUND", "BOUND")
        ]
        page.follow("Findings")
        assert "ahead of your date, 2025-01-03" in page.text("#spoilers")
        assert page.findings()["What moved"].startswith("Hidden")
        assert "The worst guess was WOUND" in page.findings()["Played games"]
        page.press("Show anyway")
        assert page.findings()["What moved"].endswith("Why: HOUND became a past answer.")
        assert page.all("#spoilers") == []
        page.driver.refresh()
        assert page.findings()["What moved"].startswith("Hidden")


def test_a_hidden_repeat_keeps_its_earlier_use_and_an_ordinary_weight(page, tmp_path):
    with page.fix_clock("2025-01-03T08:00"):
        page.open(write_report(tmp_path, "bound", repeat_weight=0.5), game="g", view="answers")
        assert page.rows()[-2:] == [["BOUND used 2025-01-01", "8.3%"], ["WOUND used 2025-01-02", "8.3%"]]


def test_findings_and_answers_agree_on_a_chance_while_an_answer_is_hidden(page, tmp_path):
    report = write_report(tmp_path, "hound", repeat_weight=0.5)
    with page.fix_clock("2025-01-03T12:00"):
        page.open(report, game="g", view="answers")
        chance = page.rows()[0][1]
        page.open(report, game="g")
        assert chance in page.findings()["Likeliest answers"]


def test_a_reader_before_every_snapshot_sees_no_history(page, reports):
    with page.fix_clock("2024-12-01T08:00"):
        page.open(reports["hound"], game="g")
        assert "History" not in page.texts("nav a")
        assert not any(">used " in markup for markup in page.run(READ_VIEWS, []).values())


def test_opening_one_folded_game_opens_no_other(page, reports):
    with page.fix_clock("2025-01-02T08:00"):
        for view in ("backtest", "reviews"):
            page.open(reports["hound"], game="g", view=view, find="2025-01-02")
            page.one(".card summary").click()
            assert "WOUND" in page.seen("main")
            page.one("#find").send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.BACKSPACE)
            assert len(page.all(".card summary")) == 2 and "HOUND" not in page.seen("main")


def test_a_warning_about_a_hidden_days_game_is_masked(page, tmp_path):
    errors = ["'salet' follows the win with 'bound'", "'salet' follows the win with 'hound'"]
    games = [{"game_number": n, "line": n, "date": day(n), "error": error} for n, error in enumerate(errors)]
    tables = {"played_games": games, "players": [{"games": 0, "won": 0, "errors": 2}]}
    (made := MadeUp(tmp_path)).game("g", GUESSES, dict.fromkeys(OUND, 1), tables)
    with page.fix_clock("2025-01-02T08:00"):
        page.open(made.report([Diagnostic("warning", "bad-game", None, f"log: {error}") for error in errors]))
        assert page.texts("#diagnostics p") == [f"warning log: {errors[0]}", "warning log: [hidden]"]


def test_a_table_without_a_view_omits_hidden_days(page, tmp_path):
    rows = [{"date": day(n), "answer": answer} for n, answer in enumerate(PAST_ANSWERS)]
    (made := MadeUp(tmp_path)).game("g", GUESSES, dict.fromkeys(OUND, 1), {"reviews": rows})
    with page.fix_clock("2025-01-03T08:00"):
        page.open(made.report(), game="g", view="reviews")
        assert [row[2] for row in page.rows()] == ["bound", "wound"]


def test_the_markup_outside_the_script_names_no_answer(reports):
    markups = []
    for report in reports.values():
        document = BeautifulSoup(report.read_text("utf-8"), "html.parser")
        document.select_one("#data").decompose()
        markups.append(str(document))
    assert markups[0] == markups[1] == markups[2]
    assert "Open with FHMPW" in document.title.text
