"""Running the kernels over many boards."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array
from puzzlemill.letterboxed.board import Board
from puzzlemill.letterboxed.engine.best_chains import WORDS
from puzzlemill.letterboxed.engine.chains import (
    ONE_WORD,
    OUT_OF_DIGITS,
    OUT_OF_STATES,
    OUT_OF_STEPS,
    OUTCOME,
    STATE,
    Goal,
    Graph,
    solve_boards,
)
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.engine.moves import ANY_LETTER, LAST_BITS, UNKNOWN_LETTER
from puzzlemill.letterboxed.settings import MOST_WORDS
from puzzlemill.words.units import DOUBT_UNITS

ALWAYS_SOLVED_LETTERS = 16
# Unless `keep` is set, so many chains of one or two words are listed, and so many longer ones.
_KEPT_SHORT, KEPT_LONG = 10_000, 100
_MOST_LISTED = 200_000
_INITIAL_SLOTS = 8192
_TOO_MANY_LETTERS = -4
assert ONE_WORD * (MOST_WORDS + 1) < 2**63
_REFUSALS = {
    code: f"over the limit of {limit.most:,} {limit.what}"
    for code, limit in (
        (OUT_OF_STEPS, limits.CHAIN_STEPS),
        (OUT_OF_STATES, limits.CHAIN_STATES),
        (OUT_OF_DIGITS, limits.SOLUTION_COUNT),
        (_TOO_MANY_LETTERS, limits.BOARD_LETTERS),
    )
}


class TooManyChainsError(Exception):
    """With no `keep`, so many boards already have more chains than memory should hold at once."""

    def __init__(self, boards: int) -> None:
        self.boards = boards


class Wanted(NamedTuple):
    """The chains with the fewest words, from `min_words` to `max_words`, that finish those `played`."""

    max_words: int
    keep: int | None = None
    played: Sequence[str] = ()
    min_words: int = 1


class Outcome(NamedTuple):
    """Of one board's search."""

    words: int  # in each chain; 0 if there is none, and negative if a limit stopped the search
    chain_count: int = 0
    ease: float = 0.0  # summed over all the chains
    unheld: str | None = None  # the letters that are in no playable word
    best_chain: list[str] | None = None
    best_confidence: float = 0.0

    @property
    def refusal(self) -> str | None:
        return _REFUSALS.get(self.words)


@dataclass(frozen=True)
class Chains:
    lexicon: Lexicon
    outcomes: Array  # [board]
    words: Array  # those of every stored chain, run together, best chain first

    @cached_property
    def offsets(self) -> Array:
        """Where each chain starts in `words`, and one more at the end."""
        return np.concatenate([[0], np.cumsum(np.repeat(self.outcomes["words"], self.outcomes["stored"]))])

    def sum_per_chain(self, word_values: Array) -> Array:
        running: Array = np.concatenate([[0], np.cumsum(word_values[self.words])])[self.offsets]
        return running[1:] - running[:-1]

    @cached_property
    def confidences(self) -> Array:
        confidences: Array = np.exp(-self.sum_per_chain(self.lexicon.doubts) / DOUBT_UNITS)
        return confidences

    def list_chains(self) -> list[list[str]]:
        words = self.lexicon.get_words(self.words)
        return [words[start:stop] for start, stop in pairwise(self.offsets.tolist())]

    def list_outcomes(self, boards: Sequence[Board], played: Sequence[str]) -> list[Outcome]:
        stored = self.outcomes["stored"]
        best_indices = (np.cumsum(stored) - stored)[stored > 0]
        is_best = np.zeros(len(self.confidences), bool)
        is_best[best_indices] = True
        best_words = iter(self.lexicon.get_words(self.words[np.repeat(is_best, np.diff(self.offsets))]))
        best_confidences = iter(self.confidences[best_indices].tolist())
        rows = zip(
            self.outcomes[["words", "count", "ease"]].tolist(), self.unheld(boards, played), strict=True
        )
        return [
            Outcome(words, count, ease, unheld, list(islice(best_words, words)), next(best_confidences))
            if words > 0
            else Outcome(words, unheld=unheld)
            for (words, count, ease), unheld in rows
        ]

    def unheld(self, boards: Sequence[Board], played: Sequence[str]) -> list[str | None]:
        """For each unsolved board, the letters that are in no playable word."""

        def lacking(board: Board, held: int) -> str:
            letters = (letter for bit, letter in enumerate(self.lexicon.alphabet) if held >> bit & 1)
            return "".join(sorted(set("".join(board)).difference(letters, *played)))

        outcomes = zip(boards, self.outcomes[["words", "letters", "held"]].tolist(), strict=True)
        return [
            lacking(board, held >> LAST_BITS) if not words and held.bit_count() < letters else None
            for board, (words, letters, held) in outcomes
        ]


