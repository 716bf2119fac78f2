"""The figures of a review, against brute force, and the tables, command and function that give them."""

import json
import math
import os
import random
import re
import shlex
import statistics
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import puzzlemill
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing import exact
from puzzlemill.wordle.playing.advice import advise
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.evaluation import Evaluation
from puzzlemill.wordle.playing.opening import Opener
from puzzlemill.wordle.reviews.played_game import PlayedGame
from puzzlemill.wordle.reviews.review import Reviewer
from puzzlemill.wordle.reviews.schemas import PLAYERS, PLAYS, REVIEWS
from puzzlemill.wordle.reviews.shards import cut_into_shards, plays_of, review_plays
from puzzlemill.wordle.reviews.tables import logged_games, tabulate
from puzzlemill.wordle.rules import Clue
from tests import obvious
from tests.projects import (
    ANSWERS,
    EXTRA_GUESSES,
    SHORT_WORDS,
    assert_equals_clean_build,
    build_directly,
    configure,
    write_sample,
)
from tests.test_commands import TWIN

LISTED = sorted(ANSWERS.split())
GAME = Game(sorted({*LISTED, *EXTRA_GUESSES.split()}), LISTED, np.ones(len(LISTED)))


def build_reviewer(game, **proven_turns):
    published = [Opener(Evaluation(word, turns, True, True), 0.0) for word, turns in proven_turns.items()]
    return Reviewer(Analyzer(game, published))


