import json
import re
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from puzzlemill.config.text import read_yaml
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_files import read_input, read_log
from puzzlemill.wordle.reviews.settings import LogFormat, Reviews
from puzzlemill.words.spelling import Spelling

MARCH = date(2024, 3, 1)
SIX = "crane moist fuzzy pudgy light about"


OTHERS = """adieu alice carom cocoa false first forty guess happy hoist lucky march might plate radio robin
slate urban words great start games"""
WORDS = sorted({*SIX.split(), *OTHERS.split()})
GAME = Game(WORDS, WORDS, np.ones(len(WORDS)))


def read(text, name="log", **keys):
    """Any warning but that of a game's error fails the test."""
    log, data = LogFormat(**keys), text if isinstance(text, bytes) else text.encode()
    with capture_diagnostics() as diagnostics:
        games = read_input(data, name, log, GameValidator(GAME, Spelling(), log.unlisted))
    assert {each.code for each in diagnostics if each.level != "info"} <= {"bad-game"}
    return games


def summary(games):
    return "; ".join(game.error or f"{' '.join(game.guesses)} = {game.answer}" for game in games)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("date,word,guess1,guess2\n2024-03-01,plate,crane,slate", "crane slate = plate"),
        ("date,guess1,guess2,note\n2024-03-01,crane,slate,lucky", "crane slate = slate"),
        (
            "guess3,guess2,guess1\nplate,slate,crane\n,moist,adieu",
            "crane slate plate = plate; adieu moist = moist",
        ),
        (f"guess1 guess2 guess3 guess4 guess5 guess6 answer\n{SIX} plate", f"{SIX} = plate"),
        (f"{SIX} = plate".replace(" ", ","), f"{SIX} = plate"),
        ("crane\nmoist\nhoist\n\nslate\nplate", "crane moist hoist = hoist; slate plate = plate"),
        ("crane\nmoist\n= hoist\nslate\nplate", "crane moist = hoist; slate plate = plate"),
        ("crane\ncrane moist", "crane = crane; crane moist = moist"),
        ("guess first\nwords about", "guess first = first; words about = about"),
        ("guess 1 guess 2 answer\ncrane slate plate", "crane slate = plate"),
        ("My guesses\n\ndate,guess1,answer\n2024-03-01,crane,plate", "crane = plate"),
        ("First guess;Second guess;Solution\nCrane;Slate;Slate", "crane slate = slate"),
        ("Date\t1\t2\t3\tScore\n2024-03-01\tcrane\tslate\t\t2", "crane slate = slate"),
        ("Datum,Versuch 2,Versuch 1,answer\n2024-03-01,slate,crane,plate", "crane slate = plate"),
        ("guess1,guess2,won,answer\ncrane,slate,false,plate", "crane slate = plate"),
        ("crane: 00202 slate (2)", "crane slate = slate"),
        ("date,opener,guess2\n2024-03-01,crane,slate", "crane slate = slate"),
        ("date,guess,guess\n2024-03-01,crane,slate", "crane slate = slate"),
        ("date,guesses\n2024-03-01,crane,slate,plate", "crane slate plate = plate"),
        (
            "guesses,answer\n\"['crane', 'slate']\",plate\ncrane,slate,slate",
            "crane slate = plate; crane slate = slate",
        ),
        ("date,guess1,guess2\n2024-03-01,crane,slate,plate", "crane slate plate = plate"),
        ("date,guesses,guess1,guess2\n2024-03-01,2,crane,slate", "crane slate = slate"),
        (
            "game,turn,guess\n1,2,slate\n1,1,crane\n2,1,adieu\n2,2,moist",
            "crane slate = slate; adieu moist = moist",
        ),
        ("date,guess,guess.1,guess.2\n2024-03-01,crane,slate,plate", "crane slate plate = plate"),
        ("date,guess,guess2,guess3\n2024-03-01,crane,slate,plate", "crane slate plate = plate"),
        ("date,guesses,,\n2024-03-01,crane,slate,plate", "crane slate plate = plate"),
        ("date,guesses,,,answer\n2024-03-01,crane,slate,,plate", "crane slate = plate"),
        ("date,opener,guess1,guess2\n2024-03-01,crane,crane,slate", "crane slate = slate"),
        ("guess1,result1,guess2,result2\ncrane,bbgbg,slate,ggggg", "crane slate = slate"),
        (
            "guess1,guess2,result\ncrane,slate,Won\nadieu,moist,2/6",
            "crane slate = slate; adieu moist = moist",
        ),
        ("turn,guess,won\n1,crane,false\n2,slate,true", "crane slate = slate"),
        (
            "date,user,guess\n2024-03-01,a,crane\n2024-03-01,a,slate\n2024-03-01,b,adieu\n,b,slate",
            "crane slate = slate; adieu slate = slate",
        ),
        ("crane - slate - plate", "crane slate plate = plate"),
        ("1. crane\n2. slate", "crane slate = slate"),
        ('{"guesses": ["crane", "slate"], "puzzle": {"solution": "plate"}}', "crane slate = plate"),
        ('{"guesses": ["crane", "slate"], "meta": {"target": "plate"}}', "crane slate = plate"),
        ('{"guesses": [{"word": "crane", "error": null}, {"word": "slate"}]}', "crane slate = slate"),
        ("crane 00202\nslate 22222\nadieu 00200\nmoist 22222", "crane slate = slate; adieu moist = moist"),
        ('{"slate": ["crane", "slate"]}', "crane slate = slate"),
        ("crane:bbgbg slate:ggggg  # easy", "crane slate = slate"),
        ("#985\n985 2/6 crane -> slate", "crane slate = slate"),
        ("crane ⬛⬛🟩⬛🟩\nslate 🟩🟩🟩🟩🟩", "crane slate = slate"),
        ('{"1": ["crane", "slate"], "2": ["adieu", "moist"]}', "crane slate = slate; adieu moist = moist"),
        (
            '{"1": {"words": "crane slate"}, "2": {"words": "adieu moist"}}',
            "crane slate = slate; adieu moist = moist",
        ),
        ('{"1": "crane", "2": "slate"}', "crane slate = slate"),
        ('[["crane", "slate"], ["adieu", "moist"]]', "crane slate = slate; adieu moist = moist"),
        ('{"boardState": ["crane", "slate", ""], "solution": "plate"}', "crane slate = plate"),
    ],
)
def test_forms_of_a_log(text, games):
    assert summary(read(text)) == games


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-01 crane slate",
        "March 1, 2024: crane, slate",
        "24-03-01,crane,slate",
        "45352,crane,slate",
        "date,guess1,guess2\n45352,crane,slate",
        "day,when,guesses\n7,2024-03-01,crane slate",
        "2024-03-01\ncrane\nslate",
        "2024-03-01:\ncrane slate",
        "date,guess\n2024-03-01,crane\n2024-03-01,slate",
        json.dumps({"2024-03-01": ["crane", "slate"]}),
    ],
)
def test_dates_of_games(text):
    assert [(game.date, game.guesses) for game in read(text)] == [(MARCH, ["crane", "slate"])]


