import itertools
import json
import math
import statistics
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reference import reference_game
from benchmarks.runs import from_files, write_config
from puzzlemill import Artifacts, InputError
from puzzlemill.config.project import Project
from puzzlemill.steps.choose_words import Demands
from puzzlemill.wordle.multi_board.advice import advise_boards
from puzzlemill.wordle.multi_board.clues import parse_boards
from puzzlemill.wordle.multi_board.schemas import MULTI_BOARD
from puzzlemill.wordle.multi_board.simulation import Opening, draw_answers, simulate
from puzzlemill.wordle.multi_board.strategy import Effort, Player
from puzzlemill.words.spelling import Spelling
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly
from tests.test_published_figures import ORIGINAL_ANSWERS
from tests.test_strategies import games, large_game, make_game

SAMPLE, SAMPLE_TWIN = make_game(dict.fromkeys(ANSWERS.split(), 1), EXTRA_GUESSES.split(), "normal")


def guesses_played(game, player, opening, answers):
    numbers = Opening(player, " ".join(opening)).play([player.answers.index(word) for word in answers])
    return [game.guesses[number] for number in numbers]


@settings(max_examples=150)
@given(games(most=16), st.data())
def test_games_equal_the_twins(pair, data):
    game, wordle = replace(pair[0], mode="normal"), pair[1]
    effort = Effort(data.draw(st.sampled_from([1, 3, 24])), data.draw(st.sampled_from([5, 256])))
    answers = data.draw(st.lists(st.sampled_from(wordle.answers), min_size=1, max_size=5, unique=True))
    opening = data.draw(st.lists(st.sampled_from(game.guesses), min_size=1, max_size=2))
    expected = obvious.SeveralBoards(wordle, *effort).game(opening, answers)
    assert guesses_played(game, Player(game, effort=effort), opening, answers) == expected


@pytest.mark.parametrize(("weighted", "length"), [(False, 4), (True, 6)])
@pytest.mark.parametrize("sizes", [[300], [40, 3], [4, 3, 2], [1, 9, 1], [5] * 8, [25] * 12], ids=str)
def test_estimates_equal_the_twins(weighted, length, sizes):
    game, wordle = large_game(1, "normal", weighted, answers=300, length=length)
    player, twin = Player(game, effort=Effort(6, 32)), obvious.SeveralBoards(wordle, 6, 32)
    shuffled = iter(np.random.default_rng(0).permutation(300).tolist())
    boards = [tuple(sorted(itertools.islice(shuffled, size))) for size in sizes]
    expected = twin.choices([tuple(player.answers[number] for number in board) for board in boards])
    found = [(game.guesses[guess], misses) for guess, misses, _ in player.choices(boards)]
    assert found == [(word, pytest.approx(misses, abs=1e-8)) for word, misses in expected]


def test_answers_are_distinct_and_drawn_by_weight():
    weights, count = np.array([5, 0, 3, 1.5, 0.5]), 40_000
    drawn = Counter(map(tuple, draw_answers(weights, 3, count, seed=0).tolist()))
    assert set(drawn) == set(itertools.permutations([0, 2, 3, 4], 3))
    for order, times in drawn.items():
        chance = math.prod(weights[a] / (10 - weights[list(order[:n])].sum()) for n, a in enumerate(order))
        assert abs(times - chance * count) < 4 * math.sqrt(chance * count)
    assert (np.sort(draw_answers(np.array([1, 1e-30, 1e-12]), 3, 50, seed=0)) == [0, 1, 2]).all()
    assert (draw_answers(weights, 2, 9, seed=0) == draw_answers(weights, 2, 99, seed=0)[:9]).all()
    assert (draw_answers(weights, 2, 9, seed=0) != draw_answers(weights, 2, 9, seed=1)).any()
    with pytest.raises(InputError, match="5 boards need as many answers, and there are only 4"):
        draw_answers(weights, 5, 1, seed=0)


