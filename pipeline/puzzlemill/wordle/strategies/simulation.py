"""Scoring decision trees, and keeping the best of them as tables."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import polars as pl

from puzzlemill.wordle.engine.tree import Tree
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.openers.splits import DECIMALS
from puzzlemill.wordle.rules import pattern_of
from puzzlemill.wordle.schemas import GUARANTEES, SIMULATIONS, TREES
from puzzlemill.wordle.settings import PLAYED_BY
from puzzlemill.wordle.strategies.guarantees import Guarantee

# Sorted by score, then opener. The score is a tuple, so that impossible openers can follow all others.
Scored = tuple[tuple[float, ...], str, Tree]


def _kept(trees: list[Scored], keep: int, named: Collection[str]) -> list[Scored]:
    ranked = enumerate(sorted(trees, key=lambda entry: entry[:2]))
    return [entry for place, entry in ranked if place < keep or entry[1] in named]


def tree_frame(layout: Layout, tree: Tree, strategy: str, opener: str) -> pl.DataFrame:
    nodes, length = tree.nodes, layout.game.length
    patterns = {code: pattern_of(code, length) for code in set(nodes["code"].tolist())}
    guesses = [layout.guesses[guess] for guess in nodes["guess"]]
    columns = {
        "strategy": strategy,
        "opener": opener,
        "node": np.arange(len(nodes)),
        "parent": [None, *nodes["parent"][1:].tolist()],
        "feedback": [None, *(patterns[code] for code in nodes["code"][1:])],
        "turn": nodes["turn"],
        "guess": guesses,
        "answers": nodes["size"],
        "can_win": np.bincount(tree.won_at, minlength=len(nodes)) > 0,
    }
    return TREES.conform(pl.DataFrame(columns))


def score_trees(
    layout: Layout,
    strategy: str,
    trees: Iterable[tuple[str, Tree | None]],
    scored: Collection[str],
    keep: int,
    named: Collection[str] = (),
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Unranked rows of `simulations`, and the rows of `trees` for the best `keep` and those `named`.

    An `optimal` tree that exceeds `max_guesses` is the unlimited play of an impossible opener."""
    game = layout.game
    counted = np.array([game.answers[position] in scored for position in layout.positions])
    weights = game.weights[layout.positions][counted]
    rows: list[dict[str, Any]] = []
    best: list[Scored] = []
    for opener, tree in trees:
        status = PLAYED_BY[strategy].missing if tree is None else PLAYED_BY[strategy].found
        rows.append({"strategy": strategy, "opener": opener, "status": status})
        if tree is None:
            continue
        turns = tree.nodes["turn"][tree.won_at[counted]]
        expected = round(float((turns * weights).sum() / weights.sum()), DECIMALS)
        is_lost = turns > game.max_guesses
        rows[-1] |= {
            "failures": int(is_lost.sum()),
            "loss_probability": float(weights[is_lost].sum() / weights.sum()),
        }
        is_impossible = strategy == "optimal" and tree.nodes["turn"].max() > game.max_guesses
        if is_impossible:
            rows[-1] |= {"status": PLAYED_BY[strategy].missing, "unlimited_expected_guesses": expected}
        else:
            rows[-1] |= {
                "total_guesses": int(turns.sum()),
                "mean_guesses": float(turns.mean()),
                "expected_guesses": expected,
                "worst": int(turns.max()),
                "distribution": np.bincount(turns)[1:].tolist(),
            }
        best = _kept([*best, ((is_impossible, expected), opener, tree)], keep, named)
    kept = [tree_frame(layout, tree, strategy, opener) for _, opener, tree in best]
    return pl.DataFrame(rows, SIMULATIONS.schema), pl.concat([TREES.schema.to_frame(), *kept])


def tabulate_guarantees(
    layout: Layout, found: Iterable[tuple[str, Guarantee]], keep: int, named: Collection[str] = ()
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Unranked rows of `guarantees`, and the rows of `trees` for the best `keep` and those `named`."""
    rows = []
    best: list[Scored] = []
    for opener, (always_wins, turns, is_proven, tree) in found:
        rows.append((opener, always_wins, turns, "proven" if is_proven else "found"))
        if tree and turns:
            best = _kept([*best, ((turns,), opener, tree)], keep, named)
    kept = [tree_frame(layout, tree, "guarantee", opener) for _, opener, tree in best]
    return pl.DataFrame(rows, GUARANTEES.schema, orient="row"), pl.concat([TREES.schema.to_frame(), *kept])
