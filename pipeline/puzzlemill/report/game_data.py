"""What the page shows of a game."""

from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow.dataset as ds

from puzzlemill.report.excerpts import PageLimits, chance, excerpt, plain_tables, rounded
from puzzlemill.report.history_data import history_data
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.targets import GAME, Target
from puzzlemill.wordle.difficulty.schemas import UNCHECKED_SCALE
from puzzlemill.words.alphabet import PLAIN_FORM, Alphabet

_TREES_A_STRATEGY = 5
# The date of WordleBot's list, the newest data in the prior of a backtest with `nyt` weights.
NYT_FITTED_UNTIL = "2023-07-01"
# Any other table is shown as it is.
_VIEWED = {
    *("answers", "past_answers", "difficulty", "feedback", "openers_greedy", "openers_depth", "comparison"),
    *("simulations", "games", "trees", "recommendation", "best_opener", "backtest", "certificate"),
}
_VIEWED_WITH_PLAYERS = {*_VIEWED, "players", "played_games", "reviews"}
_OF_A_GAME = ("game_number", "file", "line", "player", "date", "mode", "answer", "turns", "solved", "error")
_OF_A_TURN = ("game_number", "guess", "feedback", "words_left", "suggested")
_FIGURES = ("cost", "skill", "luck")
_MARKS = ("refused", "ignores_clue", "risks_loss", "loss_probability", "exact")


def _strategy(name: str, rows: pl.DataFrame, verdict: pl.DataFrame, limits: PageLimits) -> dict[str, Any]:
    """The counts are of all its openers, and the recommended one is listed whatever its rank."""
    listed = rows.filter(
        (pl.col("rank") <= limits.rows) | pl.col("opener").is_in(verdict["opener"].implode())
    )
    return {
        "name": name,
        "losing": (rows["failures"] > 0).sum(),
        "impossible": (rows["status"] == "impossible").sum(),
        "not_found": (rows["status"] == "not_found").sum(),
        "openers": excerpt(
            rounded(listed.drop("strategy"), 8).with_columns(listed.select(chance("loss_probability"))),
            len(rows),
        ),
    }


def _select_proof_rows(proof: pl.DataFrame) -> pl.DataFrame:
    """The best opener and its ties or, if no opener always wins, the `impossible` ones."""
    winners = proof.filter(pl.col("status").is_in(["best", "tied"]))
    return (winners if len(winners) else proof.filter(status="impossible")).select("opener", "status")


def _nested(nodes: pl.DataFrame) -> dict[str, Any]:
    """A decision is its `guess` and, under each feedback, the next decision."""
    decisions: dict[int, dict[str, Any]] = {}
    for node, parent, feedback, guess in nodes["node", "parent", "feedback", "guess"].iter_rows():
        decisions[node] = {"guess": guess}
        if parent is not None:
            decisions[parent][feedback] = decisions[node]
    return decisions[0]


def _trees(
    nodes: pl.DataFrame, ranks: pl.DataFrame, first: Collection[str], rules: dict[str, Any], most: int
) -> list[dict[str, Any]]:
    """While they fit: each strategy's best, those of the `first` openers, then runners-up."""
    stored = nodes.partition_by("strategy", "opener", as_dict=True, include_key=False)
    # The trees of guarantees are stored surest first.
    surest = [key for key in stored if key[0] == "guarantee"]
    ranked = ranks.select("rank", "strategy", "opener").rows()[::-1]
    ranked += [(rank, *key) for rank, key in enumerate(surest, 1)]
    ranked.sort(key=lambda row: (row[0] > 1, row[2] not in first, row[0]))
    shown = []
    for rank, strategy, opener in ranked:
        tree = stored.get((strategy, opener))
        is_wanted = rank <= _TREES_A_STRATEGY or opener in first or strategy == "optimal"
        if tree is not None and is_wanted and len(held := tree.filter("is_held")) <= most:
            most -= len(held)
            lost = tree.filter("can_win", pl.col("turn") > rules["max_guesses"])["guess"].to_list()
            shown.append({"strategy": strategy, "opener": opener, "root": _nested(held), "lost": lost})
    return shown


def _answers(artifacts: Pinned, game: str, past: pl.DataFrame, limits: PageLimits) -> dict[str, Any]:
    """Likeliest first, each with how hard people find it. `unlisted` has past answers outside the list."""
    answers = artifacts.read("answers", game, ("word", "weight"))
    difficulty = artifacts.read("difficulty", game)
    figures = pl.col("human_guesses").round(3), pl.col("percentile").round(1), chance("human_loss")

    def add_difficulty(words: pl.DataFrame) -> pl.DataFrame:
        if difficulty.is_empty():
            return words
        ratings = difficulty.drop("scale_checked").with_columns(figures)
        return words.join(ratings, "word", "left", maintain_order="left")

    rows = add_difficulty(answers.sort("weight", descending=True, maintain_order=True).head(limits.answers))
    unlisted = past.select(word="answer").unique().join(answers, "word", "anti").sort("word")
    weights = answers["weight"].filter(answers["weight"] > 0)
    return excerpt(rows.with_columns(chance("weight")), len(answers)) | {
        "unlisted": excerpt(add_difficulty(unlisted.head(limits.answers).with_columns(weight=0))),
        "possible": len(weights),
        "weighted": weights.n_unique() > 1,
        "level": (weights == weights.max()).sum(),
        "past": len(past),
        "rated": len(difficulty) > 0,
        "caveat": None if difficulty["scale_checked"].all() else UNCHECKED_SCALE,
    }


