"""The games and archives that the report's tests share."""

import datetime

from puzzlemill.wordle.schemas import GUARANTEES
from puzzlemill.words.alphabet import Alphabet
from tests.made_up import day, played, unplayed, verdict
from tests.obvious import feedback

TAGS = "</script><img src=x onerror=alert(1)><b>&amp;#=</b><!--"
NAME = TAGS.replace("/", "")  # as a folder may be named
OUND = ["bound", "found", "hound", "mound", "pound", "round", "wound"]
# FHMPW tells them all apart, and SALET tells nothing.
GUESSES = ["fhmpw", "salet", "adieu", *OUND]
EVEN = dict.fromkeys(OUND, 1)
CROWD = [f"{first}{second}ing" for first in "abcdef" for second in "lmnopqrstu"]
BOARD = ["yob", "trd", "als", "ing"]
SOLVED = {"status": "solved", "sides": BOARD, "fewest_words": 2, "solution_count": 2, "difficulty": 8.97} | {
    "best_solution": ["blog", "grandiosity"],
    "best_confidence": 0.9,
}


def write_games(made):
    named = {"greedy.openers.also": ["salet"], "greedy.openers.top": 1}
    made.game(
        "hard",
        GUESSES,
        EVEN,
        played("greedy", 1, "bound", OUND),
        played("greedy", 2, "salet", OUND),
        unplayed("lookahead", 1, "adieu", "not_found"),
        unplayed("optimal", 1, "salet", "impossible"),
        verdict("greedy", "bound"),
        mode="hard",
        **named,
    )
    proof = [{"opener": "fhmpw", "status": "best"}, {"opener": "salet", "status": "worse"}]
    made.game(
        "proven",
        GUESSES,
        EVEN,
        played("greedy", 1, "salet fhmpw", OUND),
        played("optimal", 1, "fhmpw", OUND),
        {"best_opener": proof},
        verdict("optimal", "fhmpw", proven_best=True),
    )
    hopeless = [{"opener": word, "status": "impossible"} for word in GUESSES]
    made.game("hopeless", GUESSES, EVEN, {"best_opener": hopeless}, max_guesses=1)
    weighted = played("greedy", 1, "fhmpw", OUND)
    weighted["simulations"][0]["expected_guesses"] = 2.001
    stages = write_seasons(), write_stages(), verdict("greedy", "fhmpw")
    made.game("weighted", GUESSES, EVEN | {"wound": 9994}, weighted, *stages)
    made.game("dutch", ["lijst", "ijzer"], {"lijst": 1, "ijzer": 1}, alphabet=Alphabet(("ij",)))
    made.game("greek", ["σοφος", "οσμες"], {"σοφος": 1, "οσμες": 1})
    long = ["constructor", "wwwwwwwwwww"]
    made.game(NAME, long, dict.fromkeys(long, 1), played("greedy", 1, "constructor", long))


def write_seasons():
    """A year of three guesses, but for a loss and a word that is no guess. Three players."""
    days = [
        {"date": day(n), "answer": "found", "probability": 0.001, "guesses": ["salet", "bound", "found"]}
        | {"turns": 3, "solved": True}
        for n in range(365)
    ]
    days[10] |= {"answer": "wound", "guesses": OUND, "turns": 7, "solved": False}
    days[20] |= {"answer": "zzzzz", "guesses": [], "turns": None, "solved": False, "probability": 0.0}
    logged = [("ann", "found", ["salet", "found"], 1.5), (TAGS, "wound", OUND[:6], 2.0)]
    reviews, games = [{"game_number": 1, "guess": "zzzzz", "refused": True}], []
    for number, (player, answer, guesses, cost) in enumerate(logged, 1):
        about = {
            "game_number": number,
            "line": number,
            "player": player,
            "date": day(number),
            "answer": answer,
        }
        games.append(about | {"turns": len(guesses), "solved": answer in guesses, "cost": cost})
        reviews += [
            about
            | {"turn": turn, "guess": guess, "feedback": feedback(guess, answer), "words_left": 1}
            | {
                "skill": 0.5,
                "luck": -0.25,
                "suggested": "adieu",
                "cost": cost * (turn == 1),
                "exact": turn > 1,
            }
            | {"refused": False, "risks_loss": guess == "bound", "ignores_clue": False}
            for turn, guess in enumerate(guesses, 1)
        ]
    games.append({"game_number": 3, "line": 3, "player": "ann", "error": TAGS})
    games.append(games[0] | {"game_number": 4, "date": datetime.date(2999, 1, 1), "cost": 0.0})
    reviews += [turn | {"game_number": 4} for turn in reviews[1:3]]
    players = [
        {"player": player, "games": 40, "won": 39, "mean_turns": 4.0, "mean_cost": cost}
        | {"cost_standard_error": 0.1, "errors": int(player == "ann"), "unfinished": int(player == TAGS)}
        for player, cost in (("ann", 0.5), (TAGS, 0.7), (None, 0.9))
    ]
    difficulty = [
        {"word": word, "human_guesses": 4 + n / 10, "human_loss": n / 100, "percentile": 100 * (n + 1) / 7}
        | {"family": "_ound", "family_size": 7, "scale_checked": False}
        for n, word in enumerate(OUND)
    ]
    tables = {"reviews": reviews, "played_games": games, "players": players, "difficulty": difficulty}
    return tables | {"backtest": days, "past_answers": [{"date": day(10), "answer": "wound"}]}


