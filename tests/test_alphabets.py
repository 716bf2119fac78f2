import io
import json
import random
import sys

import numpy as np
import polars as pl
import pytest

import puzzlemill
from benchmarks.runs import write_config
from puzzlemill.cli.display import tiles
from puzzlemill.cli.filter import main as wordle_helper
from puzzlemill.report.excerpts import PageLimits
from puzzlemill.report.game_data import game_data
from puzzlemill.store.pinned import Pinned
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.rules import Clue, feedback, legal_words
from puzzlemill.words.spelling import Spelling
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly

WELSH = ["ch", "dd", "ff", "ng", "ll", "ph", "rh", "th"]


@pytest.mark.parametrize(
    ("language", "alphabet", "typed", "spelt", "shown"),
    [
        ("nl", ["ij"], "IJSJE", "ijsje", "ij s j e"),
        ("nl", ["IJ"], "Ĳsje", "ijsje", "ij s j e"),
        ("cy", WELSH, "Llanelli", "llanelli", "ll a n e ll i"),
        ("hu", ["dz", "dzs", "zs"], "dzsem", "dzsem", "dzs e m"),
        ("en", ["'"], "TA’AM", "ta'am", "t a ' a m"),
        ("fr", ["ç"], "Façadé", "façade", "f a ç a d e"),
        ("ta", "graphemes", "வணக்கம்", "வணக்கம்", "வ ண க் க ம்"),
        ("ko", "code_points", "사람", "사람", "ㅅ ㅏ ㄹ ㅏ ㅁ"),
        ("ko", "code_points", "ㅅㅏㄹㅏㅁ", "사람", "ㅅ ㅏ ㄹ ㅏ ㅁ"),
        ("ko", None, "사람", "사람", "사 람"),
        ("he", None, "שלומ", "שלום", "ש ל ו ם"),
        ("he", None, "שָׁלוֹם", "שלום", "ש ל ו ם"),
        ("he", None, "סירופ", "סירופ", "ס י ר ו פ"),
        ("he", None, "כספ", "כסף", "כ ס ף"),
        ("el", None, "ΣΟΦΟΣ", "σοφος", "σ ο φ ο ς"),
    ],
)
def test_tiles_and_spelling(language, alphabet, typed, spelt, shown):
    spelling = Spelling(language, alphabet=alphabet)
    assert spelling.normalise(typed) == spelling.normalise(spelling.upper(spelt)) == spelt
    assert spelling.is_word(typed)
    assert spelling.alphabet.shown(spelt) == shown.split()
    assert spelling.alphabet.length(spelt) == len(shown.split())


@pytest.mark.parametrize(
    ("language", "alphabet", "guess", "answer", "pattern"),
    [
        ("nl", ["ij"], "ijsje", "jsije", "1212"),
        ("cy", WELSH, "llal", "lall", "121"),
        ("ko", "code_points", "사람", "마술", "12101"),
        ("he", None, "מלון", "שלום", "1220"),
        ("el", None, "σαλα", "λαος", "1210"),
    ],
)
def test_feedback_goes_by_tiles(language, alphabet, guess, answer, pattern):
    assert puzzlemill.feedback(guess, answer, language=language, alphabet=alphabet) == pattern


def test_matrix_and_modes_equal_those_of_words_with_a_letter_for_each_tile():
    chance, alphabet = random.Random(0), Spelling("cy", alphabet=["ll", "l'", "'"]).alphabet
    spelt = {"a": "a", "b": "l", "c": "ll", "d": "l'", "e": "'"}
    short = {"".join(chance.choices("abcde", k=4)) for _ in range(150)}
    short_of = {
        "".join(map(spelt.get, twin)): twin
        for twin in sorted(short)
        if "b" not in twin.replace("ba", "")[:-1]
    }
    words = list(short_of)
    expected = [[obvious.feedback(short_of[guess], short_of[answer]) for answer in words] for guess in words]
    assert [[feedback(guess, answer, alphabet) for answer in words] for guess in words] == expected
    codes = np.concatenate(list(feedback_blocks(words, words, alphabet=alphabet)))
    assert codes.tolist() == [[int(pattern, 3) for pattern in row] for row in expected]
    for mode in ("hard", "strict"):
        for guess, row in zip(words, expected, strict=True):
            legal = legal_words(words, [Clue(guess, row[7])], mode, alphabet)
            assert [short_of[w] for w in legal] == legal_words(
                [*short_of.values()], [Clue(short_of[guess], row[7])], mode
            )


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """A game with every stage, and the same with the tile ij for each i, which keeps the words in order."""
    folder, dictionaries, games = tmp_path_factory.mktemp("twins"), {}, {}
    for name, i, alphabet in (("tiled", "ij", ["ij"]), ("plain", "i", None)):
        past, played = folder / f"{name}.csv", folder / name / "log.txt"
        played.parent.mkdir()
        past.write_text(f"date,word\n2024-01-01,n{i}ght\n2024-01-02,{i}deal\n")
        played.write_text("2024-03-01 adieu skill\nadieu light = might\n".replace("i", i))
        dictionaries[name] = {"sources": [EXTRA_GUESSES.replace("i", i).split()], "alphabet": alphabet}
        dictionaries[f"{name}_answers"] = {"sources": [ANSWERS.replace("i", i).split()]}
        games[name] = {
            "guesses": name,
            "answers": f"{name}_answers",
            "past_answers": {"file": past.name, "weight": 0.5},
            "backtest": {},
            "reviews": f"{name}/log.txt",
            "depth": {"openers": 6},
            "openings": {"top": 3},
            "guarantee": 2,
            "multi_board": {"boards": [2], "openers": 1, "games": 10},
            "simulate": {"greedy": ["false", f"ad{i}eu sk{i}ll"], "optimal": [f"l{i}ght"]},
        }
    write_config(folder, {"dictionaries": dictionaries, "wordle": games})
    build_directly(folder)
    return folder


