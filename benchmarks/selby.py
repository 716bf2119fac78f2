"""Racing alex1770/wordle's executable. Both sides run on one core, and are timed in processor seconds."""

import random
import re
import resource
import subprocess
import tempfile
from pathlib import Path

from benchmarks.reference import reference, word_list

ORIGINAL = ("guesses_12972", "answers_2315")
TODAYS = ("guesses_14855", "answers_3158")
_NO_STRATEGY = 1_000_000_000


def random_openers(count: int, guesses: str = ORIGINAL[0]) -> list[str]:
    return random.Random(0).sample(word_list(guesses), count)


def run_peer(
    peer: Path, lists: tuple[str, str], openers: list[str], *flags: str
) -> tuple[list[int | None], float]:
    """Each opener's total, or None where it found no strategy, and the seconds taken."""
    guesses, answers = (reference(f"wordle/{name}.txt") for name in lists)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openers").write_text("\n".join(openers) + "\n")
        command = [peer.resolve(), "-a", guesses, "-h", answers, "-s", "-t", "openers", *flags]
        output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    totals = {word: int(total) for word, total in re.findall(r"First guess (\w+) += +(\d+)", output)}
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [totals[word] if totals[word] < _NO_STRATEGY else None for word in openers], seconds


def show_ratio(task: str, peer: float, ours: float) -> None:
    print(f"{task}: peer {peer:.1f} s, ours {ours:.2f} s, {peer / ours:.1f} times as fast", flush=True)
