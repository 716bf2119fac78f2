"""The tables of a game."""

import polars as pl

from puzzlemill.contract.tables import Table, unsummarised
from puzzlemill.wordle import summaries
from puzzlemill.wordle.settings import STRATEGIES

FEATURE_NAMES = (
    "plausibility",
    "frequency",
    "plural",
    "past_tense",
    "name",
    "offensive",
    "derived",
    "repeated_letter",
    "rare_letters",
)
_STRINGS = pl.List(pl.String)
_STRATEGY = {
    "strategy": (pl.String, "one of " + ", ".join(f"`{name}`" for name in STRATEGIES)),
    "opener": (pl.String, "the first guess, or a fixed opening's words split by spaces"),
}
_RANK = (pl.Int32, "from 1; ties go to the word first in code-point order")
_ENTROPY = (pl.Float64, "bits that the opener brings")
_DEPTH_ENTROPY = (pl.Float64, "bits that it brings with the best guesses after it")

ANSWERS = Table(
    "answers",
    "answer",
    {
        "position": (pl.Int32, "its place in `codes`, from 0"),
        "word": (pl.String, "in code-point order"),
        "weight": (pl.Float64, "its probability; 0 leaves it out of rankings and simulations"),
        "scored": (
            pl.Boolean,
            "whether simulations count it: it is possible, and in `score_on` if that is named",
        ),
    },
    summary=unsummarised,
)
FEEDBACK = Table(
    "feedback",
    "guess",
    {
        "guess": (pl.String, "in code-point order"),
        "codes": (
            pl.Array,
            "a fixed-size list, one per answer: UInt8 up to 5 letters, UInt16 up to 10, else UInt32",
        ),
    },
    summary=unsummarised,
)
OPENERS_GREEDY = Table(
    "openers_greedy",
    "guess",
    {
        "rank": _RANK,
        "word": (pl.String, "the opener"),
        "entropy": _ENTROPY,
        "expected_remaining": (pl.Float64, "answers left after it, on average by weight"),
        "worst_case": (pl.Int32, "answers in its largest group"),
        "groups": (pl.Int32, "different feedbacks that it can get"),
        "is_answer": (pl.Boolean, "whether it can win at once"),
    },
    summary=summaries.entropy,
)
OPENERS_DEPTH = Table(
    "openers_depth",
    "opener",
    {"rank": _RANK, "word": (pl.String, "the opener"), "entropy": _ENTROPY, "depth_entropy": _DEPTH_ENTROPY},
    summary=summaries.depth,
)
SIMULATIONS = Table(
    "simulations",
    "strategy and opener",
    {
        "strategy": _STRATEGY["strategy"],
        "rank": (pl.Int32, "within the strategy, by `expected_guesses`, then `unlimited_expected_guesses`"),
        "opener": _STRATEGY["opener"],
        "status": (
            pl.String,
            "`played`, `proven`, `impossible` or `not_found`; the last two have null totals",
        ),
        "total_guesses": (pl.Int64, "over all games scored"),
        "mean_guesses": (pl.Float64, "unweighted"),
        "expected_guesses": (pl.Float64, "by weight"),
        "worst": (pl.Int32, "turns in the longest game"),
        "failures": (
            pl.Int32,
            "games longer than `max_guesses`; where `impossible`, in play without that limit",
        ),
        "distribution": (pl.List(pl.Int32), "games that end on turn 1, 2, … `worst`"),
        "unlimited_expected_guesses": (
            pl.Float64,
            "where `impossible`, the expected guesses of optimal play that may go on past `max_guesses`",
        ),
        "loss_probability": (pl.Float64, "the weight of the `failures`; null where `not_found`"),
    },
    summary=summaries.simulations,
)
GAMES = Table(
    "games",
    "game played with a kept opener",
    {
        **_STRATEGY,
        "answer": (pl.String, "in code-point order"),
        "turns": (pl.Int32, "guesses made"),
        "solved": (pl.Boolean, "whether within `max_guesses`"),
        "guesses": (_STRINGS, "from the opener to the answer"),
        "feedback": (_STRINGS, "for each guess, such as `12110`"),
    },
    summary=unsummarised,
)
TREES = Table(
    "trees",
    "decision of a kept opener's strategy",
    {
        "strategy": (pl.String, _STRATEGY["strategy"][1] + ", or `guarantee` for a tree of `guarantees`"),
        "opener": _STRATEGY["opener"],
        "node": (pl.Int32, "0 for the opener; a parent comes before its children"),
        "parent": (pl.Int32, "null for the opener"),
        "feedback": (pl.String, "what the parent's guess got"),
        "turn": (pl.Int32, "from 1"),
        "guess": (pl.String, "what to play"),
        "answers": (pl.Int32, "how many are still possible"),
        "can_win": (pl.Boolean, "whether the guess is one of them"),
    },
    summary=unsummarised,
)
COMPARISON = Table(
    "comparison",
    "guess",
    {
        "opener": (pl.String, "in order of entropy"),
        "entropy": _ENTROPY,
        "entropy_rank": (pl.Int32, "as in `openers_greedy`"),
        "depth_entropy": (pl.Float64, "null where the stage did not take this opener, like all below"),
        "depth_rank": (pl.Int32, "as in `openers_depth`"),
        **{
            f"{strategy}_{name}": column
            for strategy in STRATEGIES
            for name, column in {
                "mean": (pl.Float64, "`mean_guesses` in `simulations`"),
                "rank": (pl.Int32, "`rank` in `simulations`"),
            }.items()
        },
        **{
            f"{stage}_of": (pl.Int32, f"how many openers `{stage}_rank` is among")
            for stage in ("depth", *STRATEGIES)
        },
        **{
            f"{strategy}_expected": (pl.Float64, f"`expected_guesses`, by which `{strategy}_rank` goes")
            for strategy in STRATEGIES
        },
    },
    summary=unsummarised,
)
RECOMMENDATION = Table(
    "recommendation",
    "game; none without simulations",
    {
        "opener": (pl.String, "the word to open with"),
        "strategy": (pl.String, "how the game is then played"),
        "expected_guesses": (
            pl.Float64,
            "as in `simulations`, or `unlimited_expected_guesses` if that is null",
        ),
        "openers_tried": (pl.Int32, "how many openers it is the best of, under that strategy"),
        "proven_best": (pl.Boolean, "whether it is proven the best of all legal openers"),
        "certified": (pl.Boolean, "whether the checker has accepted its [certificate](certificates.md)"),
        "failures": (pl.Int32, "games that it loses; 0 unless every opener tried loses some"),
        "loss_probability": (
            pl.Float64,
            "of losing by its tree, then by `suggest`, over all legal words; null if `keep` kept no tree",
        ),
        "as_of": (pl.Date, "the day that it is for; null without past answers, or with `before: null`"),
        "last_answer_date": (pl.Date, "the date of the latest past answer; null if none has a date"),
        "verdict": (pl.String, "all this in a sentence"),
    },
    summary=summaries.summarise_loss_probability,
)
BEST_OPENER = Table(
    "best_opener",
    "guess, where `simulate.best_opener` is on",
    {
        "opener": (pl.String, "by `rank`, then in code-point order"),
        "status": (
            pl.String,
            "`best`, `tied`, `worse`, or `impossible` where it is proven not to fit in `max_guesses`",
        ),
        "least_expected": (
            pl.Float64,
            "proven lower bound on its expected guesses; exact where it has a `rank`",
        ),
        "least_total": (pl.Int64, "the same for its total guesses; null where weights differ"),
        "rank": (
            pl.Int32,
            "from 1, among all legal openers; shared by ties, and null beyond those asked for",
        ),
    },
    summary=unsummarised,
)
OPENINGS = Table(
    "openings",
    "fixed opening, where `openings` is on",
    {
        "rank": (pl.Int32, "from 1, by entropy; ties go to the words first in code-point order"),
        "words": (_STRINGS, "in code-point order"),
        "opener": (pl.String, "as a strategy plays them: the likelier answer first, split by spaces"),
        "entropy": (pl.Float64, "bits that they bring together"),
        "expected_remaining": (pl.Float64, "answers left after them, on average by weight"),
        "worst_case": (pl.Int32, "answers in the largest group"),
        "groups": (pl.Int32, "different feedbacks that they can get together"),
        "status": (pl.String, "`proven` if this is its rank among all openings, else `found`"),
    },
    summary=summaries.openings,
)
GUARANTEES = Table(
    "guarantees",
    "opener, where `guarantee` is on",
    {
        "opener": (pl.String, "by `turns`, then in code-point order"),
        "always_wins": (pl.Boolean, "whether every game can be won within `max_guesses`; null if undecided"),
        "turns": (pl.Int32, "the fewest known to win every game; null if no tree was found"),
        "status": (pl.String, "`proven` if no fewer can, else `found`"),
    },
    summary=summaries.guarantees,
)
PAST_ANSWERS = Table(
    "past_answers",
    "answer that counts as past",
    {
        "date": (pl.Date, "its day; null where `before: null` does without dates"),
        "answer": (pl.String, "it need not be among the game's"),
    },
    summary=unsummarised,
)
BACKTEST = Table(
    "backtest",
    "day replayed",
    {
        "date": (pl.Date, "in order"),
        "answer": (pl.String, "that day's"),
        "probability": (
            pl.Float64,
            "that morning's probability of the answer; under `nyt` weights, among all legal words",
        ),
        "guesses": (
            pl.List(pl.String),
            "to the answer, even past the last turn; none if it is illegal",
        ),
        "turns": (pl.Int32, "how many those are; null if there are none"),
        "solved": (pl.Boolean, "whether within `max_guesses`"),
        "expected_guesses": (
            pl.Float64,
            "what that morning's forecast promised for the opener played; null if none was played",
        ),
    },
    summary=summaries.backtest,
)
WORDS = Table(
    "words",
    "legal guess, with no more than the matrix depends on",
    {"word": (pl.String, "in code-point order"), "is_answer": (pl.Boolean, "whether it is a listed answer")},
    is_published=False,
)
LIKELIHOODS = Table(
    "likelihoods",
    "legal guess, before `past_answers` applies",
    {
        "word": (pl.String, "in code-point order"),
        "zipf": (pl.Float64, "as in its dictionary"),
        "count": (pl.Float64, "as in its dictionary"),
        "inflected": (pl.Boolean, "as in its dictionary"),
        "answer_weight": (pl.Float64, "null unless it is a listed answer"),
        "guess_weight": (
            pl.Float64,
            "its weight when no listed answer fits; the forecast's prior under `nyt`",
        ),
        "features": (
            pl.Struct({"group": pl.String} | dict.fromkeys(FEATURE_NAMES, pl.Float64)),
            "null unless the weights are `nyt`",
        ),
    },
    is_published=False,
)
FORECAST = Table(
    "forecast",
    "legal guess",
    {"word": (pl.String, "in code-point order"), "probability": (pl.Float64, "that it is today's answer")},
    is_published=False,
)
RATED_WORDS = Table(
    "rated_words",
    "listed answer or legal past answer",
    {"word": (pl.String, "in code-point order")},
    is_published=False,
)
PROOF = Table(
    "proof",
    "opener of a shard",
    {
        "opener": (pl.String, ""),
        "cost": (
            pl.Int64,
            "exact, or null where the opener is impossible or `best_opener` others are cheaper",
        ),
        "unlimited_cost": (pl.Int64, "the same without a turn limit; null if the shard has any `cost`"),
        "units": (pl.Int64, "the weight of all answers, in the units of `cost`"),
    },
    is_published=False,
)


def tree_file(strategy: str, opener: str) -> str:
    """Beside the tables, in `trees/`, each tree of that table is also a text."""
    return f"{strategy}-{opener}.txt"
