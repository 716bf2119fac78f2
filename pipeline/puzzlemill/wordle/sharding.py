"""Which openers each stage of a game takes, and in how many jobs."""

from collections.abc import Callable
from math import ceil

from puzzlemill.wordle.openers.settings import ChosenOpeners
from puzzlemill.wordle.settings import STRATEGIES, GameSettings
from puzzlemill.words.spelling import Spelling

# A fixed opening leaves such small groups that it is quick for any strategy.
_OPENINGS_PER_JOB = 10_000


def chosen_openers(game: GameSettings, spelling: Spelling) -> dict[str, ChosenOpeners]:
    """By stage."""
    chosen: dict[str, ChosenOpeners] = {}
    for name, (openers, _) in game.stages().items():
        top, ranked_by = openers.top, []
        if top and top != "all":
            for earlier in reversed([stage for stage in chosen if stage in ("depth", *STRATEGIES)]):
                ranked_by.append(earlier)
                if (its_top := chosen[earlier].top) == "all" or its_top >= top:
                    break
            else:
                ranked_by.append("entropy")
        named = sorted({" ".join(map(spelling.normalise, opener.split())) for opener in openers.also})
        chosen[name] = ChosenOpeners(top=top, also=named, openings=openers.openings, ranked_by=ranked_by)
    return chosen


def jobs_worth(game: GameSettings, stage: str, count_guesses: Callable[[], int]) -> float:
    """Of work; 0 for a stage that is off. Only one that may take all openers has the guesses counted."""
    if stage not in (stages := game.stages()):
        return 0
    openers, per_job = stages[stage]
    fixed = openers.fixed_openings
    words = (
        count_guesses()
        if openers.top == "all"
        else openers.top + len(openers.also) + openers.openings - fixed
    )
    if stage == "optimal" and openers.top != "all" and (ranked := game.simulate.best_opener):
        words += ranked if ranked <= per_job else min(ranked, count_guesses())
    openings_per_job = _OPENINGS_PER_JOB if stage in (*STRATEGIES, "guarantee") else per_job
    return words / (game.shard_size or per_job) + fixed / (game.shard_size or openings_per_job)


def shard_names(jobs: float) -> list[str]:
    """Such as `2of5`."""
    return [f"{number}of{ceil(jobs)}" for number in range(1, ceil(jobs) + 1)]
