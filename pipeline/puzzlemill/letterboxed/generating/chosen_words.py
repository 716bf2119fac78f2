"""Boards for a solution that a puzzle maker chose."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.board import Board, check_chain
from puzzlemill.letterboxed.difficulty import Band, range_of
from puzzlemill.letterboxed.engine.batches import Wanted
from puzzlemill.letterboxed.engine.frames import Results, search
from puzzlemill.letterboxed.engine.lexicon import Lexicon, spelled_with
from puzzlemill.letterboxed.learning import overrule
from puzzlemill.letterboxed.settings import MOST_WORDS, SolvingSettings
from puzzlemill.letterboxed.solver import LIKELY, Solver
from puzzlemill.words.alphabet import is_word

# Four sides of three can be dealt in 15,400 ways, so every one is tried. Larger boards are slower to solve,
# and have too many deals, so they get a sample.
_USUAL_LETTERS, _SAMPLED_DEALS = 12, 200
_MOST_DEALING_STEPS = 500_000
_LISTED_RIVALS = 100


@dataclass(frozen=True)
class Made:
    """A board for a chosen solution. Other solutions are counted if they are likely, and the best listed."""

    sides: Board
    solution: list[str]
    difficulty: float | None
    shorter_count: int
    shorter: list[list[str]]
    rival_count: int  # as long as the chosen one
    rivals: list[list[str]]


def _neighbours(chain: Sequence[str], sides: int, size: int) -> dict[str, set[str]]:
    """The letters that each may not share a side with. The error says why the words can have no board."""
    if not 0 < len(chain) <= MOST_WORDS:
        raise InputError(f"a solution has 1 to {MOST_WORDS} words, not {len(chain)}")
    neighbours: dict[str, set[str]] = {letter: set() for letter in sorted("".join(chain))}
    for word in chain:
        if not is_word(word):
            raise InputError(f"{word!r} is not all letters")
        for letter, following in pairwise(word):
            if letter == following:
                raise InputError(f"{word!r} doubles {letter!r}, and a letter cannot follow itself")
            neighbours[letter].add(following)
            neighbours[following].add(letter)
    check_chain(chain, tuple(neighbours))
    if len(neighbours) != sides * size:
        raise InputError(
            f"they have {len(neighbours)} different letters, and {sides} sides of {size} need {sides * size}"
        )
    if set("".join(chain[:-1])) == neighbours.keys():
        raise InputError(f"every letter is used before {chain[-1]!r}, so the game would end there")
    for letter, others in neighbours.items():
        if len(neighbours) - len(others) < size:
            raise InputError(
                f"{letter!r} is next to {len(others)} of the other letters, so too few are left for its side"
            )
    return neighbours


def _every_deal(
    neighbours: dict[str, set[str]], sides: int, size: int, rng: random.Random
) -> Iterator[Board]:
    """Each way to deal the letters onto sides with no neighbours together, within a budget of steps."""
    letters = rng.sample(list(neighbours), len(neighbours))
    # The letters with most neighbours go first, so that dead ends show early.
    letters.sort(key=lambda letter: -len(neighbours[letter]))
    unfinished: list[Board] = [()]
    for _ in range(_MOST_DEALING_STEPS):
        if not unfinished:
            return
        board = unfinished.pop()
        if (dealt := sum(map(len, board))) == len(letters):
            yield board
            continue
        letter = letters[dealt]
        # Sides are alike until they have letters, so only the first empty one is tried.
        opened = (*board, "")[:sides]
        for place in rng.sample(range(len(opened)), len(opened)):
            if len(opened[place]) < size and neighbours[letter].isdisjoint(opened[place]):
                unfinished.append((*board[:place], opened[place] + letter, *board[place + 1 :]))
    raise TimeoutError(f"none was found in {_MOST_DEALING_STEPS:,} steps, though one may exist")


def deal_boards(chain: Sequence[str], seed: int, sides: int = 4, size: int = 3) -> list[Board]:
    """The different boards that the chain solves, shuffled. The error says why there is none."""
    rng, deals = random.Random(seed), list[Board]()
    why_none = f"{sides} sides of {size} cannot keep apart all the letters that these words put together"
    try:
        neighbours = _neighbours(chain, sides, size)
        if sides * size <= _USUAL_LETTERS:
            deals.extend(_every_deal(neighbours, sides, size, rng))
        else:
            # Deals found one after another are much alike, so each comes from a search of its own.
            for _ in range(_SAMPLED_DEALS):
                if not (deal := next(_every_deal(neighbours, sides, size, rng), None)):
                    break
                deals.append(deal)
    except (InputError, TimeoutError) as error:
        why_none = str(error)
    if not deals:
        raise InputError(f"no board for {' '.join(chain)}: {why_none}")
    deals = list({frozenset(map(frozenset, deal)): deal for deal in deals}.values())
    rng.shuffle(deals)
    return [tuple("".join(rng.sample(side, size)) for side in rng.sample(deal, sides)) for deal in deals]


def doubtful_words(chain: Sequence[str], vocabulary: pl.DataFrame) -> list[str]:
    likely = vocabulary.filter(pl.col("word").is_in(list(chain)), pl.col("confidence") >= LIKELY)["word"]
    return [word for word in dict.fromkeys(chain) if word not in likely]


def _searched(lexicon: Lexicon, boards: Mapping[int, Board], wanted: Wanted) -> Results:
    """A search that met a limit has counted nothing, which must not read as no rivals."""
    found = search(lexicon, boards, wanted)
    if refusal := found.boards["refusal"].drop_nulls().first():
        raise InputError(f"the boards are too large to count their other solutions: {refusal!s}")
    return found


def _best_first(
    boards: Mapping[int, Board], words: int, likely: Lexicon, every: Lexicon, solver: Solver
) -> Iterator[tuple[int, float | None]]:
    """Each board's number and difficulty. All words are slow to search, so that is done in growing lots."""
    merit = [-pl.col("words"), pl.col("count")]
    ranked = _searched(likely, boards, Wanted(words, 1)).boards.sort(merit).with_row_index("place", 1)
    # Boards that tie are in one lot.
    ranked = ranked.select("board", place=pl.min("place").over("words", "count"))
    for _, lot in ranked.group_by(pl.col("place").log(8).floor(), maintain_order=True):
        some = {number: boards[number] for number in lot["board"]}
        lot = lot.join(search(every, some, Wanted(words, 1)).boards, "board")
        summaries, _ = solver.solve(some)
        yield from ((n, summaries[n].difficulty) for n in lot.sort("place", *merit, "board")["board"])


