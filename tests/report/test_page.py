"""What holds for the whole page: text, theme, phones and size."""

import json
import re
import resource
import time
from pathlib import Path
from xml.etree import ElementTree

from puzzlemill.report.excerpts import PageLimits
from puzzlemill.report.page import render_report
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.pinned import Pinned
from tests.browser import chromium_only
from tests.made_up import MadeUp, day
from tests.report.samples import EVEN, GUESSES, NAME, TAGS, write_archives, write_games
from tests.report.tour import TOUR


def test_whole_tags_stay_text(page, report):
    page.open(report)
    page.follow(f"Wordle: {NAME}")
    assert (page.text("h1"), page.text("footer")) == (f"Wordle: {NAME}", TAGS)
    for place in (
        {"game": NAME, "view": "opener", "word": TAGS},
        {"game": "weighted", "view": "reviews"},
        {"archive": "daily", "view": "puzzle", "puzzle": TAGS},
    ):
        page.open(report, **place)
        assert "<b>&amp;#=</b>" in page.text("main .card")
        assert page.all("img, b") == []


def test_a_chart_saves_as_svg(page, report, tmp_path):
    page.driver.browser.set_download_behavior(allowed=True, destination_folder=tmp_path)
    page.open(report, game="hard")
    page.one(".save").click()
    saved, deadline = tmp_path / "hard-guesses-with-bound-by-greedy-play.svg", time.monotonic() + 20
    while not (saved.exists() and saved.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.05)
    svg = ElementTree.parse(saved)
    labels = {text.text for text in svg.findall(".//{*}text")}
    assert {
        "hard: Guesses with BOUND, by greedy play",
        "guesses (more than 6 is a loss)",
        "answers",
    } <= labels
    # The background, games won and games lost.
    assert len({rect.get("fill") for rect in svg.findall(".//{*}rect")}) == 3


@chromium_only
def test_the_dark_theme_follows_the_system_until_switched(page, report):
    def is_dark():
        colour = page.run("return getComputedStyle(document.body).backgroundColor")
        return int(re.findall(r"\d+", colour)[0]) < 128

    page.open(report)
    assert not is_dark()
    dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
    assert is_dark()
    page.one("#theme").click()
    page.driver.refresh()
    assert not is_dark()
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_every_view_fits_a_phone(page, report, large, edges):
    revealed = [
        "#archive=daily&view=puzzle&puzzle=refused&solution=best",
        "#archive=daily&view=puzzles&shown=nearly",
        "#game=proven&view=play&played=adieu:01001",
    ]
    with page.window(320, 600):
        for path in (report, large, edges / "report.html"):
            page.open(path)
            count, faults = page.run(TOUR, revealed)
            assert (count > 8, faults) == (True, [])


def test_the_first_releases_artifacts_open(page, tmp_path):
    stored = Pinned(Path(__file__).parents[1] / "released/project/artifacts")
    html = render_report(stored, ["wordle/kept", "wordle/retired", "letterboxed/daily"])
    (report := tmp_path / "report.html").write_text(html, "utf-8")
    page.open(report, game="kept")
    assert page.text(".rules").startswith("As of 2024-01-02 · earlier answers count as past · normal mode")
    assert 'past_answers.before changed from "2024-01-01" to "2024-01-02"' in page.findings()["What moved"]
    assert page.run(TOUR, [])[1] == []


def test_the_second_releases_artifacts_open(page, tmp_path):
    stored = Pinned(Path(__file__).parents[1] / "released/every_stage/artifacts")
    (report := tmp_path / "report.html").write_text(render_report(stored, ["wordle/kept"]), "utf-8")
    page.open(report, game="kept")
    assert "MANO" in page.driver.title and {"Backtest", "Guarantees"} <= page.findings().keys()
    assert page.run(TOUR, [])[1] == []


def test_many_games_share_the_room_and_say_what_they_lack(page, tmp_path, monkeypatch):
    assert PageLimits.for_each_of(4) == PageLimits()
    assert 1000 * PageLimits.for_each_of(1000).rows == 4 * PageLimits().rows
    monkeypatch.setattr(PageLimits, "for_each_of", lambda _: PageLimits(*[2] * len(PageLimits())))
    write_games(made := MadeUp(tmp_path))
    write_archives(made)
    page.open(made.report(), game="hard", view="rankings", by="entropy")
    assert "the page has 2 of the 10 openers" in page.text()
    page.open(tmp_path / "report.html", game="hard", view="play", played="adieu:01001")
    assert (page.text("#turn"), len(page.all(".command"))) == ("Guess 2 of 6.", 1)
    assert page.run(TOUR, [])[1] == []


@chromium_only
def test_more_games_than_descriptors(page, tmp_path):
    made, spare = MadeUp(tmp_path), 12
    for number in range(2 * spare):
        made.game(f"g{number}", GUESSES, EVEN)
        made.snapshot(f"g{number}", day(0), GUESSES)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (len([*Path("/dev/fd").iterdir()]) + spare, limits[1]))
    try:
        report = made.report()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    page.open(report, view="games")
    assert len(page.rows()) == 2 * spare
    page.open(report, game="g23")
    assert page.text(".rules").startswith("As of 2025-01-01")


@chromium_only
def test_the_script_leaves_no_globals(page, report, tmp_path):
    (tmp_path / "empty.html").write_text("<!doctype html><link rel=icon href=data:,>")
    names = []
    for path in (tmp_path / "empty.html", report):
        page.open(path)
        lexical = page.driver.execute_cdp_cmd("Runtime.globalLexicalScopeNames", {})["names"]
        names.append({*lexical, *page.run("return Object.keys(window)")})
    assert names[1] <= names[0]


def test_a_setting_that_changes_no_table_still_outdates_the_page(tmp_path):
    accounts = []
    for mode in ("normal", "hard"):
        targets = {"wordle/g": {"build_id": "same", "made_from": {"settings": {"wordle/g: mode": mode}}}}
        (tmp_path / "manifest.json").write_text(json.dumps({"artifacts": {}, "targets": targets}))
        accounts.append(Manifest(tmp_path).report_provenance(["wordle/g"]))
    assert accounts[0] != accounts[1]