def _most_states(letters: int, layers: int) -> int:
    """Each set of letters with each of them last, and the empty chain."""
    return letters * (1 << letters - 1) * layers + 1


assert _most_states(ALWAYS_SOLVED_LETTERS, MOST_WORDS) <= limits.CHAIN_STATES.most


def _make_graph(letters: int, wanted: Wanted) -> Graph:
    """Room for every footprint on a small board, and for the limit on a large one."""
    counts_words = wanted.min_words > 1
    states = min(_most_states(letters, wanted.max_words if counts_words else 1), limits.CHAIN_STATES.most)
    return Graph(
        states=np.empty(states, STATE),
        slots=np.zeros(2 << (states - 1).bit_length(), np.int64),
        slot_count=np.zeros(1, np.int64),
        base=np.ones(1, np.int64),
        layers=np.zeros(wanted.max_words + 2, np.int64),
        root=np.zeros(1, np.int64),
        path=np.zeros((wanted.max_words, 3), np.int64),
        per_word=ONE_WORD if counts_words else 0,
    )


def find_chains(lexicon: Lexicon, boards: Sequence[Board], wanted: Wanted) -> Chains:
    """The boards have equally many letters, and `lexicon.for_board` has been asked for each."""
    max_words, keep, played, min_words = wanted
    letters, used = sum(map(len, boards[0])), set("".join(played))
    max_steps = limits.CHAIN_STEPS.most if letters > ALWAYS_SOLVED_LETTERS else 2**62
    goal = Goal(min_words, max_words, keep or _KEPT_SHORT, keep or KEPT_LONG, max_steps, _INITIAL_SLOTS)
    numbers = [lexicon.number_of[letter] for letter in used if letter in lexicon.number_of]
    last = lexicon.number_of.get(played[-1][-1], UNKNOWN_LETTER) if played else ANY_LETTER
    begun = np.array([sum(1 << number + LAST_BITS for number in numbers) | last])
    side_of, outcomes = lexicon.encode(boards), np.zeros(len(boards), OUTCOME)
    # A letter that was played, but is in no word of ours, needs no bit.
    outcomes["letters"] = letters - (len(used) - len(numbers))
    moves, graph = lexicon.make_moves(), _make_graph(letters, wanted)
    chains = np.empty((goal.keep_short + min(len(boards) * 100, 50_000), WORDS + max_words), np.int64)
    words, done = [], 0
    while done < len(outcomes):
        rest = outcomes[done:]
        count = solve_boards(lexicon.index, side_of[done:], begun, goal, moves, graph, rest, chains)
        sizes = np.repeat(rest["words"][:count], rest["stored"][:count])
        words.append(chains[: len(sizes), WORDS:][np.arange(max_words) < sizes[:, None]])
        done += count
        if not keep and len(boards) > 1 and outcomes["stored"].sum() > _MOST_LISTED:
            raise TooManyChainsError(done)
    return Chains(lexicon, outcomes, np.concatenate(words))


class SearchResult(NamedTuple):
    outcomes: dict[int, Outcome]  # by board number
    batches: list[tuple[list[int], Chains]]  # the chains, with the numbers of their boards


def search_boards(lexicon: Lexicon, boards: Mapping[int, Board], wanted: Wanted) -> SearchResult:
    """`boards` maps numbers to boards of any sizes and letters."""
    groups: dict[tuple[int, int], list[int]] = defaultdict(list)
    result = SearchResult({}, [])
    for number, board in boards.items():
        letters = sum(map(len, board))
        if letters > limits.BOARD_LETTERS.most:
            result.outcomes[number] = Outcome(_TOO_MANY_LETTERS)
        else:
            groups[letters, -1 if lexicon.covers(board) else number].append(number)
    for numbers in groups.values():
        batch = [boards[number] for number in numbers]
        chains = find_chains(lexicon.for_board(batch[0]), batch, wanted)
        result.outcomes.update(zip(numbers, chains.list_outcomes(batch, wanted.played), strict=True))
        result.batches.append((numbers, chains))
    return result
