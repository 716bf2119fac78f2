import polars as pl

from puzzlemill.contract.diagnostics import log_info, log_warnings
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import ConfigPath
from puzzlemill.disk.hashes import hash_file
from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.letterboxed.archives.shards import cut_into_shards
from puzzlemill.letterboxed.schemas import SHARD
from puzzlemill.letterboxed.settings import ReadingSettings
from puzzlemill.steps.step import Output, Step
from puzzlemill.words.settings import SpellingSettings

_USUAL_SHAPE = (4, 12)


def _shapes(shard: pl.DataFrame) -> dict[tuple[int, int], str]:
    """The first puzzle with each number of sides and letters."""
    sides = pl.col("sides")
    shaped = shard.drop_nulls("sides").select(
        "puzzle", sides.list.len(), letters=sides.list.join("").str.len_chars()
    )
    firsts = shaped.unique(["sides", "letters"], keep="first", maintain_order=True)
    return {(sides, letters): puzzle for puzzle, sides, letters in firsts.iter_rows()}


class SplitArchive(Step):
    shards: Output
    order: Output
    files: list[ConfigPath]
    fetched: list[ConfigPath]
    reading: ReadingSettings
    spelling: SpellingSettings
    shard_size: int

    def run(self) -> None:
        puzzles = read_archive(self.files, self.spelling.spelling(), self.reading, fetched=self.fetched)
        self.shards.mkdir()
        draft, names, count = self.shards / "draft", [], 0
        errors: list[str] = []
        shapes: dict[tuple[int, int], str] = {}
        for shard in cut_into_shards(puzzles, self.shard_size):
            SHARD.write(shard, draft, self.metadata)
            # Named by its content, a shard keeps its solutions wherever it moves in the archive.
            names.append(hash_file(draft)[:24])
            draft.rename(self.shards / f"{names[-1]}.parquet")
            errors += shard["error"].drop_nulls().to_list()
            count += len(shard)
            shapes = _shapes(shard) | shapes
        if not count:
            raise InputError(f"there are no puzzles in {', '.join(map(str, self.files))}")
        self.order.write_text("\n".join(names) + "\n")
        # Among the game's own boards, another shape is likelier a lost side or a stray note than meant.
        if shapes.pop(_USUAL_SHAPE, None):
            log_warnings(
                "unusual-board",
                [f"{puzzle} is not four sides of three, as other boards are" for puzzle in shapes.values()],
            )
        log_warnings("invalid-puzzle", errors)
        log_info(
            "puzzle-count",
            f"{count:,} puzzle{'s' * (count != 1)}"
            + (f", {len(errors):,} of them invalid" if errors else ""),
        )
