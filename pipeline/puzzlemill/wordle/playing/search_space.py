"""A game laid out for the engine, and the nodes of its game tree.

Costs are the engine's: the sum of integer weight times guesses, or `IMPOSSIBLE`. With `is_limited`, only play
that wins every game in the turns left counts. Guesses are indices into `layout.guesses`.
"""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import one_per_thread
from puzzlemill.wordle.engine.entropy import make_entropy_tables
from puzzlemill.wordle.engine.least_cost import CHOOSE, Search, search_nodes
from puzzlemill.wordle.engine.legality import apply_clue_at_root
from puzzlemill.wordle.engine.packed import EVERY_GUESS, IMPOSSIBLE, MAX_TURNS, NO_GUESS, PackedGame, as_bits
from puzzlemill.wordle.engine.scratch import Scratch, make_scratch
from puzzlemill.wordle.engine.subgame import make_subgame
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.engine.tree import Tree, make_roots
from puzzlemill.wordle.game import Game, lay_out
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.openers.splits import DECIMALS
from puzzlemill.wordle.playing.dominance import PrunedGame, prune_game
from puzzlemill.wordle.playing.feedback_rows import fill_feedback_rows
from puzzlemill.wordle.playing.guess_metrics import compute_entropies, compute_losses
from puzzlemill.wordle.playing.max_entropy import search_max_entropy_guess
from puzzlemill.wordle.rules import Clue, pattern_of

_TABLE_MEGABYTES = 32


class StepLimitError(Exception):
    """A search reached its `last_step`."""


class SearchSpace:
    """Threads may share it. `guess_order` and `among` are those of `lay_out`."""

    def __init__(self, game: Game, guess_order: list[str] | None, among: Array | None = None) -> None:
        self.layout = lay_out(game, guess_order, among, compute_codes=False)
        self.packed = packed = self.layout.packed
        self.get_scratch = one_per_thread(partial(make_scratch, packed, MAX_TURNS + 4))
        self.get_subgame = one_per_thread(partial(make_subgame, packed))
        self.get_entropy_tables = one_per_thread(
            partial(make_entropy_tables, packed, make_transposition_table(4))
        )
        self._guess_columns = packed.letters.T.astype(np.min_scalar_type(packed.letters.max()), order="C")
        self._is_row_filled = np.zeros(len(packed.weight), bool)
        self._searches: dict[int, Search] = {}

    def get_search(self, width: int = EVERY_GUESS) -> Search:
        """It has no step limit, so its shared transposition table affects the time and never a result."""
        if width not in self._searches:
            self._searches[width] = Search(make_transposition_table(_TABLE_MEGABYTES), width)
        return self._searches[width]

    def fill_rows(self, members: Array) -> None:
        if len(missing := members[~self._is_row_filled[members]]):
            codes, guess_count = self.packed.codes, len(self.layout.guesses)
            buffers = np.empty(guess_count, np.int8), np.empty(guess_count, codes.dtype)
            fill_feedback_rows(self._guess_columns, self.packed.guess_of, missing, *buffers, codes)
            self._is_row_filled[missing] = True

    @cached_property
    def _tile_indices(self) -> dict[str, int]:
        tiled_words = self.layout.game.alphabet.tiles_of_each(self.layout.guesses)
        tiles = (tile for word in tiled_words for tile in word)
        return dict(zip(tiles, self.packed.letters.ravel().tolist(), strict=True))

    def encode_word(self, word: str) -> Array:
        """A tile that no guess has is -1."""
        if (index := self.layout.number_of.get(word)) is not None:
            return np.asarray(self.packed.letters[index])
        tiles = self.layout.game.alphabet.tiles(word)
        return np.array([self._tile_indices.get(tile, -1) for tile in tiles], np.int32)

    @cached_property
    def all_legal_bits(self) -> Array:
        return as_bits(np.ones(len(self.layout.guesses), bool))


