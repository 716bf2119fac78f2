"""Mapping a record to a game's fields: where `fields` says that they are, or else by their usual names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError

from puzzlemill.reading.dates import DATE, extract_date
from puzzlemill.reading.patterns import find_matches
from puzzlemill.reading.records import Record, convert_to_text, find_key, normalize_key
from puzzlemill.wordle.playing.clues import written_parts
from puzzlemill.wordle.reviews.game_record import GameRecord, merge_records
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_columns import ANSWER_NAMES, KNOWN_NAMES, find_columns
from puzzlemill.wordle.reviews.log_evidence import EvidenceFinder
from puzzlemill.wordle.reviews.log_lines import parse_line
from puzzlemill.wordle.reviews.settings import LogFormat
from puzzlemill.wordle.rules import Mode

# A record and, if it is one guess of a game, what identifies that game besides its player and date.
type MappedRow = tuple[GameRecord, tuple[str, ...] | None]

_REJECTED_GUESS = re.compile(r"'(?:error|invalid)': (?!None|False|'')|valid': False", re.IGNORECASE)
_UNPLAYED_TURN = re.compile(r"[-–—_]*|#?[Nn]/[Aa]|NaN")
_MODES: dict[str, Mode] = {"strict": "strict"}
_MODES |= dict.fromkeys(("normal", "easy", "regular", "false", "no", "0"), "normal")
_MODES |= dict.fromkeys(("hard", "true", "yes", "1"), "hard")
# Holds a wrapper's other fields in the record of its only game. It is left out of paths in messages.
_WRAPPER_KEY = ""


@cache
def _compile_expression(expression: str) -> Any:
    """None for what can only be a column's name."""
    with suppress(JMESPathError):
        return jmespath.compile(expression)


def _format_guess(item: Any) -> str:
    """A guess may be stored as its letters, or as an object."""
    if isinstance(item, dict) and (key := find_key(list(item), ("guess", "word", "letter"))):
        return _format_guess(item[key])
    is_letters = isinstance(item, list) and all(len(_format_guess(letter)) < 2 for letter in item)
    return "".join(map(_format_guess, item)) if is_letters else convert_to_text(item).strip()


