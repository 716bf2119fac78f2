"""The Python API. Import these names from `puzzlemill` itself."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from puzzlemill.contract.errors import InputError as InputError
from puzzlemill.quick.arguments import check_choice, list_strings
from puzzlemill.wordle import rules
from puzzlemill.wordle.playing.clues import parse_guess
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.letterboxed.solver import Solution as Solution
lazy from puzzlemill.letterboxed.solver import Solved as Solved
lazy from puzzlemill.quick.games import LoadedGame, load_game
lazy from puzzlemill.quick.letterboxed import load_archive
lazy from puzzlemill.quick.position import Position as Position
lazy from puzzlemill.store.reader import Artifacts as Artifacts
lazy from puzzlemill.wordle.playing.advice import Advice as Advice
lazy from puzzlemill.wordle.playing.advice import Suggestion as Suggestion
lazy from puzzlemill.wordle.playing.advice import advise
lazy from puzzlemill.wordle.reviews.review import Turn as Turn
lazy from puzzlemill.wordle.reviews.review import compute_clues, insert_refused
lazy from puzzlemill.wordle.reviews.reward import score_game
lazy from puzzlemill.wordle.reviews.settings import Unlisted


def feedback(
    guess: str, answer: str, *, language: str = "en", alphabet: str | Sequence[str] | None = None
) -> str:
    """A digit a tile: 0 grey, 1 yellow, 2 green. In base 3, it is the matrix's code."""
    if isinstance(alphabet, str) and alphabet not in ("graphemes", "code_points"):
        raise InputError(f"alphabet: give a list such as ['ij'], graphemes or code_points, not {alphabet!r}")
    spelling = Spelling(language, alphabet=alphabet)
    guess, answer = parse_guess(guess, spelling), parse_guess(answer, spelling)
    if spelling.alphabet.length(guess) != spelling.alphabet.length(answer):
        raise InputError(f"{guess!r} and {answer!r} differ in length")
    return rules.feedback(guess, answer, spelling.alphabet)


def filter(
    clues: str | Iterable[str], *, game: str | None = None, config: str | Path | None = None
) -> list[str]:
    """The game's answers that fit clues such as `slate:00100`, in code-point order."""
    loaded = load_game(config, game)
    return sorted(
        loaded.get_analyzer().get_position(loaded.parse_clues(list_strings(clues)), "current").words
    )


def suggest(
    clues: str | Iterable[str] = (),
    *,
    count: int = 10,
    game: str | None = None,
    config: str | Path | None = None,
) -> Advice:
    """The answers left after these clues, and the best next guesses."""
    loaded = load_game(config, game)
    return advise(loaded.get_analyzer(), loaded.parse_clues(list_strings(clues)), count)


def _parse_answer(answer: str, loaded: LoadedGame) -> str:
    if not isinstance(answer, str):
        raise InputError(f"the answer {answer!r} is not text")
    return loaded.validator.parse_answer(answer)


def review(
    guesses: str | Iterable[str],
    answer: str,
    *,
    mode: rules.Mode | None = None,
    unlisted: Unlisted | None = None,
    game: str | None = None,
    config: str | Path | None = None,
) -> list[Turn]:
    """A played game, guess by guess. `mode` and `unlisted` are by default the config's."""
    if unlisted is not None:  # `Unlisted` is imported with pydantic
        check_choice("unlisted", unlisted, Unlisted)
    loaded = load_game(config, game)
    reviewer, answer = loaded.get_reviewer(mode), _parse_answer(answer, loaded)
    taken, refused = loaded.validator.split_guesses(list_strings(guesses), answer, mode, unlisted)
    return insert_refused(reviewer.review(taken, answer), refused)


def compute_reward(
    guesses: str | Iterable[str],
    answer: str,
    mode: rules.Mode | None = None,
    game: str | None = None,
    config: str | Path | None = None,
) -> float:
    """Minus the sum of a game's charges: 0 for optimal play. Any text is accepted as a guess."""
    loaded = load_game(config, game)
    analyzer, answer = loaded.get_analyzer(mode, ignores_past=True), _parse_answer(answer, loaded)
    written, validator = list_strings(guesses), loaded.validator
    clues: tuple[rules.Clue, ...] = ()
    for word in (loaded.spelling.normalise(text.strip()) for text in written):
        is_accepted = validator.is_listed(word) or (loaded.unlisted == "play" and validator.is_playable(word))
        is_won = bool(clues) and clues[-1].is_win
        if (
            is_accepted
            and not is_won
            and rules.is_legal(word, clues, analyzer.game.mode, analyzer.game.alphabet)
        ):
            clues += compute_clues([word], answer, analyzer.game)
    return score_game(analyzer, clues, refused_count=len(written) - len(clues))


def solve(
    board: str | Sequence[str] | date | Path,
    *,
    reject: str | Iterable[str] = (),
    played: str | Iterable[str] = (),
    words: int | None = None,
    archive: str | None = None,
    config: str | Path | None = None,
) -> Solved:
    """One Letter Boxed puzzle, without the words in `reject` and going on from those `played`.

    `board` may also be a date of the archive, or a puzzle's file.
    With `words`, the solutions are the chains of that length, even where fewer words will do.
    """
    loaded = load_archive(config, archive)
    refused, begun = (list(map(loaded.spelling.on_board, list_strings(given))) for given in (reject, played))
    return loaded.solve(loaded.find_puzzle(board), refused, begun, words)
