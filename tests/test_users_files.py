"""Whatever the manifest does not list is the user's."""

import json
import os
import resource
import shutil
import subprocess

import polars as pl
import pytest
import yaml

from benchmarks.runs import PUZZLEMILL
from puzzlemill import Artifacts
from puzzlemill.disk.locations import cache_entry
from puzzlemill.store import files
from puzzlemill.store.history import read_snapshot
from tests.projects import assert_equals_clean_build, build_directly, configure, puzzlemill


def count(cli, folder, table):
    status, out, err = cli(folder, "query", f"SELECT count(*) AS n FROM {table}", "--format", "json")
    return json.loads(out)[0]["n"] if status == 0 else err


@pytest.mark.parametrize("can_swap", [True, False])
def test_a_rebuild_and_a_clean_keep_them(project, cli, tmp_path, monkeypatch, can_swap):
    if not can_swap:
        monkeypatch.setattr(files, "_exchange", lambda *_: False)
    game = project / "artifacts/wordle/five"
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/kept.txt").write_text("mine")
    (game / "trees/optimal-mine.txt").write_text("mine")
    (game / "link").symlink_to(tmp_path / "elsewhere")
    (game / "dangling").symlink_to("nowhere")
    (game / "empty").mkdir(mode=0o700)
    with (game / ".log.new").open("w", 1) as log:
        configure(project, "wordle.five.simulate", {})
        build_directly(project)
        log.write("still open\n")
    assert [path.name for path in (game / "trees").iterdir()] == ["optimal-mine.txt"]
    assert_equals_clean_build(project)
    configure(project, "wordle", {})
    assert cli(project, "clean")[0] == 0
    assert sorted(path.name for path in game.iterdir()) == [".log.new", "dangling", "empty", "link", "trees"]
    assert [(game / name).read_text() for name in ("link/kept.txt", ".log.new")] == ["mine", "still open\n"]
    assert ((game / "link").is_symlink(), (game / "empty").stat().st_mode & 0o777) == (True, 0o700)


def test_a_file_saved_at_the_moment_of_the_swap_outlives_a_kill(project, monkeypatch):
    game, exchange = project / "artifacts/wordle/three", files._exchange

    def save_swap_and_die(staged, target):
        (game / "notes.txt").write_text("mine")
        exchange(staged, target)
        raise RuntimeError("killed")

    configure(project, "wordle.three.weights", "frequency")
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr(files, "_exchange", save_swap_and_die)
        build_directly(project)
    assert build_directly(project) == ["publish wordle/three", "write_report report.html"]
    assert (game / "notes.txt").read_text() == "mine"


def test_a_linked_game_stays_a_link(project, tmp_path):
    game = project / "artifacts/wordle/three"
    game.symlink_to(game.rename(tmp_path / "disk"))
    (project / "short.txt").write_text("cat\ncot\n")
    build_directly(project)
    assert game.is_symlink()
    assert pl.read_parquet(tmp_path / "disk/answers.parquet")["word"].to_list() == ["cat", "cot"]


def test_their_tables_break_no_query(project, cli):
    before = [count(cli, project, table) for table in ("dictionaries", "history", "answers")]
    (project / "artifacts/wordle/mine").mkdir()
    for name in ("dictionaries/mine", "history/mine", "wordle/mine/answers"):
        pl.DataFrame({"x": [1]}).write_parquet(project / f"artifacts/{name}.parquet")
    (project / "artifacts/dictionaries/torn.parquet").write_text("torn")
    (project / os.fsdecode(b"artifacts/wordle/r\xe9sum\xe9.txt")).write_text("a name in Latin-1")
    assert [count(cli, project, table) for table in ("dictionaries", "history", "answers")] == before
    assert Artifacts(project / "artifacts").games == ["five", "three"]


@pytest.mark.parametrize("name", ["manifest.json", "report.html", "dictionaries/words.parquet"])
def test_one_with_a_name_of_ours_stops_the_run(tmp_path, name):
    (tmp_path / "config.yaml").write_text("dictionaries: {words: {language: eo, sources: [[kato]]}}")
    (tmp_path / "artifacts/dictionaries").mkdir(parents=True)
    (tmp_path / "artifacts" / name).write_text('{"name": "my site"}')
    result = puzzlemill(tmp_path, "run", "--quiet")
    assert (result.returncode, (tmp_path / "artifacts" / name).read_text()) == (2, '{"name": "my site"}')
    assert f"{name} is not puzzlemill's" in result.stderr


