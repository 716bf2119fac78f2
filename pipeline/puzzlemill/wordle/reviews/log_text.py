"""Games in plain text: a game a line, a guess a line, or pasted shares."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dates import YEARLESS_DATE
from puzzlemill.wordle.playing.clues import with_usual_tiles
from puzzlemill.wordle.reviews.game_record import GameRecord, merge_records
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_evidence import parse_outcome_word
from puzzlemill.wordle.reviews.log_lines import parse_line
from puzzlemill.wordle.rules import GREEN


def _continues_game(
    previous: list[GameRecord], line: GameRecord, has_game_lines: bool, max_guesses: int
) -> bool:
    """Whether `line` belongs to the game of the `previous` lines."""
    game, last = merge_records(previous), previous[-1]
    guess_count, row_count = len(game.guesses), len(game.patterns)
    is_grid_complete = row_count >= max_guesses or any(set(row) == {GREEN} for row in game.patterns)
    if game.error or line.error or (game.outcomes and line.outcomes):
        return False
    if is_grid_complete and (line.is_share or (line.guesses and guess_count >= row_count)):
        return False
    if any(part.is_share and not part.guesses for part in (*previous, line)):
        # A share's heading, grid and guesses come in any order, with blank lines between them.
        return not (line.date and (game.date or (row_count and guess_count)))
    if last.answers or line.date not in (None, game.date):
        return False
    if not guess_count:
        return bool(game.date)
    if line.line > last.line + 1 or last.guesses[1:] or line.guesses[1:]:
        return False
    return not has_game_lines if line.guesses else bool(line.answers or not line.date)


def group_lines(lines: Sequence[GameRecord], max_guesses: int) -> Iterator[GameRecord]:
    """Merges the lines of each game."""
    paragraphs: list[list[GameRecord]] = []
    for line in (each for each in lines if each.guesses or each.answers or each.date or each.is_share):
        if not paragraphs or line.date or line.line > paragraphs[-1][-1].line + 1:
            paragraphs.append([])
        paragraphs[-1].append(line)
    games: list[list[GameRecord]] = []
    openers = {line.guesses[0] for line in lines if line.guesses[1:]}
    has_dated_games = any(line.date and line.guesses[1:] for line in lines)
    for paragraph in paragraphs:
        first, has_game_lines = paragraph[0], any(line.guesses[1:] for line in paragraph)
        # MARCH and APRIL are guesses too.
        if len(first.guesses) == 1 and not has_game_lines and paragraph[1:] and not first.date:
            word, next_word = first.last_guess, paragraph[1].last_guess
            if YEARLESS_DATE.match(f"{word} 1") and next_word and word.istitle() != next_word.istitle():
                first.error = f"{word!r} seems to be a heading; put # before it"
        for line in paragraph:
            # One word is a game beside dated games, or if it opens other games, as in a solver's output.
            line.allows_single_guess = bool(line.date and has_dated_games) or line.last_guess in openers
            if games and _continues_game(games[-1][-4 * max_guesses :], line, has_game_lines, max_guesses):
                games[-1].append(line)
            else:
                games.append([line])
    for parts in games:
        game, numbers = merge_records(parts), [part.number for part in parts if part.number is not None]
        if len(set(numbers)) > 1 and any(second <= first for first, second in pairwise(numbers)):
            game.error = "the lines' numbers show several games; leave a blank line between games"
        yield game


def _reject_titles(games: list[GameRecord], dated_lines: set[int]) -> None:
    """`March games` is no game between dated ones. A date on a line of its own may cover several games."""
    if sum(bool(game.date) for game in games) < 2:
        return
    for index, game in enumerate(games[:-1]):
        follows_dated_line = not index or games[index - 1].line in dated_lines
        is_isolated = follows_dated_line and games[index + 1].date
        if is_isolated and not (game.date or game.answers or game.is_share):
            game.error = (
                "this may be a title, since the games around it have dates; put # or a date before it"
            )


def find_text_games(
    lines: Iterable[tuple[int, str]], name: str, validator: GameValidator
) -> list[GameRecord]:
    parsed = [parse_line(number, with_usual_tiles(text), validator) for number, text in lines]
    if parsed and parsed[-1].date and not (parsed[0].date or parsed[-1].guesses):
        location = f"{name}, line {parsed[-1].line}"
        raise InputError(f"{location}: the dates seem to follow their games; put each above its game")
    for line in parsed:
        is_game_and_label = line.guesses[2:] and not validator.is_playable(line.last_guess)
        if is_game_and_label and (outcome := parse_outcome_word(line.last_guess, repr(line.last_guess))):
            line.outcomes.append(outcome)
            line.guesses.pop()
    games = list(group_lines(parsed, validator.game.max_guesses))
    _reject_titles(games, {line.line for line in parsed if line.date and line.guesses})
    return games
