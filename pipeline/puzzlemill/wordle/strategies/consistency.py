"""Checks of a game's tables against the plain rules and against each other, made before they are published.

Nothing here uses the search engine. A failed check raises `ConsistencyError`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from math import fsum, isclose
from typing import Any

import polars as pl

from puzzlemill.wordle.game import Game
from puzzlemill.wordle.rules import Clue, feedback, is_legal
from puzzlemill.wordle.strategies.errors import ConsistencyError

# Published figures are rounded to ten decimals.
_FIGURE_TOLERANCE = 1e-8
# The search may round each answer's probability by this much, and the turns multiply the error.
_WEIGHT_RESOLUTION = 2**-32


def compute_tolerance(game: Game) -> float:
    """The most by which expected guesses from integer weights may differ from a published figure."""
    return _FIGURE_TOLERANCE + len(game.answers) * game.max_guesses * _WEIGHT_RESOLUTION


def replay_tree(tree: pl.DataFrame, game: Game, name: str) -> dict[str, int]:
    """Play every answer of positive weight through one opener's rows of `trees`; return the turns of each."""
    guesses, alphabet = set(game.guesses), game.alphabet
    answers = [answer for answer, weight in zip(game.answers, game.weights, strict=True) if weight > 0]
    # The answers and clues that await a decision, by its parent node and feedback.
    pending: dict[tuple[int | None, str | None], tuple[list[str], tuple[Clue, ...]]] = {
        (None, None): (answers, ())
    }
    turns = {}
    columns = "node", "parent", "feedback", "guess", "turn", "answers", "can_win"
    for node, parent, pattern, guess, *stated in tree.select(columns).iter_rows():
        if (parent, pattern) not in pending:
            raise ConsistencyError(f"{name}: no answer reaches node {node}")
        candidates, clues = pending.pop((parent, pattern))
        # A word that fits all feedback is legal in every mode.
        can_win = guess in candidates
        if not (can_win or (guess in guesses and is_legal(guess, clues, game.mode, alphabet))):
            raise ConsistencyError(f"{name}: {guess!r} at node {node} is illegal in {game.mode} mode")
        if stated != (replayed := [len(clues) + 1, len(candidates), can_win]):
            raise ConsistencyError(
                f"{name}: node {node} states turn, answers and can_win {stated}, but replay gives {replayed}"
            )
        groups = defaultdict(list)
        for answer in candidates:
            if answer == guess:
                turns[answer] = len(clues) + 1
            else:
                groups[feedback(guess, answer, alphabet)].append(answer)
        for reply, group in groups.items():
            pending[node, reply] = group, (*clues, Clue(guess, reply))
    for group, _ in pending.values():
        raise ConsistencyError(f"{name}: the answer {group[0]!r} is never guessed")
    return turns


def _compute_figures(
    turns: Mapping[str, int], weights: Mapping[str, float], max_guesses: int
) -> dict[str, Any]:
    """Return the columns of `simulations` for the scored answers, which are the keys of `weights`."""
    counts, total_weight = Counter(turns[answer] for answer in weights), fsum(weights.values())
    lost = [weight for answer, weight in weights.items() if turns[answer] > max_guesses]
    expected = fsum(weight * turns[answer] for answer, weight in weights.items()) / total_weight
    total = sum(turn * count for turn, count in counts.items())
    return {
        "total_guesses": total,
        "mean_guesses": total / len(weights),
        "expected_guesses": expected,
        "unlimited_expected_guesses": expected,
        "worst": max(counts),
        "failures": len(lost),
        "loss_probability": fsum(lost) / total_weight,
        "distribution": [counts[turn] for turn in range(1, max(counts) + 1)],
    }


def _check_simulation(
    row: Mapping[str, Any], turns: Mapping[str, int], weights: Mapping[str, float], limit: int, name: str
) -> None:
    is_within_limit = max(turns.values()) <= limit
    if row["strategy"] != "greedy" and is_within_limit == (row["status"] == "impossible"):
        raise ConsistencyError(
            f"{name}: status is {row['status']!r} for max_guesses={limit}, "
            f"but its longest game takes {max(turns.values())} turns"
        )
    for column, replayed in _compute_figures(turns, weights, limit).items():
        stated = row[column]
        if isinstance(stated, float) and isclose(stated, replayed, abs_tol=_FIGURE_TOLERANCE):
            continue
        if stated not in (None, replayed):
            raise ConsistencyError(f"{name}: {column} is {stated}, but replay gives {replayed}")


def check_trees(
    game: Game,
    scored: Collection[str],
    trees: pl.DataFrame,
    simulations: pl.DataFrame,
    guarantees: pl.DataFrame,
) -> None:
    """Replay every tree, and compare it with its row of `simulations` or `guarantees`."""
    weights = dict(zip(game.answers, game.weights.tolist(), strict=True))
    weights = {answer: weights[answer] for answer in scored}
    for (strategy, opener), tree in trees.group_by("strategy", "opener", maintain_order=True):
        name = f"the {strategy} tree of {opener!r}"
        turns = replay_tree(tree, game, name)
        for turn, word in enumerate(opener.split(" "), 1):
            if (tree.filter(turn=turn)["guess"] != word).any():
                raise ConsistencyError(f"{name}: turn {turn} does not play {word!r}")
        if strategy != "guarantee":
            row = simulations.filter(strategy=strategy, opener=opener).row(0, named=True)
            _check_simulation(row, turns, weights, game.max_guesses, name)
        elif (stated := guarantees.filter(opener=opener)["turns"].item()) != max(turns.values()):
            raise ConsistencyError(f"{name}: turns is {stated}, but replay gives {max(turns.values())}")


def check_feasibility(simulations: pl.DataFrame, guarantees: pl.DataFrame) -> None:
    """Check that the cost search and the guarantee search agree on which openers always win."""
    both = simulations.filter(strategy="optimal").join(guarantees["opener", "always_wins"], "opener")
    conflicts = both.filter((pl.col("status") == "proven") != pl.col("always_wins"))
    for opener, status, always_wins in conflicts["opener", "status", "always_wins"].iter_rows():
        raise ConsistencyError(f"opener {opener!r} has status {status!r}, but always_wins is {always_wins}")


def check_ranking(game: Game, simulations: pl.DataFrame, ranking: pl.DataFrame) -> None:
    """Check the rows of `best_opener` against `simulations`, which must be scored on every answer.

    No strategy that always wins may beat its opener's lower bound, and a ranked opener's tree must equal it.
    """
    tolerance = compute_tolerance(game)
    bounds = ranking.select("opener", "least_expected", is_ranked=pl.col("rank").is_not_null())
    excess = pl.col("expected_guesses") - pl.col("least_expected")
    is_too_cheap = (pl.col("failures") == 0) & (excess < -tolerance).fill_null(True)
    is_exact = pl.col("is_ranked") & (pl.col("strategy") == "optimal")
    conflicts = simulations.join(bounds, "opener").filter(
        (is_too_cheap & pl.col("expected_guesses").is_not_null())
        | (is_exact & (excess > tolerance).fill_null(True))
    )
    for row in conflicts.iter_rows(named=True):
        raise ConsistencyError(
            f"opener {row['opener']!r} has least_expected {row['least_expected']}, "
            f"but its {row['strategy']} tree has expected_guesses {row['expected_guesses']}"
        )
