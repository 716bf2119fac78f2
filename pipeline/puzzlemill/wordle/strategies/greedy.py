"""The greedy strategy: always the legal guess of highest entropy."""

from collections.abc import Iterator, Sequence

from puzzlemill.kernels.jit import int64, kernel
from puzzlemill.kernels.threads import map_in_threads, one_per_thread
from puzzlemill.wordle.engine.entropy import EntropyTables, find_max_entropy_guess, make_entropy_tables
from puzzlemill.wordle.engine.groups import hash_position
from puzzlemill.wordle.engine.packed import PackedGame
from puzzlemill.wordle.engine.scratch import Scratch, make_scratch
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.engine.tree import Tree, expand_node, get_node_answers, load_node_clues, start_tree
from puzzlemill.wordle.game import Layout


@kernel
def grow_greedy(
    game: PackedGame, scratch: Scratch, tables: EntropyTables, tree: Tree, node: int, node_count: int
) -> int:
    """Grow a planted tree from `node` on; return its number of nodes."""
    depth = int64(1)
    while node < node_count:
        members = get_node_answers(tree, node)
        if len(members) > 2:
            load_node_clues(game, scratch, tree, node)
            key, check = hash_position(game, scratch, depth, members)
            tree.nodes[node].guess = find_max_entropy_guess(game, scratch, tables, depth, members, key, check)
        node_count = expand_node(game, scratch, tree, node, node_count)
        node += 1
    return node_count


def greedy_trees(
    layout: Layout, openers: Sequence[str], threads: int = 1, memo_mb: int = 64
) -> Iterator[Tree]:
    """The layout must have its guesses in code-point order, by which greedy breaks its last ties."""
    packed, transposition_table = layout.packed, make_transposition_table(memo_mb)
    tools = one_per_thread(
        lambda: (make_scratch(packed, 3), make_entropy_tables(packed, transposition_table))
    )

    def grow(opener: str) -> Tree:
        scratch, tables = tools()
        tree, first, node_count = start_tree(packed, scratch, layout.opening(opener))
        return tree._replace(
            nodes=tree.nodes[: grow_greedy(packed, scratch, tables, tree, first, node_count)]
        )

    return map_in_threads(grow, openers, threads, ahead=8)
