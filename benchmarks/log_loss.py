"""The forecast's log loss on the real record, and on simulated editors who change their habits after it."""

import datetime
import time
from collections.abc import Sequence

import numpy as np
import polars as pl

from benchmarks.fit_forecast import load_legal_words, read_record
from puzzlemill.wordle.answers.forecast import Forecaster
from puzzlemill.wordle.answers.likelihoods import build_likelihoods, select_answers, select_prior
from puzzlemill.wordle.answers.record import DatedAnswer
from puzzlemill.wordle.settings import GameSettings

# The first and last day of each period, and its target in bits.
PERIODS = [
    (datetime.date(2025, 1, 1), datetime.date(2026, 8, 21), 10.08),
    (datetime.date(2026, 8, 22), datetime.date(2026, 10, 31), 10.4),
]
_WORD, _ZIPF, _INFLECTED = pl.col("word"), pl.col("zipf"), pl.col("inflected")
_IS_COMMON = (_ZIPF >= 2.5) & ~_INFLECTED & ~pl.col("proper_name")
# The words among which each simulated editor picks uniformly. `age` is the days since a word's last use.
EDITORS = {
    "plurals": _INFLECTED & _WORD.str.ends_with("s") & (_ZIPF >= 3),
    "past tenses": _INFLECTED & _WORD.str.ends_with("d") & (_ZIPF >= 2),
    "names": pl.col("proper_name") & (_ZIPF >= 2.5),
    "obscure words": _ZIPF < 1.5,
    "repeated letters": _IS_COMMON & (_WORD.str.split("").list.n_unique() < 5),
    "rare letters": _IS_COMMON & _WORD.str.contains("[jqxz]"),
    "recent repeats": pl.col("age") < 200,
}
SIMULATED_DAY_COUNT = 120


def build_preset_likelihoods(words: pl.DataFrame, record: Sequence[DatedAnswer]) -> pl.DataFrame:
    settings, prior = GameSettings(preset="nyt"), select_prior(record)
    answers = select_answers(words, settings.answer_list, prior)
    return build_likelihoods(words, answers, settings.weights, "en", prior)


def score_record(
    likelihoods: pl.DataFrame, record: Sequence[DatedAnswer], first_day: datetime.date
) -> pl.DataFrame:
    """From `first_day` on, each day's `bits` of log loss and whether its answer `is_listed`."""
    forecaster, rows = Forecaster(likelihoods, "auto", has_open_list=True), []
    index_of = {word: index for index, word in enumerate(likelihoods["word"])}
    for date, word in record:
        if date >= first_day:
            forecast, index = forecaster.predict(), index_of[word]
            rows.append((date, -np.log2(forecast.probabilities[index]), bool(forecast.is_listed[index])))
        forecaster.observe(date, word)
    return pl.DataFrame(rows, ["date", "bits", "is_listed"], orient="row")


def simulate_editor(
    words: pl.DataFrame, record: Sequence[DatedAnswer], editor: str
) -> tuple[list[DatedAnswer], float]:
    """The answers of the days after `record`, and the editor's entropy in bits."""
    last_day = record[-1][0]
    ages = {word: (last_day - date).days for date, word in record}
    pool = words.with_columns(age=_WORD.replace_strict(ages, default=None)).filter(EDITORS[editor])["word"]
    picks = np.random.default_rng(0).choice(pool.to_list(), SIMULATED_DAY_COUNT).tolist()
    return [(last_day + datetime.timedelta(offset), word) for offset, word in enumerate(picks, 1)], np.log2(
        len(pool)
    )


def main() -> None:
    words, record = load_legal_words(), read_record()
    likelihoods, start = build_preset_likelihoods(words, record), time.process_time()
    score_record(likelihoods, record, record[-1][0])
    print(f"learning from {len(record):,} days takes {time.process_time() - start:.2f} s of processor time")
    days, is_missed = score_record(likelihoods, record, datetime.date(2025, 1, 1)), False
    for first, last, target in PERIODS:
        period = days.filter(pl.col("date").is_between(first, last))
        bits = period["bits"].mean()
        print(
            f"{first} to {last}: {bits:.3f} bits (target {target}), {(~period['is_listed']).sum()} unlisted"
        )
        is_missed |= bits > target
    print("editor: its entropy; log loss on day 1, days 2-30, 31-60 and 61-120; share listed from day 31")
    for editor in EDITORS:
        answers, entropy = simulate_editor(words, record, editor)
        days = score_record(likelihoods, [*record, *answers], answers[0][0])
        means = ", ".join(f"{part.mean():.1f}" for part in np.split(days["bits"].to_numpy(), [1, 30, 60]))
        print(f"{editor}: {entropy:.1f}; {means}; {days['is_listed'][30:].mean():.0%}")
    if is_missed:
        raise SystemExit("a log loss is over its target")


if __name__ == "__main__":
    main()
