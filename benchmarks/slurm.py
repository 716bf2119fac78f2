"""Start a one-node Slurm on loopback, and check that it builds the tables of a local run, rests, and cancels.

Needs root, Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and the `slurm` extra.
It runs in network, mount and process namespaces of its own, so it leaves nothing behind.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.runs import PUZZLEMILL, differing_tables
from benchmarks.small_project import write_small_project
from puzzlemill.disk.locations import SHIPPED

SLURM_CONF = """
ClusterName=puzzlemill
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={state}/munge.socket
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd.pid
SlurmctldLogFile={state}/slurmctld.log
SlurmdLogFile={state}/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc={state}/completed
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=8 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES
"""


def start_slurm(state: Path) -> None:
    (state / "etc").mkdir(parents=True)
    (state / "etc/slurm.conf").write_text(
        SLURM_CONF.format(host=socket.gethostname().split(".")[0], state=state)
    )
    munge_files = [f"--{kind}-file={state}/munge.{kind}" for kind in ("key", "pid", "log", "seed")]
    for command in (
        ["ip", "link", "set", "lo", "up"],
        # Name lookups skip IPv4 on a machine whose only address is 127.0.0.1.
        ["ip", "address", "add", "127.0.0.2/8", "dev", "lo"],
        ["mount", "--bind", f"{state}/etc", "/etc/slurm"],
        ["mungekey", "--create", f"--keyfile={state}/munge.key"],
        ["munged", "--force", f"--socket={state}/munge.socket", *munge_files],
        ["slurmctld"],
        ["slurmd"],
    ):
        subprocess.run(command, check=True)
    for _ in range(60):
        if "idle" in subprocess.run(["sinfo"], capture_output=True, text=True).stdout:
            return
        time.sleep(1)
    raise SystemExit(f"the node did not come up:\n{(state / 'slurmd.log').read_text()}")


def _queued() -> list[str]:
    return subprocess.check_output(["squeue", "--noheader", "--format=%i"], text=True).split()


def left_after_sigterm(folder: Path, command: list[str]) -> list[str]:
    """The jobs still queued once the run has ended. The partition is closed, so that none can finish."""
    subprocess.run(["scontrol", "update", "PartitionName=main", "State=DOWN"], check=True)
    with subprocess.Popen([*command[:4], "--force", *command[4:]], cwd=folder) as run:
        while not _queued():
            if run.poll() is not None:
                raise SystemExit("the forced run submitted nothing")
            time.sleep(0.5)
        time.sleep(1)
        run.terminate()
    return _queued()


def compare(root: Path) -> None:
    start_slurm(root / "slurm")
    local = [*PUZZLEMILL, "run"]
    on_slurm = [*local, "--cores", "8", "--", "--profile", str(SHIPPED / "profiles/slurm")]
    for name, command in (("local", local), ("cluster", on_slurm)):
        write_small_project(root / name)
        subprocess.run(command, cwd=root / name, check=True)
    completed = (records := (root / "slurm/completed").read_text()).count("JobState=COMPLETED")
    differing = differing_tables(root / "local/artifacts", root / "cluster/artifacts")
    subprocess.run(on_slurm, cwd=root / "cluster", check=True)
    again = (root / "slurm/completed").read_text().removeprefix(records).count("JobId=")
    left = left_after_sigterm(root / "cluster", on_slurm)
    print(f"Slurm completed {completed} jobs; tables that differ from the local run's: {differing}")
    print(f"jobs of a second run: {again}; jobs left after SIGTERM: {left}")
    raise SystemExit(bool(differing or again or left) or not completed)


if __name__ == "__main__":
    if os.getpid() != 1:
        isolated = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
        raise SystemExit(subprocess.call([*isolated, sys.executable, "-m", "benchmarks.slurm"]))
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder))