def test_an_ambiguous_date_order_is_refused():
    text = "3/1/2024 slate cocoa\n2024-03-02 crane slate"
    with pytest.raises(InputError, match="3/1/2024 may be day or month first; set day_first"):
        read(text)
    assert [read(text, day_first=first)[0].date for first in (False, True)] == [MARCH, date(2024, 1, 3)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("crane xx", "'xx' has 2 letters"),
        ("2026-08-15 zzzzz crane", "'zzzzz' is not among the game's words; if the game refused it, set `unl"),
        ("crane zzzzz = zzzzz", "the answer 'zzzzz' is not among"),
        ("crane slate plate = slate", "goes on after 'slate'"),
        ("crane moist:22200 slate", "the feedback 22200 does not fit"),
        ("crane moist slate 3/6*", "'moist' is illegal in hard mode"),
        (f"{SIX} crane slate", "8 guesses are more than `max_guesses`"),
        ("Robin 986: crane slate", "'Robin' may be a guess"),
        ("2024-02-30 crane slate", "not a date in the calendar"),
        ("crane:00202 slate:02222", "the last guess did not win"),
        ("X/6 crane slate", "the last guess did not win"),
        ("crane:22200 slate:22222", "crane:22200 does not fit the answer 'slate'"),
        ("crane:00202 slate:0222", "the feedback 0222 needs 5 colours"),
        ("crane slate 4/6", "the score 4/6 does not fit"),
        ("crane slate (lucky)", "'lucky' may be a guess, the answer, a name or a note"),
        ("plate: crane slate", "'plate' may be a guess, the answer, a name or a note"),
        ("crane slate - lucky", "'lucky' may be a guess, the answer, a name or a note"),
        ("alice 2024-03-01 crane slate", "'alice' may be a guess, the answer, a name or a note"),
        ("Robin  08:15", "'robin' alone may be a heading"),
        (SIX, "nothing shows whether 'about' won"),
        (f"{SIX} plate", "7 guesses are more than `max_guesses`"),
        ("crane slate = plate lucky", "plate lucky are named as the answer"),
        ("March 1 crane slate", "'March 1' is not a date"),
        ("1. crane\n2. slate\n1. adieu\n2. moist", "numbers show several games"),
        ("1,crane\n1,slate\n2,adieu\n2,moist", "numbers show several games"),
        ("crane\n" * 9, "leave a blank line between games"),
    ],
)
def test_a_bad_game_spoils_only_itself(text, error):
    bad, good = read(f"{text}\n\nadieu moist")
    assert error in bad.error
    assert (bad.line, good.guesses) == (1, ["adieu", "moist"])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("date,guess1,guess2,score\n2024-03-01,crane,slate,X/6", "the last guess did not win"),
        ("date,guess1,guess2,won\n2024-03-01,crane,slate,FALSE", "the last guess did not win"),
        ("date,guess1,guess2,result\n2024-03-01,crane,slate,L", "the last guess did not win"),
        ("date,guess1,guess2,win\n2024-03-01,crane,slate,FALSCH", "the last guess did not win"),
        (f"g1 g2 g3 g4 g5 g6 score\n{SIX} 7".replace(" ", ","), "the last guess did not win"),
        ("turn,guess,feedback\n1,crane,00202\n2,slate,02222", "the last guess did not win"),
        ("guess1,feedback1,guess2,feedback2\ncrane,22200,slate,22222", "crane:22200 does not fit"),
        ('{"boardState": ["crane", "slate"], "gameStatus": "IN_PROGRESS"}', "the last guess did not win"),
        ('{"plate": ["crane", "slate"]}', "the key 'plate' may be the answer"),
        ('{"board": [["c", "r", "a", "n", "e"], ["s", "l", "a", "t", "e"]], "state": "lost"}', "did not win"),
        ('{"words": ["crane", "slate"], "state": {"solution": "slate", "gameStatus": "FAIL"}}', "slate lost"),
        ("guess1,guess2,won,answer\ncrane,slate,true,plate", "says that crane slate won"),
        (
            '{"guesses": [{"word": "crane", "clue": "bbgbg"}, {"word": "slate", "clue": [0,2,2,2,2]}]}',
            "not win",
        ),
        (
            '{"guesses": [{"word": "crane"}, {"word": "slate", "reply": {"error": "No"}}]}',
            "not have taken 'slate'",
        ),
        ('{"guesses": ["crane", "slate"], "is_solved": 0}', "the last guess did not win"),
        ('{"moves": [{"word": "crane", "green": []}]}', "none of moves is known to hold guesses"),
        ("turn,guess\n1,crane\n3,slate", "its turns are 1, 3"),
        ('{"guesses": ["I say crane", "slate"]}', "take the guess out with `fields` or `guess_pattern`"),
        (
            '{"moves": "crane slate", "n": 2}',
            "none of moves, n is known to hold guesses; name them in `fields`",
        ),
        ("date,turn,guess\n2024-03-01,1,so cold\n2024-03-01,2,slate", "'so' has 2 letters"),
    ],
)
def test_a_table_that_does_not_show_a_win_gives_none(text, error):
    (game,) = read(text)
    assert error in game.error


