import gzip
import json
import random
from collections import Counter
from datetime import date

import polars as pl
import pytest

from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.letterboxed.archives.lookup import PuzzleLocation, locate_puzzle, read_puzzle
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.archives.shards import cut_into_shards
from puzzlemill.letterboxed.settings import ArchiveSettings, ReadingSettings
from puzzlemill.words.spelling import Spelling

BOARDS = ["yob-trd-als-ing", "fbe-ina-clo-rtv"]
DATES = [date(2024, 2, 4), date(2024, 2, 15)]
RECORDS = [
    {"printDate": str(day), "sides": board.upper().split("-")}
    for day, board in zip(DATES, BOARDS, strict=True)
]


def read(path, content=None, **settings):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_archive([path], Spelling(), ReadingSettings(**settings)))


@pytest.mark.parametrize(
    "content",
    [
        "yob-trd-als-ing\nFBE INA CLO RTV\n",
        "# mine\r\nyob,trd,als,ing\r\n\r\nfbe, ina, clo, rtv  # hard\r\n",
        "yob:trd:als:ing\nfbe/ina/clo/rtv",
        "YOBTRDALSING\nf b e / i n a / c l o / r t v\n".encode("utf-16"),
        "yob\ntrd\nals\ning\nfbe\nina\nclo\nrtv\n",
        "Y O B\nT R D\nA L S\nI N G\n\nF B E\nI N A\nC L O\nR T V\n",
        "yob trd\nals ing\n\nfbe ina\nclo rtv\n",
        "#986 yob-trd-als-ing\n#987 fbe-ina-clo-rtv\n",
        "board,par\nyob-trd-als-ing\nfbe-ina-clo-rtv\n",
        "board\nyob-trd-als-ing\nfbe ina clo rtv\n",
        'sides\n"yob,trd,als,ing"\nfbe,ina,clo,rtv\n',
        "top;right;bottom;left\nyob;trd;als;ing\nfbe;ina;clo;rtv\n",
        "side4,side3,side1,side2\ning,als,yob,trd\nrtv,clo,fbe,ina\n",
        "board,last_updated,validated\nyob-trd-als-ing,2025-01-01,yes\nfbe-ina-clo-rtv,2025-01-01,no\n",
        json.dumps(BOARDS),
        f"const COLOURS = ['red', 'blue'];\nconst PUZZLES = {[board.split('-') for board in BOARDS]};",
        'String[] BOARDS = {"yob-trd-als-ing", "fbe-ina-clo-rtv"};',
        "['yob', 'trd', 'als', 'ing']\n['fbe', 'ina', 'clo', 'rtv']\n",
        json.dumps({"1": BOARDS[0], "2": BOARDS[1]}),
        json.dumps([{"letters": list(board.replace("-", ""))} for board in BOARDS]),
        json.dumps([board.split("-") for board in BOARDS], indent=1),
    ],
)
def test_forms_without_dates(tmp_path, content):
    assert [(p.written, p.date) for p in read(tmp_path / "a.txt", content)] == [
        (board, None) for board in BOARDS
    ]