def as_json(cli, folder, *arguments):
    status, out, err = cli(folder, "review", *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def by_brute_force(twin, guess, left, legal, turns):
    """The cost, and whether the guess gives up a sure win."""
    best = twin.least_cost(left, legal, max(turns, 0))
    own = twin.cost(guess, turns, left, legal) if turns > 0 else math.inf
    risks_loss = best < own == math.inf
    if own == math.inf:
        best, own = twin.least_cost(left, legal, len(left)), twin.cost(guess, len(left) + 1, left, legal)
    return (own - best) / twin.mass(left), risks_loss


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_random_games_against_brute_force(mode, is_weighted):
    chance, marks = random.Random(f"{mode}{is_weighted}"), set()
    for max_guesses in (2, 3, 3, 4, 4, 5):
        words = sorted({"".join(chance.choices("abcdefg", [6, 4, 1, 1, 1, 1, 1], k=3)) for _ in range(24)})
        answers = sorted(chance.sample(words, 10))
        weights = {word: chance.choice([1, 2, 30]) if is_weighted else 1 for word in answers}
        game = Game(words[:], answers, np.array(list(weights.values()), float), mode, max_guesses)
        twin, reviewer = obvious.Wordle(words, weights, mode), build_reviewer(game)
        for answer in answers:
            left, legal, played = twin.answers, twin.guesses, []
            while answer not in played and len(played) <= max_guesses:
                clues = [Clue(word, obvious.feedback(word, answer)) for word in played]
                is_unlisted = mode == "normal" and chance.random() < 0.1
                played.append(guess := "zba" if is_unlisted else chance.choice(chance.choice([left, legal])))
                turn = reviewer.review(played, answer)[-1]
                cost, risks_loss = by_brute_force(twin, guess, left, legal, max_guesses - len(clues))
                assert (turn.cost, turn.risks_loss, turn.exact) == (pytest.approx(cost), risks_loss, True)
                most = max(twin.entropy(word, left) for word in legal)
                assert (turn.bits_expected, turn.best_bits) == pytest.approx(
                    (twin.entropy(guess, left), most)
                )
                assert turn.best_guess in legal and twin.entropy(turn.best_guess, left) == pytest.approx(most)
                assert turn.ignores_clue == any(obvious.feedback(word, guess) != p for word, p in clues)
                if len(played) == 2 and answer in answers[:3]:
                    first = advise(Analyzer(game), clues).suggestions[0]
                    assert (turn.suggested, turn.suggested_turns) == (first.word, first.expected_turns)
                before = left
                left = tuple(word for word in left if obvious.feedback(guess, word) == turn.feedback)
                legal = obvious.still_legal(legal, guess, turn.feedback, mode)
                assert (turn.words_before, turn.words_left) == (len(before), len(left))
                assert turn.bits_gained == pytest.approx(math.log2(twin.mass(before) / twin.mass(left)))
                marks.add((risks_loss, cost > 0))
    assert marks >= {(False, False), (False, True), (True, True)}


def test_a_risk_earns_no_credit():
    """Trying the likely word is the quickest on average, and may lose."""
    answers = ["batch", "catch", "latch"]
    game = Game(sorted([*answers, "clomp"]), answers, np.array([98.0, 1, 1]), max_guesses=2)
    turn = build_reviewer(game).review(["batch"], "batch")[0]
    assert (turn.suggested, turn.suggested_turns, turn.expected_turns) == ("clomp", 2, pytest.approx(1.03))
    assert (turn.cost, turn.risks_loss) == (0, True)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_following_suggest_costs_nothing(mode):
    game = replace(GAME, mode=mode, weights=np.arange(1.0, len(LISTED) + 1))
    reviewer = build_reviewer(game)
    for answer in LISTED[::3]:
        clues = []
        while not (clues and clues[-1].is_win):
            word = advise(Analyzer(game), clues).suggestions[0].word
            clues.append(Clue(word, obvious.feedback(word, answer)))
        assert [(turn.suggested, turn.cost) for turn in reviewer.review_clues(clues, answer)] == [
            (clue.guess, 0) for clue in clues
        ]


def test_a_position_too_hard_to_prove_is_estimated(monkeypatch):
    truth = build_reviewer(GAME).review(["fuzzy"], "cocoa")[0]
    monkeypatch.setattr(exact, "PROOF_STEP_LIMIT", 0)
    turn = build_reviewer(GAME).review(["fuzzy"], "cocoa")[0]
    assert (truth.exact, turn.exact) == (True, False)
    assert turn.expected_turns >= truth.expected_turns


def test_the_published_trees_cost_nothing_after_their_openers(built):
    artifacts = puzzlemill.Artifacts(built / "artifacts")
    optimal = {"game": "five", "strategy": "optimal"}
    played = artifacts.table("simulations").filter(**optimal).collect()
    games = artifacts.table("games").filter(**optimal).collect()
    assert len(games) == 2 * len(LISTED)
    for guesses, answer in games["guesses", "answer"].iter_rows():
        first, *later = puzzlemill.review(guesses, answer, config=built)
        assert first.expected_turns == pytest.approx(played.filter(opener=guesses[0])["expected_guesses"][0])
        assert [(turn.suggested, turn.cost, turn.exact) for turn in later] == [
            (g, 0, True) for g in guesses[1:]
        ]


def test_an_opener_that_a_run_has_proven_keeps_that_figure(monkeypatch):
    monkeypatch.setattr(exact, "MAX_PROOF_CANDIDATES", 0)
    reviewer = build_reviewer(GAME, salet=1.5, fuzzy=1.75)
    turn = reviewer.review(["fuzzy"], "cocoa")[0]
    assert (turn.suggested, turn.expected_turns, turn.cost, turn.exact) == ("salet", 1.75, 0.25, False)


def test_the_stage_the_command_and_python_take_a_runs_proven_openers(project, cli, monkeypatch):
    """A search of its own is made to give 9, so only the run's proof gives the true figure."""
    monkeypatch.setattr(
        exact, "evaluate_guesses", lambda _, words, *__: [Evaluation(w, 9, True, False) for w in words]
    )
    configure(project, "wordle.five.simulate.optimal", ["fuzzy", "lawns"])
    (project / "played.txt").write_text("fuzzy cocoa\n")
    build_directly(project)
    stored = pl.read_parquet(project / "artifacts/wordle/five/reviews.parquet")["expected_turns"][0]
    printed = json.loads(cli(project, "review", "--json")[1])["turns"][0]["expected_turns"]
    returned = puzzlemill.review("fuzzy cocoa", "cocoa")[0].expected_turns
    assert [stored, printed, returned] == pytest.approx([TWIN.cost("fuzzy", 6) / len(TWIN.answers)] * 3)


@pytest.mark.parametrize("most_to_prove", [0, 800])
def test_of_equal_openers_the_recommended_one_is_named(monkeypatch, most_to_prove):
    monkeypatch.setattr(exact, "MAX_PROOF_CANDIDATES", most_to_prove)
    answers = ["fight", "light", "might"]
    game = Game(sorted([*answers, "flaxa", "flaxb"]), answers, np.ones(3))
    reviewer = build_reviewer(game, flaxb=2.0)
    turn = reviewer.review(["flaxb"], "might")[0]
    assert (turn.suggested, turn.suggested_turns, turn.cost) == ("flaxb", 2, 0)


def test_quick_estimates_of_openers_stay_near_the_truth(monkeypatch, reference):
    words = sorted(random.Random(0).sample((reference / "wordle/answers_2315.txt").read_text().split(), 900))
    game = Game(words, words, np.ones(900), "hard", 3)  # no play is sure to win

    def score_openers():
        position = Analyzer(game).get_position(())
        return [position.score_guess(word) for word in words[::45]], position

    monkeypatch.setattr(exact, "MAX_PROOF_CANDIDATES", 800)
    estimates, position = score_openers()
    assert position.score_guess(position.best.word).cost == 0
    monkeypatch.setattr(exact, "MAX_PROOF_CANDIDATES", 900)
    monkeypatch.setattr(exact, "PROOF_STEP_LIMIT", 10**11)
    monkeypatch.setattr("puzzlemill.wordle.playing.position.MAX_COMMON_PROOF_CANDIDATES", 900)
    for found, proven in zip(estimates, score_openers()[0], strict=True):
        assert (found.exact, proven.exact) == (False, True)
        assert found.cost == pytest.approx(proven.cost, abs=0.015)


def test_one_game_is_todays_unless_its_answer_is_past(cli, tmp_path):
    write_sample(tmp_path)
    (tmp_path / "used.txt").write_text("cocoa\n")
    configure(tmp_path, "wordle.five.past_answers", {"file": "used.txt", "before": None})
    first = json.loads(cli(tmp_path, "suggest", "--json")[1])["suggestions"][0]
    today = as_json(cli, tmp_path, "slate", "might")["turns"][0]
    assert (today["words_before"], today["suggested_turns"]) == (len(LISTED) - 1, first["expected_turns"])
    past = as_json(cli, tmp_path, "slate", "cocoa")["turns"]
    assert past == list(map(asdict, puzzlemill.review("slate cocoa", "cocoa", config=tmp_path)))
    assert past[0]["words_before"] == len(LISTED)


def test_an_answer_outside_the_list_widens_the_count_and_not_the_advice():
    first, second, _ = build_reviewer(GAME).review(["slate", "fizzy", "fuzzy"], "fuzzy")
    assert (first.words_before, first.cost) == (
        len(GAME.guesses),
        build_reviewer(GAME).review(["slate"], "slate")[0].cost,
    )
    assert second.suggested == advise(Analyzer(GAME), [Clue("slate", "00000")]).suggestions[0].word


def test_past_answers_come_before_other_words():
    weights = np.array([float(word != "stale") for word in LISTED])
    assert build_reviewer(replace(GAME, weights=weights)).find_pool([], "stale") == "past"


def test_a_large_game_is_laid_out_in_parts(monkeypatch):
    whole = build_reviewer(GAME).review(["fuzzy", "light", "might"], "might")
    monkeypatch.setattr("puzzlemill.wordle.playing.analyzer._MAX_SHARED_CELLS", 10)
    assert build_reviewer(GAME).review(["fuzzy", "light", "might"], "might") == whole
    monkeypatch.setattr("puzzlemill.wordle.playing.position.MAX_SEARCH_CANDIDATES", len(LISTED) - 1)
    first, *rest = build_reviewer(GAME).review(["fuzzy", "light", "might"], "might")
    assert rest == whole[1:] and (first.cost, first.exact) == (None, False)
    assert (first.luck, first.skill, first.suggested) == (whole[0].luck, whole[0].skill, whole[0].best_guess)


def random_plays(count):
    chance = random.Random(1)
    openers = chance.choices(GAME.guesses, range(len(GAME.guesses)), k=count)
    rows = [
        ("normal", f"{opener} {chance.choice(GAME.guesses)}", chance.choice(LISTED)) for opener in openers
    ]
    return pl.DataFrame(rows, PLAYS.schema, orient="row").unique(maintain_order=True)


def test_a_new_game_changes_one_shard():
    def shards(plays):
        return {tuple(shard.rows()) for shard in cut_into_shards(plays, GAME.alphabet, 60)}

    plays = random_plays(600)
    whole = shards(plays)
    assert len(whole) > 10 and sorted(row for shard in whole for row in shard) == sorted(plays.rows())
    assert shards(plays.reverse()) == whole
    for left_out in range(0, 500, 50):
        before = shards(pl.concat([plays[:left_out], plays[left_out + 1 :]]))
        assert len(before - whole) <= 1
        assert sum(map(len, whole - before)) == sum(map(len, before - whole)) + 1


def test_a_new_page_is_reviewed_in_its_shard_alone(project):
    def write_page(name, words):
        (project / f"pages/{name}.md").write_text(f"---\nwords: [{words}]\n---\n")

    def shards_reviewed():
        return sum(job.startswith("review_shard") for job in build_directly(project))

    (project / "pages").mkdir()
    for opener in LISTED[:5]:
        write_page(opener, f"{opener}, might")
    configure(project, "wordle.five.reviews", {"file": "pages", "shard_size": 20})
    assert shards_reviewed() == 5
    write_page("a-new-one", f"{LISTED[0]}, night")
    assert shards_reviewed() == 1
    assert len(pl.read_parquet(project / "artifacts/wordle/five/played_games.parquet")) == 6
    assert_equals_clean_build(project)


@pytest.mark.parametrize("copy_count", [1, 10])
def test_the_manuals_log_and_query(cli, project, copy_count):
    page = (Path(__file__).parents[1] / "docs/game-logs.md").read_text()
    log, command = (textwrap.dedent(block) for block in re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:2])
    words = {word for row in log.split("\n")[1:] for word in re.split("[, ]", row)[1:]}
    (project / "guesses.txt").write_text("\n".join({*words, *EXTRA_GUESSES.split()} - {""}))
    header, *rows = log.splitlines(keepends=True)
    (project / "played.txt").write_text("".join([header, *rows * copy_count]))
    build_directly(project)
    best, other = json.loads(cli(project, *shlex.split(command)[1:], "--format", "json")[1])
    games = pl.read_parquet(project / "artifacts/wordle/five/played_games.parquet")
    large, small = (games.filter(player=name)["reward"].to_list() for name in ("large", "small"))
    gap = statistics.mean(large) - statistics.mean(small)
    error = math.sqrt((statistics.variance(small) + statistics.variance(large)) / len(large))
    game_count, is_real = 3 * copy_count, copy_count == 10
    assert (best["player"], best["won"], best["behind"], best["is_real"]) == ("large", game_count, 0, False)
    assert (other["won"], other["behind"], other["is_real"]) == (game_count, pytest.approx(gap), is_real)
    assert gap > 2 * error or not is_real


