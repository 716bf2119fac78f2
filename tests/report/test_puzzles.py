"""A Letter Boxed archive in the report."""

import json
import shlex

import pytest

from puzzlemill.report.excerpts import PageLimits
from tests.made_up import MadeUp, day
from tests.report.samples import SOLVED


@pytest.mark.parametrize(
    ("puzzle", "said"),
    [
        ("refused", ["the game refuses it"]),
        ("nearly", ["99.7% likely to be accepted"]),
        ("almost", ["over 99.9% likely to be accepted"]),
        (
            "doubtful",
            ["90% likely to be accepted", "This has 2 words, because the 1-word solution is doubtful."],
        ),
    ],
)
def test_what_is_said_of_a_solution(page, report, puzzle, said):
    page.open(report, archive="daily", view="puzzles", shown=puzzle)
    assert page.texts(".solution .note") == said


def test_one_puzzle_is_spoiled_at_a_time(page, report):
    page.open(report, archive="daily", view="puzzles")
    for said in (
        "too large to search over 9 states",
        "unsolved no word holds y",
        f"{2**62 + 1:,} solutions of 3",
    ):
        assert said in page.text()
    assert page.all(".word, polyline") == []
    page.all(".reveal")[-1].click()
    assert (page.texts(".word"), len(page.all("polyline"))) == (["BLOG", "GRANDIOSITY"], 2)
    page.follow("Other solutions")
    assert page.rows() == [
        ["1", "BLOG GRANDIOSITY", "the game refuses it"],
        ["2", "GRANDSON NOTABILITY", "the game accepts it"],
    ]
    with page.window(390, 500):
        page.press("GRANDSON NOTABILITY")
        assert 0 < page.top(".board") < page.top("#traced p") < 500
    assert [len(line.get_attribute("points").split()) for line in page.all("polyline")] == [8, 10]
    assert page.text("#traced p") == "From the ring: GRANDSON NOTABILITY"
    assert (len(page.all(".start")), len(page.all(".board .mark"))) == (1, 7 + 9)
    page.press("BOATING GNARLY")
    assert page.text("#traced p") == "From the ring: BOATING GNARLY"
    page.open(report, archive="daily", view="puzzles", shown="alone")
    assert "Other solutions" not in page.text()


def test_solutions_past_the_cut(page, report, cli):
    page.open(
        report, archive="daily", view="puzzle", puzzle="2025-03-14_yob-trd-als-ing", solution="best", page=9
    )
    assert [row[0] for row in page.rows()[-2:]] == ["100", "700"]
    assert "These are 101 of 849." in page.text()
    (report.parent / "config.yaml").write_text("artifacts: .")
    found = cli(report.parent, *shlex.split(page.text(".command"))[1:], "--format", "json")[1]
    assert len(json.loads(found)) == 849


def test_a_puzzle_is_found_however_it_is_written(page, report):
    for typed in ("2025-3-14", "March 14", "als-ing-boy-drt 2025", "ING ALS mar", "alsingyobtrd 14"):
        page.open(report, archive="daily", view="puzzles", find=typed)
        assert page.texts(".puzzle h2") == ["2025-03-14 yob-trd-als-ing"]
    page.open(report, archive="daily", view="puzzles", find="april")
    assert page.texts(".puzzle h2") == ["2025-04-03 “abc-ade-fgh-ijk”"]
    page.open(report, archive="daily", view="puzzles", find="zoc hmu ykt rje")
    assert page.text("#missing .command") == "puzzlemill solve zoc-hmu-ykt-rje"


def test_acceptance_is_no_test_where_the_list_was_known(page, tmp_path):
    made, rows = MadeUp(tmp_path), [SOLVED | {"puzzle": "p", "best_accepted": True, "tries": 0}]
    made.archive("told", rows, learn_from=["old"], **{"solving.use_puzzle_dictionary": True})
    rows.append(SOLVED | {"puzzle": "lost", "best_accepted": False})
    made.archive("blind", rows, learn_from=[], **{"solving.use_puzzle_dictionary": False})
    page.open(report := made.report(), archive="told")
    assert page.findings()["Accepted"].endswith("since they were solved with the game's own lists.")
    assert page.findings()["Open play"].endswith("A puzzle that is also in learn_from is no fair test.")
    page.open(report, archive="blind")
    assert page.findings()["Accepted"].endswith("1 of the 2 puzzles that can be checked (50%).")
    assert page.findings()["Open play"].endswith("refused. That leaves out 1 puzzle that it did not win.")


def test_an_archive_that_starts_with_its_latest_keeps_them(page, tmp_path, monkeypatch):
    monkeypatch.setattr(PageLimits, "for_each_of", lambda _: PageLimits(puzzles=4))
    rows = [SOLVED | {"puzzle": f"day{n}", "date": day(n)} for n in range(9, -1, -1)]
    for n in (4, 6):
        rows[9 - n] = {"puzzle": f"day{n}", "date": day(n), "status": "invalid"}
    rows[-1] |= {"difficulty": 15.0}
    (made := MadeUp(tmp_path)).archive("a", [*rows, SOLVED | {"puzzle": "undated"}])
    page.open(made.report(), archive="a", view="puzzles")
    assert page.texts(".puzzle h2") == ["day9", "day8", "day6", "day0"]


def test_a_large_archive_keeps_its_hardest_and_its_failures(page, large):
    page.open(large, archive="many")
    assert page.text(".lead p").startswith("5,999 of 6,000 puzzles are solved")
    page.follow("Hardest")
    assert page.text(".puzzle h2") == "2025-01-04 yob-trd-als-ing"
    assert "the page has 5,000 of the 6,000 puzzles" in page.text()
    page.one("#next-page").click()
    assert (page.focus(), page.text("[role=status]")) == ("next-page", "13–24 of 5,000")
    page.one("#find").send_keys("invalid")
    assert page.texts(".puzzle .note") == ["invalid line 701"]
    page.open(large, archive="many", view="puzzles", find=f"YOB-trd {day(5999)}")
    assert len(page.all(".puzzle")) == 1
