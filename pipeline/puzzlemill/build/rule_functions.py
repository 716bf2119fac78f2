"""The input and params functions of the rules, which know them as `pm`. `w` is a job's wildcards."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.logging import logger
lazy import pyarrow.parquet as pq

from puzzlemill.build.run import prepare_run
from puzzlemill.build.snakemake_internals import Internals
from puzzlemill.build.staleness import doubtful_results
from puzzlemill.config.project import WAITING, Project
from puzzlemill.contract.diagnostics import handle_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import locked
from puzzlemill.disk.hashes import hash_value
from puzzlemill.feeds.download_urls import redact_download_urls
from puzzlemill.steps.job import file_options, option, options
from puzzlemill.store.receipts import provenance_of
from puzzlemill.store.snapshot_paths import new_run_id
from puzzlemill.store.targets import KINDS, REPORT, Target, slug
from puzzlemill.wordle.settings import PLAYED_BY, STRATEGIES
from puzzlemill.wordle.sharding import jobs_worth, shard_names

Wildcards = Any
Function = Callable[..., Any]
_MOST_THREADS = 8
# A full job on a matrix of this size takes a few seconds.
_LIGHT_CELLS = 4_500_000


def _rows(table: str) -> int:
    return int(pq.read_metadata(str(table)).num_rows)


def _config_file(snakemake: Internals, config: dict[str, Any], is_included: bool) -> str | Path | None:
    """Snakemake's own loader reads FALSE as no word, and merges files, so only the config's path is taken."""
    if not is_included and snakemake.config_keys:
        raise InputError(
            f"--config {snakemake.config_keys[0]}=… would be ignored; put settings in the config file"
        )
    allowed = 0 if "PUZZLEMILL_RUN" in os.environ else 1
    if snakemake.is_scheduler and not is_included and len(snakemake.config_files) > allowed:
        raise InputError(
            "a run has one config file; name it with `puzzlemill run --config`, or one --configfile"
        )
    stated = config.get("puzzlemill") or next(iter(snakemake.config_files), None)
    inherited = os.environ.get("PUZZLEMILL_CONFIG")
    return (stated or inherited) if snakemake.is_scheduler else (inherited or stated)


class RuleFunctions:
    def __init__(self, workflow: Any, config: dict[str, Any], checkpoints: Any, is_included: bool) -> None:
        self._snakemake, self._checkpoints = Internals(workflow), checkpoints
        self.is_included = is_included
        self.project = project = Project(_config_file(self._snakemake, config, is_included))
        os.environ.update(project.build_job_environment())
        self._run_id, self._lock = os.environ.get("PUZZLEMILL_RUN") or new_run_id(), ExitStack()
        self._targets = {(t.kind.section, slug(t.name)): t for t in project.config.targets}
        self._published: dict[str, tuple[str | None, str | None]] = {}
        self._copied: dict[str, str] = {}
        self._get_ready = cache(self._get_ready_once)

    def _get_ready_once(self) -> None:
        """Snakemake offers no place for this between reading the rules and judging their jobs."""
        project, snakemake = self.project, self._snakemake
        if not snakemake.is_scheduler:
            return
        if snakemake.will_run_jobs:
            snakemake.lift_default_rate_limit()
            if "PUZZLEMILL_RUN" not in os.environ:
                self._lock.enter_context(locked(project.run_lock, lambda: logger.warning(WAITING)))
            if "PUZZLEMILL_READY" not in os.environ:
                with handle_diagnostics(lambda diagnostic: logger.warning(str(diagnostic))):
                    prepare_run(project, project.config.targets)
        snakemake.force(doubtful_results(project, snakemake.recorded_params))

    def _target(self, w: Wildcards) -> Target:
        self._get_ready()
        kind = next((kind for kind in KINDS if w.get(kind.noun)), None)
        return self._targets[(kind.section, w[kind.noun]) if kind else (w.kind, w.name)]

    def value(self, w: Wildcards, key: str) -> Any:
        return self.project.setting(self._target(w), key)

    def setting(self, key: str, name: str | None = None, default: Any = None) -> Function:
        """A param: the key as an option. Snakemake compares params as a set, so each holds its name."""

        def param(w: Wildcards) -> str:
            try:
                value = redact_download_urls(self.value(w, key))
                return option(name or key, default if value is None else value)
            except (InputError, PermissionError) as error:
                return option("problem", str(error))  # which fails this job, and no other

        return param

    def untracked(self, key: str) -> Function:
        """One that changes no result. Snakemake does not compare a param that takes `threads`."""
        return lambda w, threads: self.setting(key)(w)

    def files(self, w: Wildcards, input: Any, output: Any, threads: int) -> str:
        """A param: the options that name the job's target, shard, inputs and outputs."""
        is_own = w and not w.get("artifact")
        target = str(self._target(w)) if is_own else self._copied.get(w.get("artifact"), REPORT)
        shard = {"shard": w.shard} if w.get("shard") else {}
        named = options(target=target, config_folder=str(self.project.home), threads=threads, **shard)
        return f"{named} {file_options(input=input, output=output)}"

    def dictionaries(self, w: Wildcards) -> dict[str, str]:
        used = self.project.config.dictionaries_of(self._target(w))
        return {role: f"<built>/dictionaries/{slug(name)}.parquet" for role, name in used.items()}

    def include_if(self, key: str, path: str) -> Function:
        """An input, for the targets whose setting `key` is true."""
        return lambda w: [path.format(**w)] if self.value(w, key) else []

    # Stages that take openers

    def _shards(self, w: Wildcards, stage: str) -> list[str]:
        def count_guesses() -> int:
            return _rows(self._checkpoints.choose_words.get(game=slug(target.name)).output.words)

        target = self._target(w)
        return shard_names(jobs_worth(self.project.config.section(target), stage, count_guesses))

    def shards(self, *stages: str, table: str = "") -> Function:
        """An input: these stages' shards, as `STAGE/2of5.parquet` or `STAGE/2of5.TABLE.parquet`."""
        suffix = f".{table}.parquet" if table else ".parquet"
        return lambda w: [
            f"<built>/wordle/{slug(self._target(w).name)}/{stage}/{shard}{suffix}"
            for stage in stages
            for shard in self._shards(w, stage)
        ]

    def openers(self, stage: str) -> Function:
        """A param. Here and below, `stage` may name a wildcard."""

        def param(w: Wildcards) -> str:
            name = stage.format(**w)
            return option(f"{name}.openers", self.value(w, "openers")[name])

        return param

    def earlier_rankings(self, stage: str) -> Function:
        """Inputs: what the stage's openers are chosen from."""

        def inputs(w: Wildcards) -> dict[str, list[str]]:
            chosen = self.project.settings_of(self._target(w))["openers"][name := stage.format(**w)]
            played = [stage for stage in STRATEGIES if stage in chosen.ranked_by]
            return {
                "depth": self.shards("depth")(w) if "depth" in chosen.ranked_by else [],
                "played": self.shards(*played, table="simulations")(w),
                "openings": [f"<built>/wordle/{w.game}/openings.parquet"] if chosen.openings else [],
                "proof": self.shards("proof")(w) if name == "optimal" else [],
            }

        return inputs

    def strategy_settings(self, w: Wildcards) -> str:
        return " ".join(self.setting(f"simulate.{key}")(w) for key in ("keep", *PLAYED_BY[w.strategy].keys))

    @staticmethod
    def cells(input: Any) -> int:
        """Of the game's matrix. Snakemake asks again once its words are chosen."""
        with suppress(OSError, ValueError):
            return _rows(input.words) * _rows(input.answers)
        return 0

    def search_threads(self, stage: str) -> Function:
        """Light work takes one core, and leaves the others to other games and archives."""

        def threads(w: Wildcards, input: Any) -> int:
            game = self.project.config.section(self._target(w))
            share = min(jobs_worth(game, stage.format(**w), lambda: 10**6), 1)
            return _MOST_THREADS if share * self.cells(input) > _LIGHT_CELLS else 1

        return threads

    def search_memory(self, w: Wildcards, input: Any) -> int:
        return int(900 + self.value(w, "memo_mb") + 2 * self.cells(input) / 2**20)

    # Publishing

    def published(self, path: str, when: str | None = None, listed_by: str | None = None) -> str:
        """Has an output published under its file's name, or as an empty table where `when` is not set.

        The shards `TABLE/{shard}.parquet` are joined first. They are those of the stage `when`, or those that
        the checkpoint `listed_by` names in its output `order`."""
        self._published[path] = when, listed_by
        return path

    def _listed(self, w: Wildcards, checkpoint: str) -> list[str]:
        target = self._target(w)
        job = getattr(self._checkpoints, checkpoint).get(**{target.kind.noun: slug(target.name)})
        return Path(job.output.order).read_text().split()

    def listed(self, pattern: str, checkpoint: str) -> Function:
        """An input: a file for each `{shard}` that the checkpoint names in its output `order`."""
        return lambda w: [pattern.format(**w, shard=shard) for shard in self._listed(w, checkpoint)]

    def to_publish(self, w: Wildcards) -> list[str]:
        target, paths = self._target(w), list[str]()
        for path, (when, listed_by) in self._published.items():
            if f"{{{target.kind.noun}}}" in path and not (when and self.value(w, when) in (None, False)):
                shards = [""]
                if "{shard}" in path:
                    shards = self._listed(w, listed_by) if listed_by else self._shards(w, str(when))
                paths += [path.format(shard=s, **{target.kind.noun: slug(target.name)}) for s in shards]
        # Snakemake has no checksums for folders. Each here is made with a table, which speaks for it.
        return [path if path.endswith(".parquet") else ancient(path) for path in paths]

    def lineage(self, w: Wildcards) -> str:
        """A param, for the shards' order, and so that the manifest follows even where no table changes."""
        self._snakemake.forget_params()
        files = [path.replace("<built>", str(self.project.built)) for path in self.to_publish(w)]
        return option("lineage", hash_value([files, provenance_of(map(Path, files))]))

    def destination(self, w: Wildcards, threads: int) -> str:
        run = options(config=self.project.signature, run_id=self._run_id, as_of=str(self.project.today))
        return f"{options(path=self._target(w).path, **self.project.folders)} {run}"

    def report(self, w: Wildcards, threads: int) -> str:
        return options(**self.project.report_settings)

    def markers(self, w: Wildcards) -> list[str]:
        self._get_ready()
        return [str(self.project.marker(target)) for target in self.project.config.targets]

    # Users' own rules

    def artifact(self, path: str | Path) -> str | Function:
        """An input for a user's rule: an artifact, brought up to date first. Its path may hold wildcards."""

        def copy_of(name: str) -> str:
            self.project.targets_of(name)
            self._copied[copy := slug(name)] = name
            return f"{self.project.built}/copies/{copy}/{slug(Path(name).stem)}{Path(name).suffix}"

        text = Path(path).as_posix()
        # Braces in a target's own name are no wildcards.
        own = next((t.path for t in self.project.config.targets if f"{text}/".startswith(f"{t.path}/")), "")
        rest = text.removeprefix(own)
        return (lambda w: copy_of(own + rest.format(**w))) if "{" in rest else copy_of(text)

    def marker_of_copy(self, w: Wildcards) -> str:
        self._get_ready()
        path = self._copied[w.artifact]
        is_within = any(path.startswith(f"{kind.section}/") for kind in KINDS)
        return str(self.project.marker(self.project.targets_of(path)[0] if is_within else None))

    def source_of_copy(self, w: Wildcards, threads: int) -> str:
        return options(artifacts=str(self.project.artifacts), path=self._copied[w.artifact])
