"""Rankings, single openers, games side by side, and the tables without a view."""

from collections import Counter
from dataclasses import replace

import polars as pl
import pytest
from selenium.webdriver import Keys

from puzzlemill.contract.tables import Table
from puzzlemill.store.catalogue import KIND_OF, TABLES, TABLES_OF
from puzzlemill.store.targets import ARCHIVE, GAME
from tests.made_up import MadeUp, day, played, verdict
from tests.obvious import feedback
from tests.projects import ANSWERS
from tests.report.samples import EVEN, GUESSES, OUND, SOLVED, TAGS
from tests.report.tour import TOUR


def test_a_lost_game_is_never_called_won(page, report):
    page.open(report, game="hard")
    assert page.texts(".bar.bad title") == ["7: 1 answer"]
    assert page.texts(".mark title")[1] == "SALET: 0.5 bits, 5.0000 guesses, 2 lost"
    page.open(report, game="hard", view="rankings", by="greedy")
    assert [row[:6] for row in page.rows()] == [
        ["1 of 2", "BOUND", "4.0000", "1", "0.0000", "7"],
        ["2 of 2", "SALET", "5.0000", "2", "+1.0000", "8"],
    ]
    page.open(report, game="hard", view="play", strategy="greedy", opener="salet")
    assert "loses 2 of 7 games: ROUND and WOUND" in page.text()
    page.press("WOUND")
    assert page.text("#turn") == "Lost WOUND comes on guess 8, and the game allows 6."
    page.one("#undo").click()
    assert page.text("#turn") == "Lost All 6 guesses are used. Guess 8 would be WOUND, the only answer left."


def test_any_opener(page, report):
    page.open(report, game="hard", view="opener")
    page.one("#word").send_keys(" Salet")
    assert page.focus() == "word"
    assert [row[1:] for row in page.rows()] == [
        ["2 of 10", "0.5000 bits"],
        ["2 of 2", "5.0000 guesses loses 2"],
        [
            "–",
            "not tried. To have it tried, set lookahead: {also: [salet]} under simulate in the config of "
            "hard, and run again.",
        ],
        ["–", "cannot always win"],
    ]
    assert "Against BOUND it costs +1.0000 guesses a game, both with greedy play." in page.text()
    page.menu("section").select_by_visible_text("Wordle: proven")
    assert (page.text("[aria-current]"), page.text("h2")) == ("Any opener", "SALET")
    assert "set optimal: {also: [salet]} under simulate in the config of proven" in page.text()
    page.one("#word").send_keys(Keys.END, "x")
    assert "“saletx” is not among the 10 legal guesses." in page.text()
    page.open(report, game="proven", view="opener", word="fhmpw, salet")
    assert (page.text("h2"), page.rows()[1][1]) == ("SALET FHMPW", "1 of 1")


def test_the_setting_that_tries_an_opener_keeps_the_others_and_is_allowed(page, report):
    page.open(report, game="hard", view="opener", word="adieu")
    assert "set greedy: {top: 1, also: [salet, adieu]} under simulate" in page.text()
    page.open(report, game="hard", view="opener", word="adieu salet")
    assert "which hard mode forbids" in page.text() and "also:" not in page.text()


@pytest.mark.parametrize(
    ("place", "said"),
    [
        (
            {"view": "rankings", "find": "Adieu"},
            "ADIEU is not tried by greedy play. To have it tried, set greedy: {also: [adieu]} under "
            "simulate in the config of weighted, and run again. It ranks 3 of 10 by first-guess "
            "information.",
        ),
        (
            {"view": "rankings", "find": "sal"},
            "“sal” is not among the 10 legal guesses. These start so: SALET.",
        ),
        (
            {"view": "guarantees", "find": "salet"},
            "No row has “salet”. See SALET for what is known of it. "
            "A stage that tries chosen openers takes it if its settings have also: [salet].",
        ),
        ({"view": "backtest", "find": "2031"}, "No day matches. These run from 2025-01-01 to 2025-12-31."),
    ],
)
def test_a_search_that_finds_nothing_says_where_to_look(page, report, place, said):
    page.open(report, game="weighted", **place)
    assert page.text("#missing") == said


