"""Words for the quick commands, which have no time for Snakemake. The user's cache keeps them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

lazy import polars as pl

from puzzlemill.config.loading import choose, default_config
from puzzlemill.config.project import Project
from puzzlemill.contract.diagnostics import (
    Diagnostic,
    capture_diagnostics,
    emit_diagnostic,
    log_info,
    log_warning,
)
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.atomic import locked
from puzzlemill.disk.hashes import hash_value
from puzzlemill.disk.locations import cache_entry
from puzzlemill.letterboxed.settings import ArchiveSettings
from puzzlemill.steps.job import Job, step_class
from puzzlemill.store.receipts import Receipt, hash_result
from puzzlemill.store.targets import ARCHIVE, DICTIONARY, GAME, Target
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.letterboxed.learning import read_vocabulary
lazy from puzzlemill.steps.game_words import game_of_any_day, players_game
lazy from puzzlemill.wordle.game import Game
lazy from puzzlemill.wordle.reviews.settings import Reviews


class OnDemand:
    def __init__(self, config_file: str | Path | None) -> None:
        # Each warning is emitted once, though a dictionary may serve for both guesses and answers.
        self.project, self._emit_once = Project(config_file), cache(emit_diagnostic)
        # What the results depend on, for `load_cached`. A config.yaml that appears replaces the default.
        self.input_paths = [self.project.file, self.project.origin / "config.yaml"]

    def _emit_warnings(self, diagnostics: Sequence[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            if diagnostic.level != "info":
                self._emit_once(diagnostic)

    def _results(self, step: str, target: Target) -> dict[str, Path]:
        """Of the job that a run would start, kept under a hash of all that they depend on."""
        project, fields = self.project, step_class(step)
        inputs = {
            role: [str(self._dictionary(name))]
            for role, name in project.config.dictionaries_of(target).items()
        }
        settings = {name: project.setting(target, name) for name in fields.required_settings()}
        job = Job(step, str(target), project.home, settings, inputs, dict.fromkeys(fields.outputs(), ""))
        provenance = job.provenance()
        folder = cache_entry("words", hash_value([provenance, list(job.hashed_inputs().values())]))
        results = {name: folder / name for name in job.outputs}

        def receipt() -> Receipt | None:
            found = {path: Receipt.of(path) for path in results.values()}
            is_whole = all(
                r and (r.provenance, r.digest) == (provenance, hash_result(p)) for p, r in found.items()
            )
            return found.popitem()[1] if is_whole else None

        if not (made := receipt()):
            with locked(folder / "lock"):
                if not receipt():
                    log_info("preparing-words", f"preparing {target}, once")
                    try:
                        with capture_diagnostics():
                            replace(job, outputs={name: str(path) for name, path in results.items()}).run()
                    except InputError as error:
                        raise InputError(f"{target}: {error}") from error
                made = receipt()
        assert made
        self._emit_warnings(made.diagnostics)
        self.input_paths += [project.home / path for path in made.dependencies.paths]
        self.input_paths += made.dependencies.files(project.home)
        self.input_paths += [feed.keep_in for feed in project.config.feeds_of(target) if feed.keep_in]
        return results

    def _dictionary(self, name: str) -> Path:
        return self._results("build_dictionary", Target(DICTIONARY, name))["words"]

    def build_games(self, name: str | None) -> tuple[Game, Game, Spelling]:
        """Today's game, and the same without past answers. `name` is by default the config's first game."""
        project = self.project
        if name is None and not project.config.wordle:
            log_warning(
                "default-game",
                f"{project.file} has no game under `wordle:`, so this is the default English one",
            )
            project.config = default_config()
        target = Target(GAME, choose(project.config.wordle, name, str(project.file), "game"))
        words, settings = self._results("choose_words", target), project.settings_of(target)
        rules = settings["mode"], settings["max_guesses"]
        game = players_game(words["likelihoods"], words["answers"], *rules)
        undated_game = game_of_any_day(words["likelihoods"], *rules) if settings["past_answers"] else game
        return game, undated_game, settings["spelling"].spelling()

    def game(self, name: str | None) -> tuple[Game, Spelling]:
        game, _, spelling = self.build_games(name)
        return game, spelling

    def get_review_settings(self, name: str | None) -> Reviews | None:
        games = self.project.config.wordle
        return games[choose(games, name, str(self.project.file), "game")].reviews if games else None

    def archive(self, name: str | None) -> tuple[ArchiveSettings, Spelling]:
        """The config's first archive by default or, if it has none, the default settings."""
        project, config = self.project, self.project.config
        if name is None and not config.letterboxed:
            usual = {"default": ArchiveSettings.model_construct(puzzles=[])}
            dictionaries = default_config().dictionaries | config.dictionaries
            project.config = config = config.model_copy(
                update={"dictionaries": dictionaries, "letterboxed": usual}
            )
        settings = config.letterboxed[choose(config.letterboxed, name, str(project.file), "archive")]
        return settings, config.dictionaries[settings.dictionary].spelling()

    def vocabulary(self, settings: ArchiveSettings) -> pl.DataFrame:
        if not settings.corrects_words:
            return read_vocabulary(self._dictionary(settings.dictionary))
        name = next(name for name, each in self.project.config.letterboxed.items() if each is settings)
        return read_vocabulary(self._results("learn_words", Target(ARCHIVE, name))["vocabulary"])
