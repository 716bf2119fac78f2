"""The positions of one game in one mode, each computed once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.openers.splits import measure_splits
from puzzlemill.wordle.playing.opening import Opener, OpenerRanking, OpeningPosition, rank_openers
from puzzlemill.wordle.playing.position import Position
from puzzlemill.wordle.playing.search_space import Node, SearchSpace
from puzzlemill.wordle.playing.situation import Pool, fitting, narrowest_pool, pools
from puzzlemill.wordle.rules import Clue, feedback

type Clues = tuple[Clue, ...]

# A larger matrix is laid out in parts, each for the positions that follow some clues.
_MAX_SHARED_CELLS = 300_000_000
_CACHED_POSITIONS, _CACHED_PARTIAL_POSITIONS, _CACHED_SPACES = 4096, 16, 4
_COMMON_ANSWER_COUNT, _HIGH_ENTROPY_COUNT = 2600, 300


class Analyzer:
    """Threads may share it. `published_openers` are a run's results for this very game."""

    def __init__(self, game: Game, published_openers: Sequence[Opener] = (), threads: int = 1) -> None:
        limits.GAME_GUESSES.check(len(game.guesses), "the game")
        self.game, self.published_openers, self.threads = game, published_openers, threads
        self.pools = dict(pools(game))
        self._get_space = lru_cache(_CACHED_SPACES)(self._build_space)
        self._get_root = lru_cache(None)(self._build_root)
        # A position keeps its search space alive, so few are cached where the spaces are many.
        self._get_child = {
            pool: lru_cache(
                _CACHED_POSITIONS if self._can_share(len(wider.answers)) else _CACHED_PARTIAL_POSITIONS
            )(partial(self._build_child, pool))
            for pool, wider in self.pools.items()
        }

    def close(self) -> None:
        """Free the matrices now. They are in a reference cycle, which only a collection would free."""
        for cached_function in (self._get_space, self._get_root, *self._get_child.values()):
            cached_function.cache_clear()

    def _can_share(self, answer_count: int) -> bool:
        return answer_count * len(self.game.guesses) <= min(_MAX_SHARED_CELLS, limits.SEARCH_CELLS.most)

    @cached_property
    def listed_guesses(self) -> frozenset[str]:
        return frozenset(self.game.guesses)

    def compute_guess_order(self) -> list[str]:
        """By entropy, which breaks ties as the strategies' trees do. Too large a game has no trees."""
        game = self.game
        if len(game.guesses) * len(game.answers) > limits.SEARCH_CELLS.most:
            return game.guesses
        entropies = measure_splits(game, self.threads)["entropy"]
        return [game.guesses[index] for index in np.argsort(-entropies, kind="stable").tolist()]

    def compute_opener_ranking(self) -> OpenerRanking:
        return rank_openers(self._build_root("current", Position), self.published_openers, self.threads)

    @cached_property
    def guess_order(self) -> list[str]:
        return self.compute_guess_order()

    @cached_property
    def opener_ranking(self) -> OpenerRanking:
        """It may be assigned, from an analyzer of the same game."""
        return self.compute_opener_ranking()

    @cached_property
    def _common_openers(self) -> frozenset[str]:
        """People open with a common word, or with one that a solver recommends."""
        likeliest_answers = self.get_position((), "current").words[:_COMMON_ANSWER_COUNT]
        return frozenset([*likeliest_answers, *self.guess_order[:_HIGH_ENTROPY_COUNT]])

    def _build_space(self, pool: Pool, clues: Clues) -> tuple[SearchSpace, dict[str, int]]:
        """For the answers that fit `clues`, with the index of each."""
        game = self.pools[pool]
        among = fitting(game.answers, clues, game.alphabet).all(axis=0) if clues else None
        space = SearchSpace(game, self.guess_order, among)
        return space, {game.answers[at]: index for index, at in enumerate(space.layout.positions.tolist())}

    def _build_node(self, pool: Pool, clues: Clues, words: list[str]) -> Node:
        prefixes = (clues[:length] for length in range(len(clues)))
        scope = next(
            (each for each in prefixes if self._can_share(len(self.get_position(each, pool).words))), clues
        )
        space, index_of = self._get_space(pool, scope)
        members = np.array([index_of[word] for word in words], np.int32)
        space.fill_rows(members)
        return Node(space, members, clues)

    def _build_root(self, pool: Pool, position_class: type[Position] | None = None) -> Position:
        game = self.pools[pool]
        order = np.argsort(-game.weights, kind="stable")[: np.count_nonzero(game.weights)]
        words = [game.answers[index] for index in order.tolist()]
        make_node = partial(self._build_node, pool, (), words)
        arguments = game, pool, (), words, game.weights[order], make_node, self.threads, True
        if pool != "current" or position_class:
            return Position(*arguments)
        position = OpeningPosition(*arguments)
        position.load_ranking = lambda: self.opener_ranking
        return position

    def _build_child(self, pool: Pool, clues: Clues) -> Position:
        parent, (guess, pattern) = self.get_position(clues[:-1], pool), clues[-1]
        indices = (
            np.flatnonzero(parent.compute_codes(guess) == int(pattern, 3)).tolist() if parent.words else []
        )
        words = [parent.words[index] for index in indices]
        make_node = partial(self._build_node, pool, clues, words)
        is_common = len(clues) == 1 and guess in self._common_openers
        return Position(
            parent.game, pool, clues, words, parent.weights[indices], make_node, self.threads, is_common
        )

    def get_position(self, clues: Clues, pool: Pool | None = None) -> Position:
        """By default in the first pool that has a candidate. If none has, `InputError` names the clues."""
        if pool is not None:
            return self._get_child[pool](clues) if clues else self._get_root(pool)
        for each in self.pools:
            if (position := self.get_position(clues, each)).words:
                return position
        return self.get_position(clues, narrowest_pool(self.game, clues)[0])

    def follow_suggestions(self, opener: str, answer: str) -> list[str]:
        """Each guess after the opener is the first that `suggest` shows. Play goes on past the last turn."""
        clues: Clues = ()
        guess = opener
        while guess != answer:
            clues = (*clues, Clue(guess, feedback(guess, answer, self.game.alphabet)))
            guess = self.get_position(clues).best.word
        return [*(clue.guess for clue in clues), answer]
