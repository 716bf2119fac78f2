"""A position: its candidates, and the value of each guess. `suggest`, reviews and the backtest all use it.

It chooses between exact and approximate evaluation. No result depends on the clock, the thread count or
earlier calls.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.matrix import feedback_blocks
from puzzlemill.wordle.openers.splits import DECIMALS
from puzzlemill.wordle.playing import approximate, exact
from puzzlemill.wordle.playing.approximate import BEAM_WIDTH, ROLLOUT_WIDTH
from puzzlemill.wordle.playing.evaluation import Evaluation, compute_lost_weight, get_rank_key
from puzzlemill.wordle.playing.search_space import Node
from puzzlemill.wordle.playing.situation import Pool, sort_by_entropy
from puzzlemill.wordle.rules import Clue, legal_words

DEFAULT_COUNT = 10
MAX_SEARCH_CANDIDATES = 6500
# Above these counts of candidates, `score_guess` tries a rollout before a proof.
MAX_RARE_PROOF_CANDIDATES, MAX_COMMON_PROOF_CANDIDATES = 150, 500
# A rollout this many guesses behind that of the best play is not refined.
_CLEAR_MARGIN = 0.04


class Score(NamedTuple):
    """A guess against the best play, as in the `reviews` table."""

    evaluation: Evaluation
    cost: float | None
    risks_loss: bool | None
    exact: bool


def _subtract_turns(turns: float | None, best_turns: float | None) -> float | None:
    return None if turns is None or best_turns is None else max(0.0, round(turns - best_turns, DECIMALS))


class Position:
    """`words` fit the clues, likeliest first. `game` has the answers of `pool`. Threads may share it.

    Many games reach a position that `is_common`, so a slower proof is worth its time there.
    """

    def __init__(
        self,
        game: Game,
        pool: Pool,
        clues: tuple[Clue, ...],
        words: list[str],
        weights: Array,
        make_node: Callable[[], Node],
        threads: int,
        is_common: bool,
    ) -> None:
        self.game, self.pool, self.clues, self.words, self.weights = game, pool, clues, words, weights
        self.turns_left = game.max_guesses - len(clues)
        self.is_searchable = (
            len(words) <= MAX_SEARCH_CANDIDATES and len(words) * len(game.guesses) <= limits.SEARCH_CELLS.most
        )
        self._make_node, self._threads, self.is_common = make_node, threads, is_common
        self._rankings: dict[int, list[Evaluation]] = {}
        self._scores: dict[str, Score] = {}
        self._loss_probabilities: dict[str, float] = {}

    @cached_property
    def node(self) -> Node:
        return self._make_node()

    @cached_property
    def candidates(self) -> dict[str, float]:
        return dict(zip(self.words, (self.weights / self.weights.sum()).tolist(), strict=True))

    def compute_codes(self, word: str) -> Array:
        """The feedback that each of `words` gives to any word."""
        return np.asarray(next(feedback_blocks([word], self.words, alphabet=self.game.alphabet))[0])

    def list_legal_guesses(self) -> list[str]:
        return legal_words(self.game.guesses, self.clues, self.game.mode, self.game.alphabet)

    def _rank_by_entropy(self, words: Sequence[str]) -> list[tuple[str, float, float]]:
        """Each word with its entropy and its chance of winning. This needs no `node`."""
        return sort_by_entropy(replace(self.game, answers=self.words, weights=self.weights), words)

    def compute_entropies(self, words: Sequence[str]) -> list[float]:
        """Of listed guesses."""
        if not self.is_searchable:
            entropies = {word: entropy for word, entropy, _ in self._rank_by_entropy(words)}
            return [entropies[word] for word in words]
        guesses = np.array([self.node.space.layout.number_of[word] for word in words], np.int64)
        return list(self.node.compute_entropies(guesses).tolist())

    @cached_property
    def max_entropy_guess(self) -> str:
        if self.is_searchable:
            return self.node.find_max_entropy_guess()
        return self._rank_by_entropy(self.list_legal_guesses())[0][0]

    @cached_property
    def _proven_best(self) -> Evaluation | None:
        return exact.prove_best_guess(self.node) if self.is_searchable else None

    @cached_property
    def is_exact(self) -> bool:
        """Whether the best guess is proven. If it is, `evaluate` and `rank` are exact for every guess."""
        return self._proven_best is not None

    def estimate(self, word: str) -> Evaluation:
        """By a beam search, which is quick even for an opener."""
        if not self.is_searchable:
            return Evaluation(word, None, None, False)
        return approximate.estimate_guess(self.node, word, BEAM_WIDTH)

    @cached_property
    def leaders(self) -> list[Evaluation]:
        """Best first: the proven best guess, or else the most promising few. The first has a cost of 0."""
        if self._proven_best:
            return [self._proven_best]
        if not self.is_searchable:
            return self._rank_unsearched(DEFAULT_COUNT)
        words = approximate.select_promising_guesses(self.node, DEFAULT_COUNT)
        estimates = map_in_threads(self.estimate, words, self._threads)
        return sorted(estimates, key=lambda each: (get_rank_key(each), each.word))

    @cached_property
    def best(self) -> Evaluation:
        """On the last turn only a candidate can win, so that is the likeliest one."""
        return self.evaluate(self.words[:1])[0] if self.turns_left == 1 else self.leaders[0]

    def _rank_unsearched(self, count: int) -> list[Evaluation]:
        ranked = self._rank_by_entropy(self.list_legal_guesses())
        return [Evaluation(word, None, None, False) for word, bits, chance in ranked if bits or chance][
            :count
        ]

    def _roll_out_best_play(self, is_limited: bool) -> float:
        """Its expected turns, which are infinite if no safe strategy was found."""
        cost = approximate.estimate_node_cost(self.node, ROLLOUT_WIDTH, is_limited)
        return cost / self.node.weight if cost < IMPOSSIBLE else math.inf

    @cached_property
    def _limited_baseline(self) -> float:
        return self._roll_out_best_play(is_limited=True)

    @cached_property
    def _unlimited_baseline(self) -> float:
        return self._roll_out_best_play(is_limited=False)

    def _score_by_rollout(self, word: str) -> Score | None:
        """None unless the guess is clearly behind. Rollouts overstate all guesses about equally."""
        rollout = approximate.estimate_guess(self.node, word, ROLLOUT_WIDTH)
        baseline = self._limited_baseline if rollout.safe else self._unlimited_baseline
        assert rollout.expected_turns is not None
        if (cost := round(rollout.expected_turns - baseline, DECIMALS)) <= _CLEAR_MARGIN:
            return None
        risks_loss = False if rollout.safe else True if self._limited_baseline < math.inf else None
        return Score(rollout, cost, risks_loss, False)

    @cached_property
    def _min_unlimited_turns(self) -> float | None:
        if self.is_exact and self.leaders[0].safe:
            return exact.compute_min_unlimited_turns(self.node)
        return min(filter(None, (each.expected_turns for each in self.leaders)), default=None)

    def _compare_with_best(self, evaluation: Evaluation) -> Score:
        """An unsafe guess is compared with play that has no turn limit either, so risk earns no credit."""
        best = self.leaders[0]
        best_turns = best.expected_turns if evaluation.safe else self._min_unlimited_turns
        is_known = evaluation.safe is not None and (evaluation.safe or best.safe or self.is_exact)
        risks_loss = bool(best.safe and not evaluation.safe) if is_known else None
        cost = _subtract_turns(evaluation.expected_turns, best_turns)
        return Score(evaluation, cost, risks_loss, self.is_exact)

    def _score_approximately(self, word: str) -> Score:
        score = self._score_by_rollout(word) if self.is_searchable else None
        return score or self._compare_with_best(self.estimate(word))

    def score_guesses(self, words: Sequence[str]) -> list[Score]:
        """`words` are legal in the mode, and need not be listed. No figure depends on the other words."""
        leaders = {each.word: each for each in self.leaders}
        scores = {word: self._compare_with_best(leaders[word]) for word in words if word in leaders}
        missing = [word for word in dict.fromkeys(words) if word not in leaders]
        if self.is_exact:
            evaluations = (
                exact.evaluate_guesses(self.node, missing, bool(self.leaders[0].safe), self._threads)
                if missing
                else []
            )
            found: Iterable[Score] = map(self._compare_with_best, evaluations)
        else:
            found = map_in_threads(self._score_approximately, missing, min(self._threads, len(missing)))
        scores |= zip(missing, found, strict=True)
        return [scores[word] for word in words]

    def evaluate(self, words: Sequence[str]) -> list[Evaluation]:
        return [score.evaluation for score in self.score_guesses(words)]

    def _compute_ranking(self, count: int) -> list[Evaluation]:
        if self.turns_left == 1:
            return self.evaluate(self.words[:count])
        if self.is_exact:
            others = exact.rank_guesses(self.node, count, bool(self.best.safe))
            return [self.best, *(each for each in others if each.word != self.best.word)][:count]
        if count <= len(self.leaders):
            return self.leaders[:count]
        if self.is_searchable:
            others = self.evaluate(approximate.select_promising_guesses(self.node, count))
        else:
            others = self._rank_unsearched(count)
        known_words = {each.word for each in self.leaders}
        others = [each for each in others if each.word not in known_words]
        return sorted([*self.leaders, *others], key=get_rank_key)[:count]

    def rank(self, count: int) -> list[Evaluation]:
        """The best guesses that can win or that split the candidates, safe ones first."""
        if count > DEFAULT_COUNT:
            return self._compute_ranking(count)
        if count not in self._rankings:
            self._rankings[count] = self._compute_ranking(count)
        return self._rankings[count]

    def _needs_rollout(self, word: str) -> bool:
        max_count = MAX_COMMON_PROOF_CANDIDATES if self.is_common else MAX_RARE_PROOF_CANDIDATES
        return self.is_searchable and len(self.words) > max_count

    def score_guess(self, word: str) -> Score:
        """What reviews and rewards charge. For a poor guess in a large position it skips finding the best."""
        if word not in self._scores:
            score = self._score_by_rollout(word) if self._needs_rollout(word) else None
            self._scores[word] = score or self.score_guesses([word])[0]
        return self._scores[word]

    def compute_loss_probability(self, evaluation: Evaluation) -> float | None:
        """The chance of running out of turns in the play that `expected_turns` describes."""
        word = evaluation.word
        if evaluation.safe is not False:
            return None if evaluation.safe is None else 0.0
        if word not in self._loss_probabilities:
            get_search = self.node.space.get_search
            search = get_search() if evaluation.exact else get_search(BEAM_WIDTH)
            self._loss_probabilities[word] = compute_lost_weight(self.node, word, search) / self.node.weight
        return self._loss_probabilities[word]
