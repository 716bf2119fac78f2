import itertools
import math
import os
import random
import re
import subprocess
import sys
from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.archives.shards import cut_into_shards
from puzzlemill.letterboxed.archives.tables import solve_shard
from puzzlemill.letterboxed.engine.chains import solve_boards
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.learning import learn, overrule
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.letterboxed.solver import solve_one
from tests import obvious

BOARD = ("abc", "def", "ghi", "jkl")


def vocabulary(words):
    """From words, or from words with their confidence and Zipf frequency."""
    rated = words if isinstance(words, dict) else dict.fromkeys(words, (1.0, 3.0))
    rows = [(word, zipf, confidence) for word, (confidence, zipf) in rated.items()]
    return pl.DataFrame(rows, {"word": pl.String, "zipf": pl.Float64, "confidence": pl.Float64}, orient="row")


def solve(words, board=BOARD, reject=(), played=(), length=None, **options):
    settings = SolvingSettings(**options)
    return solve_one(board, Lexicon(vocabulary(words), settings.order), settings, reject, played, length)


def tables(puzzles, words, **options):
    batches = solve_shard(pl.concat(cut_into_shards(puzzles, 1000)), words, SolvingSettings(**options))
    return [pl.concat(parts) for parts in zip(*batches, strict=True)]


@st.composite
def puzzles(draw):
    """A board with a long walk over it cut into words, and some words at random."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    count, size = draw(st.sampled_from([(2, 2), (3, 2), (4, 2), (4, 3), (3, 5), (7, 1), (5, 4)]))
    letters = rng.sample("abcdefghijklmnопрстуфñé", count * size)
    board = tuple("".join(letters[start::count]) for start in range(count))
    walk, step = letters + letters[:2], rng.randint(2, len(letters))
    words = {"".join(walk[start : start + step + 1]) for start in range(0, len(letters), step)}
    for word in sorted(words) * 2:
        words.add(word[0] + "".join(rng.sample(word[1:], len(word) - 1)) + rng.choice(["", word[-1]]))
    words |= {"".join(rng.choices([*letters, "z"], k=rng.randint(2, 7))) for _ in range(rng.randint(0, 30))}
    return board, {word: (math.exp(-rng.randint(0, 2) / 10), rng.randint(2, 4)) for word in sorted(words)}


@settings(max_examples=300)
@given(
    puzzles(),
    st.sampled_from([1, 2, 3, 4, 6, 6]),
    st.sampled_from([1, 3, 1000]),
    st.permutations(["confidence", "common", "short"]),
)
def test_equals_brute_force(puzzle, max_words, keep, order):
    board, words = puzzle

    def rank(chain):
        costs = {
            "confidence": round(-sum(math.log(words[word][0]) for word in chain), 6),
            "common": -sum(words[word][1] for word in chain),
            "short": len("".join(chain)),
        }
        return [costs[criterion] for criterion in order], chain

    expected = sorted(obvious.fewest_word_chains(words, board, max_words), key=rank)
    solved = solve(words, board, max_words=max_words, keep=keep, order=order)
    assert (solved.status, solved.solution_count) == ("solved" if expected else "unsolved", len(expected))
    assert [solution.words for solution in solved.solutions] == expected[:keep]
    if not expected:
        unheld = sorted(set("".join(board)) - set("".join(obvious.playable(words, board))))
        assert re.findall("'(.)'", solved.why_unsolved) == unheld
        assert (f"max_words ({max_words})" in solved.why_unsolved) == (not unheld)
    elif len(solved.best_solution) == solved.fewest_words:
        assert solved.difficulty == pytest.approx(obvious.difficulty(expected, words), abs=6e-4)
    for solution in solved.solutions:
        assert solution.confidence == pytest.approx(math.prod(words[word][0] for word in solution.words))
        joined = solution.words[0][0] + "".join(word[1:] for word in solution.words)
        assert solution.perfect == (len(joined) == len(set(joined)))


@pytest.mark.parametrize("initial_slots", [16, 8192])
def test_many_words_in_a_large_alphabet_equal_brute_force(monkeypatch, initial_slots):
    """Moves span several 64-bit blocks, letters 32 apart share a bit, and the hash table may grow."""
    monkeypatch.setattr("puzzlemill.letterboxed.engine.batches._INITIAL_SLOTS", initial_slots)
    rng, alphabet = random.Random(0), "abcdefghijklmnopqrstuvwxyzабвгдежзиклм"
    fewest_counts = set()
    for longest in (5, 6, 7, 8, 9):
        letters = rng.sample(alphabet[:6] + alphabet[32:], 12)
        board = tuple("".join(letters[start::4]) for start in range(4))
        words = {"".join(rng.sample(letters, rng.randint(3, longest))) for _ in range(500)} | {alphabet}
        assert len(obvious.playable(words, board)) > 128
        expected = obvious.fewest_word_chains(sorted(words), board, 3)
        expected.sort(key=lambda chain: (len("".join(chain)), chain))
        solved = solve(words, board, keep=50, order=["short"])
        assert solved.solution_count == len(expected)
        assert [solution.words for solution in solved.solutions] == expected[:50]
        fewest_counts.add(solved.fewest_words)
    assert {2, 3} <= fewest_counts


@given(puzzles())
def test_finishing_a_chain_equals_brute_force(puzzle):
    board, words = puzzle
    for first in [word for word in obvious.playable(words, board) if set(word) != set("".join(board))][:2]:
        solved = solve(words, board, played=[first], max_words=4, keep=1000)
        assert sorted(s.words for s in solved.solutions) == obvious.fewest_word_chains(
            words, board, 4, [first]
        )


@settings(max_examples=80)
@given(puzzles(), st.integers(1, 4), st.sampled_from([2, 10_000]), st.booleans())
def test_chains_of_a_given_length_equal_brute_force(puzzle, to_play, keep, is_begun):
    board, words = puzzle
    unfinishing = [word for word in obvious.playable(words, board) if set(word) != set("".join(board))]
    played = unfinishing[:is_begun]
    length = to_play + len(played)
    expected = obvious.chains_of_length(words, board, length, played)
    expected.sort(key=lambda chain: (len("".join(chain)), chain))
    solved = solve(words, board, played=played, length=length, keep=keep, order=["short"], max_words=1)
    assert solved.solution_count == len(expected)
    assert [solution.words for solution in solved.solutions] == expected[:keep]
    shortest = obvious.fewest_word_chains(words, board, to_play, played)
    assert solved.fewest_words == (len(shortest[0]) if shortest else None)


def test_kernels_run_as_plain_python():
    command = [sys.executable, "-c", f"from {__name__} import *; solve_in_plain_python()"]
    subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)


def solve_in_plain_python():
    """Over 64 words, so that the index uses a block's sign bit."""
    assert not hasattr(solve_boards, "py_func")
    rng, board = random.Random(0), ("ab", "cd", "ef", "gh")
    words = sorted({"".join(rng.sample("abcdefghz", rng.randint(3, 4))) for _ in range(200)})
    for length, expected in (
        (None, obvious.fewest_word_chains(words, board, 3)),
        (4, obvious.chains_of_length(words, board, 4)),
    ):
        solved = solve(words, board, length=length, keep=5, order=["short"])
        expected.sort(key=lambda chain: (len("".join(chain)), chain))
        assert solved.solution_count == len(expected) > 5
        assert [solution.words for solution in solved.solutions] == expected[:5]


