from puzzlemill.steps.opener_shard import OpenerShard
from puzzlemill.steps.step import Output
from puzzlemill.wordle.schemas import GUARANTEES, TREES
from puzzlemill.wordle.strategies.guarantees import find_guarantees
from puzzlemill.wordle.strategies.simulation import tabulate_guarantees


class GuaranteeOpeners(OpenerShard):
    guarantees: Output
    trees: Output
    effort: float
    extra_effort: float
    keep: int

    def run(self) -> None:
        layout = self.layout(by_entropy=True)
        openers = self.own_openers
        found = find_guarantees(layout, openers, self.effort, self.extra_effort, self.threads, self.progress)
        settled = zip(openers, found, strict=True)
        guarantees, trees = tabulate_guarantees(layout, settled, self.keep, self.openers.also)
        GUARANTEES.write(guarantees, self.guarantees, self.metadata)
        TREES.write(trees, self.trees, self.metadata)
