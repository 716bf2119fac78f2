"""Compiling a quick command's kernels in another process, so that its first use is quick too."""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Literal

lazy import numpy as np
lazy import polars as pl

from puzzlemill.disk.hashes import kernel_folder
from puzzlemill.disk.paths import list_directory
from puzzlemill.kernels.threads import end_with
lazy from puzzlemill.letterboxed.engine.batches import Wanted, find_chains
lazy from puzzlemill.letterboxed.engine.lexicon import Lexicon
lazy from puzzlemill.wordle.game import Game, lay_out
lazy from puzzlemill.wordle.playing.analyzer import Analyzer
lazy from puzzlemill.wordle.strategies.least_guesses import Searcher


def _compiler(command: str) -> subprocess.Popen[bytes]:
    arguments = [sys.executable, "-P", "-m", __name__, str(os.getpid()), command]
    return subprocess.Popen(arguments, stderr=subprocess.DEVNULL)


def _is_compiled(module: str, kernel: str) -> bool:
    """Or never can be: what another process compiles reaches this one only through the cache."""
    folder = kernel_folder(f"puzzlemill.{module}")
    return not os.access(folder, os.R_OK | os.W_OK) or bool(list_directory(folder, f"*{kernel}.*kernel"))


_KERNELS = {
    "solve": ("letterboxed.engine.chains", ""),
    "search": ("wordle.engine.least_cost", "search_nodes"),
}


@contextmanager
def compiling_aside(work: Literal["solve", "search"]) -> Iterator[bool]:
    """Uses a second core while the words are prepared, and says if so. Leaving waits, unless by an error."""
    if (os.process_cpu_count() or 1) == 1 or _is_compiled(*_KERNELS[work]):
        yield False
        return
    with _compiler(work) as compiler:
        try:
            yield True
        except BaseException:
            compiler.kill()
            raise


@contextmanager
def warming_up() -> Iterator[Callable[[], None]]:
    """Gives a function that starts the work, unless it is done or under way. Leaving waits for its end."""
    with ExitStack() as stack:

        @cache
        def start() -> None:
            if not _is_compiled(*_KERNELS["search"]):
                # If it fails, `suggest` compiles for itself, so there is nothing to report.
                stack.enter_context(_compiler("suggest"))

        try:
            yield start
        except KeyboardInterrupt:
            stack.pop_all()  # it ends with this process
            raise


def _try_solve() -> None:
    words = pl.DataFrame({"word": ["one"], "zipf": 1.0, "confidence": 1.0})
    find_chains(Lexicon(words, []), [("o", "n", "e")], Wanted(1))


def _tiny_game() -> Game:
    return Game(["one"], ["one"], np.ones(1))


def try_ranking() -> None:
    """The kernels of `suggest` other than the search."""
    game = _tiny_game()
    node = Analyzer(game).get_position(()).node
    node.compute_entropies(node.compute_bounds()[0])


def _try_search() -> None:
    Searcher(lay_out(_tiny_game()), width=1, memo_mb=1).cost_under("one")


def _try_suggest() -> None:
    os.nice(10)
    try_ranking()
    _try_search()


if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    gc.disable()
    {"solve": _try_solve, "search": _try_search, "suggest": _try_suggest}[sys.argv[2]]()
    os._exit(0)  # all is written, and unloading the libraries takes a tenth of a second
