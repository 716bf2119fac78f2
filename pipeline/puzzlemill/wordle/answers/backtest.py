"""Replaying real days, each with only what was known that morning."""

import datetime
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import compress, groupby
from typing import NamedTuple

from puzzlemill.contract.errors import InputError
from puzzlemill.disk.hashes import hash_value
from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.answers.forecast import Forecast, Forecaster
from puzzlemill.wordle.answers.record import DatedAnswer
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.analyzer import Analyzer


class Day(NamedTuple):
    date: datetime.date
    answer: str
    probability: float
    guesses: list[str]
    turns: int | None
    solved: bool
    expected_guesses: float | None


def _get_monday(date: datetime.date) -> datetime.date:
    return date - datetime.timedelta(date.weekday())


class _Week(NamedTuple):
    opener: str | Forecast  # or the Monday forecast to choose it by
    days: list[tuple[DatedAnswer, Forecast]]


class Backtest:
    """`game` has the static weights, and `forecaster` has observed nothing. `play` may be called once."""

    def __init__(
        self, game: Game, forecaster: Forecaster, record: Iterable[DatedAnswer], opener: str | None
    ) -> None:
        self._game, self._forecaster, self._opener = game, forecaster, opener
        self._unobserved = deque(sorted(set(record)))
        self._guess_index = {word: index for index, word in enumerate(game.guesses)}
        # By a hash of the weights, which are the same every day where past answers have no effect.
        self._openers, self._estimates = dict[str, str](), dict[tuple[str, str], float | None]()
        if opener is not None and opener not in self._guess_index:
            raise InputError(f"the backtest's opener {opener!r} is not a legal guess")

    def _predict(self, date: datetime.date) -> Forecast:
        """`date` must not decrease between calls."""
        while self._unobserved and self._unobserved[0][0] < date:
            self._forecaster.observe(*self._unobserved.popleft())
        return self._forecaster.predict()

    def _build_game(self, forecast: Forecast) -> Game:
        answers = list(compress(self._game.guesses, forecast.is_listed))
        return self._game.replace_answers(answers, forecast.answer_weights)

    def _choose_opener(self, forecast: Forecast) -> str:
        if (key := hash_value(forecast.answer_weights.tolist())) not in self._openers:
            with closing(Analyzer(self._build_game(forecast))) as analyzer:
                self._openers[key] = analyzer.get_position(()).best.word
        return self._openers[key]

    def _play_day(self, date: datetime.date, answer: str, forecast: Forecast, opener: str) -> Day:
        if answer not in self._guess_index:
            return Day(date, answer, 0.0, [], None, False, None)
        game, probability = (
            self._build_game(forecast),
            float(forecast.probabilities[self._guess_index[answer]]),
        )
        with closing(Analyzer(game)) as analyzer:
            if (key := (hash_value(forecast.answer_weights.tolist()), opener)) not in self._estimates:
                self._estimates[key] = analyzer.get_position(()).estimate(opener).expected_turns
            guesses = analyzer.follow_suggestions(opener, answer)
        is_solved = len(guesses) <= game.max_guesses
        return Day(date, answer, probability, guesses, len(guesses), is_solved, self._estimates[key])

    def _play_week(self, week: _Week) -> list[Day]:
        opener = week.opener if isinstance(week.opener, str) else self._choose_opener(week.opener)
        return [self._play_day(*day, forecast, opener) for day, forecast in week.days]

    def play(
        self, days: Sequence[DatedAnswer], threads: int = 1, played: Iterable[Day] = ()
    ) -> Iterator[Day]:
        """`days` must be sorted. Days already `played` give the openers of their weeks.

        Choosing an opener costs as much as ten games and changes little in a week, so Monday's is kept."""
        openers = {_get_monday(day.date): day.guesses[0] for day in played if day.guesses}
        weeks = (
            _Week(
                self._opener or openers.get(monday) or self._predict(monday),
                [(day, self._predict(day[0])) for day in week],
            )
            for monday, week in groupby(days, lambda day: _get_monday(day[0]))
        )
        for week in map_in_threads(self._play_week, weeks, threads, ahead=4):
            yield from week
