"""The public `Position` and `compute_reward`, against brute force and from other processes."""

import json
import math
import pickle
import random
import subprocess
import sys
from functools import cache

import numpy as np
import polars as pl
import pytest

import puzzlemill
from puzzlemill.contract.errors import InputError
from puzzlemill.quick import cache as quick_cache
from puzzlemill.quick.games import load_game
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing import exact
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.search_space import SearchSpace
from puzzlemill.wordle.reviews.review import Reviewer, compute_clues
from tests import obvious
from tests.differential import build_brute_force, generate_game
from tests.projects import ANSWERS, EXTRA_GUESSES, configure, write_sample
from tests.test_commands import TWIN


@pytest.mark.parametrize("length", [1, 3, 5, 7])
def test_feedback_rows_equal_the_plain_rule(length):
    rng = random.Random(length)
    words = sorted({"".join(rng.choices("abc", k=length)) for _ in range(90)})
    space = SearchSpace(Game(words, words, np.ones(len(words))), None)
    space.fill_rows(np.arange(len(words), dtype=np.int32))
    expected = [[int(obvious.feedback(guess, answer), 3) for guess in words] for answer in words]
    assert space.packed.codes[:, : len(words)].tolist() == expected


@pytest.mark.parametrize("seed", range(6))
def test_every_guess_equals_brute_force_in_any_order(seed, monkeypatch):
    game, rng = generate_game(seed, (25, 40), (150, 220)), random.Random(seed)
    analyzer = Analyzer(game, threads=2)
    layout = analyzer.get_position(()).node.space.layout
    compute_cost = cache(build_brute_force(layout).compute_cost)
    histories = [((), game.answers[0])]
    histories += [((rng.choice(game.guesses),), rng.choice(game.answers)) for _ in range(4)]
    for history, answer in rng.sample(histories, len(histories)):
        if answer in history:
            continue
        clues = compute_clues(history, answer, game)
        position, turns = analyzer.get_position(clues), game.max_guesses - len(history)
        words = rng.sample(legal := position.list_legal_guesses(), min(len(legal), 25))
        costs = {word: compute_cost(word, turns, history, answer) for word in words}
        best_cost = compute_cost(None, turns, history, answer)
        for word, score in zip(words, position.score_guesses(words), strict=True):
            safe = costs[word] < math.inf
            own = costs[word] if safe else compute_cost(word, 60, history, answer)
            least = best_cost if safe else compute_cost(None, 60, history, answer)
            weight = position.node.weight
            assert score.evaluation == (word, pytest.approx(own / weight), safe, True)
            assert score[1:] == (
                pytest.approx((own - least) / weight, abs=1e-9),
                best_cost < math.inf and not safe,
                True,
            )
            assert (position.compute_loss_probability(score.evaluation) > 0) == (not safe)
        # More than one batch, so that dominated guesses are pruned, and with an empty table.
        all_scores = dict(
            zip(legal, Analyzer(game, threads=2).get_position(clues).score_guesses(legal), strict=True)
        )
        assert [all_scores[word] for word in words] == position.score_guesses(words)
        everything = position.rank(len(legal))
        assert position.rank(10) == everything[:10]
        with monkeypatch.context() as patch:
            patch.setattr(exact, "MAX_PROOF_CANDIDATES", 0)
            estimated = Analyzer(game).get_position(clues)
            estimates = estimated.evaluate(words)
            assert estimates == [estimated.evaluate([word])[0] for word in words]
        for estimate, truth in zip(estimates, position.evaluate(words), strict=True):
            assert estimate.safe <= truth.safe
            assert estimate.safe < truth.safe or estimate.expected_turns >= truth.expected_turns - 1e-9


def test_the_chance_of_losing_is_the_weight_of_the_games_that_run_over():
    """In hard mode the rhymes are tried by falling weight, so the fourth and fifth run over three turns."""
    words = ["fight", "light", "might", "night", "sight"]
    game = Game(words, words, np.array([10.0, 4, 3, 2, 1]), "hard", 3)
    (turn,) = Reviewer(Analyzer(game)).review(["fight"], "fight")
    assert (turn.expected_turns, turn.loss_probability) == pytest.approx((40 / 20, 3 / 20))
    (turn,) = Reviewer(Analyzer(game)).review(["sight"], "sight")
    assert (turn.expected_turns, turn.loss_probability) == pytest.approx((55 / 20, 5 / 20))


