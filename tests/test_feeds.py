"""Feeds, against a server on the loopback address."""

import datetime
import json

import pytest

from benchmarks.runs import from_files, write_config
from puzzlemill import Artifacts
from puzzlemill.config.fetching import fetch_feeds
from puzzlemill.config.loading import load_config
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.wordle.answers.past_files import load_past_answers
from puzzlemill.words.spelling import Spelling
from tests.projects import ANSWERS, CHAIN_WORDS, build_directly, puzzlemill
from tests.servers import serving

WORDS = ["light", "catch", "slate", "false", "patch", "crane"]
ERROR_PAGES = [
    "",
    "Forbidden",
    "Service Unavailable\nRetry\n",
    "<!doctype html>\n<html><body>\nError\n</body></html>",
    '{"status":"ERROR","errors":["Not Found"],"results":[]}',
    '{"success": false}',
    '{"solution":"sla',
    "Error\n",
    "false",
    "Error 503",
    "Retry later",
    '{"error":{"code":503,"message":"Retry"}}',
    "2024-01-02 10:00:00 ERROR",
    b"\x00\xff\xfe\x01",
]


def day(number):
    return f"2024-01-{number:02}"


def wordle_reply(number):
    """In the form that the game's public clients read."""
    about = {"id": number, "solution": WORDS[number - 1], "print_date": day(number)}
    return json.dumps(about | {"days_since_launch": 925 + number, "editor": "A. Name"})


def board_reply(number):
    words, sides = ["BLOG", "GRANDIOSITY"], ["YOB", "TRD", "ALS", "ING"]
    if number % 2 == 0:
        sides = ["YOD", "TRB", "ALS", "ING"]
    about = {"id": number, "printDate": day(number), "sides": sides, "par": 4}
    return json.dumps(about | {"ourSolution": words, "dictionary": words})


def daily(reply, *numbers):
    return {f"/{day(number)}.json": reply(number) for number in numbers}


class Site:
    """A project whose one game, or one archive, has a feed."""

    def __init__(self, folder, server, monkeypatch):
        self.folder, self.server, self.monkeypatch = folder, server, monkeypatch
        (folder / "words").write_text("\n".join(ANSWERS.split() + CHAIN_WORDS.split()))

    def configure(self, path, section="wordle", others=(), backtest=None, **keys):
        """`others` are the keys of more games with the same URL."""
        named = {}
        for name, own in zip("ghi", (keys, *others), strict=False):
            feed = {"url": self.server.url + path, **own}
            game = {
                "guesses": "words",
                "depth": None,
                "simulate": {},
                "past_answers": feed,
                "backtest": backtest,
            }
            named[name] = game if section == "wordle" else {"puzzles": feed, "dictionary": "words"}
        write_config(self.folder, {"dictionaries": from_files(words="words"), section: named})
        self.config = load_config(self.folder / "config.yaml")

    def fetch(self, today):
        """The numbers of the days asked for, and the warnings. The errors are left in `errors`."""
        self.server.asked.clear()
        with capture_diagnostics() as diagnostics:
            fetch_feeds(self.config, self.config.targets, datetime.date(2024, 1, today), self.folder)
        asked = [int(path[9:11]) for path in self.server.asked if path.startswith("/2024-")]
        self.errors = [diagnostic.message for diagnostic in diagnostics if diagnostic.level == "error"]
        return asked, [diagnostic.message for diagnostic in diagnostics if diagnostic.level == "warning"]

    def kept(self):
        return {path.name: path.read_bytes() for path in self.folder.glob("feeds/*/[!.]*")}

    def answers(self, game="g"):
        past = self.config.wordle[game].past_answers
        found = load_past_answers(past, Spelling(), feed_directories=[past.keep_in])
        return {date and date.day: word for word, date in found}


@pytest.fixture
def site(tmp_path, monkeypatch):
    with serving({}) as server:
        yield Site(tmp_path, server, monkeypatch)


