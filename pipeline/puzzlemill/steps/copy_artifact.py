import shutil

from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import ConfigPath
from puzzlemill.disk.paths import is_file
from puzzlemill.steps.step import Input, Output, Step


class CopyArtifact(Step):
    published: Input
    duplicate: Output
    artifacts: ConfigPath
    path: str

    def run(self) -> None:
        if not is_file(self.artifacts / self.path):
            raise InputError(f"the artifacts have no file {self.path}")
        shutil.copyfile(self.artifacts / self.path, self.duplicate)
