"""What the releases promised and stored: 3817663 wrote released/project, and 6140c0a released/every_stage."""

import inspect
import json
import shutil
import typing
from functools import reduce
from pathlib import Path

import polars as pl
import pytest
import typer
from polars.testing import assert_frame_equal
from pydantic_core import to_jsonable_python

import puzzlemill
from puzzlemill.cli import app, filter
from puzzlemill.config.loading import Config
from puzzlemill.contract.settings import Settings
from puzzlemill.report.excerpts import PageLimits
from puzzlemill.report.history_data import history_data
from puzzlemill.steps import opener_shard
from puzzlemill.store.catalogue import TABLES
from puzzlemill.store.difference import difference
from puzzlemill.store.history import SNAPSHOT
from puzzlemill.store.snapshot_paths import snapshot_path
from puzzlemill.wordle.answers.forecast import Forecaster
from puzzlemill.wordle.openers.rankings import select_leading_openers
from tests.projects import build_directly, configure

RELEASED = Path(__file__).with_name("released")
PROMISED = json.loads((RELEASED / "interface.json").read_text())


def test_commands_keep_their_options():
    commands = typer.main.get_command(app.app).commands
    for name, options in PROMISED["options"].items():
        present = {option for p in commands[name].params for option in (*p.opts, *p.secondary_opts)}
        if name == "filter":
            present = set(filter._parser(name)._option_string_actions)
        assert set(options.split()) <= present, name


def sections_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        return [annotation]
    return [section for part in typing.get_args(annotation) for section in sections_in(part)]


def test_config_keys_keep_their_defaults():
    for key, default in PROMISED["defaults"].items():
        *parents, last = key.split(".")
        section = reduce(
            lambda outer, name: sections_in(outer.model_fields[name].annotation)[0], parents, Config
        )
        value = section.model_fields[last].default
        if default != "required":
            plain = value.model_dump(exclude_unset=True) if isinstance(value, Settings) else value
            assert to_jsonable_python(plain) == default, key


def test_functions_keep_their_parameters_and_tables_their_columns():
    for name, promised in PROMISED["parameters"].items():
        parameters = inspect.signature(reduce(getattr, name.split("."), puzzlemill)).parameters.values()
        placed = [p.name for p in parameters if p.kind != p.KEYWORD_ONLY]
        kept = [name for name in promised.split() if name in placed]
        assert set(promised.split()) <= {p.name for p in parameters}, name
        assert placed[: len(kept)] == kept, name
    for name, columns in PROMISED["columns"].items():
        table = {**TABLES, "history": SNAPSHOT}[name]
        assert set(columns.split(", ")) <= {f"{c} {dtype}" for c, (dtype, _) in table.columns.items()}, name


@pytest.fixture
def stored(tmp_path):
    """The game `retired` has left its config, and here also lacks a table, as it would a later one."""
    folder = Path(shutil.copytree(RELEASED / "project", tmp_path / "project"))
    (folder / "artifacts/wordle/retired/reviews.parquet").unlink()
    manifest = json.loads((folder / "artifacts/manifest.json").read_text())
    del manifest["artifacts"]["wordle/retired/reviews.parquet"]
    (folder / "artifacts/manifest.json").write_text(json.dumps(manifest))
    return folder


def assert_every_stored_row_is_read(folder, stored="project", but=(), new_snapshots=0, is_rebuilt=False):
    """The releases stored weights unrounded, and the last bit of numpy's exp and power depends on the CPU."""
    opened = puzzlemill.Artifacts(folder / "artifacts")
    for path in RELEASED.glob(f"{stored}/artifacts/*/*/*.parquet"):
        rows = pl.read_parquet(path)
        read = opened.table(path.stem, path.parent.name).collect().select(rows.columns)
        if path.stem not in but:
            assert_frame_equal(read, rows, check_exact=not is_rebuilt, rel_tol=1e-8, abs_tol=0)
    history = pl.read_parquet(RELEASED / stored / "artifacts/history/*.parquet")
    read = opened.table("history").collect().select(history.columns)
    assert read.head(len(history)).equals(history)
    assert read["run"].n_unique() == history["run"].n_unique() + new_snapshots