@pytest.mark.parametrize(
    "content",
    [
        "2024-02-04 yob-trd-als-ing\nfbeinaclortv 2024-02-15\n",
        "2024-02-04: yob:trd:als:ing\nFeb 15, 2024\tfbe ina clo rtv\n",
        "04/02/2024,yob,trd,als,ing\n15/02/2024,fbe,ina,clo,rtv\n",
        "2024-02-04\nyob\ntrd\nals\ning\n2024-02-15\nfbe\nina\nclo\nrtv\n",
        "My archive,,\n,,\n,Date,Board\n0,2/4/2024,yob-trd-als-ing\n1,2/15/2024,fbe-ina-clo-rtv\n",
        "date\tSide 1\tSide 2\tSide 3\tSide 4\n"
        "2024-02-04\tyob\ttrd\tals\ting\n2024-02-15\tfbe\tina\tclo\trtv\n",
        "when,what\n2024-02-04,yob-trd-als-ing\n2024-02-15,fbe-ina-clo-rtv\n",
        "puzzle,date,letters\n1,2024-02-04,yobtrdalsing\n2,2024-02-15,fbeinaclortv\n",
        "2024-02-04\nyob-trd-als-ing\n\n2024-02-15:\nfbe-ina-clo-rtv\n",
        'date,board,note\n2024-02-04,yob-trd-als-ing,"hard one\n2024-02-15,fbe-ina-clo-rtv,ok\n',
        'date,board,note\n2024-02-04,yob-trd-als-ing,"two\nlines"\n2024-02-15,fbe-ina-clo-rtv,"ok\n',
        "Datum;Board\n04.02.2024;yob-trd-als-ing\n15.02.2024;fbe-ina-clo-rtv\n",
        json.dumps(RECORDS),
        gzip.compress(json.dumps(RECORDS).encode()),
        "export const puzzles = [\n  {date: '2024-02-04', sides: ['YOB', 'TRD', 'ALS', 'ING']}, // hard\n"
        "  {date: new Date('2024-02-15'), sides: ['FBE', 'INA', 'CLO', 'RTV'],},\n];",
        "BOARDS = {'2024-02-04': 'yob-trd-als-ing', '2024-02-15': ('fbe', 'ina', 'clo', 'rtv')}",
        "['yob', 'trd', 'als', 'ing'] 2024-02-04\n['fbe', 'ina', 'clo', 'rtv'] 2024-02-15\n",
        '2024-02-04: ["yob", "trd", "als", "ing"]\n2024-02-15: ["fbe", "ina", "clo", "rtv"]\n',
        "24-02-04 yob-trd-als-ing\n24-02-15 fbe-ina-clo-rtv\n",
        "when,what\n45326,yob-trd-als-ing\n45337,fbe-ina-clo-rtv\n",
        "45326,yob,trd,als,ing\n45337,fbe,ina,clo,rtv\n",
        "date,board\nFebruary 4, 2024,yob-trd-als-ing\nFebruary 15, 2024,fbe-ina-clo-rtv\n",
        json.dumps({"puzzle": RECORDS}),
        json.dumps([["2024-02-04", BOARDS[0]], ["2024-02-15", BOARDS[1]]]),
        json.dumps({"2024-02-04": BOARDS[0], "2024-02-15": BOARDS[1].split("-"), "updated": "2024-03-01"}),
        json.dumps([{"date": r["printDate"], "puzzle": {"sides": r["sides"], "par": 4}} for r in RECORDS]),
        json.dumps({"date": {"0": "2024-02-04", "1": "2024-02-15"}, "board": dict(enumerate(BOARDS))}),
        json.dumps({"meta": {"n": 2}, "tags": ["nyt"], "puzzles": RECORDS}, indent=2),
        json.dumps({record["printDate"]: {"sides": record["sides"]} for record in RECORDS}),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_forms_with_dates(tmp_path, content):
    assert [(p.written, p.date) for p in read(tmp_path / "a.txt", content)] == list(
        zip(BOARDS, DATES, strict=True)
    )


def test_a_board_as_lists_of_letters(tmp_path):
    sides = json.dumps(list(map(list, BOARDS[0].split("-"))))
    assert [puzzle.written for puzzle in read(tmp_path / "a.json", sides)] == BOARDS[:1]


def test_columns_of_one_name_must_agree(tmp_path):
    good, bad = read(tmp_path / "a.csv", "board,board\n{0},{0}\n{0},{1}".format(*BOARDS))
    assert (good.written, bad.error) == (
        BOARDS[0],
        "a.csv, line 3: two columns are named 'board'; rename one",
    )


def test_parquet(tmp_path):
    pl.DataFrame({"date": DATES, "sides": [board.split("-") for board in BOARDS]}).write_parquet(
        tmp_path / "a"
    )
    assert [(p.written, p.date) for p in read(tmp_path / "a")] == list(zip(BOARDS, DATES, strict=True))


def test_saved_pages(tmp_path):
    for record in RECORDS:
        page = f"<html>It's here<script>tags = ['a', 'b']; window.gameData = {json.dumps(record)}</script>"
        (tmp_path / f"{record['printDate']}.html").write_text(page)
    expected = list(zip(BOARDS, DATES, strict=True))
    assert [(p.written, p.date) for p in read(tmp_path / "2024-02-04.html")] == expected[:1]
    for pattern in (r"gameData = (\{.*\})", r'"(?P<date>[\d-]+)", "sides": \[(.*?)\]'):
        assert [(p.written, p.date) for p in read(tmp_path, pattern=pattern)] == expected


def test_other_code_pages(tmp_path):
    (puzzle,) = read(tmp_path / "a.txt", "абв-где-жзи-клм".encode("koi8-r"), encoding="koi8-r")
    assert puzzle.written == "абв-где-жзи-клм"


def test_folder_of_the_games_own_files(tmp_path):
    full = RECORDS[0] | {"par": 5, "ourSolution": ["BLOG", "GRANDIOSITY"], "dictionary": ["BLOG", "BOAT"]}
    (tmp_path / "a.json").write_text(json.dumps(full))
    (tmp_path / "b-2024-02-15.json").write_text(json.dumps({"sides": RECORDS[1]["sides"]}))
    (tmp_path / "c-2024-02-16.json").write_text('{"sides": ["YO')
    (tmp_path / "index.json").write_text(json.dumps(RECORDS))
    (tmp_path / "list.json").write_text('["2024-02-04", "2024-02-15"]')
    (tmp_path / "files.json").write_text('[{"date": "2024-02-04", "file": "a.json"}]')
    (tmp_path / "README.md").write_text("about")
    first, second, broken = read(tmp_path)
    assert first == Puzzle(
        BOARDS[0], DATES[0], BOARDS[0].split("-"), ["blog", "boat"], ["blog", "grandiosity"], 5
    )
    assert (second.written, second.date) == (BOARDS[1], DATES[1])
    assert broken.error.startswith("c-2024-02-16.json, line 1: broken JSON")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("yob-trd-als-iny", "the letter 'y' is on the board more than once"),
        ("yob-trd-als-in", "the sides have 3, 3, 3, 2 letters"),
        ("yob-trd-als-in9", "'9' is not a letter"),
        ("yobtrdalsin", "11 letters run together"),
        ("2024-02-30 yob-trd-als-ing", "'2024-02-30' is not a date in the calendar"),
    ],
)
def test_a_bad_puzzle_says_where_and_why(tmp_path, line, why):
    good, bad, last = read(tmp_path / "a.txt", f"{BOARDS[0]}\n\n{line}\n{BOARDS[1]}\n")
    assert bad.error.startswith(f"a.txt, line 3: {why}")
    assert [good.written, last.written] == BOARDS


