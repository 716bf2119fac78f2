"""Solving boards, many or one: status, counts, difficulty, solutions, the one to type in, and tries."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.board import Board, check_chain
from puzzlemill.letterboxed.difficulty import compute_difficulty
from puzzlemill.letterboxed.engine.batches import Outcome, SearchResult, Wanted, search_boards
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.refusals import apply_refusals
from puzzlemill.letterboxed.settings import MOST_WORDS, SolvingSettings

LIKELY = 0.5
# No player would go on after so many refusals.
MOST_TRIES = 100


@dataclass(frozen=True)
class Solution:
    words: list[str]
    letter_count: int
    confidence: float
    perfect: bool


@dataclass(frozen=True)
class Solved:
    """The fields mean what the columns of `puzzles` do. Chains and their lengths include the words played."""

    sides: list[str]
    status: str
    fewest_words: int | None
    solution_count: int | None
    best_solution: list[str] | None
    best_confidence: float | None
    solutions: list[Solution]
    error: str | None = None
    difficulty: float | None = None
    why_unsolved: str | None = None


class Summary(NamedTuple):
    """A board's columns of `puzzles`. Words already played are not included."""

    status: str
    fewest_words: int | None
    solution_count: int | None
    error: str | None
    why_unsolved: str | None
    best_confidence: float | None
    difficulty: float | None
    best_solution: list[str] | None


def _summarise(outcome: Outcome, best: Outcome, no_chain: str) -> Summary:
    """`best` is the outcome of the search that found the chain to type in."""
    if outcome.words < 0:
        return Summary("too_large", None, None, outcome.refusal, None, None, None, None)
    if outcome.words == 0:
        reason = (
            f"no playable word holds {' or '.join(map(repr, outcome.unheld))}" if outcome.unheld else no_chain
        )
        return Summary("unsolved", None, 0, None, reason, None, None, None)
    best_fields = best.best_confidence, compute_difficulty(best.ease), best.best_chain
    return Summary("solved", outcome.words, outcome.chain_count, None, None, *best_fields)


