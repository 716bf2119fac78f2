"""Sizes past which input is refused, before memory is taken."""

from typing import NamedTuple

from puzzlemill.contract.errors import InputError


class Limit(NamedTuple):
    what: str
    most: int

    def check(self, amount: int, subject: object) -> None:
        if amount > self.most:
            raise InputError(f"{subject}: {amount:,} is over the limit of {self.most:,} {self.what}")


FILE_BYTES = Limit("bytes in an input file", 512 * 2**20)
JSON_NESTING = Limit("levels of JSON nesting", 32)
SCRIPT_NESTING = Limit("levels of brackets in a script", 200)
PATTERN_SECONDS = Limit("seconds for a pattern, per million characters that it reads", 5)
SHEET_CELLS = Limit("cells in a sheet, from A1 to its last row and column with a value", 5_000_000)
LIST_ENTRIES = Limit("entries in a word list", 5_000_000)
WORD_LETTERS = Limit("letters in a word", 64)
GAME_GUESSES = Limit("guesses in a game", 1_000_000)
MATRIX_CELLS = Limit("cells in a feedback matrix", 10_000_000_000)
SEARCH_CELLS = Limit("matrix cells for depth and simulation", 2_000_000_000)
BOARDS = Limit("Wordle boards at once", 32)
OPENING_WORDS = Limit("words in a fixed opening", 10)
BOARD_LETTERS = Limit("letters on a board", 48)
CHAIN_STEPS = Limit("search steps on a board of over 16 letters", 2_000_000_000)
CHAIN_STATES = Limit("partial chains on a board of over 16 letters", 4_194_304)
SOLUTION_COUNT = Limit("solutions to one puzzle", 2**63 - 2)
