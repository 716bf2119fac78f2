"""The position before the first guess. It is the slowest to search, so it draws on a run's results."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
lazy import polars as pl

from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing import approximate, exact
from puzzlemill.wordle.playing.evaluation import Evaluation, get_rank_key
from puzzlemill.wordle.playing.position import DEFAULT_COUNT, Position
from puzzlemill.wordle.rules import Mode


class Opener(NamedTuple):
    evaluation: Evaluation
    loss_probability: float | None


class OpenerRanking(NamedTuple):
    """All that is slow to compute for a game's first turn. It is valid JSON, so it can be stored."""

    is_exact: bool
    openers: Sequence[Opener]  # best first

    def restrict_to(self, words: Collection[str]) -> OpenerRanking:
        """All that the scores of `words` depend on: their entries, and the best with and without a limit."""
        fastest = min(self.openers, key=lambda opener: opener.evaluation.expected_turns or math.inf)
        kept_words = {*words, self.openers[0].evaluation.word, fastest.evaluation.word}
        return self._replace(openers=[each for each in self.openers if each.evaluation.word in kept_words])

    @classmethod
    def from_json(cls, value: list[Any]) -> OpenerRanking:
        is_exact, openers = value
        return cls(is_exact, [Opener(Evaluation(*evaluation), loss) for evaluation, loss in openers])


def list_published_openers(
    game: Game, mode: Mode, answers: pl.DataFrame, simulations: pl.DataFrame
) -> list[Opener]:
    """Those that a run has played optimally, if it played this game's mode, answers and weights."""
    is_same_game = (
        (mode, answers["word"].to_list()) == (game.mode, game.answers)
        and (answers["scored"] == (answers["weight"] > 0)).all()
        and np.allclose(answers["weight"], game.weights / game.weights.sum(), rtol=1e-12, atol=0)
    )
    openers = []
    for row in simulations.filter(is_same_game, strategy="optimal").iter_rows(named=True):
        safe = row["status"] == "proven"
        turns = row["expected_guesses" if safe else "unlimited_expected_guesses"]
        if turns is not None and " " not in row["opener"]:
            loss_probability = 0.0 if safe else row["loss_probability"]
            openers.append(Opener(Evaluation(row["opener"], turns, safe, True), loss_probability))
    return openers


def _prove_closest_leaders(position: Position, leaders: list[Evaluation]) -> list[Evaluation]:
    """Prove the first estimate, and those within the beam's error of it, while that stays quick."""
    max_turns = (leaders[0].expected_turns or 0) + approximate.BEAM_ERROR
    proven = list(leaders)
    for index, leader in enumerate(leaders):
        if leader.safe and not leader.exact and (leader.expected_turns or 0) <= max_turns:
            if not (evaluation := exact.prove_guess(position.node, leader)):
                break
            proven[index] = evaluation
    return proven


def rank_openers(position: Position, published: Sequence[Opener], threads: int) -> OpenerRanking:
    """Of equally good openers, one that a run has played comes first, as in its `recommendation`."""
    known = {opener.evaluation.word: opener for opener in published}
    found = (
        position.rank(DEFAULT_COUNT) if position.is_exact and position.turns_left > 1 else position.leaders
    )
    leaders = [known[word].evaluation for word in sorted(known)]
    leaders = sorted([*leaders, *(each for each in found if each.word not in known)], key=get_rank_key)
    if position.is_searchable and not position.is_exact:
        leaders = sorted(_prove_closest_leaders(position, leaders), key=lambda each: each.word)
    leaders.sort(key=lambda each: (get_rank_key(each), each.word not in known))

    def add_loss_probability(evaluation: Evaluation) -> Opener:
        return known.get(evaluation.word) or Opener(evaluation, position.compute_loss_probability(evaluation))

    return OpenerRanking(position.is_exact, list(map_in_threads(add_loss_probability, leaders, threads)))


class OpeningPosition(Position):
    """The first turn, with its leading guesses taken from `load_ranking`."""

    load_ranking: Callable[[], OpenerRanking]

    @cached_property
    def _ranking(self) -> OpenerRanking:
        return self.load_ranking()

    @cached_property
    def is_exact(self) -> bool:
        return self._ranking.is_exact

    @cached_property
    def leaders(self) -> list[Evaluation]:
        return [opener.evaluation for opener in self._ranking.openers]

    @cached_property
    def _openers(self) -> dict[str, Opener]:
        return {opener.evaluation.word: opener for opener in self._ranking.openers}

    def _compute_ranking(self, count: int) -> list[Evaluation]:
        if self.turns_left > 1 and count <= DEFAULT_COUNT:
            return self.leaders[:count]
        return super()._compute_ranking(count)

    def _needs_rollout(self, word: str) -> bool:
        return word not in self._openers and super()._needs_rollout(word)

    def _roll_out_best_play(self, is_limited: bool) -> float:
        leaders = [each for each in self.leaders if each.safe or not is_limited]
        if not leaders:
            return math.inf
        best = min(leaders, key=lambda each: each.expected_turns or math.inf)
        assert best.expected_turns is not None
        turns = approximate.estimate_turns(self.node, best.word, approximate.ROLLOUT_WIDTH, is_limited)
        return turns if turns < math.inf else best.expected_turns

    def compute_loss_probability(self, evaluation: Evaluation) -> float | None:
        if opener := self._openers.get(evaluation.word):
            return opener.loss_probability
        return super().compute_loss_probability(evaluation)
