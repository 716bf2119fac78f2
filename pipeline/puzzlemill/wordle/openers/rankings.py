"""Putting openers in order, and choosing them from the orders of earlier stages."""

from collections.abc import Iterable, Sequence
from itertools import chain

import polars as pl

from puzzlemill.wordle.settings import STRATEGIES


def _place() -> pl.Expr:
    return pl.int_range(1, pl.len() + 1)


def rank_by(frame: pl.DataFrame, score: str) -> pl.DataFrame:
    """The highest first."""
    return frame.sort(score, "word", descending=[True, False]).with_columns(rank=_place())


def rank_simulations(frame: pl.DataFrame) -> pl.DataFrame:
    strategy = pl.col("strategy").cast(pl.Enum(STRATEGIES))
    order = strategy, "expected_guesses", "unlimited_expected_guesses", "opener"
    ordered = frame.unique(["strategy", "opener"]).sort(*order, nulls_last=True)
    return ordered.with_columns(rank=_place().over("strategy"))


def rank_guarantees(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.sort("turns", "opener", nulls_last=True)


def choose_openers(top: int, also: Iterable[str], rankings: Iterable[Sequence[str]]) -> list[str]:
    """Each ranking fills what those before it leave short. Sorted, similar words share a shard."""
    best = list(dict.fromkeys(chain.from_iterable(rankings)))[:top]
    return sorted({*best, *also})


def compare(greedy: pl.DataFrame, depth: pl.DataFrame, simulations: pl.DataFrame) -> pl.DataFrame:
    table = greedy.select("entropy", opener="word", entropy_rank="rank")
    stages = [depth.select("depth_entropy", opener="word", depth_rank="rank", depth_of=pl.len())]
    for strategy in STRATEGIES:
        names = {f"{strategy}_mean": "mean_guesses", f"{strategy}_rank": "rank"}
        names[f"{strategy}_expected"] = "expected_guesses"
        tried = pl.len().alias(f"{strategy}_of")
        stages.append(simulations.filter(strategy=strategy).select("opener", tried, **names))
    for stage in stages:
        table = table.join(stage, "opener", "left", maintain_order="left")
    return table


def _rank_costs(cost: pl.Expr, count: int) -> pl.Expr:
    """Ties share the lowest rank. Ranks above `count` are null, because a shard may omit cheaper openers."""
    rank = cost.rank("min")
    return pl.when(rank <= count).then(rank)


def select_leading_openers(shards: pl.DataFrame, count: int) -> list[str]:
    """Return the best `count` of `PROOF` with ties, by `unlimited_cost` if no opener always wins."""
    cost = pl.col("cost" if shards["cost"].count() else "unlimited_cost")
    return shards.filter(_rank_costs(cost, count).is_not_null())["opener"].to_list()


def rank_proof(shards: pl.DataFrame, answer_count: int, count: int) -> pl.DataFrame:
    """Merge shards of `PROOF` into `BEST_OPENER`, ranking the best `count`.

    Costs are integers, so an unranked opener costs at least one more than the last ranked. With fewer than
    `count` costs, no search had a cutoff, so the openers without a cost are impossible."""
    rank, cost = pl.col("rank"), pl.col("cost")
    unranked_bound = pl.when(cost.count() >= count).then(cost.filter(rank.is_not_null()).max() + 1)
    bound = pl.when(rank.is_not_null()).then(cost).otherwise(unranked_bound)
    ranked = shards.with_columns(rank=_rank_costs(cost, count)).sort("rank", "opener", nulls_last=True)
    return ranked.select(
        "opener",
        status=pl.when(bound.is_null())
        .then(pl.lit("impossible"))
        .when(_place() == 1)
        .then(pl.lit("best"))
        .when(rank == 1)
        .then(pl.lit("tied"))
        .otherwise(pl.lit("worse")),
        least_expected=bound / pl.col("units"),
        least_total=pl.when(pl.col("units") == answer_count).then(bound),
        rank=rank,
    )
