"""All that is asked of Snakemake outside its public interfaces, which is why its version is capped.

tests/test_snakemake_internals.py checks each of these on a workflow of its own, and
tests/test_forking.py the executor.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from snakemake.benchmark import BenchmarkRecord, benchmarked, write_benchmark_records
from snakemake.executors import local
from snakemake.io import IOFile

common_settings = local.common_settings


class Internals:
    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow

    @property
    def is_scheduler(self) -> bool:
        """A cluster's jobs read the Snakefile too."""
        return bool(self._workflow.is_main_process)

    @property
    def will_run_jobs(self) -> bool:
        return bool(self._workflow.execution_settings and not self._workflow.dryrun)

    @property
    def config_files(self) -> list[Path]:
        return list(self._workflow.overwrite_configfiles or [])

    @property
    def config_keys(self) -> list[str]:
        """Those given with --config."""
        return list(self._workflow.config_settings.config or {})

    def recorded_params(self, output: Path) -> list[str] | None:
        """The `repr` of each param that the file was last built with."""
        recorded: list[str] | None = self._workflow.persistence.params(IOFile(str(output)))
        return recorded

    def forget_params(self) -> None:
        """Once it has compared a job's params it would record those, not the ones that the job ran with."""
        self._workflow.persistence._params.cache_clear()

    def force(self, outputs: Iterable[Path]) -> None:
        """As --forcerun does, but from an input function: the lock must be held to know which."""
        dag = self._workflow.dag
        dag.forcefiles.update(map(str, outputs))
        # After a checkpoint, Snakemake forgets the jobs of --until unless their outputs are targets.
        dag.targetrules = {*dag.targetrules, *map(self._workflow.get_rule, dag.untilrules)}
        dag.targetfiles = {*dag.targetfiles, *dag.untilfiles}

    def lift_default_rate_limit(self) -> None:
        """Under any limit, each job leaves a timer that wakes the scheduler each second from then on."""
        settings = self._workflow.scheduling_settings
        if (limit := settings.max_jobs_per_timespan) and (limit.max_jobs, limit.timespan) == (100, 1):
            settings.max_jobs_per_timespan = None


class ForkingExecutor(local.Executor):  # type: ignore[misc]
    """The local one, but for how a step's command is started."""

    server: Any = None  # a `ForkServer`

    def cached_or_run(self, job: Any, *usual: Any) -> None:
        record, status = BenchmarkRecord(), None
        if self.server and job.shellcmd and job.log:
            status = self.server.run(job.shellcmd, str(job.log[0]), lambda pid: benchmarked(pid, record))
        if status is None:
            super().cached_or_run(job, *usual)
        elif status:
            raise local.SpawnedJobError
        elif job.benchmark:
            write_benchmark_records([record], str(job.benchmark), extended_fmt=False)
