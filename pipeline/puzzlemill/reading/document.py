"""The one place that chooses a file's format. The content decides, and the name breaks ties."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import Any
lazy import zipfile

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.delimited import MAX_TITLE_LINES, Row, read_markdown_table
from puzzlemill.reading.files import decompress, get_suffix, read_bytes
from puzzlemill.reading.json_values import JsonSyntaxError, parse_json, read_json_lines
from puzzlemill.reading.patterns import read_matches
from puzzlemill.reading.records import Record
from puzzlemill.reading.source_code import parse_literals, parse_relaxed_json
from puzzlemill.reading.text import decode_text, iter_content_lines
lazy from puzzlemill.reading.chats import Message, read_chat_json, read_chat_text
lazy from puzzlemill.reading.parquet import read_parquet
lazy from puzzlemill.reading.settings import FileSettings
lazy from puzzlemill.reading.spreadsheets import is_workbook, read_workbook

_FRONT_MATTER = re.compile(r"---\s*\n(\w[^\n:]*:.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
_JSON_START = re.compile(r'\s*(?:\{|\[\s*(?:["{\[\]]|$))')
# A bracket that is assigned, passed, returned or given a key; a call that makes a list; a block comment.
_SOURCE_CODE_SIGN = re.compile(
    r"""(?:[=(?]|(?:^|[{(]|,\s)\s*["']?[^\W\d]\w*["']?\s*:|default|return)\s*\["""
    r"""|(?:[=\]>]|default|return)\s*\{\s*(?:["'`{/#]|\w+\s*:)|(?:=|<-|^(?=c\())\s*[\w.]*\(\s*["'][^\n]*,|^/\*""",
    re.MULTILINE,
)
_HTML_SCRIPT = re.compile(r"<script\b[^>]*>(.*?)</script", re.IGNORECASE | re.DOTALL)
_WIDE_SPACES = "\x85\xa0\u2002\u2003\u2009\u2028\u2029\u202f\u3000"


class Format(Enum):
    """Each comment names the attribute of `Document` that holds the content."""

    TEXT = auto()  # text: lines, or a delimited table
    SPREADSHEET = auto()  # rows
    MARKDOWN_TABLE = auto()  # rows
    JSON = auto()  # value
    PARQUET = auto()  # value
    SOURCE_CODE = auto()  # value: a map from names to literals
    JSON_LINES = auto()  # iter_records
    PATTERN = auto()  # iter_records
    CHAT = auto()  # messages


@dataclass(frozen=True)
class Document:
    name: str
    format: Format
    text: str = ""  # front matter is blanked, and a spreadsheet's cells are joined by tabs
    rows: Sequence[Row] = ()
    value: Any = None
    messages: Sequence[Message] = ()
    pattern: str = ""
    front_matter: str = ""

    @property
    def has_records(self) -> bool:
        return self.format not in (Format.TEXT, Format.SPREADSHEET, Format.MARKDOWN_TABLE, Format.CHAT)

    @property
    def is_declared_table(self) -> bool:
        """Whether a single column of it may have a header."""
        return bool(self.rows) or get_suffix(self.name) in (".csv", ".tsv")

    def iter_records(self, entry_field: str) -> Iterator[Record]:
        """`entry_field` names the first unnamed group of a pattern that has named groups."""
        if self.format is Format.PATTERN:
            yield from read_matches(self.pattern, self.text, self.name, entry_field)
        elif self.format is Format.JSON_LINES:
            yield from read_json_lines(self.text, self.name)
        elif self.has_records:
            yield Record(self.name, 0, self.value)


def _estimate_entry_count(text: str) -> int:
    """A lower bound for a word list, which allocates nothing."""
    row_count = max(map(text.count, "\n{["))
    cell_count = max(map(text.count, ", ;\t|\v\f" + _WIDE_SPACES * (not text.isascii())))
    # No table is a hundred cells wide and millions long, so those are entries, many to a line.
    return max(row_count, cell_count if cell_count > 100 * row_count else 0)


def _parse_as_json(text: str, name: str, top_lines: list[str]) -> Document | None:
    """JSON, JSON Lines, or JSON with a script's syntax. Text that starts like JSON must be one of them."""
    first, suffix, error = top_lines[0], get_suffix(name), None
    if first.startswith(("[", "{")) or suffix == ".json":
        try:
            return Document(name, Format.JSON, text, value=parse_json(text, name))
        except InputError as json_error:
            error = json_error
    starts_like_json = _JSON_START.match(first)
    is_closed = [line[:1] + line[-1:] in ("{}", "[]") for line in top_lines]
    if (suffix in (".jsonl", ".ndjson") and any(line.startswith(("[", "{", '"')) for line in top_lines)) or (
        starts_like_json and sum(is_closed) > 1 and (is_closed[0] or not re.match(r"\[\{|.$", first))
    ):
        return Document(name, Format.JSON_LINES, text)
    if not starts_like_json and not first.startswith(("['", "[`", "('", '("')):
        return None
    if (not error or isinstance(error, JsonSyntaxError)) and (values := parse_relaxed_json(text, name)):
        return Document(name, Format.JSON, text, value=values[0])
    if starts_like_json and error:
        raise error
    return Document(name, Format.TEXT, text)


def _parse_as_titled_json(text: str, name: str) -> Document | None:
    """Lines of prose, and then JSON to the end of the file."""
    for number, line in islice(iter_content_lines(text), MAX_TITLE_LINES):
        if _JSON_START.match(line):
            with suppress(JsonSyntaxError):
                value = parse_json(text.split("\n", number - 1)[-1], name)
                log_info("skipped-title", f"{name}: skipped the text above the JSON on line {number}")
                return Document(name, Format.JSON, text, value=value)
            break
        if len(words := line.split()) > 1 and len(set(map(len, words))) == 1:
            break  # words of one length are data
    return None


def _parse_as_source_code(text: str, name: str) -> Document | None:
    lines = (line[:10_000].strip() for _, line in islice(iter_content_lines(text), 200))
    # What follows a tab is a cell of a table.
    sample, values = "\n".join(line.partition("\t")[0] for line in lines), {}
    if sample.startswith("<") and (scripts := _HTML_SCRIPT.findall(text)):
        values = parse_literals(";\n".join(scripts), name)
    elif _SOURCE_CODE_SIGN.search(sample):
        values = parse_literals(text, name)
    return Document(name, Format.SOURCE_CODE, text, value=values) if values else None


def _parse_as_markdown_table(text: str, name: str) -> Document | None:
    if not (table := read_markdown_table(text)):
        return None
    rows, prose_line_count = table
    if prose_line_count:
        log_info("skipped-title", f"{name}: skipped lines outside its table: {prose_line_count:,}")
    return Document(name, Format.MARKDOWN_TABLE, text, rows=rows)


def parse_text(text: str, name: str, allow_chat: bool = False) -> Document:
    """Chats need `allow_chat`, since a timestamp before a colon means something else in other content."""
    front_matter = ""
    if match := _FRONT_MATTER.match(text):
        front_matter, text = match[1], "\n" * match[0].count("\n") + text[match.end() :]
    document = None
    if top_lines := [line.strip() for _, line in islice(iter_content_lines(text), 5)]:
        if allow_chat and not _JSON_START.match(top_lines[0]) and (chat := read_chat_text(text)) is not None:
            return Document(name, Format.CHAT, messages=chat)
        document = (
            _parse_as_json(text, name, top_lines)
            or _parse_as_markdown_table(text, name)
            or _parse_as_titled_json(text, name)
            or _parse_as_source_code(text, name)
        )
    if allow_chat and document and (chat := read_chat_json(document.value)) is not None:
        return Document(name, Format.CHAT, messages=chat)
    return replace(document or Document(name, Format.TEXT, text), front_matter=front_matter)


def _unzip(data: bytes, name: str, sheet: str | int | None) -> list[Row] | bytes:
    """The rows of a workbook, or the bytes of the chat in a WhatsApp export."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = archive.infolist()
        if is_workbook(archive):
            limits.FILE_BYTES.check(sum(member.file_size for member in members), f"{name}, unpacked")
            return read_workbook(archive, data, name, sheet)
        texts = [each for each in members if re.fullmatch(r"[^/]*\.txt", each.filename)]
        chats = [each for each in texts if re.search(r"^_chat\.txt|WhatsApp", each.filename)]
        if len(chats) != 1:
            raise InputError(f"{name} is neither a spreadsheet nor a WhatsApp export; unpack it first")
        limits.FILE_BYTES.check(chats[0].file_size, f"{name}, unpacked")
        return archive.read(chats[0])
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{name} is a damaged spreadsheet or zip file, or is encrypted") from error


def parse_document(
    data: bytes,
    name: str,
    encoding: str | None = None,
    pattern: str | None = None,
    sheet: str | int | None = None,
    *,
    allow_chat: bool = False,
    is_word_list: bool = False,
) -> Document:
    """With `is_word_list`, the limit on entries is checked before anything is parsed."""
    data = decompress(data, name)
    if data.startswith(b"PAR1"):
        if pattern:
            raise InputError(f"{name} is Parquet, and `pattern:` applies only to text")
        return Document(name, Format.PARQUET, value=read_parquet(data, name))
    content = _unzip(data, name, sheet) if data.startswith(b"PK\3\4") else data
    if isinstance(content, bytes):
        text = decode_text(content, name, encoding)
    else:
        lines = {row.line: "\t".join(row.cells).replace("\n", " ") for row in content}
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
    if pattern:
        return Document(name, Format.PATTERN, text, pattern=pattern)
    if not isinstance(content, bytes):
        return Document(name, Format.SPREADSHEET, text, rows=content)
    if is_word_list:
        limits.LIST_ENTRIES.check(_estimate_entry_count(text), name)
    return parse_text(text, name, allow_chat)


def read_document(
    path: Path,
    settings: FileSettings,
    name: str | None = None,
    *,
    allow_chat: bool = False,
    is_word_list: bool = False,
) -> Document:
    options = settings.encoding, settings.pattern, settings.sheet
    return parse_document(
        read_bytes(path), name or str(path), *options, allow_chat=allow_chat, is_word_list=is_word_list
    )
