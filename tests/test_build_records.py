"""What a build record must cover, beyond a job's settings and inputs."""

import json
import platform
import unicodedata
from unittest import mock

import pytest

from puzzlemill.disk import hashes
from puzzlemill.disk.locations import user_cache
from puzzlemill.store import receipts
from tests.projects import configure, puzzlemill
from tests.servers import serving


def clear_hash_caches():
    for function in vars(hashes).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()


@pytest.mark.parametrize(
    "statement",
    [
        "lazy import puzzlemill.library",
        "lazy from puzzlemill.library import VALUE",
        "lazy from puzzlemill import library",
        "lazy from .library import (\n    VALUE,\n)",
    ],
)
def test_a_lazily_imported_module_counts_in_the_code_hash(tmp_path, statement):
    (package := tmp_path / "puzzlemill").mkdir()
    (package / "step.py").write_text(statement)

    def hash_after_edit(name, source):
        (package / name).write_text(source)
        clear_hash_caches()
        return hashes.hash_code("puzzlemill.step")

    try:
        with mock.patch.object(hashes, "PACKAGE", package):
            original = hash_after_edit("library.py", "VALUE = 1")
            assert hash_after_edit("unrelated.py", "VALUE = 1") == original
            assert hash_after_edit("library.py", "VALUE = 2") != original
    finally:
        clear_hash_caches()


@pytest.mark.parametrize(
    ("name", "patch"),
    [
        ("python", mock.patch.object(platform, "python_version", lambda: "99.0.0")),
        ("unicode", mock.patch.object(unicodedata, "unidata_version", "99.0.0")),
    ],
)
def test_another_runtime_version_makes_results_stale(project, cli, name, patch):
    entries = json.loads((project / "artifacts/manifest.json").read_text())["artifacts"]
    versions = entries["wordle/five/answers.parquet"]["versions"]
    assert (versions["python"], versions["unicode"]) == (
        platform.python_version(),
        unicodedata.unidata_version,
    )
    receipts.made_with.cache_clear()
    try:
        with patch:
            plan = cli(project, "run", "--dry-run")[1]
    finally:
        receipts.made_with.cache_clear()
    assert f'the version of {name} changed from "{versions[name]}" to "99.0.0"' in plan


def test_the_credentials_of_a_word_list_are_neither_stored_nor_printed(project):
    words = project / "short.txt"
    words.write_text(f"{words.read_text()}cab\n")
    with serving({"/words.txt?key=s3cr3t": words.read_text()}) as server:
        url = f"{server.url}/words.txt?key=s3cr3t".replace("//", "//user:hunter2@")
        configure(project, "dictionaries.short.sources", [{"url": url, "sha256": hashes.hash_file(words)}])
        # Neither a previous test run nor another test may have left the download in the cache.
        (user_cache() / "downloads" / hashes.hash_file(words)).unlink(missing_ok=True)
        result = puzzlemill(project, "run", "dictionaries/short")
        assert (result.returncode, server.asked) == (0, ["/words.txt?key=s3cr3t"]), result.stderr
    commands = puzzlemill(project, "run", "--force", "--", "--dry-run", "--printshellcmds").stdout
    assert "http://***@127.0.0.1" in commands
    files = [path for path in project.rglob("*") if path.is_file() and path.name != "config.yaml"]
    for content in (commands.encode(), *(path.read_bytes() for path in files)):
        assert b"hunter2" not in content and b"s3cr3t" not in content
