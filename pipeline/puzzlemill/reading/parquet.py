"""The reader of Parquet."""

import io
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError

# A null takes one bit in Arrow, and at least this much in Python.
_MIN_CELL_BYTES = 8


def read_parquet(data: bytes, name: str) -> list[dict[str, Any]]:
    rows, size = [], 0
    try:
        for batch in pq.ParquetFile(io.BytesIO(data)).iter_batches(1024):
            size += batch.nbytes + _MIN_CELL_BYTES * batch.num_rows * batch.num_columns
            limits.FILE_BYTES.check(size, f"{name}, unpacked")
            rows += batch.to_pylist()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} is damaged Parquet") from error
    return rows
