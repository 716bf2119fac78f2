"""The keys of `difficulty`."""

from pydantic import Field

from puzzlemill.contract.settings import Settings


class DifficultySettings(Settings):
    players: int = Field(500, ge=1, le=10_000)
    """Modelled people who play each answer. Four times as many halve the sampling error."""
