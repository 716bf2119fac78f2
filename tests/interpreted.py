"""Differential queries with the JIT off, where lines can be traced and kernels patched.

`run_interpreted` calls a function of this module in a process with NUMBA_DISABLE_JIT=1. The brute force is
too slow there, so the caller passes its results in.
"""

import inspect
import linecache
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

from puzzlemill.checker.claims import CertificateError
from puzzlemill.wordle.certificates.writer import write_certificate
from puzzlemill.wordle.engine import least_cost, scan, subgame
from puzzlemill.wordle.engine.lanes import LANES
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.wordle.strategies.simulation import tree_frame
from tests.differential import compute_tree_cost, find_mismatches, generate_game

SEARCH_MODULES = (
    "bounds code_ranks groups least_cost refutations relaxation scan subgame supersets turn_limit"
)


def run_interpreted(function, *arguments):
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    request = pickle.dumps((function.__name__, arguments))
    return pickle.loads(
        subprocess.check_output([sys.executable, "-m", __name__], input=request, env=environment)
    )


def compare_small_game(seed, known_costs):
    game = generate_game(seed, (12, 26), (70, 140), 1 + (seed >= 1000))
    game = replace(game, max_guesses=2) if seed % 20 == 0 else game
    assert not list(find_mismatches(game, seed, 3, True, known_costs))


def list_kernel_lines():
    for name in SEARCH_MODULES.split():
        module = import_module(f"puzzlemill.wordle.engine.{name}")
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if (code := inspect.unwrap(function).__code__).co_filename == module.__file__:
                yield from (
                    (code.co_filename, n) for *_, n in code.co_lines() if n and n > code.co_firstlineno
                )


def find_unreached_lines(costs_by_seed):
    """The source of each line of the searches that these games' queries never execute."""
    unreached, monitoring = set(list_kernel_lines()), sys.monitoring
    monitoring.use_tool_id(monitoring.COVERAGE_ID, "lines")
    monitoring.register_callback(
        monitoring.COVERAGE_ID,
        monitoring.events.LINE,
        lambda code, line: unreached.discard((code.co_filename, line)) or monitoring.DISABLE,
    )
    monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)
    for seed, known_costs in costs_by_seed.items():
        subgame._NESTING = 1 + seed % 2 * 2  # with one level, a search runs out of subgames
        compare_small_game(seed, known_costs)
    return sorted((Path(file).stem, linecache.getline(file, line).strip()) for file, line in unreached)


def restore_padding_fault():
    """Fill a subgame's last block with copies of its last guess, and let scans list those lanes."""
    build_subgame = subgame.build_subgame

    def build_padded_subgame(game, scratch, memory, depth, members):
        # Values such as a larger subgame of an earlier search leaves behind.
        memory.slot_of[:] = len(game.numbers) - 1
        if len(members) <= len(memory.members):
            memory.game.codes[:] = np.arange(len(memory.game.codes))[:, None]
        if is_built := build_subgame(game, scratch, memory, depth, members):
            copy, count = memory.game, int(memory.game.in_play[0])
            for slot in range(count, min(-(-count // LANES) * LANES, len(copy.numbers))):
                copy.numbers[slot], copy.codes[:, slot] = copy.numbers[count - 1], copy.codes[:, count - 1]
        return is_built

    least_cost.build_subgame = build_padded_subgame
    scan.get_legal_lanes = lambda _game, scratch, depth, block: scratch.legal[depth, block]


def certify_with_padding_fault(game, opener):
    """The faulty search's cost for the opener, and the certificate that it writes for that, if any."""
    restore_padding_fault()
    Searcher.check_impossible = Searcher._check_cost = lambda *_: None  # these would catch the fault first
    layout = lay_out(game)
    thresholds = replace(layout.packed.thresholds, long_queue=2)
    layout = replace(layout, packed=replace(layout.packed, thresholds=thresholds))
    tree, certificate = next(Searcher(layout, memo_mb=1).trees([opener])), None
    with suppress(CertificateError):
        certificate = tree and write_certificate(
            layout, tree_frame(layout, tree, "optimal", opener), [opener], 1
        )
    return compute_tree_cost(layout, tree), certificate


if __name__ == "__main__":
    name, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(globals()[name](*arguments), sys.stdout.buffer)
