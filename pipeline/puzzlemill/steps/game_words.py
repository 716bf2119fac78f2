"""A game, from what `choose_words` built. The quick commands load it too, so no search is imported."""

from pathlib import Path

from puzzlemill.wordle.game import Game
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.schemas import ANSWERS, LIKELIHOODS, WORDS
from puzzlemill.words.schemas import read_alphabet


def todays_game(words: Path, answers: Path, mode: Mode = "normal", max_guesses: int = 0) -> Game:
    weighted, guesses = ANSWERS.read(answers), WORDS.read(words)["word"].to_list()
    listed, weights = weighted["word"].to_list(), weighted["weight"].to_numpy()
    return Game(guesses, listed, weights, mode, max_guesses, alphabet=read_alphabet(answers))


def game_of_any_day(likelihoods: Path, mode: Mode, max_guesses: int) -> Game:
    """It knows no past answer, and has weights to fall back on when no listed answer fits."""
    legal = LIKELIHOODS.read(likelihoods)
    listed = legal.drop_nulls("answer_weight")
    return Game(
        legal["word"].to_list(),
        listed["word"].to_list(),
        listed["answer_weight"].to_numpy(),
        mode,
        max_guesses,
        guess_weights=legal["guess_weight"].to_numpy(),
        alphabet=read_alphabet(likelihoods),
    )


def players_game(likelihoods: Path, answers: Path, mode: Mode, max_guesses: int) -> Game:
    """Today's, with all the weights to fall back on."""
    game, listed = game_of_any_day(likelihoods, mode, max_guesses), ANSWERS.read(answers)
    return game.replace_answers(listed["word"].to_list(), listed["weight"].to_numpy())