def write_stages():
    sample = {"games": 100, "standard_error": 0.05, "failures": 1, "distribution": [0, 0, 50, 49, 0, 0, 0, 1]}
    means = {(2, 1, "fhmpw"): 3.54, (2, 2, "salet fhmpw"): 3.6, (4, 1, "fhmpw"): 5.0, (4, 2, "salet"): 6.0}
    split = {"entropy": 2.5, "expected_remaining": 1.25, "worst_case": 2, "groups": 6}
    guarantees = [("fhmpw", True, 3, "proven"), ("bound", False, 7, "found"), ("adieu", None, None, "found")]
    return {
        "openings": [{"rank": 1, "opener": "salet fhmpw", "status": "found", **split}],
        "guarantees": [dict(zip(GUARANTEES.columns, row, strict=True)) for row in guarantees],
        "trees": played("guarantee", 1, "fhmpw", OUND)["trees"],
        "multi_board": [
            {"boards": boards, "rank": rank, "opener": opener, "mean_guesses": mean, **sample}
            for (boards, rank, opener), mean in means.items()
        ],
    }


def write_year(made):
    """ALING leads until it is the answer on the last day but one. AMING falls a little, earlier."""
    order = list(CROWD)
    for n in range(365):
        if n == 100:
            order.insert(9, order.pop(1))
        if n == 364:
            order.insert(49, order.pop(0))
        settings = {"past_answers.before": str(day(n)), "note": TAGS * (n >= 100)}
        made.snapshot(
            "year", day(n), order, as_answer={"aling": "past" if n == 364 else "possible"}, **settings
        )
    made.snapshot("year", day(-1), order).write_bytes(b"PAR1")
    past = {"past_answers": [{"date": day(363), "answer": "aling"}]}
    made.game("year", order, dict.fromkeys(CROWD, 1), past, **{"past_answers.before": str(day(364))})


def write_archives(made):
    puzzles = {
        "refused": {"best_confidence": 0.99, "best_accepted": False},
        "nearly": {"best_confidence": 0.997},
        "almost": {"best_confidence": 0.9999999},
        "doubtful": {"fewest_words": 1, "solution_count": 1},
        "countless": {"fewest_words": 3, "solution_count": 2**62 + 1, "difficulty": 11.0},
    }
    rows = [SOLVED | {"puzzle": name} | more for name, more in puzzles.items()]
    rows[0] |= {"official_solution": ["boating", "gnarly"]}
    rows += [
        SOLVED
        | {"puzzle": "2025-03-14_yob-trd-als-ing", "date": datetime.date(2025, 3, 14), "solution_count": 849},
        SOLVED | {"puzzle": "alone", "solution_count": 1, "sides": ["abc", "def", "ghi", "jkl"]},
        {"puzzle": "2025-04-03_?abc-ade-fgh-ijk?", "date": datetime.date(2025, 4, 3), "status": "invalid"},
        {"puzzle": "huge", "sides": BOARD, "status": "too_large", "error": "over 9 states"},
        {"puzzle": "stuck", "sides": BOARD, "status": "unsolved", "why_unsolved": "no word holds y"},
        {"puzzle": TAGS, "status": "invalid", "error": TAGS},
    ]
    chains = [(["blog", "grandiosity"], False), (["grandson", "notability"], True)]
    solutions = [
        {"puzzle": "refused", "rank": rank, "words": words, "confidence": 0.99, "accepted": accepted}
        for rank, (words, accepted) in enumerate(chains, 1)
    ]
    solutions += [
        {"puzzle": "2025-03-14_yob-trd-als-ing", "rank": rank, "words": ["blog", "gray" + "s" * (rank % 9)]}
        | {"official": rank == 700}
        for rank in range(1, 850)
    ]
    made.archive("daily", rows, solutions, credits=[TAGS])