@pytest.mark.parametrize(
    "text",
    [
        "date,a,b\n2024-03-01,crane,slate",
        "date,a,b,note\n2024-03-01,crane,slate,lucky",
        "Lösung,a,b\nslate,crane,slate",
        "a b\ncrane slate",
    ],
)
def test_a_header_that_names_no_guesses_is_refused(text):
    with pytest.raises(InputError, match="names no guesses; name their columns in `fields`"):
        read(text)
    assert summary(read(text, fields={"guesses": "[a, b]"})) == "crane slate = slate"


def test_a_column_of_words_with_a_strange_name():
    text = "Lösung,guess1,guess2\nplate,crane,slate"
    assert "the column 'Lösung' holds 'plate'" in read(text)[0].error
    assert read(text, answer_column="lösung")[0].answer == "plate"
    assert read(text, fields={"answer": "Lösung"})[0].answer == "plate"
    assert read(text, fields={"note": "Lösung"})[0].answer == "slate"
    assert read(text, fields={"player": "Lösung"})[0][3:6] == ("slate", None, "plate")
    with pytest.raises(InputError, match="names 'target' as the answer, and there is no such column"):
        read(text, answer_column="target")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("crane\n\nslate", []),
        ("March\n2024-03-01 crane slate", ["crane slate"]),
        ("March\ncrane slate\nadieu moist", ["crane slate", "adieu moist"]),
        ("march\ncrane slate", ["crane slate"]),
        ("March 2024\ncrane\nslate", ["crane slate"]),
        ("Games\n\ncrane slate", ["crane slate"]),
        ("robin\ncrane slate\n\nalice\nadieu moist", ["crane slate", "adieu moist"]),
        ("date,user,guess\n2024-03-01,a,crane\n2024-03-01,a,slate\n2024-03-01,b,slate", ["crane slate"]),
        ("crane slate\nrobin\nadieu moist", ["crane slate", "adieu moist"]),
    ],
)
def test_a_lone_word_is_no_game(text, games):
    found = read(text)
    assert [" ".join(game.guesses) for game in found if not game.error] == games
    assert "heading" in next(game.error for game in found if game.error)


