"""What the steps that take a share of a stage's openers have in common."""

from collections.abc import Iterable
from functools import cached_property

from pydantic import Field

from puzzlemill.steps.game_words import todays_game
from puzzlemill.steps.step import Input, Inputs, Output, Step
from puzzlemill.wordle.engine.tree import Tree
from puzzlemill.wordle.game import Game, Layout, lay_out
from puzzlemill.wordle.openers.rankings import (
    choose_openers,
    rank_by,
    rank_simulations,
    select_leading_openers,
)
from puzzlemill.wordle.openers.settings import ChosenOpeners
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.schemas import (
    ANSWERS,
    OPENERS_DEPTH,
    OPENERS_GREEDY,
    OPENINGS,
    PROOF,
    SIMULATIONS,
    TREES,
)
from puzzlemill.wordle.strategies.simulation import score_trees


class OpenerShard(Step):
    words: Input
    answers: Input
    entropy: Input
    depth: Inputs = ()
    played: Inputs = ()
    openings: Inputs = ()
    proof: Inputs = ()
    mode: Mode
    max_guesses: int = 0
    best_opener: int = 0
    openers: ChosenOpeners
    shard: str  # such as 2of5
    most_memo_mb: int = Field(64, alias="memo_mb")

    def memo_mb(self, work_an_opener: int = 1) -> int:
        """Clearing a large table takes longer than the searches of a small game, or of a few openers."""
        cells, work = len(self.game.guesses) * len(self.game.answers), work_an_opener * len(self.own_openers)
        return min(self.most_memo_mb, 4 + cells * min(4 + work, 1024) // 2**24)

    @cached_property
    def game(self) -> Game:
        return todays_game(self.words, self.answers, self.mode, self.max_guesses)

    @property
    def scored(self) -> set[str]:
        return set(ANSWERS.read(self.answers).filter("scored")["word"])

    def layout(self, by_entropy: bool = False) -> Layout:
        return lay_out(self.game, self._ranking("entropy") if by_entropy else None)

    def _ranking(self, stage: str) -> list[str]:
        if stage == "entropy":
            return OPENERS_GREEDY.read(self.entropy)["word"].to_list()
        if stage == "depth":
            return rank_by(OPENERS_DEPTH.read(*self.depth), "depth_entropy")["word"].to_list()
        return rank_simulations(SIMULATIONS.read(*self.played)).filter(strategy=stage)["opener"].to_list()

    @cached_property
    def own_openers(self) -> list[str]:
        chosen, (number, shards) = self.openers, map(int, self.shard.split("of"))
        also = [*chosen.also, *OPENINGS.read(*self.openings)["opener"].head(chosen.openings)]
        also.extend(select_leading_openers(PROOF.read(*self.proof), self.best_opener))
        if chosen.top == "all":
            openers = sorted({*self.game.guesses, *also})
        else:
            openers = choose_openers(chosen.top, also, map(self._ranking, chosen.ranked_by))
        return openers[len(openers) * (number - 1) // shards : len(openers) * number // shards]


class PlayedShard(OpenerShard):
    """One whose openers a strategy plays to the end. The step `play_NAME` is the strategy NAME."""

    simulations: Output
    trees: Output
    keep: int

    def write_scores(self, layout: Layout, trees: Iterable[Tree | None]) -> None:
        strategy = type(self).__module__.partition(".play_")[2]
        played = zip(self.own_openers, trees, strict=True)
        simulations, kept = score_trees(layout, strategy, played, self.scored, self.keep, self.openers.also)
        SIMULATIONS.write(simulations, self.simulations, self.metadata)
        TREES.write(kept, self.trees, self.metadata)
