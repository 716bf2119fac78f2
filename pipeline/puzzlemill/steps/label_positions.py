import polars as pl

from puzzlemill.kernels.threads import reporting
from puzzlemill.steps.game_words import game_of_any_day
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.rules import Clue, Mode
from puzzlemill.wordle.training.schemas import POSITIONS, SAMPLED_POSITIONS


class LabelPositions(Step):
    likelihoods: Input
    shards: Input
    labelled: Output
    shard: str
    mode: Mode
    max_guesses: int

    def run(self) -> None:
        analyzer = Analyzer(game_of_any_day(self.likelihoods, self.mode, self.max_guesses))
        shard = SAMPLED_POSITIONS.read(self.shards / f"{self.shard}.parquet")
        evaluations = (
            analyzer.get_position(tuple(map(Clue, guesses, patterns, strict=True))).best
            for guesses, patterns in shard["guesses", "feedback"].iter_rows()
        )
        rows = list(reporting(evaluations, len(shard), self.progress))
        labels = pl.DataFrame(rows, ["best_guess", "expected_guesses", "safe", "exact"], orient="row")
        POSITIONS.write(shard.hstack(labels), self.labelled, self.metadata)
