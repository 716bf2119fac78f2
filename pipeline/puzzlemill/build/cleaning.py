"""Removing what the config no longer names."""

import shutil
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from puzzlemill.config.project import Project
from puzzlemill.disk.atomic import drop_old_drafts
from puzzlemill.disk.paths import find_paths, is_directory, is_file, list_directory
from puzzlemill.store.manifest import Manifest, editing
from puzzlemill.store.receipts import SUFFIX, lineage
from puzzlemill.store.targets import KINDS, slug
lazy from puzzlemill.store.publishing import withdraw
lazy from puzzlemill.store.summary import write_summary


def drop_unused_results(project: Project) -> None:
    """The private files that nothing published was made from, their jobs' logs, and abandoned drafts."""
    drop_old_drafts(project.artifacts)
    with chdir(project.root):
        targets = Manifest(project.artifacts).published
        receipts = lineage(project.marker(target) for target in (*targets, None))
        # A job's other outputs stay with those that are used, or it would run again.
        used = {Path(path) for receipt in receipts.values() for path in receipt.outputs}
        used |= {project.built / "copies", *(project.private / "replayed" / slug(t.name) for t in targets)}
        needed = used | {folder for path in used for folder in path.parents}

        def prune(folder: Path) -> None:
            for path in list_directory(folder):
                if Path(str(path).removesuffix(SUFFIX)) not in needed:
                    shutil.rmtree(path) if is_directory(path) else path.unlink()
                elif is_directory(path) and path not in used:
                    prune(path)

        prune(project.built)
        prune(project.private / "replayed")
        # After its rule's name, a log's path has the job's wildcards, as the paths of its results do.
        wildcards = {path.name.partition(".")[0] for path in needed} | {kind.section for kind in KINDS}
        for path in (
            *find_paths(project.private, "logs/*/**/*.*"),
            *find_paths(project.private, "benchmarks/*/**/*.*"),
        ):
            if is_file(path) and not wildcards.issuperset(part.partition(".")[0] for part in path.parts[4:]):
                path.unlink()


def remove_targets(project: Project, paths: Sequence[str]) -> None:
    with editing(project.artifacts, project.work) as manifest:
        for target in manifest.published:
            if target.path in paths:
                withdraw(target, manifest, project.work)
        write_summary(manifest)
    drop_unused_results(project)
