import io

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.matrix_file import read_matrix, write_matrix
from puzzlemill.wordle.playing.clues import checked, clue_from_positions, join_clues, parse_clue
from puzzlemill.wordle.rules import Clue, feedback, is_legal, pattern_of
from puzzlemill.words.spelling import Spelling
from tests import obvious


@pytest.mark.parametrize(
    "case",
    [
        "adieu ideal 12110",
        "speed abide 00101",
        "error elder 20002",
        "spasm stage 20200",
        "added dread 11012",
        "label skill 10002",
        "sease essay 11110",
        "cecum cynic 20100",
    ],
)
def test_known_feedback(case):
    guess, answer, pattern = case.split()
    assert feedback(guess, answer) == obvious.feedback(guess, answer) == pattern
    assert next(feedback_blocks([guess], [answer])).item() == int(pattern, 3)


def test_hard_and_strict_modes():
    assert not is_legal("candy", [Clue("cecum", "20100")], "hard")
    assert not is_legal("slows", [Clue("alley", "01100")], "hard")
    assert is_legal("pagle", [Clue("tarse", "02001")], "hard")
    assert not is_legal("pagle", [Clue("tarse", "02001")], "strict")


@given(
    st.integers(3, 11).flatmap(
        lambda n: st.lists(st.text("abñя", min_size=n, max_size=n), min_size=1, max_size=40)
    )
)
def test_matrix_equals_plain_feedback_at_every_length(words):
    expected = [[int(obvious.feedback(guess, answer), 3) for answer in words] for guess in words]
    assert np.concatenate(list(feedback_blocks(words, words))).tolist() == expected


def test_stored_matrix_opens_in_other_tools(tmp_path):
    words = [f"{number:011b}".replace("0", "a").replace("1", "b") for number in range(300)]
    file = io.BytesIO()
    write_matrix(file, words, len(words), feedback_blocks(words, words, threads=2), {})
    (path := tmp_path / "feedback.parquet").write_bytes(file.getvalue())
    expected = [[int(obvious.feedback(guess, answer), 3) for answer in words] for guess in words]
    assert read_matrix(file).tolist() == pl.read_parquet(path)["codes"].to_list() == expected
    assert duckdb.sql(f"SELECT codes[300] FROM '{path}' WHERE guess = '{words[299]}'").fetchall() == [
        (3**11 - 1,)
    ]


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "aaab", "abba", "aaaa"])
def test_feedback_is_refused_just_when_no_word_gives_it(guess):
    words = ("".join("abcdz"[digit] for digit in digits) for digits in np.ndindex(5, 5, 5, 5))
    possible, accepted = {obvious.feedback(guess, word) for word in words}, set()
    for code in range(81):
        try:
            accepted.add(checked(Clue(guess, pattern_of(code, 4))).pattern)
        except InputError:
            continue
    assert accepted == possible


@pytest.mark.parametrize(
    "typed", ["slate:00102", "SLATE:bbYbg", "slate ⬛⬜️🟨⬛🟩", "slate: ⬛ ⬛ 🟦 ⬛ 🟧", "slate=..y.g"]
)
def test_ways_to_type_a_clue(typed):
    assert [parse_clue(clue, Spelling()) for clue in join_clues(typed.split())] == [Clue("slate", "00102")]


def test_positions_in_long_words():
    assert clue_from_positions("abcdefghijk", ["1,10"], ["11", "23"]).pattern == "21100000021"
