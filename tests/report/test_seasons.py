"""The backtest, and the games of a log."""

import datetime
import operator
import statistics

import pytest

from puzzlemill.report.excerpts import PageLimits
from tests.made_up import MadeUp, day
from tests.report.samples import (
    EVEN,
    GUESSES,
    OUND,
    TAGS,
    write_seasons,
)


def test_the_backtest(page, report):
    page.open(report, game="weighted")
    assert (
        f"took {(363 * 3 + 7) / 364:.3f} guesses on average and lost 2 games. "
        "On 1 day the answer was no legal guess, which counts as a loss but not in the average. "
        "It has days that open with SALET and BOUND rather than FHMPW: unless the config names an opener"
    ) in page.findings()["Backtest"]
    page.open(report, game="weighted", view="backtest", order="longest")
    assert [[row[0], *row[2:6]] for row in page.rows()[:2]] == [
        ["2025-01-21", "lost", "", "", ""],
        ["2025-01-11", "lost 7", "4.60", "6.0%", "100.0"],
    ]
    for typed in ("2025-3-14", "March 14", "14th mar. 2025", "3/14/2025", "14.03.2025", "20250314"):
        page.open(report, game="weighted", view="backtest", find=typed)
        assert [row[0] for row in page.rows()] == ["2025-03-14"]


def test_nothing_spoils_a_day_that_is_still_to_play(page, tmp_path):
    seasons = write_seasons()
    today = seasons["backtest"][0] | {"date": datetime.date(2999, 1, 1)}
    tables = {"backtest": [today], "difficulty": seasons["difficulty"]}
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, tables)
    page.open(made.report(), game="g", view="backtest")
    assert "FOUND" not in page.seen("main") and page.rows()[0][3:] == [""] * 4
    page.one("summary").click()
    assert "FOUND" in page.seen("main")
    page.one("#find").send_keys("found")
    assert page.text("#missing").startswith("No day matches.")


def test_players_side_by_side(page, report):
    page.open(report, game="weighted")
    assert page.findings()["Played games"] == (
        "Of 3 players, ann has the lowest cost, and won 39 of 40 games, with 4.00 turns on average. "
        "Against optimal play, the choices cost 0.50 ± 0.10 guesses a game. The worst guess was "
        f"SALET ≈+1.50. The lead over {TAGS} may be chance. 1 game could not be reviewed."
    )
    page.open(report, game="weighted", view="reviews", order="cost")
    assert [[row[0], *row[2:4]] for row in page.rows()] == [
        ["ann", "0.50 ± 0.10", ""],
        [TAGS, "0.70 ± 0.10", "may be chance +0.20"],
        ["(no name)", "0.90 ± 0.10", "+0.40"],
    ]
    assert [row[4] for row in page.rows(1)] == ["0", "1", "0"] and "unfinished" in page.texts("th")
    assert "First guesses are measured against ADIEU rather than FHMPW" in page.text()
    assert page.rows(2)[0][:3] == ["BOUND worst risks a loss", "ADIEU", "≈+2.00"]
    assert page.all(".stacked") == []
    page.menu("player").select_by_visible_text("ann")
    assert page.texts(".reviews h2") == [
        "2025-01-02 · ann · won in 2 guesses",
        "2999-01-01 · ann · won in 2 guesses",
        "ann · not reviewed",
    ]
    assert [row[0] for row in page.rows(2)] == ["zzzzz refused", "SALET worst", "FOUND"]
    assert ["FOUND" in page.seen(f".reviews .card:nth-child({n})") for n in (1, 2)] == [True, False]


def test_a_long_log_keeps_the_latest_games_of_every_player(page, tmp_path, monkeypatch):
    monkeypatch.setattr(PageLimits, "for_each_of", lambda _: PageLimits(days=4))
    games = [
        {"game_number": n, "line": n, "player": "ab"[n > 50], "date": day(n), "error": "odd"}
        for n in range(99)
    ]
    players = [{"player": name, "games": 0, "won": 0, "errors": 1} for name in "ab"]
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, {"played_games": games, "players": players})
    page.open(made.report(), game="g", view="reviews")
    assert page.texts(".reviews time") == [str(day(n)) for n in (98, 97, 50, 49)]
    assert "the page has 4 of the 99 games" in page.text()


