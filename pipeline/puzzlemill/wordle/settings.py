"""The `wordle` section of the config."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from puzzlemill.contract.settings import Settings
from puzzlemill.wordle.answers.settings import Answers, BacktestSettings, PastAnswers, Weights
from puzzlemill.wordle.difficulty.settings import DifficultySettings
from puzzlemill.wordle.multi_board.settings import MultiBoard
from puzzlemill.wordle.openers.settings import Openers, OpenerStage
from puzzlemill.wordle.reviews.settings import Reviews
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.training.settings import PositionsSettings


@dataclass(frozen=True)
class Strategy:
    """Marks a key of `simulate` as a strategy, which the step `play_KEY` plays."""

    found: str  # its `status` where it has a tree
    missing: str | None  # and where it has none
    openers_per_job: int  # some tens of seconds of work on the original game
    keys: tuple[str, ...] = ()  # of `simulate`, that its step takes too


class Depth(OpenerStage):
    steps: int = Field(2, ge=2, le=3)
    """Guesses whose entropy is summed, the opener included."""
    openers: Openers = Openers(top=250)
    """The openers to rank."""

    @property
    def openers_per_job(self) -> int:
        return 25 if self.steps == 3 else 7500


class OpeningsSettings(Settings):
    words: int = Field(2, ge=2, le=3)
    """Words in an opening."""
    top: int = Field(100, ge=1, le=1_000_000)
    """How many of the best to keep."""
    breadth: int = Field(2000, ge=1, le=1_000_000)
    """How many pairs a search for triples starts from, and how many triples it keeps improving."""


class GuaranteeSettings(Openers):
    """Openers as for any stage, or the keys."""

    effort: float = Field(30, gt=0, le=1e6)
    """The work after which a number of turns is left undecided, in rough seconds of one core."""
    extra_effort: float = Field(1, ge=0, le=1e6)
    """The same for each attempt to save a turn, once some tree is found."""
    keep: int = Field(20, ge=0)
    """How many of the best openers keep their trees. Named ones always do."""


def _parse_count(value: Any) -> Any:
    """Read any spelling of true or false as 1 or 0."""
    with suppress(ValidationError):
        return int(TypeAdapter(bool).validate_python(value))
    return value


class Simulate(Settings):
    """A strategy that is left out is not run."""

    greedy: Annotated[Openers | None, Strategy("played", None, 7500)] = None
    """The openers to play with the guess of highest entropy."""
    lookahead: Annotated[Openers | None, Strategy("played", "not_found", 400, ("width",))] = None
    """The openers to play with the best of `width` guesses a turn."""
    optimal: Annotated[Openers | None, Strategy("proven", "impossible", 50, ("best_opener",))] = None
    """The openers to play with the best of all guesses, which proves their results."""
    best_opener: Annotated[int, BeforeValidator(_parse_count), Field(ge=0)] = 0
    """How many of the best of all legal openers to prove, with ties, and add to `optimal`; true is 1."""
    width: int = Field(100, ge=1)
    """How many unlike guesses `lookahead` tries at each turn."""
    keep: int = Field(20, ge=0)
    """How many of each strategy's best openers keep their games and trees. Named ones always do."""


# Each takes its openers from the one before.
PLAYED_BY = {
    name: mark
    for name, field in Simulate.model_fields.items()
    for mark in field.metadata
    if isinstance(mark, Strategy)
}
STRATEGIES = tuple(PLAYED_BY)


class Stage(NamedTuple):
    openers: Openers
    per_job: int


# The proof is quickest in one job, whose threads share a cutoff and a memo.
_PROOF_OPENERS_PER_JOB, _GUARANTEES_PER_JOB = 1_000_000, 3500
_NYT = {
    "guesses": "wordle_guesses",
    "answers": {"dictionary": "wordle_guesses", "top": 4000, "by": "nyt", "plausible": True},
    "weights": "nyt",
}
# The leading openers, and those that its players use most.
_NYT_OPTIMAL = {"top": 8, "also": ["adieu", "stare", "audio", "slate", "raise", "crane", "arise", "train"]}