def test_a_bad_json_line_spoils_only_itself(tmp_path):
    lines = ['{"sides": ', json.dumps(RECORDS[0]), '{"sides": 7}', "null", "[" * 50]
    assert [bool(p.error) for p in read(tmp_path / "a.jsonl", "\n".join(lines))] == [
        True,
        False,
        True,
        True,
        True,
    ]


def test_a_folder_follows_links_and_says_what_it_skips(tmp_path):
    for name, text in {
        "elsewhere/2024-02-04": BOARDS[0],
        "archive/2024-02-15/index.json": json.dumps({"sides": RECORDS[1]["sides"]}),
        "archive/README.txt": "Saved puzzles\n",
        "archive/2024-02-16.png": "",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "archive/0").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "archive/loop").symlink_to(tmp_path / "archive")
    puzzles, notices = skipping(tmp_path / "archive", {})
    assert [(p.written, p.date) for p in puzzles] == list(zip(BOARDS, DATES, strict=True))
    assert "2024-02-16.png" in notices[0]


def skipping(folder, files, **settings):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with capture_diagnostics() as diagnostics:
        puzzles = list(read_archive([folder], Spelling(), ReadingSettings(**settings)))
    return puzzles, list(map(str, diagnostics))


# AMBIDEXTROUS has twelve different letters, so it passes for a board.
WORD_LIST = [
    "ambidextrous",
    "abbreviation",
    *(a + b + c for a in "bcdfh" for b in "aeiou" for c in ("t", "nnering")),
]


