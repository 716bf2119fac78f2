from puzzlemill.steps.opener_shard import PlayedShard
from puzzlemill.wordle.strategies.least_guesses import Searcher


class PlayLookahead(PlayedShard):
    width: int

    def run(self) -> None:
        layout = self.layout(by_entropy=True)
        searcher = Searcher(layout, self.width, self.threads, self.memo_mb())
        self.write_scores(layout, searcher.trees(self.own_openers, self.progress))
