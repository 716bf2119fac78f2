"""One opener in full: its value, and the best second guess for each feedback."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import compress

import numpy as np

from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.playing import exact
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.evaluation import Evaluation, compute_lost_weight
from puzzlemill.wordle.playing.position import Position
from puzzlemill.wordle.playing.search_space import StepLimitError
from puzzlemill.wordle.rules import Clue, pattern_of

# The result is cached, so each proof may take this many times the steps of one in `suggest`.
_STEP_LIMIT_FACTOR = 5


@dataclass(frozen=True)
class SecondGuess:
    feedback: str
    probability: float
    candidate_count: int
    word: str
    expected_turns: float | None
    """This guess included, as in `suggest`."""
    safe: bool | None
    exact: bool
    loss_probability: float | None
    """Given this feedback, as in `suggest`."""


@dataclass(frozen=True)
class OpenerAnalysis:
    opener: str
    mode: str
    expected_guesses: float
    """Of optimal play. Unless `safe`, that play has no turn limit."""
    safe: bool
    exact: bool
    loss_probability: float
    recommended: str
    recommended_guesses: float
    cost: float
    """`expected_guesses` less `recommended_guesses`. An opener that is not `safe` may be below 0."""
    second_guesses: list[SecondGuess]
    """Likeliest feedback first."""


def _find_second_guesses(children: list[Position], threads: int) -> list[Evaluation]:
    are_exact = list(map_in_threads(lambda child: child.is_exact, children, threads, ahead=len(children) + 1))
    # Once the opener is proven unsafe, its figures no longer depend on the other proofs.
    can_be_safe = all(child.best.safe for child in compress(children, are_exact))

    def find_guess(child: Position) -> Evaluation:
        if child.is_exact or child.turns_left == 1 or not can_be_safe:
            return child.best
        return exact.search_best_guess(child.node, _STEP_LIMIT_FACTOR * exact.PROOF_STEP_LIMIT) or child.best

    return list(map_in_threads(find_guess, children, threads, ahead=len(children) + 1))


def _evaluate_opener(start: Position, opener: str, rows: list[SecondGuess]) -> tuple[Evaluation, float]:
    """Its value, and its chance of losing."""
    if all(row.safe for row in rows):
        turns = 1 + sum(row.probability * (row.expected_turns or 0) for row in rows)
        return Evaluation(opener, turns, True, all(row.exact for row in rows)), 0.0
    # The safe second guesses respect the turn limit, so they are not those of play without one.
    node, is_proven_unsafe = start.node, any(row.exact and not row.safe for row in rows)
    search = node.make_step_limited_search(_STEP_LIMIT_FACTOR * exact.PROOF_STEP_LIMIT)
    with suppress(StepLimitError):
        cost = int(node.search_guesses(search, [node.space.layout.number_of[opener]], is_limited=False)[0])
        lost_weight = compute_lost_weight(node, opener, search)
        return Evaluation(opener, cost / node.weight, False, is_proven_unsafe), lost_weight / node.weight
    estimate = start.estimate(opener)
    return estimate, start.compute_loss_probability(estimate) or 0.0


def analyze_opener(analyzer: Analyzer, opener: str) -> OpenerAnalysis:
    game, start = analyzer.game, analyzer.get_position(())
    if opener not in analyzer.listed_guesses:
        raise InputError(f"{opener!r} is not among the game's guesses")
    if not start.is_searchable:
        raise InputError(f"the game's {len(start.words):,} answers are too many to search; see `answers.top`")
    best, total_weight = start.best, start.weights.sum()
    clues = (
        Clue(opener, pattern_of(code, game.length))
        for code in np.unique(start.compute_codes(opener)).tolist()
    )
    children = [analyzer.get_position((clue,)) for clue in clues if not clue.is_win]

    children.sort(key=lambda child: -len(child.words))
    rows = [
        SecondGuess(
            child.clues[0].pattern,
            float(child.weights.sum() / total_weight),
            len(child.words),
            *second,
            child.compute_loss_probability(second),
        )
        for child, second in zip(children, _find_second_guesses(children, analyzer.threads), strict=True)
    ]
    rows.sort(key=lambda row: (-round(row.probability, 12), row.feedback))
    evaluation, loss_probability = _evaluate_opener(start, opener, rows)
    assert evaluation.expected_turns is not None and best.expected_turns is not None
    is_recommended = evaluation.word == best.word
    return OpenerAnalysis(
        opener=opener,
        mode=game.mode,
        expected_guesses=evaluation.expected_turns,
        safe=bool(evaluation.safe),
        exact=evaluation.exact,
        loss_probability=loss_probability,
        recommended=best.word,
        recommended_guesses=evaluation.expected_turns if is_recommended else best.expected_turns,
        cost=0.0 if is_recommended else round(evaluation.expected_turns - best.expected_turns, 7) + 0.0,
        second_guesses=rows,
    )