def test_a_players_worst_guess_is_linked_however_old(page, tmp_path, monkeypatch):
    monkeypatch.setattr(PageLimits, "for_each_of", lambda _: PageLimits(days=3))
    costs = [(0.25, 0.875), *[(0.5, 0.75)] * 8, (0.0, 0.0)]
    games = [
        {"game_number": n, "line": n, "player": "ann", "date": day(n), "turns": 2, "solved": True}
        | {"cost": sum(pair), "skill": 0.5, "luck": -1.0}
        for n, pair in enumerate(costs)
    ]
    turns = [
        game | {"guess": guess, "feedback": "00000", "cost": cost, "exact": True, "refused": False}
        for game, pair in zip(games, costs, strict=True)
        for guess, cost in zip(("salet", "adieu"), pair, strict=True)
    ]
    players = [{"player": "ann", "games": 10, "won": 10, "mean_turns": 2.0, "errors": 0}]
    tables = {"played_games": games, "reviews": turns, "players": players}
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, tables)
    page.open(made.report(), game="g", view="reviews", order="cost")
    assert page.texts(".figures") == [
        f"cost {cost} · skill 50% · luck −1.00" for cost in ("+1.25", "+1.13", "0.00")
    ]
    assert (page.rows()[0][-1], len(page.all(".worst"))) == ("ADIEU +0.88", 2)
    page.follow("ADIEU")
    assert (page.texts(".reviews time"), page.texts("td:has(.worst)")) == (["2025-01-01"], ["ADIEU worst"])


def test_the_backtests_promise_stands_beside_its_result(page, report, tmp_path):
    turns, promises = [3, 4, 2, 5] * 8, [3.0, 3.25, 3.5, 3.25] * 8
    days = [
        {"date": day(n), "answer": "bound", "probability": 0.1, "guesses": OUND[:count], "solved": True}
        | {"turns": count, "expected_guesses": promise}
        for n, (count, promise) in enumerate(zip(turns, promises, strict=True))
    ]
    made = MadeUp(tmp_path)
    made.game("fair", GUESSES, EVEN, {"backtest": days})
    made.game("optimistic", GUESSES, EVEN, {"backtest": [row | {"expected_guesses": 1.0} for row in days]})
    made.game("short", GUESSES, EVEN, {"backtest": [row | {"turns": 5} for row in days[1:4:2]]})
    page.open(made.report(), game="fair", view="backtest")
    error = statistics.stdev(map(operator.sub, turns, promises, strict=True)) / len(turns) ** 0.5
    assert f"promised 3.250, and play achieved 3.500 ± {error:.3f}: a difference within two" in page.text()
    assert page.rows()[0][2:4] == ["5", "3.250"]
    page.open(tmp_path / "report.html", game="optimistic")
    assert "a difference beyond two standard errors." in page.findings()["Backtest"]
    page.open(tmp_path / "report.html", game="short")
    assert "play achieved 5.000 (too few days to compare)." in page.findings()["Backtest"]
    page.open(report, game="weighted", view="backtest")
    assert "promise" not in page.text()


@pytest.mark.parametrize(("game_count", "verdict"), [(2, "may be chance"), (30, "is more than two")])
def test_players_are_compared_by_reward_and_not_by_cost(page, tmp_path, game_count, verdict):
    players = [
        {"player": name, "games": game_count, "won": won, "mean_turns": 3.0, "mean_cost": cost, "errors": 0}
        | {"cost_standard_error": 1.0, "mean_reward": reward, "reward_standard_error": 0.125}
        for name, won, cost, reward in (("winner", 2, 0.75, -0.75), ("quitter", 0, 0.0, -5.0))
    ]
    games = [
        {"game_number": n, "line": n, "player": row["player"], "turns": 1, "solved": row["won"] > 0}
        | {"cost": row["mean_cost"], "reward": row["mean_reward"]}
        for n, row in enumerate(players)
    ]
    turn = {"game_number": 0, "guess": "bound", "feedback": "02222", "refused": False, "risks_loss": True}
    tables = {"players": players, "played_games": games, "reviews": [turn | {"loss_probability": 0.0004}]}
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, tables)
    page.open(made.report(), game="g", view="reviews", order="reward")
    assert "winner is nearest to optimal play by reward" in page.text()
    assert f"The lead over quitter {verdict}" in page.text()
    assert page.rows()[1][2:5] == [
        "−5.00 ± 0.13",
        "0.00 ± 1.00",
        "may be chance " * (game_count < 30) + "+4.25",
    ]
    assert page.texts(".figures") == ["reward −5.00 · cost 0.00", "reward −0.75 · cost +0.75"]
    assert page.rows(-1)[0][0] == "BOUND risks a loss (1 in 2,500)"
