"""The keys that say which openers a stage takes."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from puzzlemill.contract.settings import Settings, as_list


class Openers(Settings):
    """A number, a list of words, `all`, or the keys."""

    top: Annotated[int, Field(ge=0)] | Literal["all"] = 0
    """How many of the best of the nearest earlier stage that is on."""
    also: Annotated[list[str], BeforeValidator(as_list)] = Field(default=[])
    """Words to add to those. Several split by spaces, such as `parse clint`, are a fixed opening."""
    openings: int = Field(0, ge=0)
    """How many of the best fixed openings of the game's `openings` to add."""

    @property
    def fixed_openings(self) -> int:
        return self.openings + sum(len(opener.split()) > 1 for opener in self.also)

    @classmethod
    def expand(cls, value: Any) -> Any:
        if isinstance(value, list):
            return {"also": value}
        if isinstance(value, str) and not ((value := value.lower()) == "all" or value.isdigit()):
            example = value if value.replace(" ", "").isalpha() and value != "true" else "salet"
            raise ValueError(f"openers are a number, all, or a list such as [{example}]")
        return {"top": value} if isinstance(value, str | int) else value


class ChosenOpeners(Openers):
    """As a job is told them."""

    ranked_by: list[str] = Field(default=[])
    """The earlier stages that fill the `top`, nearest first."""


class OpenerStage(Settings):
    """A section that extends this has its openers chosen from the earlier rankings, and cut into shards."""

    openers: Openers = Openers(top=5)
    """The openers to take."""

    @property
    def openers_per_job(self) -> int:
        """Some tens of seconds of work on the original game."""
        return 7500

    @property
    def least_answers(self) -> int:
        return 1
