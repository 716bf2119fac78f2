"""The command line. Results go to stdout and all else to stderr."""

import gc
import sys

lazy from puzzlemill.cli import app, filter


def main() -> None:
    # `filter` sits in pipes, where the time to import typer would show.
    if sys.argv[1:2] == ["filter"]:
        filter.main(sys.argv[2:], "puzzlemill filter")
    else:
        # Commands spend much of their short lives importing, which collections would only slow.
        gc.set_threshold(1_000_000)
        app.main()