@pytest.mark.parametrize(
    "text",
    [
        "slate = slate",
        "slate 1/6",
        "slate 🟩🟩🟩🟩🟩",
        "Wordle 234 1/6\n🟩🟩🟩🟩🟩\nslate",
        "guess1,guess2,won\nslate,,yes",
        "2024-03-01 slate\n2024-03-02 crane slate",
        "guess1,guess2\nslate,\ncrane,slate",
    ],
)
def test_a_game_won_at_once_with_evidence(text):
    assert read(text)[0][2:5] == (["slate"], "slate", None)


def test_a_wrappers_date_that_is_no_text_costs_one_game():
    (game,) = read(json.dumps({"date": {"day": 1}, "game": {"guesses": ["crane", "slate"]}}))
    assert "is not a date" in game.error


def test_dates_below_their_games_are_refused():
    with pytest.raises(InputError, match="line 4: the dates seem to follow their games"):
        read("crane slate\n2024-03-01\nadieu moist\n2024-03-02")


def test_joined_files_must_agree_on_their_columns():
    first = "answer,guess1,guess2\nplate,crane,slate\n"
    assert summary(read(first * 2)) == "crane slate = plate; crane slate = plate"
    with pytest.raises(InputError, match="log, line 3: the header comes again"):
        read(first + "guess1,guess2,answer\ncrane,slate,plate")


def test_pattern():
    text = "<li>On 2024-03-01 I tried <b>crane slate</b>; it was plate</li>"
    assert summary(read(text, pattern="<b>(.*?)</b>")) == "crane slate = slate"
    (game,) = read(text, pattern=r"On (?P<date>\S+) .*<b>(.*?)</b>; it was (?P<answer>\w+)")
    assert game[:5] == (1, MARCH, ["crane", "slate"], "plate", None)


WON, LOST = "⬛⬛🟨⬛⬛\n🟩🟨⬛🟩⬛\n🟩🟩🟩🟩🟩", "\n".join(["⬛⬛🟨⬛⬛"] * 6)


@pytest.mark.parametrize(
    "form",
    [
        "{guesses}\nWordle 1,234 {score}\n\n{grid}\n",
        "2024-03-01\nWordle 1 234 {score}*\n\n{grid}\nhttps://example.invalid/play\n{guesses}\n",
        "2024-03-01 {guesses}\n{grid}\n\n",
        "Wordle 234 {score}\n{beside}\n",
        "Wordle 234 {score}\n{beside}\n\nWordleBot\nSkill 92/99\nLuck 55/99\n\n",
        "{played} Wordle 234 {score}\n{grid}\n{named}\n",
    ],
)
def test_pasted_shares(form):
    def share(words, named, score, grid):
        beside = "\n".join(map(" ".join, zip(words, grid.split(), strict=True))) + named
        return form.format(
            guesses=" ".join(words) + named,
            score=score,
            grid=grid,
            beside=beside,
            played=" ".join(words),
            named=named,
        )

    won = share(["slate", "carom", "cocoa"], "", "3/6", WON)
    games = read(won + share(["slate"] * 6, " = cocoa", "X/6", LOST) + won + "adieu moist")
    good = "slate carom cocoa = cocoa"
    assert summary(games) == f"{good}; {'slate ' * 6}= cocoa; {good}; adieu moist = moist"
    assert [game.date for game in games[:3]] == [MARCH if "2024" in form else None] * 3
    assert "does not fit" in read(won.replace("carom", "crane"))[0].error