def test_stored_artifacts_open_whole(stored, cli, monkeypatch):
    monkeypatch.setitem(SNAPSHOT.columns, "later", (pl.Int32, ""))
    monkeypatch.setitem(TABLES["answers"].columns, "later", (pl.Int32, ""))
    assert_every_stored_row_is_read(stored)
    sql = """SELECT (SELECT count(DISTINCT run) FROM history WHERE later IS NULL) AS runs,
        (SELECT list(DISTINCT game ORDER BY game) FROM answers WHERE later IS NULL) AS games,
        (SELECT list(DISTINCT game) FROM reviews) AS reviewed"""
    assert json.loads(cli(stored, "query", sql, "--format", "json")[1]) == [
        {"runs": 2, "games": ["kept", "retired"], "reviewed": ["kept"]}
    ]
    assert 'past_answers.before changed from "2024-01-01" to "2024-01-02"' in cli(stored, "diff")[1]


def test_a_run_after_upgrading_changes_no_row(stored, cli):
    build_directly(stored)
    assert_every_stored_row_is_read(stored)
    page = (stored / "artifacts/report.html").read_text()
    assert all(path.name.partition("_")[0] in page for path in RELEASED.glob("project/artifacts/history/*"))
    # It names no config, so it may be another's.
    status, out, err = cli(stored, "clean")
    assert (status, out, "wordle/retired stays" in err) == (0, "", True)
    assert cli(stored, "clean", "wordle/retired")[:2] == (0, "removed wordle/retired\n")
    assert not (stored / "artifacts/wordle/retired").exists()


def test_every_stage_opens_whole_is_built_the_same_and_then_rests(tmp_path, cli, monkeypatch):
    # The model of repeats has changed since, so the later stages are given the weights that were stored.
    weights = pl.read_parquet(RELEASED / "every_stage/artifacts/wordle/kept/answers.parquet")["weight"]
    predict = Forecaster.predict
    monkeypatch.setattr(
        Forecaster, "predict", lambda self: predict(self)._replace(answer_weights=weights.to_numpy())
    )
    # That release simulated only the first of the openers that tie for best.
    monkeypatch.setattr(
        opener_shard,
        "select_leading_openers",
        lambda *arguments: sorted(select_leading_openers(*arguments))[:1],
    )
    folder = Path(shutil.copytree(RELEASED / "every_stage", tmp_path / "project"))
    assert_every_stored_row_is_read(folder, "every_stage")
    assert cli(folder, "query", "FROM recommendation", "--format", "json")[:2] == (0, "[]\n")
    build_directly(folder)
    # The backtest breaks ties as the optimal tree does, and a snapshot now records the proof.
    assert_every_stored_row_is_read(folder, "every_stage", but=["backtest"], new_snapshots=1, is_rebuilt=True)
    assert build_directly(folder) == []
    assert "On one board, open with MANO" in cli(folder, "query", "SELECT verdict FROM recommendation")[1]


def test_final_letters_that_were_stored_folded_move_nothing(tmp_path):
    runs = {
        "2026-01-01T000000.000Z": ["שלומ", "λογοσ", "σοφια"],
        "2026-01-02T000000.000Z": ["שלום", "λογος", "σοφια"],
    }
    paths = [snapshot_path(tmp_path, "game", run) for run in runs]
    paths[0].parent.mkdir()
    for path, (run, words) in zip(paths, runs.items(), strict=True):
        rows = pl.DataFrame(
            {"run": run, "ranking": "entropy", "word": words, "rank": [1, 2, 3], "score": 1.0}
        )
        SNAPSHOT.write(SNAPSHOT.conform(rows, may_lack=True), path, {"puzzlemill.made_from": "{}"})
    for pair in (list(runs), list(runs)[::-1]):
        assert difference(tmp_path, "game", *pair).moves.is_empty()
    no_past = pl.DataFrame(schema={"date": pl.Date, "answer": pl.String})
    lines = history_data("game", paths, no_past, PageLimits())["lines"]["columns"]
    assert (lines["word"], lines["ranks"]) == (["שלום", "λογος", "σοφια"], [[1, 1], [2, 2], [3, 3]])


def test_an_upgrade_is_not_taken_for_a_change_of_settings(stored, cli):
    configure(stored, "wordle.kept.simulate.greedy", 3)
    build_directly(stored)
    causes = json.loads(cli(stored, "diff", "--json")[1])["causes"]
    assert [cause for cause in causes if cause.startswith("setting")] == [
        "setting wordle/kept: greedy.openers.top changed from 2 to 3"
    ]