def test_commands_state_the_risk(cli, tmp_path):
    write_sample(tmp_path)
    configure(tmp_path, "wordle.five.max_guesses", 3)
    suggestion = json.loads(cli(tmp_path, "suggest", "--hard", "light:02222", "--json")[1])["suggestions"][0]
    rhymes = [word for word in ANSWERS.split() if word.endswith("ight") and word != "light"]
    assert suggestion["loss_probability"] == pytest.approx(1 - 2 / len(rhymes))
    percent = f"{suggestion['loss_probability']:.0%}"
    assert f"may run out of turns ({percent})" in cli(tmp_path, "suggest", "--hard", "light:02222")[1]
    assert f"{percent} chance of losing" in cli(tmp_path, "review", "--hard", "light", "night", "might")[1]


def test_a_position_gives_a_row_for_every_legal_guess(built):
    start = puzzlemill.Position(config=built)
    frame = start.evaluate_guesses()
    assert frame.columns == ["word", "expected_turns", "safe", "exact", "cost"]
    assert sorted(frame["word"]) == sorted({*ANSWERS.split(), *EXTRA_GUESSES.split()})
    expected = [TWIN.cost(word, 6) / len(TWIN.answers) for word in frame["word"]]
    assert frame["expected_turns"].to_list() == pytest.approx(expected)
    assert frame["cost"].to_list() == pytest.approx([turns - min(expected) for turns in expected])
    assert frame["word"][0] == start.find_best_guess().word and frame["cost"].is_sorted()
    assert start.evaluate_guesses("FUZZY slate").rows() == [
        frame.row(by_predicate=pl.col("word") == word) for word in ("fuzzy", "slate")
    ]
    later = start.add_clue("slate:bbybb")
    assert later == puzzlemill.Position("slate:00100", config=built) == pickle.loads(pickle.dumps(later))
    assert len(later.evaluate_guesses()) == len(frame) and start.clues == ()
    advice = puzzlemill.suggest("slate:00100", config=built)
    assert (later.candidates, later.find_best_guess()) == (advice.answers, advice.suggestions[0])
    later.candidates.clear()
    assert later.candidates == advice.answers


def test_on_the_last_turn_the_guesses_that_can_win_come_first(built):
    position = puzzlemill.Position(["catch:02222"] * 5, config=built)
    words = position.evaluate_guesses()["word"].to_list()
    assert sorted(words[:6]) == ["batch", "hatch", "latch", "match", "patch", "watch"]
    assert words[0] == position.find_best_guess().word


