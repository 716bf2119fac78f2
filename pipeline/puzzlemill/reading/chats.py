"""The readers of chat exports: WhatsApp, Telegram Desktop and DiscordChatExporter."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlemill.reading.dates import DATE
from puzzlemill.reading.delimited import MAX_TITLE_LINES, find_separator, split_rows

_DATE = rf"(?P<date>\d{{1,4}}[-/.] ?\d{{1,2}}[-/.] ?\d{{1,4}}|{DATE.pattern})"
# A locale may put a word before the time, as in `klo 21.25`, or after it.
_TIME = r"[^\d:\]]{0,8}?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\b\.?)?"
_TIMESTAMP = rf"{_DATE}[,.]?\s{_TIME}"
_BRACKETED_TIMESTAMP = rf"\[{_TIMESTAMP}[^\]]{{0,12}}\]"
# WhatsApp has the sender and the text on the line of the timestamp. A system line has no sender.
_INLINE_HEADER = re.compile(
    rf"[\u200e\u200f]*\[?{_TIMESTAMP}(?P<delimiter>[^\]\s]{{0,4}}\]|(?:\s[^\W\d]{{2,6}}\.?){{0,2}}\s[-–]|:)?\s"
    r'(?:(?P<sender>(?:[^"“„«]|["“„«][^:]*?["”“»])+?):(?:\s|$))?',
    re.IGNORECASE,
)
_OTHER_HEADERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<sender>.+), {_BRACKETED_TIMESTAMP}:?\s*$",  # copied from Telegram
        r"> (?P<sender>.+):\s*$",  # copied from Telegram for macOS
        rf"\[{_TIME}, {_DATE}\] (?P<sender>.+?):(?:\s|$)",  # copied from WhatsApp Web
        rf"(?P<sender>.+) — (?:{_TIMESTAMP}|(?:\w+ at )?{_TIME})\s*$",  # copied from Discord
    )
]
_DISCORD_HEADER = re.compile(rf"{_BRACKETED_TIMESTAMP} (?P<sender>.+?)(?: \(pinned\))?$", re.IGNORECASE)
_DISCORD_PREAMBLE = re.compile(r"\s*={20,}\nGuild: ")
_DISCORD_COLUMNS = ["AuthorID", "Author", "Date", "Content"]
# From such a line on, the text is not the sender's own.
_END_OF_TEXT = re.compile(
    r"\{(?:Attachments|Embed|Stickers|Reactions|Forwarded Message)\}$|={20,}$|\[Forwarded from .*\]$"
)
# Edit marks and attachments in any language, quotations, and what iOS marks as written by the app.
_APP_TEXT = re.compile(r"<[^<>]*>\s*$|\(edited\)\s*$|^> .*|^\[In reply to .*\]$|^\u200e.*|[\u200e\u200f]")


class Message(NamedTuple):
    line: int  # in JSON, the message's number
    sender: str | None
    date: str | None
    lines: list[str]


def _create_message(line: int, sender: Any, date: Any, lines: list[str]) -> Message:
    end = next((index for index, text in enumerate(lines) if _END_OF_TEXT.match(text)), None)
    name = re.sub(r"[\u200e\u200f\u202a-\u202e]|^\u200e?~\s", "", str(sender or "")).strip()
    return Message(line, name or None, str(date or "") or None, [_APP_TEXT.sub("", t) for t in lines[:end]])


def _split_messages(lines: list[str], header: re.Pattern[str]) -> Iterator[Message]:
    """Lines above the first header are a message without a sender."""
    matches = {index: match for index, line in enumerate(lines) if (match := header.match(line[:300]))}
    starts = sorted({0, *matches})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        if not (match := matches.get(start)):
            yield _create_message(1, None, None, lines[:end])
        elif match["sender"]:
            date = re.sub(r"(?<=\d\.) ", "", match.groupdict().get("date") or "")
            body = [lines[start][match.end() :], *lines[start + 1 : end]]
            yield _create_message(start + 1, match["sender"], date, body)


def read_chat_text(text: str) -> list[Message] | None:
    """None unless `text` is a chat."""
    top_lines = text[:20_000].split("\n")[: 5 * MAX_TITLE_LINES]
    if "AuthorID" in top_lines[0]:
        header_row, *rows = split_rows(text, find_separator(top_lines[0]))
        if header_row.cells[:4] == _DISCORD_COLUMNS:
            return [_create_message(n, c[1], c[2], c[3].split("\n")) for n, c in rows if len(c) > 3]
    # Without its preamble, it differs from a log with timestamps by the text below each header.
    is_header = [bool(_DISCORD_HEADER.match(line[:300])) for line in top_lines if line.strip()]
    has_bodies = is_header[:2] == [True, False] and (True, True) not in pairwise(is_header)
    if _DISCORD_PREAMBLE.match(text) or (has_bodies and ": " not in text.lstrip()[:300].partition("\n")[0]):
        return list(_split_messages(text.split("\n"), _DISCORD_HEADER))
    # A large group's export may start with any number of system lines.
    lines = text.split("\n") if _INLINE_HEADER.match(top_lines[0][:300]) else top_lines
    # A message may quote another app, so the earliest header decides.
    for line in lines:
        header = next((each for each in _OTHER_HEADERS if each.match(line[:300])), None)
        if not header and (match := _INLINE_HEADER.match(line[:300])) and match["sender"]:
            # Only dates like `13. 6. 2018.` go without a delimiter. Elsewhere it is a log's own timestamp.
            header = _INLINE_HEADER if match["delimiter"] or ". " in match["date"] else None
        if header:
            return list(_split_messages(text.split("\n"), header))
    return None


def _convert_json_message(number: int, message: dict[str, Any]) -> Message | None:
    if message.get("type") in ("Default", "Reply") and isinstance(author := message.get("author"), dict):
        lines = str(message.get("content") or "").split("\n")
        return _create_message(number, author.get("name"), message.get("timestamp"), lines)
    if message.get("type") == "message" and "forwarded_from" not in message:
        # Telegram splits formatted text, such as a spoiler, into a list of strings and entities.
        parts = text if isinstance(text := message.get("text") or "", list) else [text]
        lines = "".join(str(p.get("text", "") if isinstance(p, dict) else p) for p in parts).split("\n")
        return _create_message(
            number, message.get("from") or message.get("from_id"), message.get("date"), lines
        )
    return None


def read_chat_json(value: Any) -> list[Message] | None:
    """None unless `value` is a Discord channel, a Telegram chat, or all the chats of a Telegram account."""
    match value:
        case {"chats": {"list": list(chats)}}:
            items = [item for chat in chats if isinstance(chat, dict) for item in chat.get("messages") or ()]
        case {"messages": list(items), "channel": dict(), "guild": dict()}:
            pass
        case {"messages": [{"type": "message" | "service", "date": _}, *_] as all_items}:
            items = all_items
        case _:
            return None
    messages = (_convert_json_message(n, item) for n, item in enumerate(items, 1) if isinstance(item, dict))
    return list(filter(None, messages))
