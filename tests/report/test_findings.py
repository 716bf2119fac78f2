"""What the report says of a game at first sight."""

import datetime
import re

from puzzlemill.report.game_data import NYT_FITTED_UNTIL
from puzzlemill.wordle.difficulty.schemas import UNCHECKED_SCALE
from tests.made_up import MadeUp, played, unplayed, verdict
from tests.report.samples import (
    EVEN,
    GUESSES,
    OUND,
    write_seasons,
)


def test_the_verdict_is_the_tables_own(page, report, tmp_path):
    page.open(report, game="hard")
    assert page.text(".lead p") == "Open with BOUND: so the table says. Play it"
    assert page.findings()["What a habit costs"] == (
        "Guesses a game against BOUND, all with greedy play: SALET +1.000 (loses 2)."
    )
    made, both = MadeUp(tmp_path), [played("greedy", 1, "fhmpw", OUND), played("greedy", 2, "bound", OUND)]
    made.game("second", GUESSES, EVEN, *both, verdict("greedy", "bound"))
    made.game("stored", GUESSES, EVEN, *both)
    made.game("unplayed", GUESSES, EVEN)
    made.game("trapped", GUESSES, EVEN, unplayed("optimal", 1, "salet", "impossible"))
    page.open(report := made.report())
    assert page.texts(".lead p") == [
        "Open with BOUND: so the table says. Play it",
        f"Open with FHMPW: {15 / 7:.4f} guesses on average with greedy play. It is the best of the 2 openers "
        "tried, and not proven the best of all. Play it",
        "No verdict. No opener was played out; simulate: {optimal: 10} in the game's config does that.",
        "No verdict. No opener that was tried has a strategy that wins every game.",
    ]
    page.open(report, game="second", view="play")
    assert page.text("#turn .word") == "BOUND"


def test_what_is_proven_and_what_is_not(page, report):
    page.open(report, game="hard")
    assert "hard mode · 6 turns · 7 possible answers, equally likely · 10 legal guesses" in page.text(
        ".rules"
    )
    assert page.findings()["What is proven"] == (
        "No opener's play is proven optimal, so better play may take fewer guesses. "
        "It is proven that SALET cannot always win within 6 guesses. "
        "Lookahead play found no way to always win with ADIEU, which does not prove that there is none."
    )
    assert page.texts(".leaders h2") == [
        "Optimal play",
        "Lookahead play",
        "Greedy play",
        "First-guess information",
    ]
    assert (page.rows(0), page.rows(1)) == ([["SALET", "cannot always win"]], [["ADIEU", "none found"]])
    page.open(report, game="proven")
    assert page.findings()["What is proven"].startswith("None of the 10 openers does better than FHMPW.")
    assert page.text(".leaders .note") == "1 opener played out. The proof covers all 10."
    page.open(report, game="proven", view="opener", word="salet")
    assert "It is proven worse than FHMPW." in page.text()
    page.open(report, game="hopeless")
    assert "None of the 10 openers can win every game within 1 guess." in page.text()


def test_what_a_proof_settles_is_not_called_open(page, tmp_path):
    unfound = [unplayed("lookahead", rank, word, "not_found") for rank, word in enumerate(GUESSES[:4], 1)]
    verdicts = [{"opener": "salet", "always_wins": True}, {"opener": "bound", "always_wins": None}]
    proofs = unplayed("optimal", 1, "fhmpw", "impossible"), {"guarantees": verdicts}
    made = MadeUp(tmp_path)
    made.game("some", GUESSES, EVEN, *unfound, *proofs)
    made.game("all", GUESSES, EVEN, *unfound, {"best_opener": [{"opener": "salet", "status": "impossible"}]})
    page.open(report := made.report(), game="some")
    assert "no way to always win with ADIEU and BOUND, which" in page.text()
    page.open(report, game="all")
    assert "does not prove" not in page.text()


def test_only_equal_chances_are_called_shared(page, tmp_path):
    made = MadeUp(tmp_path)
    made.game("close", GUESSES, {word: 10**7 + n for n, word in enumerate(OUND)})
    made.game("level", GUESSES, EVEN | {"wound": 0.5})
    page.open(report := made.report(), game="close")
    assert page.findings()["Likeliest answers"] == "WOUND (14%), ROUND (14%) and POUND (14%)."
    page.open(report, game="level")
    assert page.findings()["Likeliest answers"] == "6 answers share the highest chance, 15% each."


def test_weights_decide_the_averages_and_the_likeliest(page, report):
    page.open(report, game="weighted")
    assert page.findings()["Likeliest answers"] == (
        "WOUND (over 99.9%) used 2025-01-11, BOUND (0.01%) and FOUND (0.01%)."
    )
    page.open(report, game="weighted", view="rankings")
    figures = dict(zip(page.texts("th"), page.rows()[0], strict=True))
    assert (figures["average guesses"], figures["unweighted average"]) == ("2.0010", "2.1429")


