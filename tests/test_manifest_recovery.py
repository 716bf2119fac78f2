"""After the manifest is lost, the owner recovers with no flags and no other config gets in."""

import json
import shutil

import pytest

from puzzlemill.store.manifest import BACKUP, Manifest
from tests.projects import build_directly
from tests.test_shared_folders import variant

DAMAGE = {
    "deleted": lambda content: None,
    "truncated": lambda content: content[: len(content) // 2],
    "empty": lambda content: "",
    "misspelt key": lambda content: content.replace('"targets"', '"tarxets"'),
    "without targets": lambda content: json.dumps(json.loads(content) | {"targets": {}}),
    "without entries": lambda content: json.dumps(json.loads(content) | {"targets": {}, "artifacts": {}}),
    "misspelt owner": lambda content: content.replace("config.yaml", "cpnfig.yaml"),
}


def truncate_file(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2])
    return content


@pytest.mark.parametrize("damage", DAMAGE)
def test_another_config_is_still_refused(project, cli, damage):
    variant(project, "other.yaml", lambda config: config["wordle"]["five"].update(mode="hard"))
    path = project / "artifacts/manifest.json"
    content = DAMAGE[damage](path.read_text())
    path.unlink() if content is None else path.write_text(content)
    status, _, error = cli(project, "run", "--dry-run", "--config", "other.yaml")
    assert (status, f"belongs to {project}/config.yaml" in error) == (2, True)


@pytest.mark.parametrize("name", ["manifest.json", BACKUP])
def test_either_copy_is_restored_from_the_other(project, name):
    targets = Manifest(project / "artifacts").published
    (project / "artifacts" / name).unlink()
    assert build_directly(project) == ["write_report report.html"]
    assert (project / "artifacts/manifest.json").read_bytes() == (project / "artifacts" / BACKUP).read_bytes()
    assert Manifest(project / "artifacts").published == targets


@pytest.mark.parametrize("lost_names", [["manifest.json"], ["manifest.json", BACKUP]])
def test_the_owner_restores_truncated_tables(project, lost_names):
    for name in lost_names:
        (project / "artifacts" / name).unlink()
    tables = [
        project / "artifacts" / name for name in ("wordle/five/trees.parquet", "dictionaries/short.parquet")
    ]
    contents = list(map(truncate_file, tables))
    build_directly(project)
    assert [table.read_bytes() for table in tables] == contents
    assert len(list(project.glob("artifacts/**/*.parquet.damaged-*"))) == 2 * (BACKUP in lost_names)
    assert build_directly(project) == []


def test_the_backup_does_not_reserve_deleted_results(project, cli):
    variant(project, "other.yaml", lambda config: config["wordle"]["five"].update(mode="hard"))
    for path in project.glob("artifacts/[!.]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert cli(project, "run", "--dry-run", "--config", "other.yaml")[0] == 0
