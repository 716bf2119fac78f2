"""The table of a certificate."""

import polars as pl

from puzzlemill.contract.tables import Table, unsummarised

CERTIFICATE = Table(
    "certificate",
    "claim of the verdict's [certificate](certificates.md)",
    {
        "claim": (pl.Int32, "its number, ascending"),
        "parent": (
            pl.Int32,
            "an earlier claim, whose position `guess` and `feedback` narrow; null at the start",
        ),
        "guess": (pl.String, "null at the start"),
        "feedback": (pl.String, "such as `12110`; in a `capacity` claim, 0 matches any colour"),
        "turns": (pl.Int32, "guesses left"),
        "rule": (pl.String, "`expansion`, `subset` or `capacity`; or `strategy` for a node of the tree"),
        "bound": (pl.Int64, "the position costs at least this, in integer weight times guesses"),
        "superset": (pl.Int32, "the `capacity` claim from which a `subset` claim follows"),
        "move": (pl.String, "what the strategy plays, in a `strategy` row"),
    },
    summary=unsummarised,
)
