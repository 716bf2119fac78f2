"""A config with its folders, and each target's settings as the steps take them."""

import datetime
import os
from collections.abc import Sequence
from contextlib import chdir, nullcontext
from functools import cache, reduce
from pathlib import Path
from typing import Any

from puzzlemill.config.loading import choose, load_config
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.redaction import redact_url
from puzzlemill.contract.settings import plain
from puzzlemill.disk.locations import DEFAULT_CONFIG, find_config
from puzzlemill.disk.paths import is_directory
from puzzlemill.feeds.download_urls import build_url_environment
from puzzlemill.feeds.kept import replies_in
from puzzlemill.feeds.settings import Feed
from puzzlemill.store.manifest import MANIFEST
from puzzlemill.store.targets import DICTIONARY, GAME, KINDS, REPORT, SUMMARY, Target, slug
from puzzlemill.wordle.sharding import chosen_openers

NOT_FETCHED = "no run has fetched anything from"
WAITING = "another run is at work in this folder; waiting for it"


def today() -> datetime.date:
    stated = os.environ.get("PUZZLEMILL_TODAY")
    try:
        return datetime.date.fromisoformat(stated) if stated else datetime.date.today()
    except ValueError:
        raise InputError(f"PUZZLEMILL_TODAY is {stated!r}; write it like 2024-02-04") from None


