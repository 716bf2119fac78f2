"""New puzzles, each built around a chain of common words."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise

import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.board import SHORTEST_WORD, Board
from puzzlemill.letterboxed.difficulty import BANDS, Band, range_of
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.letterboxed.solver import Solver

_COMMON_WORDS = 20_000
_ATTEMPTS = 200_000
# A band is given up after so many boards in a row outside it.
_MISSES, _BOARDS_A_BATCH = 5_000, 100


def _deal_sides(chain: list[str], sides: int, size: int, rng: random.Random) -> Board | None:
    """Put each letter on a side where it has no neighbour from the chain, if luck allows."""
    adjacent = {pair for word in chain for pair in (*pairwise(word), *pairwise(word[::-1]))}
    letters = sorted(set("".join(chain)))
    rng.shuffle(letters)
    board = [""] * sides
    for letter in letters:
        free = [
            i
            for i, side in enumerate(board)
            if len(side) < size and not any((letter, o) in adjacent for o in side)
        ]
        if not free:
            return None
        board[rng.choice(free)] += letter
    return tuple(board)


def generate(
    vocabulary: pl.DataFrame,
    seed: int,
    words: int = 2,
    sides: int = 4,
    size: int = 3,
    band: Band | None = None,
) -> Iterator[tuple[Board, list[str]]]:
    """Distinct boards without end, each with a solution of so many words, drawn to suit the band."""
    long_enough = vocabulary.filter(pl.col("word").str.len_chars() >= SHORTEST_WORD, pl.col("confidence") > 0)
    likely = long_enough.filter(pl.col("confidence") >= pl.col("confidence").quantile(0.75).clip(0, 0.9))
    common = likely.sort("zipf", "word", descending=[True, False])
    if band and words == 1:
        # So few words fill a board alone that all are needed, and drawing among the others takes minutes.
        common = common.filter(pl.col("word").str.split("").list.n_unique() == sides * size)
    # Common words seldom make a hard puzzle.
    if not band or band.least < BANDS["hard"].least:
        common = common.head(_COMMON_WORDS)
    pool = [word for word in common["word"] if all(a != b for a, b in pairwise(word))]
    starting = defaultdict(list)
    for word in pool:
        starting[word[0]].append(word)
    rng, seen, failures = random.Random(seed), set(), 0
    while pool and failures < _ATTEMPTS:
        chain = [rng.choice(pool)]
        while len(chain) < words and starting[chain[-1][-1]]:
            chain.append(rng.choice(starting[chain[-1][-1]]))
        failures += 1
        if len(chain) == words and len(set("".join(chain))) == sides * size > len(set("".join(chain[:-1]))):
            board = _deal_sides(chain, sides, size, rng)
            if board and (key := frozenset(map(frozenset, board))) not in seen:
                seen.add(key)
                failures = 0
                yield board, chain
    raise InputError(
        f"common words make only {len(seen):,} different {words}-word puzzles of {sides * size} letters"
    )


def generate_within(
    band: Band, drawn: Iterator[tuple[Board, list[str]]], vocabulary: pl.DataFrame, settings: SolvingSettings
) -> Iterator[tuple[Board, list[str], float]]:
    """Those of the boards drawn whose difficulty is in the band, with it."""
    solver = Solver(Lexicon(vocabulary, settings.order), settings.model_copy(update={"keep": 1}))
    misses: list[float | None] = []
    while len(misses) < _MISSES:
        batch: list[tuple[Board, list[str]]] = []
        exhausted = None
        try:
            batch.extend(islice(drawn, _BOARDS_A_BATCH))
        except InputError as error:
            exhausted = error
        summaries, _ = solver.solve({number: board for number, (board, _) in enumerate(batch)})
        for number, (board, chain) in enumerate(batch):
            difficulty = summaries[number].difficulty
            if difficulty is not None and band.holds(difficulty):
                misses.clear()
                yield board, chain, difficulty
            else:
                misses.append(difficulty)
        if exhausted:
            raise InputError(f"{exhausted}, and too few of them have that difficulty")
    raise InputError(f"none of {len(misses):,} boards had that difficulty{range_of(misses)}")
