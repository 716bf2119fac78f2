"""Parsing one line of text into the fields of a game."""

import re
from itertools import pairwise

from puzzlemill.reading.dates import YEARLESS_DATE, extract_date
from puzzlemill.wordle.playing.clues import NUMBER_AND_SCORE, pattern_in, written_parts
from puzzlemill.wordle.reviews.game_record import GameRecord
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_evidence import parse_score

_COMMENT = re.compile(r"\s(?:#(?!\d)|//).*")
# Bullets and emphasis, and what stands beside a share's grid.
_MARKUP = re.compile(
    r"^\s*[*+•-]\s|`|\*\*|\(\d+\)|https?://\S+|WordleBot|(?:Skill|Luck)\s+\d+/99|^\s*Archive\b|\|\||>!|!<"
)
# The time taken, or a streak.
_HEADING_END = re.compile(rf"{NUMBER_AND_SCORE.pattern}(?:\s+(?:\d+(?::\d\d)+|🔥\s*\d+))*")
_NUMBER = re.compile(r"#?\d{1,9}[.)]?")
_CASE_FEEDBACK = re.compile(r"(\w+)=([\w.]+)")
_DATE_MARK = "\0"
_STRONG_SEPARATOR = re.compile(rf"{_DATE_MARK}|:\s|\(|(?P<dash>\s[-–—]+\s|>|→)")


def _remove_share_heading(line: str, validator: GameValidator) -> str:
    """Of a heading such as `Le Mot (@WordleFR) #812 3/6`, only the score stays. Guesses may precede it."""
    if "/" not in line or not (end := _HEADING_END.search(line)):
        return line
    words = list(re.finditer(r"[^\s,;]*[^\W\d][^\s,;]*", line[: end.start()]))
    for word in words:
        is_name = not words[1:] or word[0] == "Wordle" or not validator.is_playable(word[0].strip(":"))
        if is_name and not re.search(r"\w[:=]\S|[⬛⬜🟨🟩]", word[0]):
            return f"{line[: word.start()]} {end[1]} {line[end.end() :]}"
    return line


def _convert_case_feedback(text: str) -> str:
    """In `CAROM=Ca.O.` a capital is green, a small letter yellow and a dot grey."""

    def format_clue(found: re.Match[str]) -> str:
        word, shown = found.groups()
        if not re.fullmatch(shown, word, re.IGNORECASE):
            return found[0]
        return f"{word}:" + "".join("0" if s == "." else "2" if s.isupper() else "1" for s in shown)

    return _CASE_FEEDBACK.sub(format_clue, text) if "." in text or re.search(r"\w=\w.*\w=\w", text) else text


def _find_separated_word(text: str, words: list[tuple[int, str]], length: int) -> str | None:
    """Guesses are all separated alike, unlike the words of `plate: crane slate` or `crane slate (lucky)`."""
    marks = []
    for (start, word), (stop, _) in pairwise(words):
        gap = text[start + len(word) : stop]
        is_feedback = _DATE_MARK not in gap and any(pattern_in(p, length) for _, p in written_parts(gap))
        marks.append(None if is_feedback else _STRONG_SEPARATOR.search(gap))
    if not any(marks) or (all(marks) and (marks[1:] or (marks[0] and marks[0]["dash"]))):
        return None
    if all(marks) and re.search(r"\d:|\(", text[: words[0][0]]):
        return None
    return words[0][1] if marks[0] and marks[0][0] != "(" else words[-1][1]


def parse_line(number: int, line: str, validator: GameValidator) -> GameRecord:
    line = _convert_case_feedback(_MARKUP.sub(" ", _COMMENT.sub("", line)))
    date, _ = extract_date(line)
    text = _remove_share_heading(line.replace(date, f" {_DATE_MARK} ", 1) if date else line, validator)
    played, _, named = text.partition("=")
    record, words = GameRecord(number, date=date), []
    for column, part in written_parts(text.replace(_DATE_MARK, " ").replace("=", " ", 1)):
        if pattern := pattern_in(part, validator.length):
            record.patterns.append(pattern)
        elif score := parse_score(part):
            record.outcomes.append(score)
            record.mode = "hard" if part[-1] == "*" else None
        elif re.fullmatch(r"[^\W\d]:[012]{2,}", text[column - 2 : column + len(part)]):
            record.error = f"the feedback {part} needs {validator.length} colours"
        elif _NUMBER.fullmatch(part) and not validator.is_playable(part):
            record.number = record.number if text[:column].strip() else int(part.strip("#.)"))
        elif named and column > len(played):
            record.answers.append(part)
        else:
            words.append((column, part))
    record.guesses = [word for _, word in words]
    if words[1:] and record.patterns == text.replace(",", " ").split()[:1]:
        record.patterns = []  # the game's number
    if not date and (day := YEARLESS_DATE.match(played.lstrip())):
        record.error = f"{day[0]!r} is not a date; write it like 2024-02-04"
    elif word := _find_separated_word(text, words, validator.length):
        record.error = (
            f"{word!r} may be a guess, the answer, a name or a note; "
            "put = before an answer and # before a note, or pick the parts with `pattern`"
        )
    return record