def test_a_tiny_confidence_does_not_spill_into_the_criterion_above_it():
    words = {
        "adgjbe": (1e-60, 3),
        "ehkcfil": (1, 3),
        "aeadgjb": (1, 3),
        "behkcfil": (1, 3),
        "dadgjbe": (1, 3),
    }
    assert solve(words, order=["short", "confidence"]).solutions[0].words == ["adgjbe", "ehkcfil"]


def test_an_unsolved_puzzle_says_why():
    boards = [Puzzle(text, sides=text.split("-")) for text in ("abc-def-ghi-jkl", "abc-def-ghi-jqz")]
    solved, _ = tables(boards, vocabulary(["adg", "gjbe", "ehkcfil", "zjq"]), max_words=2)
    assert solved["status", "solution_count", "error", "why_unsolved"].rows() == [
        ("unsolved", 0, None, "no chain within max_words (2) uses every letter"),
        ("unsolved", 0, None, "no playable word holds 'c' or 'f' or 'h' or 'i' or 'q' or 'z'"),
    ]
    # A word that we lack may still have been played.
    assert solve(["ehkcfil"], played=["adgjbe"]).best_solution == ["adgjbe", "ehkcfil"]
    assert solve(["ehkcfi"], played=["adgjbe"]).why_unsolved == "no playable word holds 'l'"