def test_rows_sum_up_the_games():
    family = [f"{letter}aaa" for letter in "bcdefghijklm"]
    (game, wordle), scored = make_game(dict.fromkeys(family, 1), [], "normal"), family[2:]
    rows = simulate(Player(game), ["baaa", "caaa daaa"], [1, 2], 12, seed=3, scored=scored)
    twin = obvious.SeveralBoards(wordle, *Effort())
    for row in rows.iter_rows(named=True):
        drawn = draw_answers(np.isin(family, scored) * 1.0, row["boards"], 12, seed=3)
        turns = [len(twin.game(row["opener"].split(), [family[a] for a in answers])) for answers in drawn]
        assert row["mean_guesses"] == pytest.approx(statistics.mean(turns))
        assert row["standard_error"] == pytest.approx(statistics.stdev(turns) / math.sqrt(12))
        assert 0 < row["failures"] == sum(n > row["boards"] + 5 for n in turns)
        assert row["distribution"] == [turns.count(n) for n in range(1, max(turns) + 1)]
    assert len(rows) == 4
    assert simulate(Player(game), ["baaa"], [12], 1, 0).row(0)[3:7] == (1, 12, None, 0)


def test_threads_and_memory_change_nothing():
    game, _ = large_game(2, "normal", weighted=True)
    one, several = (
        simulate(Player(game, memo_mb=megabytes), game.guesses[:2], [3], 250, seed=0, threads=threads)
        for threads, megabytes in ((1, 64), (3, 0))
    )
    assert one.equals(several)


def test_salet_on_four_boards_beats_summed_entropy(reference):
    row = simulate(Player(reference_game()), ["salet"], [4], 1500, seed=0).row(0, named=True)
    assert row["mean_guesses"] + 2 * row["standard_error"] < 6.93


def write_project(folder, **game):
    (folder / "answers.txt").write_text("\n".join(ANSWERS.split()))
    (folder / "guesses.txt").write_text("\n".join(EXTRA_GUESSES.split()))
    lists = from_files(answers="answers.txt", guesses="guesses.txt")
    game = {"guesses": "guesses", "answers": "answers", "depth": None, "simulate": {}} | game
    write_config(folder, {"dictionaries": lists, "wordle": {"five": game}})


def test_the_stage(tmp_path, cli):
    stage = {"boards": [4, 2, 2], "openers": {"top": 2, "also": ["FIZZY  fuzzy"]}, "games": 30, "seed": 7}
    write_project(tmp_path, simulate={"greedy": 5}, multi_board=stage, shard_size=2)
    build_directly(tmp_path)
    artifacts = Artifacts(tmp_path / "artifacts")
    table, leaders = (artifacts.table(name, "five").collect() for name in ("multi_board", "simulations"))
    expected = simulate(Player(SAMPLE), [*leaders["opener"][:2], "fizzy fuzzy"], [2, 4], 30, seed=7)
    expected = expected.sort("boards", "mean_guesses", "opener").with_columns(rank=pl.Series([1, 2, 3] * 2))
    assert table.select(expected.columns).rows() == expected.rows()
    _, opener, _, mean, error = expected.row(3)[1:6]
    summary = [" ".join(line) for line in MULTI_BOARD.summary(table)]
    assert any(
        f"4 boards (guesses) {opener} {mean:.3f} ± {error:.3f}," in " ".join(s.split()) for s in summary
    )
    assert "fizzy fuzzy" in cli(tmp_path, "query", "SELECT opener FROM multi_board WHERE rank = 3")[1]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"mode": "hard", "multi_board": {}}, "multi_board has no hard mode"),
        ({"multi_board": {"boards": []}}, "boards"),
        ({"multi_board": {"boards": 33}}, "32"),
        ({"multi_board": {"games": 0}}, "games"),
    ],
)
def test_bad_settings(tmp_path, cli, game, message):
    write_project(tmp_path, **game)
    status, _, error = cli(tmp_path, "run")
    assert status == 2 and message in error


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        ({"boards": 3}, "multi_board needs 3 answers"),
        ({"boards": 2, "openers": ["cat cow"]}, "'cow' is not a legal guess"),
    ],
)
def test_what_cannot_be_played_is_refused_before_the_earlier_stages(tmp_path, stage, message):
    write_config(tmp_path, {"wordle": {"game": {"multi_board": stage}}})
    project = Project(tmp_path)
    with pytest.raises(InputError, match=message):
        Demands(**project.setting(project.config.targets[-1], "demands")).check(pl.Series(["cat", "dog"]), 2)


