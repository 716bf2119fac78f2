"""A decision tree as solvers write it, as the branches that lead from its opener."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any, NamedTuple

from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.document import Document
from puzzlemill.reading.records import convert_to_text, normalize_key
from puzzlemill.reading.tables import find_table
from puzzlemill.reading.text import iter_content_lines
from puzzlemill.wordle.playing.clues import pattern_in, written_parts
from puzzlemill.wordle.reviews.log_columns import (
    convert_row_to_record,
    find_columns,
    has_title_as_header,
    is_header,
)
from puzzlemill.wordle.rules import GREEN
from puzzlemill.words.spelling import Spelling

_NUMBER = re.compile(r"\b(?![012]{3,}\b)\d+\b")
_GUESS_KEYS = ("guess", "word", "bestguess", "nextguess")
_FEEDBACK_KEYS = ("feedback", "pattern", "response", "clue", "hint", "score", "result", "colors", "colours")


class UnreadableTree(InputError):
    """Says nothing of whether the tree is right."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(
            f"{name} is in no form of tree that can be read, so it was not checked ({reason}); "
            "write one answer a line, as its guesses, or nested JSON"
        )


class Branch(NamedTuple):
    where: str
    line: int  # 0 within JSON
    guesses: list[str]
    patterns: list[str | None]  # what each guess got, where the file says so
    is_game: bool = True  # if not, the tree goes on below, and the last guess wins only if it can


class _Step(NamedTuple):
    """A guess on a line, and the columns at which it and its feedback stand."""

    guess: str
    column: int
    pattern: str | None = None
    pattern_column: int | None = None


