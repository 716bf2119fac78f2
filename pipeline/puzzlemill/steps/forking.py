"""Most jobs are shorter than their imports, so one process imports for all of a run's, and forks each."""

import os
import shlex
import socket
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from importlib import import_module
from multiprocessing import active_children, get_context
from multiprocessing.connection import Connection
from pathlib import Path
from subprocess import DEVNULL, Popen

from puzzlemill.disk.paths import list_directory
from puzzlemill.steps.job import Job, step_class
from puzzlemill.steps.process import run_as_process
from puzzlemill.store.receipts import made_with

_STEPS = [sys.executable, "-P", "-m", "puzzlemill.steps"]
# Most jobs use these, some without a step importing them. They load while Snakemake starts.
_COMMON_IMPORTS = ("bs4.dammit", "numpy.ma", "polars", "pyarrow.compute", "pyarrow.parquet")


class ForkServer:
    """It ends when it is closed, or with this process."""

    def __init__(self, folder: Path) -> None:
        self._requests, theirs = socket.socketpair()
        with theirs:
            self._process = Popen(_STEPS, cwd=folder, stdin=theirs.fileno(), stdout=DEVNULL, stderr=DEVNULL)

    def run(
        self, command: str, log: str, watch: Callable[[int], AbstractContextManager[object]]
    ) -> int | None:
        """The job's exit status. None if it was not started, which leaves it to a shell."""
        if not (command.startswith(shlex.join(_STEPS)) and command.endswith(f" > {log} 2>&1")):
            return None
        with ExitStack() as stack:
            try:
                ours, theirs = socket.socketpair()
                job = stack.enter_context(Connection(ours.detach()))
                with theirs:
                    socket.send_fds(self._requests, [b"."], [theirs.fileno()])
                job.send((Job.of_command(command), Path(log)))
                pid = job.recv()
            except EOFError, OSError:
                return None
            with watch(pid), suppress(EOFError, ConnectionError):
                return int(job.recv())
        return 1  # it was killed

    def close(self) -> None:
        self._requests.close()
        self._process.wait()


def _be_the_job(job: Job, log: Path, run: Connection) -> None:
    with log.open("wb") as file:
        for descriptor, stream in enumerate((sys.stdin, file, file)):
            os.dup2(stream.fileno(), descriptor)
    run.send(os.getpid())
    run.send(run_as_process(job))
    run.poll(None)  # its process id stays its own until the run is done with it


def thread_names() -> set[str]:
    return {(task / "comm").read_text() for task in list_directory(Path("/proc/self/task"))}


def serve() -> None:
    for module in _COMMON_IMPORTS:
        import_module(module)
    requests, idle_threads = socket.socket(fileno=sys.stdin.fileno()), thread_names()
    while descriptors := socket.recv_fds(requests, 1, 1)[1]:
        # A job that fails here meets the same error in a shell, and has a log for it.
        with Connection(descriptors[0]) as run, suppress(Exception):
            job, log = run.recv()
            step_class(job.step).model_rebuild()
            # Taken now, it is that of the code imported, even if the files change during the run.
            made_with(job.step)
            # A fork has none of its parent's threads. It would wait for ever for those of polars' pool.
            if thread_names() <= idle_threads:
                get_context("fork").Process(target=_be_the_job, args=(job, log, run)).start()
    for process in active_children():
        process.join()
    os._exit(0)
