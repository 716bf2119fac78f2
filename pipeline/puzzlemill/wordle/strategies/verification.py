"""Checking a decision tree, ours or another solver's, by the plain rules."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.document import Document, parse_text
from puzzlemill.wordle.rules import Clue, Mode, feedback, is_legal
from puzzlemill.wordle.strategies.tree_files import Branch, UnreadableTree, read_tree
from puzzlemill.words.alphabet import Alphabet
from puzzlemill.words.spelling import Spelling


class Verdict(NamedTuple):
    games: int
    total_guesses: int
    distribution: list[int]
    overlong_lines: list[int]


def _is_mislabelled(branch: Branch, alphabet: Alphabet) -> bool:
    """Whether the feedback that a file gives differs from what the branch's last guess would give."""
    given = zip(branch.guesses, branch.patterns, strict=True)
    return any(
        pattern not in (None, feedback(guess, branch.guesses[-1], alphabet)) for guess, pattern in given
    )


def _games(branches: list[Branch], answers: Collection[str], alphabet: Alphabet, name: str) -> list[Branch]:
    """Many trees leave unsaid that a guess wins, where they go on below it."""

    def is_even(branch: Branch) -> bool:
        return len(set(map(alphabet.length, branch.guesses))) == 1

    ends = [branch for branch in branches if branch.is_game and any(branch.patterns) and is_even(branch)]
    if len(ends) > 2 and 2 * sum(_is_mislabelled(end, alphabet) for end in ends) > len(ends):
        raise UnreadableTree(name, "its feedback is not 0 or b for grey, 1 or y for yellow, 2 or g for green")
    openers = Counter(branch.guesses[0] for branch in branches)
    if len(openers) > 2 and 2 * max(openers.values()) <= len(branches):
        raise UnreadableTree(name, "its lines do not begin with one opener")
    said = {tuple(branch.guesses) for branch in branches if branch.is_game}

    def can_win(branch: Branch) -> bool:
        is_new = tuple(branch.guesses) not in said and is_even(branch)
        return is_new and branch.guesses[-1] in answers and not _is_mislabelled(branch, alphabet)

    return [branch for branch in branches if branch.is_game or can_win(branch)]


def verify_tree(
    tree: Document | str,
    spelling: Spelling,
    guesses: Collection[str],
    answers: Collection[str],
    mode: Mode,
    max_guesses: int,
) -> Verdict:
    """Replay every game with the plain rules. The error names the first that breaks them."""
    document = parse_text(tree, "the tree") if isinstance(tree, str) else tree
    alphabet = spelling.alphabet
    length = alphabet.length(next(iter(guesses)))
    games = _games(read_tree(document, spelling, guesses, length), answers, alphabet, document.name)
    decisions: dict[tuple[Clue, ...], tuple[str, str]] = {}
    solved: dict[str, Branch] = {}
    for game in games:
        answer, where = game.guesses[-1], f"{document.name}: {game.where}"
        if answer not in answers:
            raise InputError(f"{where}: {answer!r} is not a possible answer")
        if solved.setdefault(answer, game) is not game:
            raise InputError(
                f"{where}: {answer!r} is already solved {'on ' * bool(game.line)}{solved[answer].where}"
            )
        if answer in game.guesses[:-1]:
            raise InputError(f"{where}: the game goes on after {answer!r} is guessed")
        clues: tuple[Clue, ...] = ()
        for guess, given in zip(game.guesses, game.patterns, strict=True):
            after = " ".join(map(str, clues)) or "no clues"
            if guess not in guesses:
                raise InputError(f"{where}: {guess!r} is not a legal guess")
            if not is_legal(guess, clues, mode, alphabet):
                raise InputError(f"{where}: {guess!r} is illegal in {mode} mode after {after}")
            chosen, first = decisions.setdefault(clues, (guess, game.where))
            if chosen != guess:
                raise InputError(f"{where}: plays {guess!r} after {after}, but {first} plays {chosen!r}")
            clues += (Clue(guess, feedback(guess, answer, alphabet)),)
            if given not in (None, clues[-1].pattern):
                raise InputError(f"{where}: has {guess}:{given}, but the answer {answer!r} gives {clues[-1]}")
    if missing := sorted(set(answers) - solved.keys()):
        raise InputError(
            f"{document.name}: no line solves {missing[0]!r} "
            f"({len(missing):,} of {len(answers):,} answers are missing)"
        )
    turns = Counter(len(game.guesses) for game in games)
    overlong = [game.line or n for n, game in enumerate(games, 1) if len(game.guesses) > max_guesses]
    distribution = [turns[turn] for turn in range(1, max(turns) + 1)]
    return Verdict(len(games), sum(turn * count for turn, count in turns.items()), distribution, overlong)
