"""Clues as people type them. `wordle_helper` starts here, so nothing heavy is imported."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.rules import GREEN, GREY, YELLOW, Clue, feedback
from puzzlemill.words.alphabet import LETTERS, Alphabet
from puzzlemill.words.spelling import Spelling

# The game's high-contrast tiles are orange for green and blue for yellow.
_COLOURS = {
    **dict.fromkeys("0bx-._⬛⬜", GREY),
    **dict.fromkeys("1y🟨🟦", YELLOW),
    **dict.fromkeys("2g🟩🟧", GREEN),
}
_BETWEEN_TILES = re.compile(r"[\s,\ufe0e\ufe0f]")
_PART = re.compile(r'[⬛⬜🟨🟦🟩🟧\ufe0e\ufe0f]+\d*|(?:(?!->)[^\s,;:|"\[\]()>→⬛⬜🟨🟦🟩🟧])+')
_GRID_ROWS = re.compile(r"[⬛⬜🟨🟦🟩🟧]+")
# A share's heading, like `Wordle 1,234 3/6*`, and its end.
NUMBER_AND_SCORE = re.compile(r"(?<!\S)#?\d[\d,.'’\s]{0,12}?\s(?:🎉\s*)?((?:\d+|[Xx])/\d+\*?)")
_SHARE_HEADING = re.compile(rf"[^\W\d]+ {NUMBER_AND_SCORE.pattern}")
_SCORE = re.compile(r"(?<![\w/])(\d+|[Xx])/\d+\*?(?![\w/])")
# Links, WordleBot's marks, a date, the marks that hide a spoiler in a chat, and arrows between guesses.
_BESIDE_GRID = re.compile(
    r"https?://\S+|WordleBot(?:\s+(?:Skill|Luck)\s+\d+/\d+)+|\d{4}-\d\d-\d\d:?|\|\||>!|!<|-?>|→"
)
# What is copied from Slack or Discord has the tiles' names.
_NAMED_TILE = re.compile(r":(?:large_)?(black|white|yellow|blue|green|orange)(?:_large)?_square:")
_TILE_OF = {"black": "⬛", "white": "⬜", "yellow": "🟨", "blue": "🟦", "green": "🟩", "orange": "🟧"}
# SUTOM's grids have red for green, a yellow disc, and blue for grey.
_GRID = re.compile(r"[⬛⬜🟨🟦🟩🟧🟥🟡][⬛⬜🟨🟦🟩🟧🟥🟡\s]*")
_FROM_SUTOM = str.maketrans("🟥🟡🟦", "🟩🟨⬛")


def _counted(word: str, alphabet: Alphabet) -> str:
    tiles = alphabet.shown(word)
    many = "s" * (len(tiles) != 1)
    if tiles == list(word):
        return f"{len(tiles)} letter{many}"
    return f"{len(tiles)} tile{many} ({' '.join(tiles)})"


def parse_guess(text: str, spelling: Spelling, length: int | None = None) -> str:
    guess = spelling.normalise(text.strip())
    if not spelling.is_word(guess):
        raise InputError(f"{text!r} is not a word")
    if length and spelling.alphabet.length(guess) != length:
        raise InputError(
            f"{guess!r} has {_counted(guess, spelling.alphabet)}, and the game's words have {length}"
        )
    return guess


def pattern_in(text: str, length: int) -> str | None:
    """The feedback that this text is, if it is any."""
    tiles = _BETWEEN_TILES.sub("", text).lower()
    is_feedback = len(tiles) == length and _COLOURS.keys() >= set(tiles)
    return "".join(_COLOURS[tile] for tile in tiles) if is_feedback else None


def written_parts(line: str) -> Iterator[tuple[int, str]]:
    """The words, feedback and numbers on a line of a file, each with its column."""
    for match in _PART.finditer(line):
        part = match[0][1:-1] if match[0][0] == "'" == match[0][-1] else match[0]
        if len(part) > 2 or part.strip("-–—/'"):
            yield match.start(), part


def checked(clue: Clue, alphabet: Alphabet = LETTERS) -> Clue:
    """Refuse feedback that no answer could give, in any word list."""
    tiles = clue.tiles(alphabet)
    not_green = len(tiles) - clue.pattern.count(GREEN)
    for place, (letter, colour) in enumerate(tiles):
        if colour != YELLOW:
            continue
        if (letter, GREY) in tiles[:place]:
            raise InputError(f"{clue} is impossible: a yellow {letter!r} cannot follow a grey one")
        yellows = tiles.count((letter, YELLOW))
        if yellows > not_green - yellows - tiles.count((letter, GREY)):
            raise InputError(f"{clue} is impossible: there is no other place for the yellow {letter!r}")
    return clue


def _can_all_hold(clues: Sequence[Clue], alphabet: Alphabet) -> bool:
    """Whether any string of letters, word or not, would give all this feedback."""
    places = range(len(clues[0].pattern))
    green: dict[int, str] = {}
    barred: set[tuple[int, str]] = set()
    least: Counter[str] = Counter()
    most: list[tuple[str, int]] = []
    for clue in clues:
        tiles = clue.tiles(alphabet)
        shown = Counter(letter for letter, colour in tiles if colour != GREY)
        least |= shown
        most += [(letter, shown[letter]) for letter, colour in tiles if colour == GREY]
        for place, (letter, colour) in enumerate(tiles):
            if colour != GREEN:
                barred.add((place, letter))
            elif green.setdefault(place, letter) != letter:
                return False
    placed = Counter(green.values())
    if barred & green.items() or any((least | placed)[letter] > count for letter, count in most):
        return False
    held: dict[int, str] = {}

    def seat(letter: str, tried: set[int]) -> bool:
        """Find the letter a place, moving others if need be. Unguessed letters can fill the rest."""
        for place in places:
            if place not in green and place not in tried and (place, letter) not in barred:
                tried.add(place)
                if place not in held or seat(held[place], tried):
                    held[place] = letter
                    return True
        return False

    return all(seat(letter, set()) for letter in (least - placed).elements())


def fewest_clues(clues: Sequence[Clue], are_at_fault: Callable[[Sequence[Clue]], bool]) -> str:
    """Name a few of the clues that are at fault together, given that all of them are."""
    subsets = (some for size in range(1, 4) for some in combinations(clues, size))
    return " and ".join(map(str, next((some for some in subsets if are_at_fault(some)), clues)))


def contradiction(clues: Sequence[Clue], alphabet: Alphabet = LETTERS) -> str | None:
    """What to tell the player, if the clues are wrong whatever the word list."""
    if not clues or _can_all_hold(clues, alphabet):
        return None
    return f"{fewest_clues(clues, lambda some: not _can_all_hold(some, alphabet))} contradict each other"


def parse_clue(text: str, spelling: Spelling, length: int | None = None) -> Clue:
    """From `slate:00100`, `slate:bbybb` or pasted tiles."""
    word, colon, tiles = text.replace("=", ":").partition(":")
    if not colon:
        raise InputError(f"{text!r} has no feedback; write it like slate:00100")
    guess, tiles = parse_guess(word, spelling, length), _BETWEEN_TILES.sub("", tiles).lower()
    if strange := [tile for tile in tiles if tile not in _COLOURS]:
        raise InputError(
            f"{text!r}: {strange[0]!r} is no colour; use 0, 1, 2 or b, y, g for grey, yellow, green"
        )
    if len(tiles) != spelling.alphabet.length(guess):
        raise InputError(f"{text!r} has {_counted(guess, spelling.alphabet)} and {len(tiles)} colours")
    return checked(Clue(guess, "".join(_COLOURS[tile] for tile in tiles)), spelling.alphabet)


def with_usual_tiles(text: str) -> str:
    def usual(grid: re.Match[str]) -> str:
        tiles = set(grid[0])
        return (
            grid[0].translate(_FROM_SUTOM) if tiles & {"🟥", "🟡"} and not tiles & {"🟩", "🟨"} else grid[0]
        )

    text = _NAMED_TILE.sub(lambda name: _TILE_OF[name[1]], re.sub("[\ufe0e\ufe0f]", "", text))
    return _GRID.sub(usual, text)


def _unshared(text: str) -> tuple[str, re.Match[str] | None]:
    """Only the guesses and feedback of what was pasted, and its score if it has one."""
    text = _SHARE_HEADING.sub(r" \1 ", _BESIDE_GRID.sub(" ", with_usual_tiles(text)))
    return re.sub(r"#\w+", " ", _SCORE.sub(" ", text)), _SCORE.search(text)


def _is_a_guess(part: str) -> bool:
    """And not feedback, even with one colour mistyped."""
    return part.isalpha() and sum(letter not in _COLOURS for letter in part.lower()) > 1


def pasted_parts(arguments: Iterable[str]) -> list[str]:
    """Guesses and their feedback. Where each guess has a row of a share grid, the two are joined."""
    text = re.sub(r"\s*[:=]\s*", ":", _unshared(" ".join(arguments))[0])
    # Tiles may touch their guess, and a comma the next clue.
    parts = re.sub(r"(?<=[^\W\d])(?=[⬛⬜🟨🟦🟩🟧])|,(?=[^\s,:]+:)", " ", text).split()
    rows = [part for part in parts if len(part) > 1 and _GRID_ROWS.fullmatch(part)]
    guesses = [part.rstrip(",") for part in parts if part not in rows]
    if len(rows) == len(guesses) and ":" not in text:
        return [f"{guess}:{row}" for guess, row in zip(guesses, rows, strict=True)]
    return parts


def join_clues(arguments: Iterable[str]) -> list[str]:
    """Pasted feedback often lands in an argument of its own, after its guess."""
    clues: list[str] = []
    for part in pasted_parts(arguments):
        if clues and ":" not in part and ":" not in clues[-1] and not _is_a_guess(part):
            clues[-1] += f":{part}"
        elif clues and ":" not in part and len(_BETWEEN_TILES.sub("", part)) == 1:
            clues[-1] += part
        else:
            clues.append(part)
    return clues


def parse_played(
    text: str, answer: str | None, spelling: Spelling, length: int
) -> tuple[list[Clue], str | None]:
    """A game's clues and, if it is known, its answer: from guesses, clues, or guesses beside a share grid."""
    text, score = _unshared(text)
    played, equals, named = text.rpartition("=")
    if equals and answer is None and named.strip().isalpha() and not pattern_in(named, length):
        text, answer = played, named
    clues, answer = _clues_and_answer(re.sub(r"\s*[:=]\s*", ":", text), answer, spelling, length)
    if score and score[1].upper() == "X" and clues[-1].is_win:
        raise InputError(f"the score {score[0]} says that the game was lost; give its grid, or its --answer")
    if score and score[1].isdigit() and (int(score[1]) != len(clues) or not clues[-1].is_win):
        guesses = " ".join(clue.guess for clue in clues)
        raise InputError(f"the score {score[0]} does not fit the guesses {guesses}")
    return clues, answer


