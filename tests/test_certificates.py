import json
import math
import random
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from puzzlemill import checker
from puzzlemill.checker import positions
from puzzlemill.checker.claims import CertificateError
from puzzlemill.checker.game import build_game
from puzzlemill.steps import certify_verdict
from puzzlemill.wordle.certificates import writer
from puzzlemill.wordle.certificates.checking import load_certificate, save_certificate, verify_certificate
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.settings import GameSettings
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.wordle.strategies.simulation import tree_frame
from tests import obvious
from tests.brute_force import BruteForce
from tests.differential import MODES, build_brute_force, generate_game
from tests.interpreted import certify_with_padding_fault, run_interpreted
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly, configure

# Their games are normal with unequal weights, hard, strict, and one with subset claims.
SEEDS = (3, 7, 8, 6)


def write_for_opener(layout, opener, opening):
    tree = next(Searcher(layout, memo_mb=1).trees([opener], may_exceed_limit=True))
    return writer.write_certificate(layout, tree_frame(layout, tree, "optimal", opener), opening, 1)


@cache
def certify_best_opener(seed):
    """The game, its brute force, and the certificate of the opener that the brute force finds best."""
    game = generate_game(seed)
    layout = lay_out(game)
    brute_force = build_brute_force(layout)
    best = min(game.guesses, key=lambda word: brute_force.compute_cost(word, game.max_guesses))
    return game, brute_force, *write_for_opener(layout, best, [])


def set_cells(table, claim, /, **values):
    is_target = pl.col("claim") == claim
    return table.with_columns(
        pl.when(is_target).then(pl.lit(value)).otherwise(name).cast(table.schema[name]).alias(name)
        for name, value in values.items()
    )


def compute_true_cost(game, brute_force, table, claim):
    row, clues = table.row(claim, named=True), []
    turns = row["turns"]
    while row["parent"] is not None:
        clues.append((row["guess"], row["feedback"]))
        row = table.row(row["parent"], named=True)
    answer = next(word for word in game.answers if all(obvious.feedback(g, word) == p for g, p in clues))
    return brute_force.compute_cost(None, turns, [guess for guess, _ in clues], answer)


def test_checker_is_at_most_500_lines():
    sources = Path(checker.__file__).parent.glob("*.py")
    assert 0 < sum(len(source.read_text().splitlines()) for source in sources) <= 500


@pytest.mark.parametrize("mode", MODES)
def test_checker_has_the_plain_rules(mode):
    rng = random.Random(0)
    words = tuple(sorted({"".join(rng.choices("abcd", k=5)) for _ in range(150)}))
    game = build_game({word: word for word in words}, dict.fromkeys(words, 1), mode)
    root = np.array([6, *[0] * game.features.shape[1], *range(len(words))], np.uint32)
    for _ in range(100):
        answer, position, legal = rng.randrange(len(words)), root, words
        for guess in rng.sample(range(len(words)), 2):
            pattern = obvious.feedback(words[guess], words[answer])
            assert game.codes[answer, guess] == int(pattern, 3)
            codes, child = game.codes[positions.get_candidates(game, position), guess], np.resize(root, 200)
            position = child[: positions.write_child(game, position, guess, codes, int(pattern, 3), child)]
            legal = obvious.still_legal(legal, words[guess], pattern, mode)
            assert tuple(np.array(words)[positions.find_legal_guesses(game, position)]) == legal


@pytest.mark.parametrize("seed", SEEDS)
def test_best_opener_is_certified_at_the_brute_force_cost(seed):
    game, brute_force, table, statement = certify_best_opener(seed)
    conclusion = verify_certificate(table, statement, game, threads=2)
    assert conclusion.always_wins
    assert conclusion.cost == brute_force.compute_cost(None, game.max_guesses)