def test_the_real_games_weights_say_what_they_have_seen(page, tmp_path):
    made, nyt = MadeUp(tmp_path), {"weights.kind": "nyt"}
    days = [
        {
            "date": datetime.date.fromisoformat(NYT_FITTED_UNTIL) + datetime.timedelta(n),
            "answer": "bound",
            "probability": 0.1,
        }
        | {"guesses": ["bound"], "turns": 1, "solved": True}
        for n in (-1, 0, 1)
    ]
    past, weights = {"past_answers": [{"answer": "bound"}]}, EVEN | {"wound": 2}
    made.game("unaware", GUESSES, weights, **nyt)
    made.game("early", GUESSES, weights, past, {"backtest": days}, **nyt)
    made.game("late", GUESSES, weights, past, {"backtest": days[2:]}, **nyt)
    made.game("own", GUESSES, weights, {"backtest": days})
    report, said = made.report(), {}
    for game in ("unaware", "own", "late", "early"):
        page.open(report, game=game)
        said[game] = ("do not know which words have been used" in page.text(), "no fair test" in page.text())
    assert said == {"unaware": (True, False), "early": (False, True)} | dict.fromkeys(
        ("late", "own"), (False, False)
    )
    assert f"use data from up to {NYT_FITTED_UNTIL}, so 2 of the days are no fair test." in page.text()
    assert "1 past answer ·" in page.text(".rules")


def test_a_score_on_some_answers_says_so(page, tmp_path):
    (made := MadeUp(tmp_path)).game("some", ["fhmpw"], EVEN, played("optimal", 1, "fhmpw", OUND[:3]))
    page.open(made.report(), game="some")
    assert "The averages count 3 of the 7 answers" in page.findings()["What is proven"]
    page.follow("Rankings")
    assert "7 possible answers, equally likely · scored on 3 of them" in page.text(".rules")


def test_the_hardest_answers_are_those_hardest_for_people(page, report, tmp_path):
    made, rated = MadeUp(tmp_path), {"difficulty": write_seasons()["difficulty"]}
    made.game("even", GUESSES, EVEN, rated)
    made.game("rare", GUESSES, EVEN | {"wound": 0.01}, rated)
    page.open(made.report(), game="even")
    assert page.findings()["Hardest answers"].endswith(
        "WOUND (4.60, and 6.0% lose), ROUND (4.50, and 5.0% lose) and POUND (4.40, and 4.0% lose). "
        f"{UNCHECKED_SCALE[0].upper()}{UNCHECKED_SCALE[1:]}."
    )
    page.open(tmp_path / "report.html", game="rare")
    assert re.match(r"Unlikely answers aside, .* for ROUND \(4.50", page.findings()["Hardest answers"])
    page.open(report, game="weighted")
    page.follow("Hardest answers")
    assert page.rows()[1] == ["ROUND", "0.01%", "4.50", "5.0%", "85.7", "_OUND (7)"]
    page.open(report, game="hard", view="answers")
    assert "add difficulty: {} to the game's config" in page.text()


def test_the_verdicts_chance_of_losing(page, tmp_path):
    made = MadeUp(tmp_path)
    for name, (probability, failures) in {
        "safe": (0.0, 0),
        "rare": (0.00025, 0),
        "hard": (0.0032, 9),
    }.items():
        tables = verdict("optimal", "fhmpw")
        tables["recommendation"][0] |= {"loss_probability": probability, "failures": failures}
        made.game(name, GUESSES, EVEN, tables)
    page.open(made.report())
    findings = zip(page.texts(".findings dt"), page.texts(".findings dd"), strict=True)
    assert [text for topic, text in findings if topic == "Chance of losing"] == [
        "1 in 4,000, over all legal words. The verdict's play finds every listed answer within 6 guesses, "
        "so the risk is from other words.",
        "0.32%, over all legal words.",
    ]


def test_only_a_certified_verdict_is_called_certified(page, tmp_path):
    made = MadeUp(tmp_path)
    for name, is_certified in {"checked": True, "unchecked": False, "released": None}.items():
        tables = played("optimal", 1, "fhmpw", OUND) | verdict("optimal", "fhmpw")
        tables["recommendation"][0]["certified"] = is_certified
        made.game(name, GUESSES, EVEN, tables, {"certificate": [{}]})
    page.open(report := made.report())
    assert ["certificate" in text for text in page.texts(".findings")] == [True, False, False]
    page.open(report, game="checked")
    assert page.findings()["What is proven"].endswith("checker has accepted the verdict's certificate.")
    assert "Certificate" not in page.texts("nav a")