def _clues_and_answer(
    text: str, answer: str | None, spelling: Spelling, length: int
) -> tuple[list[Clue], str | None]:
    guesses: list[str] = []
    patterns: dict[int, str] = {}
    loose = ""
    for part in _GRID_ROWS.sub(r" \g<0> ", text).replace(",", " ").split():
        word, _, colours = part.partition(":")
        if (
            re.fullmatch("[012]+|[byg]+", part.lower())
            or _GRID_ROWS.fullmatch(part)
            or pattern_in(part, length)
        ):
            loose += part
            continue
        if colours:
            patterns[len(guesses)] = colours
        guesses.append(parse_guess(word, spelling, length))
    if not guesses:
        raise InputError("give the guesses that were played" + ", beside their grid" * bool(loose))
    if loose:
        bare = [turn for turn in range(len(guesses)) if turn not in patterns]
        if len(loose) != length * len(bare):
            raise InputError(
                f"{len(bare)} guesses need {length * len(bare)} tiles, and {len(loose)} are given"
            )
        patterns |= {turn: loose[row * length : (row + 1) * length] for row, turn in enumerate(bare)}
    given = {turn: parse_clue(f"{guesses[turn]}:{colours}", spelling) for turn, colours in patterns.items()}
    last = given.get(len(guesses) - 1)
    if answer is not None:
        answer = parse_guess(answer, spelling, length)
    elif last is None or last.is_win:
        answer = guesses[-1]
    elif len(given) == len(guesses):
        return [given[turn] for turn in range(len(guesses))], None
    else:
        raise InputError("give the feedback of every guess, or the answer")
    clues = [Clue(guess, feedback(guess, answer, spelling.alphabet)) for guess in guesses]
    for turn, clue in given.items():
        if clue != clues[turn]:
            raise InputError(f"{clue} does not fit the answer {answer!r}, which gives {clues[turn]}")
    return clues, answer


def _positions(options: Iterable[str], length: int) -> set[int]:
    positions = set()
    for option in options:
        if not re.fullmatch(r"[0-9, ]*", option):
            raise InputError(f"{option!r} is not a list of positions; write it like 14 or 1,10")
        if "11" in option and length >= 11 and option.isdigit() and option != "11":
            raise InputError(f"{option!r} is ambiguous in a word this long; separate positions with commas")
        run_together = option.isdigit() and not 10 <= int(option) <= length
        for position in map(int, option if run_together else option.replace(",", " ").split()):
            if not 1 <= position <= length:
                raise InputError(f"position {position} is out of range: the guess has {length} letters")
            positions.add(position)
    return positions


def clue_from_positions(
    guess: str, green: Iterable[str], yellow: Iterable[str], alphabet: Alphabet = LETTERS
) -> Clue:
    """Positions count from 1, and all others are grey."""
    length = alphabet.length(guess)
    greens, yellows = _positions(green, length), _positions(yellow, length)
    if both := greens & yellows:
        raise InputError(f"position {min(both)} is both green and yellow")
    colours = (GREEN if p in greens else YELLOW if p in yellows else GREY for p in range(1, length + 1))
    return checked(Clue(guess, "".join(colours)), alphabet)
