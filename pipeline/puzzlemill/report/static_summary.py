"""The part of the page that needs no script: its title, its link preview, and the verdicts in plain HTML.

These are shown whatever the reader's date, so they hold only verdicts, dates and counts. A diagnostic's
message may quote an answer, and is left out."""

from html import escape
from typing import Any

SITE_NAME = "puzzlemill report"
# The description of a link preview covers this many games and archives.
_MAX_DESCRIBED_COUNT = 3


def _describe_game(game: dict[str, Any]) -> str:
    verdict: str = game["verdict"]["verdict"] if game["verdict"] else "No verdict."
    # A verdict that records its dates also states them.
    if not game["date"] or any(map((game["verdict"] or {}).get, ("as_of", "last_answer_date"))):
        return verdict
    last_answer = game["last_answer_date"] and f", with past answers up to {game['last_answer_date']}"
    return f"{verdict} As of {game['date']}{last_answer or ''}."


def _describe_archive(archive: dict[str, Any]) -> str:
    solved_count, total = archive["statuses"].get("solved", 0), archive["puzzles"]["total"]
    return f"{solved_count:,} of {total:,} {'puzzle is' if total == 1 else 'puzzles are'} solved."


def _describe_diagnostics(diagnostics: list[dict[str, Any]]) -> str:
    levels = [diagnostic["level"] for diagnostic in diagnostics]
    counts = [
        f"{count:,} {level}{'s' * (count > 1)}"
        for level in ("error", "warning")
        if (count := levels.count(level))
    ]
    return f"The last run has {' and '.join(counts)}." if counts else ""


def render_static_summary(data: dict[str, Any]) -> dict[str, str]:
    """The escaped `title`, `description` and `summary` fields of page.html, from the script's `data`."""
    games = data["games"]
    sections = [(f"Wordle: {game['name']}", _describe_game(game)) for game in games]
    sections += [(f"Letter Boxed: {each['name']}", _describe_archive(each)) for each in data["archives"]]
    notice = _describe_diagnostics(data["diagnostics"])
    title_parts = [SITE_NAME]
    if lead := next((game for game in games if game["headline"]), None):
        title_parts[:0] = [lead["headline"], *[f"Wordle: {lead['name']}"] * (len(games) > 1)]
    description = [f"{heading}. {text}" for heading, text in sections[:_MAX_DESCRIBED_COUNT]]
    cards = [
        f'<section class="card"><h2>{escape(heading)}</h2><p>{escape(text)}</p></section>'
        for heading, text in sections
    ]
    if notice:
        description.insert(0, notice)
        cards.insert(0, f'<p class="notice bad">{notice} See summary.json.</p>')
    return {
        "title": escape(" · ".join(title_parts)),
        "description": escape(" ".join(description) or "No game or archive has been built."),
        "summary": "\n".join(cards),
    }