class Project:
    def __init__(self, origin: str | Path | None) -> None:
        """From a config file, or as a command would find one in a folder; by default the current one."""
        self.origin = Path(origin or "").absolute()
        try:
            is_origin_directory = is_directory(self.origin)
        except PermissionError as error:
            raise InputError(f"cannot read {self.origin}: {error.strerror}") from error
        with chdir(self.origin) if origin and is_origin_directory else nullcontext():
            given = None if is_origin_directory else origin
            self.config, self.file = load_config(given), find_config(given)
        self.home, self.today = self.file.parent, today()
        self.artifacts, self.work = self.config.artifacts.resolve(), self.config.work_folder
        # Relative to Snakemake's folder, so that no records but its own describe these files.
        self.root, self.private = self.work.parents[1], Path(*self.work.parts[-2:])
        self.built, self.run_lock = self.private / "built", self.work / "run.lock"
        # How the manifest names this config, among others that publish into the same folder.
        is_packaged = self.file == DEFAULT_CONFIG and is_origin_directory
        self.signature = os.path.relpath(
            (self.origin / self.file.name if is_packaged else self.file).resolve(), self.artifacts
        )
        self.settings_of = cache(self._settings_of)

    @property
    def folders(self) -> dict[str, str]:
        """As the steps that publish take them."""
        return {"artifacts": str(self.artifacts), "work": str(self.work)}

    def build_job_environment(self) -> dict[str, str]:
        """A cluster's jobs read the Snakefile again, in another directory and perhaps after midnight."""
        return build_url_environment(plain(self.config, self.home)) | {
            "PUZZLEMILL_CONFIG": str(self.origin),
            "PUZZLEMILL_TODAY": str(self.today),
            "PUZZLEMILL_SCHEDULER": str(os.getpid()),
        }

    @property
    def shown(self) -> list[str]:
        """The targets in the report."""
        return [target.path for target in self.config.targets if target.kind is not DICTIONARY]

    @property
    def report_settings(self) -> dict[str, Any]:
        return {"shown": self.shown, **self.folders}

    def targets_of(self, text: str) -> list[Target]:
        """Those that hold this: a target, a whole kind, or a path in or to the artifacts."""
        # Links are followed only as far as the artifacts, since a game's folder may be one.
        path = Path(text).absolute()
        roots = [folder for folder in (path, *path.parents) if folder.resolve() == self.artifacts]
        parts = (path.relative_to(roots[0]) if roots else Path(text)).parts
        if not parts or parts[0] in (REPORT, SUMMARY, MANIFEST, "history"):
            return self.config.targets
        kinds = {kind.section: kind for kind in KINDS}
        kind = kinds[choose(kinds, parts[0], text, "kind of target")]
        named = getattr(self.config, kind.section)
        if not named:
            raise InputError(f"{text}: {self.file} has no {kind.noun}")
        wanted = [name if name in named else name.removesuffix(kind.suffix) for name in parts[1:2]] or named
        return [Target(kind, choose(named, name, text, kind.noun)) for name in wanted]

    def targets_for(self, texts: Sequence[str]) -> list[Target]:
        """Those that a command names, or all."""
        named = (target for text in texts for target in self.targets_of(text))
        return list(dict.fromkeys(named)) or self.config.targets

    def marker(self, target: Target | None) -> Path:
        """What publishing a target leaves; without one, the report."""
        return (
            self.built / f"{f'{target.kind.section}/{slug(target.name)}' if target else 'report'}.published"
        )

    def setting(self, target: Target, key: str) -> Any:
        """By its dotted name in the target's section, or one of those that follow from the section."""
        if key == "fetched":
            return plain(self._fetched(target), self.home)
        first, *inner = key.split(".")
        return plain(
            reduce(lambda at, name: at and getattr(at, name), inner, self.settings_of(target)[first]),
            self.home,
        )

    def _fetched(self, target: Target) -> list[Path]:
        """The folders of its feeds that have a reply."""
        feeds, settings = self.config.feeds_of(target), self.settings_of(target)
        folders = [feed.keep_in for feed in feeds if feed.keep_in and replies_in(feed.keep_in)]
        if feeds and not (
            folders or settings.get("files") or getattr(settings.get("past_answers"), "file", None)
        ):
            raise InputError(f"{NOT_FETCHED} {redact_url(str(feeds[0].url))} yet")
        return folders

    def _settings_of(self, target: Target) -> dict[str, Any]:
        section = self.config.section(target)
        dictionary = self.config.dictionaries[
            next(iter(self.config.dictionaries_of(target).values()), target.name)
        ]
        settings = dict(section) | {"spelling": dictionary.spelling_settings(), "rules": {}}
        if target.kind is GAME:
            return settings | self._game_settings(target.name, settings)
        if target.kind is DICTIONARY:
            return settings | {"dictionary": section}
        # The dictionary's own lists outrank what is learned, so they apply again.
        for key in ("allow", "block"):
            settings[key] = [each for owner in (dictionary, section) if (each := getattr(owner, key))]
        settings |= {"files": section.files, "corrects_words": section.corrects_words}
        return settings | {"reading": section.reading(), "solving": section.solving()}

    def _game_settings(self, name: str, settings: dict[str, Any]) -> dict[str, Any]:
        game, spelling = self.config.wordle[name], settings["spelling"]
        openers, past = chosen_openers(game, spelling.spelling()), game.past_answers
        named, follows_today = (
            {stage: chosen.also for stage, chosen in openers.items()},
            past and past.before == "today",
        )
        if past:
            # A URL may hold a secret, so it reaches no job and no manifest.
            unset = {key: field.default for key, field in Feed.model_fields.items()}
            past = past.model_copy(update=unset | {"before": self.today if follows_today else past.before})
        rules = {key: settings[key] for key in ("mode", "max_guesses", "length")} | {
            "as_of": past and past.before,
            "named": sorted({opener for listed in named.values() for opener in listed}),
            "language": spelling.language,
            "weights": game.weights.kind,
            "depth_steps": game.depth and game.depth.steps,
        }
        return {
            "answer_list": game.answer_list,
            "past_answers": past,
            "follows_today": follows_today or None,
            "openers": openers,
            "named": named,
            "demands": {
                "is_searched": bool(openers or game.openings),
                "openers": {stage: listed for stage, listed in named.items() if listed},
                "answers": {
                    key: n for key, section in game if (n := getattr(section, "least_answers", 1)) > 1
                },
            },
            "rules": rules,
            "remembered": self.work / "replayed" / slug(name),
        }
