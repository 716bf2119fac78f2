"""A feed that is late, stuck or dead never passes for fresh, and leaks neither answers nor credentials."""

import json

import pytest

from puzzlemill.config.loading import load_config
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.redaction import redact_echoes, redact_urls
from tests.permissions import deny_access
from tests.projects import build_directly, puzzlemill
from tests.servers import serving
from tests.test_feeds import WORDS, Site, board_reply, daily, day, wordle_reply


@pytest.fixture
def site(tmp_path, monkeypatch):
    with serving({}) as server:
        yield Site(tmp_path, server, monkeypatch)


def build_echo(word):
    return lambda number: json.dumps({"solution": word, "print_date": day(number)})


@pytest.mark.parametrize("stuck_word", ["slate", "abide"])
@pytest.mark.parametrize("first_stuck_day", [1, 3])
def test_a_stuck_word_with_an_echoed_date_is_not_stored(site, stuck_word, first_stuck_day):
    site.server.replies |= daily(wordle_reply, 1, 2, 3)
    site.configure("/{date}.json", since=day(1))
    site.fetch(4)
    site.server.replies |= daily(build_echo(stuck_word), *range(first_stuck_day, 7))
    for today in (5, 6, 7):
        assert "the same as that of" in site.fetch(today)[1][0]
        assert site.answers() == dict(enumerate(WORDS[:3], 1))
    assert "4 days behind: its last entry is for 2024-01-03" in site.errors[0]
    site.server.replies |= daily(wordle_reply, *range(1, 7))
    assert (site.fetch(7)[1], site.errors, site.answers()) == ([], [], dict(enumerate(WORDS, 1)))


@pytest.mark.parametrize("stored_count", [1, 3])
def test_stored_wrong_days_are_replaced_once_the_server_is_repaired(site, stored_count):
    site.server.replies |= daily(wordle_reply, *range(1, 7))
    site.configure("/{date}.json", since=day(1))
    site.fetch(6)
    for number in range(6 - stored_count, 6):
        next(site.folder.glob(f"feeds/*/{day(number)}.json")).write_text(build_echo("catch")(number))
    assert f"has corrected {stored_count} of its days" in site.fetch(7)[1][0]
    assert site.answers() == dict(enumerate(WORDS, 1))


def test_an_answer_may_return_on_a_later_day(site):
    words = ["light", "catch", "slate", "light"]
    site.server.replies |= daily(lambda number: build_echo(words[number - 1])(number), 1, 2, 3, 4)
    site.configure("/{date}.json", since=day(1))
    assert (site.fetch(5)[1], site.answers()) == ([], dict(enumerate(words, 1)))


def test_a_stuck_page_of_the_day_is_not_stored(site):
    site.configure("/latest.json")
    for number, word, warning_count in ((1, "light", 0), (2, "light", 1), (2, "catch", 0)):
        site.server.replies["/latest.json"] = build_echo(word)(number)
        assert len(site.fetch(number)[1]) == warning_count
    assert site.answers() == {1: "light", 2: "catch"}


@pytest.mark.parametrize(("section", "reply"), [("wordle", wordle_reply), ("letterboxed", board_reply)])
def test_a_dead_feed_counts_all_its_missing_days_and_becomes_an_error(site, section, reply):
    site.server.replies |= daily(reply, 1, 2)
    site.configure("/{date}.json", section, since=day(1))
    for today in range(4, 27):
        assert f"has nothing for {today - 3} of its days" in site.fetch(today)[1][0]
        assert len(site.errors) == (today > 4)
    assert "24 days behind" in site.errors[0]


def test_a_recovered_feed_is_asked_for_its_missing_days_at_once(site):
    site.server.replies |= daily(wordle_reply, 1)
    site.configure("/{date}.json", since=day(1))
    for today in (3, 4, 6, 7):
        site.fetch(today)
    site.server.replies |= daily(wordle_reply, *range(1, 7))
    assert (site.fetch(7)[1], site.answers()) == ([], dict(enumerate(WORDS, 1)))


def test_a_whole_list_is_judged_by_its_dates_or_else_by_its_failures(site):
    site.server.replies["/past.csv"] = f"date,word\n{day(1)},light\n{day(2)},catch\n"
    site.configure("/past.csv")
    assert [bool(site.fetch(today) and site.errors) for today in (3, 4, 5)] == [False, False, True]
    site.configure("/past.csv", before=None)
    content, site.server.replies["/past.csv"] = site.server.replies["/past.csv"], 404
    assert [bool(site.fetch(today) and site.errors) for today in (9, 11, 12)] == [False, False, True]
    site.server.replies["/past.csv"] = content
    assert (site.fetch(13)[1], site.errors) == ([], [])


@pytest.mark.parametrize(
    ("backtest", "is_fetched"), [(None, False), ({}, False), ({"to": day(2)}, False), ({"to": day(3)}, True)]
)
def test_todays_answer_is_fetched_only_for_a_backtest(site, backtest, is_fetched):
    site.server.replies |= daily(wordle_reply, 1, 2, 3)
    site.configure("/{date}.json", since=day(1), backtest=backtest)
    assert (3 in site.fetch(3)[0], 3 in site.answers()) == (is_fetched, is_fetched)


