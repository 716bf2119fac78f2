import polars as pl

from puzzlemill.steps.game_words import todays_game
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.openers.rankings import rank_by
from puzzlemill.wordle.openers.splits import measure_splits
from puzzlemill.wordle.schemas import OPENERS_GREEDY


class RankEntropy(Step):
    words: Input
    answers: Input
    ranking: Output

    def run(self) -> None:
        game = todays_game(self.words, self.answers)
        possible = pl.Series(game.answers).filter(game.weights > 0).implode()
        openers = pl.DataFrame(measure_splits(game, self.threads, self.progress))
        openers = openers.with_columns(word=pl.Series(game.guesses))
        openers = openers.with_columns(is_answer=pl.col("word").is_in(possible))
        OPENERS_GREEDY.write(rank_by(openers, "entropy"), self.ranking, self.metadata)
