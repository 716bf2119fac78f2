"""Finding feedback and outcomes in a record by their content, under any key and at any depth."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from puzzlemill.reading.records import normalize_key
from puzzlemill.wordle.playing.clues import NUMBER_AND_SCORE, pattern_in, with_usual_tiles
from puzzlemill.wordle.reviews.game_record import GameRecord, Outcome
from puzzlemill.wordle.reviews.log_columns import KNOWN_NAMES, OUTCOME_NAMES
from puzzlemill.wordle.rules import GREEN, GREY, YELLOW

_COLOUR_NAMES = {
    **dict.fromkeys(("absent", "miss", "grey", "gray", "black", "white"), GREY),
    **dict.fromkeys(("present", "misplaced", "yellow"), YELLOW),
    **dict.fromkeys(("correct", "hit", "green"), GREEN),
}
_TOKEN = re.compile(r"""(?:(?!->)[^\s,;:|/=>→\[\]()'"])+""")
_TILE_ROW = re.compile("[⬛⬜🟨🟦🟩🟧]+")
_EMPTY_VALUES = frozenset(("", "-", "empty", "tbd", "null", "none", "nan"))
_SCORE = re.compile(r"(\d{1,3}|[xX])/(\d{1,3})\*?")
_WON = re.compile(r"w[io]n|solved|victory|gagné|gewonnen|ganado|✅")
_LOST = re.compile(
    r"los[tes]|fail(?:ed|ure)?|unsolved|defeat|in.?progress|playing|unfinished|aborted|gave.up"
    r"|perdu|verloren|perdido|❌"
)
# These are outcomes only under the name of one.
_TRUE = re.compile(r"w|wins|y|yes|t|true|ja|wahr|oui|vrai|s[iíì]|sim|1|[✓✔]\ufe0f?")
_NO_OUTCOME = re.compile(r"ok|200|success|pass|correct|done|finished|completed?")
_FLAG_KEY = re.compile(
    r"(?:is|has|did|was|game|player)*(?:(won|win|solved|success|correct|finished|completed?|done|over)|lost|failed)"
)
_TURN_COUNT_KEY = re.compile(
    r"score|(?:n|num|numberof|total)?(?:guess(?:es)?|turns|tries|attempts)(?:count|used)?"
)

# The keys from a record to a value. A list adds none, so its items share a path.
type _Path = tuple[str, ...]


def parse_score(text: str) -> Outcome | None:
    if not (match := _SCORE.fullmatch(text)):
        return None
    source = f"the score {text.rstrip('*')}"
    return Outcome("won", source, int(match[1])) if match[1].isdigit() else Outcome("lost", source)


def parse_outcome_word(text: str, source: str) -> Outcome | None:
    """For words such as `WIN` and `failed`, which are outcomes wherever they are."""
    if _WON.fullmatch(text.lower()):
        return Outcome("won", source)
    return Outcome("lost", source) if _LOST.fullmatch(text.lower()) else None


@lru_cache(maxsize=1024)
def _parse_key(key: str) -> tuple[str, int]:
    """`feedback2` is the second value of `feedback`."""
    number = re.search(r"\d{1,4}", key)
    return re.sub(r"[\W_]*\d+", "", key), int(number[0]) if number else 0


def _collect_values(value: Any, path: _Path, values: dict[_Path, list[str]], list_paths: set[_Path]) -> None:
    if isinstance(value, dict):
        for key in sorted(value, key=lambda key: _parse_key(key)[1]):
            _collect_values(value[key], (*path, _parse_key(key)[0]), values, list_paths)
    elif isinstance(value, list):
        list_paths.add(path)
        for item in value:
            _collect_values(item, path, values, list_paths)
    elif (text := str(value).strip()).lower() not in _EMPTY_VALUES:
        values.setdefault(path, []).append(text)


def _parse_colours(text: str, length: int, guesses: Collection[str]) -> str:
    """The colours of a value that has nothing else, apart from `guesses` and a share's heading; else ''."""
    if not text.isascii() or "_square:" in text:
        text = with_usual_tiles(text)
        if rows := [row for row in _TILE_ROW.findall(text) if len(row) == length]:
            is_grid = NUMBER_AND_SCORE.search(text) or not re.search(r"[^\W\d]", text)
            text = " ".join(rows) if is_grid else _TILE_ROW.sub(r" \g<0> ", text)
    colours = ""
    for match in _TOKEN.finditer(text.lower()):
        if (token := match[0]) not in guesses and token not in _EMPTY_VALUES - {"-"}:
            is_whole = len(token) == 1 or len(token) % length == 0
            if not (parsed := _COLOUR_NAMES.get(token) or (is_whole and pattern_in(token, len(token)))):
                return ""
            colours += parsed
    return colours


class EvidenceFinder:
    """For one file, since a number is feedback only in a column that mostly holds feedback."""

    def __init__(self, length: int, max_guesses: int) -> None:
        self.length, self.max_guesses = length, max_guesses
        # A spreadsheet drops the zeros at the start of 00202.
        self._short_pattern = re.compile(rf"[012]{{1,{length}}}(?:\.0)?")
        self._votes = Counter[str]()  # by key: records that have feedback there, less those that do not
        self._keys_with_full_rows: set[str] = set()
        self._numeric_feedback: list[tuple[GameRecord, str]] = []

    def _parse_feedback(self, key: str, values: list[str], guesses: Collection[str]) -> list[str]:
        colours = [_parse_colours(value, self.length, guesses) for value in values]
        if all(len(each) == 1 for each in colours) and len(colours) % self.length == 0:
            # Five small numbers in a game of five turns may be a count for each turn.
            is_count = values[0].isdigit() and len(colours) == self.length and len(guesses) > 1
            colours = [] if is_count else ["".join(colours)]
        elif all(map(self._short_pattern.fullmatch, values)):
            colours = [value.removesuffix(".0") for value in values]
            if all(len(each) < self.length for each in colours):
                return [each.zfill(self.length) for each in colours]
            colours = [each.zfill(self.length) for each in colours]
        if joined := "".join(each for each in colours if len(each) % self.length == 0):
            self._keys_with_full_rows.add(key)
        return [joined[start : start + self.length] for start in range(0, len(joined), self.length)]

    def _has_mixed_last_row(self, values: list[str], guess_count: int) -> bool:
        """Feedback in an unknown notation is a row of three symbols for each guess, and a win repeats one."""
        symbols = [token for value in values for token in value.split()]
        if len(symbols) == guess_count and all(len(token) == self.length for token in symbols):
            symbols = list("".join(symbols))
        is_grid = guess_count > 1 and len(symbols) == guess_count * self.length and len(set(symbols)) <= 3
        return is_grid and len(set(symbols[-self.length :])) > 1

    def parse_outcome(self, key: str, text: str, is_outcome_field: bool) -> Outcome | None:
        """In an outcome field, a value that is not known to mean a win does not count as one."""
        value, source = text.lower().removesuffix(".0"), f"{key}: {text[:40]}"
        name = normalize_key(key.rpartition(".")[2])
        share = NUMBER_AND_SCORE.search(text) if "/" in text else None
        score = share[1] if share else text
        if score.rstrip("*").endswith(f"/{self.max_guesses}") and (outcome := parse_score(score)):
            return outcome
        if outcome := parse_outcome_word(value, source):
            return outcome
        flag = _FLAG_KEY.fullmatch(name)
        if flag and (flag[1] or not value.isdigit()) and value in ("true", "yes", "1", "false", "no", "0"):
            is_won = (value in ("true", "yes", "1")) == bool(flag[1])
            # The other flags may be true of a lost game, and a nested 1 may be a count of wins.
            is_neutral = is_won and (flag[1] not in ("won", "win", "solved") or (value == "1" and "." in key))
            return None if is_neutral else Outcome("won" if is_won else "lost", source)
        if (is_outcome_field or name == "score") and value in ("x", str(self.max_guesses + 1)):
            return Outcome("lost", source)
        if value == "x" or (value == "1" and _LOST.fullmatch(name) and "." not in key):
            return Outcome("unknown", source)
        # A score of 1 may be a reward, and a higher one points, so a count only casts doubt.
        is_count = re.fullmatch(r"-1|[02-9]", value) and _TURN_COUNT_KEY.fullmatch(normalize_key(key))
        if is_count and not is_outcome_field:
            return Outcome("counted", source, int(value))
        if not is_outcome_field or _NO_OUTCOME.fullmatch(value):
            return None
        if value.isdecimal() and len(value) < 4 and 1 < int(value) <= self.max_guesses:
            return Outcome("won", source, int(value))
        if value in ("false", "no", "0"):
            return Outcome("lost", source)
        return Outcome("won" if _TRUE.fullmatch(value) else "unknown", source)

    def add_evidence(self, game: GameRecord, fields: dict[str, Any], messages: Iterable[str]) -> None:
        """`fields` are the record's unmapped ones. `messages` are its guesses as they were written."""
        values: dict[_Path, list[str]] = {}
        list_paths: set[_Path] = set()
        _collect_values(fields, (), values, list_paths)
        guesses, ignored = {guess.lower() for guess in game.guesses if guess}, set(messages)
        ignored |= {case(word) for word in (*guesses, *game.answers) for case in (str.lower, str.upper)}
        for path, texts in values.items():
            if not (texts := [text for text in texts if text not in ignored]):
                continue
            key, name = ".".join(filter(None, path)), normalize_key(path[-1])
            # A wrapper's field may have the same key as its game's.
            key = ".".join(path) if not path[0] and path[1:] in values else key
            patterns = self._parse_feedback(key, texts, guesses)
            is_numeric = not any(re.search(r"[^\d\W]|[^\0-\x7f]", text) for text in texts[:10])
            self._votes[key] += 1 if patterns else -1
            if patterns:
                game.field_patterns[key] = patterns
                self._numeric_feedback += [(game, key)] * is_numeric
            elif self._has_mixed_last_row(texts, len(game.guesses)):
                game.outcomes.append(Outcome("unknown", f"the feedback in {key!r}"))
            is_in_list = any(path[:end] in list_paths for end in range(1, len(path) + 1))
            is_outcome_name = name in OUTCOME_NAMES or bool(_WON.fullmatch(name))
            is_outcome_field = is_outcome_name and not is_in_list and (is_numeric or not patterns)
            is_outcome_field &= texts[-1].lower() not in guesses and not (patterns and len(texts[-1]) > 2)
            if outcome := self.parse_outcome(key, texts[-1], is_outcome_field):
                game.outcomes.append(outcome._replace(key=key))
            elif not is_in_list and (is_numeric or not patterns) and (path[1:] or name not in KNOWN_NAMES):
                game.unknown_fields[key] = texts[-1]

    def drop_numbers_that_are_no_feedback(self) -> None:
        """Call this after the file's last record. An id may be 10201, but not in most of the records."""
        for game, key in self._numeric_feedback:
            if self._votes[key] <= 0 or key not in self._keys_with_full_rows:
                game.field_patterns.pop(key, None)
            else:
                game.unknown_fields.pop(key, None)
                game.outcomes = [each for each in game.outcomes if each.key != key]
