"""Which config a published target belongs to, where several publish into one folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from puzzlemill.config.loading import CONFIGS, Config, choose, load_config, readable_config
from puzzlemill.config.project import Project
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import plain
from puzzlemill.disk.paths import is_file, list_directory
from puzzlemill.store.manifest import Manifest
from puzzlemill.store.targets import DICTIONARY, Target


def _published_by(config: Config | None, project: Project) -> list[Target]:
    """Into this project's artifacts."""
    return config.targets if config and config.artifacts.resolve() == project.artifacts else []


def _may_exist(config_file: Path) -> bool:
    """A config in a directory that this user cannot search still owns its results."""
    try:
        return is_file(config_file)
    except PermissionError:
        return True


def _other_owners(project: Project, manifest: Manifest, target: Target) -> dict[Path, Config | None]:
    """The other configs that published it and still name it. One that cannot be read may, and is None."""
    names = manifest.get_owner_names(target.path) - {project.signature}
    files = filter(_may_exist, ((project.artifacts / name).resolve() for name in sorted(names)))
    configs = {file: readable_config(file) for file in files}
    return {file: c for file, c in configs.items() if c is None or target in _published_by(c, project)}


def _own_names(project: Project, manifest: Manifest) -> set[str]:
    """This config's, and those that it had before it was renamed or moved."""
    own = (manifest.targets.get(t.path, {}) for t in project.config.targets if t.kind is not DICTIONARY)
    gone = {
        name for entry in own for name in entry.get("configs", ()) if not _may_exist(project.artifacts / name)
    }
    return gone | {project.signature}


def refuse_others_targets(project: Project, targets: Iterable[Target]) -> None:
    """Two configs may share a target only if they mean the same by it."""
    manifest = Manifest(project.artifacts)

    def meaning(config: Config, target: Target) -> Any:
        used = [config.dictionaries[name] for name in config.dictionaries_of(target).values()]
        return plain([config.section(target), used], project.home.resolve())

    for target in targets:
        for file, other in _other_owners(project, manifest, target).items():
            if other is None or meaning(other, target) != meaning(
                load_config(project.file.resolve()), target
            ):
                conflict = "sets it up differently" if other else "cannot be read"
                raise InputError(
                    f"{target} in {project.artifacts} belongs to {file}, which {conflict}; "
                    "give one config an `artifacts:` of its own, rename one of the two, or take it over with "
                    f"`puzzlemill clean {target}`"
                )


def unwanted_targets(project: Project, named: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those named, or else those that left this config and are in no other; and those of unknown owner."""
    manifest = Manifest(project.artifacts)
    if named:
        paths = {name: target.path for target in manifest.published for name in (str(target), target.path)}
        return sorted(
            {paths[choose(paths, name.rstrip("/"), "clean", "published target")] for name in named}
        ), []
    if not project.config.targets:
        raise InputError(f"{project.file} names nothing, so all results would go; to remove some, name them")
    ours = _own_names(project, manifest)
    # A config beside this one may have had its name.
    beside = (_published_by(readable_config(file), project) for file in list_directory(project.home, CONFIGS))
    left = set(manifest.published).difference(project.config.targets, *beside)
    unclaimed = sorted(target.path for target in left if not _other_owners(project, manifest, target))
    unwanted = [path for path in unclaimed if ours.intersection(manifest.targets[path].get("configs", ()))]
    return unwanted, [path for path in unclaimed if path not in unwanted]