@pytest.mark.parametrize("name", ["words", "2024-02-04-words"])
@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".json", json.dumps(WORD_LIST)),
        (".json", json.dumps(WORD_LIST[2:])),
        (".json", json.dumps({"words": WORD_LIST})),
        (".txt", "\n".join(WORD_LIST)),
        (".txt", "\n".join(WORD_LIST[2::2] * 4)),
        (".csv", "word,count\n" + "".join(f"{word},1\n" for word in WORD_LIST)),
    ],
    ids=["json", "short_words", "wrapped", "text", "three_letters", "table"],
)
def test_a_word_list_in_a_folder_is_skipped_with_one_notice(tmp_path, name, suffix, text):
    puzzles, notices = skipping(tmp_path, {"a.txt": BOARDS[0], name + suffix: text})
    assert [puzzle.written for puzzle in puzzles] == BOARDS[:1]
    assert [notice.partition(" (")[0] for notice in notices] == [f"skipped {name}{suffix}"]


def test_other_files_are_skipped_but_bad_puzzles_are_not(tmp_path):
    pl.DataFrame({"word": WORD_LIST}).write_parquet(tmp_path / "a.parquet")
    others = {"b.json": '{"version": 2}', "c.txt": "", "d.txt": "const COLOURS = ['red', 'blue'];"}
    bad = {
        "2024-02-04.txt": "Not found",
        "e.txt": "yob-trd-als-in",
        "f.txt": "2024-02-04 yob-trd-als-in\n" * 30,
    }
    puzzles, notices = skipping(tmp_path, others | bad)
    assert Counter(puzzle.error.partition(",")[0] for puzzle in puzzles) == dict.fromkeys(bad, 1) | {
        "f.txt": 30
    }
    assert notices == [f"skipped {name} (no puzzle)" for name in ("a.parquet", *others)]


def test_of_many_skipped_files_those_with_boards_are_named_first(tmp_path):
    files = {f"{letter}.txt": "" for letter in "abcdefghijklmnopqrstu"} | {"z.txt": "\n".join(WORD_LIST)}
    _, notices = skipping(tmp_path, files)
    assert notices[0].startswith("skipped z.txt (")
    assert notices[4:] == ["skipped d.txt (no puzzle)", "and 17 more"]


@pytest.mark.parametrize(
    ("exclude", "left_out"),
    [
        ("a.txt", "a.txt old/a.txt"),
        ("./a.txt", "a.txt"),
        ("/a.txt", "a.txt"),
        ("old/", "old/a.txt old/x/b.csv new/old/c.txt"),
        ("old/*.txt", "old/a.txt"),
        ("old/**/*.csv", "old/x/b.csv"),
        (["*.csv", "**/c.*"], "old/x/b.csv new/old/c.txt"),
        ("archive/a.txt", ""),
    ],
)
def test_exclude(tmp_path, exclude, left_out):
    names = ["a.txt", "old/a.txt", "old/x/b.csv", "new/old/c.txt"]
    files = {name: f"2024-01-0{day} {BOARDS[0]}" for day, name in enumerate(names, 1)}
    puzzles, notices = skipping(tmp_path, files, exclude=exclude)
    assert set(names) - {names[puzzle.date.day - 1] for puzzle in puzzles} == set(left_out.split())
    assert ["matches nothing" in notice for notice in notices] == [True] * (not left_out)


