"""The certificate of one decision tree, as a table."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from puzzlemill.checker.claims import (
    CAPACITY,
    EXPANSION,
    RULES,
    STRATEGY,
    SUBSET,
    CertificateError,
    Statement,
)
from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import Progress
from puzzlemill.wordle.certificates.claim_table import NONE, ClaimTable, create_claim_table
from puzzlemill.wordle.certificates.prover import (
    BOUND_IS_FALSE,
    TABLE_FULL,
    copy_claims,
    expand_claims,
)
from puzzlemill.wordle.certificates.schemas import CERTIFICATE
from puzzlemill.wordle.engine.least_cost import CHOOSE, Search, search_nodes
from puzzlemill.wordle.engine.packed import EVERY_GUESS, IMPOSSIBLE, MAX_TURNS
from puzzlemill.wordle.engine.scratch import make_scratch
from puzzlemill.wordle.engine.subgame import make_subgame
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.engine.tree import start_tree
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.rules import pattern_of

_RECORDS_PER_CALL, _MIN_CAPACITY = 256, 1024


def _compute_subtree_costs(tree: pl.DataFrame, weights: dict[str, int]) -> list[int]:
    """For each node, the sum of weight times guesses from that node on."""
    totals = [weights[guess] if can_win else 0 for guess, can_win in tree["guess", "can_win"].rows()]
    costs = [0] * len(tree)
    for node, parent in reversed(tree["node", "parent"].rows()):
        costs[node] += totals[node]
        if parent is not None:
            totals[parent] += totals[node]
            costs[parent] += costs[node]
    return costs


class _Prover:
    """Its first records are the nodes of the tree, which name the positions of the first claims."""

    def __init__(self, layout: Layout, tree: pl.DataFrame, turns: int, table_mb: int) -> None:
        game = self._game = layout.packed
        self._layout, self._node_count = layout, len(tree)
        scratch = self._scratch = make_scratch(game, min(max(turns, layout.game.max_guesses), MAX_TURNS) + 5)
        self._search_arguments = (
            game,
            scratch,
            Search(make_transposition_table(table_mb), EVERY_GUESS),
            make_subgame(game),
        )
        self.table = create_claim_table(max(4 * len(tree), _MIN_CAPACITY), scratch.groups.shape[1])
        records, parents = self.table.records[: len(tree)], tree["parent"].fill_null(NONE).to_numpy()
        records["parent"], records["turns"] = parents, (turns + 1 - tree["turn"]).to_numpy()
        records["guess"] = np.array([layout.number_of[word] for word in tree["guess"]])[parents]
        records["code"] = tree["feedback"].str.to_integer(base=3).fill_null(0).to_numpy()
        self.table.record_count[0] = len(tree)

    def add_claim(self, node: int, turns: int, bound: int) -> None:
        index = self.table.record_count[0]
        self.table.records[index] = self.table.records[node]
        self.table.records[["turns", "bound"]][index] = turns, bound
        self.table.record_count[0] += 1

    def find_impossible_node(self, opening: Sequence[str]) -> tuple[int, int]:
        """A node just after the opening that cannot be won in time, and its turns left."""
        limit = self._layout.game.max_guesses
        if not opening:
            return 0, limit
        numbers = [self._layout.number_of[word] for word in opening]
        tree, first, stop = start_tree(self._game, self._scratch, numbers)
        for node in first + np.argsort(tree.nodes["size"][first:stop], kind="stable"):
            if search_nodes(*self._search_arguments, tree, node, node + 1, limit, CHOOSE) == node:
                return int(node), limit - len(opening)
        raise CertificateError(f"play from {' '.join(opening)} can win every game in {limit} guesses")

    def expand_all(self, progress: Progress) -> Array:
        """Return the records, once each claim has its premises."""
        index, level = self._node_count, 0
        while index < (level_stop := int(self.table.record_count[0])):
            while index < level_stop:
                stop = min(index + _RECORDS_PER_CALL, level_stop)
                status, index = expand_claims(*self._search_arguments, self.table, index, stop, level)
                if status == BOUND_IS_FALSE:
                    raise CertificateError("a guess costs less than the strategy's, which is not optimal")
                if status == TABLE_FULL:
                    self.table = _grow_table(self.table)
                progress(index, int(self.table.record_count[0]))
            level += 1
        return self.table.records[:index]


def _grow_table(table: ClaimTable) -> ClaimTable:
    larger = create_claim_table(4 * len(table.records), len(table.group_records))
    copy_claims(table, larger)
    return larger


def _tabulate_records(layout: Layout, records: Array, moves: pl.Series) -> pl.DataFrame:
    """Keep the strategy, and the claims that something relies on. Rows keep their order."""
    bounds, rules = records["bound"].copy(), np.full(len(records), EXPANSION, np.uint8)
    is_subset = (bounds > 0) & (bounds <= records["subset_bound"])
    supersets = records["superset"][is_subset]
    bounds[supersets] = records["one_ply_bound"][supersets]
    rules[is_subset], rules[supersets], rules[: len(moves)] = SUBSET, CAPACITY, STRATEGY
    is_kept = (bounds > 0) | (rules == STRATEGY)
    numbers, kept = np.cumsum(is_kept) - 1, records[is_kept]
    codes, code_indices = np.unique(kept["code"], return_inverse=True)
    patterns = pl.Series([pattern_of(code, layout.game.length) for code in codes.tolist()])
    frame = pl.DataFrame(
        {
            "claim": numbers[is_kept],
            "parent": numbers[kept["parent"]],
            "guess": pl.Series(layout.guesses).gather(kept["guess"]),
            "feedback": patterns.gather(code_indices),
            "turns": np.maximum(kept["turns"], 0),
            "rule": pl.Series(RULES).gather(rules[is_kept]),
            "bound": bounds[is_kept],
            "superset": numbers[kept["superset"]],
            "move": moves.extend_constant(None, len(kept) - len(moves)),
        }
    )
    return CERTIFICATE.conform(
        frame.with_columns(
            pl.when(pl.Series(kept["parent"] != NONE)).then(pl.col("parent", "guess", "feedback")),
            pl.when(rule="subset").then("superset"),
        )
    )


def write_certificate(
    layout: Layout,
    tree: pl.DataFrame,
    opening: Sequence[str],
    table_mb: int = 64,
    progress: Progress = lambda *_: None,
) -> tuple[pl.DataFrame, Statement]:
    """That `tree`, which has the rows of `trees` for one opener, is optimal among those with `opening`."""
    game = layout.game
    weights = dict(
        zip((game.answers[index] for index in layout.positions), layout.packed.weight.tolist(), strict=True)
    )
    # If the first words of the opening win every game, the rest are never played.
    opening = opening[: tree["turn"].n_unique()]
    always_wins = (tree["turn"] <= game.max_guesses).all()
    turns = game.max_guesses if always_wins else len(opening) + len(weights)
    prover, costs = _Prover(layout, tree, turns, table_mb), _compute_subtree_costs(tree, weights)
    for node in tree.filter(pl.col("answers") > 2, turn=len(opening) + 1)["node"]:
        prover.add_claim(node, turns - len(opening), costs[node])
    # An opening that is itself longer than `max_guesses` needs no claim to refute it.
    if not always_wins and len(opening) <= game.max_guesses:
        prover.add_claim(
            *prover.find_impossible_node(opening), min(game.max_guesses * layout.units + 1, IMPOSSIBLE)
        )
    table = _tabulate_records(layout, prover.expand_all(progress), tree["guess"])
    return table, Statement(game.mode, game.max_guesses, weights, list(opening))
