"""The feedback matrix as Parquet, a row group at a time."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.matrix import code_type
from puzzlemill.words.alphabet import LETTERS, Alphabet


def write_matrix(
    file: BinaryIO,
    guesses: Sequence[str],
    answers: int,
    blocks: Iterable[Array],
    metadata: dict[str, str],
    alphabet: Alphabet = LETTERS,
) -> None:
    code = pa.field("element", pa.from_numpy_dtype(code_type(alphabet.length(guesses[0]))), nullable=False)
    codes = pa.field("codes", pa.list_(code, answers), nullable=False)
    schema = pa.schema([pa.field("guess", pa.string()), codes], metadata)
    start = 0
    with pq.ParquetWriter(
        file, schema, compression="zstd", write_statistics=["guess"], write_page_checksum=True
    ) as writer:
        for block in blocks:
            rows = pa.FixedSizeListArray.from_arrays(pa.array(block.ravel()), type=codes.type)
            writer.write_table(pa.table([guesses[start : start + len(block)], rows], schema=schema))
            start += len(block)


def read_matrix(file: BinaryIO) -> Array:
    """Filling one array block by block halves the peak memory of a whole-file read."""
    parquet = pq.ParquetFile(file)
    codes = parquet.schema_arrow.field("codes").type
    matrix = np.empty((parquet.metadata.num_rows, codes.list_size), f"uint{codes.value_type.bit_width}")
    start = 0
    for group in range(parquet.num_row_groups):
        rows = parquet.read_row_group(group, ["codes"], use_threads=False)["codes"].combine_chunks()
        matrix[start : start + len(rows)] = rows.values.to_numpy().reshape(len(rows), -1)
        start += len(rows)
    return matrix
