from puzzlemill.steps.opener_shard import PlayedShard
from puzzlemill.wordle.strategies.least_guesses import Searcher


class PlayOptimal(PlayedShard):
    def run(self) -> None:
        layout = self.layout(by_entropy=True)
        searcher = Searcher(layout, None, self.threads, self.memo_mb())
        self.write_scores(layout, searcher.trees(self.own_openers, self.progress, may_exceed_limit=True))
