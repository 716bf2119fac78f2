"""The keys of `positions`."""

from pydantic import Field

from puzzlemill.contract.settings import Settings


class PositionsSettings(Settings):
    count: int = Field(10_000, ge=1, le=1_000_000)
    """Distinct positions. Raising it keeps the earlier ones."""
    seed: int = Field(0, ge=0)
    """Decides the games played and the splits."""
    shard_size: int = Field(1000, ge=1)
    """Positions in one job."""