@pytest.mark.parametrize("seed", range(10, 22))
def test_any_opener_is_certified_with_or_without_the_turn_limit(seed):
    game = generate_game(seed)
    layout, opener = lay_out(game), random.Random(seed).choice(game.guesses)
    brute_force = build_brute_force(layout)
    conclusion = verify_certificate(*write_for_opener(layout, opener, [opener]), game)
    in_time = brute_force.compute_cost(opener, game.max_guesses)
    expected = in_time if in_time < math.inf else brute_force.compute_cost(opener, 16)
    assert conclusion == (opener, expected, in_time < math.inf)


def test_best_opener_is_certified_where_none_always_wins():
    game = generate_game(9)
    layout = lay_out(game)
    brute_force = build_brute_force(layout)
    assert brute_force.compute_cost(None, game.max_guesses) == math.inf
    cost, best = min((brute_force.compute_cost(word, 12), word) for word in game.guesses)
    assert verify_certificate(*write_for_opener(layout, best, []), game) == (best, cost, False)


@pytest.mark.parametrize("max_guesses", [1, 2, 4, 9])
def test_fixed_opening_is_certified(max_guesses):
    game = replace(generate_game(3, (9, 9), (14, 14)), max_guesses=max_guesses)
    layout, opening = lay_out(game), [game.guesses[0], game.guesses[-1]]
    table, statement = write_for_opener(layout, " ".join(opening), opening)
    plain = obvious.Wordle(game.guesses, statement.weights, "normal")
    in_time = plain.opening_cost(opening, max_guesses)
    expected = in_time if in_time < math.inf else plain.opening_cost(opening, 11)
    assert verify_certificate(table, statement, game) == (" ".join(opening), expected, in_time < math.inf)


@pytest.mark.parametrize("max_guesses", [1, 2, 3, 6])
@pytest.mark.parametrize("unplayed_count", [0, 2])
def test_opening_that_wins_every_game_is_certified(max_guesses, unplayed_count):
    game = generate_game(3, (9, 9), (14, 14))
    game = replace(game, answers=game.answers[:3], weights=np.ones(3), max_guesses=max_guesses)
    unplayed = [word for word in game.guesses if word not in game.answers][:unplayed_count]
    opening = [*game.answers, *unplayed]
    conclusion = verify_certificate(*write_for_opener(lay_out(game), " ".join(opening), opening), game)
    assert conclusion == (" ".join(game.answers), 1 + 2 + 3, max_guesses >= 3)


def test_claim_table_grows_without_changing_the_certificate(monkeypatch):
    game, _, table, _ = certify_best_opener(7)
    monkeypatch.setattr(writer, "_MIN_CAPACITY", 2**20)
    assert len(table) > 1024
    assert write_for_opener(lay_out(game), table["move"][0], [])[0].equals(table)


@pytest.mark.parametrize("seed", SEEDS)
def test_raised_bound_is_refused(seed):
    """Each is raised to one above the position's brute-force cost, the least that makes it false."""
    game, brute_force, table, statement = certify_best_opener(seed)
    claims = table.filter(pl.col("rule").is_in(["expansion", "subset"]))
    sample = [
        *claims["claim"].head(1),
        *claims.filter(rule="subset")["claim"],
        *claims["claim"].sample(25, seed=0),
    ]
    for claim in sample:
        cost = compute_true_cost(game, brute_force, table, claim)
        assert table["bound"][claim] <= cost
        if cost < math.inf:
            with pytest.raises(CertificateError, match=f"claim {claim} does not follow"):
                verify_certificate(set_cells(table, claim, bound=cost + 1), statement, game)


def test_subset_claim_needs_a_superset_that_contains_it():
    """Both added bounds are true, but a capacity claim about one group says nothing of all answers."""
    game, _, table, statement = certify_best_opener(3)
    group = table.filter(pl.col("feedback") != "00000", rule="strategy").row(0, named=True)
    capacity = group | {"claim": len(table), "rule": "capacity", "bound": 0}
    subset = {"claim": len(table) + 1, "turns": 6, "rule": "subset", "bound": 1, "superset": len(table)}
    extended = pl.concat([table, pl.DataFrame([capacity, subset], table.schema)])
    verify_certificate(extended.head(-1), statement, game)
    with pytest.raises(CertificateError, match=f"claim {len(table) + 1} does not follow"):
        verify_certificate(extended, statement, game)


