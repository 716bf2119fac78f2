from puzzlemill.steps.opener_shard import OpenerShard
from puzzlemill.steps.step import Output
from puzzlemill.wordle.schemas import PROOF
from puzzlemill.wordle.strategies.best_opener import prove_best_openers


class BoundOpeners(OpenerShard):
    bounds: Output

    def run(self) -> None:
        layout = self.layout(by_entropy=True)
        proof = prove_best_openers(
            layout, self.own_openers, self.best_opener, self.threads, self.memo_mb(), self.progress
        )
        PROOF.write(proof, self.bounds, self.metadata)
