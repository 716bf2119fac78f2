"""Hands Snakemake's events to `puzzlemill run`. It finds a logger by the name of a top-level package."""

from collections.abc import Callable
from logging import LogRecord
from typing import ClassVar

from snakemake_interface_logger_plugins.base import LogHandlerBase


class LogHandler(LogHandlerBase):  # type: ignore[misc]
    listeners: ClassVar[list[Callable[[LogRecord], None]]] = []
    # While this is true, Snakemake prints nothing itself.
    writes_to_stream = False
    writes_to_file = needs_rulegraph = False
    has_filter = has_formatter = True

    def emit(self, record: LogRecord) -> None:
        for listener in self.listeners:
            listener(record)
