"""Advice is optimal play, and the very play of the `optimal` strategy's trees."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlemill
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.playing import exact
from puzzlemill.wordle.playing.advice import advise
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.evaluation import Evaluation
from puzzlemill.wordle.playing.opening import Opener
from puzzlemill.wordle.playing.situation import rank_guesses
from puzzlemill.wordle.rules import Clue
from puzzlemill.wordle.strategies.least_guesses import Searcher
from tests import obvious
from tests.projects import build_directly, configure
from tests.test_strategies import MODES, games, large_game, make_game, played


def optimal_games(game, opener):
    order = rank_guesses(game).sort("bits", "word", descending=[True, False])["word"].to_list()
    layout = lay_out(game, order=order)
    return played(layout, next(Searcher(layout).trees([opener])))


def clues_of(guesses, answer):
    return tuple(Clue(guess, obvious.feedback(guess, answer)) for guess in guesses)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_following_the_advice_is_following_the_tree(mode, weighted):
    game, _ = large_game(5, mode, weighted, answers=220)
    paths, analyzer = optimal_games(game, "zzza"), Analyzer(game)
    nodes = {
        clues_of(path[:turn], answer): path[turn]
        for answer, path in paths.items()
        for turn in range(1, len(path))
    }
    for number, (clues, guess) in enumerate(nodes.items()):
        position = analyzer.get_position(clues)
        assert position.best.word == guess
        if len(position.words) > 3 or number % 20 == 0:
            first = advise(Analyzer(game), clues, 1).suggestions[0]
            assert (first.word, first.expected_turns, first.exact) == (
                guess,
                position.best.expected_turns,
                True,
            )
    assert all(analyzer.follow_suggestions("zzza", answer) == paths[answer] for answer in game.answers[::30])


@settings(max_examples=60)
@given(games(most=8), st.text("abcdefz", min_size=4, max_size=4), st.data())
def test_every_figure_equals_brute_force(pair, word, data):
    game, twin = pair
    answer = data.draw(st.sampled_from(twin.answers))
    clues = clues_of([word], answer) * (word != answer and data.draw(st.booleans()))
    left, legal, position = twin.answers, twin.guesses, Analyzer(game).get_position(clues)
    for clue in clues:
        left = tuple(other for other in left if obvious.feedback(word, other) == clue.pattern)
        legal = obvious.still_legal(legal, *clue, game.mode)
    figures = {}
    for in_time, turns in ((True, game.max_guesses - len(clues)), (False, len(left) + 1)):
        costs = {
            g: twin.cost(g, turns, left, legal) / twin.mass(left) if turns else math.inf
            for g in (*legal, word)
        }
        figures[in_time] = costs
    for word, turns, safe, is_exact in position.evaluate(list(costs)):
        assert (safe, is_exact) == (figures[True][word] < math.inf, True)
        assert turns == pytest.approx(figures[safe][word])
    shown = advise(Analyzer(game), clues).suggestions
    assert (shown[0].word, shown[0].expected_turns, shown[0].safe, True) == position.best
    assert [s.expected_turns for s in shown] == pytest.approx([figures[s.safe][s.word] for s in shown])
    if position.turns_left == 1:
        assert [twin.weights[s.word] for s in shown] == sorted(map(twin.weights.get, left), reverse=True)[:10]
        return
    useful = [g for g in legal if g in left or len(twin.branches(g, left)) > 1]
    merits = sorted((figures[True][g] == math.inf, figures[figures[True][g] < math.inf][g]) for g in useful)
    assert [not s.safe for s in shown] == [is_unsafe for is_unsafe, _ in merits[:10]]
    assert [s.expected_turns for s in shown] == pytest.approx([turns for _, turns in merits[:10]])


def test_a_proof_cut_short_gives_an_estimate_and_spoils_nothing(monkeypatch):
    game, _ = large_game(4, "normal", True, answers=500)
    clues = [Clue("zzza", "0000")]
    truth = advise(Analyzer(game), clues).suggestions[0]
    assert truth.exact
    monkeypatch.setattr(exact, "PROOF_STEP_LIMIT", 20_000)
    advice, position = advise(Analyzer(game), clues), Analyzer(game).get_position(tuple(clues))
    assert not position.is_exact and not any(s.exact for s in advice.suggestions)
    assert "estimates" in advice.notices[0]
    assert position.best[:2] == (advice.suggestions[0].word, advice.suggestions[0].expected_turns)
    assert position.best.expected_turns >= truth.expected_turns
    assert (
        exact.evaluate_guesses(position.node, [truth.word], True, 1)[0].expected_turns == truth.expected_turns
    )


def suggest_opener(game, proven_turns):
    published = [Opener(Evaluation(word, turns, True, True), 0.0) for word, turns in proven_turns.items()]
    return advise(Analyzer(game, published), []).suggestions[0]


def test_the_opener_is_the_one_that_the_rankings_put_first(monkeypatch):
    game, twin = make_game({"fight": 1, "light": 1, "might": 1}, ["flame"], "normal")
    least = twin.cost("fight", 6) / 3
    assert suggest_opener(game, {}).word == "fight"
    assert suggest_opener(game, {"light": least, "might": least}).word == "light"
    monkeypatch.setattr(exact, "MAX_PROOF_CANDIDATES", 0)
    game, _ = large_game(6, "normal", True)
    searcher = Searcher(layout := lay_out(game))
    proven = {opener: searcher.cost_under(opener) / layout.units for opener in game.guesses}
    first = suggest_opener(game, proven)
    assert (first.expected_turns, first.exact) == (pytest.approx(min(proven.values())), True)


def test_the_first_suggestion_is_the_published_verdict_while_that_is_current(cli, project, monkeypatch):
    configure(project, "wordle.five.simulate", {"best_opener": True})
    build_directly(project)
    verdict = puzzlemill.Artifacts(project / "artifacts").table("recommendation", "five").collect()
    published = (*verdict["opener", "expected_guesses"].row(0), True)
    # With no steps to spend, only what the run has proven can be exact.
    monkeypatch.setattr(exact, "PROOF_STEP_LIMIT", 0)
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(project / "cache"))
    first = json.loads(cli(project, "suggest", "--json")[1])["suggestions"][0]
    assert (first["word"], first["expected_turns"], first["exact"]) == published
    first = puzzlemill.suggest(count=3, config=project / "config.yaml").suggestions[0]
    assert (first.word, first.expected_turns, first.exact) == published
    (project / "answers.txt").write_text((project / "answers.txt").read_text() + "zesty\n")
    assert not any(each.exact for each in puzzlemill.suggest(config=project / "config.yaml").suggestions)
