"""The workflow as a Snakemake user meets it."""

import ast
import importlib.util
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.runs import write_config
from puzzlemill.config.loading import load_config
from puzzlemill.config.project import Project
from puzzlemill.disk.atomic import locked
from puzzlemill.disk.hashes import hash_file, imports_in
from puzzlemill.disk.locations import PACKAGE, SHIPPED
from puzzlemill.steps.job import Job, option
from tests.projects import assert_equals_clean_build, build_directly, configure, puzzlemill, write_sample

THREE = [f"{step} wordle/three" for step in ("choose_words", "rank_entropy", "tabulate_game", "publish")]


def on_disk(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and hash_file(path)) for path in folder.rglob("*")}


def done(stderr):
    return sorted(re.findall(r"^done (.*) \(", stderr, re.MULTILINE))


def test_a_target_is_built_alone_and_a_dry_run_changes_nothing(project, cli):
    for game in ("five", "three"):
        configure(project, f"wordle.{game}.weights", "frequency")
    before = on_disk(project)
    status, planned, _ = cli(project, "run", "--dry-run", "artifacts/wordle/three/games.parquet")
    assert (status, on_disk(project)) == (0, before)
    assert "wordle/three: weights.kind changed" in planned
    assert "five" not in planned
    assert done(puzzlemill(project, "run", "wordle/three").stderr) == sorted(
        [*THREE, "write_report report.html"]
    )
    assert "three" not in cli(project, "run", "--dry-run")[1]
    assert "would run build_matrix wordle/three" in cli(project, "run", "-n", "--force", "wordle/three")[1]


def test_an_unknown_target_names_the_nearest(built, cli):
    assert cli(built, "run", "wordle/fiv") == (
        2,
        "",
        "error: wordle/fiv: no game is named 'fiv'; the nearest is 'five'\n",
    )


def test_a_kind_that_the_config_lacks_builds_nothing_else(project, cli):
    configure(project, "letterboxed", {})
    status, _, error = cli(project, "run", "--force", "letterboxed")
    assert (status, error) == (2, f"error: letterboxed: {project / 'config.yaml'} has no archive\n")


def test_a_path_may_lead_through_links(project, tmp_path):
    game = project / "artifacts/wordle/three"
    game.symlink_to(game.rename(tmp_path / "disk"))
    (tmp_path / "link").symlink_to(project / "artifacts")
    for path in (game / "games.parquet", tmp_path / "link/wordle/three"):
        assert list(map(str, Project(project).targets_of(str(path)))) == ["wordle/three"]


def test_targeted_runs_leave_a_whole_report_and_nothing_to_do(project, cli):
    report = project / "artifacts/report.html"
    (project / "artifacts/wordle/five/games.parquet").unlink()
    report.unlink()
    assert cli(project, "run", "--dry-run", "wordle/three")[1] == "would run write_report\n"
    assert done(puzzlemill(project, "run", "wordle/three").stderr) == ["write_report report.html"]
    assert "cynic" not in report.read_text()
    restored = done(puzzlemill(project, "run", "wordle/five").stderr)
    assert restored == ["publish wordle/five", "write_report report.html"]
    assert "cynic" in report.read_text()
    assert build_directly(project) == []


def test_snakemakes_own_options(project):
    rerun = build_directly(project, "--forcerun", "solve_shard")
    assert [job.split()[0] for job in rerun] == ["publish", "solve_shard", "write_report"]
    assert len(build_directly(project, "--forceall")) == len(
        list(project.glob(".puzzlemill/*/logs/**/*.log"))
    )
    assert_equals_clean_build(project)
    refused = puzzlemill(project, "run", "--", "--config", "mode=hard")
    assert refused.returncode != 0
    assert "--config mode=… would be ignored" in refused.stderr


def test_the_graph_can_be_drawn_and_cut_before_any_build(tmp_path):
    write_sample(tmp_path)
    drawn = puzzlemill(tmp_path, "run", "--", "--dag").stdout
    assert {"split_archive", "rank_depth", "play_openers"} <= set(re.findall(r'label = "(\w+)', drawn))
    steps = {label.split()[0] for label in build_directly(tmp_path, "--until", "build_matrix")}
    assert steps == {"build_dictionary", "choose_words", "build_matrix"}


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Unpacked, as an installer leaves it."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=SHIPPED, check=True
    )
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize("way", ["include", "module"])
def test_a_users_own_rule_reads_no_stale_table(project, wheel, way):
    examples = re.findall(r"```snakemake\n(.*?)```", (SHIPPED / "docs/extending.md").read_text(), re.DOTALL)
    (snakefile,) = [text for text in examples if f"\n{way}" in text]
    check = f"assert puzzlemill.SNAKEFILE.startswith({str(wheel)!r})\n"
    (project / "Snakefile").write_text(snakefile.replace("english", "three") + check)
    (project / "short.txt").write_text("cat\ncot\nzoo\n")
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "top"]
    ran = subprocess.run(
        command, cwd=project, env=os.environ | {"PYTHONPATH": str(wheel)}, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert sorted(pl.read_parquet(project / "top.parquet")["word"]) == ["cat", "cot", "zoo"]
    assert (project / "top.parquet").read_bytes() == (
        project / "artifacts/wordle/three/openers_greedy.parquet"
    ).read_bytes()
    assert "game=five" not in ran.stderr
    assert build_directly(project) == ["publish dictionaries/short", "write_report report.html"]


USERS_RULES = """
import puzzlemill

rule all:
    input: "three.parquet", "tables/answers.parquet"

include: puzzlemill.SNAKEFILE

rule by_game:
    input: artifact("wordle/{game}/answers.parquet")
    output: "{game,[a-z]+}.parquet"
    shell: "cp {input} {output}"

rule by_table:
    input: artifact("wordle/three/{table}.parquet")
    output: "tables/{table}.parquet"
    shell: "cp {input} {output}"
"""


def test_a_users_rules_have_wildcards_and_say_that_they_wait(project):
    (project / "Snakefile").write_text(USERS_RULES)
    with locked(Project(project).run_lock):
        command = [sys.executable, "-m", "snakemake", "--cores", "2"]
        run = subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True)
        assert any("waiting for it" in line for line in run.stderr)
    printed = run.communicate()[1]
    assert run.returncode == 0, printed
    published = (project / "artifacts/wordle/three/answers.parquet").read_bytes()
    for name in ("three.parquet", "tables/answers.parquet"):
        assert (project / name).read_bytes() == published


