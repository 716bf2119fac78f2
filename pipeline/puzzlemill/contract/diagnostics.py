"""Diagnostics about a user's input and results.

Each goes to the current context's handler. The default handler emits through the `puzzlemill` logger.
Jobs and commands install their own, so that what a build records is independent of `logging`'s configuration.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Literal, NamedTuple
lazy import logging

from puzzlemill.contract.redaction import redact_urls

type Level = Literal["info", "warning", "error"]

_MAX_REPEATED_COUNT = 5


class Diagnostic(NamedTuple):
    level: Level
    code: str
    target: str | None  # such as `wordle/english`
    message: str

    def __str__(self) -> str:
        """`TARGET: LEVEL: MESSAGE`, without a null target or the level `info`."""
        level = None if self.level == "info" else self.level
        return ": ".join(filter(None, (self.target, level, self.message)))


type Handler = Callable[[Diagnostic], object]


def _emit_to_logger(diagnostic: Diagnostic) -> None:
    level = logging.getLevelNamesMapping()[diagnostic.level.upper()]
    fields = {"code": diagnostic.code, "target": diagnostic.target}
    logging.getLogger("puzzlemill").log(level, "%s", diagnostic.message, extra=fields)


_handler = ContextVar[Handler]("diagnostic_handler", default=_emit_to_logger)


def emit_diagnostic(diagnostic: Diagnostic) -> None:
    """Pass `diagnostic` to the current handler, such as one that was captured or stored earlier."""
    _handler.get()(diagnostic._replace(message=redact_urls(diagnostic.message)))


def log_info(code: str, message: str) -> None:
    """`code` is a stable identifier in kebab-case, and `message` is one line without a level prefix."""
    emit_diagnostic(Diagnostic("info", code, None, message))


def log_warning(code: str, message: str) -> None:
    """As `log_info`, for a condition that the user should correct."""
    emit_diagnostic(Diagnostic("warning", code, None, message))


def log_error(code: str, message: str) -> None:
    """As `log_warning`, but `run` exits with status 1. Unlike an exception, it does not stop publication."""
    emit_diagnostic(Diagnostic("error", code, None, message))


def log_warnings(code: str, messages: Iterable[str]) -> None:
    """The first five, and a count of the rest."""
    with limit_diagnostics():
        for message in messages:
            log_warning(code, message)


@contextmanager
def handle_diagnostics(handler: Handler) -> Iterator[None]:
    """Within the block, and in this thread only, `handler` replaces the current handler."""
    with _handler.set(handler):
        yield


@contextmanager
def capture_diagnostics() -> Iterator[list[Diagnostic]]:
    """Collect the block's diagnostics in a list instead of emitting them."""
    captured: list[Diagnostic] = []
    with handle_diagnostics(captured.append):
        yield captured


@contextmanager
def attribute_diagnostics(target: str, base_directory: Path) -> Iterator[list[Diagnostic]]:
    """Emit the block's diagnostics with `target`, and also collect them in a list.

    Paths in messages become relative to `base_directory`, so that a stored message survives a move."""
    outer_handler, emitted = _handler.get(), list[Diagnostic]()
    prefix = re.compile(rf"(?<![^\s'(]){re.escape(str(base_directory))}/")

    def add_target(diagnostic: Diagnostic) -> None:
        emitted.append(diagnostic._replace(target=target, message=prefix.sub("", diagnostic.message)))
        outer_handler(emitted[-1])

    with handle_diagnostics(add_target):
        yield emitted


@contextmanager
def limit_diagnostics() -> Iterator[None]:
    """When the block ends, emit its first five diagnostics, warnings before info, and a count of the rest."""
    captured: list[Diagnostic] = []
    try:
        with handle_diagnostics(captured.append):
            yield
    finally:
        captured.sort(key=lambda diagnostic: diagnostic.level == "info")
        for diagnostic in captured[:_MAX_REPEATED_COUNT]:
            emit_diagnostic(diagnostic)
        if omitted := captured[_MAX_REPEATED_COUNT:]:
            emit_diagnostic(omitted[0]._replace(message=f"and {len(omitted):,} more"))
