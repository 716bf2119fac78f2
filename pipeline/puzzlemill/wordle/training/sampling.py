"""Sampling distinct positions from the games of simulated players, and assigning them to splits."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from puzzlemill.disk.hashes import hash_value
from puzzlemill.wordle.playing.analyzer import Analyzer, Clues
from puzzlemill.wordle.playing.exact import MAX_PROOF_CANDIDATES
from puzzlemill.wordle.playing.position import Position
from puzzlemill.wordle.rules import Clue, feedback, is_legal

# Most games open with one of this many likely answers of highest entropy, with odds of 1 / rank.
_POPULAR_OPENER_COUNT, _POPULAR_OPENER_SHARE = 200, 0.93
# Each game has one of these chances that a later guess fits the clues: from a careful to a weak player.
_FITTING_GUESS_RATES = (0.95, 0.8, 0.5)
# Of the other guesses, this share is any legal word, and the rest are answers drawn by weight.
_OBSCURE_WORD_SHARE = 0.2
_MAX_LEGAL_GUESS_ATTEMPTS = 20
# A small game runs out of positions.
_MAX_GAMES_WITHOUT_PROGRESS = 2000
_SPLITS = ("train",) * 18 + ("validation", "test")


class SampledPosition(NamedTuple):
    split: str
    guesses: list[str]
    feedback: list[str]
    candidate_count: int
    answer: str


def assign_split(candidates: Sequence[str], seed: int) -> str:
    """A function of the set of candidates, so neither a position nor such a set is in two splits."""
    return _SPLITS[int(hash_value([seed, sorted(candidates)]), 16) % len(_SPLITS)]


class _SimulatedPlayers:
    def __init__(self, analyzer: Analyzer, seed: int) -> None:
        self._analyzer, self._game, self._rng = analyzer, analyzer.game, random.Random(seed)
        start = analyzer.get_position(())
        self._answers, self._cumulative_weights = start.words, list(accumulate(start.weights.tolist()))
        likely_answers = set(start.words[: (len(start.words) + 1) // 2])
        self._openers = [w for w in analyzer.guess_order if w in likely_answers][:_POPULAR_OPENER_COUNT]
        self._opener_odds = list(accumulate(1 / rank for rank in range(1, len(self._openers) + 1)))

    def _draw_answer(self) -> str:
        return self._rng.choices(self._answers, cum_weights=self._cumulative_weights)[0]

    def draw_candidate(self, position: Position) -> str:
        return self._rng.choices(position.words, position.weights.tolist())[0]

    def _draw_word(self) -> str:
        is_obscure = self._rng.random() < _OBSCURE_WORD_SHARE
        return self._rng.choice(self._game.guesses) if is_obscure else self._draw_answer()

    def _choose_opener(self) -> str:
        if self._rng.random() < _POPULAR_OPENER_SHARE:
            return self._rng.choices(self._openers, cum_weights=self._opener_odds)[0]
        return self._draw_word()

    def _choose_guess(self, position: Position, fitting_rate: float) -> str:
        played = {clue.guess for clue in position.clues}
        for _ in range(0 if self._rng.random() < fitting_rate else _MAX_LEGAL_GUESS_ATTEMPTS):
            word = self._draw_word()
            if word not in played and is_legal(word, position.clues, self._game.mode, self._game.alphabet):
                return word
        return self.draw_candidate(position)

    def play_game(self) -> Iterator[Position]:
        """Each position after the opener in which a guess is still to be made."""
        answer, fitting_rate = self._draw_answer(), self._rng.choice(_FITTING_GUESS_RATES)
        clues: Clues = ()
        guess = self._choose_opener()
        while guess != answer and len(clues) + 1 < self._game.max_guesses:
            clues = (*clues, Clue(guess, feedback(guess, answer, self._game.alphabet)))
            yield (position := self._analyzer.get_position(clues))
            guess = self._choose_guess(position, fitting_rate)


def sample_positions(analyzer: Analyzer, seed: int) -> Iterator[SampledPosition]:
    """The same clues in another order are the same position. Those too large for a proof are left out."""
    players, seen = _SimulatedPlayers(analyzer, seed), set[Clues]()
    games_without_progress = 0
    while games_without_progress < _MAX_GAMES_WITHOUT_PROGRESS:
        games_without_progress += 1
        for position in players.play_game():
            if (key := tuple(sorted(position.clues))) in seen or len(position.words) > MAX_PROOF_CANDIDATES:
                continue
            seen.add(key)
            games_without_progress = 0
            guesses, patterns = map(list, zip(*position.clues, strict=True))
            split, answer = assign_split(position.words, seed), players.draw_candidate(position)
            yield SampledPosition(split, guesses, patterns, len(position.words), answer)