def test_threads_change_no_figure():
    plays = random_plays(200).filter(~pl.col("played").str.starts_with(pl.col("answer")))
    assert review_plays(plays, lambda _: build_reviewer(GAME), 2).equals(
        review_plays(plays, lambda _: build_reviewer(GAME))
    )


def test_the_tables_of_a_log():
    def game(player, day, guesses, answer=None, **more):
        words = guesses.split()
        return PlayedGame(
            1, day and date(2024, 3, day), words, answer or words[-1], None, player, "normal", **more
        )

    logged = logged_games(
        [
            game("ann", 3, "slate carom cocoa"),
            game("tom", None, "fuzzy light might", refused=[(0, "zzzzz"), (0, None), (2, "xx")]),
            game("ann", 2, "adieu light", "might"),
            PlayedGame(9, error="unreadable", player="eve"),
            game("ann", 4, "fuzzy light might"),
            game("ann", 1, "slate carom cocoa"),
            game(None, 1, "adieu carom fizzy fuzzy lawns salet might"),
        ]
    )
    reviewer = build_reviewer(GAME)
    turns, games, players = tabulate(logged, review_plays(plays_of(logged), lambda _: reviewer), 6)
    assert turns.filter(game_number=2)["turn", "guess", "refused"].rows() == [
        *[(None, "zzzzz", True), (None, None, True), (1, "fuzzy", False)],
        *[(2, "light", False), (None, "xx", True), (3, "might", False)],
    ]
    assert turns["game_number"].is_sorted() and turns.filter(game_number=4)["error"].to_list() == [
        "unreadable"
    ]
    assert games["turns", "solved", "refused"].rows() == [
        *[(3, True, 0), (3, True, 3), (2, False, 0), (None, None, None)],
        *[(3, True, 0), (3, True, 0), (7, False, 0)],
    ]
    own = games.filter(player="ann")
    costs = [sum(turn.cost for turn in reviewer.review(*row)) for row in own["guesses", "answer"].rows()]
    assert own["cost"].to_list() == pytest.approx(costs)
    ann, tom, eve = (players.filter(player=name).row(0, named=True) for name in ("ann", "tom", "eve"))
    assert [ann[key] for key in ("games", "won", "mean_turns", "longest_streak")] == [4, 3, 2.75, 2]
    assert players["player", "unfinished"].filter(pl.col("unfinished") > 0).rows() == [("ann", 1)]
    assert ann["mean_cost"] == pytest.approx(statistics.mean(costs))
    assert ann["cost_standard_error"] == pytest.approx(statistics.stdev(costs) / 2)
    assert (tom["refused"], tom["cost_standard_error"], eve["games"], eve["errors"]) == (3, None, 0, 1)
    assert players["player"][-1] == "eve" and players["mean_reward"][:3].is_sorted(descending=True)
    assert dict(PLAYERS.summary(players))["player eve"] == "0 of 0 won, 1 not reviewed"


