"""A word list indexed for the solver, with a cost for each word that orders the solutions."""

import copy
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, get_args

import numpy as np
lazy import polars as pl

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array
from puzzlemill.letterboxed.board import SHORTEST_WORD, Board
from puzzlemill.letterboxed.difficulty import compute_word_eases
from puzzlemill.letterboxed.engine.chains import DEAD_END
from puzzlemill.letterboxed.engine.moves import (
    ANY_LETTER,
    BLOCKS_PER_STEP,
    LAST_BITS,
    LETTER_SETS,
    MOST_LETTERS,
    OFF_BOARD,
    Index,
    Moves,
    fill_index,
    list_moves,
)
from puzzlemill.letterboxed.settings import MOST_WORDS, Criterion
from puzzlemill.words.arrays import code_points
from puzzlemill.words.units import DOUBT_UNITS

# Each criterion has this many bits of a cost, enough for its sum over the longest chain.
_CRITERION_BITS = 20
_MOST_A_WORD = (2**_CRITERION_BITS - 1) // MOST_WORDS
# A chain's cost is under DEAD_END, and may be added to it.
assert 2 ** (_CRITERION_BITS * len(get_args(Criterion))) <= min(DEAD_END, 2**63 - DEAD_END)
assert limits.WORD_LETTERS.most <= _MOST_A_WORD


def spelled_with(letters: str) -> pl.Expr:
    return pl.col("word").str.contains(f"^[{letters}]+$") if letters else pl.lit(False)


