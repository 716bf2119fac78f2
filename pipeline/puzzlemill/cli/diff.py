"""`diff`."""

import sys
from typing import Annotated, Any

import typer
lazy import polars as pl

from puzzlemill.cli.display import show_json, show_table
from puzzlemill.cli.exits import printable, say
from puzzlemill.cli.options import AsJson, ConfigFile, GameName
from puzzlemill.contract.diagnostics import log_warning
lazy from puzzlemill.config.loading import choose, load_config
lazy from puzzlemill.store.difference import Difference, difference
lazy from puzzlemill.store.history import day_of, read_snapshot
lazy from puzzlemill.store.snapshot_paths import damaged_snapshot, run_of, snapshots

_ANSWERS_A_MOVE = 5


def _show(found: Difference, game: str, top: int) -> None:
    was, now = (row and row["verdict"] for row in (found.recommendation_before, found.recommendation))
    print(printable(now or "No verdict: no opener was played out with a result."))
    if was:
        print(printable("The verdict is unchanged." if was == now else f"It was: {was}"))
    if found.expected_guesses_change:
        print(f"The verdict's average changed by {found.expected_guesses_change:+.4f} guesses.")
    first, second = (
        f"{run} (as of {day})" if day else run
        for run, day in ((found.before, found.as_of_before), (found.after, found.as_of_after))
    )
    print(printable(f"{game}: from {first} to {second}"))
    for cause in found.causes:
        print(printable(f"  {cause}"))
    for label, words in {
        "answers that became past": found.word_changes.became_past,
        "answers that left": found.word_changes.answers_removed,
        "answers that joined": found.answers_joined,
        "answers that were repeated": found.word_changes.repeated,
        "answers from outside the list": found.word_changes.unlisted,
        "guesses that left": found.word_changes.guesses_removed,
        "guesses that joined": found.word_changes.guesses_added,
    }.items():
        if words:
            shown = [*words[: top * _ANSWERS_A_MOVE], *["…"] * (len(words) > top * _ANSWERS_A_MOVE)]
            print(printable(f"  {label} ({len(words):,}): {', '.join(shown)}"))
    strategy = found.recommendation and found.recommendation["strategy"]
    strongest_first = reversed(found.moves.partition_by("ranking", as_dict=True).items())
    for (ranking,), moves in sorted(strongest_first, key=lambda item: item[0] != (strategy,)):
        print(f"\n{ranking}: {len(moves):,} openers moved or changed their score")
        leaders = [moves.filter(**{rank: 1})["word"].first() for rank in ("rank_before", "rank")]
        if all(leaders) and leaders[0] != leaders[1]:
            print(printable(f"{leaders[1]!s} takes the lead from {leaders[0]!s}"))
        # Those that lead now, and then those that did.
        leading = moves.filter(pl.any_horizontal(pl.col("rank", "rank_before").rank() <= top))
        show_table(
            moves.columns[1:], leading.sort("rank", "rank_before", nulls_last=True).drop("ranking").rows()
        )
    if found.moves.is_empty():
        print("  nothing moved")


def _convert_to_json(found: Difference) -> dict[str, Any]:
    return found._asdict() | {"moves": found.moves.to_dicts(), "word_changes": found.word_changes._asdict()}


def diff(
    before: Annotated[str | None, typer.Argument(help="A day, or a run's id or its start.")] = None,
    after: Annotated[str | None, typer.Argument(help="By default the latest run.")] = None,
    list_runs: Annotated[bool, typer.Option("--list", help="List the runs that have a snapshot.")] = False,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leading openers to show in each ranking.")
    ] = 10,
    game: GameName = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Show the verdict, what moved between two runs, by default in the latest, and why."""
    loaded = load_config(config)
    # A game that has left the config keeps its history.
    name = (
        game
        if game and snapshots(loaded.artifacts, game)
        else choose(loaded.wordle, game, "the config", "game")
    )
    for path in snapshots(loaded.artifacts, name):
        if read_snapshot(path) is None:
            log_warning("damaged-snapshot", damaged_snapshot(path))
    if list_runs:
        # Programs read the ids alone.
        has_days = sys.stdout.isatty() and not as_json
        runs = [
            f"{run_of(path)}  as of {day_of(path)}" if has_days else run_of(path)
            for path in snapshots(loaded.artifacts, name)
        ]
        show_json(runs) if as_json else print(*runs, sep="\n")
        return
    found = difference(loaded.artifacts, name, before, after)
    if as_json:
        show_json(found and {"game": name, **_convert_to_json(found)})
    elif found is None:
        say(f"{name} has fewer than two snapshots, so there is nothing to compare")
    else:
        _show(found, name, top)
