"""What Snakemake would take for up to date, though it is not.

It knows nothing of the user's files, the code and libraries' versions. It compares params only where it
still has a record of them, has no checksums of outputs, overlooks a changed input that is older than its
output and an intermediate that is gone, and cannot see the artifacts.
"""

from ast import literal_eval
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from puzzlemill.config.project import Project
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.paths import find_paths, path_exists
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.receipts import SUFFIX, Receipt, hash_result, hash_users_file


def doubtful_results(project: Project, recorded_params: Callable[[Path], list[str] | None]) -> set[Path]:
    """The results to build again, whatever Snakemake makes of them."""
    digest, hash_input, doubtful = cache(hash_result), cache(hash_users_file), set()

    def is_current(result: Path, receipt: Receipt) -> bool:
        params = [] if result.suffix == ".published" else recorded_params(result)
        with suppress(InputError, LookupError, ImportError, PermissionError):
            return (
                params is not None
                # A param may hold several options. They differ where a job was run by hand.
                and all(f" {literal_eval(p)} --" in f" {receipt.options} --" for p in params)
                and digest(result) == receipt.digest
                and all(
                    not read or digest(Path(path)) in (read, None) for path, read in receipt.inputs.items()
                )
                and receipt.provenance | receipt.dependencies.now(project.home, hash_input)
                == receipt.provenance
            )
        return False

    for result in {Path(str(path).removesuffix(SUFFIX)) for path in find_paths(project.built, "**/[!.]*")}:
        if (receipt := Receipt.of(result)) is None or not is_current(result, receipt):
            doubtful.add(result)
        # An input that is gone is built again, and Snakemake compares its checksum then.
        doubtful |= {Path(path) for path in (receipt.inputs if receipt else ()) if not path_exists(path)}
    manifest = Manifest(project.artifacts)
    for target in project.config.targets:
        entry, marker = manifest.targets.get(target.path, {}), project.marker(target)
        is_ours = (
            path_exists(marker) and [entry.get("key")] == marker.read_text("utf-8", "replace").split()[:1]
        )
        if not (
            is_ours and project.signature in entry.get("configs", ()) and manifest.is_intact(target.path)
        ):
            doubtful.add(marker)
    return doubtful | {project.marker(None)} if manifest.is_report_due(project.shown) else doubtful
