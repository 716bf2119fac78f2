"""`verify`, for decision trees and certificates."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.cli.display import show, show_json
from puzzlemill.cli.exits import fail
from puzzlemill.cli.options import AsJson, ConfigFile, GameName
lazy from puzzlemill.checker.claims import CertificateError
lazy from puzzlemill.quick.on_demand import OnDemand
lazy from puzzlemill.reading.document import read_document
lazy from puzzlemill.reading.settings import FileSettings
lazy from puzzlemill.wordle.certificates.checking import is_certificate, load_certificate, verify_certificate
lazy from puzzlemill.wordle.game import Game
lazy from puzzlemill.wordle.strategies.verification import verify_tree
lazy from puzzlemill.words.spelling import Spelling


def _verify_tree_file(file: Path, game: Game, spelling: Spelling, as_json: bool) -> None:
    tree = read_document(file, FileSettings())
    answers = {word for word, weight in zip(game.answers, game.weights, strict=True) if weight > 0}
    verdict = verify_tree(tree, spelling, set(game.guesses), answers, game.mode, game.max_guesses)
    mean, worst = verdict.total_guesses / verdict.games, len(verdict.distribution)
    if as_json:
        show_json(verdict._asdict() | {"mean_guesses": mean, "worst": worst})
    else:
        print(f"{verdict.games} games, total {verdict.total_guesses}, mean {mean:.4f}, worst {worst}")
    if lines := verdict.overlong_lines:
        unit = "game" if tree.has_records else "line"
        others = f"({len(lines):,} such {unit}s in all)"
        fail(f"{file}: {unit} {lines[0]} takes more than {game.max_guesses} guesses {others}", 1)


def _verify_certificate_file(
    file: Path, game: Game, spelling: Spelling, as_json: bool, game_description: str
) -> None:
    table, statement = load_certificate(file)
    try:
        opener, cost, always_wins = verify_certificate(table, statement, game, os.process_cpu_count() or 1)
    except CertificateError as error:
        fail(f"{file} is not a certificate for {game_description}: {error}", 1)
    expected = cost / sum(statement.weights.values())
    if as_json:
        result = {"opener": opener, "expected_guesses": expected, "always_wins": always_wins}
        show_json(result | {"proven_best": not statement.opening, "claims": len(table)})
        return
    rivals = "play from it" if statement.opening else "play from any opener"
    figure = f"{spelling.upper(opener)} takes {expected:.4f} guesses on average"
    if always_wins:
        show(f"All {len(table):,} claims hold. {figure}, and no {rivals} that always wins takes fewer.")
    else:
        limit = f"no {rivals} takes fewer, or always wins in {game.max_guesses}"
        show(f"All {len(table):,} claims hold. With no turn limit {figure}, and {limit}.")


def verify(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A certificate, or a tree: a line an answer, like salet,brond,aback, or JSON.",
        ),
    ],
    max_guesses: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="By default the game's.")
    ] = None,
    game: GameName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Check a certificate, or replay a decision tree with the plain rules."""
    builder = OnDemand(config)
    played, spelling = builder.game(game)
    played = replace(played, max_guesses=max_guesses or played.max_guesses)
    if not is_certificate(file):
        _verify_tree_file(file, played, spelling, as_json)
        return
    first_name, *other_names = builder.project.config.wordle
    hint = " (the config's first; choose another with --game)" if other_names and not game else ""
    _verify_certificate_file(file, played, spelling, as_json, f"the game {game or first_name!r}{hint}")
