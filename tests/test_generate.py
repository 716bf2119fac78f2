import itertools
import json
import random
from types import SimpleNamespace

import pytest

from puzzlemill import InputError
from puzzlemill.contract import limits
from puzzlemill.letterboxed.difficulty import Band, parse_band
from puzzlemill.letterboxed.generating.chosen_words import deal_boards, rank_boards
from puzzlemill.letterboxed.generating.common_words import generate, generate_within
from puzzlemill.letterboxed.settings import SolvingSettings
from tests import obvious
from tests.test_letterboxed_solver import vocabulary


def random_words(letters, lengths, count):
    rng = random.Random(1)
    words = sorted({"".join(rng.sample(letters, rng.choice(lengths))) for _ in range(count)})
    return {word: (1.0, rng.randint(1, 7)) for word in words}


def test_generated_puzzles_are_seeded_and_solvable():
    words = random_words("abcdefghijklmnop", [7], 300)
    first, again, other = (list(itertools.islice(generate(vocabulary(words), seed), 5)) for seed in (1, 1, 2))
    assert first == again != other
    assert all(chain in obvious.fewest_word_chains(words, board, 2) for board, chain in first)


def test_puzzles_are_drawn_within_a_band():
    words = random_words("abcdefg", [3, 4], 30)

    def within(band):
        drawn = generate(vocabulary(words), 1, sides=3, size=2)
        return list(itertools.islice(generate_within(band, drawn, vocabulary(words), SolvingSettings()), 4))

    for board, _, difficulty in within(Band(4, 6)):
        assert 4 <= difficulty < 6
        chains = obvious.fewest_word_chains(words, board, 2)
        assert difficulty == pytest.approx(obvious.difficulty(chains, words), abs=6e-4)
    with pytest.raises(InputError, match="too few of them have that difficulty"):
        within(Band(50, 60))


def test_a_band_of_lone_words_draws_on_rare_ones_too():
    common = {"".join(letters): (1.0, 5) for letters in itertools.permutations("ghijklmnopqrst", 4)}
    words, band = vocabulary(common | {"abcdef": (1.0, 1)}), Band(6, 7)
    drawn = generate(words, 1, words=1, sides=3, size=2, band=band)
    assert next(generate_within(band, drawn, words, SolvingSettings()))[1:] == (["abcdef"], 6.5)


def test_bands_are_named_or_ranges():
    assert (parse_band("Medium"), parse_band("8-9.5")) == ((9, 10), (8, 9.5))
    for text in ("tough", "9", "9-8", ""):
        with pytest.raises(InputError, match="no difficulty"):
            parse_band(text)


def unordered(board):
    return frozenset(map(frozenset, board))


def test_every_board_for_a_solution_is_found_and_ranked():
    chain, words = ["abc", "cdef"], random_words("abcdef", [3, 4, 4, 4, 5, 6], 24)
    everyone = {*words, *chain}
    boards = {unordered(zip(p[:3], p[3:], strict=True)) for p in itertools.permutations("abcdef")}
    expected = {board for board in boards if obvious.playable(chain, board) == chain}
    ranked = list(rank_boards(deal_boards(chain, 0, 3, 2), chain, vocabulary(words), SolvingSettings()))
    assert (len(ranked), {unordered(made.sides) for made in ranked}) == (len(expected), expected)
    for made in ranked:
        rivals = [other for other in obvious.chains_of_length(everyone, made.sides, 2) if other != chain]
        assert (made.rival_count, sorted(made.rivals)) == (len(rivals), rivals)
        shorter = obvious.chains_of_length(everyone, made.sides, 1)
        assert (made.shorter_count, sorted(made.shorter)) == (len(shorter), shorter)
    merits = [(made.shorter_count, made.shorter_count or made.rival_count) for made in ranked]
    assert merits == sorted(merits)
    assert merits[0][0] == 0 < merits[-1][0]


