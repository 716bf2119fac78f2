"""The days that a daily feed's server lacks. Each is requested again, with exponential backoff."""

import datetime
import json
from contextlib import suppress
from pathlib import Path

from puzzlemill.disk.atomic import save


class Absences:
    def __init__(self, directory: Path, today: datetime.date) -> None:
        self._path, self._today = directory / ".absent.json", today.toordinal()
        self._requests: dict[str, tuple[int, int]] = {}  # the ordinals of each day's first and last request
        with suppress(FileNotFoundError, ValueError, TypeError, AttributeError):
            stored = json.loads(self._path.read_bytes())
            self._requests = {day: (int(first), int(last)) for day, (first, last) in stored.items()}

    def __contains__(self, day: datetime.date) -> bool:
        return str(day) in self._requests

    def is_due(self, day: datetime.date) -> bool:
        """Today's and yesterday's replies may appear at any hour."""
        if self._today - day.toordinal() <= 1 or day not in self:
            return True
        first, last = self._requests[str(day)]
        return self._today - last > last - first or self._today < first

    def add_day(self, day: datetime.date) -> None:
        first = self._requests.get(str(day), (self._today,))[0]
        self._requests[str(day)] = min(first, self._today), self._today
        save(self._path, json.dumps(self._requests).encode())
