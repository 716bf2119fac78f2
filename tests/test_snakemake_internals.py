"""If one of these fails after an upgrade of Snakemake, build/snakemake_internals.py must follow it.

test_forking.py does the same for its executor.
"""

import json
import subprocess
import sys

SNAKEFILE = """
import json, pathlib
from puzzlemill.build.snakemake_internals import Internals

internals, seen = Internals(workflow), {"is_included": workflow.snakefile != workflow.main_snakefile}

def look(_):
    for name in ("is_scheduler", "will_run_jobs", "config_files", "config_keys"):
        seen[name] = getattr(internals, name)
    seen["recorded_params"] = internals.recorded_params(pathlib.Path("second"))
    pathlib.Path("seen.json").write_text(json.dumps(seen, default=lambda path: path.name))
    internals.force(map(pathlib.Path, config.get("force", "").split()))
    internals.forget_params()
    internals.lift_default_rate_limit()
    return "third"

onsuccess:
    pathlib.Path("limited").write_text(str(workflow.scheduler.job_rate_limiter is not None))

rule all:
    input: look

checkpoint first:
    output: touch("first")

rule second:
    input: "first"
    output: "second"
    params: tracked=lambda w: "--top 3", untracked=lambda w, threads: "--memo 1"
    shell: "echo ran >> runs; touch {output}"

rule third:
    input: "second"
    output: touch("third")
"""


def test_snakemakes_internals_are_as_we_know_them(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "own.yaml").write_text("a: b")

    def seen_by(*arguments):
        subprocess.run([sys.executable, "-m", "snakemake", "-c1", *arguments], cwd=tmp_path, check=True)
        return json.loads((tmp_path / "seen.json").read_text())

    usual = {
        "is_included": False,
        "is_scheduler": True,
        "will_run_jobs": True,
        "config_files": [],
        "config_keys": [],
    }
    assert seen_by("--until", "second") == usual | {"recorded_params": None}
    assert [(tmp_path / name).exists() for name in ("second", "third")] == [True, False], "--until went wrong"
    usual["recorded_params"] = ["'--top 3'"]
    assert seen_by("-n", "--configfile", "own.yaml") == usual | {
        "will_run_jobs": False,
        "config_files": ["own.yaml"],
    }
    assert seen_by("--config", "force=second") == usual | {"config_keys": ["force"]}
    assert (tmp_path / "runs").read_text() == "ran\nran\n", "an output could not be forced"
    assert (tmp_path / "limited").read_text() == "False", "the default rate limit stayed"
    seen_by("--forceall", "--max-jobs-per-timespan", "50/1s")
    assert (tmp_path / "limited").read_text() == "True", "the user's own rate limit went"
