"""The best next guesses in a game under way on several boards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.multi_board.strategy import SPARE_TURNS, Board, Effort, Player, check_mode
from puzzlemill.wordle.playing.clues import contradiction
from puzzlemill.wordle.playing.situation import WHY_WIDER, Pool, fitting, narrowest_pool, pools
from puzzlemill.wordle.rules import Clue

# One position can have more care than each of thousands.
_EFFORT = Effort(shortlist=48, truths=4096)


@dataclass(frozen=True)
class BoardState:
    solved: bool
    answers: dict[str, float]
    """The words still possible, with their shares of the weight, likeliest first."""


@dataclass(frozen=True)
class BoardsSuggestion:
    word: str
    bits: float
    """Summed over the boards."""
    expected_turns: float
    """An estimate of the guesses still to make, this one included."""
    solve_chance: float


@dataclass(frozen=True)
class BoardsAdvice:
    boards: list[BoardState]
    suggestions: list[BoardsSuggestion]
    notices: list[str]


def _possible(game: Game, clues: Sequence[Clue], alike: int) -> tuple[Pool, dict[str, float]]:
    """The words that fit, heaviest first, from the first pool that has one for each board so clued."""
    if clues[-1].is_win:
        if problem := contradiction(clues, game.alphabet):
            raise InputError(problem)
        if alike > 1:
            raise InputError(f"the boards' answers differ, so {clues[-1].guess!r} cannot solve {alike}")
        return "current", {clues[-1].guess: 1.0}
    for pool, wider in pools(game):
        fits = np.flatnonzero(fitting(wider.answers, clues, game.alphabet).all(axis=0) & (wider.weights > 0))
        if len(fits) >= alike:
            ordered = fits[np.argsort(-wider.weights[fits], kind="stable")]
            return pool, {wider.answers[position]: float(wider.weights[position]) for position in ordered}
    narrowest_pool(game, clues)  # names the clues at fault, if no word fits
    words = ", ".join(repr(wider.answers[position]) for position in fits)
    raise InputError(f"the boards' answers differ, and nothing fits but {words}")


def _bits(player: Player, board: Board, guess: int) -> float:
    masses = np.bincount(player.codes[board, guess], player.weights[list(board)])
    shares = masses[masses > 0] / masses.sum()
    return float(shares @ np.log2(1 / shares))


def _suggestions(game: Game, unsolved: Sequence[dict[str, float]], count: int) -> list[BoardsSuggestion]:
    # Boards with different clues have no word in common, so each word has one weight.
    weights = dict(sorted(pair for board in unsolved for pair in board.items()))
    rest = replace(game, answers=list(weights), weights=np.array(list(weights.values())))
    player = Player(rest, effort=_EFFORT._replace(shortlist=max(count, _EFFORT.shortlist)))
    boards = sorted(tuple(n for n, word in enumerate(player.answers) if word in board) for board in unsolved)
    found = []
    for guess, misses, chance in player.choices(boards):
        bits = sum(_bits(player, board, guess) for board in boards)
        if bits or chance:
            found.append(BoardsSuggestion(game.guesses[guess], bits, len(boards) + misses, chance))
    return found


def advise_boards(game: Game, boards: Sequence[Sequence[Clue]], count: int = 10) -> BoardsAdvice:
    """`boards` has each board's clues, up to the one that solves it."""
    check_mode(game)
    played, known = [clue.guess for clue in max(boards, key=len)], set(game.guesses)
    notices = [f"{guess!r} is not among the game's guesses" for guess in played if guess not in known]
    states, unsolved = [], []
    for clues in boards:
        alike = [str(number) for number, other in enumerate(boards, 1) if other == clues]
        name = f"board {alike[0]}" if len(alike) == 1 else f"boards {', '.join(alike[:-1])} and {alike[-1]}"
        try:
            pool, weights = _possible(game, clues, len(alike))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if pool != "current":
            why = WHY_WIDER[pool] if len(alike) == 1 else f"too few answers fit, so {pool} ones are taken too"
            notices.append(f"{name}: {why}")
        total = sum(weights.values())
        states.append(
            BoardState(clues[-1].is_win, {word: weight / total for word, weight in weights.items()})
        )
        unsolved += [] if clues[-1].is_win else [weights]
    notices, allowed = list(dict.fromkeys(notices)), len(boards) + SPARE_TURNS
    spare = allowed - len(played) - len(unsolved)
    if not unsolved:
        return BoardsAdvice(states, [], [*notices, "every board is solved"])
    if spare < 0:
        notices.append(f"the boards can no longer be solved in {allowed} turns")
    if spare == 0:
        notices.append(f"to finish in {allowed} turns, every guess must now solve a board")
        words = sorted({word for board in unsolved for word in board})
        found = _suggestions(replace(game, guesses=words), unsolved, len(words))
        return BoardsAdvice(states, sorted(found, key=lambda s: -round(s.solve_chance, 9))[:count], notices)
    return BoardsAdvice(states, _suggestions(game, unsolved, count)[:count], notices)