def test_doubtful_words_only_break_ties():
    chain, words = ["abcd", "defgh"], random_words("abcdefgh", [4, 5, 6], 200)
    words = {word: (0.2 if number % 3 else 1.0, 3) for number, word in enumerate(words)}
    likely = {*chain, *(word for word, (confidence, _) in words.items() if confidence == 1)}
    merits = [
        [len(obvious.chains_of_length(some, made.sides, 2)) for some in (likely, {*words, *chain})]
        for made in rank_boards(deal_boards(chain, 0, 4, 2), chain, vocabulary(words), SolvingSettings())
    ]
    assert merits == sorted(merits)
    assert len(merits) > 8 and merits != sorted(merits, key=lambda merit: merit[1])


def test_rivals_that_cannot_be_counted_are_not_called_none(monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_STEPS", SimpleNamespace(most=1))
    chain = ["abcdefghij", "jklmnopqrst"]
    with pytest.raises(InputError, match="too large to count their other solutions"):
        next(rank_boards([tuple("abcdefghijklmnopqrst")], chain, vocabulary(chain), SolvingSettings()))


def test_a_large_board_gets_a_sample_of_its_deals():
    chain = ["abcdefghij", "jklmnopqrst"]
    boards = deal_boards(chain, 0, 4, 5)
    assert len(set(map(unordered, boards))) == len(boards) > 100
    assert all(obvious.fewest_word_chains(chain, board, 2) == [chain] for board in boards)


@pytest.mark.parametrize(
    ("words", "shape", "why"),
    [
        ("jackpot tommy", (4, 3), "'tommy' doubles 'm'"),
        ("jackpot hereby", (4, 3), "does not start with the last letter"),
        ("jackpot to", (4, 3), "too short"),
        ("jackpot t-rex", (4, 3), "not all letters"),
        ("jackpot there", (4, 3), "10 different letters, and 4 sides of 3 need 12"),
        ("abcd dab", (2, 2), "the game would end there"),
        ("abacad", (2, 2), "'a' is next to 3 of the other letters"),
        ("abcdea aef", (2, 3), "cannot keep apart"),
    ],
)
def test_words_with_no_board_say_why(words, shape, why):
    with pytest.raises(InputError, match=f"no board for {words}: .*({why})"):
        deal_boards(words.split(), 0, *shape)


def test_the_command_prints_boards_and_lists_their_rivals(cli, built):
    arguments = ["generate", "--solution", "BLOG", "grandiosity", "--seed", 1, "-n", 2]
    status, out, err = cli(built, *arguments)
    made = json.loads(cli(built, *arguments, "--json")[1])
    assert (status, out.split()) == (0, ["-".join(board["sides"]) for board in made])
    assert err.count("likely shorter solutions: none; likely rivals: none") == 2
    for board in made:
        assert obvious.fewest_word_chains(board["solution"], board["sides"], 2) == [["blog", "grandiosity"]]
    assert "unlikely to accept 'bzog'" in cli(built, "generate", "--solution", "bzog", "grandiosity")[2]
    status, out, err = cli(built, *arguments, "--difficulty", "1-2")
    assert (status, out, "has that difficulty: they ran from" in err) == (2, "", True)
    assert cli(built, *arguments, "--words", 3)[0] == 2


@pytest.mark.parametrize(
    "typed", [["BLOG - GRANDIOSITY"], ["blog-grandiosity"], ["blog", "–", "grandiosity"]]
)
def test_a_solution_may_be_typed_as_the_game_prints_it(cli, built, typed):
    made = json.loads(cli(built, "generate", "--solution", *typed, "--json")[1])
    assert made[0]["solution"] == ["blog", "grandiosity"]


@pytest.mark.parametrize("option", ["--reject notability", "--played blog", "--reject yards --played blog"])
def test_the_puzzle_may_follow_an_options_words(built, cli, monkeypatch, option):
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2024-01-01")
    status, expected, _ = cli(built, "solve", "yob-trd-als-ing", *option.split())
    assert (status, expected.splitlines()[0]) == (0, "blog grandiosity")
    for puzzle in ("today", "yobtrdalsing", "YOB TRD ALS ING", "today --top 20"):
        assert cli(built, "solve", *option.split(), *puzzle.split())[:2] == (0, expected)
    assert "name one puzzle" in cli(built, "solve", *option.split())[2]
