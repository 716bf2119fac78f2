"""The solver's results as polars frames."""

from collections.abc import Mapping

import polars as pl

from puzzlemill.letterboxed.board import Board
from puzzlemill.letterboxed.engine.frames import Results, tabulate_chains
from puzzlemill.letterboxed.schemas import PUZZLES
from puzzlemill.letterboxed.solver import Solver, Summary

# polars builds a Series for each Python list, so `best_solution` is passed as one string and split.
_SCHEMA = (
    {"board": pl.Int64}
    | {name: PUZZLES.schema[name] for name in Summary._fields}
    | {"best_solution": pl.String}
)


def solve_as_frames(solver: Solver, boards: Mapping[int, Board]) -> Results:
    summaries, result = solver.solve(boards)
    rows = [
        (number, *summary[:-1], " ".join(summary.best_solution or ()) or None)
        for number, summary in summaries.items()
    ]
    table = pl.DataFrame(rows, _SCHEMA, orient="row").with_columns(pl.col("best_solution").str.split(" "))
    return Results(table, tabulate_chains(result))
