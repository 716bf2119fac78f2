"""What a file that a user asks for may never replace."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from puzzlemill.config.loading import CONFIGS, readable_config
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.locations import find_config
from puzzlemill.disk.paths import is_file, list_directory, path_exists, walk_directory
from puzzlemill.feeds.kept import is_default_folder
from puzzlemill.store.manifest import BACKUP, MANIFEST, Manifest
from puzzlemill.store.snapshot_paths import HISTORY
from puzzlemill.store.stamps import build_id_of
from puzzlemill.store.targets import REPORT, SUMMARY


def _is_readable(path: Path) -> bool:
    return os.access(path, os.R_OK, effective_ids=True)


def _protected(output: Path, config_file: Path | None) -> Iterator[tuple[Path, str]]:
    """Files and whole folders, with what each is. Other projects are known by what lies near the output."""
    own, near = find_config(config_file), [output, *output.parents]
    artifacts = [folder for folder in near if Manifest(folder).targets]
    # A directory such as /home may be searchable but not listable, which must not forbid all output below it.
    listable = filter(_is_readable, (own.parent, Path.cwd(), *output.parents))
    files = [file for folder in listable for file in list_directory(folder, CONFIGS)]
    if own_config := readable_config(config_file):
        shared = own_config.artifacts
        files += [shared / name for t in Manifest(shared).targets.values() for name in t.get("configs", ())]
    for file in dict.fromkeys([own, *(file for file in files if _is_readable(file) and is_file(file))]):
        if config := own_config if file == own else readable_config(file):
            artifacts.append(config.artifacts)
            yield file, "a config"
            yield config.work_folder, "the cache of builds"
            for path in filter(path_exists, config.input_paths()):
                # A folder may hold links to files elsewhere, and Hunspell's rules lie beside its words.
                others = [*walk_directory(path), *[path.with_suffix(".aff")] * (path.suffix == ".dic")]
                yield from ((each, f"an input of {file}") for each in (path, *others))
    for folder in dict.fromkeys(artifacts):
        yield folder / HISTORY, "history"
        yield from (
            (folder / name, "published")
            for name in (MANIFEST, BACKUP, REPORT, SUMMARY, *Manifest(folder).artifacts)
        )
    yield from ((folder, "a feed's folder") for folder in near if is_default_folder(folder))
    yield from ((folder, "a cache") for folder in near if folder.name in (".puzzlemill", ".snakemake"))
    if is_file(output) and build_id_of(output):
        yield output, "one of puzzlemill's tables"


def _names(path: Path) -> set[object]:
    """Where a file system ignores case, only a file's number shows that two paths lead to it."""
    with suppress(OSError):
        status = path.stat()
        return {path, (status.st_dev, status.st_ino)}
    return {path}


def check_output(given: Path, config_file: Path | None) -> None:
    """Refuse a path that is protected, or is in or above what is, through any link."""
    output = Path(os.path.realpath(given))
    at_or_above = set[object]().union(*map(_names, (output, *output.parents)))
    for path, what in _protected(output, config_file):
        real = Path(os.path.realpath(path))
        if _names(real) & at_or_above or real.is_relative_to(output):
            raise InputError(f"{given} is not written, since {path} is {what}; choose another place")
