"""A path that cannot be read is never treated as absent. The kernel enforces each mode, even for root."""

import ast
import shutil

import pytest
import yaml

from puzzlemill import Artifacts, InputError
from puzzlemill.disk import paths
from puzzlemill.disk.locations import PACKAGE
from puzzlemill.feeds.kept import replies_in
from tests.permissions import deny_access
from tests.projects import build_directly, configure
from tests.test_workflow import on_disk

# The functions of pathlib, os, os.path and glob that report an unreadable path as absent.
BANNED_NAMES = {"exists", "lexists", "glob", "iglob", "rglob", "walk", "fwalk"}
BANNED_NAMES |= {"is_file", "is_dir", "is_symlink", "is_fifo", "isfile", "isdir", "islink"}
ALLOWED_USES = {
    ("disk/atomic.py", "folder.rglob"),  # it deletes abandoned temporary files, and may skip any
    ("quick/cache.py", "entry.is_dir"),  # `os.DirEntry` raises on a permission error
}


def find_banned_uses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr in BANNED_NAMES and ast.unparse(node) != "ast.walk":
            yield ast.unparse(node)
        elif isinstance(node, ast.ImportFrom) and node.module in ("os", "os.path", "glob"):
            yield from (alias.name for alias in node.names if alias.name in BANNED_NAMES)


def test_the_package_queries_paths_only_through_disk_paths():
    assert list(find_banned_uses("from glob import glob\nfilter(Path.exists, x)")) == ["glob", "Path.exists"]
    uses = {
        (file.relative_to(PACKAGE).as_posix(), use)
        for file in PACKAGE.rglob("*.py")
        for use in find_banned_uses(file.read_text())
    }
    assert uses - ALLOWED_USES == set(), "use the functions of puzzlemill.disk.paths"


@pytest.fixture
def tree(tmp_path):
    for name in ("a.txt", ".hidden", "sub/b.txt", "sub/deep/c.csv", "other/d.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to("sub")
    (tmp_path / "loop").symlink_to("loop")
    return tmp_path


@pytest.mark.parametrize("pattern", ["*", "*/*.txt", "**/*.txt", "sub/**/*.*", "**/[!.]*", "absent/*"])
def test_readable_paths_match_as_in_pathlib(tree, pattern):
    assert paths.find_paths(tree, pattern) == sorted(tree.glob(pattern))
    assert sorted(paths.walk_directory(tree)) == sorted(tree.rglob("*"))


@pytest.mark.parametrize("name", ["absent", "a.txt/below", "loop", "x" * 300, "null\0"])
def test_absent_paths(tree, name):
    assert not any(query(tree / name) for query in (paths.path_exists, paths.is_file, paths.list_directory))


def test_unreadable_paths_raise(tree):
    with deny_access(tree / "sub"):
        assert not (tree / "sub/b.txt").exists()
        for query in (paths.path_exists, paths.is_file, paths.is_directory, paths.list_directory):
            with pytest.raises(PermissionError):
                query(tree / "sub/deep")
        for query in (lambda: paths.find_paths(tree, "**/*.csv"), lambda: replies_in(tree / "sub")):
            with pytest.raises(PermissionError):
                query()
        assert paths.find_paths(tree, "other/*") == [tree / "other/d.txt"]


def test_a_config_in_an_unsearchable_directory_keeps_its_results(project, cli):
    config = yaml.safe_load((project / "config.yaml").read_text())
    (private := project / "private").mkdir()
    shutil.copy(project / "short.txt", private)
    owned = {"dictionaries": {"owned": config["dictionaries"]["short"]}}
    (private / "config.yaml").write_text(yaml.safe_dump(owned | {"artifacts": "../artifacts"}))
    build_directly(private)
    configure(project, "dictionaries.owned", config["dictionaries"]["answers"])
    with deny_access(private):
        status, _, error = cli(project, "run", "--dry-run")
        assert (status, f"belongs to {private}/config.yaml, which cannot be read" in error) == (2, True)
        assert cli(project, "run", "--dry-run", "--config", "private/config.yaml")[0] == 2
        assert cli(project, "clean")[1] == ""


@pytest.mark.parametrize("mode", [0o000, 0o400, 0o100])
def test_an_unreadable_input_subdirectory_fails_its_job(project, mode):
    (subdirectory := project / "archive/2024").mkdir()
    (subdirectory / "february.txt").write_text("2024-02-01 fbe-ina-clo-rtv\n")
    before = on_disk(project / "artifacts/letterboxed")
    with (
        deny_access(subdirectory, mode),
        pytest.raises(AssertionError, match=r"cannot read \S*archive/2024\S*: Permission denied"),
    ):
        build_directly(project)
    assert on_disk(project / "artifacts/letterboxed") == before


def test_an_unreadable_optional_source_is_not_skipped(project, cli):
    (private := project / "private").mkdir()
    (private / "more.txt").write_text("cab\n")
    configure(
        project,
        "dictionaries.short.sources",
        [{"file": "short.txt"}, {"file": "private/more.txt", "optional": True}],
    )
    with deny_access(private):
        status, _, error = cli(project, "suggest", "--game", "three")
    assert (status, "more.txt: Permission denied" in error) == (2, True)


@pytest.mark.parametrize("name", ["wordle/five", "wordle/five/answers.parquet"])
def test_an_unreadable_table_fails_only_the_queries_that_read_it(project, name):
    with deny_access(project / "artifacts" / name):
        artifacts = Artifacts(project / "artifacts")
        assert artifacts.games == ["five", "three"]
        assert len(artifacts.table("answers", "three").collect()) == 8
        with pytest.raises(InputError, match=r"five/answers\.parquet: Permission denied"):
            artifacts.table("answers")


@pytest.mark.parametrize("name", ["manifest.json", "history", "wordle"])
def test_unreadable_artifacts_are_not_replaced(project, cli, name):
    before = on_disk(project / "artifacts")
    with deny_access(project / "artifacts" / name):
        status, _, error = cli(project, "query", "SELECT count(*) FROM history")
        assert (status, "Permission denied" in error) == (1, True)
        with pytest.raises(PermissionError):
            build_directly(project)
    assert on_disk(project / "artifacts") == before


def test_output_is_allowed_below_a_directory_that_cannot_be_listed(project, cli):
    with deny_access(project.parent, 0o100):
        assert cli(project, "query", "SELECT 1 AS n", "--output", "out.csv")[0] == 0
        assert cli(project, "query", "SELECT 1 AS n", "--output", "past.csv")[0] == 2
