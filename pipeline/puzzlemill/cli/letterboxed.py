"""`solve` and `generate`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any
lazy import random

import typer

from puzzlemill.cli.display import show_json, show_table
from puzzlemill.cli.exits import fail, say
from puzzlemill.cli.options import ArchiveName, AsJson, ConfigFile
from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import log_warning
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import path_exists
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.cli.warm_up import compiling_aside
lazy from puzzlemill.letterboxed.board import parse_board
lazy from puzzlemill.letterboxed.difficulty import band_name, parse_band
lazy from puzzlemill.letterboxed.generating import chosen_words, common_words
lazy from puzzlemill.letterboxed.generating.chosen_words import Made
lazy from puzzlemill.quick.letterboxed import load_archive
lazy from puzzlemill.quick.on_demand import OnDemand

_WORD_OPTIONS = ("--played", "--reject", "--solution")
_SHOWN_RIVALS = 10
# The game prints a solution as BLOG - GRANDIOSITY.
_BETWEEN_WORDS = re.compile(r"[\s,\-–—→]+")


def spread_word_options(arguments: list[str]) -> list[str]:
    """Let `--played a b` mean `--played a --played b`. A board among the words is told by its separators."""
    spread: list[str] = []
    option = None
    for argument in arguments:
        if option and argument != "--" and _BETWEEN_WORDS.fullmatch(argument):
            continue
        if argument.startswith("-") or not argument.replace(",", "").isalpha():
            option = argument if argument in _WORD_OPTIONS else None
        elif option and spread[-1] != option:
            spread.append(option)
        spread.append(argument)
    return spread


def _typed_words(typed: list[str] | None, spelling: Spelling) -> list[str]:
    return _BETWEEN_WORDS.sub(" ", spelling.on_board(" ".join(typed or []))).split()


def _take_puzzle(options: list[list[str]], spelling: Spelling) -> list[str]:
    """A puzzle that is all letters, such as `today`, ends up among the words of the option before it."""

    def is_puzzle(tail: list[str]) -> bool:
        with suppress(InputError):
            return bool(parse_board(" ".join(tail), spelling))
        return len(tail) == 1 and (tail[0].lower() == "today" or path_exists(tail[0]))

    found = [(words, n) for words in options for n in (1, 4) if len(words) > n and is_puzzle(words[-n:])]
    if len(found) != 1:
        raise InputError(
            "name one puzzle, best before the options: a board such as yob-trd-als-ing, or a date"
        )
    words, count = found[0]
    words[:], puzzle = words[:-count], words[-count:]
    return puzzle


def _percent(confidence: float) -> str:
    """Only what is known reads 100%."""
    return f"{min(confidence, 0.999):.1%}" if confidence < 1 else "100%"


def solve(
    board: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PUZZLE", help="A board such as yob-trd-als-ing, a date of the archive, or a file."
        ),
    ] = None,
    reject: Annotated[
        list[str] | None, typer.Option(metavar="WORD...", help="Words that the game refused.")
    ] = None,
    played: Annotated[list[str] | None, typer.Option(metavar="WORD...", help="Finish this chain.")] = None,
    hint: Annotated[
        bool, typer.Option("--hint", help="Give only each word's first letter and length.")
    ] = False,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="Solutions to show; JSON has all that are kept.")
    ] = 20,
    max_words: Annotated[
        int | None, typer.Option(min=1, max=6, metavar="N", help="By default the archive's.")
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="List chains of so many words, even if fewer will do."),
    ] = None,
    archive: ArchiveName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Solve one Letter Boxed puzzle."""
    with compiling_aside("solve"):
        loaded = load_archive(config, archive)
        settings, spelling = loaded.settings, loaded.spelling
        puzzle = loaded.find_puzzle(" ".join(board or _take_puzzle([reject or [], played or []], spelling)))
    if puzzle.date or puzzle.words:
        own = puzzle.words and settings.use_puzzle_dictionary
        say(f"{puzzle.date or ''} {puzzle.written}".strip() + (", with its own word list" if own else ""))
    refused, begun = _typed_words(reject, spelling), _typed_words(played, spelling)
    solved = loaded.solve(puzzle, refused, begun, words, max_words)
    to_play = (solved.best_solution or [])[len(begun) :]
    if as_json:
        hints = [{"first_letter": word[0], "length": len(word)} for word in to_play]
        show_json(
            {"status": solved.status, "fewest_words": solved.fewest_words, "hint": hints}
            if hint
            else asdict(solved)
        )
    if solved.best_solution is None:
        may_be_longer = "max_words" in str(solved.why_unsolved) and (max_words or settings.max_words) < 6
        fail(
            f"no solution: {solved.why_unsolved or solved.error}"
            + "; try a higher --max-words" * may_be_longer,
            1,
        )
    if as_json:
        return
    if hint:
        print(" ".join([*begun, *(f"{word[0]}{'·' * (len(word) - 1)} ({len(word)})" for word in to_play)]))
        return
    print(" ".join(solved.best_solution))
    if not words and len(solved.best_solution) != solved.fewest_words:
        print("The game is unlikely to accept any shorter solution.")
    if solved.difficulty is not None and not begun:
        print(f"Difficulty {solved.difficulty:.1f}, {band_name(solved.difficulty)}.")
    if words in (None, solved.fewest_words):
        print(f"\n{solved.solution_count:,} with the fewest words, {solved.fewest_words}:")
    else:
        print(f"\n{solved.solution_count:,} with {words} words, where {solved.fewest_words} will do:")
    rows = [
        (s.words, _percent(s.confidence), s.letter_count, "perfect" * s.perfect)
        for s in solved.solutions[:top]
    ]
    show_table(("words", "confidence", "letters", ""), rows)


