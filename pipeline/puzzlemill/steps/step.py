"""What every step is: a model whose fields are its rule's named inputs, outputs and settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

from puzzlemill.contract.metadata import credits_in, table_metadata
from puzzlemill.kernels.threads import Progress

Input = Annotated[Path, BeforeValidator(lambda paths: paths[0])]
Inputs = Sequence[Path]
Output = Annotated[Path, "output"]


class Step(BaseModel):
    """The step `rank_depth` is the class `RankDepth` in steps/rank_depth.py.

    A `ConfigPath` among its settings is a file or folder of the user's, and it runs again when that changes.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    # Without this or a `pattern`, only the files of a folder that have a suffix for data are its inputs.
    reads_any_suffix: ClassVar[bool] = False

    threads: int = 1
    progress: Progress = lambda *_: None
    input_files: Inputs = ()

    def run(self) -> None:
        raise NotImplementedError

    @classmethod
    def outputs(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if "output" in field.metadata]

    @classmethod
    def required_settings(cls) -> list[str]:
        fields = cls.model_fields.items()
        return [name for name, field in fields if field.is_required() and field.annotation is not Path]

    def packages(self) -> list[str]:
        """Those whose data it reads. It runs again when one has another version."""
        return []

    @property
    def metadata(self) -> dict[str, str]:
        """Credits pass from the tables that it reads to those that it writes."""
        return table_metadata(credits_in(self.input_files))
