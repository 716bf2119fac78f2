"""A game counts on evidence, found by content. Each error's advice is followed to show that it works."""

import json
from datetime import date

import pytest

from tests.test_game_logs import COCOA, SIX, WON, read, summary

PLAYED = {"guesses": ["crane", "slate"]}


@pytest.mark.parametrize(
    "fields",
    [
        {"evaluations": "BBGBG BGGGG"},
        {"final": "🟩⬛⬛🟨⬛"},
        {"a": {"b": {"status": "FAIL"}}},
        {"end": "X/6"},
        {"turns": [{"correct": False}, {"correct": False}]},
        {"has_won": False},
        {"lost": True},
        {"finished": False},
        {"state": "active"},
        {"n": "X"},
        {"history": ["crane -> BBGBG", "slate -> BGGGG"]},
        {"hints": ["AACAC", "ACCCC"]},
        {"hints": [[1, 1, 3, 1, 3], [1, 3, 3, 3, 3]]},
    ],
)
def test_evidence_against_a_win_under_any_key(fields):
    for keys in ({}, {"fields": {"guesses": "guesses"}}):
        assert "did not win" in read(json.dumps(PLAYED | fields), **keys)[0].error


def test_a_count_of_wins_is_no_outcome():
    assert "nothing shows whether" in read(json.dumps({"guesses": SIX, "stats": {"won": 1}}))[0].error


def test_placeholders_for_unplayed_turns():
    assert summary(read("guess1,guess2,guess3\ncrane,slate,-----")) == "crane slate = slate"


def test_a_bad_first_game_is_no_header():
    bad, good = read("2024-03-01 so sad\n2024-03-02 crane slate")
    assert bad.error and good.answer == "slate"


def test_a_wrapper_of_one_game_gives_evidence():
    assert "by status: FAIL" in read(json.dumps({"status": "FAIL", "data": PLAYED}))[0].error


def test_a_wrapper_and_its_game_may_share_a_key():
    game = PLAYED | {"n": 1, "grid": "BBGBG BGGGG"}
    assert "does not fit" in read(json.dumps({"n": 2, "grid": "BBGBG GGGGG", "data": game}))[0].error


def test_a_declared_object_does_not_hide_its_siblings():
    text = json.dumps({"data": {"boardState": ["crane", "slate"], "status": "FAIL"}})
    assert "by data.status: FAIL" in read(text, fields={"guesses": "data.boardState"})[0].error


def test_a_seventh_guess_is_no_answer():
    guesses = [*SIX.split(), "plate"]
    assert "more than `max_guesses`" in read(json.dumps({"guesses": guesses}))[0].error
    assert "did not win" in read(json.dumps({"guesses": guesses, "solved": False}))[0].error
    assert summary(read(f"{'slate:02222 ' * 6} plate")) == f"{'slate ' * 6}= plate"


@pytest.mark.parametrize("text", [f"{SIX} = about", f"{SIX} 6/6", f"guesses,answer\n{SIX},about"])
def test_marking_a_game_that_used_every_turn(text):
    assert "add its answer, as in `= about` or in a column `answer`" in read(SIX)[0].error
    assert summary(read(text)) == f"{SIX} = about"


def test_a_declared_outcome():
    text = "\n".join(json.dumps({"guesses": SIX, "reward": reward}) for reward in (1, 0.4))
    won, lost = read(text, fields={"outcome": "reward == `1`"})
    assert won.answer == "about" and "did not win" in lost.error


def test_bookkeeping_is_no_answer():
    state = {
        "game": PLAYED | {"cached": False},
        "stats": {"guesses": {"1": 0, "2": 1, "fail": 0}, "gamesWon": 1},
    }
    assert summary(read(json.dumps(state))) == "crane slate = slate"
    assert summary(read("guesses,cached\ncrane slate,False")) == "crane slate = slate"


def test_a_string_in_a_list_of_guesses_is_no_feedback():
    (game,) = read('{"answer": "cocoa", "guesses": ["slate", "xxxxx", "00100", "cocoa"]}', unlisted="skip")
    assert (game.guesses, game.refused) == (["slate", "cocoa"], [(1, "xxxxx"), (1, "00100")])


@pytest.mark.parametrize("fields", [{"id": 10201}, {"run": {"id": 10201}}, {"runs": [{"id1": "10201"}]}])
def test_a_note_is_no_evidence(fields):
    text = json.dumps(PLAYED | fields)
    assert "under `note` in `fields`" in (error := read(text)[0].error)
    assert summary(read(text, fields={"note": error.split("'")[1]})) == "crane slate = slate"


def test_two_answers_must_agree():
    text = json.dumps(PLAYED | {"answer": "slate", "target": "plate"})
    assert "name the `answer` in `fields`" in read(text)[0].error
    assert summary(read(text, fields={"answer": "target"})) == "crane slate = plate"


def test_a_guess_that_the_mode_forbids_is_refused_under_skip():
    text = "guesses,mode\ncrane moist slate,hard"
    assert "'moist' is illegal in hard mode" in read(text)[0].error
    (game,) = read(text, unlisted="skip")
    assert (game.guesses, game.refused) == (["crane", "slate"], [(1, "moist")])


