import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

lazy from puzzlemill.cli import main
lazy from tests.projects import build_directly, write_sample

# Set before any kernel is defined. It is kept between runs, so that kernels are compiled once.
os.environ["PUZZLEMILL_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "puzzlemill")
# Without bytecode, each of the hundreds of jobs would compile the package again.
for variable in ("DICT_FILE", "PUZZLEMILL_CONFIG", "PUZZLEMILL_TODAY", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def start_in_checkout(monkeypatch):
    """Subprocesses import `tests` from the working directory, which Snakemake's `workdir:` changes."""
    monkeypatch.chdir(Path(__file__).parents[1])


@pytest.fixture(scope="session")
def reference():
    if "PUZZLEMILL_REFERENCE" not in os.environ:
        pytest.skip("PUZZLEMILL_REFERENCE does not name the folder of reference data")
    return Path(os.environ["PUZZLEMILL_REFERENCE"]).resolve()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The sample project after a build. Tests that change it take `project` instead."""
    folder = tmp_path_factory.mktemp("built")
    write_sample(folder)
    build_directly(folder)
    return folder


@pytest.fixture
def project(built, tmp_path):
    return Path(shutil.copytree(built, tmp_path / "project"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, and returns its status, stdout and stderr."""

    def run(folder, *arguments):
        monkeypatch.chdir(folder)
        monkeypatch.setattr("sys.argv", ["puzzlemill", *map(str, arguments)])
        capsys.readouterr()
        thresholds = gc.get_threshold()
        with pytest.raises(SystemExit) as stopped:
            main()
        # A command suspends garbage collection, since its process is about to exit. This one is not.
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        return (stopped.value.code, *capsys.readouterr())

    return run
