import sys

from puzzlemill.build.rule_functions import RuleFunctions
from puzzlemill.disk.locations import PACKAGE

pm = RuleFunctions(workflow, config, checkpoints, is_included=workflow.snakefile != workflow.main_snakefile)
artifact = pm.artifact

if not pm.is_included:

    workdir: pm.project.root


# Jobs build under <built>. Only the rules of publishing.smk touch the artifacts.
pathvars:
    built=str(pm.project.built),
    job_logs=f"{pm.project.private}/logs",
    job_times=f"{pm.project.private}/benchmarks",


rule all:
    """Build and publish whatever is out of date."""
    name:
        "all_artifacts" if pm.is_included else "all"
    input:
        "<built>/report.published",


for _rules in sorted(PACKAGE.glob("rules/*.smk")):

    include: _rules
