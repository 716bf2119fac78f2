"""Several configs, and several releases, in one artifacts folder."""

import json
import shutil

import pyarrow.parquet as pq
import pytest
import yaml

from puzzlemill import Artifacts, InputError
from tests.projects import build_directly, configure, puzzlemill
from tests.test_workflow import on_disk


def variant(project, name, change):
    config = yaml.safe_load((project / "config.yaml").read_text())
    change(config)
    (project / name).write_text(yaml.safe_dump(config))


@pytest.mark.parametrize(
    ("change", "target"),
    [
        (lambda config: config["wordle"]["five"].update(mode="hard"), "wordle/five"),
        (lambda config: config["letterboxed"]["daily"].update(max_words=2), "letterboxed/daily"),
        (lambda config: config["dictionaries"]["short"].update(block=["cat"]), "dictionaries/short"),
    ],
)
def test_another_config_cannot_replace_a_result(project, cli, change, target):
    variant(project, "other.yaml", change)
    before = on_disk(project / "artifacts")
    status, _, error = cli(project, "run", "--config", "other.yaml", "--dry-run")
    assert (status, f"{target} in {project}/artifacts belongs to {project}/config.yaml" in error) == (2, True)
    refused = puzzlemill(project, "run", "--config", "other.yaml")
    assert (refused.returncode, refused.stderr, on_disk(project / "artifacts")) == (2, error, before)
    assert f"`puzzlemill clean {target}`" in error and "`artifacts:`" in error


def test_a_game_is_taken_over_as_the_message_says(project, cli):
    shutil.copy(project / "config.yaml", project / "old.yaml")
    assert puzzlemill(project, "run", "--config", "old.yaml", "wordle/three").returncode == 0
    configure(project, "wordle.three.weights", "frequency")
    assert cli(project, "run", "--dry-run")[0] == 2
    assert cli(project, "clean", "wordle/three")[0] == 0
    assert "publish wordle/three" in build_directly(project)
    assert cli(project, "run", "--dry-run", "--config", "old.yaml")[0] == 2


def test_a_renamed_config_keeps_its_results_and_another_cannot_clean_them(project, cli):
    variant(project, "small.yaml", lambda config: config.update(wordle={}, letterboxed={}))
    variant(
        project,
        "renamed.yaml",
        lambda config: config["wordle"].pop("three") and config["wordle"]["five"].update(mode="hard"),
    )
    (project / "config.yaml").unlink()
    assert cli(project, "clean", "--config", "small.yaml")[1] == ""
    assert cli(project, "run", "--dry-run", "--config", "renamed.yaml")[0] == 0
    assert cli(project, "clean", "--config", "renamed.yaml")[1] == "removed wordle/three\n"


def test_a_new_config_under_an_old_name_cleans_nothing_of_the_renamed_one(project, cli):
    shutil.copy(project / "config.yaml", project / "old.yaml")
    configure(project, "letterboxed", {})
    assert cli(project, "clean")[1] == ""
    (project / "old.yaml").write_text("another program's: settings")
    assert cli(project, "clean")[1] == "removed letterboxed/daily\n"


def make_later(path):
    if path.suffix == ".json":
        path.write_text(json.dumps({"format_version": 2, "contents": []}))
    else:
        table = pq.read_table(path)
        pq.write_table(
            table.replace_schema_metadata(table.schema.metadata | {b"puzzlemill.format_version": b"2"}), path
        )


@pytest.mark.parametrize("pattern", ["manifest.json", "wordle/five/games.parquet", "history/*"])
def test_a_later_format_is_refused_untouched(project, cli, pattern):
    for path in (project / "artifacts").glob(pattern):
        make_later(path)
    configure(project, "wordle.five.simulate.optimal", 1)
    before = on_disk(project / "artifacts")
    ran = puzzlemill(project, "run")
    outcomes = [
        (ran.returncode, "", ran.stderr),
        cli(project, "query", "SELECT * FROM history, games LIMIT 1"),
    ]
    outcomes += (
        [cli(project, "clean", "wordle/five")]
        if pattern != "history/*"
        else [cli(project, "diff", "20", "20")]
    )
    assert [(status, "has format version 2" in error) for status, _, error in outcomes] == [(2, True)] * 3
    with pytest.raises(InputError, match="format version 2"):
        Artifacts(project / "artifacts").table("history")
    assert on_disk(project / "artifacts") == before


def test_every_run_reports_a_damaged_snapshot(project):
    snapshot = min(project.glob("artifacts/history/*"))
    snapshot.write_bytes(snapshot.read_bytes()[:-100])
    for _ in range(2):
        ran = puzzlemill(project, "run", "--quiet")
        assert (ran.returncode, f"history/{snapshot.name} is damaged" in ran.stderr) == (0, True)
