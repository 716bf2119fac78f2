"""`suggest`."""

from dataclasses import asdict
from typing import Annotated

import typer

from puzzlemill.cli.display import show, show_json, show_table, tiles
from puzzlemill.cli.exits import say
from puzzlemill.cli.options import AsJson, ConfigFile, GameName, Hard, Strict, get_chosen_mode
from puzzlemill.wordle.multi_board.clues import parse_boards
from puzzlemill.wordle.playing.clues import join_clues
from puzzlemill.wordle.summaries import format_probability
lazy from puzzlemill.cli.suggest_boards import suggest_for_boards
lazy from puzzlemill.cli.warm_up import compiling_aside, try_ranking
lazy from puzzlemill.quick.games import load_game
lazy from puzzlemill.wordle.playing.advice import advise

_ANSWERS_SHOWN = 20


def suggest(
    clues: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GUESS:FEEDBACK]...",
            help="Such as slate:00100 or slate:bbybb; for several boards, slate:00100,20000.",
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Guesses to show.")] = 10,
    hard: Hard = False,
    strict: Strict = False,
    game: GameName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Show the answers left and the best next guesses."""
    with compiling_aside("search") as is_first_use:
        mode, loaded = get_chosen_mode(hard, strict), load_game(config, game)
        if is_first_use:
            try_ranking()
    analyzer, spelling = loaded.get_analyzer(mode), loaded.spelling
    if boards := parse_boards(clues or [], spelling, analyzer.game.length):
        suggest_for_boards(analyzer.game, spelling, boards, top, as_json)
        return
    parsed = loaded.parse_clues(join_clues(clues or []))
    advice = advise(analyzer, parsed, top)
    for notice in advice.notices:
        say(notice)
    if as_json:
        answers = [{"word": word, "probability": chance} for word, chance in advice.answers.items()]
        show_json(asdict(advice) | {"answers": answers})
        return
    for guess, pattern in parsed:
        show(tiles(guess, pattern, spelling))
    likeliest = [f"{spelling.upper(word)} {100 * chance:.3g}%" for word, chance in advice.answers.items()]
    more = ", …" if len(likeliest) > _ANSWERS_SHOWN else ""
    show(f"{len(likeliest):,} left: {', '.join(likeliest[:_ANSWERS_SHOWN])}{more}")
    rows = [
        (
            spelling.upper(s.word),
            f"{s.bits:.3f}",
            s.expected_turns and f"{s.expected_turns:.3f}",
            ", ".join(
                ["can win"] * s.can_win
                + [f"may run out of turns ({format_probability(s.loss_probability or 0)})"]
                * (s.safe is False)
                + ["estimate"] * (s.expected_turns is not None and not s.exact)
            ),
        )
        for s in advice.suggestions
    ]
    if rows:
        show_table(("guess", "bits", "expected turns", ""), rows)
