"""List every two-word solution of the reference boards on one core, against benn-herrera/letterboxed."""

import argparse
import re
import shutil
import subprocess
import tempfile
import timeit
from pathlib import Path

from benchmarks.reference import reference_puzzles
from puzzlemill.config.loading import default_config
from puzzlemill.letterboxed.engine.batches import Wanted, find_chains
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.settings import SolvingSettings
from puzzlemill.words.dictionary import build_dictionary


def main(peer: Path) -> None:
    """Neither side's time includes loading its dictionary or printing. Ours includes ranking the pairs."""
    words = build_dictionary(default_config().dictionaries["wordfreq_english"]).frame
    words = words.filter(words["word"].str.contains("^[a-z]+$"))
    boards = [tuple(puzzle.sides or ()) for puzzle in reference_puzzles()]
    lexicon = Lexicon(words, SolvingSettings().order)
    outcomes = find_chains(lexicon, boards, Wanted(2)).outcomes
    ours = min(timeit.repeat(lambda: find_chains(lexicon, boards, Wanted(2)), number=1, repeat=5)) * 1e3

    theirs = 0.0
    with tempfile.TemporaryDirectory() as folder:
        # The peer reads its dictionary from beside its executable.
        executable = shutil.copy(peer, folder)
        Path(folder, "words_alpha.txt").write_text("\n".join(words["word"]) + "\n")
        for board, (fewest, count, stored) in zip(
            boards, outcomes[["words", "count", "stored"]].tolist(), strict=True
        ):
            runs = [subprocess.check_output([executable, *board], text=True) for _ in range(5)]
            theirs += min(float(re.findall(r"solve time: (\S+)ms", output)[0]) for output in runs)
            if fewest != 1 and not int(re.findall(r"(\d+) solutions", runs[0])[0]) == count == stored:
                raise SystemExit(f"the peer does not find {count} pairs for {board}")
    each = f"peer {theirs / len(boards):.3f} ms a puzzle, puzzlemill {ours / len(boards):.3f} ms"
    print(f"{len(words):,} words, {len(boards)} puzzles: {each}: {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path)
    main(parser.parse_args().peer)
