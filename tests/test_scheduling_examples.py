"""The publishing examples of the manual run as written."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]


def test_the_github_example_assembles_the_report_and_the_summary(project):
    workflow = yaml.safe_load((ROOT / "examples/scheduling/github-actions.yml").read_text())
    steps = {step.get("id"): step for step in workflow["jobs"]["run"]["steps"]}
    subprocess.run(["bash", "-e", "-c", steps["assemble"]["run"]], cwd=project, check=True)
    site = project / steps["site"]["with"]["path"]
    assert sorted(path.name for path in site.iterdir()) == ["index.html", "summary.json"]
    verdict = json.loads((site / "summary.json").read_text())["wordle"]["five"]["verdict"]
    assert verdict in (site / "index.html").read_text()


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
@pytest.mark.parametrize(("opener", "expected_mail"), [(None, ""), ("other", "Open with OTHER\n")])
def test_the_notification_is_sent_only_when_the_opener_changes(project, opener, expected_mail):
    manual = (ROOT / "docs/scheduling.md").read_text()
    script = re.findall(r"```sh\n(before=.*?)```", manual, re.DOTALL)[0].replace(".today.", ".five.")
    summary = json.loads((project / "artifacts/summary.json").read_text())
    game = summary["wordle"]["five"]
    game |= {"opener": opener or game["opener"], "verdict": "Open with OTHER"}
    stubs = 'puzzlemill() { echo "$SUMMARY" > artifacts/summary.json; return 1; }; mail() { cat; }\n'
    environment = os.environ | {"SUMMARY": json.dumps(summary)}
    result = subprocess.run(
        ["sh", "-c", stubs + script], cwd=project, env=environment, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (1, expected_mail)
