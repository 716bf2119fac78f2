"""Messages and exit statuses: 0 success, 1 the work failed, 2 bad usage or bad input."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, cast

from puzzlemill.contract.diagnostics import handle_diagnostics
from puzzlemill.contract.errors import InputError


def printable(text: str) -> str:
    """Users' text on one line, unable to steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda match: repr(match[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def fail(message: str, status: int) -> NoReturn:
    say(f"error: {message}")
    sys.exit(status)


@contextmanager
def plain_errors() -> Iterator[None]:
    for closed in (name for name in ("stdout", "stderr") if getattr(sys, name) is None):
        setattr(sys, closed, Path(os.devnull).open("w"))  # noqa: SIM115  # it lasts as long as the process
    # Cron's locale is often plain ASCII, and the words are not.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        with handle_diagnostics(lambda diagnostic: say(str(diagnostic._replace(target=None)))):
            yield
        sys.stdout.flush()
    except InputError as error:
        fail(str(error), 2)
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        fail(str(error), 1)
    except KeyboardInterrupt:
        fail("interrupted", 130)
