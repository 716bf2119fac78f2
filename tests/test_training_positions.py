"""The `positions` stage, and the manual's way from it to a dataset and a reward."""

import json
import math
import re
import shlex
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import pytest

from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.training.sampling import sample_positions
from tests import obvious
from tests.differential import generate_game
from tests.projects import build_directly, configure
from tests.test_commands import TWIN

PAGE = (Path(__file__).parents[1] / "docs/training.md").read_text()


def list_candidates(answers, guesses, patterns):
    clues = list(zip(guesses, patterns, strict=True))
    return tuple(word for word in answers if all(obvious.feedback(g, word) == p for g, p in clues))


@pytest.mark.parametrize("game_seed", range(3))
def test_positions_are_legal_and_distinct_and_no_candidate_set_is_in_two_splits(game_seed):
    game = generate_game(game_seed)
    rows = list(islice(sample_positions(Analyzer(game), seed=0), 500))
    assert len({frozenset(zip(row.guesses, row.feedback, strict=True)) for row in rows}) == 500
    splits = {}
    for row in rows:
        candidates, legal = list_candidates(game.answers, row.guesses, row.feedback), tuple(game.guesses)
        assert splits.setdefault(candidates, row.split) == row.split
        assert row.answer in candidates and row.answer not in row.guesses
        assert row.candidate_count == len(candidates) and 0 < len(row.guesses) < game.max_guesses
        for clue in zip(row.guesses, row.feedback, strict=True):
            assert clue[0] in legal
            legal = obvious.still_legal(legal, *clue, game.mode)
    counts = Counter(splits.values())
    assert len(counts) == 3 and counts["train"] > 0.8 * len(splits)
    assert list(islice(sample_positions(Analyzer(game), seed=0), 50)) == rows[:50]
    assert list(islice(sample_positions(Analyzer(game), seed=1), 50)) != rows[:50]


def test_sampling_ends_when_a_game_has_no_more_positions():
    game = generate_game(0)
    tiny = replace(game, guesses=game.answers[:2], answers=game.answers[:2], weights=game.weights[:2] * 0 + 1)
    assert sorted(row.guesses for row in sample_positions(Analyzer(tiny), 0)) == [
        [word] for word in tiny.answers
    ]


def test_the_stage_labels_optimally_and_the_manual_leads_to_a_dataset_and_a_reward(project, cli):
    def build(count):
        configure(project, "wordle.five.positions", {"count": count, "shard_size": 30})
        labelling_jobs = [job for job in build_directly(project) if job.startswith("label_positions")]
        return len(labelling_jobs), pl.read_parquet(project / "artifacts/wordle/five/positions.parquet")

    (first_job_count, first_rows), (job_count, rows) = build(30), build(60)
    assert (first_job_count, job_count, len(rows)) == (1, 1, 60) and rows.head(30).equals(first_rows)
    for row in rows.iter_rows(named=True):
        left, turns = list_candidates(TWIN.answers, row["guesses"], row["feedback"]), 6 - len(row["guesses"])
        least = TWIN.least_cost(left, TWIN.guesses, turns)
        assert (row["safe"], row["exact"]) == (least < math.inf, True)
        if row["safe"]:
            assert TWIN.cost(row["best_guess"], turns, left, TWIN.guesses) == least
            assert row["expected_guesses"] == pytest.approx(least / len(left))

    assert cli(project, *shlex.split(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)[0])[1:])[0] == 0
    records = [json.loads(line) for line in (project / "train.jsonl").read_text().splitlines()]
    training = rows.filter(pl.col("safe") | (pl.col("guesses").list.len() < 5), split="train")
    assert [record["completion"] for record in records] == [
        [{"role": "assistant", "content": word}] for word in training["best_guess"]
    ]
    assert f"{training['guesses'][0][0]} {training['feedback'][0][0]}" in records[0]["prompt"][0]["content"]
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), names := {})
    columns = {key: [record[key] for record in records] for key in ("guesses", "answer")}
    optimal, garbage = [r["completion"] for r in records], [[{"content": "I give up"}]] * len(records)
    assert set(names["reward_guess"](prompts=[], completions=optimal, **columns)) == {0}
    assert set(names["reward_guess"](prompts=[], completions=garbage, **columns)) == {-1}
    assert names["reward_game"](environments=[SimpleNamespace(guesses=["?"], answer="cocoa")]) == [-7]
