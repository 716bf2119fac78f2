import itertools
import math
import string
from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.people import LAST_FITTED_DAY, crowd_days, english_words
from benchmarks.runs import from_files, write_config
from puzzlemill.wordle.difficulty.coefficients import APPEAL, FAVOURITE_OPENERS, HABITS, OPENING
from puzzlemill.wordle.difficulty.play import SHARE_UNITS, Playthrough, draw_people
from puzzlemill.wordle.difficulty.rating import rate_answers, still_playing, trap_families
from puzzlemill.wordle.difficulty.schemas import DIFFICULTY, UNCHECKED_SCALE
from puzzlemill.wordle.difficulty.vocabulary import read_vocabulary
from puzzlemill.words.alphabet import LETTERS, Alphabet
from puzzlemill.words.arrays import number_tiles
from tests.obvious import feedback
from tests.projects import build_directly

IGHT = [f"{letter}ight" for letter in "eflmnrstw"]
OTHERS = ["crane", "cloud", "jumbo", "proxy", "shelf", "vodka", "waltz"]


def dictionary(words, zipf=4.0, count=None):
    columns = {"word": words, "zipf": zipf, "count": count, "inflected": None}
    return pl.DataFrame(columns).cast({"count": pl.Float64, "inflected": pl.Boolean})


def rated(words, answers=None, language="en", alphabet=LETTERS, mode="normal", turns=6, players=200):
    words = words if isinstance(words, pl.DataFrame) else dictionary(words)
    answers = answers or words["word"].to_list()
    vocabulary = read_vocabulary(words, answers, language, alphabet)
    return DIFFICULTY.conform(rate_answers(vocabulary, answers, alphabet, mode, turns, players))


def column(rows, name):
    return dict(rows["word", name].iter_rows())


def obvious_game(words, appeal, person, exploring, answer):
    """One person and one answer: the chance of finding it on each turn from the second that they reach."""
    fitting, greens, guess = words, set(), words[person.opener]
    for number, turn in enumerate(person.turns, 1):
        if guess == answer:
            return
        fitting = [word for word in fitting if feedback(guess, word) == feedback(guess, answer)]
        greens |= {place for place, colour in enumerate(feedback(guess, answer)) if colour == "2"}
        total = sum(appeal[word] for word in fitting)
        if turn.caution < exploring[len(greens)] and len(fitting) > 1 and number < len(person.turns):
            held = {c: sum(appeal[w] for w in fitting if c in w) * SHARE_UNITS // total for c in "abcde"}
            ideas = [words[idea] for idea in turn.ideas]
            guess = max(ideas, key=lambda idea: sum(held[c] * (SHARE_UNITS - held[c]) for c in set(idea)))
            yield float(guess == answer)
        else:
            running = itertools.accumulate(appeal[word] for word in fitting)
            guess = next(w for w, so_far in zip(fitting, running, strict=True) if so_far > turn.pick * total)
            yield appeal[answer] / total


@st.composite
def word_lists(draw):
    length = draw(st.sampled_from([3, 4, 5, 11]))
    word = st.text(draw(st.sampled_from(["ab", "abcde"])), min_size=length, max_size=length)
    return draw(
        st.dictionaries(word, st.tuples(st.integers(1, 2**30), st.booleans()), min_size=1, max_size=30)
    )


@settings(max_examples=60)
@given(word_lists(), st.integers(1, 7), st.sampled_from([0, 0.5, 1]))
def test_playing_all_answers_at_once_equals_playing_each(listed, turns, boldest):
    words, appeal = list(listed), {word: odds for word, (odds, _) in listed.items()}
    odds, is_answer = map(np.array, zip(*listed.values(), strict=True))
    exploring = np.linspace(boldest, 0, len(words[0]) + 1)
    people = list(draw_people(6, turns, np.ones(len(words)), odds))
    game = Playthrough(number_tiles(words, LETTERS), odds, is_answer)
    rates = game.finding_rates(people, exploring, turns)
    for number in np.flatnonzero(is_answer):
        games = [list(obvious_game(words, appeal, person, exploring, words[number])) for person in people]
        chances = [[game[turn] for game in games if len(game) > turn] for turn in range(turns - 1)]
        assert rates[:, number].tolist() == pytest.approx([np.mean(each or 1) for each in chances])


def test_people_open_and_think_of_words_in_proportion():
    people = list(draw_people(100, 2, np.array([0.1, 0.6, 0, 0.3]), np.array([1, 1, 2, 4])))
    assert Counter(person.opener for person in people) == {0: 10, 1: 60, 3: 30}
    ideas = np.concatenate([person.turns[0].ideas for person in people])
    assert (np.bincount(ideas) / len(ideas)).tolist() == [1 / 8, 1 / 8, 1 / 4, 1 / 2]


@settings(max_examples=30)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=6), st.floats(0, 0.5), st.floats(0.5, 3))
def test_slips_equal_every_way_of_slipping(rates, slip, edge):
    found = [rates[0], *(edge * rate / (edge * rate + 1 - rate) for rate in rates[1:])]
    expected = [
        sum(
            math.prod(slip if slipped else 1 - slip for slipped in slips)
            * math.prod(1 - chance for chance in found[: 1 + slips.count(False)])
            for slips in itertools.product([False, True], repeat=turn)
        )
        for turn in range(len(rates))
    ]
    playing = still_playing(np.array(rates)[:, None], {"slip": slip, "edge": edge})
    assert playing[:, 0].tolist() == pytest.approx(expected, abs=1e-9)


