"""The receipt beside each private result: its checksum, which Snakemake lacks, and what it was made from."""

import importlib.metadata
import json
import platform
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import Diagnostic
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import relative_to_config
from puzzlemill.disk.hashes import hash_code, hash_file, hash_value, imports_of
from puzzlemill.disk.paths import is_directory, path_exists
from puzzlemill.feeds.kept import replies_in
from puzzlemill.reading.files import list_input_files
from puzzlemill.store.files import files_under
from puzzlemill.store.provenance import PARTS, Provenance

SUFFIX = ".receipt"
# Libraries whose version can change a step's output, by the names that import them.
_LIBRARIES = {
    name: name for name in ("fastexcel", "jmespath", "numba", "numpy", "polars", "pyarrow", "regex")
} | {"bs4": "beautifulsoup4"}
_version = cache(importlib.metadata.version)


def hash_users_file(path: Path) -> str | None:
    """None if it is absent."""
    try:
        limits.FILE_BYTES.check(path.stat().st_size, path)
        return hash_file(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def hash_result(result: Path) -> str | None:
    """Of a file or a folder; None if there is neither. Snakemake puts a hidden file in folders."""
    if is_directory(result):
        return hash_value({name: hash_file(result / name) for name in files_under(result) if name[0] != "."})
    return hash_file(result) if path_exists(result) else None


@cache
def made_with(step: str) -> tuple[str, dict[str, str]]:
    """The hash of a step's code, and the versions of Python, Unicode and the libraries that it imports."""
    module = f"puzzlemill.steps.{step}"
    used = (package for name, package in _LIBRARIES.items() if name in imports_of(module))
    runtime = {"python": platform.python_version(), "unicode": unicodedata.unidata_version}
    return hash_code(module), runtime | {package: _version(package) for package in used}


class Dependencies(NamedTuple):
    """What a job reads that no rule builds. Paths start at the config's folder."""

    step: str
    paths: Sequence[str]
    feeds: Sequence[str]
    any_suffix: bool  # a folder's files may be read whatever their suffix
    exclude: Sequence[str]
    packages: Sequence[str]

    def files(self, home: Path) -> list[Path]:
        try:
            paths = filter(path_exists, (home / path for path in self.paths))
            return [file for path in paths for file in list_input_files(path, self.any_suffix, self.exclude)]
        except PermissionError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error

    def now(self, home: Path, hash_of: Callable[[Path], str | None] = hash_users_file) -> Provenance:
        hashes = {relative_to_config(file, home): hash_of(file) for file in self.files(home)}
        # A feed is one input, or the manifest and every snapshot would list thousands of its days.
        for feed in self.feeds:
            hashes[feed] = hash_value({reply.name: hash_of(reply) for reply in replies_in(home / feed)})
        code, libraries = made_with(self.step)
        return {
            "inputs": {name: digest for name, digest in hashes.items() if digest},
            "versions": {name: _version(name) for name in self.packages} | libraries,
            "code": {self.step: code},
        }


class Receipt(NamedTuple):
    options: str  # its job's settings, as they stood in the command
    dependencies: Dependencies
    provenance: Provenance
    inputs: dict[str, str | None]  # the results that it was made from, with hashes except for folders
    outputs: list[str]  # all of its job's
    diagnostics: list[Diagnostic]  # logged by its job, and repeated wherever the result is reused
    digest: str | None

    @staticmethod
    def beside(result: Path) -> Path:
        return result.with_name(result.name + SUFFIX)

    @classmethod
    def of(cls, result: Path) -> Receipt | None:
        try:
            options, dependencies, provenance, inputs, outputs, logged, digest = json.loads(
                cls.beside(result).read_bytes()
            )
            diagnostics = [Diagnostic(*fields) for fields in logged]
            return cls(options, Dependencies(*dependencies), provenance, inputs, outputs, diagnostics, digest)
        except OSError, ValueError, TypeError:
            return None


def lineage(results: Iterable[Path], found: dict[Path, Receipt] | None = None) -> dict[Path, Receipt]:
    """The receipts of these results and of all that led to them."""
    found = {} if found is None else found
    for result in results:
        if result not in found and (receipt := Receipt.of(result)):
            found[result] = receipt
            lineage(map(Path, receipt.inputs), found)
    return found


def collect_warnings(results: Iterable[Path]) -> list[Diagnostic]:
    """The diagnostics above `info` that were logged in building `results` and their inputs."""
    logged = (diagnostic for receipt in lineage(results).values() for diagnostic in receipt.diagnostics)
    return list(dict.fromkeys(diagnostic for diagnostic in logged if diagnostic.level != "info"))


def provenance_of(results: Iterable[Path]) -> Provenance:
    each = [receipt.provenance for receipt in lineage(results).values()]
    return {part: {name: value for one in each for name, value in one[part].items()} for part in PARTS}
