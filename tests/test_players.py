"""What `suggest` and `filter` do with clues as players give them."""

import itertools
import json
import random
from dataclasses import replace

import numpy as np
import pytest

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.advice import advise
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.clues import contradiction, join_clues, parse_clue, parse_played
from puzzlemill.wordle.rules import Clue
from puzzlemill.words.spelling import Spelling
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES

LISTED = sorted(ANSWERS.split())
GAME = Game(sorted({*LISTED, *EXTRA_GUESSES.split()}), LISTED, np.ones(len(LISTED)))
COCOA = [Clue("slate", "00100"), Clue("carom", "21020"), Clue("cocoa", "22222")]
GRID = "⬛⬛🟨⬛⬛\n🟩🟨⬛🟩⬛\n🟩🟩🟩🟩🟩"


def as_json(cli, folder, *arguments):
    status, out, err = cli(folder, *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def test_clues_contradict_only_if_no_string_fits():
    chance, verdicts = random.Random(0), set()
    strings = ["".join(letters) for letters in itertools.product("abcz", repeat=4)]
    guesses = [string for string in strings if "z" not in string]
    for _ in range(1500):
        played = chance.sample(guesses, chance.randint(2, 3))
        clues = [Clue(guess, obvious.feedback(guess, chance.choice(strings))) for guess in played]
        possible = any(all(obvious.feedback(g, string) == p for g, p in clues) for string in strings)
        assert (contradiction(clues) is None) == possible, clues
        verdicts.add(possible)
    assert verdicts == {True, False}


def test_a_word_that_the_list_lacks_is_no_contradiction():
    with pytest.raises(InputError, match=r"none of the game's words fits .*its list lacks the answer"):
        advise(Analyzer(GAME), [Clue("salet", "00002"), Clue("groin", "22010")])


def test_suggest_falls_back_on_past_answers_before_other_words():
    weights = np.array([float(word not in ("slate", "stale")) for word in LISTED])
    before = np.array([3.0 if word == "slate" else 1.0 for word in LISTED])
    game = replace(GAME, weights=weights, weights_before_past=before)
    advice = advise(Analyzer(game), [Clue("lawns", "11001")])
    assert advice.answers == {"slate": 0.75, "stale": 0.25}
    assert advice.notices == ["only past answers fit, so they are taken as possible again"]


def test_unlisted_words_keep_their_weights():
    weights = np.array([4.0 if word == "fuzzy" else 1.0 for word in GAME.guesses])
    advice = advise(Analyzer(replace(GAME, guess_weights=weights)), [Clue("fxzzy", "20222")])
    assert advice.answers == {"fuzzy": 0.8, "fizzy": 0.2}


def test_suggest_obeys_the_size_limits(monkeypatch):
    cells = len(GAME.guesses) * len(LISTED)
    monkeypatch.setattr(limits, "SEARCH_CELLS", limits.Limit("cells", cells - 1))
    assert {s.expected_turns for s in advise(Analyzer(GAME), []).suggestions} == {None}
    monkeypatch.setattr(limits, "MATRIX_CELLS", limits.Limit("cells", cells - 1))
    with pytest.raises(InputError, match="over the limit"):
        advise(Analyzer(GAME), [])
    assert advise(Analyzer(GAME), COCOA[:1]).suggestions[0].expected_turns


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_a_mode_can_be_asked_for(cli, built, mode):
    legal = obvious.still_legal(tuple(GAME.guesses), "stage", "01010", mode)
    suggested = as_json(cli, built, "suggest", "stage:01010", f"--{mode}", "--top", 99)["suggestions"]
    assert {s["word"] for s in suggested} == set(legal) - {"stage", "sight"}  # which tell nothing
    assert as_json(cli, built, "suggest", "stage:01010")["suggestions"][0]["word"] not in legal


@pytest.mark.parametrize(
    "text",
    [
        "slate carom cocoa",
        "SLATE, CAROM, COCOA",
        "slate:00100 carom=gybgb cocoa",
        "slate 00100 carom 21020 cocoa 22222",
        "slate bbybb carom gybgb cocoa ggggg",
        "slate:⬛⬛🟨⬛⬛ carom: 🟩🟨⬛🟩⬛ cocoa:22222",
        f"slate carom cocoa Wordle 1,234 3/6*\n\n{GRID}",
        f"Wordle 1 234 3/6\r\n{GRID}\n#Wordle1234 https://example.org/a slate carom cocoa",
        f"slate carom cocoa Wordle 1,000 🎉 3/6 {GRID}".replace("⬛", "⬜\ufe0f"),
        "⬛⬛🟦⬛⬛ slate\n🟧🟦⬛🟧⬛ carom\n🟧🟧🟧🟧🟧cocoa",
        "slate carom cocoa " + GRID.replace("\n", ""),
        "slate xxyxx carom GY.G. cocoa ggggg",
        "2024-03-01: slate -> carom > cocoa 3/6",
        "slate carom cocoa = cocoa",
        f"slate carom cocoa Wordle #1234 3/6\n{GRID}\n\nWordleBot\nSkill 92/99\nLuck 55/99",
        "⬛⬛🟨⬛⬛ ||SLATE||\n🟩🟨⬛🟩⬛ >!CAROM!<\n🟩🟩🟩🟩🟩 ||COCOA||",
        "slate carom cocoa "
        + GRID.replace("⬛", ":black_large_square:")
        .replace("🟨", ":large_yellow_square:")
        .replace("🟩", ":green_square:"),
    ],
)
def test_a_game_as_players_paste_it(text):
    assert parse_played(text, None, Spelling(), 5) == (COCOA, "cocoa")


@pytest.mark.parametrize(
    "text",
    [
        "slate⬛⬛🟨⬛⬛ carom🟩🟨⬛🟩⬛",
        f"slate carom {GRID[:11]}",
        f"slate, carom Wordle 1,234 X/6\n\n{GRID[:11]}",
        "⬛⬛🟨⬛⬛ ||slate||\n🟩🟨⬛🟩⬛ ||carom||",
        "slate:bbybb,carom:gybgb",
        "slate ⬛ ⬛ 🟨 ⬛ ⬛ carom:21020",
    ],
)
def test_suggest_and_filter_take_what_review_does(cli, built, text):
    assert [parse_clue(clue, Spelling()) for clue in join_clues([text])] == COCOA[:2]
    assert as_json(cli, built, "suggest", text)["answers"] == [{"word": "cocoa", "probability": 1}]


def test_guesses_without_feedback_are_named(cli, built):
    assert "'slate' has no feedback" in cli(built, "suggest", "slate", "carom")[2]
    assert "'h' is no colour" in cli(built, "suggest", "slate", "bbhbb")[2]


@pytest.mark.parametrize(
    ("text", "answer", "message"),
    [
        (f"slate cocoa {GRID}", None, "2 guesses need 10 tiles, and 15 are given"),
        (f"carom slate cocoa {GRID}", None, "carom:00100 does not fit the answer 'cocoa'"),
        (GRID, None, "give the guesses that were played, beside their grid"),
        ("slate carom:21020", None, "the feedback of every guess, or the answer"),
        ("slate carom Wordle 1,234 X/6", None, "X/6 says that the game was lost"),
        ("slate cocoa Wordle 1,234 3/6", None, "3/6 does not fit the guesses slate cocoa"),
        ("slate carom 2/6", "cocoa", "2/6 does not fit"),
        ("slate:00100", "might", "does not fit the answer 'might'"),
    ],
)
def test_a_grid_that_does_not_match_is_refused(text, answer, message):
    with pytest.raises(InputError, match=message):
        parse_played(text, answer, Spelling(), 5)
