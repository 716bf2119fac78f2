"""`wordle_helper` and `puzzlemill filter`. Whatever is slow to import is imported only where it is needed."""

import argparse
import gc
import os
import re
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, NoReturn

from puzzlemill.cli.exits import fail, plain_errors, say
from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.locations import DEFAULT_CONFIG, find_config
from puzzlemill.wordle.playing.clues import (
    clue_from_positions,
    contradiction,
    join_clues,
    parse_clue,
    parse_guess,
)
from puzzlemill.wordle.rules import GREY, Clue, fits, illegal_guesses, legal_words
from puzzlemill.words.alphabet import Alphabet
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.config.loading import choose, load_config
lazy from puzzlemill.config.text import read_yaml
lazy from puzzlemill.quick.word_lists import load_word_lists
lazy from puzzlemill.wordle.playing.situation import rank_among
lazy from puzzlemill.words.sources.entries import read_default_entries

_NOT_IN_PLAIN_LISTS = re.compile(rb"[^A-Za-z'\r\n\x80-\xff-]")
_SPELLING_KEYS = ("language", "accents", "keep_letters", "replace", "alphabet")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        fail(message, 2)


def _parser(program: str) -> _Parser:
    parser = _Parser(
        program,
        description="Print the words that fit Wordle clues. Letters that are not green or yellow are grey. "
        "Words come from a pipe or redirected file, else from $DICT_FILE, else from the game's answers.",
        epilog=f"example: {program} -y 3 SLATE | {program} -g 14 -y 2 CAROM",
        # Given a width, argparse does not import shutil to find one.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    parser.add_argument(
        "guesses", nargs="+", metavar="GUESS", help="the word played, or whole clues such as slate:00100"
    )
    for flags in (("-g", "--green"), ("-y", "--yellow")):
        parser.add_argument(
            *flags, action="append", default=[], metavar="POSITIONS", help="from 1, like 14 or 1,10"
        )
    parser.add_argument("--rank", action="store_true", help="sort by how good a next guess each word is")
    modes = parser.add_mutually_exclusive_group()
    for mode in ("hard", "strict"):
        modes.add_argument(
            f"--{mode}",
            dest="mode",
            action="store_const",
            const=mode,
            help=f"warn of guesses that {mode} mode bars",
        )
    parser.add_argument(
        "--playable",
        action="store_true",
        help="print the words that the mode allows as the next guess instead",
    )
    parser.add_argument("--game", help="take its answers and its accents and tiles; by default the first")
    parser.add_argument("--language", help="take this language's rules for case and accents instead")
    parser.add_argument("--config", metavar="FILE", help="by default ./config.yaml, else the packaged one")
    return parser


def _spelling(options: argparse.Namespace) -> Spelling:
    """The game's, read from the config without checking the rest of it, which would take too long."""
    path = find_config(options.config)
    if options.language or (path == DEFAULT_CONFIG and not options.game):
        return Spelling(options.language or "en")
    try:
        text = path.read_bytes()
        # NULs are UTF-16's.
        if not options.game and not any(mark.encode() in text for mark in (*_SPELLING_KEYS, "\0")):
            return Spelling()
        config = read_yaml(text, path)
        games = config.get("wordle") or {"": {}}
        guesses = games[options.game or next(iter(games))].get("guesses")
        rules = (config.get("dictionaries") or {}).get(guesses, {})
        return Spelling(**{key: rules[key] for key in _SPELLING_KEYS if key in rules})
    except OSError, InputError, AttributeError, KeyError, TypeError:
        if not (options.game or options.config):
            # Another program's config.yaml is no reason to break a pipe.
            return Spelling()
    loaded = load_config(options.config)
    return loaded.dictionaries[
        loaded.wordle[choose(loaded.wordle, options.game, str(path), "game")].guesses
    ].spelling()


