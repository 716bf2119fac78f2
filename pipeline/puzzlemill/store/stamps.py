"""The build id in a table's metadata, by which it is known as ours and as one of a set."""

import base64
import os
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.contract.metadata import UNSET_BUILD_ID, metadata_of


def build_id_of(file: Path | pa.Buffer, where: object = None) -> str | None:
    """None for what is missing, damaged or not ours."""
    stated = metadata_of(file, where).get("puzzlemill.build_id", "")
    return stated if re.fullmatch(r"[\w-]+", stated, re.ASCII) else None


def stamp(path: Path, build_id: str) -> int:
    """Overwrite the footer's placeholder, as encoding a matrix again takes minutes. Return the rows."""
    unset, wanted = UNSET_BUILD_ID.encode(), build_id.encode()
    if len(wanted) != len(unset):
        raise ValueError("a build id must be as long as its placeholder")
    with path.open("r+b") as file:
        metadata = pq.read_metadata(file)
        # Arrow keeps a second copy of the metadata inside its own encoded schema.
        schema = metadata.metadata[b"ARROW:schema"]
        stamped_schema = base64.b64encode(base64.b64decode(schema).replace(unset, wanted))
        start = file.seek(-8 - metadata.serialized_size, os.SEEK_END)
        footer = file.read()
        entries = footer.rindex(b"puzzlemill.build_id")
        footer = footer[:entries] + footer[entries:].replace(unset, wanted, 1)
        file.seek(start)
        file.write(footer.replace(schema, stamped_schema))
    return int(metadata.num_rows)
