"""The rarer results, all the way from input files to the page."""

import polars as pl


def stored(artifacts, game, table):
    return pl.read_parquet(artifacts / f"wordle/{game}/{table}.parquet")


def test_a_strict_game_from_its_files(page, edges):
    page.open(edges / "report.html", game="strict")
    best = stored(edges, "strict", "recommendation").row(0, named=True)
    assert best["proven_best"] and page.text(".lead p") == f"{best['verdict']} Play it"
    assert "strict mode" in page.text(".rules")
    page.open(edges / "report.html", game="strict", view="rankings", by="lookahead")
    ahead = stored(edges, "strict", "simulations").filter(strategy="lookahead")["expected_guesses"].item()
    assert page.rows()[0][:3] == ["1 of 1", "SLATE", f"{ahead:.4f}"]
    page.follow("Guarantees")
    assert page.rows()[0][:2] == ["FUZZY", "unknown"] and "1 undecided" in page.text(".summary")
    page.open(edges / "report.html", game="strict", view="play", played="fuzzy:00000 batch:02222")
    assert page.text("#turn .word").lower() in {"catch", "hatch", "latch", "match", "patch", "watch"}
    page.open(edges / "report.html", game="strict", view="play")
    page.one("#find").send_keys("watch")
    page.press("WATCH")
    games = stored(edges, "strict", "games").filter(strategy="optimal", opener=best["opener"], answer="watch")
    assert page.texts(".played .tiles") == [guess.upper() for guess in games["guesses"].item()]


def test_an_unreadable_game_from_its_file(page, edges):
    page.open(edges / "report.html", game="strict")
    assert page.findings()["Played games"].endswith("1 game could not be reviewed.")
    page.follow("Played games")
    assert stored(edges, "strict", "played_games")["error"][1] in page.text(".reviews")


def test_a_game_in_another_alphabet_from_its_files(page, edges):
    page.open(edges / "report.html", game="greek", view="play")
    page.enter("ΣΟΦΌΣ", "02022")
    assert [row[0] for row in page.rows()] == ["ΛΟΓΟΣ", "ΝΟΜΟΣ", "ΤΟΠΟΣ"]


def test_days_from_their_files(page, edges):
    page.open(edges / "report.html", game="dated", view="backtest", order="longest")
    unplayable, lost = page.rows()[:2]
    assert unplayable[:3] == ["2026-08-05", "ZZZZZ is not a legal guess", "lost"]
    assert lost[2] == f"lost {stored(edges, 'dated', 'backtest')['turns'].max()}"
    page.follow("Findings")
    moved = page.findings()["What moved"]
    assert moved.startswith("Between 2026-08-01 and 2026-08-22")
    page.follow("What moved")
    assert page.texts("#since option") == ["2026-07-01", "2026-08-01"]
    assert page.menu("since").first_selected_option.text == "2026-08-01"
    assert f"The largest fall was {page.rows(0)[0][0]}" in moved


def test_a_stale_answer_list_is_reported_on_the_games_views(page, edges):
    page.open(edges / "report.html", game="dated", view="play")
    assert "2026-08-09" in page.text("#diagnostics")