def test_a_share_without_guesses_spoils_no_other():
    games = read(f"Wordle 1 3/6\n{WON}\nWordle 2 3/6\n{WON}\nslate\ncarom\ncocoa")
    assert summary(games) == "there are no guesses; slate carom cocoa = cocoa"


COCOA = "slate carom cocoa = cocoa"


@pytest.mark.parametrize(
    "text",
    [
        "- `slate` `carom` `cocoa`",
        "* 2024-03-01: slate carom cocoa",
        "10201 slate carom cocoa",
        "#987 slate carom cocoa",
        "1: slate 2: carom 3: cocoa",
        "SLATE=..a.. CAROM=Ca.O. COCOA=COCOA",
        '---\ntitle: "Won"\ndate: 2024-03-01\nwords: [slate, carom, cocoa]\nopeners: [slate]\n---\nhappy\n',
        "---\ntitle: games\n---\n\nslate carom cocoa",
        json.dumps([{"state": "won", "board": [list("SLATE"), list("CAROM"), list("COCOA"), [""] * 5]}]),
        json.dumps([{"targetWord": "COCOA", "guesses": [{"word": w} for w in ("SLATE", "CAROM", "COCOA")]}]),
        f"Le Mot (@WordleFR) #812 3/6\n\n{WON}\nslate carom cocoa",
        f"joguei term.ooo #812 3/6 🔥 4\n\n{WON}\nslate carom cocoa",
        f"Wordle 1’234 3/6\n\n{WON}\nslate carom cocoa",
        f"Archive October 5, 2023\nWordle 838 3/6\n\n{WON}\nslate carom cocoa",
        "#SUTOM #812 3/6 01:12\n\n🟦🟦🟡🟦🟦\n🟥🟡🟦🟥🟦\n🟥🟥🟥🟥🟥\nslate carom cocoa",
        "Wordle 838 3/6\n⬜⬜🟦⬜⬜\n🟧🟦⬜🟧⬜\n🟧🟧🟧🟧🟧\n||slate|| ||carom|| ||cocoa||",
    ],
)
def test_other_ways_to_write_one_game(text):
    assert summary(read(text)) == COCOA


def test_feedback_by_case_is_checked():
    assert "carom:22020 does not fit" in read("SLATE=..a.. CAROM=CA.O. COCOA=COCOA")[0].error


@pytest.mark.parametrize("header", ["date,player,turn,guess", "date,player,x,guess", "id,player,x,guess"])
def test_players_rows_may_alternate(header):
    rows = [
        "1,tom,1,radio",
        "1,ann,1,slate",
        "1,tom,2,forty",
        "1,ann,2,forty",
        "2,tom,1,crane",
        "2,tom,2,urban",
    ]
    games = read("\n".join([header, *(f"2024-03-0{row}" for row in rows)]))
    assert [(game.player, *game.guesses) for game in games] == [
        ("tom", "radio", "forty"),
        ("ann", "slate", "forty"),
        ("tom", "crane", "urban"),
    ]


@pytest.mark.parametrize(
    ("header", "row", "error"),
    [
        ("date,who,guess", "2024-03-01,{},{}", "the column 'who' may tell games apart"),
        ("answer,who,guess", "urban,{},{}", "the column 'who' may tell games apart"),
        ("player,guess", "{},{}", "rows are mixed; name the `game`"),
    ],
)
@pytest.mark.parametrize("names", [("tom", "ann"), (17, 18)])
def test_alternating_rows_without_turns_name_the_key(header, row, error, names):
    played = [(0, "radio"), (1, "slate"), (0, "forty"), (1, "crane"), (1, "urban")]
    text = "\n".join([header, *(row.format(names[who], guess) for who, guess in played)])
    assert all(error in game.error for game in read(text))
    games = read(text, fields={"game": header.split(",")[-2]})
    assert [game.guesses for game in games] == [["radio", "forty"], ["slate", "crane", "urban"]]