def rank_boards(
    dealt: Sequence[Board],
    chain: list[str],
    vocabulary: pl.DataFrame,
    settings: SolvingSettings,
    band: Band | None = None,
) -> Iterator[Made]:
    """Best first: no shorter solution, then few rivals. Likely words decide, and doubtful ones break ties."""
    boards = dict(enumerate(dealt))
    vocabulary = vocabulary.filter(spelled_with("".join(chain)))
    known = vocabulary["word"], vocabulary["zipf"]
    certain = overrule(vocabulary, set(chain), set(), lambda words: words.replace_strict(*known, default=0.0))
    # A word that the dictionary lacks must count toward the difficulty; the others keep their confidence.
    playable = pl.concat([vocabulary.filter(pl.col("confidence") > 0), certain]).unique("word", keep="first")
    likely = Lexicon(certain.filter(pl.col("confidence") >= LIKELY), settings.order)
    settings = settings.model_copy(update={"keep": 1, "max_words": max(len(chain), settings.max_words)})

    def others(board: Board, words: int) -> tuple[int, list[list[str]]]:
        found = _searched(likely, {0: board}, Wanted(words, _LISTED_RIVALS + 1, min_words=words))
        listed = [other for other in found.chains["words"].to_list() if other != chain]
        return found.boards["count"].item() - (words == len(chain)), listed[:_LISTED_RIVALS]

    outside = []
    ranked = _best_first(
        boards, len(chain), likely, Lexicon(certain, []), Solver(Lexicon(playable, settings.order), settings)
    )
    for number, difficulty in ranked:
        if band and not band.holds(difficulty):
            outside.append(difficulty)
            continue
        board = boards[number]
        shorter = [others(board, words) for words in range(1, len(chain))]
        listed = [other for _, some in shorter for other in some][:_LISTED_RIVALS]
        yield Made(board, chain, difficulty, sum(n for n, _ in shorter), listed, *others(board, len(chain)))
    if len(outside) == len(boards):
        raise InputError(
            f"none of the {len(boards):,} boards for {' '.join(chain)} has that difficulty{range_of(outside)}"
        )
