"""Fixed openings and guarantees through the workflow."""

import json
import math
import re
from itertools import combinations

import polars as pl
import pytest

from benchmarks.runs import from_files, write_config
from puzzlemill import Artifacts
from puzzlemill.wordle.settings import GameSettings
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly

TWIN = obvious.Wordle({*ANSWERS.split(), *EXTRA_GUESSES.split()}, dict.fromkeys(ANSWERS.split(), 1), "normal")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("openings")
    (folder / "answers.txt").write_text("\n".join(ANSWERS.split()))
    (folder / "guesses.txt").write_text("\n".join(EXTRA_GUESSES.split()))
    game = {
        "guesses": "guesses",
        "answers": "answers",
        "depth": None,
        "max_guesses": 4,
        "openings": {"top": 5},
    }
    game["simulate"] = {
        "greedy": {"top": "all", "also": ["LAWNS  clomp"]},
        "lookahead": ["fizzy fuzzy"],
        "optimal": {"openings": 3, "also": ["lawns clomp", "fizzy fuzzy"]},
    }
    game["guarantee"] = {"top": 2, "also": ["salet", "fuzzy"], "keep": 3}
    lists = from_files(answers="answers.txt", guesses="guesses.txt")
    write_config(folder, {"dictionaries": lists, "wordle": {"game": game}, "letterboxed": {}})
    build_directly(folder)
    return folder


def table(folder, name):
    return Artifacts(folder / "artifacts").table(name).collect()


def test_strategies_play_named_and_ranked_openings(folder):
    openings, played = table(folder, "openings"), table(folder, "simulations")
    assert len(openings) == 5
    assert openings["groups"][0] == max(len(TWIN.opening_groups(w)) for w in combinations(TWIN.guesses, 2))
    optimal = dict(played.filter(strategy="optimal")["opener", "total_guesses"].iter_rows())
    wanted = ["lawns clomp", "fizzy fuzzy", *openings["opener"][:3]]
    assert {w: total or math.inf for w, total in optimal.items()} == {
        w: TWIN.opening_cost(w.split(), 4) for w in wanted
    }
    assert set(played.filter(strategy="greedy")["opener"]) == {*TWIN.guesses, "lawns clomp"}
    games = table(folder, "games").filter(opener="lawns clomp", strategy="optimal")
    assert games["guesses"].list.head(2).unique().to_list() == [["lawns", "clomp"]]


def test_guarantees_have_trees_that_verify_accepts(folder, cli):
    guarantees = table(folder, "guarantees")
    best = table(folder, "simulations").filter(pl.col("rank") <= 2, strategy="optimal")["opener"]
    assert set(guarantees["opener"]) == {*best, "salet", "fuzzy"}
    assert guarantees.filter(opener="fuzzy")["turns"].item() == TWIN.fewest_turns("fuzzy")
    kept = {path.stem.removeprefix("guarantee-") for path in folder.glob("artifacts/*/*/trees/guarantee-*")}
    assert kept == {*guarantees["opener"].head(3), "salet", "fuzzy"}
    for opener, turns in guarantees["opener", "turns"].head(3).iter_rows():
        status, out, _ = cli(
            folder,
            "verify",
            f"artifacts/wordle/game/trees/guarantee-{opener}.txt",
            "--json",
            "--max-guesses",
            turns,
        )
        assert (status or 0, json.loads(out)["worst"]) == (0, turns)


def test_the_summary_tells_a_proof_from_a_search(folder, cli):
    out = cli(folder, "run")[1]
    wins = table(folder, "guarantees")["always_wins"].sum()
    assert re.search(r"lookahead.* fizzy fuzzy \(none found; one may exist\)", out)
    assert re.search(rf"openings \(bits\) +{table(folder, 'openings')['opener'][0]} \d", out)
    assert re.search(rf"always win in time +{wins} of 4 openers, {4 - wins} cannot\n", out)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mode": "hard", "simulate": {"greedy": ["parse clint"]}}, "hard mode allows no fixed opening"),
        ({"mode": "strict", "openings": {}}, "strict mode allows no fixed opening"),
        ({"depth": {"openers": ["parse clint"]}}, "depth ranks single words"),
        ({"guarantee": {"openings": 5}}, r"needs openings: \{top: 5\}"),
        ({"openings": {}, "simulate": {"optimal": {"openings": 101}}}, r"needs openings: \{top: 101\}"),
        ({"simulate": {"optimal": "parse clint"}}, r"a list such as \[parse clint\]"),
    ],
)
def test_openings_that_cannot_be_played_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        GameSettings(**settings)