def test_each_day_is_fetched_once_with_pauses(site):
    site.server.replies |= daily(wordle_reply, 1, 2, 3, 4, 5, 6)
    site.configure("/{date}.json", since=day(2), pause=0.5)
    # The day before the first new one is requested too, for comparison.
    assert site.fetch(5) == ([4, 3, 2, 1], [])
    assert site.server.pauses == [0.5, 0.5, 0.5]
    assert site.fetch(5) == ([], [])
    assert site.fetch(7) == ([6, 5, 4], [])
    assert site.answers() == dict(enumerate(WORDS[1:], 2))
    assert site.kept()["2024-01-03.json"] == wordle_reply(3).encode()


def test_without_since_it_goes_back_as_far_as_the_feed(site):
    site.server.replies |= {f"/202401{number}": f"{word}\n" for number, word in enumerate(WORDS[:3], 18)}
    site.configure("/{date:%Y%m%d}")
    site.fetch(21)
    assert len(site.server.clients) == 1
    assert site.server.asked == [f"/202401{number}" for number in range(20, 10, -1)]
    assert site.answers() == dict(enumerate(WORDS[:3], 18))


def test_a_server_that_ignores_the_date_gives_each_day_its_own_answer(site):
    site.configure("/{date}.json", since=day(1), backtest={"to": day(9)})
    paths = [f"/{datetime.date(2024, 1, 9) - datetime.timedelta(age)}.json" for age in range(365)]
    for today, word in ((8, "light"), (8, "light"), (9, "light"), (9, "catch"), (9, "catch")):
        site.server.replies |= dict.fromkeys(paths, json.dumps({"word": word}))
        assert "the same as that of" in site.fetch(today)[1][0]
    assert site.answers() == {8: "light", 9: "catch"}


@pytest.mark.parametrize("first", [{"since": day(5)}, {"file": "past.csv"}])
def test_games_that_share_a_feed_each_get_their_days(site, first):
    (site.folder / "past.csv").write_text("".join(f"{day(n)},{WORDS[n - 1]}\n" for n in range(1, 5)))
    site.server.replies |= daily(wordle_reply, 1, 2, 3, 4, 5, 6)
    site.configure("/{date}.json", others=[{"since": day(2)}], **first)
    assert site.fetch(7) == ([6, 5, 4, 3, 2, 1], [])
    assert site.answers("h") == dict(enumerate(WORDS[1:], 2))
    site.server.replies |= daily(lambda _: 403, 7)
    asked, warnings = site.fetch(8)
    assert (asked, len(warnings)) == ([7], 2)


@pytest.mark.parametrize("lag", [1, 2])
@pytest.mark.parametrize("start", ["nothing", "older days", "a file", "since yesterday"])
def test_a_late_servers_reply_is_kept_under_its_own_day_only(site, start, lag):
    def serve(last):
        replies = {n: json.dumps({"solution": WORDS[min(n, last) - 1], "took": n}) for n in range(1, 7)}
        site.server.replies |= daily(replies.get, *replies)

    (site.folder / "past.csv").write_text("".join(f"{day(n)},{WORDS[n - 1]}\n" for n in range(1, 7 - lag)))
    first = 6 if start == "since yesterday" else 1
    site.configure("/{date}.json", since=day(first), file="past.csv" if start == "a file" else None)
    serve(6 - lag)
    if start == "older days":
        site.fetch(3)
    blamed = [int(warning.split(".json")[0][-2:]) for warning in site.fetch(7)[1]]
    assert blamed == [n for n in (6, 5)[:lag] if n >= first]
    assert site.answers() == {n: WORDS[n - 1] for n in range(first, 7 - lag)}
    serve(6)
    assert (site.fetch(7)[1], site.answers()) == ([], {n: WORDS[n - 1] for n in range(first, 7)})


@pytest.mark.parametrize(("reply", "keys"), [('{"solution": "error"}', {}), ("error", {"column": 1})])
def test_error_can_be_the_answer(site, reply, keys):
    site.server.replies |= daily(lambda _: reply, 1)
    site.configure("/{date}.json", since=day(1), **keys)
    assert (site.fetch(2)[1], site.answers()) == ([], {1: "error"})


@pytest.mark.parametrize("lag", [3, 9])
def test_a_server_that_is_many_days_late_gives_the_days_that_it_has(site, lag):
    site.server.replies |= daily(lambda n: json.dumps({"word": WORDS[min(n, 3) - 1]}), *range(1, 4 + lag))
    site.configure("/{date}.json", since=day(1))
    site.fetch(4 + lag)
    assert site.answers() == dict(enumerate(WORDS[:3], 1))