def _find_nested_fields(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The game itself saves its answer and mode in objects such as `state` and `settings`."""
    for value in record.values():
        if isinstance(value, dict):
            yield from _find_nested_fields(value)
            for key, item in value.items():
                if normalize_key(key) in (*ANSWER_NAMES, "hardmode") and isinstance(item, str | bool):
                    yield key, item


class FieldMapper:
    def __init__(self, log: LogFormat, validator: GameValidator) -> None:
        self.log, self.validator = log, validator
        declared = {"answer": log.answer_column} | log.fields.model_dump(exclude={"note"}, exclude_none=True)
        self.declared = {name: expression for name, expression in declared.items() if expression}
        self.unmatched = dict(self.declared)  # those that no record has had so far
        self._note_keys = set(map(normalize_key, log.fields.note))
        self._declared_keys = set(map(normalize_key, self.declared.values()))
        self.start_file([])

    def start_file(self, path_parts: list[str]) -> None:
        self._path_parts = path_parts
        self.evidence = EvidenceFinder(self.validator.length, self.validator.game.max_guesses)

    def _evaluate(self, name: str, record: dict[str, Any]) -> Any:
        expression = self.declared[name]
        key = expression if expression in record else find_key(list(record), [normalize_key(expression)])
        if key is not None and (key == expression or expression.replace(" ", "_").isidentifier()):
            value = "" if record[key] is None else record[key]
        elif compiled := _compile_expression(expression):
            value = compiled.search(record | {"_path": self._path_parts})
        else:
            return None
        if value is None or (isinstance(value, list) and value and all(item is None for item in value)):
            return None
        self.unmatched.pop(name, None)
        return value

    def describe_unmatched(self, name: str) -> str:
        expression = self.declared[name]
        reason = " or value" if _compile_expression(expression) else "; it is no JMESPath expression either"
        return f"`fields` names {expression!r} as the {name}, and there is no such column{reason}"

    def _evaluate_declared(self, record: dict[str, Any]) -> dict[str, Any]:
        try:
            values = {name: self._evaluate(name, record) for name in self.declared}
        except JMESPathError as error:
            raise ValueError(f"an expression of `fields` fails: {str(error)[:200]}") from None
        for name in ("guesses", "answer"):
            if name in values and values[name] is None:
                raise ValueError(self.describe_unmatched(name))
        return values

    def _drop_notes(self, value: Any, path: str = "") -> Any:
        """A note is named by its key at any depth, or by its path."""
        if isinstance(value, list):
            return [self._drop_notes(item, path) for item in value]
        if not isinstance(value, dict):
            return value
        stems = {key: path + re.sub(r"\d", "", normalize_key(key)) for key in value}
        return {
            key: self._drop_notes(value[key], stem)
            for key, stem in stems.items()
            if self._note_keys.isdisjoint((normalize_key(key), stem))
        }

    def _get_undeclared(self, record: dict[str, Any]) -> dict[str, Any]:
        record = self._drop_notes(record) if self._note_keys else record
        fields = dict(_find_nested_fields(record)) | record
        if not self._declared_keys:
            return fields
        # A declared key still gives evidence if it holds more than the field, as an object or a list may.
        is_mapped = {k: normalize_key(k) in self._declared_keys for k in fields}
        return {k: v for k, v in fields.items() if not is_mapped[k] or isinstance(v, list | dict)}

    def has_guesses(self, record: dict[str, Any]) -> bool:
        if "guesses" in self.declared:
            with suppress(JMESPathError):
                return self._evaluate("guesses", record) is not None
            return False
        keys = find_columns(tuple(self._get_undeclared(record))).guesses
        # Statistics count guesses in an object, and numbers may be the keys of games.
        if not keys or (
            isinstance(first := record[keys[0]], dict) and not find_key(list(first), ("guess", "word"))
        ):
            return False
        is_one_guess = isinstance(first, str) and not parse_line(0, first, self.validator).guesses[1:]
        return is_one_guess or not keys[0].isdigit()

    def inherit_fields(self, wrapper: dict[str, Any], records: list[Record]) -> list[Record]:
        """A wrapper's answer, player and mode are defaults for its games. Its `name` may be the file's."""
        cells: dict[str, Any] = {}
        for part in (*wrapper.values(), wrapper):
            is_flat = isinstance(part, dict) and not any(isinstance(v, list | dict) for v in part.values())
            if part is wrapper or (is_flat and not self.has_guesses(part)):
                cells |= {k: v for k, v in part.items() if isinstance(v, str | bool) and k.lower() != "name"}
        keys = [find_columns(tuple(cells)).fields[name] for name in ("answer", "player", "mode")]
        keys += (
            k
            for k in cells
            if normalize_key(k) not in KNOWN_NAMES and self.validator.is_listed(str(cells[k]))
        )
        expressions = [expression for name, expression in self.declared.items() if name != "guesses"]
        mentioned = [*expressions, *re.findall(r"\w+", " ".join(expressions))]
        shared = {k: cells[k] for k in keys if k} | {k: wrapper[k] for k in mentioned if k in wrapper}
        if len(records) == 1 and not records[0].is_list_item:
            # Everything in the wrapper is about this one game.
            shared[_WRAPPER_KEY] = {key: value for key, value in wrapper.items() if key != records[0].key}
        shared_fields = find_columns(tuple(self._get_undeclared(shared))).fields

        def add_defaults(value: Any) -> Any:
            record = {"guesses": value} if isinstance(value, list) else value
            if not (shared and isinstance(record, dict)):
                return value
            own_fields = find_columns(tuple(self._get_undeclared(record))).fields
            overridden = [shared_fields[name] for name, key in own_fields.items() if key]
            return {key: item for key, item in shared.items() if key not in overridden} | record

        return [record._replace(value=add_defaults(record.value)) for record in records]

    def _extract(self, key: str, text: str) -> str | None:
        """The first group of the last match of the setting `key`."""
        matches = find_matches(getattr(self.log, key), text, "/".join(self._path_parts), key)
        return matches[-1][min(matches[-1].re.groups, 1)] if matches else None

    def _parse_guess_item(self, line: int, item: Any, is_list_item: bool) -> GameRecord:
        """An item of a list is one guess, perhaps with its feedback. Other text may hold a whole game."""
        text = _format_guess(item)
        if isinstance(item, dict) and _REJECTED_GUESS.search(str(item)):
            error = f"the game may not have taken {text[:60]!r}; pick the guesses with `fields`"
            return GameRecord(line, error=error)
        if self.log.guess_pattern:
            guess = self._extract("guess_pattern", text)
            # A board may be drawn as `S L A T E`.
            return GameRecord(line, [guess and _format_guess(guess.split())])
        if self.validator.is_playable(text):
            return GameRecord(line, [text])
        parsed = parse_line(line, text, self.validator)
        return GameRecord(line, [text]) if is_list_item and len(parsed.guesses) != 1 else parsed

    def map_guesses(self, line: int, *values: Any) -> GameRecord:
        parts = [
            self._parse_guess_item(line, item, isinstance(value, list))
            for value in values
            for item in (value if isinstance(value, list) else [value])
            if not _UNPLAYED_TURN.fullmatch(_format_guess(item))
        ]
        return merge_records([GameRecord(line), *parts])

    def _set_fields(self, game: GameRecord, values: dict[str, Any]) -> None:
        names = ("answer", "player", "date", "mode", "turn", "outcome")
        answer, player, date, mode, turn, outcome = (convert_to_text(values.get(n)).strip() for n in names)
        if self.log.answer_pattern:
            answer = self._extract("answer_pattern", answer) or ""
        number = re.fullmatch(r"(\d{1,8})(?:\.0)?", turn)
        game.number = int(number[1]) if number else None
        game.answers += [part for _, part in written_parts(answer)]
        game.player, game.date = player or game.player, date or game.date
        game.mode = _MODES.get(normalize_key(mode), game.mode)
        if outcome:
            game.outcomes += filter(None, [self.evidence.parse_outcome("outcome", outcome, True)])
        if mode and "mode" in self.declared and normalize_key(mode) not in _MODES:
            game.error = f"the mode {mode!r} is none of normal, hard, strict, true and false"

    def add_file_fields(self, game: GameRecord) -> GameRecord:
        """A game in text has no record, but `fields` may still use constants and the file's path."""
        try:
            self._set_fields(game, self._evaluate_declared({}))
        except ValueError as error:
            game.error = str(error)
        return game

    def map_record(self, line: int, record: dict[str, Any]) -> MappedRow:
        try:
            declared = self._evaluate_declared(record)
        except ValueError as error:
            return GameRecord(line, error=str(error)), None
        fields = self._get_undeclared(record)
        columns = find_columns(tuple(fields))
        if not (guess_keys := [self.declared["guesses"]] if "guesses" in declared else columns.guesses):
            problem = f"none of {', '.join(list(record)[:8])} is known to hold guesses; name them in `fields`"
            return GameRecord(line, error=problem), None
        values = [declared["guesses"]] if "guesses" in declared else columns.get_guesses(fields)
        game = self.map_guesses(line, *values)

        cells = {key: convert_to_text(v).strip() for key, v in fields.items() if not isinstance(v, dict)}
        mapped = {name: cells.get(key or "\0", "") for name, key in columns.fields.items()}
        # A column named `day` may count the games, or hold weekdays.
        is_day = mapped["date"].isdigit() or normalize_key(columns.fields["date"] or "") == "day"
        day_label = mapped["date"] if is_day and not extract_date(mapped["date"])[0] else ""
        if day_label or not mapped["date"]:
            dates = list(filter(DATE.fullmatch, cells.values()))
            mapped["date"] = dates[0] if len(dates) == 1 else ""
        self._set_fields(game, mapped := mapped | declared)

        if "answer" not in declared:
            # `answer` may be a model's reply, and `target` the solution.
            others = (cell for key, cell in cells.items() if normalize_key(key) in ANSWER_NAMES)
            game.answers += filter(self.validator.is_listed, others)

        mapped_keys = [key for name, key in columns.fields.items() if name not in declared and key in cells]
        items = (item for value in values for item in (value if isinstance(value, list) else [value]))
        other_fields = {key: value for key, value in fields.items() if key not in mapped_keys}
        self.evidence.add_evidence(game, other_fields, map(_format_guess, items))

        if "game" in declared:
            return game, tuple(filter(None, [convert_to_text(declared["game"])]))
        is_turn = convert_to_text(mapped["turn"]) or (
            normalize_key(guess_keys[0]) == "guess" and not game.guesses[1:]
        )
        if is_turn and not guess_keys[1:] and not isinstance(values[0], list):
            return game, tuple(filter(None, [day_label, *map(cells.get, columns.game)]))
        return game, None