def test_a_position_rejects_bad_input(built):
    position = puzzlemill.Position("stage:01010", "hard", config=built)
    for call, message in [
        (lambda: position.evaluate_guesses(["zzzzz"]), "not among the game's guesses"),
        (lambda: position.evaluate_guesses(["clomp"]), "illegal in hard mode"),
        (lambda: position.add_clue("stage:00000"), "contradict"),
        (lambda: position.add_clue("might:22222").find_best_guess(), "the game is won"),
        (lambda: puzzlemill.Position(mode="easy", config=built), "mode: give one of"),
        (lambda: puzzlemill.Position(None, config=built), "None is not text"),
        (lambda: puzzlemill.Position(b"slate:00100", config=built), "b'slate:00100' is not text"),
        (lambda: position.evaluate_guesses(3), "3 is not text"),
        (lambda: puzzlemill.compute_reward(None, "light", config=built), "None is not text"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_no_way_of_stopping_repeating_or_sending_refused_words_beats_playing_on(built, mode):
    rng = random.Random(mode)

    def reward(guesses):
        return puzzlemill.compute_reward(guesses, answer, mode, config=built)

    def play_on(guesses):
        """With any legal guesses, to a win or the last turn."""
        legal, guesses = TWIN.guesses, list(guesses)
        for turn in range(6):
            if turn == len(guesses):
                guesses.append(rng.choice(legal))
            if guesses[turn] == answer:
                break
            legal = obvious.still_legal(legal, guesses[turn], obvious.feedback(guesses[turn], answer), mode)
        return guesses

    for _ in range(150):
        answer = rng.choice(TWIN.answers)
        played = play_on([])
        begun = played[: rng.randrange(len(played))]
        assert reward(begun) <= reward(played) + 1e-9 and reward(played) <= 0
        for filler in (begun[-1:] * (6 - len(begun)), ["zzzzz"], ["", "I give up", "[slate]"] * 3):
            assert reward(begun + filler) <= reward(played) + 1e-9
        assert reward([*begun, "zzzzz", *played[len(begun) :]]) == pytest.approx(reward(played) - 1)


def test_the_reward_sums_the_charges_of_a_review(built):
    guesses = ["stage", "clomp", "zzzzz", "light"]  # CLOMP is illegal in hard mode
    turns = puzzlemill.review(guesses, "might", mode="hard", unlisted="skip", config=built)
    assert [(turn.turn, turn.guess) for turn in turns] == list(zip([1, None, None, 2], guesses, strict=True))
    charges = [1 if turn.refused or turn.risks_loss else min(turn.cost, 1) for turn in turns]
    assert puzzlemill.compute_reward(guesses, "might", "hard", config=built) == pytest.approx(
        -sum(charges) - 4
    )
    best = load_game(built, None).get_analyzer()
    optimal = best.follow_suggestions(best.get_position(()).best.word, "might")
    assert puzzlemill.compute_reward(optimal, "might", config=built) == 0
    assert puzzlemill.compute_reward([*optimal, "might"], "might", config=built) == -1
    table = pl.read_parquet(built / "artifacts/wordle/five/played_games.parquet").drop_nulls("reward")
    expected = [puzzlemill.compute_reward(*row, config=built) for row in table["guesses", "answer"].rows()]
    assert table["reward"].to_list() == pytest.approx(expected) and min(expected) < 0


def test_the_opener_ranking_is_cached_for_its_own_game_only(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path / "cache"))
    write_sample(tmp_path)
    expected = [
        puzzlemill.Position(mode=mode, config=tmp_path).find_best_guess() for mode in ("normal", "hard")
    ]
    quick_cache._entries.clear()
    with monkeypatch.context() as patch:
        patch.delattr(exact, "prove_best_guess")
        assert (
            puzzlemill.Position(mode="hard", config=tmp_path).find_best_guess() == expected[1] != expected[0]
        )
    configure(tmp_path, "wordle.five.max_guesses", 2)
    assert not puzzlemill.Position(config=tmp_path).find_best_guess().safe


WORKER_SCRIPT = """
import faulthandler, multiprocessing, sys
import polars as pl
import puzzlemill

def work(changes_config):
    faulthandler.dump_traceback_later(100)  # shows where a worker hangs
    if changes_config:
        with open("answers.txt", "a") as file:
            file.write("zesty\\n")
    position = puzzlemill.Position()
    puzzlemill.review("slate cocoa", "cocoa"), puzzlemill.compute_reward("slate", "cocoa")
    puzzlemill.suggest("slate:00100"), puzzlemill.filter("slate:00100"), puzzlemill.Artifacts().games
    puzzlemill.solve("yob-trd-als-ing")
    assert len(position.evaluate_guesses().rows()) > len(position.candidates)
    faulthandler.cancel_dump_traceback_later()
    return len(position.candidates)

if __name__ == "__main__":
    pl.DataFrame({"key": range(100_000)}).group_by(pl.col("key") % 7).len()  # starts the thread pool
    count = work(False)
    with multiprocessing.get_context(sys.argv[1]).Pool(1) as pool:
        assert pool.map_async(work, [False, True]).get(timeout=120) == [count, count + 1]
"""


@pytest.mark.parametrize("start_method", ["fork", "forkserver"])
def test_a_worker_process_does_not_hang(project, start_method):
    (project / "work.py").write_text(WORKER_SCRIPT)
    subprocess.run([sys.executable, "work.py", start_method], cwd=project, check=True)