def test_a_file_spares_the_server_its_days(site):
    (site.folder / "past.csv").write_text(f"date,word\n{day(1)},abide\n{day(3)},about\n")
    site.server.replies |= daily(wordle_reply, 1, 2, 3, 4)
    site.configure("/{date}.json", file="past.csv")
    assert site.fetch(5) == ([4, 3, 2, 1], [])
    assert site.answers() == {1: "abide", 2: "catch", 3: "about", 4: "false"}


def test_a_day_that_the_server_lacks_is_asked_for_ever_more_rarely(site):
    site.server.replies |= daily(wordle_reply, 1, 3, 4)
    site.configure("/{date}.json", since=day(1))
    assert "has nothing for 1 of its days, like 2024-01-02" in site.fetch(5)[1][0]
    assert [today for today in range(5, 21) if 2 in site.fetch(today)[0]] == [6, 8, 12, 20]


@pytest.mark.parametrize("page", [*ERROR_PAGES, wordle_reply(1), 500], ids=range(len(ERROR_PAGES) + 2))
def test_a_bad_day_is_not_kept_and_is_asked_for_again(site, page):
    site.server.replies |= daily(wordle_reply, 1, 3) | {f"/{day(2)}.json": page}
    site.configure("/{date}.json", since=day(1))
    assert len(site.fetch(4)[1]) == 1
    assert site.answers() == {1: "light", 3: "slate"}
    site.server.replies |= daily(wordle_reply, 2)
    assert site.fetch(4) == ([2, 1], [])


def test_a_web_page_is_called_one(site):
    site.server.replies["/past"] = "<html><body>Please log in</body></html>"
    site.configure("/past")
    assert "it is a web page" in site.fetch(1)[1][0]


@pytest.mark.parametrize(("reply", "asked"), [(403, [6]), (429, [6] * 4), ("<html>", [6, 5, 4])])
def test_a_server_that_refuses_is_left_alone(site, reply, asked):
    site.server.replies |= daily(lambda _: reply, 1, 2, 3, 4, 5, 6)
    site.configure("/{date}.json", since=day(1))
    assert site.fetch(7)[0] == asked


@pytest.mark.parametrize("before", ["today", None])
def test_a_whole_list_survives_every_bad_reply(site, before):
    good = f"date,word\n{day(1)},light\n{day(2)},catch\n"
    site.server.replies["/past.csv"] = good
    site.configure("/past.csv", before=before)
    assert site.fetch(3)[1] == []
    cut_short = (200, {"Content-Length": 999}, good + f"{day(3)},slate\n")
    masked = good.replace("light", "xxxxx").replace("catch", "xxxxx")
    for reply in (*ERROR_PAGES, 404, 503, cut_short, good[:-3], "date,word\n", masked):
        site.server.replies["/past.csv"] = reply
        assert ["going on with what was fetched" in warning for warning in site.fetch(3)[1]] == [True], reply
        assert site.kept() == {"copy000001.csv": good.encode()}


def test_copies_add_up_and_the_later_wins(site):
    site.configure("/past")
    for first, words, copies, is_corrected in (
        (1, "light catch", 1, False),
        (2, "catch slate", 2, False),
        (1, "light catch slate crane", 1, False),
        (1, "light match slate crane", 2, True),
    ):
        site.server.replies["/past"] = "".join(f"{day(n)} {w}\n" for n, w in enumerate(words.split(), first))
        assert ["has corrected 1" in warning for warning in site.fetch(5)[1]] == [True] * is_corrected
        assert len(site.kept()) == copies
        assert site.answers() == {1: "light"} | dict(enumerate(words.split(), first))


def test_a_copy_stays_while_any_game_needs_it(site):
    site.configure("/past.csv", column="a", others=[{"column": "b"}])
    for rows in (f"{day(1)},light,catch\n", f"{day(1)},light,\n{day(2)},slate,crane\n"):
        site.server.replies["/past.csv"] = "date,a,b\n" + rows
        site.fetch(3)
        assert site.server.asked == ["/past.csv"]
    assert site.answers("h") == {1: "catch", 2: "crane"}


