"""The docs say what the code does: their tables are current, and their examples run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import puzzlemill
from docs.generate import PAGES, refreshed
from puzzlemill.cli import app, filter
from puzzlemill.config.loading import load_config
from puzzlemill.store.catalogue import TABLES
from puzzlemill.store.pinned import Pinned
from puzzlemill.store.sql import connect
from tests.projects import build_directly

ROOT = Path(__file__).parents[1]
TEXTS = {path: path.read_text() for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES)}


def page(name):
    return TEXTS[ROOT / "docs" / name]


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", "\n".join(TEXTS.values()), re.DOTALL | re.MULTILINE)


def test_generated_tables_are_current():
    assert [path.name for path, text in TEXTS.items() if refreshed(text) != text] == []
    assert set(re.findall(r"generated: schema (\w+)", page("artifacts.md"))) == {*TABLES, "history"}


def test_links_lead_somewhere():
    for path, text in TEXTS.items():
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", text):
            assert (path.parent / file).exists(), (path.name, file)
            headings = (
                re.findall(r"^#+ (.*)", (path.parent / file).read_text().lower(), re.M) if anchor else [""]
            )
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], (
                path.name,
                anchor,
            )
    assert all(f"(docs/{path.name}" in TEXTS[ROOT / "README.md"] for path in PAGES)


def test_every_command_option_and_public_name_is_described():
    intro, *sections = page("commands.md").split("\n## ")
    described = {section.split()[0]: intro + section for section in sections}
    commands = typer.main.get_command(app.app).commands
    assert described.keys() == commands.keys()
    for name, command in commands.items():
        options = [option for parameter in command.params for option in parameter.opts]
        if name == "filter":
            options = re.findall(r"--\w+", filter._parser(name).format_help())
        assert [o for o in options if o.startswith("--") and f"`{o}" not in described[name]] == []
    assert [name for name in puzzlemill.__all__ if f"`{name}" not in page("python.md")] == []


def test_the_graph_has_every_rule():
    rules = "".join(path.read_text() for path in (ROOT / "pipeline/puzzlemill/rules").glob("*.smk"))
    drawn = set(re.findall(r"\w+", blocks("mermaid")[0].partition("\n")[2]))
    assert {*drawn, "copy_artifact"} == set(re.findall(r"^(?:rule|checkpoint) (\w+):", rules, re.MULTILINE))


@pytest.mark.parametrize("text", blocks("yaml"), ids=range(len(blocks("yaml"))))
def test_configs_load(tmp_path, text):
    (tmp_path / "config.yaml").write_text(text)
    assert load_config(tmp_path / "config.yaml").wordle


def assert_every_surface_gives_one_answer(folder, cli):
    opened = puzzlemill.Artifacts(folder / "artifacts")
    best = opened.table("recommendation").collect().row(0, named=True)
    opener, verdict = best["opener"], best["verdict"]
    assert (opener, best["strategy"], round(best["expected_guesses"], 5)) == ("tarse", "optimal", 3.49939)
    assert cli(folder, "run")[1].splitlines()[0] == f"wordle/english: {verdict}"
    assert verdict in TEXTS[ROOT / "README.md"]
    assert verdict in (folder / "artifacts/report.html").read_text()
    assert puzzlemill.suggest(count=1).suggestions[0].word == opener
    games = opened.table("games").filter(strategy="optimal", opener=opener).collect()
    for answer, guesses, feedback in games["answer", "guesses", "feedback"].sample(12, seed=0).iter_rows():
        clues = [f"{guess}:{pattern}" for guess, pattern in zip(guesses, feedback, strict=True)]
        advised = [puzzlemill.suggest(clues[:turn], count=1) for turn in range(1, len(clues))]
        assert [advice.suggestions[0].word for advice in advised] == guesses[1:]
        turns = puzzlemill.review(guesses, answer)
        assert [(turn.suggested, turn.cost) for turn in turns] == [(guess, 0) for guess in guesses]


def test_examples_run_and_agree_on_the_default_config(tmp_path, cli):
    assert cli(tmp_path, "init")[0] == 0
    build_directly(tmp_path)
    assert (tmp_path / "artifacts/report.html").stat().st_size < 5_000_000
    assert_every_surface_gives_one_answer(tmp_path, cli)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("console")), re.MULTILINE
    ):
        printed = subprocess.check_output(
            command, shell=True, stdin=subprocess.DEVNULL, env=os.environ | {"PATH": path}, text=True
        )
        assert re.fullmatch(".+".join(map(re.escape, shown.split("..."))), printed, re.DOTALL), printed
    with connect(Pinned(tmp_path / "artifacts")) as database:
        assert [sql for sql in blocks("sql") if not database.sql(sql).fetchall()] == []
    for code in blocks("python"):
        exec(code, {})