def test_games_side_by_side_compare_like_with_like(page, tmp_path):
    made, optimal = MadeUp(tmp_path), played("optimal", 1, "fhmpw", OUND)
    made.game("a", GUESSES, EVEN, played("greedy", 1, "fhmpw", OUND), optimal, verdict("optimal", "fhmpw"))
    few = [played("greedy", 1, "bound", OUND[1::-1]), played("greedy", 2, "fhmpw", OUND[:2])]
    made.game("b", GUESSES, dict.fromkeys(OUND[:2], 1), *few, verdict("greedy", "bound", proven_best=True))
    page.open(made.report(), view="games")
    assert [row[1] for row in page.rows()] == [
        "Open with FHMPW: so the table says.",
        "Open with BOUND: so the table says. best of all",
    ]
    assert page.menu("by").first_selected_option.text == "Greedy play"
    assert page.rows(1) == [
        ["a", "1 of 1", "2.1429 guesses", "0.0000", "0.0000"],
        ["b", "2 of 2", "2.0000 guesses", "−0.1429", "+0.5000"],
    ]
    page.menu("by").select_by_visible_text("Optimal play")
    assert (page.rows(1)[0][2], page.texts("summary")) == (
        "2.1429 guesses optimal for this opener",
        ["not tried"],
    )
    assert "set optimal: {also: [fhmpw]} under simulate in the config of b" in page.rows(1)[1][2]
    assert page.texts(".badge.good") == ["best of all"]
    page.one("#word").send_keys("zzzzz")
    assert [row[2] for row in page.rows(1)] == ["not a legal guess"] * 2


def test_games_side_by_side_open_on_a_shared_word_against_a_chosen_baseline(page, tmp_path):
    def add_game(name, guesses, answers, openers):
        results = [played("optimal", rank, opener, answers) for rank, opener in enumerate(openers, 1)]
        made.game(name, guesses, dict.fromkeys(answers, 1), *results)

    made = MadeUp(tmp_path)
    add_game("french", ["ronde", "monde"], ["monde", "ronde"], ["ronde"])
    add_game("normal", GUESSES, OUND, ["fhmpw", "bound"])
    add_game("hard", GUESSES, OUND[:5], ["bound"])
    page.open(made.report(), view="games")
    assert page.one("#word").get_attribute("placeholder") == "bound"
    assert [row[3] for row in page.rows(1)] == ["", "0.0000", "−1.0000"]
    page.menu("baseline").select_by_visible_text("hard")
    assert [row[3] for row in page.rows(1)] == ["", "+1.0000", "0.0000"]
    assert [row[2] for row in page.rows(0)] == ["−1.5000", f"−{3 - 15 / 7:.4f}", "0.0000"]


def test_an_impossible_opener_has_an_average_and_a_chance_of_losing(page, tmp_path):
    def play_without_limit(rank, opener, average, lost_count):
        result = {"strategy": "optimal", "rank": rank, "opener": opener, "status": "impossible"}
        figures = {"unlimited_expected_guesses": average, "loss_probability": lost_count / 7}
        trees = played("optimal", rank, opener, OUND)["trees"]
        return {"simulations": [result | figures | {"failures": lost_count}], "trees": trees}

    results = play_without_limit(1, "bound", 4.0, 1), play_without_limit(2, "salet", 5.0, 2)
    proof = {"best_opener": [{"opener": word, "status": "impossible"} for word in GUESSES]}
    proof |= verdict("optimal", "bound", proven_best=True)
    (made := MadeUp(tmp_path)).game(
        "g", GUESSES, EVEN, *results, proof, **{"optimal.openers.also": ["salet"]}
    )
    page.open(report := made.report(), game="g")
    assert page.rows() == [["BOUND", "4.0000", "14%"], ["SALET", "5.0000", "29%"]]
    assert page.findings()["What a habit costs"].endswith("SALET +1.000 (loses 2, 29% chance of losing).")
    page.follow("Rankings")
    assert page.rows()[1][:6] == ["2 of 2", "SALET", "5.0000", "2", "29%", "+1.0000"]
    page.open(report, game="g", view="opener", word="salet")
    assert page.rows()[1][2] == "5.0000 guesses loses 2, 29% chance of losing cannot always win"
    assert "It is proven worse than BOUND." in page.text()
    page.open(report, game="g", view="play")
    assert "This strategy loses 1 of 7 games, a chance of 14%: WOUND" in page.text()
    assert page.run(TOUR, [])[1] == []


def test_a_proven_ranking_gives_each_openers_rank_among_all(page, tmp_path):
    results = [
        played("optimal", rank, word, OUND)
        for rank, word in enumerate(("fhmpw", "bound", "found", "salet"), 1)
    ]
    ranks = {
        "fhmpw": ("best", 1),
        "bound": ("worse", 2),
        "found": ("worse", 2),
        "adieu": ("impossible", None),
    }
    proof = [{"opener": word, "status": status, "rank": rank} for word, (status, rank) in ranks.items()]
    made = MadeUp(tmp_path)
    made.game(
        "g", GUESSES, EVEN, *results, {"best_opener": proof}, verdict("optimal", "fhmpw", proven_best=True)
    )
    page.open(report := made.report(), game="g")
    assert page.findings()["What is proven"].endswith("The best 3 of all legal openers are proven, in order.")
    page.follow("The best 3")
    assert [row[1:3] for row in page.rows()] == [
        ["1", "FHMPW"],
        ["2", "BOUND"],
        ["2", "FOUND"],
        ["", "SALET"],
    ]
    page.open(report, game="g", view="opener", word="found")
    assert "proven worse than FHMPW. Its proven rank among all legal openers is 2 of 10." in page.text()


