"""`opener`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.cli.display import show, show_json, show_table, tiles
from puzzlemill.cli.options import AsJson, ConfigFile, GameName, Hard, Strict, get_chosen_mode
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.playing.clues import parse_guess
lazy from puzzlemill.cli import opener_sheet
lazy from puzzlemill.cli.warm_up import compiling_aside
lazy from puzzlemill.disk.atomic import save
lazy from puzzlemill.quick.games import load_game


def opener(
    word: Annotated[str, typer.Argument(metavar="WORD", help="The first guess.")],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Write a sheet to print, as .md or .html."),
    ] = None,
    hard: Hard = False,
    strict: Strict = False,
    game: GameName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Show what an opener costs, and the best second guess for each feedback."""
    if output and output.suffix.lower() not in opener_sheet.RENDERERS:
        raise InputError(f"--output {output}: the name must end in {' or '.join(opener_sheet.RENDERERS)}")
    with compiling_aside("search"):
        mode, loaded = get_chosen_mode(hard, strict), load_game(config, game)
    spelling = loaded.spelling
    analysis = loaded.get_analyzer(mode).load_opener_analysis(parse_guess(word, spelling, loaded.game.length))
    if output:
        save(output, opener_sheet.RENDERERS[output.suffix.lower()](analysis, spelling).encode())
    if as_json:
        show_json(asdict(analysis))
        return
    show("\n".join(opener_sheet.describe_opener(analysis, spelling)))
    if analysis.second_guesses and not output:
        rows = [
            (tiles(analysis.opener, row.feedback, spelling), *opener_sheet.format_cells(row, spelling))
            for row in analysis.second_guesses
        ]
        show()
        show_table(opener_sheet.HEADER, rows)
