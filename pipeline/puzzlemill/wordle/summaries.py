"""What a run prints of a game's rankings, as (label, text) pairs."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

lazy import polars as pl

Lines = Iterator[tuple[str, str]]
# Below this many days a standard error is itself too uncertain to judge a difference by.
_MIN_SAMPLE_SIZE = 30


def format_probability(probability: float) -> str:
    """Format as a percentage with two significant digits, so that no small risk reads as zero."""
    return f"{Decimal(f'{100 * probability:.2g}'):f}%"


def _format_score(row: dict[str, Any], score: str) -> str:
    loss = row.get("loss_probability")
    risk = f"loses {format_probability(loss)}" if loss else ""
    if row[score] is not None:
        note = "rank not proven" if row.get("status") == "found" else risk
        return f"{row[score]:.4f}" + f" ({note})" * bool(note)
    if row["status"] != "impossible":
        return "(none found; one may exist)"
    if (unlimited := row.get("unlimited_expected_guesses")) is None:
        return "(impossible)"
    return f"{unlimited:.4f} (no turn limit; {risk or 'cannot always win'})"


def _leaders(rows: pl.DataFrame, word: str, score: str) -> str:
    return ", ".join(f"{row[word]} {_format_score(row, score)}" for row in rows.head(3).iter_rows(named=True))


def entropy(rows: pl.DataFrame) -> Lines:
    yield "entropy (bits)", _leaders(rows, "word", "entropy")


def depth(rows: pl.DataFrame) -> Lines:
    yield "depth entropy (bits)", _leaders(rows, "word", "depth_entropy")


def openings(rows: pl.DataFrame) -> Lines:
    yield "openings (bits)", _leaders(rows, "opener", "entropy")


def simulations(rows: pl.DataFrame) -> Lines:
    for (strategy,), ranked in rows.group_by("strategy", maintain_order=True):
        yield f"{strategy} (guesses)", _leaders(ranked, "opener", "expected_guesses")


def guarantees(rows: pl.DataFrame) -> Lines:
    verdicts = rows["always_wins"]
    others = {"cannot": (~verdicts).sum(), "undecided": verdicts.null_count()}
    rest = "".join(f", {count:,} {verdict}" for verdict, count in others.items() if count)
    yield "always win in time", f"{verdicts.sum():,} of {len(rows):,} openers{rest}"
    if best := rows["opener", "turns", "status"].drop_nulls().head(3).rows():
        turns = (f"{word} {turns}" + " (fewer may do)" * (status != "proven") for word, turns, status in best)
        yield "guarantee (turns)", ", ".join(turns)


def backtest(days: pl.DataFrame) -> Lines:
    if turns := days["turns"].drop_nulls().to_list():
        span = f"{len(days):,} {'day' if len(days) == 1 else 'days'} to {days['date'][-1]}"
        losses = f"{(~days['solved']).sum():,} lost"
        if illegal_count := len(days) - len(turns):
            losses += f" ({illegal_count:,} to an answer that is no legal guess)"
        yield "backtest (guesses)", f"{sum(turns) / len(turns):.3f} over {span}, {losses}"
    compared = days.drop_nulls("expected_guesses")
    if len(compared):
        promised, error = pl.col("expected_guesses"), pl.col("turns") - pl.col("expected_guesses")
        means = compared.select(promised.mean(), pl.col("turns").mean(), se=error.std() / pl.len().sqrt())
        promised_mean, achieved_mean, standard_error = means.row(0)
        has_enough_days = len(compared) >= _MIN_SAMPLE_SIZE
        note = f"± {standard_error:.3f} (standard error)" if has_enough_days else "(too few days to compare)"
        yield "", f"promised {promised_mean:.3f}, achieved {achieved_mean:.3f} {note}"


def summarise_loss_probability(recommendation: pl.DataFrame) -> Lines:
    if probability := recommendation["loss_probability"].item():
        yield "chance of losing", f"{format_probability(probability)} over all legal words"
