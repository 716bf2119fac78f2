"""The files behind a path, and their bytes. The workflow starts here, so nothing heavy is imported."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import capture_diagnostics, log_info
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import is_directory, is_file, list_directory

DATA_SUFFIXES = ("", ".csv", ".json", ".jsonl", ".ndjson", ".ods", ".parquet", ".tsv", ".txt", ".xlsx")
_COMPRESSION_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)$")
# The magic number and the `open` function of each format.
_COMPRESSION_FORMATS: dict[str, tuple[bytes, Callable[..., Any]]] = {
    "gzip": (b"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](?:1AY&SY|\x17rE8P)", bz2.open),
    "xz": (b"\xfd7zXZ\0", lzma.open),
}


@contextmanager
def convert_os_errors(path: Path) -> Iterator[None]:
    """Raise `InputError` in place of an `OSError` on `path` or a file below it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {error.strerror}") from error


def get_suffix(name: str | Path) -> str:
    """In lower case, and without that of a compressor: `.csv` for `Words.CSV.gz`."""
    return PurePath(_COMPRESSION_SUFFIX.sub("", str(name).lower())).suffix


def is_directory_metadata(name: str) -> bool:
    return PurePath(_COMPRESSION_SUFFIX.sub("", name.lower())).stem in ("index", "license", "readme")


def _is_excluded(relative_path: PurePath, glob: str) -> bool:
    """As in .gitignore, a glob with a slash before its end is anchored, and others match at any depth."""
    return relative_path.full_match(glob.lstrip("/") if "/" in glob[:-1] else f"**/{glob}")


def _walk_visible_files(
    directory: Path, is_excluded: Callable[[Path], bool], ancestors: frozenset[Path] = frozenset()
) -> Iterator[Path]:
    """Symlinks are followed, except into an ancestor."""
    if (real_path := directory.resolve()) in ancestors:
        return
    for path in list_directory(directory, "[!.]*"):
        # Excel keeps a ~$ lock file beside an open workbook.
        if path.name.startswith("~$") or is_excluded(path):
            continue
        if is_file(path):
            yield path
        elif is_directory(path):
            yield from _walk_visible_files(path, is_excluded, ancestors | {real_path})


def list_files(
    path: Path,
    suffixes: Sequence[str] | None = DATA_SUFFIXES,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> list[Path]:
    """`path` itself or, for a directory, its files at any depth in order of name.

    `include` selects files by the ends of their paths, in place of `suffixes`. None accepts any suffix.
    """
    matched_globs: set[str] = set()

    def is_excluded(entry: Path) -> bool:
        globs = [glob for glob in exclude if _is_excluded(entry.relative_to(path), glob)]
        matched_globs.update(globs)
        return bool(globs)

    with convert_os_errors(path):
        path.stat()
        if not is_directory(path):
            return [path]
        files = list(_walk_visible_files(path, is_excluded))
    for glob in exclude:
        if glob not in matched_globs:
            log_info(
                "unused-exclude", f"exclude: {glob} matches nothing in {path.name}/, where a glob starts"
            )
    if include:
        included = [file for file in files if any(map(file.match, include))]
        if files and not included:
            raise InputError(f"`include: {', '.join(include)}` matches no file in {path}")
        return included
    skipped = {file for file in files if suffixes is not None and get_suffix(file) not in suffixes}
    if skipped:
        log_info("skipped-files", f"skipped files of other kinds, like {min(skipped).name}: {len(skipped):,}")
    return [file for file in files if file not in skipped]


def find_affix_file(path: Path) -> Path | None:
    """The `.aff` beside a Hunspell `.dic`."""
    if get_suffix(path) != ".dic":
        return None
    stem, suffix, compression = re.split(r"(?i)(\.dic)(?=(?:\.\w+)?$)", path.name, maxsplit=1)
    name = stem + (".AFF" if suffix.isupper() else ".aff")
    with convert_os_errors(path):
        return next(filter(is_file, (path.with_name(name), path.with_name(name + compression))), None)


def list_input_files(path: Path, any_suffix: bool = False, exclude: Sequence[str] = ()) -> list[Path]:
    """Every file that may be read for a path in the config. A result is stale if one of them changes."""
    with capture_diagnostics():
        files = list_files(path, None if any_suffix else DATA_SUFFIXES, exclude=exclude)
    return [*files, *filter(None, [find_affix_file(path)])]


def read_bytes(path: Path) -> bytes:
    with convert_os_errors(path):
        limits.FILE_BYTES.check(path.stat().st_size, path)
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            return file.read(None if is_file(path) else limits.FILE_BYTES.most + 1)


def decompress(data: bytes, name: object) -> bytes:
    """By magic number, since the name of a download may have no suffix. Other data is returned as it is."""
    for format_name, (magic_number, open_file) in _COMPRESSION_FORMATS.items():
        if re.match(magic_number, data):
            try:
                with open_file(io.BytesIO(data)) as file:
                    # Measured before it is stored, since a small file can decompress to any size.
                    size = file.seek(limits.FILE_BYTES.most + 1)
                    limits.FILE_BYTES.check(size, f"{name}, unpacked")
                    file.seek(0)
                    return bytes(file.read())
            except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
                raise InputError(f"{name} is damaged {format_name} ({error})") from error
    limits.FILE_BYTES.check(len(data), name)
    return data