def colourings(page):
    """Each row's patterns, and how many answers have them."""
    script = """const digit = (tile) => ['grey', 'yellow', 'green'].indexOf(tile.classList[1]);
        return [...document.querySelectorAll('tr:has(.tiles)')].map((row) =>
            [[...row.querySelectorAll('.tile')].map(digit).join(''), Number(row.cells[1].textContent)])"""
    return dict(page.run(script))


def test_colours_go_by_tiles(page, report):
    page.open(report, game="dutch", view="opener", word="lijst")
    assert colourings(page) == {"2222": 1, "0100": 1}
    assert page.texts("tr .tile")[:4] == ["L", "IJ", "S", "T"]
    page.open(report, game="greek", view="opener", word="ΣΟΦΟΣ")
    assert colourings(page) == {"22222": 1, "11002": 1}
    page.open(report, game="proven", view="opener", word="salet fhmpw")
    assert colourings(page) == Counter(feedback("salet", word) + feedback("fhmpw", word) for word in OUND)


def test_a_built_project_shows_its_tables(page, built):
    report, folder = built / "artifacts/report.html", built / "artifacts/wordle/five"
    greedy = pl.read_parquet(folder / "simulations.parquet").filter(strategy="greedy")
    page.open(report, game="five", view="rankings", by="greedy")
    assert [row[:3] for row in page.rows()] == [
        [f"{rank} of {len(greedy)}", opener.upper(), f"{mean:.4f}"]
        for rank, opener, mean in greedy["rank", "opener", "expected_guesses"].rows()
    ]
    compared = pl.read_parquet(folder / "comparison.parquet")
    assert compared.filter(opener="false")["greedy_of"].item() == len(greedy)
    assert compared["depth_of"].drop_nulls().to_list() == [6] * 6
    for opener in ("speed", "essay", "fizzy"):
        seen = {}
        for number in (1, 2, 3):
            page.open(report, game="five", view="opener", word=opener, groups=number)
            seen |= colourings(page)
        assert seen == Counter(feedback(opener, answer) for answer in ANSWERS.split())
    page.open(report, game="three")
    assert "normal mode" in page.text(".rules")


def test_a_new_stage_gets_a_table_by_itself(page, tmp_path, monkeypatch):
    columns = {
        "opener": (pl.String, "a `word`"),
        "share": (pl.Float64, "[a part](page.md); null if unknown"),
        "is_odd": (pl.Boolean, ""),
        "days": (pl.List(pl.Date), ""),
        "note": (pl.String, ""),
    }
    table = Table(
        "odd_words", "word", columns, summary=lambda rows: [("odd", f"{rows['is_odd'].sum()} word")]
    )
    for kind in (GAME, ARCHIVE):
        named = replace(table, name=f"odd_{kind.noun}s")
        monkeypatch.setitem(TABLES_OF, kind, (*TABLES_OF[kind], named))
        monkeypatch.setitem(TABLES, named.name, named)
        monkeypatch.setitem(KIND_OF, named.name, kind)
    rows = [
        {"opener": "salet", "share": 0.5, "is_odd": True, "days": [day(0), day(1)], "note": TAGS},
        {"opener": "bound", "share": float("nan"), "is_odd": False},
    ]
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, {"odd_games": rows})
    made.archive("a", [SOLVED | {"puzzle": "p"}], more={"odd_archives": rows})
    page.open(report := made.report(), game="g")
    assert page.findings()["Odd games"] == "Odd: 1 word"
    page.follow("Odd games")
    assert page.rows() == [
        ["SALET", "0.5000", "yes", "2025-01-01 · 2025-01-02", TAGS],
        ["BOUND", "", "no", "", ""],
    ]
    assert page.texts(".terms dd")[:2] == ["a word", "a part; blank if unknown"]
    page.follow("BOUND")
    assert page.rows(1) == [["", "no", "", ""]]
    page.open(report, archive="a", view="odd_archives", find="SAL")
    assert [row[0] for row in page.rows()] == ["salet"]


def test_openings_guarantees_and_several_boards(page, report):
    page.open(report, game="weighted", view="openings", find="fhmpw salet")
    assert page.rows() == [["1", "", "SALET FHMPW", "2.5000", "1.2500", "2", "6", "found"]]
    page.open(report, game="weighted", view="opener", word="fhmpw salet")
    assert page.texts("h3") == ["Openings", "Multi board"]
    page.follow("Multi board")
    assert page.rows()[0][:6] == ["2", "1", "FHMPW", "100", "3.5400", "0.0500"]
    page.follow("Guarantees")
    assert page.rows() == [
        ["FHMPW", "yes", "3", "proven"],
        ["BOUND", "no", "7", "found"],
        ["ADIEU", "unknown", "", "found"],
    ]
    page.follow("FHMPW")
    page.follow("Play its guarantee")
    assert page.menu("tree").first_selected_option.text == "FHMPW, play for its guarantee"
