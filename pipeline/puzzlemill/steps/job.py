"""One run of a step, as a command line:

    python -m puzzlemill.steps STEP --SETTING VALUE ... --input NAME=PATH ... --output NAME=PATH ...

A setting's value is JSON or a plain word. Its name may have dots, and then the last part is the step's field.
"""

import importlib
import json
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from puzzlemill.contract.diagnostics import attribute_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.settings import paths_in, plain
from puzzlemill.disk.hashes import hash_file
from puzzlemill.disk.paths import is_file, path_exists
from puzzlemill.kernels.threads import Progress
from puzzlemill.store.provenance import Provenance, flatten
from puzzlemill.store.receipts import Dependencies, Receipt, hash_result
lazy from puzzlemill.steps.step import Step

# These say where or how a job runs, or repeat other settings, so the manifest leaves them out.
_UNRECORDED = {"artifacts", "work", "remembered", "memo_mb", "shard", "demands", "named", "rules", "lineage"}
# The system refuses an argument of over 128 kB, which a list of words in the config may be.
_LONGEST_ARGUMENT = 30_000


def option(name: str, value: Any) -> str:
    is_word = isinstance(value, str) and re.fullmatch(r"[\w/.][\w./-]*", value) and _value(value) == value
    text = value if is_word else json.dumps(value, ensure_ascii=False)
    # No piece may look like the next option.
    pieces = re.findall(rf".{{1,{_LONGEST_ARGUMENT}}}-*", text, re.DOTALL)
    return shlex.join([f"--{name}", *pieces])


def options(**named: Any) -> str:
    return " ".join(option(name, value) for name, value in named.items())


def file_options(**kinds: Mapping[str, Any]) -> str:
    """Each kind's files by name. A name may have one path or a list."""
    words = []
    for kind, files in kinds.items():
        listed = ((name, [paths] if isinstance(paths, str) else paths) for name, paths in files.items())
        if named := [f"{name}={path}" for name, paths in listed for path in paths]:
            words += [f"--{kind}", *named]
    return shlex.join(words)


def step_class(name: str) -> type[Step]:
    found: type[Step] = getattr(
        importlib.import_module(f"puzzlemill.steps.{name}"), name.title().replace("_", "")
    )
    return found


def _value(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return text


@dataclass(frozen=True)
class Job:
    step: str
    target: str
    config_folder: Path
    settings: dict[str, Any]
    inputs: dict[str, list[str]] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)
    threads: int = 1

    @classmethod
    def parse(cls, arguments: Iterable[str]) -> Job:
        step, *rest = arguments
        given: dict[str, list[str]] = {}
        for word in rest:
            if word.startswith("--"):
                values = given.setdefault(word[2:], [])
            else:
                values.append(word)
        inputs: dict[str, list[str]] = {}
        for name, _, path in (word.partition("=") for word in given.pop("input", ())):
            inputs.setdefault(name, []).append(path)
        outputs = dict(word.split("=", 1) for word in given.pop("output"))
        settings = {name: _value("".join(pieces)) for name, pieces in given.items()}
        target, folder, threads = (settings.pop(name) for name in ("target", "config_folder", "threads"))
        return cls(step, target, Path(folder), settings, inputs, outputs, threads)

    @classmethod
    def of_command(cls, command: str) -> Job:
        """A rule's, which may end by redirecting to its log."""
        words = shlex.split(re.sub(r" \d?&?>[^']*$", "", command))
        return cls.parse(words[words.index("puzzlemill.steps") + 1 :])

    @property
    def label(self) -> str:
        shard = self.settings.get("shard", "1of1")
        part = "" if shard == "1of1" else shard.replace("of", "/")[:11]
        return " ".join(filter(None, (self.step, self.target, part)))

    def _step(self, **more: Any) -> Step:
        if problem := self.settings.get("problem"):
            raise InputError(problem)
        fields = {name.rpartition(".")[2]: value for name, value in self.settings.items()}
        read = [path for paths in self.inputs.values() for path in paths]
        fields |= self.inputs | self.outputs | {"threads": self.threads, "input_files": read} | more
        return step_class(self.step).model_validate(fields, context={"folder": self.config_folder})

    @cached_property
    def _checked_settings(self) -> dict[str, Any]:
        step, keys = self._step(), {name: name.rpartition(".")[2] for name in self.settings}
        return {name: getattr(step, key) for name, key in keys.items() if key not in _UNRECORDED}

    @cached_property
    def _flat_settings(self) -> dict[str, Any]:
        return flatten(plain(self._checked_settings, self.config_folder, with_defaults=True))

    @cached_property
    def _dependencies(self) -> Dependencies:
        settings, flat = dict(self._checked_settings), self._flat_settings
        feeds = plain(settings.pop("fetched", ()), self.config_folder)
        return Dependencies(
            self.step,
            plain(list(paths_in(settings)), self.config_folder),
            feeds,
            step_class(self.step).reads_any_suffix
            or any(name.endswith((".pattern", ".include")) and value for name, value in flat.items()),
            next((globs for name, globs in flat.items() if name.endswith(".exclude")), []),
            self._step().packages(),
        )

    def provenance(self) -> Provenance:
        """All that the result would depend on, but for the results of earlier jobs."""
        settings = {f"{self.target}: {name}": value for name, value in self._flat_settings.items()}
        return self._dependencies.now(self.config_folder) | {"settings": settings}

    def hashed_inputs(self) -> dict[str, str | None]:
        paths = (path for paths in self.inputs.values() for path in paths)
        return {path: hash_file(Path(path)) if is_file(path) else None for path in paths}

    def _last_changes(self) -> dict[Path, int]:
        """The kernel's own times, which show a change even if it was undone."""
        named = [self.config_folder / path for path in self._dependencies.paths]
        files = self._dependencies.files(self.config_folder)
        folders = {up for file in files for up in file.parents if any(map(up.is_relative_to, named))}
        return {path: path.stat().st_ctime_ns for path in (*named, *files, *folders) if path_exists(path)}

    def run(self, progress: Progress = lambda *_: None) -> None:
        """Write each output atomically, and then its receipt, which stores the step's diagnostics."""
        before, provenance, inputs = self._last_changes(), self.provenance(), self.hashed_inputs()
        outputs = {name: Path(path) for name, path in self.outputs.items()}
        for path in outputs.values():
            path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft", dir=path.parent) as folder:
            drafts = {name: Path(folder, name) for name in outputs}
            with attribute_diagnostics(self.target, self.config_folder) as diagnostics:
                self._step(**drafts, progress=progress).run()
            if moved := self._last_changes().items() ^ before.items():
                raise OSError(f"{max(moved)[0]} changed during the run; run again")
            given, made = options(**self.settings), list(self.outputs.values())
            receipt = Receipt(given, self._dependencies, provenance, inputs, made, diagnostics, None)
            for name, path in outputs.items():
                digest = hash_result(drafts[name])
                shutil.rmtree(path, ignore_errors=True)
                drafts[name].replace(path)
                # One that is cut short cannot be read, which has its result built again.
                Receipt.beside(path).write_text(json.dumps(receipt._replace(digest=digest)))