def boards_of(text):
    return parse_boards(text.split(), Spelling(), 5)


def clues_for(guesses, answers):
    patterns = [
        ",".join("" if a in guesses[:turn] else obvious.feedback(guess, a) for a in answers)
        for turn, guess in enumerate(guesses)
    ]
    return boards_of(" ".join(map(":".join, zip(guesses, patterns, strict=True))))


@pytest.mark.parametrize(
    "text",
    [
        "slate:22222,00100,20000 carom:,21020,00000",
        "slate:22222,00100,20000 carom:21020,00000",
        "slate:22222,00100,20000, carom:-,21020,00000,",
        "SLATE: ggggg, bbybb, gbbbb CAROM: -, gybgb, -----",
        "slate=22222 , 00100 , 20000 carom= , 21020 , 00000",
        "slate 22222,00100,20000 carom 21020,00000",
        "slate:22222 00100 20000 carom:- 21020 00000",
        "slate 🟩🟩🟩🟩🟩 ⬜\ufe0f⬜\ufe0f🟨⬜\ufe0f⬜\ufe0f 🟩⬛⬛⬛⬛ carom 🟩🟨⬛🟩⬛ ⬛⬛⬛⬛⬛",
    ],
)
def test_clues_as_typed(text):
    assert [" ".join(map(str, clues)) for clues in boards_of(text)] == [
        "slate:22222",
        "slate:00100 carom:21020",
        "slate:20000 carom:00000",
    ]


@pytest.mark.parametrize(
    "text",
    ["", "slate:0,0,1,0,0", "slate:00100, carom:21020,", "slate 00100, carom 21020", "slate:0 0 1 0 0"],
)
def test_commas_need_not_mean_several_boards(text):
    assert boards_of(text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slate:00100,20000 carom:21020", "has feedback for 1, and there are 2 boards"),
        ("slate:00100,20000 carom:21020,00000,00000", "has feedback for 3, and there are 2 boards"),
        ("slate:00100 carom:21020,00000", "is for several boards, and 'slate:00100' for one"),
        ("slate:22222,00100,20000 carom:21020", "3 boards, of which 2 unsolved"),
        ("slate:22222,00100,20000 carom:21020,,00000", "'slate' solved board 1"),
        ("slate:22222,00100,20000 carom:21020,00000,", "'slate' solved board 1"),
        ("slate:00100,,20000", "no feedback for board 2"),
        ("slate:00100,20000 carom", "'carom' has no feedback"),
        ("slate:00100,2000", "board 2: 'slate:2000' has 5 letters and 4 colours"),
        ("slate:00100,22221", "board 2: slate:22221 is impossible"),
        ("slate:22222,00100 cocoa:22222 crane:00000", "after every board is solved"),
        (
            "slate:00100,20000 carom:21020,00000 skill:00000,00000",
            "board 2: slate:20000 and skill:00000 contr",
        ),
        ("slate:00100,20000 fight:22222,01000", "board 1: slate:00100 and fight:22222 contradict"),
        ("slate:00100,22020", "board 2: none of the game's words fits slate:22020"),
        ("slate:22222,00100,22222", "boards 1 and 3: the boards' answers differ"),
        ("cocoa:00000,00000 fuzzy:20222,20222", "boards 1 and 2: .* nothing fits but 'fizzy'"),
        ("slate:" + "00000," * 33, "over the limit of 32"),
    ],
)
def test_bad_clues(text, message):
    with pytest.raises(InputError, match=message):
        advise_boards(SAMPLE, boards_of(text))


