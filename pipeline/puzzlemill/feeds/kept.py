"""A feed's folder. A reply is named for its day, or is the nth copy of a URL that has no `{date}`."""

import datetime
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from puzzlemill.disk.paths import list_directory

# What a reply holds, under each entry's date or, if it has none, its text.
type Entries[Entry] = dict[Hashable, list[Entry]]

_NAME = re.compile(r"(?:\d{4}-\d\d-\d\d|copy\d{6})(?:\.\w+)?")


def is_default_folder(folder: Path) -> bool:
    """Whether it is named as a feed's is without `keep_in`, though its URL may be in no config any more."""
    return folder.match("feeds/*-" + "[0-9a-f]" * 8)


def replies_in(folder: Path) -> list[Path]:
    """Oldest first. Files of other names are the user's own, and are neither read nor touched."""
    return [path for path in list_directory(folder) if _NAME.fullmatch(path.name)]


def day_of(reply: Path) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(reply.stem)
    return None


def next_copy(folder: Path) -> str:
    numbers = [int(reply.stem[4:]) for reply in replies_in(folder) if reply.stem.startswith("copy")]
    return f"copy{max(numbers, default=0) + 1:06}"


def merged[Entry](folder: Path, read: Callable[[Path], Entries[Entry]]) -> Entries[Entry]:
    """Where two replies have the same day, the later wins."""
    return {key: entries for reply in replies_in(folder) for key, entries in read(reply).items()}
