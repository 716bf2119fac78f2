import json
import random

import pytest

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.strategies.tree_files import UnreadableTree
from puzzlemill.wordle.strategies.verification import verify_tree
from puzzlemill.words.spelling import Spelling
from tests import obvious

WON = "2222"
LETTERS, TILES = str.maketrans("012", "BYG"), str.maketrans("012", "⬛🟨🟩")


def random_tree(rng, answers):
    """A guess, and the tree after each feedback; None after the winning one."""
    guess, groups = rng.choice(answers), {}
    for answer in answers:
        groups.setdefault(obvious.feedback(guess, answer), []).append(answer)
    return guess, {p: None if p == WON else random_tree(rng, group) for p, group in sorted(groups.items())}


def games(tree):
    guess, below = tree
    return [[(guess, p), *rest] for p, inner in below.items() for rest in (games(inner) if inner else [[]])]


def lines(write):
    return lambda tree: "\n".join(map(write, games(tree)))


def indented(tree, turns=True):
    """Each line leaves blank what the line above says too."""
    text, above = "", []
    for game in games(tree):
        cells = [c for n, (g, p) in enumerate(game, 1) for c in (g, p.translate(LETTERS) + str(n) * turns)]
        same = next((n for n, pair in enumerate(zip(cells, above, strict=False)) if len(set(pair)) > 1), 0)
        text += " ".join(" " * len(cell) if n < same else cell for n, cell in enumerate(cells)) + "\n"
        above = cells
    return text


def with_maps(tree):
    guess, below = tree
    inner = {p: with_maps(item) if item else guess for p, item in below.items()}
    return guess if list(below) == [WON] else {"guess": guess, "map": inner, "ranking": {"counts": [1, 2]}}


def with_lists(tree):
    """It does not say where a guess wins."""
    below = [{"pattern": list(map(int, p)), **with_lists(item)} for p, item in tree[1].items() if item]
    return {"guess": tree[0].upper()} | ({"next": below} if below else {})


def beside_the_guess(tree):
    guess, below = tree
    inner = {p: beside_the_guess(item) if item else guess for p, item in below.items()}
    return guess if list(below) == [WON] else {"guess": guess, **inner}


def by_words(tree):
    return {tree[0]: {p.translate(TILES): item and by_words(item) for p, item in tree[1].items()}}


FORMS = {
    "guesses": lines(lambda game: ",".join(guess for guess, _ in game)),
    "labelled": lines(lambda game: f"{game[-1][0]}: {' -> '.join(guess for guess, _ in game)} ({len(game)})"),
    "header": lambda tree: "My tree\n\nguess1,guess2,guess3\n" + FORMS["guesses"](tree),
    "answers apart": lambda tree: (
        "answer,guesses\n" + lines(lambda game: f"{game[-1][0]},{' '.join(g for g, _ in game[:-1])}")(tree)
    ),
    "tiles": lines(lambda game: " ".join(g + p.translate(TILES) for g, p in game)),
    "clues": lines(lambda game: ",".join(f"{g}:{p}" for g, p in game).removesuffix(f":{WON}")),
    "indented": indented,
    "indented without turns": lambda tree: indented(tree, turns=False),
    "indent lost": lambda tree: "\n".join(map(str.strip, indented(tree).splitlines())),
    "maps": lambda tree: json.dumps(with_maps(tree)),
    "beside": lambda tree: json.dumps(beside_the_guess(tree)),
    "script": lambda tree: f"export default {json.dumps(with_maps(tree))};",
    "lists": lambda tree: json.dumps({"mode": "easy", "tree": with_lists(tree)}, indent=1),
    "pairs": json.dumps,
    "words": lambda tree: json.dumps(by_words(tree)),
    "games": lambda tree: json.dumps({game[-1][0]: [guess for guess, _ in game] for game in games(tree)}),
}


def sample(seed):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("aelrst", k=4)) for _ in range(40)})
    return words, random_tree(rng, words)


def verify(text, words):
    return verify_tree(text, Spelling(), set(words), set(words), "normal", 20)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", range(4))
def test_random_trees_in_each_form(form, seed):
    words, tree = sample(seed)
    verdict = verify(FORMS[form](tree), words)
    assert (verdict.games, verdict.total_guesses) == (len(words), sum(map(len, games(tree))))


@pytest.mark.parametrize("form", FORMS)
def test_a_missing_answer_is_found_in_each_form(form):
    words, tree = sample(0)
    with pytest.raises(InputError, match="no line solves 'zzzz'"):
        verify(FORMS[form](tree), [*words, "zzzz"])


def test_feedback_that_is_given_is_checked():
    with pytest.raises(InputError, match="line 2: has late:2200, but the answer 'last' gives late:2210"):
        verify("late GGGG\nlate GGBB last GGGG", ["late", "last"])


@pytest.mark.parametrize(
    "text",
    [
        "1. guess 'late' + hint ⬛⬛🟩🟩 matches 'rate', use it as 2. guess.",
        "Num Words: 2\n Guess: LATE\n  d1[0 2 2 2] Final Word: RATE",
        "late\n  BGGG rate\n  GGBY last",
        "late\n  rate\n  last",
        '{"guess": "late", "children": {"26": {"guess": "rate"}}}',
        '{"guess": "late", "222": "rate", "2210": "last"}',
        '{"guess": "late", "next": {"XGGG": "rate", "GG?X": "last"}}',
        '{"": "late", "0222": "rate", "2210": "last"}',
        "late 1\nrate 2\nlast 2",
        '{"nodes": [1, 2], "edges": [[1, 2]]}',
        "late 0000\nlate 2000 rate 0000\nlate 0021 last 0000",
    ],
)
def test_an_unknown_form_is_not_called_a_wrong_tree(text):
    with pytest.raises(UnreadableTree, match="was not checked"):
        verify(text, ["late", "rate", "last"])


TREE = {"guess": "late", "children": {"bggg": {"guess": "rate", "children": {}}, "GGY.": "last"}}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"version": 1, "guesses": ["late", "rate", "last"], "stats": {"n": 3}, "root": TREE}),
        "Solved in 5 guesses, starting with late.\nHere is the tree:\n" + json.dumps(TREE, indent=2),
        "---\ntitle: A tree\n---\nlate\nlate rate\nlate last",
        "Solved in 5 guesses, starting with late.\n\nlate\nlate rate\nlate last",
    ],
)
def test_a_title_or_wrapper_does_not_hide_a_tree(text):
    assert verify(text, ["late", "rate", "last"])[:2] == (3, 5)


def test_of_two_trees_neither_is_chosen():
    with pytest.raises(UnreadableTree):
        verify(json.dumps({"normal": TREE, "hard": TREE}), ["late", "rate", "last"])


@pytest.mark.parametrize(
    "text",
    ["late\nlate,rate\n\nTotal: 3 guesses", "answer,guess1,guess2\nlate,late,\nrate,late,rate\nTotal,3,"],
)
def test_a_total_below_the_games(text):
    assert verify(text, ["late", "rate"]) == verify("late\nlate,rate", ["late", "rate"])
