"""Race alex1770/wordle's executable to guarantees or, without it, settle the game of 14,855 / 14,855."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.reference import ranked_layout, reference_game
from benchmarks.selby import TODAYS, random_openers, run_peer, show_ratio
from puzzlemill.wordle.engine.tree import Tree
from puzzlemill.wordle.engine.turn_limit import FAILS, UNDECIDED
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.strategies.guarantees import DEFAULT_EFFORT, Guarantor, find_guarantees
from puzzlemill.wordle.strategies.simulation import tree_frame
from puzzlemill.wordle.strategies.tree_games import games_of
from puzzlemill.wordle.strategies.verification import verify_tree
from puzzlemill.words.spelling import Spelling


def verified(layout: Layout, tree: Tree | None, turns: int) -> list[int]:
    """The games that end on each turn, by the plain rules."""
    game = layout.game
    if tree is None:
        raise SystemExit("no tree was found")
    text = "\n".join(games_of(tree_frame(layout, tree, "", ""), game.alphabet)["guesses"].list.join(","))
    verdict = verify_tree(text, Spelling(), set(game.guesses), set(game.answers), game.mode, turns)
    if verdict.overlong_lines:
        raise SystemExit(f"the tree takes more than {turns} turns")
    return verdict.distribution


def hard_verdicts(lists: tuple[str, str], openers: list[str]) -> tuple[list[bool | None], float]:
    """Whether each always wins in six, at the default effort, and the processor seconds."""
    list(find_guarantees(ranked_layout(reference_game()), ["salet"], extra_effort=0))  # compiles
    started = time.process_time()
    guarantor = Guarantor(ranked_layout(reference_game("hard", 6, *lists)))
    verdicts = []
    for opener in openers:
        guarantor.forget()
        verdict, tree = guarantor.tree_within(opener, 6, DEFAULT_EFFORT)
        verdicts.append(tree is not None if verdict != UNDECIDED else None)
    return verdicts, time.process_time() - started


def check_todays(results: Path, sample: int) -> None:
    """Against the peer's `results_hard_nyt20230701`, where an opener that can lose has Infinity."""
    wins = {line.split()[0]: "Infinity" not in line for line in results.read_text().splitlines()}
    openers = ["jazzy", "quite", *random_openers(sample, TODAYS[0])]
    verdicts, seconds = hard_verdicts(TODAYS, openers)
    if wrong := [word for word, verdict in zip(openers, verdicts, strict=True) if verdict != wins[word]]:
        raise SystemExit(f"undecided, or not as published: {' '.join(wrong)}")
    print(f"JAZZY, QUITE and {sample} random openers are all decided as published, in {seconds:.0f} s")


def race_hard(peer: Path, lists: tuple[str, str], sample: int) -> None:
    openers = random_openers(sample, lists[0])
    theirs, peer_time = run_peer(peer, lists, openers, "-H", "-d")
    verdicts, seconds = hard_verdicts(lists, openers)
    if verdicts != [total is not None for total in theirs]:
        raise SystemExit("the peer disagrees, or an opener is undecided")
    show_ratio(f"hard-mode verdicts on {sample} random openers, with {lists[1]}", peer_time, seconds)


def race_square(peer: Path) -> None:
    list(find_guarantees(ranked_layout(reference_game()), ["salet"], extra_effort=0))  # compiles
    lists = ("guesses_12972", "guesses_12972")
    (total,), peer_time = run_peer(peer, lists, ["prate"], "-d", "-n100")
    if total is None:
        raise SystemExit("the peer found no tree")
    started = time.process_time()
    layout = ranked_layout(reference_game("normal", 6, *lists))
    verified(layout, next(find_guarantees(layout, ["prate"], extra_effort=0)).tree, 6)
    show_ratio("a verified six-turn tree for 12,972 / 12,972", peer_time, time.process_time() - started)


def fewest_turns_of_any_opener(layout: Layout, turns: int, efforts: list[float]) -> None:
    """Refute every opener at one limit after another, until one fits."""
    guarantor = Guarantor(replace(layout, game=replace(layout.game, max_guesses=turns)))
    while True:
        open_ones = layout.guesses
        for effort in efforts:
            waiting, open_ones = open_ones, []
            for opener in waiting:
                verdict, tree = guarantor.tree_within(opener, turns, effort)
                if tree:
                    print(f"{turns} turns suffice with {opener}: {verified(layout, tree, turns)}", flush=True)
                    return
                open_ones += [opener] * (verdict != FAILS)
            refuted, seconds = len(layout.guesses) - len(open_ones), time.process_time()
            print(f"{turns} turns, effort {effort}: {refuted:,} refuted by {seconds:.0f} s", flush=True)
        if open_ones:
            print(f"{turns} turns are undecided for {' '.join(open_ones)}", flush=True)
        turns += 1


RACES = {
    "2309": lambda peer, sample: race_hard(peer, ("guesses_12972", "answers_2309"), sample),
    "3158": lambda peer, sample: race_hard(peer, TODAYS, sample),
    "square": lambda peer, _: race_square(peer),
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path)
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--results", type=Path, help="check today's lists against the peer's published file")
    parser.add_argument("--sample", type=int, default=200, help="random openers in hard mode")
    parser.add_argument("--mode", choices=["normal", "hard", "strict"], default="normal")
    parser.add_argument("--turns", type=int, default=5, help="the first limit to try")
    parser.add_argument("--efforts", type=float, nargs="+", default=[30, 300])
    given = parser.parse_args()
    if given.results:
        check_todays(given.results, given.sample)
    elif given.peer:
        for chosen in given.races:
            RACES[chosen](given.peer, given.sample)
    else:
        square = ranked_layout(reference_game(given.mode, 6, "guesses_14855", "guesses_14855"))
        fewest_turns_of_any_opener(square, given.turns, given.efforts)
