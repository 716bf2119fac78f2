"""`puzzlemill.solve` and `wordle_helper` keep their words in the cache of the quick commands."""

import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial

import pytest

import puzzlemill
from benchmarks.runs import PUZZLEMILL, from_files, write_config

BOARD = "abc-def-ghi-jkl"


@pytest.fixture
def config(tmp_path):
    (tmp_path / "words.txt").write_text("adgjbe\nehkcfil\n")
    (tmp_path / "own.json").write_text(f'{{"sides": "{BOARD}", "dictionary": ["adgjbeh", "hkcfil"]}}')
    sections = {
        "dictionaries": from_files(words="words.txt"),
        "wordle": {"six": {"guesses": "words", "length": 6}},
        "letterboxed": {"archive": {"puzzles": "own.json", "dictionary": "words"}},
    }
    write_config(tmp_path, sections)
    time.sleep(0.02)  # an input that has just changed is not cached
    return tmp_path / "config.yaml"


def test_solve_follows_an_edited_word_list_and_shares_no_result(config):
    puzzlemill.solve(BOARD, config=config).best_solution.clear()
    assert puzzlemill.solve(BOARD, reject="adgjbe", config=config).status == "unsolved"
    assert puzzlemill.solve(BOARD, config=config).best_solution == ["adgjbe", "ehkcfil"]
    config.with_name("words.txt").write_text("adgjbe\nekhcfil\n")
    assert puzzlemill.solve(BOARD, config=config).best_solution == ["adgjbe", "ekhcfil"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_solve_works_in_a_forked_worker(config):
    solve = partial(puzzlemill.solve, config=config)
    solve(BOARD)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        results = pool.map_async(solve, [BOARD, config.with_name("own.json")]).get(timeout=120)
    assert [result.best_solution for result in results] == [["adgjbe", "ehkcfil"], ["adgjbeh", "hkcfil"]]


@pytest.mark.parametrize(
    ("arguments", "expected", "module"),
    [(["solve", BOARD], "adgjbe ehkcfil", "polars"), (["filter", "zzzzzz"], "ADGJBE", "numpy")],
)
def test_a_repeated_command_skips_heavy_imports(config, arguments, expected, module):
    environment = {name: value for name, value in os.environ.items() if name != "DICT_FILE"}
    command = [sys.executable, "-X", "importtime", *PUZZLEMILL[1:], *arguments]
    for is_cached in (False, True):
        process = subprocess.run(
            command,
            cwd=config.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert process.stdout.splitlines()[0] == expected
        assert (f" {module}\n" in process.stderr) != is_cached
