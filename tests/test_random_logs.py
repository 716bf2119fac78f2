"""Random games in every form of log. Each must be read correctly or refused, and never misread."""

import json
import random
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pytest
import yaml

from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_files import read_input
from puzzlemill.wordle.reviews.settings import LogFormat
from puzzlemill.words.spelling import Spelling
from tests import obvious
from tests.chat_exports import CHAT_WRITERS
from tests.test_reading import TABLES, delimited

# Rhymes make wrong readings fit their feedback, and the rest are talk, names and keys too.
VOCABULARY = """light night sight fight tight right might eight slate crane cocoa carom adieu plate
great lucky guess robin harry added false stats state first about abort"""
WORDS = sorted(VOCABULARY.split())
GAME = Game(WORDS, WORDS, np.ones(len(WORDS)))
TALK = ["great night", "lucky guess", "well done you", "Robin added Harry", "lucky", "see you at 8:15", "😅"]
TILES = str.maketrans("012", "⬛🟨🟩")
COLOUR_NAMES = {"0": "absent", "1": "present", "2": "correct"}
FEEDBACK_WRITERS = [
    lambda rows: " ".join(rows).translate(str.maketrans("012", "BYG")),
    lambda rows: " ".join(rows).translate(TILES),
    " ".join,
]
NESTED_FEEDBACK_WRITERS = [
    *FEEDBACK_WRITERS,
    list,
    lambda rows: [list(map(int, row)) for row in rows],
    lambda rows: [[COLOUR_NAMES[colour] for colour in row] for row in rows] + [None],
    lambda rows: [[{"state": COLOUR_NAMES[colour]} for colour in row] for row in rows],
]


@dataclass
class TrueGame:
    date: date
    guesses: list[str]
    answer: str

    @property
    def is_won(self):
        return self.guesses[-1] == self.answer

    @property
    def rows(self):
        return [obvious.feedback(guess, self.answer) for guess in self.guesses]

    @property
    def clues(self):
        return " ".join(map("{}:{}".format, self.guesses, self.rows, strict=True))

    @property
    def score(self):
        return f"{len(self.guesses) if self.is_won else 'X'}/6"

    @property
    def share(self):
        return f"Wordle 1,234 {self.score}\n\n" + "\n".join(self.rows).translate(TILES)


def generate_games(rng, may_be_unfinished):
    games = []
    for day in range(rng.randint(3, 8)):
        answer, *others = rng.sample(WORDS, 7)
        kind = rng.choice(["won", "won", "won last", "lost", "unfinished" if may_be_unfinished else "lost"])
        count = {"won": rng.randint(1, 4), "won last": 5, "lost": 6, "unfinished": rng.randint(2, 5)}[kind]
        guesses = others[:count] + [answer] * kind.startswith("won")
        games.append(TrueGame(date(2024, 3, 13) + timedelta(day), guesses, answer))
    return games


def check_log(data, games, has_answer, has_evidence, **keys):
    """Each game has its own date. One must be read if its answer is named or its win is not in doubt."""
    log, data = LogFormat(**keys), data if isinstance(data, bytes) else data.encode()
    with capture_diagnostics():
        results = read_input(data, "log", log, GameValidator(GAME, Spelling()))
    accepted = [(result.date, result.guesses, result.answer) for result in results if not result.error]
    expected = [
        (game.date, game.guesses, game.answer)
        for game in games
        if has_answer or (game.is_won and (has_evidence or len(game.guesses) < 6))
    ]
    assert accepted == expected, (data.decode(errors="replace"), results)
    return results


def generate_records(rng, is_nested):
    """Also whether they name the answer, and whether they show the outcome."""
    has_answer, has_feedback, has_outcome = (rng.random() < 0.4 for _ in range(3))
    feedback_key, outcome_key = rng.sample(["evaluations", "marks", "grid", "Ergebnis", "end", "result"], 2)
    write_feedback = rng.choice(NESTED_FEEDBACK_WRITERS if is_nested else FEEDBACK_WRITERS)
    outcome_key, write_outcome = rng.choice(
        [
            (outcome_key, lambda game: game.score),
            (outcome_key, lambda game: "WIN" if game.is_won else "FAIL"),
            (rng.choice(["won", "is_solved"]), lambda game: str(game.is_won)),
        ]
    )
    is_numbered, is_wrapped = rng.random() < 0.3, is_nested and rng.random() < 0.5
    games, records = generate_games(rng, has_answer or has_feedback or has_outcome), []
    for number, game in enumerate(games):
        guesses = {"guesses": game.guesses if is_nested else " ".join(game.guesses)}
        if is_numbered:
            guesses = {f"guess{turn}": guess for turn, guess in enumerate([*game.guesses, *[""] * 6][:6], 1)}
        evidence = {feedback_key: write_feedback(game.rows)} if has_feedback else {}
        evidence |= {outcome_key: write_outcome(game)} if has_outcome else {}
        extras = {
            "id": 10201 + 3 * number if number < 1 else 345 + number,
            "cached": "False",
            "note": "lucky",
        }
        record = {
            "date": str(game.date),
            **guesses,
            **({"answer": game.answer} if has_answer else {}),
            **extras,
        }
        record |= (
            {"meta": {"info": evidence}, "stats": {"guesses": {"1": 0, "fail": 1}}}
            if is_wrapped
            else evidence
        )
        records.append(record)
    return games, records, has_answer, has_feedback or has_outcome


