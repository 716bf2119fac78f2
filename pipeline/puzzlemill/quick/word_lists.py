"""A game's words as plain lists, which load from the cache without numpy."""

from pathlib import Path
from typing import NamedTuple

from puzzlemill.quick.cache import load_cached
from puzzlemill.wordle.rules import Mode
lazy from puzzlemill.quick.on_demand import OnDemand


class WordLists(NamedTuple):
    guesses: list[str]
    answer_weights: dict[str, float]  # of the answers that are possible
    length: int
    mode: Mode


def _build_word_lists(input_paths: list[Path], config: str | Path | None, name: str | None) -> WordLists:
    source = OnDemand(config)
    game, _ = source.game(name)
    input_paths += source.input_paths
    weights = zip(game.answers, game.weights.tolist(), strict=True)
    return WordLists(list(game.guesses), {word: w for word, w in weights if w > 0}, game.length, game.mode)


def load_word_lists(config: str | Path | None, name: str | None) -> WordLists:
    """`name` is by default the config's first game or, if it has none, the packaged one."""
    return load_cached(_build_word_lists, config, name)
