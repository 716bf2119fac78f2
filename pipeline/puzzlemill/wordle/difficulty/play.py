"""Modelled people play every answer.

A person plays all answers at once. The words that have given the same feedback so far form a group, which
gets one guess and is split by it, so a turn costs one pass over the words and needs no feedback matrix.
These are array operations and no kernel, because compiling one would take longer than all the games.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.difficulty.vocabulary import repeats

IDEAS = 20
SHARE_UNITS = 1024


class Turn(NamedTuple):
    """What chance decides about a person's turn, whatever the answer."""

    caution: float  # from 0 to 1; they explore if it is below their chance of doing so
    pick: float  # from 0 to 1, along the appeal of the words that fit
    ideas: Array  # the words that they would think of to explore with


class Person(NamedTuple):
    opener: int
    turns: list[Turn]  # from the second


class Groups(NamedTuple):
    words: Array  # group after group
    starts: Array  # [group]
    sizes: Array  # [group]
    greens: Array  # [place, group] whether it has been green


def draw_people(count: int, turns: int, opener_shares: Array, appeal: Array) -> Iterator[Person]:
    """Each kind of draw is spread evenly over the people, which errs less than independent draws."""
    random, by_share = np.random.default_rng(0), np.argsort(-opener_shares, kind="stable")

    def evenly(draws: int = count) -> Array:
        return (random.permutation(draws) + 0.5) / draws

    def words_at(places: Array, odds: Array) -> Array:
        return np.asarray(odds.cumsum().searchsorted(places * odds.sum()))

    openers = by_share[words_at(evenly(), opener_shares[by_share])]
    later = [
        (evenly(), evenly(), words_at(evenly(count * IDEAS), appeal).astype(np.int32).reshape(count, IDEAS))
        for _ in range(turns - 1)
    ]
    for person, opener in enumerate(openers):
        yield Person(opener, [Turn(*(draws[person] for draws in turn)) for turn in later])


def _feedback_codes(guesses: Array, answers: Array) -> Array:
    """Of each guess against its own answer. Both are [place, pair]."""
    missed = guesses != answers
    codes = np.zeros(answers.shape[1], np.int32)
    for place, tile in enumerate(guesses):
        unmatched = ((answers == tile) & missed).view(np.uint8).sum(axis=0, dtype=np.uint8)
        claimed = ((guesses[:place] == tile) & missed[:place]).view(np.uint8).sum(axis=0, dtype=np.uint8)
        codes *= 3
        codes += ((unmatched > claimed) | ~missed[place]).view(np.uint8) + ~missed[place]
    return codes


class Playthrough:
    """A game's words, laid out for people to play."""

    def __init__(self, tiles: Array, appeal: Array, is_answer: Array) -> None:
        self._places, self._appeal, self._is_answer = np.ascontiguousarray(tiles.T), appeal, is_answer
        # Tiles from 1, with 0 for each repeat.
        self._letters = np.where(repeats(tiles), 0, tiles.astype(np.int32) + 1)
        self._kinds = int(self._letters.max()) + 1

    def _split(self, groups: Groups, guesses: Array) -> Groups:
        """By the feedback to each group's guess. Games that are won drop out, as do groups with no answer."""
        length, bits = len(self._places), len(self._appeal).bit_length()
        guessed = self._places.take(guesses, axis=1)
        codes = _feedback_codes(guessed.repeat(groups.sizes, axis=1), self._places.take(groups.words, axis=1))
        keys = (np.arange(len(guesses)) * 3**length).repeat(groups.sizes) + codes
        keys = np.sort(keys << bits | groups.words)
        words, keys = keys & (1 << bits) - 1, keys >> bits
        starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
        sizes, (parents, codes) = np.diff(starts, append=len(words)), np.divmod(keys[starts], 3**length)
        goes_on = np.logical_or.reduceat(self._is_answer[words], starts) & (codes != 3**length - 1)
        words, sizes, parents = words[goes_on.repeat(sizes)], sizes[goes_on], parents[goes_on]
        starts = sizes.cumsum() - sizes
        greens = guessed.take(parents, axis=1) == self._places.take(words[starts], axis=1)
        return Groups(words, starts, sizes, greens | groups.greens.take(parents, axis=1))

    def _most_telling(self, words: Array, sizes: Array, totals: Array, ideas: Array) -> Array:
        """For each group, the idea whose letters divide it most evenly."""
        tested = np.union1d(self._letters[ideas], [0])
        column = np.zeros(self._kinds, np.int64)
        column[tested] = np.arange(len(tested))
        cells = column[self._letters[words]] + (np.arange(len(sizes)) * len(tested)).repeat(sizes)[:, None]
        held = np.bincount(
            cells.ravel(), self._appeal[words].repeat(cells.shape[1]), len(sizes) * len(tested)
        )
        shares = np.floor(held.reshape(len(sizes), -1).T * SHARE_UNITS / totals)
        evenness = shares * (SHARE_UNITS - shares)
        evenness[0] = 0
        return np.asarray(ideas[evenness[column[self._letters[ideas]]].sum(axis=1).argmax(axis=0)])

    def play(self, person: Person, exploring: Array) -> Iterator[tuple[Array, Array]]:
        """For each turn from the second: the words still unfound, and the chance that the turn finds each.

        `exploring` is the chance of exploring, by the number of greens.
        """
        length, count = self._places.shape
        groups = Groups(np.arange(count), np.array([0]), np.array([count]), np.zeros((length, 1), bool))
        guesses = np.array([person.opener])
        for turn in person.turns:
            words, starts, sizes, greens = groups = self._split(groups, guesses)
            if not len(words):
                return
            appeal = self._appeal[words]
            running, totals = appeal.cumsum(), np.add.reduceat(appeal, starts)
            picked = totals.cumsum() - totals + (turn.pick * totals).astype(np.int64)
            guesses, chances = words[running.searchsorted(picked, "right")], appeal / totals.repeat(sizes)
            explores = (turn.caution < exploring[greens.sum(axis=0)]) & (sizes > 1)
            if turn is not person.turns[-1] and explores.any():
                theirs = explores.repeat(sizes)
                guesses[explores] = self._most_telling(
                    words[theirs], sizes[explores], totals[explores], turn.ideas
                )
                chances[theirs] = words[theirs] == guesses[explores].repeat(sizes[explores])
            yield words, chances

    def finding_rates(self, people: Iterable[Person], exploring: Array, turns: int) -> Array:
        """[turn from the second, word] Of those who still seek the word, the share who find it.

        Adding up chances errs less than counting wins. It means nothing for a word that is no answer.
        """
        found, seeking = np.zeros((2, turns - 1, len(self._appeal)))
        for person in people:
            for turn, (words, chances) in enumerate(self.play(person, exploring)):
                np.add.at(found[turn], words, chances)
                np.add.at(seeking[turn], words, 1.0)
        return np.asarray(np.divide(found, seeking, out=np.ones_like(found), where=seeking > 0))
