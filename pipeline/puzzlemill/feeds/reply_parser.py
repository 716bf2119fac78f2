"""Parsing a feed's replies with the readers of the games and archives that use it."""

import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.redaction import redact_echoes, redact_url
from puzzlemill.feeds.kept import Entries

# The suffixes that select a file format.
_SUFFIX = re.compile(r"(\.(?:csv|tsv|txt|json|jsonl|ndjson|parquet))(?:\.gz|\.bz2|\.xz)?$")
_EXCERPT_LENGTH, _MAX_PROBLEM_LENGTH = 60, 200

# It raises `InputError` for an invalid reply.
type Reader = Callable[[Path], Entries[Any]]


class BadReplyError(InputError):
    def __init__(self, url: str, problem: str) -> None:
        super().__init__(f"{redact_url(url)} gave a bad reply: {problem}")


def get_values(entries: list[Any]) -> set[str]:
    """The answers or boards of one day's entries: the first field of each."""
    return {entry[0] for entry in entries}


class ReplyParser:
    def __init__(self, url: str, readers: Sequence[Reader]) -> None:
        suffix = _SUFFIX.search(urlsplit(url).path.lower())
        self.suffix, self._readers = suffix[1] if suffix else "", readers

    def parse_file(self, reply: Path) -> Entries[Any]:
        """The union over all readers, so that one with wrong settings does not block the others."""
        entries: Entries[Any] = {}
        errors = []
        for read in self._readers:
            try:
                # The job that reads the stored reply logs its diagnostics.
                with capture_diagnostics():
                    for key, found in read(reply).items():
                        entries.setdefault(key, []).extend(found)
            except InputError as error:
                errors.append(error)
        if not entries:
            raise errors[0] if errors else InputError("it holds nothing")
        return entries

    def parse_body(self, body: bytes, stem: object, url: str) -> Entries[Any]:
        """Parse it under the file name that it would be stored by, which can give its format and date."""
        with tempfile.TemporaryDirectory() as directory:
            (path := Path(directory, f"{stem}{self.suffix}")).write_bytes(body)
            try:
                return self.parse_file(path)
            except InputError as error:
                problem = str(error).replace(str(path), "it").replace(path.name, "it").removeprefix("it: ")
        text = " ".join(redact_echoes(body[:4096].decode(errors="replace"), url).split())
        if not text:
            raise BadReplyError(url, "it is empty")
        if text.startswith("<"):
            problem = "it is a web page; if it does hold the data, pick that out with `pattern:`"
        problem = redact_echoes(problem, url)[:_MAX_PROBLEM_LENGTH]
        raise BadReplyError(url, f"{problem} (it starts {text[:_EXCERPT_LENGTH]!r})")