def test_a_log_without_games_has_empty_tables():
    logged = logged_games([])
    assert list(
        map(len, tabulate(logged, review_plays(plays_of(logged), lambda _: build_reviewer(GAME)), 6))
    ) == [0, 0, 0]


def test_a_lost_game_needs_no_answer(cli, built):
    lost = as_json(cli, built, "slate", "carom", "Wordle 9 X/6", "⬛⬛🟨⬛⬛\n🟩🟨⬛🟩⬛")
    assert lost == as_json(cli, built, "slate", "carom", "--answer", "cocoa") | {"answer": None}


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_an_illegal_guess_is_refused(cli, built, mode):
    status, _, err = cli(built, "review", f"--{mode}", "stage", "clomp", "might")
    assert status == 2 and f"'clomp' is illegal in {mode} mode" in err


def test_a_season_is_summed_up(built, tmp_path, cli):
    games = ["slate carom cocoa", "adieu light = might", "slaet cocoa", "crane", "slate light night"]
    (file := tmp_path / "games").write_text("".join(f"2024-03-0{5 - n} {g}\n" for n, g in enumerate(games)))
    found = as_json(cli, built, file)
    summary, errors = found["summary"], found["errors"]
    assert (summary["games"], summary["won"], summary["longest_streak"]) == (4, 3, 2)
    assert (summary["distribution"], summary["mean_guesses"]) == ([1, 0, 2, 0, 0, 0], pytest.approx(7 / 3))
    assert [(game["answer"], game["won"]) for game in found["games"]] == [
        *[("night", True), ("crane", True), ("might", False), ("cocoa", True)]
    ]
    assert [error["line"] for error in errors] == [3]
    alone = as_json(cli, built, "slate", "light", "night")["turns"]
    assert found["games"][0]["cost"] == pytest.approx(sum(turn["cost"] for turn in alone))
    assert summary["costliest"][0]["cost"] == max(turn["cost"] for turn in found["turns"]) > 0
    _, printed, warned = cli(built, "review", file)
    assert "3 of 4 games won in 2.33 guesses" in printed and "lost (MIGHT)" in printed
    assert "line 3: 'slaet' is not among the game's words" in warned
    assert "games.csv: No such file" in cli(built, "review", "games.csv")[2]