def test_both_orders_count_and_short_words_do_not():
    assert [s.words for s in solve(["adgjbe", "ehkcfila"]).solutions] == [
        ["adgjbe", "ehkcfila"],
        ["ehkcfila", "adgjbe"],
    ]
    assert solve(["adgjbehkcfi", "il"]).status == "unsolved"


def test_a_word_may_be_played_twice():
    assert solve(["cea", "aeb", "bfa", "bgd"], tuple("abcdefg"), max_words=6).best_solution == [
        "cea",
        "aeb",
        "bfa",
        "aeb",
        "bgd",
    ]


def ladder(spellings):
    """Six steps over 13 letters, each of which has this many words."""
    steps = [("abcdefghijklm"[start : start + 3]) for start in range(0, 12, 2)]
    middles = ("".join(m) for size in range(1, 14) for m in itertools.product("012", repeat=size))
    shapes = (f"0{m}2" for m in middles if "1" in m and all(a != b for a, b in itertools.pairwise(f"0{m}2")))
    return [
        "".join(step[int(d)] for d in shape)
        for shape in itertools.islice(shapes, spellings)
        for step in steps
    ]


def test_counts_are_exact_beyond_floats_and_refused_beyond_int64():
    board = tuple("abcdefghijklm")
    solved = solve(ladder(1001), board, max_words=6, keep=2)
    assert (solved.solution_count, solved.best_solution) == (
        1001**6,
        ["abc", "cde", "efg", "ghi", "ijk", "klm"],
    )
    assert "solutions to one puzzle" in solve(ladder(1500), board, max_words=6).error


def test_a_large_board_meets_its_budget():
    rng, letters = random.Random(0), "abcdefghijklmnopqrstuvwxyzабвгдежз"
    words = {"".join(rng.sample(letters, 5)) for _ in range(20_000)}
    assert solve(words, tuple(letters), max_words=6).status == "too_large"
    assert "letters on a board" in solve(words, tuple(map(chr, range(0x4E00, 0x4E40)))).error


def test_letters_too_rare_for_the_index():
    common = ["".join(map(chr, range(start, start + 3))) for start in range(0x4E00, 0x4E90)]
    puzzles = [Puzzle("rare", sides=list(BOARD)), Puzzle("common", sides=list(common[1]))]
    solved, _ = tables(puzzles, vocabulary([*common, "adgjbehkcfil"]))
    assert solved["best_solution"].to_list() == [["adgjbehkcfil"], [common[1]]]


@pytest.mark.parametrize("order", [["confidence"], ["short"]])
def test_doubtful_solutions_give_way_to_a_likely_longer_one(order):
    words = {"adgjbehkcfil": (0.1, 1), "adgjbe": (0.9, 3), "ehkcfil": (0.9, 3)}
    solved = solve(words, order=order)
    assert (solved.fewest_words, solved.best_solution) == (1, ["adgjbe", "ehkcfil"])
    assert solve(words, order=order, max_words=1).best_solution == ["adgjbehkcfil"]
    assert solve(words | {"adgjbe": (0.2, 3)}, order=order).best_solution == ["adgjbehkcfil"]
    assert len(solve(words | {"adgjbehkcfila": (0.9, 1)}, order=order).best_solution) == 1


@pytest.mark.parametrize(
    ("lone", "each", "is_pair"),
    [(0.001, 0.85, True), (0.001, 0.71, True), (0.001, 0.7, False), (0.7, 0.75, True), (0.76, 1, False)],
)
def test_the_longer_solution_needs_a_confidence_of_one_half(lone, each, is_pair):
    # "lda" before the lone word is a pair too, but no alternative to it.
    pair = {"adgjbe": (each, 3), "ehkcfil": (each, 3)}
    solved = solve({"adgjbehkcfil": (lone, 1), "lda": (1, 5), **pair}, max_words=2)
    assert solved.best_solution == (list(pair) if is_pair else ["adgjbehkcfil"])
    if is_pair:
        assert solved.difficulty == pytest.approx(obvious.difficulty([pair], pair), abs=6e-4)


def test_the_longer_solution_must_be_the_likelier_whatever_the_threshold():
    words = {"adgjbe": (0.6, 3), "ehkcfil": (1, 3), "lda": (1, 3)}
    assert solve(words, doubtful_below=0.9).best_solution == ["adgjbe", "ehkcfil"]
    assert solve(words | {"gjbe": (0.8, 3)}, doubtful_below=0.9).best_solution == [
        "gjbe",
        "ehkcfil",
        "lda",
    ]


