"""From the games of modelled people to each answer's difficulty."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.difficulty.coefficients import APPEAL, HABITS, OPENING
from puzzlemill.wordle.difficulty.play import Playthrough, draw_people
from puzzlemill.wordle.difficulty.vocabulary import Vocabulary
from puzzlemill.wordle.rules import Mode
from puzzlemill.words.alphabet import Alphabet

# Nobody's results in strict mode are known. It is taken for hard mode, less the slips that it forbids.
_HABITS_IN = {**HABITS, "strict": HABITS["hard"] | {"slip": 0.0}}


def finding_rates(
    vocabulary: Vocabulary,
    answers: Sequence[str],
    habits: Mapping[str, float],
    turns: int,
    players: int,
    appeal: Mapping[str, float] = APPEAL,
    opening: Mapping[str, float] = OPENING,
) -> Array:
    """[guess, answer] The chance that a person's first, second, … guess finds it, if none before has."""
    odds, openers = vocabulary.odds(appeal), vocabulary.opener_shares(opening)
    exploring = np.zeros(vocabulary.tiles.shape[1] + 1)
    if "explore" in habits:
        green = np.linspace(0, 1, len(exploring))
        exploring = 1 / (1 + np.exp(-habits["explore"] - habits["explore_when_green"] * green))
    game = Playthrough(vocabulary.tiles, odds, vocabulary.words.is_in(list(answers)).to_numpy())
    later = game.finding_rates(draw_people(players, turns, openers, odds), exploring, turns)
    number_of = {word: number for number, word in enumerate(vocabulary.words.to_list())}
    return np.vstack([openers, later])[:, [number_of[answer] for answer in answers]]


def still_playing(rates: Array, habits: Mapping[str, float]) -> Array:
    """[turn, answer] The share of people who have not won after it.

    A slip uses a turn and changes nothing else, so slips need no simulation.
    """
    edge, slip = habits["edge"], habits["slip"]
    missing = (1 - rates[1:]) / (1 - rates[1:] + edge * rates[1:])
    seeking = np.zeros_like(rates)  # [useful guesses made after the opener, answer]
    seeking[0] = 1 - rates[0]
    after = [seeking.sum(axis=0)]
    for _ in missing:
        advancing = (1 - slip) * seeking[:-1] * missing
        seeking *= slip
        seeking[1:] += advancing
        after.append(seeking.sum(axis=0))
    return np.array(after)


def trap_families(answers: Sequence[str], alphabet: Alphabet) -> pl.DataFrame:
    """Of the families that differ in one tile, each answer's largest; of equals, the one open earliest."""
    tiled = [tuple(tiles) for tiles in alphabet.tiles_of_each(answers)]
    families = [[(tiles[:place], tiles[place + 1 :]) for place in range(len(tiles))] for tiles in tiled]
    members, rows = Counter(family for own in families for family in own), []
    for answer, own in zip(answers, families, strict=True):
        largest, shown = max(own, key=members.__getitem__), alphabet.shown(answer)
        shown[len(largest[0])] = "_"
        rows.append(("".join(shown) if members[largest] > 1 else None, members[largest]))
    return pl.DataFrame(rows, {"family": pl.String, "family_size": pl.Int32}, orient="row")


def rate_answers(
    vocabulary: Vocabulary,
    answers: Sequence[str],
    alphabet: Alphabet,
    mode: Mode,
    max_guesses: int,
    players: int,
) -> pl.DataFrame:
    """The rows of `difficulty`."""
    habits = _HABITS_IN[mode]
    playing = still_playing(finding_rates(vocabulary, answers, habits, max_guesses, players), habits)
    rows = pl.DataFrame(
        {"word": answers, "human_guesses": 1 + playing.sum(axis=0), "human_loss": playing[-1]}
    )
    # Rounded, so that ties are the same on every machine.
    return rows.with_columns(pl.col("human_guesses", "human_loss").round(6)).with_columns(
        *trap_families(answers, alphabet),
        percentile=(100 * pl.col("human_guesses").rank("max") / pl.len()).round(6),
        scale_checked=vocabulary.is_english and max_guesses == 6 and mode in HABITS,
    )
