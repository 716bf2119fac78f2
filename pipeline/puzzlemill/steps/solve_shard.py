from collections.abc import Iterator

import polars as pl

from puzzlemill.contract.diagnostics import log_warnings
from puzzlemill.letterboxed.archives.tables import solve_shard
from puzzlemill.letterboxed.learning import read_vocabulary
from puzzlemill.letterboxed.schemas import PUZZLES, SHARD, SOLUTIONS
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.steps.step import Input, Output, Step


class SolveShard(Step):
    shards: Input
    vocabulary: Input
    puzzles: Output
    solutions: Output
    shard: str
    solving: SolvingSettings

    def run(self) -> None:
        shard, vocabulary, batches = (
            SHARD.read(self.shards / f"{self.shard}.parquet"),
            read_vocabulary(self.vocabulary),
            [],
        )

        def solutions() -> Iterator[pl.DataFrame]:
            for puzzle_rows, solution_rows in solve_shard(shard, vocabulary, self.solving, self.progress):
                batches.append(puzzle_rows)
                yield solution_rows

        SOLUTIONS.write_parts(solutions(), self.solutions, self.metadata)
        puzzles = pl.concat(batches)
        PUZZLES.write(puzzles, self.puzzles, self.metadata)
        refused = puzzles.filter(status="too_large")["puzzle", "error"]
        log_warnings("puzzle-refused", [f"{name}: {why}" for name, why in refused.iter_rows()])
