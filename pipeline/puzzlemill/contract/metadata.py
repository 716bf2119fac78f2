"""What every table says of itself in its Parquet metadata."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from puzzlemill.contract.errors import InputError

FORMAT_VERSION = 1
# Jobs write this, and publishing overwrites it in place with an id of the same length.
UNSET_BUILD_ID = "build-id-is-set-when-published--"


def table_metadata(credits: Iterable[str], **extra: str) -> dict[str, str]:
    entries = {
        "format_version": str(FORMAT_VERSION),
        "build_id": UNSET_BUILD_ID,
        "credits": json.dumps(sorted(set(credits))),
        **extra,
    }
    return {f"puzzlemill.{key}": value for key, value in entries.items()}


class LaterFormat(InputError):
    """Reading it might misread it, and writing beside it might spoil it."""


def check_format(version: object, where: object) -> None:
    if str(version).isdigit() and int(str(version)) > FORMAT_VERSION:
        raise LaterFormat(
            f"{where} has format version {version}, and this puzzlemill knows only up to {FORMAT_VERSION}; "
            "it is left as it is, so upgrade puzzlemill or change `artifacts:`"
        )


def metadata_of(file: Path | pa.Buffer, where: object = None) -> dict[str, str]:
    """Empty for what is missing, damaged or no table. A later format or a permission error raises."""
    try:
        with file.open("rb") if isinstance(file, Path) else pa.BufferReader(file) as content:
            stored = pq.read_metadata(content).metadata or {}
    except PermissionError:
        raise
    except pa.ArrowException, OSError, ValueError:
        return {}
    stated = {key.decode(errors="replace"): value.decode(errors="replace") for key, value in stored.items()}
    check_format(stated.get("puzzlemill.format_version"), where or file)
    return stated


def json_in(file: Path | pa.Buffer, key: str) -> Any:
    """None unless the table states it."""
    stated = metadata_of(file).get(f"puzzlemill.{key}", "null")
    with suppress(ValueError):
        return json.loads(stated)
    return None


def credits_in(files: Iterable[Path | pa.Buffer]) -> list[str]:
    return sorted({line for file in files for line in json_in(file, "credits") or ()})
