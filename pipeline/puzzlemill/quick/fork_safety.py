"""Running code that uses polars from a forked process.

A child inherits polars' thread pool without its threads, so a query there waits forever. Such a process
delegates the call to a new interpreter.
"""

import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
lazy import multiprocessing
lazy import subprocess

from puzzlemill.contract.diagnostics import capture_diagnostics, emit_diagnostic

# Linux sets this process flag at `fork` and clears it at `exec`.
_PF_FORKNOEXEC = 0x40
_CHILD_COMMAND = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import _serve_call; _serve_call()"
)


def _is_forked() -> bool:
    """An `os.register_at_fork` hook would miss a fork that precedes the import of this module."""
    try:
        fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return multiprocessing.parent_process() is not None
    return bool(int(fields[6]) & _PF_FORKNOEXEC)


def _serve_call() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    with capture_diagnostics() as diagnostics:
        try:
            result, error = function(*arguments), None
        except Exception as raised:
            result, error = None, raised
    sys.stdout.buffer.write(pickle.dumps((result, error, diagnostics)))


def call_fork_safe[Result](function: Callable[..., Result], *arguments: Any) -> Result:
    """`function(*arguments)`, with its diagnostics and exceptions. All of these must be picklable."""
    if "polars" not in sys.modules or not _is_forked():
        return function(*arguments)
    request = pickle.dumps(sys.path) + pickle.dumps((function, arguments))
    command = [sys.executable, "-P", "-c", _CHILD_COMMAND]
    response = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True).stdout
    result: Result
    result, error, diagnostics = pickle.loads(response)
    for diagnostic in diagnostics:
        emit_diagnostic(diagnostic)
    if error:
        raise error
    return result
