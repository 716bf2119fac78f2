from puzzlemill.steps.opener_shard import OpenerShard
from puzzlemill.steps.step import Output
from puzzlemill.wordle.multi_board.schemas import MULTI_BOARD
from puzzlemill.wordle.multi_board.simulation import simulate
from puzzlemill.wordle.multi_board.strategy import Player


class PlayBoards(OpenerShard):
    results: Output
    boards: list[int]
    games: int
    seed: int

    def run(self) -> None:
        player = Player(self.game, self.memo_mb(self.games) // 2)
        sample = self.boards, self.games, self.seed, self.scored
        rows = simulate(player, self.own_openers, *sample, self.threads, self.progress)
        MULTI_BOARD.write(rows, self.results, self.metadata)
