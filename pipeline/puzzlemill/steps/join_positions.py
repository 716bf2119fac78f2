from puzzlemill.steps.step import Inputs, Output, Step
from puzzlemill.wordle.training.schemas import POSITIONS


class JoinPositions(Step):
    labelled: Inputs = ()
    positions: Output

    def run(self) -> None:
        POSITIONS.join(self.labelled, self.positions, self.metadata)
