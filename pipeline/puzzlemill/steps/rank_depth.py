import polars as pl

from puzzlemill.kernels.threads import reporting
from puzzlemill.steps.opener_shard import OpenerShard
from puzzlemill.steps.step import Output
from puzzlemill.wordle.openers.depth_entropy import depth_entropies
from puzzlemill.wordle.schemas import OPENERS_DEPTH, OPENERS_GREEDY

# An opener takes so many times as long as with two.
_WORK_OF_THREE_STEPS = 300


class RankDepth(OpenerShard):
    scores: Output
    steps: int

    def run(self) -> None:
        layout, openers = self.layout(), self.own_openers
        memo_mb = self.memo_mb(_WORK_OF_THREE_STEPS if self.steps == 3 else 1)
        found = depth_entropies(layout, openers, self.steps, self.threads, memo_mb)
        scores = list(reporting(found, len(openers), self.progress))
        frame = pl.DataFrame(
            [openers, scores], {"word": pl.String, "depth_entropy": pl.Float64}, orient="col"
        )
        frame = frame.join(OPENERS_GREEDY.read(self.entropy), "word", maintain_order="left")
        OPENERS_DEPTH.write(frame, self.scores, self.metadata)
