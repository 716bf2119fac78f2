"""The 12,972 x 2,315 feedback matrix on one core, against blocked numpy."""

import timeit

import numpy as np

from benchmarks.reference import word_list
from puzzlemill.wordle.matrix import feedback_blocks


def blocked_numpy(guesses: list[str], answers: list[str]) -> list[np.ndarray]:
    """Whole-array operations in uint8, on blocks that fit the processor's cache."""
    given, hidden = (
        np.frombuffer("".join(w).encode(), np.uint8).reshape(len(w), -1) for w in (guesses, answers)
    )
    columns = np.ascontiguousarray(hidden.T)
    copies = np.stack([(columns == letter).sum(axis=0, dtype=np.uint8) for letter in range(128)])
    blocks = []
    for start in range(0, len(given), 64):
        block = given[start : start + 64]
        green = [(block[:, place, None] == column).view(np.uint8) for place, column in enumerate(columns)]
        codes = np.zeros_like(green[0])
        for place in range(len(columns)):
            same = block == block[:, place, None]
            spare = copies[block[:, place]].view(np.int8)
            for other in range(len(columns)):
                rows = np.flatnonzero(same[:, other])
                if other != place and len(rows):
                    spare[rows] -= 1 if other < place else green[other][rows].view(np.int8)
            codes *= 3
            codes += ((spare > 0).view(np.uint8) | green[place]) + green[place]
        blocks.append(codes)
    return blocks


def main() -> None:
    lists = word_list("guesses_12972"), word_list("answers_2315")
    if not np.array_equal(
        np.concatenate(blocked_numpy(*lists)), np.concatenate(list(feedback_blocks(*lists)))
    ):
        raise SystemExit("the two matrices differ")
    baseline = min(timeit.repeat(lambda: blocked_numpy(*lists), number=1, repeat=15))
    ours = min(timeit.repeat(lambda: list(feedback_blocks(*lists)), number=1, repeat=15))
    print(
        f"numpy {baseline * 1e3:.1f} ms, puzzlemill {ours * 1e3:.1f} ms: {baseline / ours:.1f} times as fast"
    )


if __name__ == "__main__":
    main()
