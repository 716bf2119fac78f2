"""The entry point to the engine's search for the legal guess of highest entropy."""

from puzzlemill.kernels.jit import Array, int64, kernel
from puzzlemill.wordle.engine.entropy import EntropyTables, find_max_entropy_guess
from puzzlemill.wordle.engine.groups import hash_position
from puzzlemill.wordle.engine.packed import PackedGame
from puzzlemill.wordle.engine.scratch import Scratch


@kernel
def search_max_entropy_guess(
    game: PackedGame, scratch: Scratch, tables: EntropyTables, members: Array
) -> int:
    depth = int64(0)
    key, check = hash_position(game, scratch, depth, members)
    return find_max_entropy_guess(game, scratch, tables, depth, members, key, check)
