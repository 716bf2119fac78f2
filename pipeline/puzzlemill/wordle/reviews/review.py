"""Scoring a played game turn by turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.openers.splits import DECIMALS
from puzzlemill.wordle.playing.analyzer import Analyzer, Clues
from puzzlemill.wordle.playing.position import Position
from puzzlemill.wordle.playing.situation import Pool
from puzzlemill.wordle.reviews.played_game import Refused, check_clues
from puzzlemill.wordle.rules import Clue, feedback, fits

_CACHED_TURNS, _CACHED_PARTITIONS = 2**16, 4096


@dataclass(frozen=True)
class Turn:
    """The figures of a row of `reviews`. A refused guess has none."""

    turn: int | None = None
    guess: str | None = None
    feedback: str | None = None
    words_before: int | None = None
    words_left: int | None = None
    bits_expected: float | None = None
    bits_gained: float | None = None
    best_guess: str | None = None
    best_bits: float | None = None
    skill: float | None = None
    luck: float | None = None
    expected_turns: float | None = None
    suggested: str | None = None
    suggested_turns: float | None = None
    cost: float | None = None
    refused: bool = False
    ignores_clue: bool | None = None
    risks_loss: bool | None = None
    exact: bool | None = None
    loss_probability: float | None = None


class _Partition(NamedTuple):
    bits: float
    groups: dict[int, tuple[int, float]]  # by feedback code: its answer count and its probability


def insert_refused(turns: Sequence[Turn], refused: Sequence[Refused]) -> list[Turn]:
    rows = list(turns)
    for turns_before, text in reversed(refused):
        rows.insert(turns_before, Turn(guess=text, refused=True))
    return rows


def compute_clues(guesses: Sequence[str], answer: str, game: Game) -> Clues:
    return tuple(Clue(guess, feedback(guess, answer, game.alphabet)) for guess in guesses)


def _compute_partition(position: Position, guess: str) -> _Partition:
    # Most positions have a few answers, which plain Python groups sooner than numpy.
    weights, grouped_weights = position.weights.tolist(), dict[int, list[float]]()
    for code, weight in zip(position.compute_codes(guess).tolist(), weights, strict=True):
        grouped_weights.setdefault(code, []).append(weight)
    total = math.fsum(weights)
    groups = {code: (len(group), math.fsum(group) / total) for code, group in grouped_weights.items()}
    bits = math.fsum(share * math.log2(share) for _, share in groups.values())
    return _Partition(abs(round(bits, DECIMALS)), groups)


class Reviewer:
    """Of games in the analyzer's mode. Threads may share it."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer, self.game = analyzer, analyzer.game
        self._get_turn = lru_cache(_CACHED_TURNS)(self._compute_turn)
        self._get_partition = lru_cache(_CACHED_PARTITIONS)(
            lambda pool, clues, guess: _compute_partition(analyzer.get_position(clues, pool), guess)
        )

    def find_pool(self, clues: Sequence[Clue], answer: str | None) -> Pool:
        """The words among which bits are counted: the smallest pool that holds the answer."""
        if answer is None:
            return self.analyzer.get_position(tuple(clues)).pool
        for pool in self.analyzer.pools:
            if answer in self.analyzer.get_position((), pool).candidates:
                return pool
        raise InputError(f"the answer {answer!r} is not among the game's words")

    def _compute_turn(self, pool: Pool, before: Clues, clue: Clue) -> Turn:
        counted = self.analyzer.get_position(before, pool)
        bits, groups = self._get_partition(pool, before, clue.guess)
        best_bits = self._get_partition(pool, before, counted.max_entropy_guess).bits
        words_left, probability = groups[int(clue.pattern, 3)]
        gained = abs(round(math.log2(probability), DECIMALS))
        # As in `suggest`, costs are taken in a wider pool only once no word of the narrower fits.
        position = self.analyzer.get_position(before)
        score = position.score_guess(clue.guess)
        return Turn(
            turn=len(before) + 1,
            guess=clue.guess,
            feedback=clue.pattern,
            words_before=len(counted.words),
            words_left=words_left,
            bits_expected=bits,
            bits_gained=gained,
            best_guess=counted.max_entropy_guess,
            best_bits=best_bits,
            skill=min(bits / best_bits, 1.0) if best_bits else float(clue.is_win),
            luck=round(gained - bits, DECIMALS),
            expected_turns=score.evaluation.expected_turns,
            suggested=position.best.word,
            suggested_turns=position.best.expected_turns,
            cost=score.cost,
            ignores_clue=not fits(clue.guess, before, self.game.alphabet),
            risks_loss=score.risks_loss,
            exact=score.exact,
            loss_probability=position.compute_loss_probability(score.evaluation),
        )

    def review(self, guesses: Sequence[str], answer: str) -> list[Turn]:
        return self.review_clues(compute_clues(guesses, answer, self.game), answer)

    def review_clues(self, clues: Sequence[Clue], answer: str | None) -> list[Turn]:
        """Every figure follows from the clues, so a game that is lost or under way needs no answer."""
        check_clues(clues, self.game.mode, self.game)
        pool = self.find_pool(clues, answer)
        return [self._get_turn(pool, tuple(clues[:turn]), clue) for turn, clue in enumerate(clues)]
