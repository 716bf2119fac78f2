"""The table of how hard each answer is for people."""

from collections.abc import Iterator

import polars as pl

from puzzlemill.contract.tables import Table

UNCHECKED_SCALE = "this scale was checked only on the New York Times' English game, in normal and hard mode"


def _spread(rows: pl.DataFrame) -> Iterator[tuple[str, str]]:
    """It names no word, so it spoils none."""
    guesses = rows["human_guesses"]
    easy, middling, hard = (guesses.quantile(share) for share in (0.05, 0.5, 0.95))
    yield (
        "people (guesses)",
        f"{middling:.2f} for the median answer, {easy:.2f} to {hard:.2f} for nine in ten",
    )
    if not rows["scale_checked"].all():
        yield "", UNCHECKED_SCALE


DIFFICULTY = Table(
    "difficulty",
    "answer, past ones included, where `difficulty` is on",
    {
        "word": (pl.String, "in code-point order"),
        "human_guesses": (pl.Float64, "people's mean guesses; a lost game counts as `max_guesses` + 1"),
        "human_loss": (pl.Float64, "their chance of losing"),
        "percentile": (pl.Float64, "the percentage of answers that are no harder; 100 is hardest"),
        "family": (pl.String, "its largest trap family, such as `_ight`; null if it is in none"),
        "family_size": (pl.Int32, "answers in that family, itself included; 1 if it is in none"),
        "scale_checked": (pl.Boolean, "whether the game is like the one on which the model was checked"),
    },
    summary=_spread,
)
