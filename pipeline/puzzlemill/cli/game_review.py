"""What `review` prints for one game."""

from dataclasses import asdict

from puzzlemill.cli.display import show_json, show_rows, tiles
from puzzlemill.cli.exits import say
from puzzlemill.quick.games import LoadedGame
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.review import Turn, insert_refused
from puzzlemill.wordle.rules import Clue
from puzzlemill.wordle.summaries import format_probability
from puzzlemill.words.spelling import Spelling

_WHY_WIDER: dict[str | None, str] = {
    "past": "is a past answer, so past answers are taken as possible",
    "unlisted": "is not a listed answer, so every legal guess is taken as possible",
}


def _format_turn(turn: Turn, spelling: Spelling) -> dict[str, object]:
    guess, best, suggested = (word or "" for word in (turn.guess, turn.best_guess, turn.suggested))
    if not turn.feedback:
        return {"turn": None, "guess": f"{spelling.upper(guess)} refused"}
    expected = "" if turn.suggested_turns is None else f" {turn.suggested_turns:.2f}"
    notes = {"gives up a sure win": turn.risks_loss, "cannot be the answer": turn.ignores_clue}
    notes[f"{format_probability(turn.loss_probability or 0)} chance of losing"] = bool(turn.loss_probability)
    notes["estimate"] = turn.cost is not None and not turn.exact
    return {
        "turn": turn.turn,
        "guess": tiles(guess, turn.feedback, spelling),
        "words left": f"{turn.words_before} → {turn.words_left}",
        "bits expected": f"{turn.bits_expected:.2f}",
        "gained": f"{turn.bits_gained:.2f}",
        "best guess": f"{spelling.upper(best)} {turn.best_bits:.2f}",
        "skill": f"{turn.skill:.0%}",
        "luck": f"{turn.luck:+.2f}",
        "expected turns": f"{turn.expected_turns:.2f}" if turn.loss_probability else None,
        "suggested": spelling.upper(suggested) + expected,
        "cost": None if turn.cost is None else f"{turn.cost:+z.2f}",
        "note": ", ".join(note for note, holds in notes.items() if holds),
    }


def show_game(
    loaded: LoadedGame, validator: GameValidator, clues: list[Clue], answer: str | None, as_json: bool
) -> None:
    """It is taken for today's game, as in `suggest`, unless its answer is past."""
    mode = validator.game.mode
    reviewer = loaded.get_reviewer(mode, ignores_past=False)
    pool = reviewer.find_pool(clues, answer) if answer else None
    taken, refused = validator.split_guesses([clue.guess for clue in clues], answer)
    clues = [next(clue for clue in clues if clue.guess == guess) for guess in taken]
    if (pool := pool or reviewer.find_pool(clues, None)) == "past":
        reviewer = loaded.get_reviewer(mode)
    turns = insert_refused(reviewer.review_clues(clues, answer), refused)
    if why := _WHY_WIDER.get(pool):
        say(f"{repr(answer) if answer else 'the answer'} {why}")
    if as_json:
        show_json({"answer": answer, "turns": list(map(asdict, turns))})
    else:
        show_rows([_format_turn(turn, validator.spelling) for turn in turns])