def test_options_or_the_config_declare_a_log(cli, tmp_path):
    write_sample(tmp_path)
    (tmp_path / "runs").mkdir()
    for model, said in {"m1": ["[zzzzz]", "[slate]", "[cocoa]"], "m2": ["[fuzzy]", "[cocoa]"]}.items():
        (tmp_path / f"runs/{model}.json").write_text(json.dumps({"said": said, "it": "cocoa"}))
    fields = {"guesses": "said", "answer": "it", "player": "_path[0]"}
    options = [part for item in fields.items() for part in ("--field", "=".join(item))]
    found = as_json(cli, tmp_path, "runs", *options, "--guess-pattern", r"\w+", "--unlisted", "skip")
    assert [(p["player"], p["won"], p["refused"]) for p in found["players"]] == [("m1", 1, 1), ("m2", 1, 0)]
    keys = {"file": "runs", "fields": fields, "guess_pattern": r"\w+", "unlisted": "skip"}
    configure(tmp_path, "wordle.five.reviews", keys)
    assert as_json(cli, tmp_path) == as_json(cli, tmp_path, "runs/m1.json", "runs/m2.json") == found
    assert "ignored clues" in cli(tmp_path, "review")[1]
    assert as_json(cli, tmp_path, "played.txt")["summary"]["games"] == 2
    assert "--field: unknown key 'plyer'" in cli(tmp_path, "review", "runs", "--field", "plyer=x")[2]