@pytest.mark.parametrize("form", TABLES)
def test_flat_records(form):
    for seed in range(12):
        games, records, *evidence = generate_records(random.Random(f"{form}{seed}"), is_nested=False)
        assert len(check_log(TABLES[form](records), games, *evidence)) == len(games)


NESTED_WRITERS = {
    "array": json.dumps,
    "lines": lambda records: "\n".join(map(json.dumps, records)),
    "titled": lambda records: "My games so far\n" + json.dumps({"total": 3, "games": records}, indent=1),
    "by date": lambda records: json.dumps({record.pop("date"): record for record in records}),
    "states": lambda records: json.dumps([{"printDate": r.pop("date"), "data": r} for r in records]),
}


@pytest.mark.parametrize("form", NESTED_WRITERS)
def test_nested_records(form):
    for seed in range(60):
        games, records, *evidence = generate_records(random.Random(seed), is_nested=True)
        assert len(check_log(NESTED_WRITERS[form](records), games, *evidence)) == len(games)


def test_front_matter_and_declared_fields():
    for seed in range(40):
        games, records, *evidence = generate_records(random.Random(seed), is_nested=True)
        # In a file of one game, nothing shows that the first game's id is no feedback.
        check_log(f"---\n{yaml.safe_dump(records[1])}---\ngreat night", games[1:2], *evidence)
        if "guesses" in records[0]:
            moved = [record | {"guesses": None, "log": {"moves": record["guesses"]}} for record in records]
            check_log(json.dumps(moved), games, *evidence, fields={"guesses": "log.moves"})


def test_a_row_for_each_guess():
    for seed in range(60):
        rng = random.Random(seed)
        has_answer, has_feedback, write_feedback = (
            rng.random() < 0.4,
            rng.random() < 0.6,
            rng.choice([*FEEDBACK_WRITERS, lambda rows: int(*rows)]),
        )
        games = generate_games(rng, has_answer or has_feedback)
        rows = [
            {"date": game.date, "turn": turn, "guess": guess, "ms": rng.choice([12000, 340, 4567, 789])}
            | ({"answer": game.answer} if has_answer else {})
            | ({"reply": write_feedback([row])} if has_feedback else {})
            for game in games
            for turn, (guess, row) in enumerate(zip(game.guesses, game.rows, strict=True), 1)
        ]
        rng.shuffle(rows)
        check_log(delimited(",")(sorted(rows, key=lambda row: row["date"])), games, has_answer, has_feedback)


# Each takes a game and its named answer, if any. The flag says whether the form shows the outcome.
TEXT_WRITERS = {
    "line": (False, lambda game, answer: f"{game.date} {' '.join(game.guesses)} {answer} # lucky guess"),
    "column": (False, lambda game, answer: "\n".join([str(game.date), *game.guesses, answer])),
    "score": (True, lambda game, answer: f"- {game.date}: {', '.join(game.guesses)} {game.score} {answer}"),
    "share": (True, lambda game, answer: f"{game.date}\n{game.share}\n{' '.join(game.guesses)} {answer}\n"),
    "clues": (
        True,
        lambda game, answer: f"{game.date} {game.clues} {answer}",
    ),
}


@pytest.mark.parametrize("form", TEXT_WRITERS)
def test_text(form):
    has_evidence, write = TEXT_WRITERS[form]
    for seed in range(40):
        rng = random.Random(seed)
        has_answer = rng.random() < 0.4
        games = generate_games(rng, has_answer or has_evidence)
        text = "\n".join(write(game, f"= {game.answer}" * has_answer) for game in games)
        assert len(check_log(text, games, has_answer, has_evidence)) == len(games)


@pytest.mark.parametrize("form", CHAT_WRITERS)
def test_chats(form):
    accepted_count = won_count = 0
    for seed in range(25):
        rng, messages, truth = random.Random(seed), [], []
        for sender in ("José Álvarez", "+44 7700 900123", "Dr. J, (work) 🌟"):
            for game in generate_games(rng, may_be_unfinished=False):
                guesses = " ".join(game.guesses) + f" = {game.answer}" * (rng.random() < 0.3)
                texts = rng.choice(
                    [[f"{game.share}\n{guesses}"], [game.share, guesses], [guesses, game.share]]
                )
                messages += [(game.date, sender, text) for text in [*texts, *rng.sample(TALK, 2)]]
                messages.append((game.date, "Harry", rng.choice(TALK)))
                truth.append((game.date, sender, game.guesses, game.answer))
                won_count += game.is_won
        data = CHAT_WRITERS[form](sorted(messages, key=lambda message: message[0]))
        with capture_diagnostics():
            results = read_input(data, "chat", LogFormat(), GameValidator(GAME, Spelling()))
        assert sorted((game.date, game.player) for game in results) == sorted(game[:2] for game in truth)
        for game in results:
            assert game.error or (game.date, game.player, game.guesses, game.answer) in truth
            accepted_count += not game.error
    assert accepted_count > 0.95 * won_count
