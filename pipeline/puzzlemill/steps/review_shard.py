import json

from puzzlemill.steps.game_words import game_of_any_day
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.opening import OpenerRanking
from puzzlemill.wordle.reviews.review import Reviewer
from puzzlemill.wordle.reviews.schemas import PLAYS, REVIEWED_PLAYS, SHARD
from puzzlemill.wordle.reviews.shards import review_plays


class ReviewShard(Step):
    likelihoods: Input
    shards: Input
    reviewed: Output
    shard: str
    max_guesses: int

    def run(self) -> None:
        shard = SHARD.read(self.shards / f"{self.shard}.parquet")
        game = game_of_any_day(self.likelihoods, shard["mode"][0], self.max_guesses)
        analyzer = Analyzer(game)
        analyzer.opener_ranking = OpenerRanking.from_json(json.loads(shard["openers"][0]))
        turns = review_plays(PLAYS.conform(shard), lambda _: Reviewer(analyzer), self.threads, self.progress)
        REVIEWED_PLAYS.write(turns, self.reviewed, self.metadata)