class Solver:
    """Boards are keyed by number. With `played`, results are of the words still to play."""

    def __init__(self, lexicon: Lexicon, settings: SolvingSettings) -> None:
        """`lexicon` is in the `order` of `settings`."""
        self.lexicon, self._settings = lexicon, settings
        self._by_confidence: dict[tuple[float, int | None], Lexicon] = {}

    def solve(
        self, boards: Mapping[int, Board], played: Sequence[str] = ()
    ) -> tuple[dict[int, Summary], SearchResult]:
        wanted = Wanted(self._settings.max_words, self._settings.keep, played)
        result = search_boards(self.lexicon, boards, wanted)
        best = result.outcomes | self._find_likely_alternatives(result.outcomes, boards, played)
        no_chain = f"no chain within max_words ({wanted.max_words}) uses every letter"
        return {n: _summarise(outcome, best[n], no_chain) for n, outcome in result.outcomes.items()}, result

    def solve_in(
        self, words: int, boards: Mapping[int, Board], played: Sequence[str] = ()
    ) -> tuple[dict[int, Summary], SearchResult]:
        """The chains that win with their last of so many more words, whether or not fewer would do."""
        result = search_boards(self.lexicon, boards, Wanted(words, self._settings.keep, played, words))
        total = words + len(played)
        no_chain = f"no chain of exactly {total} word{'s' * (total > 1)} uses every letter"
        return {n: _summarise(outcome, outcome, no_chain) for n, outcome in result.outcomes.items()}, result

    def _search_by_confidence(
        self,
        boards: Mapping[int, Board],
        wanted: Wanted,
        min_confidence: float,
        letter_limit: int | None = None,
    ) -> dict[int, Outcome]:
        """Likeliest first, among words with `min_confidence` and fewer distinct letters than the limit."""

        def select_words(lexicon: Lexicon) -> Lexicon:
            is_kept = lexicon.confidences >= min_confidence
            if letter_limit:
                is_kept &= lexicon.count_distinct_letters() < letter_limit
            return lexicon.select(np.flatnonzero(is_kept), ["confidence", "common", "short"])

        # Indexing the whole lexicon again pays only for several boards.
        covered = {n: board for n, board in boards.items() if len(boards) > 1 and self.lexicon.covers(board)}
        outcomes = {}
        if covered:
            if (key := (min_confidence, letter_limit)) not in self._by_confidence:
                self._by_confidence[key] = select_words(self.lexicon)
            outcomes = search_boards(self._by_confidence[key], covered, wanted).outcomes
        for number in boards.keys() - covered.keys():
            lexicon = select_words(self.lexicon.select_playable(boards[number]))
            outcomes |= search_boards(lexicon, {number: boards[number]}, wanted).outcomes
        return outcomes

    def _find_likely_alternatives(
        self, outcomes: dict[int, Outcome], boards: Mapping[int, Board], played: Sequence[str]
    ) -> dict[int, Outcome]:
        """For boards whose fewest-word solutions are all doubtful, the likeliest with a word more."""
        settings = self._settings

        def is_lone_word(outcome: Outcome) -> bool:
            return outcome.words + len(played) == 1

        def select_doubtful(outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
            return {
                number: outcome
                for number, outcome in outcomes.items()
                if 0 < outcome.words < settings.max_words
                and outcome.best_confidence
                < (settings.lone_word_doubtful_below if is_lone_word(outcome) else settings.doubtful_below)
            }

        doubtful = select_doubtful(outcomes)
        if doubtful and settings.order[:1] != ["confidence"]:
            suspects = {number: boards[number] for number in doubtful}
            doubtful = select_doubtful(
                self._search_by_confidence(suspects, Wanted(settings.max_words, 1, played), 0)
            )
        # A shorter solution with a needless word added is no alternative to it. So lone words are left out
        # of the search, and elsewhere the longer chain must be the likelier.
        groups: dict[tuple[int, int | None], dict[int, Board]] = defaultdict(dict)
        for number, outcome in doubtful.items():
            letter_limit = len(set("".join(boards[number]))) if is_lone_word(outcome) else None
            groups[outcome.words + 1, letter_limit][number] = boards[number]
        alternatives = {}
        for (words, letter_limit), suspects in groups.items():
            # A chain is no likelier than any of its words.
            found = self._search_by_confidence(
                suspects, Wanted(words, 1, played, words), LIKELY, letter_limit
            )
            for number, longer in found.items():
                to_beat = 0 if letter_limit else doubtful[number].best_confidence
                if longer.best_confidence >= LIKELY and longer.best_confidence > to_beat:
                    alternatives[number] = longer
        return alternatives


def _build_solved(
    board: Board, played: Sequence[str], summaries: dict[int, Summary], result: SearchResult
) -> Solved:
    solutions, summary, played_letters = [], summaries[0], len("".join(played))
    fewest_words = summary.fewest_words and summary.fewest_words + len(played)
    perfect_count = len("".join(board)) + (fewest_words or 0) - 1
    for _, chains in result.batches:
        letter_counts = (chains.sum_per_chain(chains.lexicon.lengths) + played_letters).tolist()
        rows = zip(chains.list_chains(), letter_counts, chains.confidences.tolist(), strict=True)
        solutions += [
            Solution([*played, *words], count, confidence, count == perfect_count)
            for words, count, confidence in rows
        ]
    best_solution = summary.best_solution and [*played, *summary.best_solution]
    summary = summary._replace(fewest_words=fewest_words, best_solution=best_solution)
    return Solved(sides=list(board), solutions=solutions, **summary._asdict())


def solve_one(
    board: Board,
    lexicon: Lexicon,
    settings: SolvingSettings,
    reject: Sequence[str] = (),
    played: Sequence[str] = (),
    words: int | None = None,
) -> Solved:
    """After words already played, `max_words` counts those still to play.

    With `words`, the solutions are the chains of that length, but `fewest_words` is still the fewest.
    """
    check_chain(played, board)
    if both := [word for word in played if word in reject]:
        raise InputError(f"{both[0]!r} is both played and rejected")
    letters, so_far = "".join(board), "".join(played)
    if set(so_far) == set(letters):
        if words not in (None, len(played)):
            raise InputError(f"the words played already win, so there is no chain of {words}")
        won = Solution(list(played), len(so_far), 1.0, len(so_far) == len(letters) + len(played) - 1)
        return Solved(list(board), "solved", len(played), 1, list(played), 1.0, [won])
    if words is not None and not len(played) < words <= len(played) + MOST_WORDS:
        raise InputError(f"words: give {len(played) + 1} to {len(played) + MOST_WORDS}, not {words}")
    usable = apply_refusals(lexicon.select_playable(board), reject) if reject else lexicon
    if words is None:
        return _build_solved(board, played, *Solver(usable, settings).solve({0: board}, played))
    to_play = words - len(played)
    solver = Solver(usable, settings.model_copy(update={"max_words": max(to_play, settings.max_words)}))
    shortest = _build_solved(board, played, *solver.solve({0: board}, played))
    exact = _build_solved(board, played, *solver.solve_in(to_play, {0: board}, played))
    return replace(exact, fewest_words=shortest.fewest_words, difficulty=shortest.difficulty)


def count_tries(
    board: Board, accepted: Collection[str], lexicon: Lexicon, settings: SolvingSettings
) -> int | None:
    """Type the best solution up to its first refused word, reject that, and start again. None if no win."""
    settings = settings.model_copy(update={"keep": 1})
    lexicon = lexicon.select_playable(board)
    winners = lexicon.select(np.flatnonzero([word in accepted for word in lexicon.playable(board)]))
    if solve_one(board, winners, settings).status != "solved":
        return None
    refused: list[str] = []
    while len(refused) <= MOST_TRIES:
        best = solve_one(board, lexicon, settings, refused).best_solution
        if best is None:
            return None
        word = next((word for word in best if word not in accepted), None)
        if word is None:
            return len(refused)
        refused.append(word)
    return None