def test_raised_capacity_is_refused():
    game, _, table, statement = certify_best_opener(6)
    claim, bound = table.filter(rule="capacity")["claim", "bound"].row(0)
    with pytest.raises(CertificateError, match=f"claim {claim} does not follow"):
        verify_certificate(set_cells(table, claim, bound=bound + 1), statement, game)


@pytest.mark.parametrize("seed", SEEDS)
def test_missing_claim_is_refused(seed):
    game, _, table, statement = certify_best_opener(seed)
    is_leaf = ~pl.col("claim").is_in(pl.col("parent").implode())
    root = table.filter(rule="expansion")["claim"][0]
    for claim, message in (
        (table.filter(is_leaf, rule="expansion").sort("bound")["claim"][-1], "does not follow"),
        (table.filter(is_leaf, rule="strategy")["claim"][-1], "lacks a move"),
        (root, "parent that is missing"),
    ):
        with pytest.raises(CertificateError, match=message):
            verify_certificate(table.filter(pl.col("claim") != claim), statement, game)
    with pytest.raises(CertificateError, match="lower bound of only"):
        verify_certificate(table.filter(rule="strategy"), statement, game)


def test_cycle_is_refused():
    game, _, table, statement = certify_best_opener(7)
    first, second = table.filter(rule="subset")["claim"].head(2)
    root = table.filter(rule="expansion")["claim"][0]
    for mutated in (
        set_cells(table, root, rule="subset", superset=root),
        set_cells(set_cells(table, first, superset=second), second, superset=first),
        set_cells(table, first, parent=first),
        set_cells(table, root, parent=first, guess=game.guesses[0], feedback="00000"),
    ):
        with pytest.raises(CertificateError, match=r"does not (follow|precede)"):
            verify_certificate(mutated, statement, game)


@pytest.mark.parametrize(
    "cells",
    [
        {"guess": "zzzzz"},
        {"guess": None},
        {"feedback": "0003"},
        {"feedback": "22222"},
        {"rule": "assumed"},
        {"bound": 2**62},
        {"turns": -1},
        {"claim": 0},
        {"superset": 10**6},
    ],
)
def test_malformed_row_is_refused(cells):
    game, _, table, statement = certify_best_opener(3)
    with pytest.raises(CertificateError, match="claim"):
        verify_certificate(set_cells(table, len(table) - 1, **cells), statement, game)


def test_other_weights_are_refused():
    game, _, table, statement = certify_best_opener(3)
    weights = game.weights[::-1].copy()
    with pytest.raises(CertificateError, match="weights are not the game's"):
        verify_certificate(table, statement, replace(game, weights=weights))
    forged = statement._replace(weights=dict(zip(game.answers, map(int, weights), strict=True)))
    with pytest.raises(CertificateError, match=r"does not follow|lower bound of only"):
        verify_certificate(table, forged, replace(game, weights=weights))


@pytest.mark.parametrize(("seed", "mode"), [(3, "hard"), (7, "normal"), (7, "strict"), (8, "hard")])
def test_another_mode_is_refused(seed, mode):
    game, _, table, statement = certify_best_opener(seed)
    with pytest.raises(CertificateError, match="mode and max_guesses"):
        verify_certificate(table, statement, replace(game, mode=mode))
    with pytest.raises(CertificateError, match=r"does not follow|illegal"):
        verify_certificate(table, statement._replace(mode=mode), replace(game, mode=mode))


def test_wider_statement_is_refused():
    game = generate_game(9)
    table, statement = write_for_opener(lay_out(game), game.answers[0], [game.answers[0]])
    for opening in ([], [game.answers[1]]):
        with pytest.raises(CertificateError):
            verify_certificate(table, statement._replace(opening=opening), game)


