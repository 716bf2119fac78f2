"""The verdict in the title, the link preview and the plain HTML, and the diagnostics in the page."""

import pytest
from bs4 import BeautifulSoup

from puzzlemill.contract.diagnostics import Diagnostic
from tests.browser import chromium_only
from tests.made_up import MadeUp, day, played
from tests.report.samples import EVEN, GUESSES, NAME, OUND, SOLVED, TAGS

HEADLINE = "Open with FHMPW: 2.1429 guesses on average with greedy play"
VERDICT = f"{HEADLINE}. It is the only opener tried."
GAME_NAME = f'"{NAME}{{script}}'
DIAGNOSTICS = [
    Diagnostic("warning", "odd-line", f"wordle/{GAME_NAME}", TAGS),
    Diagnostic("error", "job-failed", "wordle/unpublished", "no words"),
    *(Diagnostic("warning", "odd-line", "letterboxed/daily", f"line {n}") for n in range(3)),
]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    made = MadeUp(tmp_path_factory.mktemp("published"))
    made.game("unplayed", GUESSES, EVEN)
    tables = played("greedy", 1, "fhmpw", OUND) | {"past_answers": [{"date": day(0), "answer": "wound"}]}
    made.game(GAME_NAME, GUESSES, EVEN, tables, **{"past_answers.before": str(day(9))})
    made.archive("daily", [SOLVED | {"puzzle": "p"}, {"puzzle": "q", "status": "invalid"}])
    return made.report(DIAGNOSTICS)


def test_the_title_and_the_link_preview_state_the_verdict(published):
    document = BeautifulSoup(published.read_text("utf-8"), "html.parser")
    tags = {tag.get("property") or tag.get("name"): tag.get("content") for tag in document("meta")}
    assert document.title.text == tags["og:title"] == f"{HEADLINE} · Wordle: {GAME_NAME} · puzzlemill report"
    expected_description = (
        "The last run has 1 error and 4 warnings. Wordle: unplayed. No verdict. "
        f"Wordle: {GAME_NAME}. {VERDICT} As of 2025-01-10, with past answers up to 2025-01-01. "
        "Letter Boxed: daily. 1 of 2 puzzles are solved."
    )
    assert tags["og:description"] == tags["description"] == expected_description
    assert document.select("img, b") == []


def test_a_verdict_that_states_its_dates_gets_no_second_sentence(tmp_path):
    sentence = "Open with FHMPW: 2.5 guesses. As of 2025-01-10, with no past answers."
    tables = {"recommendation": [{"opener": "fhmpw", "verdict": sentence, "as_of": day(9)}]}
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, tables, **{"past_answers.before": str(day(9))})
    document = BeautifulSoup(made.report().read_text("utf-8"), "html.parser")
    assert document.select_one(".card p").text == sentence
    assert document.title.text == "Open with FHMPW: 2.5 guesses · puzzlemill report"


@chromium_only
def test_the_verdict_is_visible_without_javascript(page, published):
    contexts = [page.driver.current_window_handle]
    page.navigate("about:blank")
    page.driver.emulation.set_scripting_enabled(False, contexts)
    try:
        page.open(published)
        text = page.one("main").text
    finally:
        page.driver.emulation.set_scripting_enabled(None, contexts)
        page.navigate("about:blank")
    assert VERDICT in text and "1 error and 4 warnings" in text and "needs JavaScript" in text


def test_the_script_keeps_the_verdict_in_the_title(page, published):
    page.open(published)
    assert page.driver.title.startswith(HEADLINE) and page.texts("h1") == ["Overview"]
    page.open(published, game=GAME_NAME)
    assert page.driver.title.startswith(HEADLINE)
    assert page.text(".rules").startswith("As of 2025-01-10 · past answers up to 2025-01-01")
    page.follow("Play")
    assert page.driver.title.startswith("Play · ")


def test_diagnostics_precede_the_views_of_their_target(page, published):
    page.open(published)
    own_warning = f"warning wordle/{GAME_NAME} {TAGS}"
    assert page.texts("#diagnostics p")[:2] == ["error wordle/unpublished no words", own_warning]
    assert page.seen("#diagnostics").endswith("and 2 more") and page.all("img, b") == []
    page.open(published, game=GAME_NAME, view="play")
    assert page.texts("#diagnostics p") == [own_warning] and page.seen("#diagnostics") == "1 warning"
    page.open(published, archive="daily")
    assert len(page.all("#diagnostics p")) == 3
    page.open(published, game="unplayed")
    assert page.all("#diagnostics") == []
