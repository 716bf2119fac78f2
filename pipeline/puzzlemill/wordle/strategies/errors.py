"""The error that a failed self-check raises."""


class ConsistencyError(RuntimeError):
    """Two computations of one result disagree. This is a bug in puzzlemill, never in the user's input."""

    def __str__(self) -> str:
        return f"internal error: {super().__str__()}"
