"""The first `run`, `suggest` and `solve` with an empty cache, and the second, timed from outside.

Another version's executable, if given, has its `run` timed too.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.english import english_with
from benchmarks.runs import PUZZLEMILL, write_config


def time_twice(name: str, config: dict[str, Any] | None, *command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if config:
            write_config(Path(folder), config)
        variables, seconds = os.environ | {"PUZZLEMILL_CACHE": f"{folder}/cache"}, []
        for _ in range(2):
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)
            seconds.append(f"{time.perf_counter() - start:.1f} s")
        print(f"{name}: {', then '.join(seconds)}", flush=True)


def main() -> None:
    for baseline in sys.argv[1:]:
        time_twice("the baseline's run", None, str(Path(baseline).absolute()), "run")
    time_twice("run", None, *PUZZLEMILL, "run")
    time_twice("suggest", None, *PUZZLEMILL, "suggest", "slate:00100")
    for name, lists in {"Python packages": (), "Debian's lists too": ("", "-large", "-huge")}.items():
        english = english_with(*lists).model_dump(mode="json", exclude_defaults=True)
        config = {"dictionaries": {"english": english}}
        time_twice(f"solve, {name}", config, *PUZZLEMILL, "solve", "yob-trd-als-ing")


if __name__ == "__main__":
    main()
