"""The reward of a game: minus the sum of its charges.

No turn is charged more than a refused guess or an unplayed turn, so neither can improve on playing on.
"""

from collections.abc import Iterable

lazy from puzzlemill.wordle.playing.analyzer import Analyzer, Clues

_DECIMALS = 10
MAX_CHARGE = 1.0


def sum_reward(
    turns: Iterable[tuple[float | None, bool | None]], refused_count: int, is_won: bool, max_guesses: int
) -> float:
    """`turns` has the `cost` and `risks_loss` of each legal guess. A null `cost` is charged nothing."""
    charges = [MAX_CHARGE if risks_loss else min(cost or 0, MAX_CHARGE) for cost, risks_loss in turns]
    unplayed_count = 0 if is_won else max(max_guesses - len(charges), 0)
    return 0.0 - round(sum(charges) + MAX_CHARGE * (refused_count + unplayed_count), _DECIMALS)


def score_game(analyzer: Analyzer, clues: Clues, refused_count: int) -> float:
    """The reward of a legal game, without the other figures of a review."""
    scores = (analyzer.get_position(clues[:turn]).score_guess(clue.guess) for turn, clue in enumerate(clues))
    is_won = bool(clues) and clues[-1].is_win
    turns = ((score.cost, score.risks_loss) for score in scores)
    return sum_reward(turns, refused_count, is_won, analyzer.game.max_guesses)