def parsed_imports(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def test_the_code_hash_follows_every_form_of_import():
    forms = "from .transposition_table import a as b\nfrom .. import c\nimport pyarrow.parquet as pq, os\n"
    forms += "from x import (\n y,  # z\n)\n"
    sources = [(forms, "puzzlemill.wordle.engine")]
    for path in PACKAGE.rglob("*.py"):
        sources.append((path.read_text(), ".".join(path.relative_to(PACKAGE.parent).parts[:-1])))
    for source, package in sources:
        names = [name.split(".") for name in parsed_imports(source, package)]
        expected = {".".join(parts[:end]) for parts in names for end in range(1, len(parts) + 1)}
        assert expected <= imports_in(source, package)
    assert {"puzzlemill.wordle.engine.transposition_table", "pyarrow"} <= imports_in(*sources[0])


@pytest.mark.parametrize("example", ["daily", "french", "nyt"])
def test_the_wheel_writes_each_example(tmp_path, wheel, example):
    assert puzzlemill(tmp_path, "init", "--example", example, PYTHONPATH=str(wheel)).returncode == 0
    assert (wheel / f"puzzlemill/shipped/examples/{example}.yaml").exists()
    config = load_config(tmp_path / "config.yaml")
    assert config.artifacts == tmp_path / "artifacts"
    assert config.wordle.keys() == load_config(SHIPPED / f"examples/{example}.yaml").wordle.keys()


def test_a_printed_command_runs_in_sh_and_an_altered_one_leaves_nothing_stale(project):
    printed = puzzlemill(project, "run", "--", "--dry-run", "--printshellcmds", "--forcerun", "rank_depth")
    (command,) = re.findall(r"^Shell command: (.*rank_depth --.*)", printed.stdout, re.MULTILINE)
    assert "--depth.steps 2" in command
    scores = project / ".puzzlemill/artifacts/built/wordle/five/depth/1of1.parquet"
    before = scores.read_bytes()
    scores.unlink()
    subprocess.run(["sh", "-c", command], cwd=project, check=True)
    assert scores.read_bytes() == before
    subprocess.run(["sh", "-c", command.replace('"top": 6', '"top": 2')], cwd=project, check=True)
    assert len(pl.read_parquet(scores)) == 2
    assert "rank_depth wordle/five" in build_directly(project)
    assert scores.read_bytes() == before


def test_a_run_needs_no_bash_and_takes_a_long_list_in_the_config(tmp_path):
    words = ["".join(letters) for letters in itertools.product("abcdefghijkl", repeat=4)]
    write_config(tmp_path, {"dictionaries": {"long": {"language": "eo", "sources": [words]}}})
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sh").symlink_to(shutil.which("sh"))
    result = puzzlemill(tmp_path, "run", PATH=str(tmp_path / "bin"))
    assert result.returncode == 0, result.stderr
    assert pl.read_parquet(tmp_path / "artifacts/dictionaries/long.parquet")["word"].to_list() == words


TEXTS = st.text("-=\"' {}$\n1e.nultrå", max_size=8) | st.sampled_from(["null", "1e5", "NaN", "a--" * 11_000])


@given(
    st.recursive(
        TEXTS | st.none() | st.integers(),
        lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
        max_leaves=4,
    )
)
def test_any_setting_comes_through_the_command_line(value):
    options = {"some.key": value, "target": "wordle/x", "config_folder": "/a b", "threads": 2}
    command = " ".join([*(option(*pair) for pair in options.items()), "--output a=b"])
    assert Job.parse(["step", *shlex.split(command)]).settings == {"some.key": value}


def test_jobs_that_read_the_users_files_or_the_network_stay_off_the_cluster():
    rules = "".join(path.read_text() for path in PACKAGE.glob("rules/*.smk"))
    for rule in re.split(r"^(?:rule|checkpoint) ", rules, flags=re.MULTILINE)[1:]:
        if re.search(r'setting\("(dictionary|files|past_answers|reviews|learn_from)"\)', rule):
            assert "localrule: True" in rule, rule.partition(":")[0]