def _reviews(artifacts: Pinned, game: str, limits: PageLimits) -> dict[str, Any]:
    """The best players. Of each in turn, the game with the worst guess and then the latest games."""
    players = artifacts.read("players", game)
    games = artifacts.read("played_games", game, (*_OF_A_GAME, *_FIGURES, "reward"))
    worst_games = (
        artifacts.read("reviews", game, ("game_number", "player", "cost"))
        .filter(pl.col("cost") > 0, pl.col("cost") == pl.col("cost").max().over("player"))
        .unique("player", keep="first")["game_number"]
    )
    has_worst_guess = pl.col("game_number").is_in(worst_games.implode())
    listed = (
        games.join(players.head(limits.days), "player", "semi", nulls_equal=True)
        .sort(has_worst_guess, "date", "game_number", descending=True, nulls_last=True)
        .sort(pl.int_range(pl.len()).over("player", pl.col("error").is_null()), maintain_order=True)
        .head(limits.days)
        .sort("date", "game_number")
    )
    is_listed = ds.field("game_number").isin(listed["game_number"].to_arrow())
    turns = artifacts.read("reviews", game, (*_OF_A_TURN, *_FIGURES, *_MARKS), filter=is_listed)
    return {
        "players": excerpt(rounded(players.head(limits.days)), len(players)),
        "games": excerpt(rounded(listed, 3), len(games)),
        "turns": excerpt(
            turns.with_columns(
                pl.col("luck").round(2), pl.col("cost").round(4), chance("skill"), chance("loss_probability")
            )
        ),
        "errors": players["errors"].sum(),
    }


def _tiles(artifacts: Pinned, data: dict[str, Any], alphabet: Alphabet) -> dict[str, list[str]]:
    """Of the words that the page may colour, those whose tiles are not their code points."""
    if not alphabet.declared:
        return {}
    texts = [
        data["answers"]["columns"]["word"],
        *(data[name]["columns"]["opener"] for name in ("entropy", "depth")),
        *(strategy["openers"]["columns"]["opener"] for strategy in data["strategies"]),
        *(table["rows"]["columns"].get("opener", ()) for table in data["plain"]),
        artifacts.read("trees", data["name"], ["guess"])["guess"].unique(),
        data["reviews"]["turns"]["columns"]["guess"],
    ]
    words = {word for text in chain(*texts) if text for word in text.split(" ")}
    return {word: tiles for word in sorted(words) if (tiles := alphabet.shown(word)) != list(word)}


def game_data(artifacts: Pinned, game: str, snapshots: Sequence[Path], limits: PageLimits) -> dict[str, Any]:
    def table(name: str, *columns: str) -> pl.DataFrame:
        return artifacts.read(name, game, columns)

    def head(rows: pl.DataFrame) -> dict[str, Any]:
        return excerpt(rounded(rows.head(limits.rows)), len(rows))

    def ranking(name: str, score: str, *more: str) -> dict[str, Any]:
        return head(table(name, "word", score, *more).rename({"word": "opener", score: "score"}))

    rules, alphabet = artifacts.rules(game), artifacts.alphabet(game)
    settings = artifacts.settings(Target(GAME, game))
    simulations, verdict, past = table("simulations"), artifacts.recommendation(game), table("past_answers")
    answers, reviews = _answers(artifacts, game, past, limits), _reviews(artifacts, game, limits)
    backtest, nodes, proof = table("backtest"), table("trees"), table("best_opener")
    proven_ranks = proof.drop_nulls("rank").select("opener", proven_rank="rank", strategy=pl.lit("optimal"))
    simulations = simulations.join(proven_ranks, ["strategy", "opener"], "left", maintain_order="left")
    history, last_answer_date = history_data(game, snapshots, past, limits), past["date"].max()
    verdict_row = next(verdict.iter_rows(named=True), None)
    # A page that has every answer finds the last one left by itself, which spares most of a tree.
    is_choice = (pl.col("answers") > 1) | ~pl.col("can_win") | (pl.col("node") == 0)
    nodes = nodes.with_columns(is_held=is_choice | (answers["total"] > limits.answers))
    viewed = _VIEWED_WITH_PLAYERS if reviews["players"]["total"] else _VIEWED
    data = {
        "name": game,
        "target": str(Target(GAME, game)),
        "date": rules["as_of"] or (history and history["snapshots"][history["current"]]["day"]),
        "last_answer_date": last_answer_date,
        "headline": verdict_row and verdict_row["verdict"].split(". ")[0].removesuffix("."),
        "rules": rules | {"fitted_until": NYT_FITTED_UNTIL if rules["weights"] == "nyt" else None},
        "chosen": {key: value for key, value in settings.items() if ".openers." in key},
        "verdict": verdict_row,
        "answers": answers,
        "past": excerpt(past.sort("date", maintain_order=True).tail(limits.answers), len(past)),
        # An opener's rank is its place in these two.
        "entropy": ranking("openers_greedy", "entropy", "expected_remaining", "worst_case", "groups"),
        "depth": ranking("openers_depth", "depth_entropy"),
        "strategies": [
            _strategy(name, rows, verdict, limits)
            for (name,), rows in simulations.partition_by("strategy", as_dict=True).items()
        ],
        "proof": head(_select_proof_rows(proof)),
        "proven_rank_count": len(proven_ranks),
        "trees": _trees(nodes, simulations, {*rules["named"], *verdict["opener"]}, rules, limits.decisions),
        "stored_trees": nodes["parent"].null_count(),
        "reviews": reviews,
        "backtest": excerpt(backtest.tail(limits.days).with_columns(chance("probability")), len(backtest)),
        "plain": plain_tables(artifacts, Target(GAME, game), viewed, limits),
        "history": history,
        "plain_forms": {final: PLAIN_FORM[final] for final in alphabet.finals},
    }
    return data | {"tiles": _tiles(artifacts, data, alphabet)}
