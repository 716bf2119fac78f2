import pytest

from benchmarks.acceptance import calibration, solved, success_rates
from benchmarks.english import english_with
from benchmarks.reference import csv_rows, reference_puzzles
from puzzlemill.config.loading import default_config
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.learning import learn
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.letterboxed.solver import solve_one
from puzzlemill.words.dictionary import build_dictionary
from tests.test_letterboxed_solver import tables, vocabulary


def test_known_counts_with_wordfreq():
    words = build_dictionary(default_config().dictionaries["wordfreq_english"]).frame
    lexicon = Lexicon(words, SolvingSettings().order)
    expected = {
        "yob-trd-als-ing": (2, 13),
        "fbe-ina-clo-rtv": (2, 102),
        "vmt-ldb-hro-euw": (2, 10),
        "zoc-hmu-ykt-rje": (3, 1),
    }
    found = {
        board: solve_one(tuple(board.split("-")), lexicon, SolvingSettings(), [], []) for board in expected
    }
    assert {board: (s.fewest_words, s.solution_count) for board, s in found.items()} == expected
    assert ["blog", "grandiosity"] in [solution.words for solution in found["yob-trd-als-ing"].solutions]


@pytest.mark.usefixtures("reference")
def test_reference_puzzles_under_their_own_lists():
    puzzles, solutions = tables(reference_puzzles(), vocabulary([]))
    expected = {row["date"]: int(row["pairs"]) for row in csv_rows("letterboxed/expected_pairs.csv")}
    assert {str(day): count for day, count in puzzles["date", "solution_count"].iter_rows()} == expected
    assert len(solutions) == 36_881
    assert solutions["accepted"].all()


@pytest.mark.usefixtures("reference")
def test_best_solution_is_accepted_on_later_puzzles():
    words = build_dictionary(english_with()).frame.select("word", "zipf", "confidence")
    later = reference_puzzles(2025)
    puzzles, solutions = solved(words, later)
    assert success_rates(puzzles)[0] >= 0.965
    assert (puzzles["tries"] == 0).to_list() == puzzles["best_accepted"].to_list()
    assert calibration(solutions, 0.85, 0.95)[2] == pytest.approx(0.9, abs=0.04)
    assert success_rates(solved(learn(words, reference_puzzles(2024), lambda _: 0), later)[0])[0] >= 0.98