class Node:
    """The answers that fit `clues`: `members`, heaviest first, whose rows in `space` are filled."""

    def __init__(self, space: SearchSpace, members: Array, clues: tuple[Clue, ...]) -> None:
        self.space, self.members, self.clues = space, members, clues
        self.turns_left = space.layout.game.max_guesses - len(clues)
        self.weight = int(space.packed.weight[members].sum())

    @property
    def winning_guesses(self) -> Array:
        return np.asarray(self.space.packed.guess_of[self.members])

    def _prepare_scratch(self) -> Scratch:
        """The calling thread's, with the guesses that are legal here at depth 0."""
        space, scratch = self.space, self.space.get_scratch()
        if space.layout.game.mode != "normal":
            scratch.legal[0], scratch.known[0], scratch.known_keys[0] = space.all_legal_bits, 0, 0
            for guess, pattern in self.clues:
                apply_clue_at_root(space.packed, scratch, space.encode_word(guess), int(pattern, 3))
        return scratch

    def compute_legal_mask(self) -> Array:
        bits = self._prepare_scratch().legal[0].view(np.uint8)
        return np.unpackbits(bits, count=len(self.space.layout.guesses), bitorder="little").view(bool)

    def expand(self, word: str) -> list[Node]:
        """The children of any word, listed or not, largest first. A win has none."""
        layout, packed = self.space.layout, self.space.packed
        if (index := layout.number_of.get(word)) is not None:
            codes = packed.codes[self.members, index]
        else:
            answers = [layout.guesses[guess] for guess in self.winning_guesses]
            codes = next(feedback_blocks([word], answers, alphabet=layout.game.alphabet))[0]
        groups: dict[int, list[int]] = {}
        for code, member in zip(codes.tolist(), self.members.tolist(), strict=True):
            groups.setdefault(code, []).append(member)
        groups.pop(packed.won, None)
        length = packed.letters.shape[1]
        return [
            Node(self.space, np.array(group, np.int32), (*self.clues, Clue(word, pattern_of(code, length))))
            for code, group in sorted(groups.items(), key=lambda item: -len(item[1]))
        ]

    def compute_bounds(self) -> tuple[Array, Array]:
        """The legal guesses that can win or that split the members, and a lower bound on the cost of each.

        engine/bounds.py derives the bound.
        """
        packed, losses = self.space.packed, np.empty(len(self.space.layout.guesses), np.int64)
        buffers = np.full(packed.won + 1, -1), np.empty(len(losses), np.uint8)
        compute_losses(packed.codes, packed.weight, self.members, *buffers, losses)
        losses[self.winning_guesses] -= packed.weight[self.members]
        guesses = np.flatnonzero(
            self.compute_legal_mask() & (losses < self.weight - packed.weight[self.members[0]])
        )
        return guesses, 2 * self.weight + losses[guesses]

    def compute_entropies(self, guesses: Array) -> Array:
        packed, entropies = self.space.packed, np.empty(len(guesses))
        probabilities = packed.mass[self.members] / packed.mass[self.members].sum()
        masses = np.zeros(packed.won + 1)
        compute_entropies(packed.codes, probabilities, self.members, guesses, masses, entropies)
        return np.asarray(np.abs(entropies.round(DECIMALS)))

    def find_max_entropy_guess(self) -> str:
        scratch, tables = self._prepare_scratch(), self.space.get_entropy_tables()
        guess = search_max_entropy_guess(self.space.packed, scratch, tables, self.members)
        return self.space.layout.guesses[guess]

    def make_step_limited_search(self, step_limit: int) -> Search:
        """An exhaustive search with an empty table, so that its step count depends on this node alone."""
        last_step = int(self.space.get_scratch().steps[0]) + step_limit
        return Search(make_transposition_table(1 + len(self.members) // 100), EVERY_GUESS, last_step)

    def _search_tree(
        self, packed: PackedGame, search: Search, tree: Tree, is_limited: bool, cutoff: int
    ) -> Array:
        scratch, subgame = self._prepare_scratch(), self.space.get_subgame()
        turns = max(self.turns_left, 0) if is_limited else MAX_TURNS
        search_nodes(packed, scratch, search, subgame, tree, 0, len(tree.nodes), turns, cutoff)
        if scratch.steps[0] >= search.last_step:
            raise StepLimitError
        return tree.nodes

    def _run_search(
        self, search: Search, guesses: Sequence[int] | Array, is_limited: bool, cutoff: int
    ) -> Array:
        return self._search_tree(
            self.space.packed, search, make_roots(self.members, guesses), is_limited, cutoff
        )

    def search_guesses(
        self, search: Search, guesses: Sequence[int] | Array, is_limited: bool, cutoff: int = IMPOSSIBLE
    ) -> Array:
        """The cost of each guess, or a lower bound of `cutoff` or more."""
        return np.asarray(self._run_search(search, guesses, is_limited, cutoff)["cost"])

    def search_best_guess(self, search: Search, is_limited: bool) -> tuple[int, int]:
        """The least cost, and the guess that a strategy's tree has here."""
        result = self._run_search(search, self.winning_guesses[:1], is_limited, CHOOSE)[0]
        return int(result["cost"]), int(result["guess"])

    def search_cost(self, search: Search, is_limited: bool) -> int:
        if len(self.members) <= 2 and (not is_limited or self.turns_left >= 2):
            return 2 * self.weight - int(self.space.packed.weight[self.members[0]])
        if search.width == 1 and (not is_limited or self.turns_left >= 2):
            # There is one guess to try, so this omits the second pass that identifies the best.
            return int(self.search_guesses(search, [NO_GUESS], is_limited)[0])
        return self.search_best_guess(search, is_limited)[0]


class PrunedNode(Node):
    """The same node, at which `search_guesses` is several times as fast once the copy of its game is made."""

    @cached_property
    def _pruned_game(self) -> PrunedGame | None:
        if self.space.layout.game.mode != "normal":
            return None
        return prune_game(self.space.packed, self._prepare_scratch(), self.space.get_subgame(), self.members)

    def search_guesses(
        self, search: Search, guesses: Sequence[int] | Array, is_limited: bool, cutoff: int = IMPOSSIBLE
    ) -> Array:
        if not (pruned := self._pruned_game):
            return super().search_guesses(search, guesses, is_limited, cutoff)
        tree = make_roots(np.arange(len(self.members), dtype=np.int32), pruned.column_of[guesses])
        return np.asarray(self._search_tree(pruned.packed, search, tree, is_limited, cutoff)["cost"])