def test_a_torn_manifest_is_set_aside(project):
    (project / "artifacts/manifest.json").write_text('{"artifacts": {')
    configure(project, "wordle.five.simulate", {})
    build_directly(project)
    assert [path.read_text() for path in project.glob("artifacts/manifest.json.*")] == ['{"artifacts": {']
    assert not (project / "artifacts/wordle/five/trees").exists()
    assert_equals_clean_build(project)


def test_clean_leaves_what_it_was_not_asked_for(project, cli):
    config = yaml.safe_load((project / "config.yaml").read_text())
    (project / "other.yaml").write_text(
        yaml.safe_dump({"dictionaries": {"short": config["dictionaries"]["short"]}})
    )
    (project / "empty.yaml").write_text("")
    assert cli(project, "clean", "--config", "other.yaml") == (0, "", "nothing to remove\n")
    assert cli(project, "clean", "--config", "empty.yaml")[0] == 2
    assert Artifacts(project / "artifacts").games == ["five", "three"]
    assert cli(project, "clean", "--config", "empty.yaml", "wordle/three")[1] == "removed wordle/three\n"
    assert Artifacts(project / "artifacts").games == ["five"]


def test_damage_anywhere_in_a_snapshot_stops_no_run(project, cli):
    newest = max(project.glob("artifacts/history/*"), key=lambda path: path.stat().st_size)
    whole, rows = newest.read_bytes(), read_snapshot(newest)
    unreadable = []
    for start in range(0, len(whole) - 16, 16):
        newest.write_bytes(content := whole[:start] + bytes(16) + whole[start + 16 :])
        if (read := read_snapshot(newest)) is None:
            unreadable.append(content)
        else:
            assert read["run", "word", "rank"].equals(rows["run", "word", "rank"]), start
    newest.write_bytes(unreadable[len(unreadable) // 8])
    configure(project, "wordle.five.simulate.optimal", 1)
    build_directly(project)
    assert f"{newest} is damaged" in cli(project, "query", "SELECT * FROM history")[2]


def test_a_damaged_table_stops_only_the_queries_that_read_it(project, cli):
    (project / "artifacts/wordle/five/games.parquet").write_bytes(b"torn")
    (project / "artifacts/wordle/five/trees.parquet").unlink()
    assert (count(cli, project, "answers"), count(cli, project, "games WHERE game = 'three'")) == (29 + 8, 0)
    assert "five/games.parquet is missing or damaged" in count(cli, project, "games")
    assert "five/trees.parquet is missing or damaged" in count(cli, project, "trees")


def test_damage_within_a_table_stops_no_query_of_another(project, cli):
    configure(project, "dictionaries.short.alphabet", ["ij"])
    build_directly(project)
    for table in ("answers", "feedback"):
        path = project / f"artifacts/wordle/three/{table}.parquet"
        whole = path.read_bytes()
        marks = (b"PAR1", b"cat", b"puzzlemill.build_id", b'"declared"', b"codes", b"ARROW:schema")
        for start in {whole.find(mark) + len(mark) + 4 for mark in marks}:
            path.write_bytes(whole[:start] + bytes(16) + whole[start + 16 :])
            assert count(cli, project, "openers_greedy") == 38 + 8, (table, start)
        path.write_bytes(whole)


def test_the_cache_drops_only_its_own_idle_entries(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path))
    idle, used, new = (digit * 32 for digit in "abc")
    for name in (idle, used, "french"):
        (tmp_path / "words" / name).mkdir(parents=True)
        os.utime(tmp_path / "words" / name, (0, 0))
    cache_entry("words", used)
    cache_entry("words", new)
    assert sorted(path.name for path in (tmp_path / "words").iterdir()) == [used, new, "french"]


def test_a_thousand_games_under_256_descriptors(project):
    for number in range(998):
        shutil.copytree(
            project / "artifacts/wordle/three", project / f"artifacts/wordle/g{number}", copy_function=os.link
        )
    sql = "SELECT count(DISTINCT game) AS games, count(*) AS cells FROM matrix"
    printed = subprocess.check_output(
        [*PUZZLEMILL, "query", sql, "--format", "csv"],
        cwd=project,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
    )
    assert printed.split() == [b"games,cells", b"1000,%d" % (999 * 8 * 8 + 38 * 29)]