def test_an_unreadable_feed_directory_fails_only_its_own_game(site):
    site.server.replies |= daily(wordle_reply, 1)
    site.configure("/{date}.json", since=day(1))
    site.fetch(2)
    site.monkeypatch.setenv("PUZZLEMILL_TODAY", day(2))
    with deny_access(next(site.folder.glob("feeds/*"))):
        assert "Permission denied" in site.fetch(2)[1][0]
        with pytest.raises(AssertionError, match="Permission denied"):
            build_directly(site.folder)
    assert (site.folder / "artifacts/dictionaries/words.parquet").exists()


def test_a_stale_feed_publishes_with_status_1_and_without_its_credentials(site, cli):
    site.server.url = site.server.url.replace("//", "//user:hunter2@")
    site.configure("/{date}.json?key=s3cr3t", since=day(1), pause=0)
    site.monkeypatch.setenv("PUZZLEMILL_TODAY", day(6))
    site.server.replies[f"/{day(5)}.json?key=s3cr3t"] = '{"error": "the key s3cr3t has expired"}'
    never_fetched = puzzlemill(site.folder, "run", "--", "--printshellcmds")
    assert "--problem" in never_fetched.stderr
    assert "no run has fetched" in (site.folder / "artifacts/summary.json").read_text()

    site.server.replies |= {f"/{day(n)}.json?key=s3cr3t": wordle_reply(n) for n in (1, 2)}
    next(site.folder.glob("feeds/*/.absent.json")).unlink()
    build_directly(site.folder)
    stale = puzzlemill(site.folder, "run", "--quiet")
    assert (stale.returncode, "error: wordle/g: http://***@127.0.0.1" in stale.stderr) == (1, True)
    summary = json.loads((site.folder / "artifacts/summary.json").read_text())
    errors = [each for each in summary["diagnostics"] if each["level"] == "error"]
    assert [(error["code"], error["target"]) for error in errors] == [("stale-feed", "wordle/g")]
    assert list(summary["wordle"]) == ["g"]

    outputs = [never_fetched.stdout, never_fetched.stderr, stale.stderr, cli(site.folder, "run", "-n")[1]]
    files = [path for path in site.folder.rglob("*") if path.is_file() and path.name != "config.yaml"]
    for content in (*map(str.encode, outputs), *(path.read_bytes() for path in files)):
        assert b"hunter2" not in content and b"s3cr3t" not in content


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "get https://u:p@h.example/a?key=k&d={date}: 403",
            "get https://***@h.example/a?key=***&d={date}: 403",
        ),
        ("'http://h.example:80/2024-01-02?token#part'", "'http://h.example:80/2024-01-02?***#***'"),
        ("socks5://u:p@ss@h.example:1080", "socks5://***@h.example:1080"),
        ("https://u:a/b?c@h.example/list", "https://***@h.example/list"),
        ("cannot read /home/https:/u:p@h.example?k=v", "cannot read /home/https:/***@h.example?k=***"),
        ("https://h.example:8080/npm/words@1.0/a.txt", "https://h.example:8080/npm/words@1.0/a.txt"),
    ],
)
def test_redaction(text, expected):
    assert redact_urls(text) == redact_urls(expected) == expected


@pytest.mark.parametrize(
    "past_answers",
    [
        "{url: 'http://u:hunter2/x@127.0.0.1/'}",
        "{url: 'gopher://u:hunter2@127.0.0.1/'}",
        "{url: 'http://u:x hunter2@127.0.0.1:0/'}",
        "{file: a, pause: 'http://127.0.0.1/?key=hunter2'}",
    ],
)
def test_config_errors_quote_no_credentials(tmp_path, past_answers):
    (tmp_path / "config.yaml").write_text(f"wordle: {{g: {{past_answers: {past_answers}}}}}")
    with pytest.raises(InputError, match=r"\*\*\*") as raised:
        load_config(tmp_path / "config.yaml")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("echo", ["S3cr3t/Hunter2+é", r"S3cr3t\/Hunter2+\u00e9", "s3cr3t%2Fhunter2%2B%C3%A9"])
def test_an_escaped_or_lower_case_echo_is_redacted(echo):
    text = redact_echoes(f"bad key {echo}", "http://127.0.0.1/?key=S3cr3t/Hunter2+é").lower()
    assert text.startswith("bad key ***") and "s3cr3t" not in text and "hunter2" not in text


def test_a_key_in_braces_is_not_quoted(tmp_path):
    (tmp_path / "config.yaml").write_text(
        "wordle: {g: {past_answers: {url: 'http://127.0.0.1/?k={hunter-2}'}}}"
    )
    with pytest.raises(InputError, match=r"url: \{ is no field"):
        load_config(tmp_path / "config.yaml")


@pytest.mark.parametrize("path", ["/{date}.json", "/latest.json"])
def test_a_stored_reply_does_not_repeat_the_key(site, path):
    url = path + "?key=hunter2hunter2"
    reply = {"solution": "light", "print_date": day(1), "self": url.format(date=day(1))}
    site.server.replies[reply["self"]] = json.dumps(reply)
    site.configure(url, **({"since": day(1)} if "{" in path else {}))
    assert (site.fetch(2)[1], site.answers()) == ([], {1: "light"})
    assert [json.loads(body)["self"].partition("?")[2] for body in site.kept().values()] == [
        "key=" + "*" * 14
    ]
