"""A strategy's decision tree, grown breadth first: a node is a set of answers and the guess made on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puzzlemill.kernels.jit import Array, int64, kernel, subroutine, view
from puzzlemill.wordle.engine.groups import split
from puzzlemill.wordle.engine.legality import apply_clue, copy_clues
from puzzlemill.wordle.engine.packed import PackedGame
from puzzlemill.wordle.engine.scratch import Scratch

NODE = np.dtype([(name, np.int64) for name in ("start", "size", "parent", "code", "guess", "turn", "cost")])


class Tree(NamedTuple):
    nodes: Array  # the root is first; `code` is the feedback that led here
    answers: Array  # each node's are a slice, in order of weight until the node branches
    won_at: Array  # [answer] the node that guesses it


@view
def get_node_answers(tree: Tree, node: int) -> Array:
    return tree.answers[tree.nodes[node].start : tree.nodes[node].start + tree.nodes[node].size]


@subroutine
def load_node_clues(game: PackedGame, scratch: Scratch, tree: Tree, node: int) -> None:
    """Make depth 1 know what depth 0 does, and the clues on the way to a node."""
    depth = int64(1)
    copy_clues(game, scratch, int64(0), depth)
    while tree.nodes[node].parent >= 0:
        parent = tree.nodes[node].parent
        apply_clue(game, scratch, depth, tree.nodes[parent].guess, tree.nodes[node].code, depth)
        node = parent


@subroutine
def expand_node(game: PackedGame, scratch: Scratch, tree: Tree, node: int, node_count: int) -> int:
    """Add a node's children, each guessing its heaviest answer; return the new `node_count`."""
    members, parent = get_node_answers(tree, node), tree.nodes[node]
    count = split(game, scratch, int64(1), members, parent.guess)
    for index in range(len(members)):
        members[index] = scratch.members[2, index]
    for group in scratch.groups[1, :count]:
        if group.code == game.won:
            tree.won_at[members[group.start]] = node
            continue
        child = tree.nodes[node_count]
        child.start, child.size, child.code = parent.start + group.start, group.size, group.code
        child.parent, child.turn, child.guess = node, parent.turn + 1, game.guess_of[members[group.start]]
        node_count += 1
    return node_count


@kernel
def expand_level(game: PackedGame, scratch: Scratch, tree: Tree, first: int, stop: int) -> tuple[int, int]:
    """Branch the range of nodes that ends the tree; return the range of their children."""
    node_count = stop
    for node in range(first, stop):
        node_count = expand_node(game, scratch, tree, node, node_count)
    return stop, node_count


def make_roots(members: Array, guesses: Sequence[int] | Array) -> Tree:
    """A node for each of several guesses that could be made on one set. They are never to branch."""
    nodes = np.zeros(len(guesses), NODE)
    nodes[:] = (0, len(members), -1, 0, 0, 1, 0)
    nodes["guess"] = guesses
    return Tree(nodes, members, members)


def start_tree(game: PackedGame, scratch: Scratch, opening: Sequence[int]) -> tuple[Tree, int, int]:
    """A tree in which the opening is played, and the range of nodes where a strategy takes over.

    Every node after the opening wins or splits its set, so there are at most two of those an answer.
    """
    answers = len(game.weight)
    nodes = np.zeros((len(opening) + 1) * answers + 1, NODE)
    nodes[0] = (0, answers, -1, 0, 0, 1, 0)
    tree = Tree(nodes, np.arange(answers, dtype=np.int32), np.zeros(answers, np.int32))
    first, node_count = 0, 1
    for guess in opening:
        nodes["guess"][first:node_count] = guess
        first, node_count = expand_level(game, scratch, tree, first, node_count)
    return tree, first, node_count