def test_a_game_of_only_refused_guesses_counts_beside_other_games():
    game, _ = read("zzzzz = crane\nslate crane", unlisted="skip")
    assert (game.guesses, game.answer, game.refused, game.error) == ([], "crane", [(0, "zzzzz")], None)


@pytest.mark.parametrize(
    "header",
    [
        "3/13/24, 1:55 p.m. - {}: ",
        "13-03-2024, 01.55 PM - {}: ",
        "13.03.24 21.25.15: {}: ",
        "[03.13.24 21:25:15] {}: ",
        "13.3.2024 klo 21.25.15 - {}: ",
        "13. 3. 2024. 21:25:15 {}: ",
        "\u200e[13/3/24 1:55:00 p.\u00a0m.] {}: ",
        "[2024/03/13, 21:25:15] {}: ",
        "2024/3/13 下午9:25 - {}: ",
        "{}, [3/13/2024 9:25 PM]\n",
        "[3/13/2024 9:25 PM] {}\n",
    ],
)
@pytest.mark.parametrize("sender", ["José Álvarez", 'Al "Ace" O\'Neil', "李 - work"])
def test_the_timestamps_of_chats(header, sender):
    texts = ["great start", f"Wordle 998 3/6\n\n{WON}", "slate", "carom", "cocoa"]
    (game,) = read("\n".join(header.format(sender) + text for text in texts))
    assert (game.date, game.player, summary([game])) == (date(2024, 3, 13), sender, COCOA)


@pytest.mark.parametrize(
    "texts",
    [["Wordle 998 2/6", "great start"], ["Wordle 998 1/6\n🟩🟩🟩🟩🟩\nlucky"], [f"Wordle 998 3/6\n{WON}"]],
)
def test_talk_does_not_complete_a_share(texts):
    (game,) = read("\n".join(f"13/03/2024, 08:16 - Robin: {text}" for text in texts))
    assert "post them like `slate cocoa = cocoa`" in game.error


def test_a_garbled_game_in_a_chat_is_reported():
    text = "13/03/2024, 08:16 - Al: *slate* ~cocoa~ = cocoa\n14/03/2024, 08:16 - Al: it was so hard = cocoa"
    good, bad = read(text, unlisted="skip")
    assert good.guesses == ["slate", "cocoa"] and "mostly not words of the game" in bad.error


def test_a_log_with_timestamps_is_no_chat():
    assert summary(read("2024-03-01 08:16 slate carom cocoa # note: easy")) == COCOA


@pytest.mark.parametrize(
    "fields", [{"failed": 1}, {"gewonnen": "nein"}, {"score": 0}, {"score": 4}, {"num_guesses": 4}]
)
def test_a_field_that_casts_doubt_on_a_win(fields):
    text = json.dumps(PLAYED | fields)
    assert "did not win" in read(text)[0].error
    assert summary(read(text, fields={"note": list(fields)})) == "crane slate = slate"
    assert summary(read(json.dumps(PLAYED | fields | {"answer": "plate"}))) == "crane slate = plate"


def test_a_turn_count_is_no_win():
    assert summary(read(json.dumps(PLAYED | {"turns": 2}))) == "crane slate = slate"
    assert "nothing shows whether" in read(json.dumps({"guesses": SIX, "turns": 6}))[0].error


def test_an_outcome_after_the_guesses_in_text():
    won, lost, named = read(f"{SIX} WIN\ncrane slate lost\ncrane slate lost = plate", unlisted="skip")
    assert summary([won, named]) == f"{SIX} = about; crane slate = plate" and not named.refused
    assert "did not win, by 'lost'" in lost.error


@pytest.mark.parametrize("index", [0, 1])
def test_a_title_among_dated_games(index):
    lines = ["2024-02-29 crane slate", "2024-03-01 crane plate"]
    games = read("\n".join([*lines[:index], "March games", *lines[index:]]))
    assert "may be a title" in games.pop(index).error
    assert summary(games) == "crane slate = slate; crane plate = plate"
    assert summary(read("\n".join([*lines[:index], "# March games", *lines[index:]]))) == summary(games)


@pytest.mark.parametrize("days", [("Monday", "Tuesday"), (1, 2)])
def test_a_day_that_is_no_date_separates_games(days):
    text = "day,guess\n{0},crane\n{0},slate\n{1},moist\n{1},plate".format(*days)
    assert summary(read(text)) == "crane slate = slate; moist plate = plate"


@pytest.mark.parametrize("cell", ["N/A", "#N/A", "NaN"])
def test_a_missing_value_is_no_refused_guess(cell):
    (game,) = read(f"guess1,guess2,guess3\ncrane,slate,{cell}", unlisted="skip")
    assert (game.guesses, game.refused) == (["crane", "slate"], [])


@pytest.mark.parametrize("header", ["[08:16, 13/03/2024] {}: ", "[8:16 AM, 3/13/2024] {}: ", "> {}:\n"])
def test_copied_messages(header):
    (game,) = read(f"{header.format('Al')}great start\n{header.format('José')}slate carom cocoa = cocoa")
    assert (game.player, summary([game])) == ("José", COCOA)
