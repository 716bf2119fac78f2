"""The exception for bad usage or bad input."""

from puzzlemill.contract.redaction import redact_urls


class InputError(ValueError):
    """Bad usage or bad input. Its message is one line that names the cause; commands exit with status 2."""

    def __str__(self) -> str:
        return redact_urls(super().__str__())
