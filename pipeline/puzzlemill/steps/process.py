"""Running one job. What it prints is its log, which `puzzlemill run` reads as it goes."""

import os
import signal
import sys
import traceback
from functools import cache
from typing import TextIO

lazy import polars as pl

from puzzlemill.contract.diagnostics import Diagnostic, handle_diagnostics, log_error
from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.threads import end_with
from puzzlemill.steps.job import Job
from puzzlemill.steps.job_log import BAD_INPUT, JOB_FAILED, PROGRESS, format_log_line


def run_job(job: Job, log: TextIO | None = None) -> int:
    """Return the exit status. The log is stdout unless given."""

    def write_line(diagnostic: Diagnostic) -> None:
        print(format_log_line(diagnostic), file=log, flush=True)

    # Written directly, as worker threads report progress and it does not belong in the receipt.
    write_percent = cache(lambda percent: write_line(Diagnostic("info", PROGRESS, job.target, f"{percent}%")))
    with handle_diagnostics(write_line):
        try:
            job.run(lambda done, total: write_percent(100 * done // max(total, 1)))
        except InputError as error:
            log_error(BAD_INPUT, str(error))
            return 2
        except Exception as error:
            if not isinstance(error, OSError):
                traceback.print_exc(file=log)
            log_error(JOB_FAILED, str(error) if isinstance(error, OSError) else repr(error))
            return 1
    return 0


def run_as_process(job: Job) -> int:
    """With the job's threads, and for no longer than the run lasts."""
    if scheduler := os.environ.get("PUZZLEMILL_SCHEDULER"):
        end_with(int(scheduler))
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    os.environ.update(POLARS_MAX_THREADS=str(job.threads), OMP_NUM_THREADS=str(job.threads))
    pl.Config.reload_env_vars()
    # Python's handler, and the one that polars puts over it, would wait for a kernel to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_job(job)
