import datetime
from importlib.metadata import version

import polars as pl

from puzzlemill.contract.diagnostics import limit_diagnostics, log_info, log_warning
from puzzlemill.contract.settings import ConfigPath
from puzzlemill.disk.hashes import hash_code, hash_file, hash_value
from puzzlemill.kernels.threads import reporting
from puzzlemill.steps.game_words import game_of_any_day
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.store.replayed import ReplayedDays
from puzzlemill.wordle.answers.backtest import Backtest
from puzzlemill.wordle.answers.forecast import Forecaster, PastWeight
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.schemas import BACKTEST, LIKELIHOODS, PAST_ANSWERS
from puzzlemill.words.settings import SpellingSettings


class ReplayDays(Step):
    likelihoods: Input
    days: Input
    backtest: Output
    first: datetime.date | None
    opener: str | None
    weight: PastWeight
    plausible: bool
    mode: Mode
    max_guesses: int
    spelling: SpellingSettings
    remembered: ConfigPath

    def run(self) -> None:
        game = game_of_any_day(self.likelihoods, self.mode, self.max_guesses)
        opener = self.opener and self.spelling.spelling().normalise(self.opener.strip())
        known = PAST_ANSWERS.read(self.days).rows()
        forecaster = Forecaster(LIKELIHOODS.read(self.likelihoods), self.weight, self.plausible)
        backtest = Backtest(game, forecaster, known, opener)
        cache = ReplayedDays(self.remembered, self._compute_cache_key(), known)
        requested = [dated for dated in known if dated[0] >= (self.first or dated[0])]
        new = [dated for dated in requested if dated not in cache.days]
        played = backtest.play(new, self.threads, list(cache.days.values()))
        cache.add(reporting(played, len(new), self.progress))
        days = pl.DataFrame([cache.days[dated] for dated in requested], BACKTEST.schema, orient="row")
        BACKTEST.write(days, self.backtest, self.metadata)
        unplayable = days.filter(pl.col("turns").is_null()).select("date", "answer")
        with limit_diagnostics():
            for date, word in unplayable.iter_rows():
                log_warning("illegal-past-answer", f"{word!r}, of {date}, is no legal guess")
        if not requested:
            log_warning("empty-backtest", "past_answers has no past day within the backtest's dates")
        log_info("backtest-day-count", f"{len(requested):,} days, {len(new):,} of them played now")

    def _compute_cache_key(self) -> str:
        """All that a day depends on, but for the answers."""
        words = hash_file(self.likelihoods)
        rules = self.model_dump(
            mode="json", include={"opener", "weight", "plausible", "mode", "max_guesses", "spelling"}
        )
        return hash_value([words, rules, hash_code(__name__), *map(version, ("numba", "numpy", "polars"))])
