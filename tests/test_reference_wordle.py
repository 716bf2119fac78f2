import pytest
import yaml

from benchmarks.optimal import totals
from benchmarks.reference import csv_rows, proven_totals, ranked_layout, reference_game, word_list
from benchmarks.runs import from_files, write_config
from puzzlemill import Artifacts
from puzzlemill.disk.hashes import hash_file
from puzzlemill.disk.locations import SHIPPED
from puzzlemill.wordle.settings import Simulate
from puzzlemill.wordle.strategies.guarantees import find_guarantees
from tests.projects import build_directly

pytestmark = pytest.mark.usefixtures("reference")


def build(folder, reference, **games):
    lists = from_files(
        guesses=reference / "wordle/guesses_12972.txt", answers=reference / "wordle/answers_2315.txt"
    )
    write_config(folder, {"dictionaries": lists, "wordle": games})
    build_directly(folder)
    return Artifacts(folder / "artifacts")


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_expected_rows(tmp_path, reference, mode):
    rows = [row for row in csv_rows("wordle/expected_2315.csv") if row["mode"] == mode]
    openers = [row["opener"] for row in rows]
    stages = {"depth": {"openers": {"top": 250, "also": openers}}, "simulate": {"greedy": openers}}
    artifacts = build(
        tmp_path, reference, game={"guesses": "guesses", "answers": "answers", "mode": mode, **stages}
    )
    depth, simulations = (artifacts.table(kind).collect() for kind in ("openers_depth", "simulations"))
    for row in rows:
        scores = depth.filter(word=row["opener"])["entropy", "depth_entropy"].row(0)
        assert scores == pytest.approx((float(row["entropy"]), float(row["depth2_entropy"])), abs=1e-6)
        result = simulations.filter(opener=row["opener"])["total_guesses", "worst"].row(0)
        assert result == (int(row["greedy_total"]), int(row["greedy_worst"]))
    assert artifacts.table("openers_greedy").collect()["word"][0] == "soare"
    assert mode == "hard" or depth["word"][0] == "slane"


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_proven_totals(mode):
    game, (openers, proven) = reference_game(mode), zip(*proven_totals(mode).items(), strict=True)
    assert totals(game, list(openers[:4])) == list(proven[:4])
    found = totals(game, list(openers[:20]), Simulate().width)
    assert all(0 <= total - best <= 10 for total, best in zip(found, proven, strict=False))


def test_hard_mode_in_five_guesses():
    assert totals(reference_game("hard", 5), ["palet", "salet"]) == [8206, None]


def test_totals_of_fixed_pairs():
    rows = csv_rows("wordle/pairs_2309.csv")
    found = totals(
        reference_game(answers="answers_2309"), [f"{row['first']} {row['second']}" for row in rows]
    )
    assert found == [int(row["total_guesses"]) for row in rows]


def test_hard_mode_verdicts():
    layout, losing = (
        ranked_layout(reference_game("hard", answers="answers_2309")),
        word_list("hard_over_six_2309"),
    )
    openers = layout.guesses[::200]
    verdicts = [found.always_wins for found in find_guarantees(layout, openers, extra_effort=0)]
    assert verdicts == [opener not in losing for opener in openers]


def test_a_trap_in_two_places_is_refuted_quickly():
    layout = ranked_layout(reference_game("hard", answers="answers_2309"))
    assert "bayer" in word_list("hard_over_six_2309")
    assert next(find_guarantees(layout, ["bayer"], effort=2, extra_effort=0)).always_wins is False


def test_lookahead_in_tight_turns():
    game = reference_game("normal", 5, "guesses_14855", "answers_3158")
    assert 11_237 <= totals(game, ["tarse"], Simulate().width)[0] <= 11_247


def test_play_without_the_answer_list(tmp_path, reference):
    example = yaml.safe_load((SHIPPED / "examples/nyt.yaml").read_text())["wordle"]["unknown_answers"]
    game = example | {
        "guesses": "guesses",
        "score_on": "answers",
        "depth": None,
        "simulate": {"lookahead": 1},
    }
    row = build(tmp_path, reference, blind=game).table("simulations").collect().row(0, named=True)
    assert sum(row["distribution"]) == 2315
    assert row["mean_guesses"] < 3.60


def test_the_english_dictionaries_are_close_to_the_real_lists(tmp_path, reference):
    game = {"answers": {"dictionary": "english_answers", "top": 3000}, "depth": None, "simulate": {}}
    artifacts = build(tmp_path, reference, english=game)
    guesses, answers = (artifacts.table(kind).collect()["word"] for kind in ("openers_greedy", "answers"))
    assert guesses.is_in(word_list("guesses_12972")).mean() >= 0.98
    assert answers.is_in(word_list("answers_2315")).sum() >= 0.95 * 2315
    assert len(answers) == 3000
    assert not answers.is_in(
        ["james", "texas", "words", "boxes", "asked", "tried", "menus", "xxiii", "whore"]
    ).any()


def test_nyt_example_names_the_reference_lists(reference):
    dictionaries = yaml.safe_load((SHIPPED / "examples/nyt.yaml").read_text())["dictionaries"].values()
    lists = ("guesses_14855", "answers_3158", "guesses_12972", "answers_2315")
    hashes = [hash_file(reference / f"wordle/{name}.txt") for name in lists]
    assert [d["sources"][0]["sha256"] for d in dictionaries] == hashes