def test_a_trap_is_harder_and_hard_mode_leaves_no_way_out():
    words = [*IGHT, *OTHERS]
    normal, hard, strict = (rated(words, mode=mode, turns=4) for mode in ("normal", "hard", "strict"))
    for rows in (normal, hard, strict):
        assert set(rows.top_k(len(IGHT), by="human_guesses")["word"]) == set(IGHT)
    assert hard["human_loss"].max() > normal["human_loss"].max()
    assert column(strict, "human_loss")["vodka"] < column(hard, "human_loss")["vodka"]


@pytest.mark.parametrize("source", ["zipf", "count"])
def test_the_rarer_of_two_like_words_is_harder(source):
    words = ["bakel", "bakem", "bakep", "bakes"]
    known = (
        {"zipf": [5.0, 4.0, 3.0, 1.0]} if source == "zipf" else {"zipf": 0.0, "count": [1e7, 1e3, 50, None]}
    )
    rows = rated(dictionary(words, **known), mode="hard")
    assert rows.sort("human_guesses")["word"].to_list() == words
    assert rows["percentile"].to_list() == [25, 50, 75, 100]


@pytest.mark.parametrize("turns", [1, 2, 6, 100])
def test_a_lost_game_counts_as_one_guess_too_many(turns):
    rows = rated([*IGHT, *OTHERS], turns=turns, players=20)
    lost, guesses = rows["human_loss"], rows["human_guesses"]
    assert lost.is_between(0, 1).all()
    assert (guesses >= 1 + turns * lost - 1e-5).all()
    assert (guesses <= turns + lost + 1e-5).all()


def test_a_game_of_one_word_takes_one_guess():
    assert rated(["abc"]).row(0) == ("abc", 1, 0, 100, None, 1, False)


def test_families_are_of_answers_that_differ_in_one_tile():
    rows = rated([*IGHT, "sighs", "signs", "sigil"], ["fight", "might", "sighs", "sight", "sigil"], players=1)
    assert rows["word", "family", "family_size"].rows() == [
        ("fight", "_ight", 3),
        ("might", "_ight", 3),
        ("sighs", "sigh_", 2),
        ("sight", "_ight", 3),
        ("sigil", None, 1),
    ]
    assert trap_families(["λαος", "ναος"], LETTERS).rows() == [("_αος", 2)] * 2


def test_only_tiles_matter_not_how_they_are_written():
    welsh, plain = ["chad", "llad", "mad", "mall", "tach"], ["cad", "lad", "mad", "mal", "tac"]
    rows = rated(welsh, language="cy", alphabet=Alphabet(("a", "ch", "d", "ll", "m", "t")))
    assert rows["family"].to_list() == ["_ad", "_ad", "_ad", "ma_", None]
    assert rows["human_guesses"].to_list() == rated(plain)["human_guesses"].to_list()


def test_an_alphabet_may_have_thousands_of_tiles():
    words = ["".join(chr(0x4E00 + (number * step) % 3000) for step in (1, 7, 11)) for number in range(3000)]
    rows = rated(words, language="zh", players=5)
    assert rows["human_guesses"].is_between(1, 7).all()


@pytest.mark.parametrize(
    ("words", "changes", "is_checked"),
    [
        (FAVOURITE_OPENERS, {}, True),
        (FAVOURITE_OPENERS, {"language": "de"}, False),
        (FAVOURITE_OPENERS, {"turns": 7}, False),
        (FAVOURITE_OPENERS, {"mode": "strict"}, False),
        ([word[:4] for word in FAVOURITE_OPENERS], {}, False),
        ([letter * 5 for letter in string.ascii_lowercase], {}, False),
    ],
)
def test_the_summary_names_no_word_and_says_where_the_scale_is_unchecked(words, changes, is_checked):
    rows = rated(sorted(set(words)), players=2, **changes)
    summary = " ".join(text for _, text in DIFFICULTY.summary(rows))
    assert set(rows["scale_checked"]) == {is_checked}
    assert (UNCHECKED_SCALE in summary) != is_checked
    assert not set(summary.split()) & set(words)


def test_every_feature_has_been_fitted():
    features = read_vocabulary(dictionary(OTHERS), OTHERS, "en", LETTERS).features
    assert features.columns == list(APPEAL) == list(OPENING)
    assert set(HABITS) == {"normal", "hard"}


@pytest.mark.usefixtures("reference")
def test_it_meets_its_target_on_days_that_it_was_not_fitted_to():
    days = crowd_days("normal").filter(pl.col("date") > LAST_FITTED_DAY)
    rows = rated(english_words(), days["answer"].to_list())
    assert ((rows["human_guesses"] - days["mean_guesses"]) ** 2).mean() < 0.25**2


def test_the_stage_rates_past_answers_too_and_does_not_run_again_for_a_new_one(tmp_path):
    (tmp_path / "guesses.txt").write_text("\n".join([*IGHT, *OTHERS]))
    (tmp_path / "answers.txt").write_text("\n".join(IGHT))
    (tmp_path / "past.csv").write_text("date,word\n2000-01-01,night\n")
    game = {"guesses": "guesses", "answers": "answers", "mode": "hard", "max_guesses": 4, "depth": None}
    game |= {"simulate": {}, "past_answers": {"file": "past.csv"}, "difficulty": {"players": 30}}
    lists = from_files(guesses="guesses.txt", answers="answers.txt")
    write_config(tmp_path, {"dictionaries": lists, "wordle": {"game": game}})
    assert "rate_answers wordle/game" in build_directly(tmp_path)
    (tmp_path / "past.csv").write_text("date,word\n2000-01-01,night\n2000-01-02,light\n")
    assert "rate_answers wordle/game" not in build_directly(tmp_path)
    legal = pl.read_parquet(tmp_path / "artifacts/dictionaries/*.parquet").unique("word")
    expected = rated(legal.sort("word"), IGHT, mode="hard", turns=4, players=30)
    assert pl.read_parquet(tmp_path / "artifacts/wordle/game/difficulty.parquet").equals(expected)
