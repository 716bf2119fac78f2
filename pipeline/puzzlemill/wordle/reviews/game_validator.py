"""Checking a game's record against the rules. It is the only place where a logged game is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.playing.clues import parse_guess
from puzzlemill.wordle.reviews.game_record import GameRecord
from puzzlemill.wordle.reviews.played_game import PlayedGame, Refused, check_clues
from puzzlemill.wordle.rules import GREEN, Clue, Mode, feedback, is_legal
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.wordle.game import Game
lazy from puzzlemill.wordle.reviews.settings import Unlisted

ALL_REFUSED_ERROR = "every guess was refused; check `fields` and `guess_pattern`"
_MAX_QUOTE_LENGTH = 60
_NAME_THE_ANSWER = "name the answer, as in `= cocoa` or in a column `answer`"
# FALSE is a legal guess, and a flag far more often.
_FLAGS = ("true", "false")


def _check_feedback(patterns: Sequence[str], clues: Sequence[Clue], answer: str, source: str) -> None:
    """With fewer `patterns` than guesses, they must be those of some of the guesses, in order."""
    if len(patterns) == len(clues):
        for clue, pattern in zip(clues, patterns, strict=True):
            if pattern != clue.pattern:
                raise InputError(f"{clue.guess}:{pattern} does not fit the answer {answer!r}{source}")
    remaining = (clue.pattern for clue in clues)
    if not all(pattern in remaining for pattern in patterns):
        guesses = " ".join(clue.guess for clue in clues)
        raise InputError(f"the feedback {' '.join(patterns[:12])} does not fit {guesses} = {answer}{source}")


@dataclass(frozen=True)
class GameValidator:
    game: Game
    spelling: Spelling
    unlisted: Unlisted = "error"

    @cached_property
    def _listed_words(self) -> frozenset[str]:
        return frozenset(self.game.guesses)

    @cached_property
    def length(self) -> int:
        return self.game.length

    def is_listed(self, text: str | None) -> bool:
        return self.spelling.normalise(text or "") in self._listed_words

    def is_playable(self, text: str | None) -> bool:
        """Whether `text` is a word of the game's length, listed or not."""
        word = self.spelling.normalise(text or "")
        return self.spelling.alphabet.length(word) == self.length and self.spelling.is_word(word)

    def parse_answer(self, text: str) -> str:
        if (
            word := parse_guess(text[:_MAX_QUOTE_LENGTH], self.spelling, self.length)
        ) not in self._listed_words:
            raise InputError(f"the answer {word!r} is not among the game's words")
        return word

    def _explain_rejection(self, text: str | None) -> str:
        skip = "if the game refused it, set `unlisted: skip`"
        if text is None:
            return f"a message does not match `guess_pattern`; {skip}"
        if len(text.split()) > 1:
            return f"{text!r} is no single guess; take the guess out with `fields` or `guess_pattern`"
        try:
            word = parse_guess(text, self.spelling, self.length)
        except InputError as error:
            return f"{error}; {skip}; if it is no guess, pick the guesses with `fields` or `pattern`"
        return f"{word!r} is not among the game's words; {skip}, and if it took it, `unlisted: play`"

    def split_guesses(
        self,
        written: Sequence[str | None],
        answer: str | None = None,
        mode: Mode | None = None,
        unlisted: Unlisted | None = None,
    ) -> tuple[list[str], list[Refused]]:
        """The guesses that took a turn, and those that the game refused.

        Under `skip`, and given `answer`, a guess that `mode` forbids is refused too.
        """
        guesses: list[str] = []
        refused: list[Refused] = []
        clues: list[Clue] = []
        unlisted, mode, alphabet = unlisted or self.unlisted, mode or self.game.mode, self.game.alphabet
        for text in written:
            word = self.spelling.normalise((text or "").strip())
            is_accepted = word in self._listed_words or (unlisted == "play" and self.is_playable(word))
            if is_accepted and is_legal(word, clues, mode, alphabet):
                guesses.append(word)
                if answer and unlisted == "skip" and mode != "normal" and word != answer:
                    clues.append(Clue(word, feedback(word, answer, alphabet)))
            elif unlisted == "skip":
                refused.append((len(guesses), text and word[:_MAX_QUOTE_LENGTH]))
            else:
                raise InputError(self._explain_rejection(text and text[:_MAX_QUOTE_LENGTH]))
        return guesses, refused

    def _find_named_answer(self, record: GameRecord) -> str | None:
        answers = list(dict.fromkeys(map(self.spelling.normalise, record.answers)))
        if answers[1:]:
            advice = "put # before a note, or name the `answer` in `fields`"
            raise InputError(f"{' '.join(answers[:5])} are named as the answer; {advice}")
        return self.parse_answer(answers[0]) if answers else None

    def _check_last_guess_won(self, record: GameRecord, guesses: list[str]) -> None:
        """A game that names no answer must leave no doubt that its last guess is the answer."""
        results = {
            outcome.result: outcome.source for outcome in record.outcomes if outcome.result != "counted"
        }
        all_patterns = (record.patterns, *record.field_patterns.values())
        has_green_row = any(GREEN * self.length in patterns for patterns in all_patterns)
        if source := results.get("lost"):
            raise InputError(f"the last guess did not win, by {source}; {_NAME_THE_ANSWER}")
        if has_green_row or (results.keys() == {"won"} and len(record.patterns) < len(guesses)):
            return
        doubts = [
            *filter(None, [results.get("unknown")]),
            *(f"the feedback in {key!r}" for key in record.field_patterns),
            *(
                o.source
                for o in record.outcomes
                if o.turn_count not in (None, len(guesses), len(record.guesses))
            ),
        ]
        if doubts:
            advice = f"{_NAME_THE_ANSWER}, or list the column under `note` in `fields`"
            raise InputError(f"the last guess did not win, by {doubts[0]}; {advice}")
        if len(record.patterns) >= len(guesses):
            raise InputError(f"the last guess did not win; {_NAME_THE_ANSWER}")
        for key, text in record.unknown_fields.items():
            word = self.spelling.normalise(text)
            if word in self._listed_words and word not in (*guesses, *_FLAGS):
                raise InputError(
                    f"the column {key!r} holds {text!r}, which may be the answer; "
                    "name it in `fields`, as `answer`, `player` or `note`"
                )
        # Feedback for every guess but the last is a convention for a win.
        if 0 < len(record.patterns) == len(guesses) - 1 < self.game.max_guesses:
            return
        if len(guesses) > self.game.max_guesses:
            raise InputError(
                f"{len(guesses)} guesses are more than `max_guesses`; put = before a lost game's answer, "
                "and leave a blank line between games"
            )
        if len(guesses) == self.game.max_guesses:
            raise InputError(
                f"the game used all {len(guesses)} turns, and nothing shows whether {guesses[-1]!r} won; "
                f"add its answer, as in `= {guesses[-1]}` or in a column `answer`"
            )
        # A refused word counts here: it shows that the line is a game.
        if not record.allows_single_guess and sum(map(self.is_playable, record.guesses)) == 1:
            raise InputError(
                f"{guesses[0]!r} alone may be a heading, a stray guess or a game won at once; "
                f"put # before a heading, or write `{guesses[0]} = {guesses[0]}`"
            )

    def _check_evidence(self, record: GameRecord, clues: list[Clue], answer: str) -> None:
        guesses, is_solved = " ".join(clue.guess for clue in clues), bool(clues) and clues[-1].is_win
        for result, source, turn_count, _ in record.outcomes:
            if result == "won" and turn_count is not None and (turn_count != len(clues) or not is_solved):
                raise InputError(f"{source} does not fit the guesses {guesses}")
            is_won = is_solved and len(clues) <= self.game.max_guesses
            if (result == "lost" and is_won) or (result == "won" and not is_solved):
                raise InputError(f"{source} says that {guesses} {result}, so {answer!r} is not its answer")
        _check_feedback(record.patterns, clues, answer, "")
        for key, patterns in record.field_patterns.items():
            advice = f"; if {key!r} holds no feedback, list it under `note` in `fields`"
            _check_feedback(patterns, clues, answer, advice)

    def validate(self, record: GameRecord) -> PlayedGame:
        """Raises `InputError` unless everything in `record` agrees with one legal game. Sets no date."""
        if record.error:
            raise InputError(record.error)
        answer, written = self._find_named_answer(record), list(record.guesses)
        mode, words = record.mode or self.game.mode, [self.spelling.normalise(t) for t in written if t]
        # A transcript may end in talk once the game is over.
        if answer in words[-1:] or sum(map(self.is_listed, words)) >= self.game.max_guesses:
            while written[-1] is None:
                written.pop()
        guesses, refused = self.split_guesses(written, answer, mode)
        if not guesses and not (refused and answer):
            raise InputError(ALL_REFUSED_ERROR if refused else "there are no guesses")
        if not answer:
            answer = self.parse_answer(record.last_guess)
            guesses, refused = self.split_guesses(written, answer, mode)
            if len(record.patterns) == self.game.max_guesses == len(guesses) - 1:
                # Every turn has its feedback, which is checked against the word after them.
                guesses.pop()
            else:
                self._check_last_guess_won(record, guesses)
        # Some logs name the answer after the guesses, also when it was guessed.
        if guesses[-2:] == [answer] * 2:
            guesses.pop()
        clues = [Clue(guess, feedback(guess, answer, self.game.alphabet)) for guess in guesses]
        self._check_evidence(record, clues, answer)
        check_clues(clues, mode, self.game)
        refused = [(min(turn_count, len(guesses)), text) for turn_count, text in refused]
        return PlayedGame(record.line, None, guesses, answer, None, record.player, mode, refused)
