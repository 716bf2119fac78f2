from puzzlemill.kernels.threads import reporting
from puzzlemill.steps.opener_shard import PlayedShard
from puzzlemill.wordle.strategies.greedy import greedy_trees


class PlayGreedy(PlayedShard):
    def run(self) -> None:
        layout = self.layout()
        trees = greedy_trees(layout, self.own_openers, self.threads, self.memo_mb())
        self.write_scores(layout, reporting(trees, len(self.own_openers), self.progress))
