"""The keys of `multi_board`."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from puzzlemill.contract import limits
from puzzlemill.contract.settings import as_list
from puzzlemill.wordle.openers.settings import Openers, OpenerStage

_BOARDS_PER_JOB = 200_000


class MultiBoard(OpenerStage):
    boards: Annotated[
        list[Annotated[int, Field(ge=1, le=limits.BOARDS.most)]],
        BeforeValidator(as_list),
        AfterValidator(lambda counts: sorted(set(counts))),
    ] = Field(default=[2, 4, 8], min_length=1)
    """How many boards are played at once: a number, or a list."""
    openers: Openers = Openers(top=5)
    """The openers to play."""
    games: int = Field(10_000, ge=1, le=1_000_000)
    """Games for each opener and number of boards."""
    seed: int = Field(0, ge=0)
    """Decides which answers are drawn."""

    @property
    def openers_per_job(self) -> int:
        return max(1, _BOARDS_PER_JOB // (self.games * sum(self.boards)))

    @property
    def least_answers(self) -> int:
        return max(self.boards)
