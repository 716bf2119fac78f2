"""The days that a backtest has played, kept from run to run so that a new day costs one game."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from puzzlemill.disk.hashes import hash_value
from puzzlemill.disk.paths import path_exists
from puzzlemill.wordle.answers.backtest import Day
from puzzlemill.wordle.answers.record import DatedAnswer


class ReplayedDays:
    """A line a day, sealed with a hash of itself and of all that it depends on.

    A line that is stale, damaged or cut short by a kill has the wrong seal, and its day is played again."""

    def __init__(self, path: Path, key: str, answers: Sequence[DatedAnswer]) -> None:
        """`answers` are in order, and `key` stands for everything else that games depend on."""
        self._path, self._keys = path, {}
        for known in answers:
            self._keys[known] = key = hash_value([key, *map(str, known)])
        self.days: dict[DatedAnswer, Day] = {}
        dated = {(str(day), answer): (day, answer) for day, answer in answers}
        last, kept = str(answers[-1][0]) if answers else "", {}
        for line in path.read_bytes().splitlines() if path_exists(path) else ():
            with suppress(ValueError, TypeError):
                _, date, answer, *result = json.loads(line)
                day = Day(*dated[date, answer], *result) if (date, answer) in dated else None
                if day and line == self._line(day):
                    self.days[day.date, day.answer] = day
                elif date <= last:
                    continue
                # A backfill knows nothing of the later days, which the next run will want again.
                kept[date, answer] = line + b"\n"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(kept.values()))

    def _line(self, day: Day) -> bytes:
        row = [str(day.date), *day[1:]]
        return json.dumps([hash_value([self._keys[day.date, day.answer], row]), *row]).encode()

    def add(self, days: Iterable[Day]) -> None:
        with self._path.open("ab", buffering=0) as file:
            for day in days:
                self.days[day.date, day.answer] = day
                file.write(self._line(day) + b"\n")