def test_python_gives_the_same_figures(cli, built):
    turns = list(map(asdict, puzzlemill.review("SLATE carom cocoa", "Cocoa", config=built)))
    assert turns == as_json(cli, built, "slate", "carom", "cocoa")["turns"]
    table = REVIEWS.read(built / "artifacts/wordle/five/reviews.parquet").filter(game_number=1)
    assert turns == table[list(turns[0])].to_dicts()


def test_python_takes_unlisted_guesses_as_told(built):
    def review(**options):
        return puzzlemill.review(["zzzzz", "crane"], "crane", config=built, **options)

    assert [(turn.turn, turn.refused) for turn in review(unlisted="skip")] == [(None, True), (1, False)]
    assert review(unlisted="play")[0].cost >= 1
    for options, message in [({}, "set `unlisted: skip`"), ({"mode": "easy"}, "mode: give one of")]:
        with pytest.raises(InputError, match=message):
            review(**options)


def test_python_may_be_called_from_threads_for_any_game(built):
    def review(word):
        return puzzlemill.review(["cat", word], word, game="three", mode="hard", config=built)

    words = ["cot", "dog", "dig", "pig", "pit", "tan", "ten"] * 3
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(review, words))
    short = sorted(SHORT_WORDS.split())
    alone = build_reviewer(Game(short, short, np.ones(len(short)), "hard"))
    assert [turns[1] for turns in found] == [alone.review(["cat", word], word)[1] for word in words]


def test_python_never_serves_stale_words(tmp_path):
    def words_before():
        return puzzlemill.review("crane", "crane", config=tmp_path / "config.yaml")[0].words_before

    write_sample(tmp_path)
    assert words_before() == len(LISTED)
    before = (file := tmp_path / "answers.txt").stat()
    file.write_text(file.read_text().replace("abide", "about"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert words_before() == len(LISTED) - 1
    configure(tmp_path, "wordle.five.answers", {"dictionary": "answers", "top": 27})
    assert words_before() == 27
