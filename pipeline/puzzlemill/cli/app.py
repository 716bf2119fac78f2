"""The commands, by name. Each imports the library when it runs, so that the others start fast."""

import gc
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from puzzlemill.cli import diff, letterboxed, opener, project, query, review, verify, wordle
from puzzlemill.cli.exits import fail, plain_errors

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Rank Wordle openers, prove strategies and solve Letter Boxed archives."""
    if show_version or not context.invoked_subcommand:
        print(f"puzzlemill {version('puzzlemill')}" if show_version else context.get_help())
        raise typer.Exit


def _filter() -> None:
    """Print the words that fit a Wordle guess (also: wordle_helper)."""


_COMMANDS: dict[str, Callable[..., None]] = {
    "init": project.init,
    "run": project.run,
    "clean": project.clean,
    "query": query.query,
    "diff": diff.diff,
    # Only listed here: `puzzlemill.cli.main` hands it over before typer is loaded.
    "filter": _filter,
    "suggest": wordle.suggest,
    "opener": opener.opener,
    "review": review.review,
    "verify": verify.verify,
    "solve": letterboxed.solve,
    "generate": letterboxed.generate,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)


def main() -> None:
    with plain_errors():
        try:
            arguments = letterboxed.spread_word_options(sys.argv[1:])
            status = typer.main.get_command(app).main(arguments, "puzzlemill", standalone_mode=False)
        except typer.TyperException as error:
            fail(error.format_message(), 2)
    gc.freeze()  # spares the interpreter a last collection on its way out
    sys.exit(status or 0)
