"""An opener's analysis as text, and as a sheet to print."""

import re
from collections.abc import Iterator
from html import escape

from puzzlemill.cli.display import TILE_EMOJI
from puzzlemill.wordle.playing.opener_analysis import OpenerAnalysis, SecondGuess
from puzzlemill.wordle.summaries import format_probability
from puzzlemill.words.spelling import Spelling

HEADER = ("feedback", "chance", "words left", "second guess", "expected turns", "note")
# The three tiles differ in fill and border too, for a monochrome printer.
_STYLE = """
body { font: 10pt/1.4 system-ui, sans-serif; margin: 1.5em; print-color-adjust: exact }
h1 { font-size: 16pt } p { margin: 0.2em 0 }
ol { columns: 19em; margin-top: 1em; padding: 0; list-style: none }
li { break-inside: avoid; padding: 1px 0 } li b { margin: 0 0.4em } small { color: #444 }
span { display: inline-block; min-width: 1.3em; margin-right: 1px; border: 1px solid; text-align: center }
.t0 { color: #666; border-color: #ccc } .t1 { background: #f7dc6f; border-style: dashed }
.t2 { background: #256b2b; border-color: #256b2b; color: white; font-weight: bold }
"""


def describe_opener(analysis: OpenerAnalysis, spelling: Spelling) -> Iterator[str]:
    word, recommended = spelling.upper(analysis.opener), spelling.upper(analysis.recommended)
    play = "optimal play" if analysis.exact else "the best play found (an estimate)"
    limit = "" if analysis.safe else " and no turn limit"
    mean = f"{analysis.expected_guesses:.4f} guesses on average"
    yield f"{word}: {mean} in {analysis.mode} mode, with {play}{limit}."
    if analysis.opener == analysis.recommended:
        yield "It is the recommended opener."
    else:
        yield f"Cost: {analysis.cost:+z.4f} against {recommended} ({analysis.recommended_guesses:.4f})."
    if analysis.safe:
        yield "Chance of losing: 0%. Every listed answer is won in time."
    else:
        yield f"Chance of losing: {format_probability(analysis.loss_probability)}."


def _format_notes(row: SecondGuess) -> str:
    risk = f"may run out of turns ({format_probability(row.loss_probability or 0)})"
    return ", ".join([risk] * (row.safe is False) + ["estimate"] * (not row.exact))


def format_cells(row: SecondGuess, spelling: Spelling) -> tuple[str, ...]:
    """Those under `HEADER`, after the feedback."""
    chance, turns = format_probability(row.probability), f"{row.expected_turns:.3f}"
    return chance, f"{row.candidate_count:,}", spelling.upper(row.word), turns, _format_notes(row)


def _escape_markdown(text: str) -> str:
    """An `alphabet` may have tiles that are inline markup, such as `*`, `_` or the `$` of a formula."""
    return re.sub(r"[\\`*_~^$&@<>\[\]|]", r"\\\g<0>", text)


def render_markdown(analysis: OpenerAnalysis, spelling: Spelling) -> str:
    rows = [HEADER, ("---",) * len(HEADER)]
    rows += [
        (row.feedback.translate(TILE_EMOJI), *format_cells(row, spelling)) for row in analysis.second_guesses
    ]
    title = f"# Second guesses after {spelling.upper(analysis.opener)}"
    summary = [f"- {line}" for line in describe_opener(analysis, spelling)]
    table = [f"| {' | '.join(map(_escape_markdown, cells))} |" for cells in rows]
    return "\n".join([*map(_escape_markdown, [title, "", *summary]), "", *table, ""])


def render_html(analysis: OpenerAnalysis, spelling: Spelling) -> str:
    letters = [escape(spelling.upper(tile)) for tile in spelling.alphabet.shown(analysis.opener)]

    def render_row(row: SecondGuess) -> str:
        tiles = (
            f'<span class="t{c}">{letter}</span>' for letter, c in zip(letters, row.feedback, strict=True)
        )
        chance, count, word, _, notes = map(escape, format_cells(row, spelling))
        details = ", ".join(filter(None, (chance, f"{count} left", notes)))
        return f"<li><bdi>{''.join(tiles)}</bdi> <b><bdi>{word}</bdi></b> <small>{details}</small></li>"

    title = escape(f"Second guesses after {spelling.upper(analysis.opener)}")
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
        *(f"<p>{escape(line)}</p>" for line in describe_opener(analysis, spelling)),
        "<ol>",
        *map(render_row, analysis.second_guesses),
        "</ol>\n</html>\n",
    ]
    return "\n".join(lines)


RENDERERS = {".md": render_markdown, ".html": render_html}