@dataclass
class _TreeParser:
    name: str
    spelling: Spelling
    guesses: Collection[str]
    length: int

    def _parse_pattern(self, written: Any) -> str | None:
        text = "".join(map(str, written)) if isinstance(written, list) else str(written)
        return pattern_in(re.sub(r"[\s,\[\]()]", "", text), self.length)

    def _parse_steps(self, line: str, above: list[_Step]) -> list[_Step] | None:
        """An indented line begins with what it leaves out of the line above. None if it makes no sense."""
        steps: list[_Step] = []
        for column, part in written_parts(line.expandtabs()):
            word = self.spelling.normalise(part)
            tiles, turn = (part, "") if self._parse_pattern(part) else re.split(r"(?<!\d)(?=\d*$)", part)[:2]
            if word not in self.guesses and (pattern := self._parse_pattern(tiles)):
                if not steps:
                    under = [n for n, step in enumerate(above, 1) if step.pattern_column == column]
                    kept = int(turn) if turn else next(iter(under), 0)
                    if not 0 < kept <= len(above):
                        return None
                    steps = [*above[: kept - 1], above[kept - 1]._replace(pattern=None)]
                if steps[-1].pattern:
                    return None
                steps[-1] = steps[-1]._replace(pattern=pattern, pattern_column=column)
            elif word in self.guesses or self.spelling.is_word(word):
                if not steps and above and word != above[0].guess:
                    steps = above[: next((n for n, step in enumerate(above) if step.column == column), 0)]
                steps.append(_Step(word, column))
            elif not part.strip(".").isdigit():
                return None
        return steps

    def iter_lines(self, document: Document) -> Iterator[tuple[int, str]]:
        """The lines of games, without the prose above them."""

        def is_prose(numbered_line: tuple[int, str]) -> bool:
            words = [self.spelling.normalise(part) for _, part in written_parts(numbered_line[1])]
            other_words = [
                word for word in words if word not in self.guesses and not self._parse_pattern(word)
            ]
            return 2 * sum(map(self.spelling.is_word, other_words)) > len(words)

        def is_game(cells: list[str]) -> bool:
            return bool(cells[1:]) and all(self.spelling.normalise(c) in self.guesses for c in cells if c)

        table = find_table(document, is_header, is_game)
        if not (table.rows and is_header(table.header or [])) or has_title_as_header(table):
            yield from dropwhile(is_prose, iter_content_lines(document.text))
            return
        for line, cells in table.iter_rows():
            if (game := self._format_game(convert_row_to_record(table.header or [], cells))) is None:
                raise UnreadableTree(self.name, f"line {line} has no guesses that fit its header")
            yield line, game

    def drop_totals(self, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """Below unnumbered games, a last line with a number, and no feedback or opener, is a summary."""
        if not lines or _NUMBER.search(lines[0][1]):
            return lines
        first_words = {part for _, part in written_parts(lines[0][1].lower())}
        while _NUMBER.search(text := lines[-1][1].lower()) and not text[0].isspace():
            if any(part in first_words or self._parse_pattern(part) for _, part in written_parts(text)):
                break
            log_info("skipped-title", f"{self.name}: skipped the summary on line {lines.pop()[0]}")
        return lines

    def parse_lines(self, lines: Iterable[tuple[int, str]]) -> list[Branch]:
        above: list[_Step] = []
        branches, invalid = [], []
        for number, line in lines:
            steps = self._parse_steps(line, above)
            is_outline = (
                steps and above and steps[0].guess != above[0].guess and steps[0].column > above[0].column
            )
            lengths = {self.spelling.alphabet.length(step.guess) for step in steps or ()}
            if steps is None or is_outline or lengths - {self.length}:
                invalid.append((number, line.strip()))
            if steps and not is_outline:
                above = steps
                guesses, patterns = [step.guess for step in steps], [step.pattern for step in steps]
                branches.append(Branch(f"line {number}", number, guesses, patterns))
        if not branches and not invalid:
            raise UnreadableTree(self.name, "no line is a game")
        unread = {number for number, _ in invalid}.difference(branch.line for branch in branches)
        # A word of another length is a slip, unless most lines have one.
        if unread or 2 * len(invalid) > len(branches):
            number, line = next(pair for pair in invalid if pair[0] in unread or not unread)
            raise UnreadableTree(self.name, f"line {number} is {line[:60]!r}")
        return _mark_inner_branches(branches)

    def _parse_node(self, value: Any) -> tuple[str, list[tuple[str | None, Any]]] | None:
        """A guess, and what follows each feedback."""
        if isinstance(value, str):
            return value, []
        if isinstance(value, list) and 1 <= len(value) <= 2 and isinstance(value[0], str):
            guess, below = value[0], value[1:]
        elif isinstance(value, dict) and (keys := [k for k in value if normalize_key(k) in _GUESS_KEYS]):
            guess, below = (
                value[keys[0]],
                [value, *(v for k, v in value.items() if not self._parse_pattern(k))],
            )
        elif isinstance(value, dict) and len(value) == 1 and self.spelling.normalise(*value) in self.guesses:
            guess, below = *value, list(value.values())
        else:
            return None
        edges: list[tuple[str | None, Any]] = []
        for held in below:
            if isinstance(held, dict):
                edges += [
                    (self._parse_pattern(key), item) for key, item in held.items() if self._parse_pattern(key)
                ]
                if any(self._is_unknown_feedback(key, item) for key, item in held.items()):
                    return None
                if held is not value and not edges and any(self._is_node(item) for item in held.values()):
                    return None
            elif isinstance(held, list):
                for item in filter(self._is_node, held):
                    given = [item[key] for key in item if normalize_key(key) in _FEEDBACK_KEYS]
                    edges.append((next(filter(None, map(self._parse_pattern, given)), None), item))
        is_readable = isinstance(guess, str) and all(pattern for pattern, _ in edges)
        return (guess, edges) if is_readable else None

    def _is_unknown_feedback(self, key: str, item: Any) -> bool:
        """Such as 202 for 00202, or colours by other letters. To pass it over would lose its answers."""
        is_code = key.isdigit() or (len(key) == self.length and not (key.islower() or key.istitle()))
        is_guess = isinstance(item, str) and self.spelling.normalise(item) in self.guesses
        is_named = normalize_key(key) in _GUESS_KEYS
        return is_code and not is_named and not self._parse_pattern(key) and (is_guess or self._is_node(item))

    def _is_node(self, value: Any) -> bool:
        return isinstance(value, dict) and any(normalize_key(key) in _GUESS_KEYS for key in value)

    def _iter_branches(self, value: Any, guesses: list[str], patterns: list[str | None]) -> Iterator[Branch]:
        path = " ".join(f"{guess}:{pattern}" for guess, pattern in zip(guesses, patterns, strict=True))
        if (node := self._parse_node(value)) is None:
            raise UnreadableTree(self.name, f"no guess with its feedback is found after {path or 'no clues'}")
        guesses = [*guesses, self.spelling.normalise(node[0].strip())]
        edges = [(pattern, item) for pattern, item in node[1] if pattern != GREEN * self.length]
        is_game = not edges or len(edges) < len(node[1])
        yield Branch(f"at {path} {guesses[-1]}".replace("  ", " "), 0, guesses, [*patterns, None], is_game)
        for pattern, item in edges:
            yield from self._iter_branches(item, guesses, [*patterns, pattern])

    def _format_game(self, value: Any) -> str | None:
        """The guesses of a game that is written out whole. Beside its answer, they may stop short of it."""
        if isinstance(value, dict):
            columns = find_columns(tuple(value))
            games = [self._format_game(value[key] or "") for key in columns.guesses]
            if not games or None in games or list(map(normalize_key, columns.guesses)) == ["guess"]:
                return None
            game = " ".join(map(str, games))
            answer = self.spelling.normalise(convert_to_text(value.get(columns.fields["answer"])))
            played = [self.spelling.normalise(part) for _, part in written_parts(game)]
            return f"{game} {answer}" if answer in self.guesses and answer not in played else game
        is_flat = isinstance(value, list) and all(isinstance(item, str) for item in value)
        return convert_to_text(value) if is_flat or isinstance(value, str) else None

    def _find_roots(self, value: Any) -> Iterator[Any]:
        """The outermost guesses that have branches, whatever else their wrappers hold."""
        if (node := self._parse_node(value)) and node[1]:
            yield value
        elif isinstance(value, dict | list) and not self._is_node(value):
            for item in value.values() if isinstance(value, dict) else value:
                yield from self._find_roots(item)

    def parse_values(self, values: list[Any]) -> list[Branch]:
        """One tree, perhaps wrapped, or a list or map of games."""
        if len(values) == 1 and len(roots := list(self._find_roots(values[0]))) == 1:
            return list(self._iter_branches(roots[0], [], []))
        is_nested = False
        while len(values) == 1 and not self._parse_node(values[0]) and isinstance(values[0], dict | list):
            is_nested |= self._is_node(values[0])
            inner = values[0].values() if isinstance(values[0], dict) else values[0]
            values = [item for item in inner if isinstance(item, dict | list)] or list(inner)
        games = [self._format_game(value) for value in values]
        if is_nested or not games or None in games:
            raise UnreadableTree(self.name, "it has neither a guess with its feedback, nor a list of games")
        branches = self.parse_lines(enumerate(map(str, games), 1))
        return [branch._replace(where=f"game {branch.line}") for branch in branches]


def _mark_inner_branches(branches: list[Branch]) -> list[Branch]:
    """Where lines give feedback, one that stops before its last may only be on the way to longer ones."""
    inner = {
        (*branch.guesses[: turn + 1], *branch.patterns[:turn])
        for branch in branches
        for turn in range(len(branch.guesses) - 1)
        if branch.patterns[turn]
    }
    return [
        branch._replace(
            is_game=bool(branch.patterns[-1]) or (*branch.guesses, *branch.patterns[:-1]) not in inner
        )
        for branch in branches
    ]


def _remove_labels(branches: list[Branch]) -> list[Branch]:
    """Some solvers name every line's answer again, before its guesses or after them."""
    for label, twin, kept in ((0, -1, slice(1, None)), (-1, -2, slice(-1))):
        if len(branches) > 1 and all(b.guesses[1:] and b.guesses[label] == b.guesses[twin] for b in branches):
            return [b._replace(guesses=b.guesses[kept], patterns=b.patterns[kept]) for b in branches]
    return branches


def read_tree(document: Document, spelling: Spelling, guesses: Collection[str], length: int) -> list[Branch]:
    parser = _TreeParser(document.name, spelling, guesses, length)
    if not document.has_records:
        return _remove_labels(parser.parse_lines(parser.drop_totals(list(parser.iter_lines(document)))))
    records = list(document.iter_records("guesses"))
    if error := next((record.error for record in records if record.error), None):
        raise InputError(error)
    return _remove_labels(parser.parse_values([record.value for record in records]))
