"""The best next guesses in a game under way, with notices for the player."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.evaluation import Evaluation
from puzzlemill.wordle.playing.position import DEFAULT_COUNT, Position
from puzzlemill.wordle.playing.situation import WHY_WIDER
from puzzlemill.wordle.rules import Clue, illegal_guesses


@dataclass(frozen=True)
class Suggestion:
    word: str
    bits: float
    expected_turns: float | None
    """Guesses still to make, this one included. None where too many answers are left to search."""
    can_win: bool
    safe: bool | None
    """Whether a strategy was found that wins every game within the turns left."""
    exact: bool
    """Whether `expected_turns` and `safe` are proven. If not, the best play may do a little better."""
    loss_probability: float | None = None
    """The chance that the play behind `expected_turns` runs out of turns: 0 if it is `safe`."""


@dataclass(frozen=True)
class Advice:
    answers: dict[str, float]
    """The words still possible, with their probabilities, likeliest first."""
    suggestions: list[Suggestion]
    notices: list[str]


def build_suggestions(position: Position, evaluations: Sequence[Evaluation]) -> list[Suggestion]:
    entropies = position.compute_entropies([each.word for each in evaluations])
    return [
        Suggestion(
            each.word,
            entropy,
            each.expected_turns,
            each.word in position.candidates,
            each.safe,
            each.exact,
            position.compute_loss_probability(each),
        )
        for each, entropy in zip(evaluations, entropies, strict=True)
    ]


def _describe_limits(position: Position, best: Evaluation) -> list[str]:
    if best.safe is False:
        certainty = "is" if position.is_exact else "was found that is"
        return [f"no guess {certainty} sure to win in the turns left"]
    if best.safe and position.clues and not position.is_exact:
        return ["too many answers are left to prove the best guess quickly, so these are estimates"]
    return []


def advise(analyzer: Analyzer, clues: Sequence[Clue], count: int = DEFAULT_COUNT) -> Advice:
    if not count >= 1:
        raise InputError("ask for one suggestion or more")
    game, position = analyzer.game, analyzer.get_position(tuple(clues))
    unlisted_guesses = (clue.guess for clue in clues if clue.guess not in analyzer.listed_guesses)
    notices = [f"{guess!r} is not among the game's guesses" for guess in unlisted_guesses]
    notices += [
        f"{guess!r} was not legal in {game.mode} mode"
        for guess in illegal_guesses(clues, game.mode, game.alphabet)
    ]
    if position.pool != "current":
        notices.append(WHY_WIDER[position.pool])
    if any(clue.is_win for clue in clues):
        return Advice(position.candidates.copy(), [], [*notices, "the game is won"])
    if position.turns_left <= 0:
        notices.append(f"the game's {game.max_guesses} turns are used up")
    ranking = position.rank(count)
    notices += _describe_limits(position, ranking[0])
    return Advice(position.candidates.copy(), build_suggestions(position, ranking), notices)