def test_a_strange_column_may_part_games_or_describe_turns():
    def table(cells):
        rows = zip(cells.split(), ("radio", "forty", "slate", "urban"), strict=True)
        return "\n".join(["date,x,guess", *(f"2024-03-01,{cell},{guess}" for cell, guess in rows)])

    assert "'x' may tell games apart" in read(table("1 1 2 2"))[0].error
    for cells, note in [("1 1 2 2", "x"), ("90 4 1 1", ()), ("8:01 8:01 8:02 8:02", ())]:
        assert summary(read(table(cells), fields={"note": note})) == "radio forty slate urban = urban"


def test_rows_with_the_newest_first_make_no_game():
    (game,) = read("date,guess\n2024-03-01 08:03,cocoa\n2024-03-01 08:02,slate")
    assert "go back in time" in game.error


def test_a_sheet_may_name_each_game_on_its_first_row():
    text = "date,player,guess\n2024-03-01,tom,radio\n,,crane\n,,forty\n,ann,slate\n,,cocoa"
    assert [(game.player, *game.guesses) for game in read(text)] == [
        ("tom", "radio", "crane", "forty"),
        ("ann", "slate", "cocoa"),
    ]


PLAYED = {"guesses": ["crane", "slate"]}


@pytest.mark.parametrize(
    ("log", "fields", "games"),
    [
        ({"model": "a", "games": [PLAYED, PLAYED | {"user": "b"}]}, {}, ["a slate normal", "b slate normal"]),
        ([{"model": name, "games": [PLAYED]} for name in "ab"], {}, ["a slate normal", "b slate normal"]),
        (
            {"answer": "plate", "runs": [{"model": "a", "games": [["crane", "slate"]]}]},
            {},
            ["a plate normal"],
        ),
        ({"config": {"model": "a", "mode": "hard"}, "games": [PLAYED]}, {}, ["a slate hard"]),
        ({"run": {"llm": "a"}, "games": [PLAYED]}, {"player": "run.llm"}, ["a slate normal"]),
        (
            {"2024-03-01": PLAYED | {"answer": "plate"}, "2024-03-02": PLAYED},
            {},
            ["None plate normal", "None slate normal"],
        ),
        ({"name": "March", "status": "failed", "games": [PLAYED]}, {}, ["None slate normal"]),
    ],
)
def test_games_take_on_their_wrappers_fields(log, fields, games):
    assert [f"{g.player} {g.answer} {g.mode}" for g in read(json.dumps(log), fields=fields)] == games


def test_a_wrappers_strange_word_may_be_the_answer():
    text = json.dumps({"Lösung": "plate", "games": [PLAYED]})
    assert "the column 'Lösung' holds 'plate'" in read(text)[0].error
    assert read(text, fields={"answer": "Lösung"})[0].answer == "plate"


def test_alternating_rows_of_unnamed_players_make_no_game():
    text = "who,turn,guess\ntom,1,radio\nann,1,slate\ntom,2,forty\nann,2,urban"
    games = read(text)
    assert all(game.error for game in games) and "rows are mixed; name the `game`" in games[1].error
    assert summary(read(text, fields={"game": "who"})) == "radio forty = forty; slate urban = urban"


def test_what_becomes_of_an_unlisted_guess():
    text = "zzzzz crane splice slate"
    assert read(text, unlisted="skip")[0][2:8] == (
        ["crane", "slate"],
        "slate",
        None,
        None,
        "normal",
        [(0, "zzzzz"), (1, "splice")],
    )
    assert read("zzzzz crane", unlisted="skip")[0].guesses == ["crane"]
    assert "may be a heading" in read("My games", unlisted="skip")[0].error
    assert read("zzzzz crane", unlisted="play")[0].guesses == ["zzzzz", "crane"]
    assert "'splice' has 6 letters" in read(text, unlisted="play")[0].error
    assert "every guess was refused" in read("zzzzz = crane", unlisted="skip")[0].error
    assert "the answer 'zzzzz'" in read("crane slate zzzzz", unlisted="skip")[0].error
    (game,) = read("turn,guess\n1,crane\n2,zzzzz\n2,slate", unlisted="skip")
    assert (game.guesses, game.refused) == (["crane", "slate"], [(1, "zzzzz")])


