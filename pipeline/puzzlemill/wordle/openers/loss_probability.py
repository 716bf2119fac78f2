"""The probability of losing by a decision tree when the answer may be any legal word."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing

import polars as pl

from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.analyzer import Analyzer, Clues
from puzzlemill.wordle.rules import Clue, feedback


def compute_loss_probability(game: Game, tree: pl.DataFrame, probabilities: Mapping[str, float]) -> float:
    """Play follows `tree`, one opener's rows of `trees`, then `suggest` once a feedback leaves the tree."""
    rows = tree.select("parent", "feedback", "node", "guess").iter_rows()
    children = {(parent, pattern): (node, guess) for parent, pattern, node, guess in rows}
    # If no listed answer has weight 0, the words that leave the tree are exactly `suggest`'s candidates.
    has_past_pool = not game.weights.all()

    def find_lost_words(words: list[str], clues: Clues, step: tuple[int, str] | None) -> Iterator[str]:
        """`words` fit `clues`. `step` is the tree's node and guess, or None outside the tree."""
        turns_left = game.max_guesses - len(clues)
        if turns_left == 0:
            yield from words
            return
        if step:
            node, guess = step
        elif len(words) <= turns_left and not has_past_pool:
            return
        else:
            position = analyzer.get_position(clues, None if has_past_pool else "unlisted")
            if position.pool == "unlisted" and position.best.safe:
                return
            node, guess = -1, position.best.word
        groups = defaultdict(list)
        for word in words:
            if word != guess:
                groups[feedback(guess, word, game.alphabet)].append(word)
        for pattern, group in groups.items():
            yield from find_lost_words(group, (*clues, Clue(guess, pattern)), children.get((node, pattern)))

    possible_words = [word for word, probability in probabilities.items() if probability]
    with closing(Analyzer(game)) as analyzer:
        lost_words = find_lost_words(possible_words, (), children[None, None])
        return math.fsum(probabilities[word] for word in lost_words)