def test_advice_equals_the_twins():
    answers = ["light", "batch", "match"]
    advice = advise_boards(SAMPLE, clues_for(["speed"], answers), count=5)
    left = [
        tuple(w for w in SAMPLE.answers if obvious.feedback("speed", w) == obvious.feedback("speed", a))
        for a in answers
    ]
    assert [board.answers for board in advice.boards] == [dict.fromkeys(b, 1 / len(b)) for b in left]
    expected = obvious.SeveralBoards(SAMPLE_TWIN, 48, 4096).choices(left)[:5]
    for found, (word, misses) in zip(advice.suggestions, expected, strict=True):
        assert (found.word, found.expected_turns) == (word, pytest.approx(3 + misses))
        assert found.bits == pytest.approx(sum(SAMPLE_TWIN.entropy(word, board) for board in left))
        assert found.solve_chance == pytest.approx(3 / len(left[0]) * (word in left[0]))


def test_the_estimate_holds_for_many_boards():
    player = Player(make_game(dict.fromkeys(ORIGINAL_ANSWERS, 1), [], "normal")[0])
    opening, codes, errors = Opening(player, "slate"), player.codes[:, player.number_of["slate"]], []
    for answers in draw_answers(player.weights, 32, 20, 0).tolist():
        left = sorted(tuple(np.flatnonzero(codes == codes[a]).tolist()) for a in answers)
        left = [board for board in left if codes[board[0]] != player.won]
        if min(map(len, left)) > 1:
            errors.append(1 + len(left) + player.choices(left)[0].misses - len(opening.play(answers)))
    assert len(errors) >= 10
    assert abs(statistics.mean(errors)) < 0.6


def test_advice_near_the_end():
    def advised(guesses, answers):
        advice = advise_boards(SAMPLE, clues_for(guesses.split(), answers.split()))
        return [s.word for s in advice.suggestions], " ".join(advice.notices)

    assert advised("carom", "cocoa light") == (["cocoa"], "")
    assert advised("cocoa light", "cocoa light") == ([], "every board is solved")
    words, notices = advised("cocoa" + " sight" * 5, "cocoa light")
    assert sorted(words) == ["fight", "light", "might", "night", "wight"] and "must now solve" in notices
    assert "no longer be solved in 7 turns" in advised("cocoa" + " sight" * 6, "cocoa light")[1]
    words, notices = advised("fuzzy qqqqq", "fizzy light")
    assert words == ["fizzy"] and "'qqqqq' is not among" in notices and "board 1: no listed answer" in notices


def test_boards_go_by_tiles():
    spelling = Spelling("nl", alphabet=["ij"])
    game, _ = make_game(dict.fromkeys(["bijl", "pijl", "mijn", "bal"], 1), [], "normal")
    boards = parse_boards(["pijl:022,020"], spelling, 3)
    advice = advise_boards(replace(game, alphabet=spelling.alphabet), boards)
    assert [list(board.answers) for board in advice.boards] == [["bijl"], ["mijn"]]


def test_suggest(tmp_path, cli):
    write_project(tmp_path)
    clues = ["suggest", "--game", "five", "slate:22222,00100,00010", "carom:21020,00000"]
    status, out, _ = cli(tmp_path, *clues)
    assert status == 0
    assert out.splitlines()[:4] == [
        "board 1  SLATE 🟩🟩🟩🟩🟩",
        "  solved",
        "board 2  SLATE ⬛⬛🟨⬛⬛  CAROM 🟩🟨⬛🟩⬛",
        "  1 left: COCOA 100%",
    ]
    advice = json.loads(cli(tmp_path, *clues, "--json")[1])
    assert advice["boards"][0] == {"solved": True, "answers": [{"word": "slate", "probability": 1}]}
    assert [answer["word"] for answer in advice["boards"][2]["answers"]] == ["fight", "night", "wight"]
    assert [(s["word"], s["solve_chance"]) for s in advice["suggestions"]] == [("cocoa", pytest.approx(1))]
    status, _, error = cli(tmp_path, *clues, "--hard")
    assert status == 2 and "several boards have no hard mode" in error