def _entries(file: BinaryIO, path: Path, spelling: Spelling) -> list[str]:
    """A plain list needs none of the readers, which take longer to import than it takes to filter."""
    data = file.read(limits.FILE_BYTES.most + 1)
    limits.FILE_BYTES.check(len(data), path)
    if path.suffix.lower() not in (".csv", ".tsv", ".dic") and not _NOT_IN_PLAIN_LISTS.search(data):
        limits.LIST_ENTRIES.check(data.count(b"\n"), path)
        text = data.decode(errors="replace")
        entries = text.split()
        sample = entries[:: len(entries) // 200 + 1]
        non_word_count = sum(not spelling.is_word(entry.removesuffix("'s")) for entry in sample)
        # Other encodings and byte-order marks are left to the readers.
        if "\ufffd" not in text and "\ufeff" not in text and 20 * non_word_count <= len(sample):
            return entries
    return read_default_entries(data, path, spelling)


def _given_entries(options: argparse.Namespace, spelling: Spelling) -> list[str] | None:
    """A terminal and /dev/null are both character devices, and neither gives words."""
    if sys.stdin and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode):
        return _entries(sys.stdin.buffer, Path("the input"), spelling)
    if options.game or not (name := os.environ.get("DICT_FILE")):
        return None
    try:
        with Path(name).open("rb") as file:
            return _entries(file, Path(name), spelling)
    except OSError as error:
        raise InputError(f"cannot read $DICT_FILE, {name}: {error.strerror}") from error


def _clues(options: argparse.Namespace, spelling: Spelling) -> list[Clue]:
    """Positions colour the one guess that has no feedback of its own."""
    texts = join_clues(options.guesses)
    has_positions = bool(options.green or options.yellow)
    if has_positions and sum(":" not in text for text in texts) != 1:
        raise InputError("--green and --yellow colour one guess; write any others like slate:00100")
    clues = [
        clue_from_positions(parse_guess(text, spelling), options.green, options.yellow, spelling.alphabet)
        if ":" not in text and (has_positions or len(texts) == 1)
        else parse_clue(text, spelling)
        for text in texts
    ]
    if len({len(clue.pattern) for clue in clues}) != 1:
        raise InputError("the guesses differ in length" if clues else "give the word that was played")
    if problem := contradiction(clues, spelling.alphabet):
        raise InputError(problem)
    return clues


def _words(entries: list[str], length: int, spelling: Spelling) -> set[str]:
    alphabet = spelling.alphabet
    if spelling.ascii_is_plain and not alphabet.declared:
        entries = [entry for entry in entries if len(entry) == length or not entry.isascii()]
    words = spelling.normalise_all(entries)
    tiled = zip(words, alphabet.tiles_of_each(words), strict=True)
    return {word for word, tiles in tiled if len(tiles) == length}


def _fitting(words: Iterable[str], clues: list[Clue], alphabet: Alphabet) -> list[str]:
    words = list(words)
    for clue in clues:
        shown = {letter for letter, colour in clue.tiles(alphabet) if colour != GREY}
        absent = set(alphabet.tiles(clue.guess)) - shown
        tiled = zip(words, alphabet.tiles_of_each(words), strict=True)
        words = [word for word, tiles in tiled if absent.isdisjoint(tiles) and shown.issubset(tiles)]
    return sorted(word for word in words if alphabet.is_word(word) and fits(word, clues, alphabet))


def _run(options: argparse.Namespace) -> None:
    spelling = _spelling(options)
    alphabet = spelling.alphabet
    clues, entries, game = _clues(options, spelling), _given_entries(options, spelling), None
    if entries is None:
        game = load_word_lists(options.config, options.game)
        parse_guess(clues[0].guess, spelling, game.length)
        weights, guesses = game.answer_weights, game.guesses
    else:
        weights = dict.fromkeys(_words(entries, len(clues[0].pattern), spelling), 1.0)
        guesses = list(weights)
    mode = options.mode or (game.mode if game else "normal")
    for guess in illegal_guesses(clues, mode, alphabet):
        say(f"{guess!r} was not legal in {mode} mode")
    words = answers = _fitting(weights, clues, alphabet)
    if options.playable:
        words = sorted(filter(alphabet.is_word, legal_words(guesses, clues, mode, alphabet)))
    if options.rank and answers:
        words = rank_among(words, answers, [weights[word] for word in answers], alphabet)
    sys.stdout.write("".join(spelling.upper(word) + "\n" for word in words))
    if entries == []:
        say("nothing fits: no words came in")
    elif not words:
        others = _fitting(game.guesses, clues, alphabet) if game else []
        example = f"; of the other legal guesses, {len(others):,} would, like {others[0]!r}" if others else ""
        say(f"nothing fits {' and '.join(map(str, clues))}{example}")


def main(arguments: list[str] | None = None, program: str = "wordle_helper") -> None:
    with plain_errors():
        _run(_parser(program).parse_intermixed_args(arguments))
    gc.freeze()  # spares the interpreter a last collection on its way out
