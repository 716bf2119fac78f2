"""The format of a job's log: `LEVEL: MESSAGE [CODE]` for each diagnostic, among any other output."""

import re

from puzzlemill.contract.diagnostics import Diagnostic

# The codes that `puzzlemill run` acts on. A progress message is a percentage, such as `37%`.
PROGRESS, PUBLISHED, BAD_INPUT, JOB_FAILED = "progress", "published", "bad-input", "job-failed"

_LINE = re.compile(r"^(info|warning|error): (.*) \[([\w-]+)\]$", re.MULTILINE)


def format_log_line(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.level}: {re.sub(r'[\r\n]', ' ', diagnostic.message)} [{diagnostic.code}]"


def parse_log(text: str, target: str) -> list[Diagnostic]:
    """Tracebacks and an incomplete last line are skipped."""
    return [Diagnostic(level, code, target, message) for level, message, code in _LINE.findall(text)]
