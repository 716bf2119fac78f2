import datetime
from collections.abc import Iterator
from typing import Any

from puzzlemill.contract.diagnostics import log_info
from puzzlemill.contract.settings import ConfigPath
from puzzlemill.steps.job_log import PUBLISHED
from puzzlemill.steps.step import Inputs, Output, Step
from puzzlemill.store.catalogue import TABLES_OF
from puzzlemill.store.publishing import Build, publish
from puzzlemill.store.targets import DICTIONARY, GAME, Target
from puzzlemill.wordle.schemas import RECOMMENDATION


class Publish(Step):
    files: Inputs
    done: Output  # the key of the build, and then its summary
    path: str
    config: str
    rules: dict[str, Any]
    lineage: str  # not read here: it has Snakemake run this when the shards or the manifest's entries change
    artifacts: ConfigPath
    work: ConfigPath
    run_id: str
    as_of: datetime.date

    def run(self) -> None:
        build = Build(Target.at(self.path), self.files, self.rules, self.done.parent, self.progress)
        key, has_changed = publish(build, self.artifacts, self.work, self.config, self.run_id, self.as_of)
        self.done.write_text("\n".join([key, *self._summary(build.target)]), "utf-8")
        if has_changed:
            log_info(PUBLISHED, f"published {self.path}")

    def _summary(self, target: Target) -> Iterator[str]:
        """What every run prints: the verdict, if there is one, and then a line or two for each table."""
        if target.kind is DICTIONARY:
            return
        folder = self.artifacts / target.path
        verdicts = RECOMMENDATION.read(folder / RECOMMENDATION.file)["verdict"] if target.kind is GAME else ()
        yield ": ".join([str(target), *verdicts])
        for table in TABLES_OF[target.kind]:
            yield from (f"  {label:21} {text}" for label, text in table.summarise(folder / table.file))
