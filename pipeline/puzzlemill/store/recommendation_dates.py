"""The dates of a published recommendation. They are added on publication, so a new day reruns no ranking."""

import datetime
from pathlib import Path

import polars as pl

from puzzlemill.contract.metadata import credits_in, table_metadata
from puzzlemill.wordle.schemas import PAST_ANSWERS, RECOMMENDATION


def _describe_dates(as_of: datetime.date | None, last_answer_date: object) -> str:
    if as_of and last_answer_date:
        return f" As of {as_of}, with past answers up to {last_answer_date}."
    if as_of:
        return f" As of {as_of}, with no past answers."
    return f" With past answers up to {last_answer_date}." if last_answer_date else ""


def write_dated_recommendation(
    source: Path, past_answers: Path, as_of: str | None, destination: Path
) -> None:
    as_of_date = datetime.date.fromisoformat(as_of) if as_of else None
    last_answer_date = PAST_ANSWERS.read(past_answers)["date"].max()
    recommendation = RECOMMENDATION.read(source).with_columns(
        as_of=pl.lit(as_of_date),
        last_answer_date=pl.lit(last_answer_date),
        verdict=pl.col("verdict") + _describe_dates(as_of_date, last_answer_date),
    )
    RECOMMENDATION.write(recommendation, destination, table_metadata(credits_in([source])))
