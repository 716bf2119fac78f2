"""The public `Position`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

lazy import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.quick.arguments import list_strings
from puzzlemill.quick.games import load_game
from puzzlemill.wordle.playing.advice import Suggestion, build_suggestions
from puzzlemill.wordle.playing.clues import parse_clue, parse_guess
from puzzlemill.wordle.playing.evaluation import get_rank_key
from puzzlemill.wordle.rules import Mode, is_legal


class Position:
    """An immutable position of a Wordle game, after clues such as `slate:00100`.

    It keeps the words and weights that the config had when it was made, and so do the positions that
    `add_clue` derives from it. Raises `InputError` if no legal word fits the clues.
    """

    __slots__ = ("_analyzer", "_arguments", "_position", "_spelling")

    def __init__(
        self,
        clues: str | Iterable[str] = (),
        mode: Mode | None = None,
        game: str | None = None,
        config: str | Path | None = None,
    ) -> None:
        loaded = load_game(config, game)
        self._analyzer, self._spelling = loaded.get_analyzer(mode), loaded.spelling
        self._position = self._analyzer.get_position(loaded.parse_clues(list_strings(clues)))
        self._arguments = game, config and Path(config).absolute()

    @property
    def clues(self) -> tuple[str, ...]:
        return tuple(map(str, self._position.clues))

    @property
    def candidates(self) -> dict[str, float]:
        """Each word left with its probability, likeliest first."""
        return self._position.candidates.copy()

    def add_clue(self, clue: str) -> Self:
        """The position after one more clue."""
        (text,) = list_strings([clue])
        clues = (*self._position.clues, parse_clue(text, self._spelling, self._analyzer.game.length))
        child = object.__new__(type(self))
        child._analyzer, child._spelling, child._arguments = self._analyzer, self._spelling, self._arguments
        child._position = self._analyzer.get_position(clues)
        return child

    def _check_not_won(self) -> None:
        if any(clue.is_win for clue in self._position.clues):
            raise InputError("the game is won, so there is no next guess")

    def find_best_guess(self) -> Suggestion:
        """The first of `suggest`."""
        self._check_not_won()
        return build_suggestions(self._position, [self._position.best])[0]

    def _parse_legal_guess(self, text: str) -> str:
        game = self._analyzer.game
        word = parse_guess(text, self._spelling, game.length)
        if word not in self._analyzer.listed_guesses:
            raise InputError(f"{word!r} is not among the game's guesses")
        if not is_legal(word, self._position.clues, game.mode, game.alphabet):
            raise InputError(f"{word!r} is illegal in {game.mode} mode after {' '.join(self.clues)}")
        return word

    def evaluate_guesses(self, words: str | Iterable[str] | None = None) -> pl.DataFrame:
        """A row for each of `words` in their order or, by default, for every legal guess, best first."""
        self._check_not_won()
        position = self._position
        if words is None:
            scores = position.score_guesses(position.list_legal_guesses())
            # On the last turn only a candidate can win, whatever the costs without a turn limit.
            winners = position.words if position.turns_left == 1 else []
            winner_ranks = {word: rank for rank, word in enumerate(winners)}
            scores.sort(
                key=lambda score: (
                    winner_ranks.get(score.evaluation.word, len(winners)),
                    get_rank_key(score.evaluation),
                    score.cost or 0,
                    score.evaluation != position.best,
                )
            )
        else:
            scores = position.score_guesses([self._parse_legal_guess(text) for text in list_strings(words)])
        evaluations = [score.evaluation for score in scores]
        # Constructing a frame from columns uses no thread pool, so this is safe in a forked process.
        columns = {
            "word": pl.Series([each.word for each in evaluations], dtype=pl.String),
            "expected_turns": pl.Series([each.expected_turns for each in evaluations], dtype=pl.Float64),
            "safe": pl.Series([each.safe for each in evaluations], dtype=pl.Boolean),
            "exact": pl.Series([each.exact for each in evaluations], dtype=pl.Boolean),
            "cost": pl.Series([score.cost for score in scores], dtype=pl.Float64),
        }
        return pl.DataFrame(columns)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.clues, self._analyzer.game.mode, *self._arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __repr__(self) -> str:
        return f"Position({list(self.clues)!r}, mode={self._analyzer.game.mode!r})"
