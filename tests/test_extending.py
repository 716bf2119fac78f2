"""The recipes of docs/extending.md, followed to the letter in a copy of the package."""

import json
import re
import textwrap

import polars as pl

from puzzlemill.disk.locations import SHIPPED
from tests.projects import ANSWERS, EXTRA_GUESSES, configure, puzzlemill
from tests.test_caching import installed_copy

PAGE = (SHIPPED / "docs/extending.md").read_text()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_sharded_stage_and_a_strategy(project):
    package = installed_copy(project) / "puzzlemill"
    for block in re.findall(r"```text\n(.*?) *```", PAGE, re.DOTALL):
        name, _, code = textwrap.dedent(block).removeprefix("# ").partition("\n")
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(code)
    settings, key = package / "wordle/settings.py", re.search(r"gets the key: `(.*?)`", PAGE)[1]
    edit(settings, "    shard_size:", f"    {key}\n    shard_size:")
    edit(
        settings, "\n\n@dataclass", "from puzzlemill.wordle.coverage.settings import Coverage\n\n\n@dataclass"
    )
    again = '    again: Annotated[Openers | None, Strategy("played", None, 100)] = None\n'
    edit(settings, "    best_opener:", f"{again}    best_opener:")
    greedy = (package / "steps/play_greedy.py").read_text()
    (package / "steps/play_again.py").write_text(greedy.replace("PlayGreedy", "PlayAgain"))

    configure(project, "letterboxed", {})
    game = {"guesses": "guesses", "answers": "answers", "depth": None, "shard_size": 20}
    configure(
        project,
        "wordle",
        {"five": game | {"simulate": {"again": ["fizzy"]}, "coverage": {"openers": "all", "least": 2}}},
    )
    site = {"PYTHONPATH": str(package.parent)}
    ran = puzzlemill(project, "run", "wordle", **site)
    assert ran.returncode == 0, ran.stderr
    assert re.findall(
        r"done count_coverage wordle/five (\S+)", "\n".join(sorted(ran.stderr.splitlines()))
    ) == ["1/2", "2/2"]
    assert re.search(r"^  coverage +38 rows$", ran.stdout, re.MULTILINE)

    answers = ANSWERS.split()
    covered = {
        word: len([a for a in answers if len(set(a) & set(word)) > 1])
        for word in answers + EXTRA_GUESSES.split()
    }
    queried = puzzlemill(
        project, "query", "SELECT opener, covered FROM coverage", "--format", "json", **site
    ).stdout
    assert [tuple(row.values()) for row in json.loads(queried)] == sorted(
        covered.items(), key=lambda row: (-row[1], row[0])
    )
    assert "answers that share its letters" in (project / "artifacts/report.html").read_text()
    played = pl.read_parquet(project / "artifacts/wordle/five/simulations.parquet")
    assert played["strategy", "opener", "status"].rows() == [("again", "fizzy", "played")]