def test_each_game_has_its_own_mode():
    text = "guess1,guess2,mode\ncrane,slate,Hard\ncrane,slate,\ncrane,slate,daily"
    assert [game.mode for game in read(text)] == ["hard", "normal", "normal"]
    assert "the mode 'daily'" in read(text, fields={"mode": "mode"})[2].error
    assert [game.mode for game in read("crane slate 2/6*\ncrane slate")] == ["hard", "normal"]
    assert read("crane slate", fields={"mode": "'strict'", "player": "'me'"})[0][5:7] == ("me", "strict")


def test_declared_columns_of_a_table():
    text = "Runs\n\nwho;the moves;it\nann;crane slate;plate\ntom;adieu moist;"
    games = read(text, fields={"guesses": "The Moves", "answer": "it", "player": "who"})
    assert summary(games) == "crane slate = plate; adieu moist = moist"
    text = "episode,step,said\na,0,I try [crane]\nb,0,[adieu]\na,1,not [plate] but [slate]\nb,1,[moist]"
    games = read(
        text, fields={"guesses": "said", "game": "episode", "turn": "step"}, guess_pattern=r"\[(\w+)\]"
    )
    assert summary(games) == "crane slate = slate; adieu moist = moist"


def test_fields_that_find_nothing_are_named():
    text = '{"moves": ["crane", "slate"], "it": "plate"}\n{"moves": ["crane", "slate"]}\n{"it": "plate"}'
    games = read(text, fields={"guesses": "moves", "answer": "it"})
    assert [game.error and game.error.split(",")[0] for game in games] == [
        None,
        "`fields` names 'it' as the answer",
        "`fields` names 'moves' as the guesses",
    ]
    with pytest.raises(InputError, match="names 'modle' as the player"):
        read(text, fields={"guesses": "moves", "player": "modle"})
    with pytest.raises(InputError, match="no JMESPath expression either"):
        read(text, fields={"guesses": "moves[?"})


def test_a_message_without_a_guess():
    def game(*messages, **keys):
        text = json.dumps({"guesses": messages, "answer": "slate"})
        return read(text, guess_pattern=r"\[(\w+)\]", **keys)[0]

    assert game("[crane]", "[slate]", "I won!").guesses == ["crane", "slate"]
    assert "does not match `guess_pattern`" in game("[crane]", "plate", "[slate]").error
    assert game("[crane]", "plate", "[slate]", unlisted="skip").refused == [(1, None)]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def read_files(folder, keys):
    log = Reviews.model_validate(keys, context={"folder": folder})
    with capture_diagnostics() as diagnostics:
        games = read_log(log.file, log, GameValidator(GAME, Spelling(), log.unlisted))
    return games, list(map(str, diagnostics))


def test_folders_and_lists(tmp_path):
    files = {
        "a/log.txt": "crane slate",
        "b/log.md": "adieu moist",
        "b/bad.json": "[{",
        "b/README.md": "Hello",
    }
    write(tmp_path, files)
    games, notices = read_files(tmp_path, ["a/log.txt", "b", "a"])
    assert [(game.file, game.answer) for game in games] == [
        ("a/log.txt", "slate"),
        ("b/bad.json", None),
        ("b/log.md", "moist"),
    ]
    assert "broken JSON" in games[1].error and "README.md" in notices[0]
    games, _ = read_files(tmp_path, {"file": ".", "include": "log.*", "fields": {"player": "_path[0]"}})
    assert [game.player for game in games] == ["a", "b"]
    for keys, message in [
        ("b/bad.json", "broken JSON"),
        ({"file": "a", "include": "*.csv"}, "matches no file"),
    ]:
        with pytest.raises(InputError, match=message):
            read_files(tmp_path, keys)


def test_many_bad_lines_give_a_few_warnings(tmp_path):
    write(tmp_path, {"log.txt": "crane xx\n" * 1000})
    games, notices = read_files(tmp_path, "log.txt")
    assert (len(games), len(notices), notices[-1]) == (1000, 6, "warning: and 995 more")


def recipe(heading):
    page = (Path(__file__).parents[1] / "docs/game-logs.md").read_text()
    block = page.split(f"### {heading}\n")[1].split("```")[1].removeprefix("yaml")
    (game,) = read_yaml(block, heading)["wordle"].values()
    return game["reviews"]


