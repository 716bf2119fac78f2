"""`puzzlemill opener`."""

import json

import pytest

from tests import obvious
from tests.projects import configure, write_config, write_sample
from tests.test_commands import TWIN


def run_opener(cli, directory, *arguments):
    status, out, err = cli(directory, "opener", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


@pytest.mark.parametrize(("mode", "opener"), [("normal", "crane"), ("hard", "clomp")])
def test_the_figures_and_second_guesses_equal_brute_force(cli, built, mode, opener):
    twin = obvious.Wordle(TWIN.guesses, TWIN.weights, mode)
    found, count = run_opener(cli, built, opener.upper(), *["--hard"] * (mode == "hard")), len(twin.answers)
    own, least = twin.cost(opener, 6) / count, twin.least_cost(twin.answers, twin.guesses, 6) / count
    assert (found["expected_guesses"], found["cost"]) == pytest.approx((own, own - least), abs=1e-7)
    assert twin.cost(found["recommended"], 6) / count == pytest.approx(least)
    assert (found["safe"], found["exact"], found["loss_probability"]) == (True, True, 0)
    probabilities = [row["probability"] for row in found["second_guesses"]]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1 - (opener in twin.answers) / count)
    for row in found["second_guesses"]:
        left = tuple(word for word in twin.answers if obvious.feedback(opener, word) == row["feedback"])
        legal = obvious.still_legal(twin.guesses, opener, row["feedback"], mode)
        assert row["word"] in legal and row["candidate_count"] == len(left)
        assert twin.cost(row["word"], 5, left, legal) == twin.least_cost(left, legal, 5)


def test_an_opener_that_may_lose_has_its_figures_without_a_turn_limit(cli, tmp_path):
    write_sample(tmp_path)
    configure(tmp_path, "wordle.five.max_guesses", 2)
    found, count = run_opener(cli, tmp_path, "fuzzy"), len(TWIN.answers)
    assert (found["safe"], found["exact"]) == (False, True)
    assert found["expected_guesses"] == pytest.approx(TWIN.cost("fuzzy", 8) / count)
    # A second guess wins one answer of its group at most.
    assert 1 >= found["loss_probability"] >= 1 - len(TWIN.branches("fuzzy", TWIN.answers)) / count - 1e-9
    for row in found["second_guesses"]:
        won_count = row["word"] in TWIN.answers and obvious.feedback("fuzzy", row["word"]) == row["feedback"]
        assert row["loss_probability"] == pytest.approx(1 - won_count / row["candidate_count"])
    output = cli(tmp_path, "opener", "fuzzy")[1]
    assert "and no turn limit" in output and "may run out of turns (" in output


@pytest.mark.parametrize(("name", "row_start"), [("sheet.md", "| ⬛"), ("sheet.HTML", "<li>")])
def test_a_sheet_lists_the_second_guesses_in_order(cli, built, tmp_path, name, row_start):
    rows = run_opener(cli, built, "fuzzy", "--output", tmp_path / name)["second_guesses"]
    lines = (tmp_path / name).read_text().replace("| 🟩", "| ⬛").replace("| 🟨", "| ⬛").splitlines()
    lines = [line for line in lines if line.startswith(row_start)]
    assert len(rows) > 2 and all(row["word"].upper() in line for row, line in zip(rows, lines, strict=True))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sheet.md", [r"after \&LT12", r"| 2\*3\*4 |", r"| \_1\_2\_ |", r"| 3\`4\`3 |", r"| \~\~1\~\~ |"]),
        ("sheet.html", ["<h1>Second guesses after &amp;LT12</h1>", "<p>&amp;LT12: ", ">&amp;</span>"]),
    ],
)
def test_words_with_markup_characters_stay_text(cli, tmp_path, name, expected):
    (tmp_path / "words.txt").write_text("2*3*4\n&lt12\n_1_2_\n3`4`3\n~~1~~\n")
    dictionary = {"sources": [{"file": "words.txt"}], "alphabet": list("1234*&_`~")}
    write_config(tmp_path, {"dictionaries": {"words": dictionary}, "wordle": {"game": {"guesses": "words"}}})
    run_opener(cli, tmp_path, "&lt12", "--output", tmp_path / name)
    text = (tmp_path / name).read_text()
    assert [fragment for fragment in expected if fragment not in text] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zzzzz"], "not among the game's guesses"),
        (["cat"], "has 3 letters"),
        (["crane", "--output", "sheet.pdf"], "must end in .md or .html"),
        (["crane", "--output", "."], "is a directory"),
    ],
)
def test_bad_input_is_named(cli, built, arguments, message):
    status, _, err = cli(built, "opener", *arguments)
    assert status == 2 and message in err