class GameSettings(Settings):
    preset: Literal["nyt"] | None = None
    """`nyt` sets the words, `weights` and `simulate` for [the real game](real-game.md); your own keys win."""
    guesses: str = "english_guesses"
    """A dictionary's name. Answers are always legal guesses too."""
    answers: Answers | None = None
    """The possible answers; by default, every guess."""
    length: int = Field(5, ge=3, le=11)
    """Tiles in a word."""
    mode: Mode = "normal"
    """Which guesses stay legal after a clue."""
    max_guesses: int = Field(6, ge=1, le=100)
    """Turns in a game."""
    weights: Weights = Weights(kind="uniform")
    """How likely each answer is."""
    past_answers: PastAnswers | None = None
    """Answers to leave out or make less likely."""
    backtest: BacktestSettings | None = None
    """[Replay](real-game.md#backtest) the days of `past_answers`; `{}` takes them all."""
    score_on: str | None = None
    """A dictionary's name: simulations are scored on its words only."""
    depth: Depth | None = Depth()
    """The depth ranking; null turns it off."""
    simulate: Annotated[Simulate, BeforeValidator(lambda value: value or {})] = Simulate(
        greedy=Openers(top=100)
    )
    """Full games; `{}` turns them off."""
    certificate: bool = False
    """Whether to write a [certificate](certificates.md) of the verdict, and check it."""
    multi_board: MultiBoard | None = None
    """Games on [several boards](several-boards.md) at once; `{}` takes the defaults."""
    openings: OpeningsSettings | None = None
    """The ranking of fixed openings; `{}` turns it on."""
    guarantee: GuaranteeSettings | None = None
    """The openers of which to ask whether they win every game in time, and in how few turns."""
    reviews: Reviews | None = None
    """Played games to review."""
    difficulty: DifficultySettings | None = None
    """How hard each answer is [for people](difficulty.md); `{}` turns it on."""
    positions: PositionsSettings | None = None
    """Positions with their optimal guesses, as [training data](training.md); `{}` takes the defaults."""
    shard_size: int | None = Field(None, ge=1)
    """Openers in one job; by default a number suited to each stage."""
    memo_mb: int = Field(256, ge=1, le=65_536)
    """Megabytes that one job may use to remember solved positions."""

    @classmethod
    def expand(cls, value: Any) -> Any:
        if not isinstance(value, dict) or value.get("preset") != "nyt":
            return value
        past = value.get("past_answers")
        if isinstance(past, dict) and past.get("weight") is None:
            value = value | {"past_answers": past | {"weight": "auto"}}
        # With other words a proof may take hours, and these openers may be no guesses.
        if not value.keys() & {"guesses", "answers", "length"}:
            value = {"simulate": {"greedy": 100, "optimal": _NYT_OPTIMAL}} | value
        return _NYT | value

    @model_validator(mode="after")
    def _has_past_answers(self) -> Self:
        if self.past_answers and not (self.past_answers.file or self.past_answers.url):
            raise ValueError("past_answers needs a file or a url")
        if self.backtest and not self.past_answers:
            raise ValueError("backtest replays the days of past_answers, so name those too")
        return self

    @model_validator(mode="after")
    def _check_certificate(self) -> Self:
        if self.certificate and "optimal" not in self.stages():
            raise ValueError("certificate proves optimal play, so it needs simulate.optimal or best_opener")
        if self.certificate and self.score_on:
            raise ValueError("certificate covers all answers, so it cannot certify a verdict with score_on")
        return self

    @model_validator(mode="after")
    def _can_play_several_boards(self) -> Self:
        if self.multi_board and self.mode != "normal":
            raise ValueError(
                f"multi_board has no {self.mode} mode: no guess can use the hints of every board"
            )
        return self

    @model_validator(mode="after")
    def _has_playable_openings(self) -> Self:
        ranked = self.openings.top if self.openings else 0
        stages = {name: stage.openers for name, stage in self.stages().items()}
        if self.mode != "normal" and (ranked or any(chosen.fixed_openings for chosen in stages.values())):
            raise ValueError(f"{self.mode} mode allows no fixed opening: its words ignore the feedback")
        if self.depth and self.depth.openers.fixed_openings:
            raise ValueError("depth ranks single words; give fixed openings to a strategy")
        for stage, chosen in stages.items():
            if chosen.openings > ranked:
                wanted = chosen.openings
                raise ValueError(f"{stage} takes {wanted} openings, so it needs openings: {{top: {wanted}}}")
        return self

    @property
    def answer_list(self) -> Answers:
        return self.answers or Answers(dictionary=self.guesses)

    def stages(self) -> dict[str, Stage]:
        """Those that are on and take openers. The rankings come first, each drawing on those before it."""
        simulate, stages = self.simulate, {}
        sections = {name: section for name, section in self if isinstance(section, OpenerStage)}
        if depth := sections.pop("depth", None):
            stages["depth"] = Stage(depth.openers, depth.openers_per_job)
        for name, strategy in PLAYED_BY.items():
            is_needed = name == "optimal" and simulate.best_opener
            if openers := getattr(simulate, name) or (is_needed and Openers()):
                stages[name] = Stage(openers, strategy.openers_per_job)
        if simulate.best_opener:
            stages["proof"] = Stage(Openers(top="all"), _PROOF_OPENERS_PER_JOB)
        if self.guarantee:
            stages["guarantee"] = Stage(self.guarantee, _GUARANTEES_PER_JOB)
        return stages | {name: Stage(s.openers, s.openers_per_job) for name, s in sections.items()}
