"""The tables of played games."""

from collections.abc import Iterator

import polars as pl

from puzzlemill.contract.tables import Table, unsummarised

_PLAYERS_SHOWN = 10

_OF_A_GAME = {
    "game_number": (pl.Int32, "from 1, in the order of the log; it joins `reviews` to `played_games`"),
    "file": (pl.String, "the file's name, or its path from the folder that holds all of the log"),
    "line": (pl.Int32, "the game's line in the file; within one JSON value, its place among the games"),
    "player": (pl.String, "null where the log names none"),
    "date": (pl.Date, "null where the log has none"),
    "mode": (pl.String, "`normal`, `hard` or `strict`: the log's, or else the game's"),
    "answer": (pl.String, "the game's last word, unless the log names another"),
}

REVIEWS = Table(
    "reviews",
    "guess of a game in the `reviews` log",
    {
        "line": _OF_A_GAME["line"],
        "date": _OF_A_GAME["date"],
        "answer": _OF_A_GAME["answer"],
        "turn": (pl.Int32, "from 1; null for a refused guess"),
        "guess": (pl.String, "as played"),
        "feedback": (pl.String, "what it got"),
        "words_before": (pl.Int32, "answers possible before it"),
        "words_left": (pl.Int32, "and after"),
        "bits_expected": (pl.Float64, "its entropy"),
        "bits_gained": (pl.Float64, "−log2 of the probability of its feedback"),
        "best_guess": (pl.String, "the legal guess of highest entropy"),
        "best_bits": (pl.Float64, "that guess's entropy"),
        "skill": (pl.Float64, "`bits_expected` over `best_bits`"),
        "luck": (pl.Float64, "`bits_gained` less `bits_expected`"),
        "error": (pl.String, "why a game could not be reviewed; it then has this one row"),
        "expected_turns": (pl.Float64, "guesses expected from here with this one, itself included"),
        "suggested": (pl.String, "the guess that `suggest` puts first"),
        "suggested_turns": (pl.Float64, "the same for that guess"),
        "cost": (pl.Float64, "[guesses lost](game-logs.md#the-figures) against optimal play; never below 0"),
        **{name: _OF_A_GAME[name] for name in ("game_number", "file", "player", "mode")},
        "refused": (pl.Boolean, "the game did not take it, so it has no turn, feedback or figures"),
        "ignores_clue": (pl.Boolean, "it could not be the answer, given the feedback so far"),
        "risks_loss": (pl.Boolean, "the game could be won for sure before it, and cannot after it"),
        "exact": (pl.Boolean, "`cost` is proven; false where the position was too large for that"),
        "loss_probability": (
            pl.Float64,
            "the chance that the play behind `expected_turns` runs out of turns",
        ),
    },
    summary=unsummarised,
)

PLAYED_GAMES = Table(
    "played_games",
    "game in the `reviews` log",
    {
        **_OF_A_GAME,
        "guesses": (pl.List(pl.String), "without those that were refused"),
        "turns": (pl.Int32, "how many they are"),
        "solved": (pl.Boolean, "the answer was guessed within `max_guesses`"),
        "cost": (pl.Float64, "the sum over its turns"),
        "skill": (pl.Float64, "the mean over its turns"),
        "luck": (pl.Float64, "the sum over its turns, in bits"),
        "refused": (pl.Int32, "guesses that the game did not take"),
        "ignored_clues": (pl.Int32, "turns with `ignores_clue`"),
        "risked_loss": (pl.Boolean, "some turn has `risks_loss`"),
        "exact": (pl.Boolean, "every turn's cost is proven"),
        "error": (pl.String, "why it could not be reviewed; the columns from `guesses` on are then null"),
        "reward": (pl.Float64, "[minus its charges](game-logs.md#the-reward); 0 for optimal play"),
    },
    summary=unsummarised,
)


def _side_by_side(players: pl.DataFrame) -> Iterator[tuple[str, str]]:
    for row in players.head(_PLAYERS_SHOWN).iter_rows(named=True):
        parts = [f"{row['won']:,} of {row['games']:,} won"]
        if row["mean_reward"] is not None:
            error = "" if row["reward_standard_error"] is None else f" ± {row['reward_standard_error']:.3f}"
            means = f"reward {row['mean_reward']:z.3f}{error}", f"cost {row['mean_cost']:.3f}"
            parts = [*means, f"{row['mean_turns']:.2f} turns", *parts]
        parts += [f"{row[name]:,} {name}" for name in ("unfinished", "refused") if row[name]]
        parts += [f"{row['errors']:,} not reviewed"] * bool(row["errors"])
        yield "played games" if row["player"] is None else f"player {row['player']}", ", ".join(parts)
    if len(players) > _PLAYERS_SHOWN:
        yield "other players", f"{len(players) - _PLAYERS_SHOWN:,}, in the `players` table"


PLAYERS = Table(
    "players",
    "player in the `reviews` log, highest `mean_reward` first",
    {
        "player": (pl.String, "null for the games that name none"),
        "games": (pl.Int32, "those reviewed, which the other figures are of"),
        "won": (pl.Int32, "those `solved`"),
        "unfinished": (pl.Int32, "those that stop before a win or the last turn"),
        "mean_turns": (pl.Float64, "of all games, won or not"),
        "turns_standard_error": (pl.Float64, "of that mean; null for one game"),
        "mean_cost": (pl.Float64, "guesses lost in a game against optimal play"),
        "cost_standard_error": (pl.Float64, "of that mean; null for one game"),
        "mean_skill": (pl.Float64, "of a turn"),
        "mean_luck": (pl.Float64, "bits in a game"),
        "refused": (pl.Int32, "guesses that the game did not take"),
        "ignored_clues": (pl.Int32, "turns with `ignores_clue`"),
        "risked_losses": (pl.Int32, "games with `risked_loss`"),
        "longest_streak": (pl.Int32, "games won in a row: by date if all have one, else as logged"),
        "errors": (pl.Int32, "games that could not be reviewed"),
        "mean_reward": (pl.Float64, "of a game"),
        "reward_standard_error": (pl.Float64, "of that mean; null for one game"),
    },
    summary=_side_by_side,
)

# On the way to those.
PLAYS = Table(
    "plays",
    "distinct game",
    {"mode": _OF_A_GAME["mode"], "played": (pl.String, "its guesses"), "answer": _OF_A_GAME["answer"]},
    is_published=False,
)
LOGGED = Table(
    "logged",
    "game as it was read",
    {
        **_OF_A_GAME,
        **PLAYS.columns,
        "refused_guesses": (pl.List(pl.String), "in order"),
        "turns_before": (pl.List(pl.Int32), "how many came before each of them"),
        "error": REVIEWS.columns["error"],
    },
    is_published=False,
)
REVIEWED_PLAYS = Table(
    "reviewed_plays",
    "turn of a distinct game",
    {
        **PLAYS.columns,
        **{name: column for name, column in REVIEWS.columns.items() if name not in LOGGED.columns},
    },
    is_published=False,
)
SHARD = Table(
    "log_shard",
    "distinct game",
    {**PLAYS.columns, "openers": (pl.String, "the `OpenerRanking` of its mode, as JSON")},
    is_published=False,
)
