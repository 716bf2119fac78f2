"""Writers of each app's export format. Each takes (date, sender, text) triples, and adds system lines."""

import csv
import io
import json

from tests.test_reading import zipped

# It would be a game if it were taken for a message of the sender's.
DECOY = "crane slate = slate"


def write_whatsapp_android(messages):
    lines = [f'13/03/2024, 08:00 - Robin changed the subject to "Wordle: {DECOY}"']
    for date, sender, text in messages:
        lines.append(f"{date:%d/%m/%Y}, 08:16 - {sender}: {text} <This message was edited>")
        lines.append(f"{date:%d/%m/%Y}, 08:17 - Robin added Harry")
    return "\n".join(lines).encode()


def write_whatsapp_ios(messages):
    lines = ["[3/13/24, 8:00:00\u202fAM] Family: \u200eRobin added Harry"]
    for date, sender, text in messages:
        lines.append(f"[{date:%m/%d/%y}, 8:16:05\u202fPM] ~\u202f{sender}: {text} \u200e<Bearbeitet>")
        lines.append(f"\u200e[{date:%m/%d/%y}, 8:17:00\u202fPM] {sender}: \u200eimage omitted")
    return zipped({"_chat.txt": "\r\n".join(lines), "00000001-PHOTO.jpg": b"\xff\xd8"})


def write_telegram_text(messages):
    template = "{1}, [{0:%d.%m.%Y} 08:16]\n[In reply to Robin]\n{2}\n\n"
    forwarded = f"Harry, [13.03.2024 08:00]\n[Forwarded from Robin]\n{DECOY}\n\n"
    return (forwarded + "".join(template.format(*message) for message in messages)).encode()


def write_telegram_json(messages):
    first = {"date": "2024-03-13T08:00:00", "text": DECOY}
    items = [
        first | {"type": "service"},
        first | {"type": "message", "from": "Harry", "forwarded_from": "Al"},
    ]
    for date, sender, text in messages:
        parts = [text[:4], {"type": "spoiler", "text": text[4:]}]
        items.append({"type": "message", "date": f"{date}T08:16:00", "from": sender, "text": parts})
    return json.dumps({"name": "Family", "type": "private_group", "messages": items}, indent=1).encode()


def write_discord_text(messages):
    rule = "=" * 62
    body = "".join(
        f"[{date:%m/%d/%Y} 8:16 AM] {sender} (pinned)\n{text}\n\n"
        f"{{Embed}}\n{DECOY}\n\n{{Reactions}}\n🟩 (2)\n\n"
        for date, sender, text in messages
    )
    preamble = f"{rule}\nGuild: Family\nChannel: wordle\n{rule}\n\n"
    return f"{preamble}{body}{rule}\nExported 3 message(s)\n{rule}\n".encode()


def write_discord_copy(messages):
    return "".join(
        f"{sender} — {date:%m/%d/%Y} 8:16 AM\n{text} (edited)\n" for date, sender, text in messages
    ).encode()


def write_discord_csv(messages):
    file = io.StringIO("AuthorID,Author,Date,Content,Attachments,Reactions\r\n")
    file.seek(0, io.SEEK_END)
    rows = (
        [17, sender, f"{date}T08:16:00.1230000+01:00", text, "", "🟩 (2)"] for date, sender, text in messages
    )
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return file.getvalue().encode()


def write_discord_json(messages):
    items = [{"type": "ChannelNameChange", "content": DECOY, "author": {"name": "Harry"}}]
    for date, sender, text in messages:
        timestamp = f"{date}T08:16:00.123+01:00"
        items.append({"type": "Default", "timestamp": timestamp, "content": text, "author": {"name": sender}})
    return json.dumps({"guild": {}, "channel": {}, "messages": items}, indent=2).encode()


CHAT_WRITERS = {
    "whatsapp_android": write_whatsapp_android,
    "whatsapp_ios_zip": write_whatsapp_ios,
    "telegram_text": write_telegram_text,
    "telegram_json": write_telegram_json,
    "discord_text": write_discord_text,
    "discord_copy": write_discord_copy,
    "discord_csv": write_discord_csv,
    "discord_json": write_discord_json,
}
