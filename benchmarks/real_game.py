"""The real game's days beside WordleBot's turns, and every plausible word played by `suggest`.

backtest: replay the days by `puzzlemill run`, with past answers.
default:  play them without past answers, refitting the default weights each month on the earlier days.
words:    follow `suggest` with no config for every past answer and every plausible word.
"""

import argparse
import datetime
import tempfile
from collections import Counter
from contextlib import closing
from itertools import groupby
from pathlib import Path

import polars as pl

from benchmarks.fit_forecast import fit_latest, load_legal_words, read_record
from benchmarks.reference import reference
from benchmarks.runs import measured_run, write_config
from puzzlemill import Artifacts
from puzzlemill.wordle.answers.coefficients import LATEST
from puzzlemill.wordle.answers.features import Coefficients, compute_features
from puzzlemill.wordle.answers.forecast import Forecaster
from puzzlemill.wordle.answers.likelihoods import build_likelihoods, select_answers
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.settings import GameSettings

FIRST_DAY, FIRST_RECENT_DAY = datetime.date(2026, 2, 10), datetime.date(2026, 8, 22)


def build_default_game(words: pl.DataFrame, coefficients: Coefficients, mode: Mode) -> Game:
    """The preset without past answers, if `coefficients` were the shipped ones."""
    settings = GameSettings(preset="nyt")
    answers = select_answers(words, settings.answer_list, coefficients)
    likelihoods = build_likelihoods(words, answers, settings.weights, "en", coefficients)
    forecast = Forecaster(likelihoods, 1, has_open_list=True).predict()
    listed, guess_weights = words["word"].filter(forecast.is_listed), likelihoods["guess_weight"].to_numpy()
    return Game(
        words["word"].to_list(), listed.to_list(), forecast.answer_weights, mode, guess_weights=guess_weights
    )


def run_backtest(mode: Mode) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        pl.DataFrame(read_record(), ["date", "word"], orient="row").write_csv(directory / "past.csv")
        game = {"preset": "nyt", "mode": mode, "depth": None, "simulate": {}, "backtest": {"from": FIRST_DAY}}
        game["past_answers"] = {"file": "past.csv", "before": "2026-11-01"}
        write_config(directory, {"wordle": {"game": game}})
        print(f"the run takes {measured_run(directory)[0]:.0f} s")
        return Artifacts(directory / "artifacts").table("backtest").collect()


def play_default(mode: Mode) -> pl.DataFrame:
    words, record, rows = load_legal_words(), read_record(), []
    features = compute_features(words)
    for month, days in groupby(
        (day for day in record if day[0] >= FIRST_DAY), lambda day: day[0].replace(day=1)
    ):
        coefficients = fit_latest(words["word"], features, [day for day in record if day[0] < month])
        with closing(Analyzer(build_default_game(words, coefficients, mode))) as analyzer:
            opener = analyzer.get_position(()).best
            print(f"{month:%Y-%m}: {opener.word} {opener.expected_turns:.4f}", flush=True)
            for date, answer in days:
                rows.append(
                    (date, len(analyzer.follow_suggestions(opener.word, answer)), opener.expected_turns)
                )
    return pl.DataFrame(rows, ["date", "turns", "expected_guesses"], orient="row")


def compare_with_wordlebot(days: pl.DataFrame, column: str) -> dict[str, float]:
    """Print the means over the days that WordleBot's `column` covers, and return the whole period's."""
    wordlebot = pl.read_csv(reference("wordle/wordlebot_turns.csv"), try_parse_dates=True)
    days, turns = days.join(wordlebot.select("date", wordlebot=column), "date"), pl.col("turns")
    summaries = [
        days.filter(pl.col("date") >= first_day)
        .select(
            first_day=pl.col("date").min(),
            day_count=pl.len(),
            promised=pl.col("expected_guesses").mean(),
            achieved=turns.mean(),
            error=(turns - pl.col("expected_guesses")).std() / pl.len().sqrt(),
            wordlebot=pl.col("wordlebot").mean(),
            paired_error=(turns - pl.col("wordlebot")).std() / pl.len().sqrt(),
            lost=(turns > 6).sum(),
        )
        .row(0, named=True)
        for first_day in (FIRST_DAY, FIRST_RECENT_DAY)
    ]
    for summary in summaries:
        print(
            "{column}, {day_count} days from {first_day}: promised {promised:.3f}, achieved {achieved:.3f} ± "
            "{error:.3f}, {lost} lost; WordleBot {wordlebot:.3f} ± {paired_error:.3f}".format(
                column=column, **summary
            ),
            flush=True,
        )
    return summaries[0]


def play_plausible_words() -> list[str]:
    """Return the words that are lost."""
    words = load_legal_words()
    plausible = words.filter(pl.col("zipf") >= 2, ~pl.col("inflected"))["word"]
    analyzer = Analyzer(build_default_game(words, LATEST, "normal"))
    opener = analyzer.get_position(()).best.word
    answers = sorted({*plausible, *(word for _, word in read_record())})
    turns = {answer: len(analyzer.follow_suggestions(opener, answer)) for answer in answers}
    print(f"{len(turns):,} words from {opener}, by turns: {dict(sorted(Counter(turns.values()).items()))}")
    return [answer for answer, count in turns.items() if count > 6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("case", choices=["backtest", "default", "words"])
    parser.add_argument("--modes", nargs="+", choices=["normal", "hard"], default=["normal", "hard"])
    arguments = parser.parse_args()
    if arguments.case == "words":
        failures = [f"{word} is lost" for word in play_plausible_words()]
    else:
        failures = []
        for mode in arguments.modes:
            if arguments.case == "backtest":
                summary = compare_with_wordlebot(run_backtest(mode), f"{mode}_past_known")
            else:
                summary = compare_with_wordlebot(play_default(mode), mode)
            if abs(summary["achieved"] - summary["promised"]) > 2 * summary["error"]:
                failures.append(f"{mode}: promised and achieved differ by over two standard errors")
            if mode == "normal" and (summary["lost"] or summary["achieved"] >= summary["wordlebot"]):
                failures.append("normal: a game is lost, or WordleBot is not beaten")
    if failures:
        raise SystemExit("\n".join(failures))


if __name__ == "__main__":
    main()
