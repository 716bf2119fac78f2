"""Decoding bytes, and iterating over the lines that have content."""

import re
from collections.abc import Iterator
from pathlib import Path

lazy from bs4.dammit import UnicodeDammit

from puzzlemill.contract.diagnostics import capture_diagnostics, log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.files import read_bytes

_LINE = re.compile(r"^.*$", re.MULTILINE)
# These are cells: a lone # before a separator, a puzzle number such as #987, and a spreadsheet's #N/A.
COMMENT = re.compile(r"\s*(?:#(?![,;\t|]|\d{1,4}[,;:|\s]|N/A\b|(?:REF|VALUE|DIV/0|NUM)!|NAME\?)|//|```)")
_EXCEL_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\s*$')


def decode_text(data: bytes, name: object, encoding: str | None = None) -> str:
    """Valid UTF-8 overrides `encoding`, so that a file may be saved again. Lines end in \\n afterwards."""
    code_page = encoding or "windows-1252"
    result = UnicodeDammit(data or b"\n", user_encodings=["utf-8", code_page])
    text, used_encoding = result.unicode_markup or "", result.original_encoding
    # If none of these fits, the library goes on to guess, and its guesses are often wrong on word lists.
    is_guessed = used_encoding not in (
        result.detector.sniffed_encoding,
        "utf-8",
        result.find_codec(code_page),
    )
    if is_guessed or "\0" in text or (text and result.contains_replacement_characters):
        raise InputError(f"{name} is not text in UTF-8 or {code_page}; save it as UTF-8, or set `encoding:`")
    if not encoding and used_encoding == code_page:
        advice = "if it is not, save it as UTF-8 or set `encoding:`"
        log_warning("assumed-encoding", f"read {name} as Windows-1252; {advice}")
    # Concatenated files have a byte-order mark each. Python's csv on Windows writes \r\r\n.
    return text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """For a file that has no `encoding:` key to recommend."""
    with capture_diagnostics():
        return decode_text(read_bytes(path), path)


def iter_content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without comments, blank lines, Markdown fences and a spreadsheet's empty rows."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        is_skipped = not match[0].strip(' \t,;"\u00a0\x1a') or COMMENT.match(match[0])
        if not is_skipped and not (number == 1 and _EXCEL_SEPARATOR_HINT.match(match[0])):
            yield number, match[0]