def _describe(made: Made) -> str:
    def some(count: int, chains: list[list[str]]) -> str:
        shown = ", ".join(" ".join(chain) for chain in chains[:_SHOWN_RIVALS])
        return f"{count:,} ({shown}{', …' * (count > _SHOWN_RIVALS)})" if count else "none"

    rated = "" if made.difficulty is None else f"difficulty {made.difficulty:.1f}; "
    return (
        f"{rated}likely shorter solutions: {some(made.shorter_count, made.shorter)}; "
        f"likely rivals: {some(made.rival_count, made.rivals)}"
    )


def _show_made(boards: list[Made], as_json: bool) -> None:
    """Only the boards go to stdout, so that it can be an archive."""
    if as_json:
        show_json([asdict(made) for made in boards])
        return
    for made in boards:
        print("-".join(made.sides), flush=True)
        say(_describe(made))


def generate(
    count: Annotated[int, typer.Option("--count", "-n", min=1, metavar="N", help="Puzzles to make.")] = 1,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The same seed and words give the same puzzles.")
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(min=1, max=6, metavar="N", help="Words in the intended solution; by default 2."),
    ] = None,
    solution: Annotated[
        list[str] | None, typer.Option(metavar="WORD...", help="Make boards for these words, best first.")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="BAND", help="easy, medium, hard, or a range such as 8-9.5.")
    ] = None,
    sides: Annotated[int, typer.Option(min=2, metavar="N", help="Sides of the board.")] = 4,
    side_letters: Annotated[int, typer.Option(min=1, metavar="N", help="Letters on each.")] = 3,
    archive: ArchiveName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Make solvable Letter Boxed puzzles from common words, or your own. JSON has their solutions."""
    limits.BOARD_LETTERS.check(sides * side_letters, "the board is too large")
    band = None if difficulty is None else parse_band(difficulty)
    source = OnDemand(config)
    settings, spelling = source.archive(archive)
    chain = _typed_words(solution, spelling)
    if solution and words not in (None, len(chain)):
        raise InputError(f"--words is {words}, but --solution has {len(chain)}")
    is_seeded, seed = seed is not None, random.randrange(10**6) if seed is None else seed
    boards = chosen_words.deal_boards(chain, seed, sides, side_letters) if solution else []
    if not is_seeded:
        say(f"seed {seed}")
    vocabulary, solving = source.vocabulary(settings), settings.solving()
    if solution:
        for word in chosen_words.doubtful_words(chain, vocabulary):
            log_warning("doubtful-word", f"by the dictionary, the game is unlikely to accept {word!r}")
        made = list(islice(chosen_words.rank_boards(boards, chain, vocabulary, solving, band), count))
        if len(made) < count:
            say(f"found only {len(made):,} such board{'s' * (len(made) > 1)}")
        _show_made(made, as_json)
        return
    drawn = common_words.generate(vocabulary, seed, words or 2, sides, side_letters, band)
    puzzles: Iterator[dict[str, Any]] = ({"sides": board, "solution": built_on} for board, built_on in drawn)
    if band:
        within = common_words.generate_within(band, drawn, vocabulary, solving)
        puzzles = (dict(zip(("sides", "solution", "difficulty"), rated, strict=True)) for rated in within)
    if as_json:
        show_json(list(islice(puzzles, count)))
    else:
        for puzzle in islice(puzzles, count):
            print("-".join(puzzle["sides"]))