def test_the_last_word_of_a_pair_is_no_lone_word():
    words = {"ehkcfil": (0.6, 3), "ehk": (0.9, 3), "kcfil": (0.9, 3)}
    assert solve(words, played=["adgjbe"]).best_solution == ["adgjbe", "ehkcfil"]


REAL_BOARD = ("yob", "trd", "als", "ing")
FORMS = {
    "bang": (1, 3),
    "blog": (0.99, 3),
    "grandiosity": (0.9, 2),
    "grandiositys": (0.8, 1),
    "gydotarnsi": (0.6, 1),
}


def test_a_refusal_makes_other_forms_doubtful():
    def chances(words, refused):
        solved = solve(words, REAL_BOARD, reject=[refused])
        return {s.words[1]: round(s.confidence / 0.99, 2) for s in solved.solutions if s.words[0] == "blog"}

    # Odds of 4 times 0.05, and of 9 times 0.3.
    assert chances(FORMS, "grandiosity") == {"gydotarnsi": 0.6, "grandiositys": 0.17}
    assert chances(FORMS, "grandiositys") == {"grandiosity": 0.73, "gydotarnsi": 0.6}
    assert chances(FORMS | {"grandiositys": (1, 1)}, "grandiosity")["grandiositys"] == 1


@pytest.mark.parametrize("use_own", [True, False])
def test_tries_count_the_words_refused_in_open_play(use_own):
    lists = [
        ["blog", "grandiosity"],
        ["blog", "gydotarnsi"],  # after GRANDIOSITY, its plural is not tried
        ["blog", "grandiositys"],
        ["blog", "gydotarnsia"],  # which the dictionary lacks
        None,
    ]
    puzzles = [Puzzle("", None, list(REAL_BOARD), words) for words in lists]
    solved, _ = tables([*puzzles, Puzzle("", error="bad")], vocabulary(FORMS), use_puzzle_dictionary=use_own)
    assert solved["tries"].to_list() == [0, 1, 2, None, None, None]


def test_own_lists_say_what_is_accepted_and_official():
    words, official = vocabulary(["adgjbe", "ehkcfil", "ehkcfilg"]), ["adgjbe", "ehkcfil"]
    listed = Puzzle("listed", None, list(BOARD), [*official, "ehkcfild"], official, par=5)
    puzzles = [
        listed,
        Puzzle("answered", None, list(BOARD), None, official),
        Puzzle("bare", None, list(BOARD)),
    ]
    solved, solutions = tables(puzzles, words, use_puzzle_dictionary=False)
    assert solutions["accepted", "official"].rows() == [
        (True, True),
        (False, False),
        (True, True),
        (None, False),
        (None, None),
        (None, None),
    ]
    assert solved["best_accepted", "fewest_words", "par"].rows() == [
        (True, 2, 5),
        (True, 2, None),
        (None, 2, None),
    ]
    blocked = overrule(words, set(), {"ehkcfil"}, lambda _: 0)
    assert tables([listed], blocked)[1]["words"].to_list() == [["adgjbe", "ehkcfild"]]


def test_boards_with_many_pairs_are_solved_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr("puzzlemill.letterboxed.engine.batches._MOST_LISTED", 2000)
    words = [word for word in ladder(30) if word[0] in "ac"]
    rich, poor = Puzzle("rich", sides=list("abcde")), Puzzle("poor", sides=list("vwxyz"))
    shard = pl.concat(cut_into_shards([poor, Puzzle("", error="bad"), *[rich] * 6], 1000))
    batches = list(solve_shard(shard, vocabulary(words), SolvingSettings()))
    assert [count for rows, _ in batches for count in rows["solution_count"]] == [0, None, *[30 * 30] * 6]
    sizes = [len(solutions) for _, solutions in batches]
    assert sum(sizes) == 6 * 900 and max(sizes) <= 2000


def test_learning_adds_accepted_words_and_drops_refused_ones():
    earlier = Puzzle("", date(2024, 1, 1), list(BOARD), ["adg", "gad"])
    later = Puzzle("", date(2024, 1, 2), list(BOARD), ["gad", "lad"])
    learned = learn(
        vocabulary({"lad": (0.2, 3), "ida": (0.9, 3), "zoo": (0.4, 3)}), [later, earlier], lambda _: 1
    )
    assert sorted(learned["word", "confidence"].rows()) == [("gad", 1), ("lad", 1), ("zoo", 0.4)]
