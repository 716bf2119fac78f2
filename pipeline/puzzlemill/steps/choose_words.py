import polars as pl

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import log_info, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import ConfigPath, Settings
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.answers.features import FEATURE_PACKAGES
from puzzlemill.wordle.answers.forecast import Forecast, Forecaster
from puzzlemill.wordle.answers.likelihoods import build_likelihoods, select_answers, select_prior
from puzzlemill.wordle.answers.past import dated_before, warn_of_suspect_answers
from puzzlemill.wordle.answers.past_files import load_past_answers
from puzzlemill.wordle.answers.record import UNDATED, DatedAnswer
from puzzlemill.wordle.answers.settings import Answers, BacktestSettings, PastAnswers, Weights
from puzzlemill.wordle.answers.weights import words_of_length
from puzzlemill.wordle.schemas import ANSWERS, FORECAST, LIKELIHOODS, PAST_ANSWERS, RATED_WORDS, WORDS
from puzzlemill.words.schemas import DICTIONARY, alphabet_metadata
from puzzlemill.words.settings import SpellingSettings


class Demands(Settings):
    """What the later stages need of the words, so that a game which lacks it fails before they run."""

    is_searched: bool
    openers: dict[str, list[str]]
    answers: dict[str, int]

    def check(self, guesses: pl.Series, answers: int) -> None:
        limits.GAME_GUESSES.check(len(guesses), "the game is too large")
        limits.MATRIX_CELLS.check(len(guesses) * answers, "the game is too large")
        if self.is_searched:
            why = "the game is too large unless it has depth: null and simulate: {}"
            limits.SEARCH_CELLS.check(len(guesses) * answers, why)
        for stage, least in self.answers.items():
            if least > answers:
                raise InputError(f"{stage} needs {least:,} answers, and there are only {answers:,}")
        legal = set(guesses)
        for stage, openers in self.openers.items():
            for words in (opener.split(" ") for opener in openers):
                limits.OPENING_WORDS.check(len(words), f"a {stage} opener")
                if illegal := [word for word in words if word not in legal]:
                    raise InputError(f"the {stage} opener {illegal[0]!r} is not a legal guess")


class ChooseWords(Step):
    guess_dictionary: Input
    answer_dictionary: Input
    score_dictionary: Input | None = None
    words: Output
    likelihoods: Output
    forecast: Output
    rated_words: Output
    answers: Output
    past: Output
    replayable: Output
    length: int
    answer_list: Answers
    weights: Weights
    spelling: SpellingSettings
    past_answers: PastAnswers | None
    fetched: list[ConfigPath]
    follows_today: bool | None
    backtest: BacktestSettings | None
    demands: Demands | None = None

    def packages(self) -> list[str]:
        """Whose word lists the `nyt` weights look words up in."""
        return FEATURE_PACKAGES if "nyt" in (self.weights.kind, self.answer_list.by) else []

    @property
    def metadata(self) -> dict[str, str]:
        return super().metadata | alphabet_metadata(self.spelling.spelling().alphabet)

    def run(self) -> None:
        record, replayable = self._read_record(self.past_answers) if self.past_answers else ([], [])
        self._write_record(record, self.past)
        self._write_record(replayable, self.replayable)
        prior = select_prior([*record, *replayable])
        answers = select_answers(self._read_words(self.answer_dictionary, "answers"), self.answer_list, prior)
        legal = pl.concat([answers, self._read_words(self.guess_dictionary, "guesses")])
        legal = legal.unique("word", keep="first").sort("word")
        if self.demands:
            self.demands.check(legal["word"], len(answers))
        likelihoods = build_likelihoods(
            legal, answers, self.weights, self.spelling.spelling().language, prior
        )
        LIKELIHOODS.write(likelihoods, self.likelihoods, self.metadata)
        weight = self.past_answers.weight if self.past_answers else 1
        forecaster = Forecaster(likelihoods, weight, self.answer_list.plausible)
        for date, word in record:
            forecaster.observe(date, word)
        self._write_forecast(legal["word"], forecaster.predict(), {word for _, word in record})

    def _read_words(self, dictionary: Input, role: str) -> pl.DataFrame:
        return words_of_length(
            DICTIONARY.read(dictionary), self.length, role, self.spelling.spelling().alphabet
        )

    def _read_record(self, past: PastAnswers) -> tuple[list[DatedAnswer], list[DatedAnswer]]:
        """The past answers, and the answers up to the backtest's last day."""
        assert past.before != "today"
        known = load_past_answers(
            past, self.spelling.spelling(), self.length, bool(self.backtest), self.fetched
        )
        warn_of_suspect_answers(known, past, past.before if self.follows_today else None)
        record, last_day = dated_before(known, past.before), self.backtest and self.backtest.to
        return record, [
            day for day in dated_before(known, None) if day[0] <= last_day
        ] if last_day else record

    def _write_record(self, record: list[DatedAnswer], path: Output) -> None:
        rows = [(None if date == UNDATED else date, word) for date, word in dict.fromkeys(record)]
        PAST_ANSWERS.write(pl.DataFrame(rows, PAST_ANSWERS.schema, orient="row"), path, self.metadata)

    def _write_forecast(self, legal: pl.Series, forecast: Forecast, past_words: set[str]) -> None:
        words = pl.DataFrame(
            {"word": legal, "is_answer": forecast.is_listed, "probability": forecast.probabilities}
        )
        answers = words.filter("is_answer").with_columns(weight=forecast.answer_weights)
        scored_words = self._select_scored_words(set(answers.filter(pl.col("weight") > 0)["word"]))
        for table, frame, path in (
            (WORDS, words, self.words),
            (FORECAST, words, self.forecast),
            (
                RATED_WORDS,
                words.filter(pl.col("is_answer") | pl.col("word").is_in(past_words)),
                self.rated_words,
            ),
            (
                ANSWERS,
                answers.with_columns(scored=pl.col("word").is_in(scored_words)).with_row_index("position"),
                self.answers,
            ),
        ):
            table.write(frame, path, self.metadata)
        if self.past_answers:
            before = f" before {self.past_answers.before}" if self.past_answers.before else ""
            unlisted = sorted(past_words.difference(answers["word"]))
            log_info("past-answer-count", f"past answers{before}: {len(past_words) - len(unlisted):,}")
            if unlisted:
                message = f"{len(unlisted):,} more, like {unlisted[0]!r}, are not among the game's answers"
                log_info("unlisted-past-answers", message)
        if forecast.repeat_rate is not None:
            log_info("repeat-rate", f"the probability of a repeat is {forecast.repeat_rate:.1%}")
        log_info("word-counts", f"{len(legal):,} guesses, {len(answers):,} answers")

    def _select_scored_words(self, possible: set[str]) -> list[str]:
        if not possible:
            raise InputError("past_answers leaves no possible answer")
        requested = (
            set(self._read_words(self.score_dictionary, "score_on")["word"])
            if self.score_dictionary
            else possible
        )
        if not possible & requested:
            raise InputError("score_on holds no possible answer")
        if skipped := sorted(requested - possible):
            message = f"{len(skipped):,} words of score_on, like {skipped[0]!r}, cannot be answers"
            log_warning("impossible-scored-words", message)
        return sorted(possible & requested)