def test_every_table_equals_that_of_the_game_with_one_letter_for_the_tile(twins):
    filled = 0
    for table in (twins / "artifacts/wordle/plain").glob("*.parquet"):
        found, expected = (
            pl.read_parquet(table.parents[1] / game / table.name) for game in ("tiled", "plain")
        )
        assert str(found.rows()).replace("ij", "i") == str(expected.rows()), table.name
        filled += len(expected) > 0
    assert filled >= 13


@pytest.mark.parametrize(
    "command",
    [
        "suggest {adieu}:00100 --json",
        "suggest {light}:02222 --hard --json",
        "review {adieu} {light} {might} --hard --json",
        "review {game}/log.txt --json",
        "suggest {light}:02222,00000 --json",
        "review {adieu}:00100 {light}:02222 --json",
        "verify artifacts/wordle/{game}/trees/greedy-false.txt --json",
    ],
)
def test_commands_equal_those_of_that_game(twins, cli, command):
    def run(game, i):
        words = {word: word.replace("i", i) for word in ("adieu", "light", "might")}
        return cli(twins, *command.format(game=game, **words).split(), "--game", game)

    found, expected = run("tiled", "ij"), run("plain", "i")
    assert found[0] == expected[0] == 0
    assert json.loads(found[1].replace("ij", "i")) == json.loads(expected[1])


def test_the_matrix_view_and_the_report_go_by_tiles(twins, cli):
    query = "SELECT pattern FROM matrix WHERE guess = 'adijeu' AND answer = 'lijght'"
    assert cli(twins, "query", query)[1].split()[-1] == "00100"
    shown = game_data(Pinned(twins / "artifacts"), "tiled", [], PageLimits())
    assert shown["tiles"]["mijght"] == ["m", "ij", "g", "h", "t"]
    assert {len(shown["tiles"].get(word, word)) for word in shown["entropy"]["columns"]["opener"]} == {5}


def test_a_wrong_length_shows_the_tiles(twins, cli):
    status, _, message = cli(twins, "suggest", "ijsje:00000")
    assert status == 2
    assert "'ijsje' has 4 tiles (ij s j e), and the game's words have 5" in message


def test_a_terminal_shows_a_square_for_each_tile(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert tiles("ijsje", "0120", Spelling("nl", alphabet=["ij"])).plain == " IJ  S  J  E "


def write_game(folder, words, length=5, **spelling):
    (folder / "words.txt").write_text("\n".join(words.split()), "utf-8")
    dictionary = {"sources": [{"file": "words.txt"}], **spelling}
    write_config(
        folder, {"dictionaries": {"d": dictionary}, "wordle": {"g": {"guesses": "d", "length": length}}}
    )


@pytest.mark.parametrize(
    ("words", "spelling", "arguments", "printed"),
    [
        ("ta'am ma'am taams", {"alphabet": ["'"]}, "-g 2345 ba'am", "MA'AM TA'AM"),
        ("사람 바람 마술 사", {"language": "ko", "alphabet": "code_points"}, "가람:02222", "바람 사람"),
        ("வணக்கம் மரம் பழக்கம்", {"language": "ta", "alphabet": "graphemes"}, "தயக்கம்:00222", "பழக்கம் வணக்கம்"),
        ("שלומ מלון חלום", {"language": "he", "length": 4}, "מלון:1220", "חלום שלום"),
        ("lijst jijst ijsje", {"alphabet": ["ij"], "length": 4}, "--rank -g 234 rijst", "JIJST LIJST"),
    ],
)
def test_filter_from_the_game_and_from_a_pipe(
    tmp_path, monkeypatch, capsys, words, spelling, arguments, printed
):
    write_game(tmp_path, words, **spelling)
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "words.txt").open() as piped:
        for stdin in (None, io.TextIOWrapper(piped.buffer)):
            monkeypatch.setattr("sys.stdin", stdin)
            wordle_helper(arguments.split())
            assert capsys.readouterr().out.split() == printed.split()


@pytest.mark.parametrize(
    ("guesses", "answers", "message"),
    [
        (None, ["ij"], "the same `alphabet:`"),
        (["'"], None, "the same `alphabet:`"),
        ("ij", None, "give a list such as [ij]"),
        (["a:"], None, "cannot be a tile"),
    ],
)
def test_alphabets_that_cannot_work_are_refused(tmp_path, cli, guesses, answers, message):
    dictionaries = {
        name: {"alphabet": alphabet, "sources": [["lijst"]]}
        for name, alphabet in (("g", guesses), ("a", answers))
    }
    write_config(tmp_path, {"dictionaries": dictionaries, "wordle": {"w": {"guesses": "g", "answers": "a"}}})
    status, _, said = cli(tmp_path, "suggest")
    assert (status, message in said) == (2, True), said


def test_letter_boxed_takes_a_final_letter_for_its_usual_form(tmp_path):
    dictionary = {"language": "he", "sources": [["אדזיבהחם", "מגוטכ"]]}
    archive = {"puzzles": "none.txt", "dictionary": "d"}
    write_config(tmp_path, {"dictionaries": {"d": dictionary}, "letterboxed": {"a": archive}})
    solved = puzzlemill.solve(["אבג", "דהו", "זחט", "יכם"], config=tmp_path / "config.yaml")
    assert [list(solution.words) for solution in solved.solutions] == [["אדזיבהחמ", "מגוטכ"]]