def test_suboptimal_strategy_gets_no_certificate():
    game, brute_force, _, statement = certify_best_opener(6)
    layout = lay_out(replace(game, max_guesses=8))
    tree = tree_frame(layout, next(Searcher(layout, width=1).trees(game.answers[:1])), "lookahead", "")
    wins = tree.filter("can_win")["guess", "turn"].rows()
    assert sum(statement.weights[w] * turn for w, turn in wins) > brute_force.compute_cost(game.answers[0], 8)
    with pytest.raises(CertificateError, match="not optimal"):
        writer.write_certificate(layout, tree, game.answers[:1], 1)


@pytest.mark.parametrize("seed", [18, 291])
def test_false_result_of_the_padding_fault_is_not_certified(seed):
    game = replace(generate_game(seed, (12, 20), (70, 140)), max_guesses=8)
    cost, certificate = run_interpreted(certify_with_padding_fault, game, game.guesses[0])
    assert build_brute_force(lay_out(game)).compute_cost(game.guesses[0], 8) < cost < math.inf
    if certificate:
        with pytest.raises(CertificateError):
            verify_certificate(*certificate, game)


def test_run_certifies_the_verdict_and_verify_checks_it(project, cli):
    def read_verdict():
        return pl.read_parquet(path.with_name("recommendation.parquet")).row(0, named=True)

    path = project / "artifacts/wordle/five/certificate.parquet"
    assert read_verdict()["certified"] is False
    status, _, error = cli(project, "verify", path)
    assert status == 2 and "certificate: true" in error
    configure(project, "wordle.five.certificate", True)
    configure(project, "wordle.five.simulate.best_opener", True)
    build_directly(project)
    verdict = read_verdict()
    assert verdict["certified"] and "has certified the whole proof" in verdict["verdict"]
    assert verdict["verdict"] in (project / "artifacts/report.html").read_text()
    answers = ANSWERS.split()
    brute_force = BruteForce([*answers, *EXTRA_GUESSES.split()], dict.fromkeys(answers, 1), "normal")
    status, output, _ = cli(project, "verify", shutil.copy(path, project / "saved.parquet"), "--json")
    assert status == 0 and json.loads(output)["proven_best"]
    assert json.loads(output)["expected_guesses"] == brute_force.compute_cost(None, 6) / len(answers)

    (project / "answers.txt").write_text("\n".join(answers[1:]))
    status, _, error = cli(project, "verify", path)
    assert status == 1 and "answers are not the game's" in error
    assert "'five' (the config's first; choose another with --game)" in error
    assert "for the game 'five': its" in cli(project, "verify", path, "--game", "five")[2]
    assert cli(project, "verify", project / "missing/certificate.parquet")[0] == 2
    table, statement = load_certificate(path)
    save_certificate(table, statement._replace(max_guesses=2**40), project / "saved.parquet", {})
    status, _, error = cli(project, "verify", project / "saved.parquet", "--max-guesses", str(2**40))
    assert status == 2 and "but the maximum is" in error
    path.write_bytes(path.read_bytes()[:-20])
    assert cli(project, "verify", path)[0] == 2


def test_false_verdict_fails_the_job(project, monkeypatch):
    """A poor opener is passed off as the best of all."""
    configure(project, "wordle.five.certificate", True)
    configure(project, "wordle.five.simulate", {"optimal": ["fuzzy"]})
    recommend = certify_verdict.recommend
    monkeypatch.setattr(
        certify_verdict, "recommend", lambda *arguments: recommend(*arguments).with_columns(proven_best=True)
    )
    published = project / "artifacts/wordle/five/recommendation.parquet"
    before = published.read_bytes()
    with pytest.raises(AssertionError, match=r"internal error: the verdict for .* has no valid certificate"):
        build_directly(project)
    assert published.read_bytes() == before


@pytest.mark.parametrize("keys", [{"simulate": {"greedy": 3}}, {"score_on": "answers"}])
def test_verdict_that_cannot_be_certified_is_a_config_error(keys):
    with pytest.raises(ValueError, match="certificate"):
        GameSettings.model_validate({"certificate": True, "simulate": {"optimal": 1}} | keys)