class Lexicon:
    """Built from a frame of `word`, `zipf` and `confidence`. Its index covers the commonest letters only.

    Only the constructor, `words`, and `for_board` of a board that is not covered use polars. The frame is not
    pickled, so a single puzzle is solved without it.
    """

    def __init__(self, vocabulary: pl.DataFrame, order: Sequence[Criterion]) -> None:
        self._vocabulary: pl.DataFrame | None = vocabulary
        usable = vocabulary.filter(pl.col("word").str.len_chars() >= SHORTEST_WORD, pl.col("confidence") > 0)
        uses = np.bincount(code_points([usable["word"].str.join().item()]), minlength=1)
        commonest = np.argsort(-uses, kind="stable")[: min(MOST_LETTERS, np.count_nonzero(uses))]
        self.alphabet = "".join(map(chr, sorted(commonest)))
        self._covers_all = bool(np.count_nonzero(uses) <= MOST_LETTERS)
        doubled = pl.col("word").str.contains_any([letter * 2 for letter in self.alphabet] or ["\0"])
        kept = usable.filter(spelled_with(self.alphabet), ~doubled).sort("word")
        numbers = np.searchsorted(code_points([self.alphabet]), code_points([kept["word"].str.join().item()]))
        lengths = kept["word"].str.len_chars().to_numpy().astype(np.int64)
        zipfs, confidences = (kept[name].cast(pl.Float64).to_numpy() for name in ("zipf", "confidence"))
        self._index_words(numbers.astype(np.uint8), lengths, zipfs, confidences, order)
        self.words = kept["word"]

    def _index_words(
        self, letters: Array, lengths: Array, zipfs: Array, confidences: Array, order: Sequence[Criterion]
    ) -> None:
        """`letters` has the numbers of all the words' letters, concatenated. The rest have a value a word."""
        self._letters, self.lengths, self._zipfs, self.confidences = letters, lengths, zipfs, confidences
        self.order, self._ends = order, np.cumsum(lengths)
        self._text = code_points([self.alphabet])[letters].tobytes().decode("utf-32-le")
        self.doubts = np.rint(-np.log(confidences) * DOUBT_UNITS).astype(np.int64)
        rarity = np.rint((9 - zipfs) * 100).astype(np.int64)
        criteria = {"confidence": self.doubts, "common": rarity, "short": lengths}
        costs = np.zeros(len(lengths), np.int64)
        for criterion in order:
            costs = costs << _CRITERION_BITS | criteria[criterion].clip(0, _MOST_A_WORD)
        self.eases = compute_word_eases(lengths, zipfs, confidences)
        self.index = self._build_index(costs)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "words"} | {"_vocabulary": None}

    def select(
        self, indices: Array, order: Sequence[Criterion] | None = None, confidences: Array | None = None
    ) -> Lexicon:
        """The words at ascending `indices`. `confidences` has a value for each word of `self`."""
        lengths = self.lengths[indices]
        positions = np.arange(lengths.sum()) + np.repeat(self._ends[indices] - np.cumsum(lengths), lengths)
        selected = copy.copy(self)
        selected._index_words(
            self._letters[positions],
            lengths,
            self._zipfs[indices],
            (self.confidences if confidences is None else confidences)[indices],
            self.order if order is None else order,
        )
        return selected

    def get_words(self, indices: Array) -> list[str]:
        bounds = zip(self._ends[indices].tolist(), self.lengths[indices].tolist(), strict=True)
        return [self._text[end - length : end] for end, length in bounds]

    @cached_property
    def words(self) -> pl.Series:
        return pl.Series("word", self.get_words(np.arange(len(self))), pl.String)

    def find_words_with_prefix(self, prefix: str) -> Iterator[tuple[int, str]]:
        """Yield each word's index, and the word."""

        def get_word(index: int) -> str:
            return self._text[self._ends[index] - self.lengths[index] : self._ends[index]]

        for index in range(bisect_left(range(len(self)), prefix, key=get_word), len(self)):
            if not (word := get_word(index)).startswith(prefix):
                return
            yield index, word

    def count_distinct_letters(self) -> Array:
        """For each word."""
        counts: Array = np.bitwise_count(self.index.footprints >> LAST_BITS)
        return counts

    def _build_index(self, costs: Array) -> Index:
        size, letters, ends = len(self.alphabet), self._letters, self._ends
        # Pairs that straddle two words get a row too, which stays empty.
        paired = np.eye(size, dtype=bool)
        paired[letters[:-1], letters[1:]] = True
        paired = np.tril(paired | paired.T)
        row_of = np.where(paired, np.cumsum(paired).reshape(size, size) - 1, -1)
        index = Index(
            footprints=np.zeros(len(ends), np.int64),
            costs=costs,
            starts=np.searchsorted(letters[ends - self.lengths], np.arange(size + 1)),
            row_of=np.ascontiguousarray(np.maximum(row_of, row_of.T)),
            rows=np.zeros((paired.sum(), len(ends) // 64 + 1 + BLOCKS_PER_STEP), np.int64),
        )
        fill_index(letters, ends, index)
        return index

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {letter: number for number, letter in enumerate(self.alphabet)}

    def covers(self, board: Board) -> bool:
        return self._covers_all or all(letter in self.number_of for side in board for letter in side)

    def for_board(self, board: Board) -> Lexicon:
        """Itself or, for a board with a letter too rare for the index, a lexicon of that board's words."""
        if self.covers(board):
            return self
        assert self._vocabulary is not None
        return Lexicon(self._vocabulary.filter(spelled_with("".join(board))), self.order)

    def encode(self, boards: Sequence[Board]) -> Array:
        """Each letter's side on each board. A letter that is in no word is left out."""
        sides = [side for board in boards for side in board]
        sizes, points = np.fromiter(map(len, sides), np.int64), code_points(sides)
        side_counts = np.fromiter(map(len, boards), np.int64)
        board_of = np.repeat(np.repeat(np.arange(len(boards)), side_counts), sizes)
        alphabet = code_points([self.alphabet, "\U0010ffff"])
        numbers = np.searchsorted(alphabet, points)
        known = alphabet[numbers] == points
        side_of = np.full((len(boards), len(self.alphabet)), OFF_BOARD, np.int32)
        side_of[board_of[known], numbers[known]] = np.repeat(np.arange(len(sides)), sizes)[known]
        return side_of

    def make_moves(self) -> Moves:
        words, full_footprints, footprints, costs, picked = (np.empty(len(self), np.int64) for _ in range(5))
        spans = np.zeros((ANY_LETTER + 1, 2), np.int64)
        return Moves(
            words,
            full_footprints,
            footprints,
            costs,
            self.eases,
            spans,
            np.empty(MOST_LETTERS**2, np.int64),
            np.empty(self.index.rows.shape[1], np.int64),
            np.empty(2 * LETTER_SETS, np.uint32),
            np.empty(len(self), np.uint32),
            np.empty(len(self), np.uint32),
            np.empty((len(self) // 64 + 1, limits.BOARD_LETTERS.most), np.int64),
            picked,
        )

    def _find_playable(self, board: Board) -> Array:
        moves = self.make_moves()
        return moves.words[: list_moves(self.index, self.encode([board])[0], moves)]

    def playable(self, board: Board) -> list[str]:
        lexicon = self.for_board(board)
        return lexicon.get_words(lexicon._find_playable(board))

    def select_playable(self, board: Board) -> Lexicon:
        """A lexicon of the words that can be played on `board`, which it covers."""
        lexicon = self.for_board(board)
        selected = lexicon.select(lexicon._find_playable(board))
        selected._covers_all = True
        return selected
