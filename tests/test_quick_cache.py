"""Invalidation of the cache behind the quick commands and the Python API."""

import os
import time

import pytest

from puzzlemill.contract.diagnostics import capture_diagnostics, log_info, log_warning
from puzzlemill.quick import cache

build_log = []


def read_words(input_paths, directory):
    input_paths.append(directory)
    build_log.append(directory)
    log_info("preparing", "reading")
    log_warning("stale", "the list is old")
    return sorted(path.read_text() for path in directory.rglob("*.txt"))


@pytest.fixture
def load_words(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path / "cache"))
    (tmp_path / "words/inner").mkdir(parents=True)
    (tmp_path / "words/inner/a.txt").write_text("one")
    build_log.clear()

    def load():
        time.sleep(0.02)  # inputs that changed within the timestamp lag are not cached
        with capture_diagnostics() as diagnostics:
            words = cache.load_cached(read_words, tmp_path / "words")
        assert [each.code for each in diagnostics if each.level == "warning"] == ["stale"]
        return words

    return load


def test_a_hit_in_memory_or_on_disk_skips_the_build_and_repeats_its_warning(load_words):
    first = load_words()
    assert load_words() is first
    cache._entries.clear()
    assert (load_words(), len(build_log)) == (["one"], 1)


def test_every_change_to_an_input_invalidates_the_entry(load_words, tmp_path):
    load_words()
    status = (path := tmp_path / "words/inner/a.txt").stat()
    path.write_text("two")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert load_words() == ["two"]
    path.with_name("b.txt").write_text("six")
    assert load_words() == ["six", "two"]
    path.unlink()
    assert load_words() == ["six"]


def test_another_date_or_installation_invalidates_the_entry(load_words, monkeypatch):
    load_words()
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2024-02-04")
    load_words()
    monkeypatch.setattr(cache, "_hash_installation", lambda: "upgraded")
    cache._entries.clear()
    load_words()
    assert len(build_log) == 3


def test_a_corrupt_entry_is_rebuilt(load_words, tmp_path):
    load_words()
    (path,) = (tmp_path / "cache").rglob("entry.pickle")
    path.write_bytes(path.read_bytes().replace(b"one", b"ten"))
    cache._entries.clear()
    assert load_words() == ["one"]


def read_then_overwrite(input_paths, path):
    input_paths.append(path)
    text = path.read_text()
    path.write_text("new")
    return text


def test_an_input_that_changes_during_the_build_is_read_again(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    assert [cache.load_cached(read_then_overwrite, path) for _ in range(2)] == ["old", "new"]