def test_a_puzzle_is_found_by_its_board_date_or_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = RECORDS[0] | {"dictionary": ["BLOG", "BOAT"]}
    lines = [*map(json.dumps, [own, *RECORDS]), '{"date": "2024-02-16", "sides": ["YO", "B"]}']
    files = {"my all.jsonl": "\n".join(lines), "2024-02-15.txt": BOARDS[1], "box.csv": BOARDS[1]}
    for name, text in (
        files | {BOARDS[0]: "", "two.txt": "\n".join(f"2024-02-04 {b}" for b in BOARDS)}
    ).items():
        (tmp_path / name).write_text(text)

    def find(named):
        settings = ArchiveSettings(puzzles="my all.jsonl")
        found = locate_puzzle(named, settings, Spelling(), DATES[1])
        return read_puzzle(found, settings, Spelling()) if isinstance(found, PuzzleLocation) else found

    first = [BOARDS[0], "yob.trd.als.ing", "yob/trd als/ing", BOARDS[0].split("-"), "Feb 4, 2024", DATES[0]]
    assert {find(named).written for named in (*first, "my all.jsonl 2024-02-04")} == {BOARDS[0]}
    second = ["today", "15/02/2024", "2024-02-15.txt", "box.csv", tmp_path / "box.csv", "today my all.jsonl"]
    assert {find(named).written for named in second} == {BOARDS[1]}
    assert find("2024-02-04").words == ["blog", "boat"]
    for named, why in {
        "2024-02-05": "no puzzle for 2024-02-05; its dates run from 2024-02-04 to 2024-02-16",
        "2024-02-16": "line 4: the sides have 2, 1 letters",
        "2024-02-30": "not a date in the calendar",
        "04/02/2024": "day or month first",
        "my all.jsonl": "has 2 puzzles; give a date too",
        "two.txt 2024-02-04": "has 2 puzzles for 2024-02-04; give a board",
        "lid.csv": "cannot read lid.csv",
    }.items():
        with pytest.raises(InputError, match=why):
            find(named)


def test_placeholders_are_neither_word_lists_nor_solutions(tmp_path):
    (puzzle,) = read(tmp_path / "a.csv", f"board,dictionary,solution\n{BOARDS[0]},NaN,unsolved\n")
    assert (puzzle.words, puzzle.official, puzzle.error) == (None, None, None)


def test_dates_under_their_boards_are_refused(tmp_path):
    with pytest.raises(InputError, match="line 4: the dates seem to follow"):
        read(tmp_path / "a.txt", f"{BOARDS[0]}\n2024-02-04\n{BOARDS[1]}\n2024-02-15\n")
    assert (
        "line 3: there is no board"
        in read(tmp_path / "a.txt", f"2024-02-04\n{BOARDS[0]}\n2024-02-15\n")[1].error
    )


def test_other_shapes(tmp_path):
    assert "a side is empty" in read(tmp_path / "a.csv", "side2,side3,side4\ntrd,als,ing\n")[0].error
    assert read(tmp_path / "a.txt", "абвг-дежз-иклм\n")[0].sides == ["абвг", "дежз", "иклм"]
    assert read(tmp_path / "a.txt", "ab-cde\n", uneven_sides=True)[0].sides == ["ab", "cde"]


def test_ambiguous_dates_need_a_setting(tmp_path):
    with pytest.raises(InputError, match="day_first"):
        read(tmp_path / "a.txt", f"04/02/2024 {BOARDS[0]}\n")
    assert read(tmp_path / "a.txt", day_first=True)[0].date == DATES[0]


def test_duplicates_are_kept_under_names_of_their_own(tmp_path):
    puzzles = read(tmp_path / "a.txt", f"{BOARDS[0]}\n2024-02-04 {BOARDS[0]}\n{BOARDS[0].upper()}\n")
    names = pl.concat(cut_into_shards(puzzles, 1))["puzzle"].to_list()
    assert names == [BOARDS[0], f"2024-02-04_{BOARDS[0]}", f"{BOARDS[0]}#2"]


@pytest.mark.parametrize("place", [0, 1234, 3000])
def test_a_new_puzzle_changes_one_shard(place):
    rng = random.Random(0)
    puzzles = [Puzzle("".join(rng.sample("abcdefghijkl", 12))) for _ in range(3000)]
    before, after = (
        {tuple(shard["puzzle"]) for shard in cut_into_shards(listed, 200)}
        for listed in (puzzles, [*puzzles[:place], Puzzle("new"), *puzzles[place:]])
    )
    assert len(before) > 8
    assert len(after - before) == 1
