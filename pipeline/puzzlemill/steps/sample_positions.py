from itertools import batched, islice

import polars as pl

from puzzlemill.contract.diagnostics import log_warning
from puzzlemill.disk.hashes import hash_value
from puzzlemill.steps.game_words import game_of_any_day
from puzzlemill.steps.step import Input, Output, Step
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.training.sampling import sample_positions
from puzzlemill.wordle.training.schemas import SAMPLED_POSITIONS
from puzzlemill.wordle.training.settings import PositionsSettings


class SamplePositions(Step):
    likelihoods: Input
    shards: Output
    order: Output
    positions: PositionsSettings
    mode: Mode
    max_guesses: int

    def run(self) -> None:
        analyzer = Analyzer(game_of_any_day(self.likelihoods, self.mode, self.max_guesses))
        sample = islice(sample_positions(analyzer, self.positions.seed), self.positions.count)
        names, row_count = list[str](), 0
        self.shards.mkdir()
        for rows in batched(sample, self.positions.shard_size, strict=False):
            # Named by its content, a shard keeps its labels when `count` changes.
            names.append(hash_value(rows)[:24])
            shard = pl.DataFrame(rows, SAMPLED_POSITIONS.schema, orient="row")
            SAMPLED_POSITIONS.write(shard, self.shards / f"{names[-1]}.parquet", self.metadata)
            self.progress(row_count := row_count + len(rows), self.positions.count)
        self.order.write_text("".join(f"{name}\n" for name in names))
        if row_count < self.positions.count:
            message = (
                f"positions.count is {self.positions.count:,}, but play reaches only {row_count:,} positions"
            )
            log_warning("too-few-positions", message)
