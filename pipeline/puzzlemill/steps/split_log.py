import json
from dataclasses import replace

import polars as pl

from puzzlemill.disk.hashes import hash_value
from puzzlemill.steps.game_words import game_of_any_day
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.opening import OpenerRanking, list_published_openers
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_files import read_log
from puzzlemill.wordle.reviews.schemas import LOGGED, SHARD
from puzzlemill.wordle.reviews.settings import Reviews
from puzzlemill.wordle.reviews.shards import cut_into_shards, plays_of
from puzzlemill.wordle.reviews.tables import logged_games
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.schemas import ANSWERS, SIMULATIONS
from puzzlemill.words.settings import SpellingSettings


class SplitLog(Step):
    reads_any_suffix = True

    likelihoods: Input
    answers: Input
    simulations: Input
    logged: Output
    shards: Output
    order: Output
    reviews: Reviews
    mode: Mode
    max_guesses: int
    spelling: SpellingSettings

    def _rank_openers(self, game: Game) -> OpenerRanking:
        tables = ANSWERS.read(self.answers), SIMULATIONS.read(self.simulations)
        analyzer = Analyzer(game, list_published_openers(game, self.mode, *tables), self.threads)
        return analyzer.opener_ranking

    def run(self) -> None:
        game = game_of_any_day(self.likelihoods, self.mode, self.max_guesses)
        validator = GameValidator(game, self.spelling.spelling(), self.reviews.unlisted)
        logged = logged_games(read_log(self.reviews.file, self.reviews, validator))
        LOGGED.write(logged, self.logged, self.metadata)
        plays, names = plays_of(logged), []
        openers = {mode: self._rank_openers(replace(game, mode=mode)) for mode in plays["mode"].unique()}
        self.shards.mkdir()
        for games in cut_into_shards(plays, game.alphabet, self.reviews.shard_size):
            played_openers = {played.partition(" ")[0] for played in games["played"]}
            ranking = json.dumps(openers[games["mode"][0]].restrict_to(played_openers))
            shard = games.with_columns(openers=pl.lit(ranking))
            # Named by its content, a shard keeps its reviews whatever else in the log changes.
            names.append(hash_value([games.rows(), ranking])[:24])
            SHARD.write(shard, self.shards / f"{names[-1]}.parquet", self.metadata)
        self.order.write_text("".join(f"{name}\n" for name in names))
