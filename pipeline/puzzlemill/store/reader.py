"""The artifacts as polars frames and numpy arrays."""

from pathlib import Path

import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.jit import Array
from puzzlemill.store.catalogue import KIND_OF
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.targets import ARCHIVE, GAME, Kind
from puzzlemill.wordle.matrix_file import read_matrix


class Artifacts:
    """The published tables as they were when this was made. Later runs change nothing that it returns."""

    def __init__(self, folder: str | Path = "artifacts") -> None:
        self._pinned = Pinned(Path(folder).absolute())

    @property
    def games(self) -> list[str]:
        return list(self._pinned.owners[GAME])

    @property
    def archives(self) -> list[str]:
        return list(self._pinned.owners[ARCHIVE])

    def _one_owner(self, kind: Kind, name: str | None) -> str:
        owners = self._pinned.owners[kind]
        if name is None and len(owners) == 1:
            return owners[0]
        if name is None or name not in owners:
            published = ", ".join(owners) or "there are none"
            raise InputError(f"name one {kind.noun} of those published: {published}")
        return name

    def table(self, kind: str, name: str | None = None) -> pl.LazyFrame:
        """A kind of table, such as `simulations`: of the game, archive or dictionary named, or of all.

        A `game`, `archive` or `dictionary` column says whose each row is.
        """
        pinned = self._pinned
        if kind == "history":
            history = pinned.history(name)
            if name is not None and not history.files:
                self._one_owner(GAME, name)
            return pl.scan_pyarrow_dataset(history)
        if kind not in KIND_OF:
            raise InputError(f"no table is named {kind!r}; there are {', '.join(KIND_OF)} and history")
        # Games' `codes` differ in width, so their matrices cannot be stacked.
        owner = self._one_owner(KIND_OF[kind], name) if name is not None or kind == "feedback" else None
        pinned.check(kind, [owner] if owner else pinned.owners[KIND_OF[kind]])
        return pl.scan_pyarrow_dataset(pinned.dataset(kind, owner))

    def matrix(self, game: str | None = None) -> Array:
        """Feedback codes: a row per guess in code-point order, and a column per `position` of `answers`."""
        return read_matrix(self._pinned.content("feedback", self._one_owner(GAME, game)))
