"""A config's game with its analyzers, loaded once for a process and shared by every interface."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from puzzlemill.contract.errors import InputError
from puzzlemill.quick.arguments import check_choice
from puzzlemill.quick.cache import load_cached, load_computed
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.playing.clues import parse_clue
from puzzlemill.wordle.playing.opening import Opener, OpenerRanking, list_published_openers
from puzzlemill.wordle.rules import Clue, Mode
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.config.project import Project
lazy from puzzlemill.quick.on_demand import OnDemand
lazy from puzzlemill.store.manifest import MANIFEST
lazy from puzzlemill.store.pinned import Pinned
lazy from puzzlemill.store.targets import GAME
lazy from puzzlemill.wordle.playing.opener_analysis import OpenerAnalysis, analyze_opener
lazy from puzzlemill.wordle.reviews.game_validator import GameValidator
lazy from puzzlemill.wordle.reviews.review import Reviewer
lazy from puzzlemill.wordle.reviews.settings import Unlisted

# More threads would cost more to start than they save.
_MAX_THREADS = 4
# A mode, and whether past answers are ignored.
type _Variant = tuple[Mode, bool]


class PersistentAnalyzer(Analyzer):
    """It keeps the slow results of the first turn in the user's cache."""

    @cached_property
    def _words_digest(self) -> str:
        game = self.game
        words = " ".join([*game.guesses, "", *game.answers, repr(game.alphabet)])
        return hashlib.sha256(words.encode() + game.weights.tobytes()).hexdigest()

    def compute_guess_order(self) -> list[str]:
        return load_computed(("guess order", self._words_digest), super().compute_guess_order)

    @property
    def _game_key(self) -> tuple[object, ...]:
        return self._words_digest, self.game.mode, self.game.max_guesses, self.published_openers

    def compute_opener_ranking(self) -> OpenerRanking:
        return load_computed(("openers", *self._game_key), super().compute_opener_ranking)

    def load_opener_analysis(self, opener: str) -> OpenerAnalysis:
        return load_computed(("opener", opener, *self._game_key), lambda: analyze_opener(self, opener))


@dataclass(frozen=True)
class LoadedGame:
    game: Game
    undated_game: Game  # the same object, unless `game` takes past answers into account
    spelling: Spelling
    unlisted: Unlisted
    published_openers: dict[_Variant, list[Opener]]
    _analyzers: dict[_Variant, PersistentAnalyzer] = field(default_factory=dict)
    _reviewers: dict[Analyzer, Reviewer] = field(default_factory=dict)

    @cached_property
    def validator(self) -> GameValidator:
        return GameValidator(self.game, self.spelling, self.unlisted)

    def parse_clues(self, texts: Iterable[str]) -> tuple[Clue, ...]:
        return tuple(parse_clue(text, self.spelling, self.game.length) for text in texts)

    def get_analyzer(self, mode: Mode | None = None, ignores_past: bool = False) -> PersistentAnalyzer:
        """`mode` is by default the game's."""
        check_choice("mode", mode, Mode)
        game = self.undated_game if ignores_past else self.game
        variant = mode or game.mode, game is not self.game
        if variant not in self._analyzers:
            threads = min(os.process_cpu_count() or 1, _MAX_THREADS)
            published = self.published_openers.get(variant, [])
            self._analyzers.setdefault(
                variant, PersistentAnalyzer(replace(game, mode=variant[0]), published, threads)
            )
        return self._analyzers[variant]

    def get_reviewer(self, mode: Mode | None = None, ignores_past: bool = True) -> Reviewer:
        if (analyzer := self.get_analyzer(mode, ignores_past)) not in self._reviewers:
            self._reviewers.setdefault(analyzer, Reviewer(analyzer))
        return self._reviewers[analyzer]


def _read_published_openers(project: Project, game: Game, undated_game: Game) -> dict[_Variant, list[Opener]]:
    """For each variant of the game, those of the first published game that equals it."""
    found: dict[_Variant, list[Opener]] = {}
    # Advice needs no artifacts, so absent or corrupt ones prove nothing and stop nothing.
    with suppress(InputError, OSError):
        pinned = Pinned(project.artifacts, only=[t.path for t in project.config.targets if t.kind is GAME])
        for name in pinned.owners[GAME]:
            rules, guesses = pinned.rules(name), sorted(pinned.read("openers_greedy", name, ["word"])["word"])
            if (rules["max_guesses"], guesses) != (game.max_guesses, game.guesses):
                continue
            tables = [pinned.read(table, name) for table in ("answers", "simulations")]
            for variant_game in (game, undated_game):
                mode = rules["mode"]
                if openers := list_published_openers(replace(variant_game, mode=mode), mode, *tables):
                    found.setdefault((mode, variant_game is not game), openers)
    return found


def _build_loaded_game(input_paths: list[Path], config: str | Path | None, name: str | None) -> LoadedGame:
    source = OnDemand(config)
    game, undated_game, spelling = source.build_games(name)
    project, log = source.project, source.get_review_settings(name)
    input_paths += [*source.input_paths, project.artifacts / MANIFEST]
    published_openers = _read_published_openers(project, game, undated_game)
    return LoadedGame(game, undated_game, spelling, log.unlisted if log else "error", published_openers)


def load_game(config: str | Path | None, name: str | None) -> LoadedGame:
    """`name` is by default the config's first game or, if it has none, the packaged one."""
    return load_cached(_build_loaded_game, config, name)