def test_the_recipe_for_verifiers(tmp_path):
    def format_episode(replies, score, outcome):
        messages = [
            {"role": "system", "content": "Use brackets."},
            {"role": "user", "content": "Try [guess]."},
        ]
        accepted = []
        for reply in replies:
            word = (re.findall(r"\[(\w+)\]", reply) or [""])[0].lower()
            response = "You attempted an invalid move."
            if word in WORDS and word not in accepted:
                accepted.append(word)
                response = f"{' '.join(word.upper())}\nX X G Y X\nYou have 2 guesses left."
            messages += [{"role": "assistant", "content": reply}, {"role": "user", "content": response}]
        messages.pop()
        trace = {
            "agent": {"config": {"model": "org/small"}, "name": "player"},
            "task": {"data": {"info": {"game": "Wordle-v0", "seed": 3}}},
            "nodes": [{"message": message} for message in messages],
            "rewards": {"game_reward": {"score": score, "weight": 1.0}},
            # It is true of any partial reward.
            "passed": score > 0,
            "info": {"game_outcome": outcome},
        }
        return json.dumps({"ok": True, "traces": [trace]}) + "\n"

    six = [f"I think\n[{word}], not [plate]" for word in SIX.split()]
    won = "Congratulations! You guessed the word correctly!"
    episodes = [
        format_episode(["[CRANE]", "adieu", "[crane]", "[slate]"], 1.0, won),
        format_episode(six, 1.0, won),
        format_episode(six, 0.4, "The turn limit has been reached.\nThe secret word was: **hoist**."),
        format_episode(["[crane]", "[slate]"], 0.2, "Invalid Move: You have already guessed 'slate' before."),
    ]
    write(tmp_path, {"outputs/a1/traces.jsonl": "".join(episodes), "outputs/a1/configs/eval.json": {"n": 2}})
    (*games, aborted), _ = read_files(tmp_path, recipe("verifiers"))
    assert summary(games) == f"crane slate = slate; {SIX} = about; {SIX} = hoist"
    assert (games[0].player, games[0].refused) == ("org/small", [(1, None), (1, None)])
    assert "did not win" in aborted.error


def test_the_recipe_for_clembench(tmp_path):
    data = {
        "player_1": "m1",
        "target_word": "plate",
        "turns_guess_feedback": [["crane", "c<red>"], ["slate", "s<red>"]],
        "turns_req_count": [1, 2],
        "guesser retry count": 0,
        "game_final_status": "LOSS",
        "use_clue": False,
    }
    turns = [
        [{"action": {"content": "guess: crane"}}],
        [{"action": {}}, {"action": {"data_for_computation": data}}],
    ]
    write(
        tmp_path,
        {
            f"results/m1/{game}/0_high/episode_0/interactions.json": {"turns": turns}
            for game in ("wordle", "taboo")
        },
    )
    (game,), notices = read_files(tmp_path, recipe("clembench"))
    assert (game.player, game.guesses, game.answer, notices) == ("m1", ["crane", "slate"], "plate", [])


def test_the_recipe_for_a_page_a_game(tmp_path):
    state = json.dumps({"solution": "plate", "hardMode": True}, indent=2)
    page = f'---\ndate: 2024-03-01T21:21:36-08:00\nwords: ["false","slate"]\nstate: {state}\n---\n'
    write(tmp_path, {"content/w/2024-03-01/index.md": page, "content/w/2024-03-01/guest.json": {}})
    (game,), _ = read_files(tmp_path, recipe("A page a game"))
    assert game[1:7] == (MARCH, ["false", "slate"], "plate", None, None, "hard")


def test_the_recipe_for_prose(tmp_path):
    write(tmp_path, {"games.md": "A `word` = a guess.\n\n* 9: `SLATE=..a.. CAROM=Ca.O.` *includes* `COCOA`"})
    assert summary(read_files(tmp_path, recipe("Games within prose"))[0]) == COCOA


def test_the_recipe_for_a_chat(tmp_path):
    write(
        tmp_path,
        {"chat.txt": "01/03/2024, 08:16 - Robin: slate carom cocoa = cocoa"},
    )
    (game,), _ = read_files(tmp_path, recipe("A chat"))
    assert (game.player, game.date, game.answer) == ("Robin", MARCH, "cocoa")