def test_a_page_of_todays_board_becomes_an_archive(site):
    site.configure("/today", "letterboxed")
    pages = [f"<html><script>window.gameData = {board_reply(number)}</script></html>" for number in (1, 2)]
    for page in (*pages, pages[1] + "\n", *ERROR_PAGES):
        site.server.replies["/today"] = page
        assert len(site.fetch(2)[1]) == (page in ERROR_PAGES), page
    archive = site.config.letterboxed["g"]
    puzzles = read_archive([], Spelling(), archive.reading(), fetched=archive.feed_folders)
    assert [(str(puzzle.date), puzzle.error) for puzzle in puzzles] == [(day(1), None), (day(2), None)]


def test_the_workflow_fetches_and_solves_an_archive(site):
    site.server.replies |= daily(board_reply, 1, 2)
    site.configure("/{date}.json", "letterboxed", since=day(1))
    site.monkeypatch.setenv("PUZZLEMILL_TODAY", day(2))
    assert puzzlemill(site.folder, "run", "--", "--dry-run").returncode == 0
    assert site.server.asked == []
    build_directly(site.folder)
    puzzles = Artifacts(site.folder / "artifacts").table("puzzles").collect()
    assert puzzles["date", "status"].rows() == [(datetime.date(2024, 1, n), "solved") for n in (1, 2)]
    assert build_directly(site.folder) == []


def test_a_scheduled_job_from_its_first_day(site, cli):
    site.configure("/{date}.json", since=day(1), pause=0)
    site.monkeypatch.setenv("PUZZLEMILL_TODAY", day(3))
    before = sorted(site.folder.rglob("*"))
    planned = puzzlemill(site.folder, "run", "--dry-run")
    assert (planned.returncode, site.server.asked, sorted(site.folder.rglob("*"))) == (0, [], before)
    assert "would fetch" in planned.stdout
    assert "no run has fetched anything from" in cli(site.folder, "suggest")[2]

    site.server.replies |= daily(wordle_reply, 1, 2, 3)
    build_directly(site.folder)
    weights = Artifacts(site.folder / "artifacts").table("answers").collect()
    assert weights.filter(weight=0)["word"].to_list() == ["catch", "light"]
    manifest = json.loads((site.folder / "artifacts/manifest.json").read_text())
    assert len(manifest["artifacts"]["wordle/g/answers.parquet"]["inputs"]) == 2

    site.monkeypatch.setenv("PUZZLEMILL_TODAY", day(4))
    site.server.replies |= daily(lambda _: 403, 3)
    site.server.asked.clear()
    refused = puzzlemill(site.folder, "run", "--quiet")
    assert (refused.returncode, refused.stdout, len(site.server.asked)) == (0, "", 1)
    assert "wordle/g: warning: cannot download" in refused.stderr
    kept = site.kept()
    assert cli(site.folder, "clean", "wordle/g")[1] == "removed wordle/g\n"
    assert site.kept() == kept != {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wordle: {g: {past_answers: {weight: auto}}}", "needs a file or a url"),
        ("wordle: {g: {past_answers: {url: 'http://127.0.0.1/{day}'}}}", "{day} is no field"),
        ("wordle: {g: {past_answers: {url: 'http://127.0.0.1/', since: 2024-01-01}}}", "since needs"),
        ("wordle: {g: {past_answers: {url: 'http://127.0.0.1/', keep_in: .puzzlemill/a}}}", "may be deleted"),
        ("wordle: {g: {past_answers: {url: 'http://127.0.0.1/', keep_in: artifacts/wordle/g}}}", "overlaps"),
        ("letterboxed: {a: {puzzles: {uri: a}}}", "puzzles.0: unknown key 'uri'"),
        ("letterboxed: {a: {puzzles: {url: a.txt}}}", "must start with http"),
        ("wordle: {g: {backtest: {}}}", "name those too"),
        ("wordle: {g: {past_answers: {file: a, weight: 2}}}", "give auto or a number from 0 to 1"),
        ("wordle: {g: {past_answers: {file: a}, backtest: {from: 2025}}}", "backtest.from: give a date"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_config(tmp_path / "config.yaml")
