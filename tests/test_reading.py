"""What every mapper shares: bytes, dates, scripts and patterns. Random rows are written in each form."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import zipfile
from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.letterboxed.archives.files import read_archive, read_puzzles
from puzzlemill.letterboxed.settings import ReadingSettings
from puzzlemill.reading.columns import read_counts, read_words
from puzzlemill.reading.dates import find_date_order, parse_date
from puzzlemill.reading.document import parse_document, parse_text
from puzzlemill.reading.files import list_input_files
from puzzlemill.reading.patterns import find_matches
from puzzlemill.reading.source_code import parse_literals
from puzzlemill.reading.word_tables import read_word_table
from puzzlemill.wordle.answers.past_files import read_past_answers
from puzzlemill.wordle.answers.past_validator import PastAnswerValidator
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.reviews.game_log import read_games
from puzzlemill.wordle.reviews.game_validator import GameValidator
from puzzlemill.wordle.reviews.log_fields import FieldMapper
from puzzlemill.wordle.reviews.settings import LogFormat
from puzzlemill.words.settings import Source
from puzzlemill.words.sources.word_list import read_source
from puzzlemill.words.spelling import Spelling

SPELLING = Spelling("fi")


def parse_answers(document, **keys):
    parsed = PastAnswerValidator(PastAnswers(file="", **keys), SPELLING, 5).validate(document)
    assert parsed.errors == []
    return parsed.answers


def delimited(separator, quoting=csv.QUOTE_MINIMAL):
    def write(rows):
        file = io.StringIO()
        writer = csv.DictWriter(file, rows[0], delimiter=separator, quoting=quoting, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return file.getvalue()

    return write


def parquet(rows):
    file = io.BytesIO()
    pl.DataFrame(rows).write_parquet(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(**sheets):
    def cell(value):
        kind = {int: "float", date: "date", str: "string"}[type(value)]
        held = "value" if kind == "float" else f"{kind}-value"
        return f'<table:table-cell office:value-type="{kind}" office:{held}="{value}"/>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


def xlsx(rows):
    def cell(value):
        if isinstance(value, date):
            return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        return f'<c t="{"str" if isinstance(value, str) else "n"}"><v>{value}</v></c>'

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="r1" Type="{kinds}/{{}}" Target="{{}}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": '<workbook><sheets><sheet name="a" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/a.xml"),
            "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>',
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        }
    )


def grid(rows):
    return [list(rows[0]), *(row.values() for row in rows)]


def script(rows):
    objects = ("{" + ", ".join(f"{key}: {value!r}" for key, value in row.items()) + "}" for row in rows)
    return "// don't edit\nexport const ROWS: Row[] = [\n  " + ",\n  ".join(objects) + ",\n];\n"


def markdown(rows):
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


TABLES = {
    "commas": delimited(","),
    "quoted": delimited(",", csv.QUOTE_ALL),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "bars": delimited("|"),
    "markdown": markdown,
    "titled": lambda rows: "Saved by me\n\n" + delimited(",")(rows),
    "json": json.dumps,
    "wrapped": lambda rows: json.dumps({"version": 2, "data": {"rows": rows}}, indent=1, ensure_ascii=False),
    "lines": lambda rows: "\n".join(map(json.dumps, rows)),
    "pandas": lambda rows: json.dumps({key: dict(enumerate(row[key] for row in rows)) for key in rows[0]}),
    "python": lambda rows: f"ROWS = {rows!r}\n",
    "script": script,
    "parquet": parquet,
    "xlsx": lambda rows: xlsx(grid(rows)),
    "ods": lambda rows: ods(empty=[], table=[["Saved by me"], *grid(rows)]),
}
DATED = {
    **TABLES,
    "by_date": lambda rows: json.dumps({row.pop("date"): row for row in rows}),
}
LISTS = {
    "plain": "\n".join,
    "spaces": " ".join,
    "commas": ", ".join,
    "bullets": lambda words: "".join(f"- {word}\n" for word in words),
    "json": json.dumps,
    "python": lambda words: f"WORDS = {tuple(words)!r}",
    "java": lambda words: "String[] W = {\n" + ",\n".join(map(json.dumps, words)) + "\n};",
    "meanings": lambda words: json.dumps(dict.fromkeys(words, "some such thing")),
}
DATE_FORMS = [
    str,
    "{:%Y%m%d}".format,
    "{:%d.%m.%Y}".format,
    "{:%B %d, %Y}".format,
    "{:%d-%b-%y}".format,
    "{:%Y-%m-%d} 00:00:00".format,
    lambda day: (day - date(1970, 1, 1)).days * 86_400_000,
    lambda day: str((day - date(1899, 12, 30)).days),
]
WORDS = st.text("aeilnstäö", min_size=5, max_size=5)
DAYS = st.lists(st.dates(date(2021, 1, 1), date(2029, 12, 31)), min_size=2, max_size=6, unique=True)


@st.composite
def saved(draw, content):
    """In any encoding, with any line ends, compressed or not."""
    if isinstance(content, str):
        encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        content = content.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode(encoding)
    pack = draw(st.sampled_from([bytes, gzip.compress, bz2.compress, lambda b: lzma.compress(b, preset=0)]))
    return parse_document(pack(content), "file")


def date_writer(data, form):
    """A serial date is no key of a map."""
    return data.draw(st.sampled_from(DATE_FORMS[: -1 if form == "by_date" else None]))


@pytest.mark.parametrize("form", LISTS)
@settings(max_examples=12)
@given(st.lists(WORDS, min_size=2, max_size=8, unique=True), st.data())
def test_random_lists(form, words, data):
    assert read_words(read_word_table(data.draw(saved(LISTS[form](words)))), None, str.isalpha) == words


USUAL_NAMES = [
    "word",
    "words",
    "guess",
    "date",
    "day",
    "answer",
    "solution",
    "count",
    "type",
    "term",
    "entry",
]
PLAIN_WORDS = ["wool", "work", "able", "acid", "cigar", "rebut", "sissy", "cat", "elephant", "false"]


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
def test_every_cell_is_read_or_counted_or_the_file_is_refused(tmp_path, suffix):
    rng, path, read = random.Random(0), tmp_path / f"list{suffix}", 0
    for _ in range(1500):
        pool = [word for word in USUAL_NAMES + PLAIN_WORDS if len(word) in rng.choice([(4,), range(9)])]
        pool = rng.choice([pool, [word for word in pool if len(word) == 4] or pool])
        words, width = rng.sample(pool, rng.randint(1, len(pool))), rng.choice([1, 1, 2, 3, 4, 30])
        rows = [words[start : start + width] for start in range(0, len(words), width)]
        rows = [[*row, str(rng.randrange(99))] for row in rows] if width == 1 and rng.random() < 0.3 else rows
        separator, quote = rng.choice([",", ", ", ";", "\t", " "]), rng.choice(["", '"'])
        text = "".join(separator.join(f"{quote}{cell}{quote}" for cell in row) + "\n" for row in rows)
        path.write_text(text)
        try:
            found = read_source(Source(file=path), Spelling())
        except InputError as error:
            assert "`column:`" in str(error) or "`header:`" in str(error), text
            continue
        read += 1
        # Words that only spaces part may be one phrase, which is one entry.
        if separator != " " or len(rows[0]) == len(rows[-1]):
            dropped = found.dropped.total() - found.dropped["empty"]
            assert len(found.words) + len(found.counts) + dropped == sum(map(len, rows)), text
        # Where the rows are plainly no table, only a first one of nothing but usual names can be a header.
        is_table, is_even = suffix == ".csv", len(set(map(len, words))) == 1
        may_be_header = set(rows[0]) <= set(USUAL_NAMES) and (is_table or (width > 1 and len(rows) > 1))
        if (width == 1 or len(rows) == 1 or (is_even and not is_table)) and not may_be_header:
            assert found.words == set(words), text
    assert read > 1000


@pytest.mark.parametrize("save", [xlsx, lambda rows: ods(answers=rows)])
def test_a_spreadsheets_own_dates_and_numbers(save):
    days = [date(2024, 2, 4), date(2024, 2, 5)]
    rows = [["Date", "No.", "Word"], [days[0], 960, "päivä"], [days[1], 961, "FALSE"]]
    document = parse_document(save(rows), "file")
    answers = parse_answers(document)
    assert answers == [("päivä", days[0]), ("false", days[1])]


def test_of_several_sheets_one_must_be_chosen(tmp_path):
    (path := tmp_path / "a.ods").write_bytes(ods(old=[["word"], ["cigar"]], new=[["word"], ["rebut"]]))
    for sheet in ("new", 2, "2"):
        assert read_source(Source(file=path, sheet=sheet), Spelling()).words == {"rebut"}
    for sheet in (None, "newer"):
        with pytest.raises(InputError, match="has the sheets old, new; choose one with `sheet:`"):
            read_source(Source(file=path, sheet=sheet), Spelling())


def test_past_answers_take_a_sheet_by_its_number_too(tmp_path):
    (path := tmp_path / "a.ods").write_bytes(ods(old=[["word"], ["cigar"]], new=[["word"], ["rebut"]]))
    past = PastAnswers(file=path, sheet=2, before=None)
    assert read_past_answers(past, SPELLING, 5, False) == [("rebut", None)]


@pytest.mark.parametrize(
    "text",
    [
        '{"date":{"3":1707004800000,"7":1707091200000},"word":{"3":"kissa","7":"koira"}}',
        '{"word":{"1707004800000":"kissa","1707091200000":"koira"}}',
        '{"1707004800000":"kissa","1707091200000":"koira"}',
    ],
)
def test_pandas_default_json(text):
    answers = parse_answers(parse_text(text, "file"))
    assert answers == [("kissa", date(2024, 2, 4)), ("koira", date(2024, 2, 5))]


def test_a_pattern_that_would_run_for_ever_is_stopped(monkeypatch, tmp_path):
    line = "the quick brown fox jumps over the lazy dog and then some more!"
    assert [match[1] for match in find_matches(r"^((?:\w+ ?)+)$", f"{line}\nlazy dog", "file")] == [
        "lazy dog"
    ]
    monkeypatch.setattr(limits, "PATTERN_SECONDS", limits.PATTERN_SECONDS._replace(most=0.05))
    (tmp_path / "a.txt").write_text("a" * 63 + "!")
    with pytest.raises(InputError, match=r"a\.txt: `pattern:` was stopped after 0\.05 seconds"):
        list(read_archive([tmp_path], SPELLING, ReadingSettings(pattern="^((?:a|a)+)$")))


def test_a_folder_of_doubtful_files_gives_a_few_warnings_and_a_count(tmp_path):
    for day in range(10, 30):
        (tmp_path / f"2024-01-{day}.txt").write_bytes("äiti".encode("cp1252"))
    with capture_diagnostics() as diagnostics:
        assert len(read_past_answers(PastAnswers(file=tmp_path), SPELLING, 4, False)) == 20
    assert list(map(str, diagnostics[5:])) == ["warning: and 15 more"]


@pytest.mark.parametrize("form", TABLES)
@settings(max_examples=8)
@given(st.lists(st.tuples(WORDS, st.integers(0, 10**9)), min_size=2, max_size=6), st.data())
def test_random_counts(form, pairs, data):
    rows = [{"count": count, "word": word, "note": "one, two"} for word, count in pairs]
    table = read_word_table(data.draw(saved(TABLES[form](rows))))
    assert list(zip(read_words(table, None, str.isalpha), read_counts(table, None), strict=True)) == pairs


@pytest.mark.parametrize("form", DATED)
@settings(max_examples=8)
@given(DAYS, st.data())
def test_random_past_answers(form, days, data):
    answers, written = [(data.draw(WORDS), day) for day in days], date_writer(data, form)
    rows = [{"id": n, "date": written(day), "solution": word} for n, (word, day) in enumerate(answers)]
    document = data.draw(saved(DATED[form](rows)))
    assert parse_answers(document, day_first=True) == answers


@pytest.mark.parametrize("form", DATED)
@settings(max_examples=8)
@given(DAYS, st.data())
def test_random_archives(form, days, data):
    letters = ["".join(data.draw(st.permutations("abcdefghijäö"))) for _ in days]
    boards, written = ["-".join((b[:3], b[3:6], b[6:9], b[9:])) for b in letters], date_writer(data, form)
    rows = [{"date": written(day), "board": board} for day, board in zip(days, boards, strict=True)]
    puzzles = read_puzzles(data.draw(saved(DATED[form](rows))), SPELLING, ReadingSettings(day_first=True))
    assert [(puzzle.written, puzzle.date) for puzzle in puzzles] == list(zip(boards, days, strict=True))


@pytest.mark.parametrize("form", DATED)
@settings(max_examples=8)
@given(DAYS, st.data())
def test_random_game_logs(form, days, data):
    guesses = st.lists(WORDS, min_size=2, max_size=4, unique=True)
    games = [
        (day, (played := data.draw(guesses))[: data.draw(st.integers(2, 4))], played[-1]) for day in days
    ]
    names = data.draw(st.permutations(["date", "answer", "note", "guess1", "guess2", "guess3", "guess4"]))
    rows, written = [], date_writer(data, form)
    for day, played, answer in games:
        cells = {"date": written(day), "answer": answer, "note": "lucky"}
        cells |= {f"guess{turn}": guess for turn, guess in enumerate(played, 1)}
        rows.append({name: cells.get(name, "") for name in names})
    words = sorted({word for _, played, answer in games for word in (*played, answer)})
    validator = GameValidator(Game(words, words, np.ones(len(words))), SPELLING)
    document, mapper = data.draw(saved(DATED[form](rows))), FieldMapper(LogFormat(day_first=True), validator)
    found = read_games(document, "log", mapper)
    assert [(game.date, game.guesses, game.answer) for game in found] == games


@pytest.mark.parametrize(
    ("texts", "day_first", "first"),
    [
        ("24-02-04", None, date(2024, 2, 4)),
        ("24/02/23 24/03/01", None, date(2024, 2, 23)),
        ("24-02-23", False, date(2024, 2, 23)),
        ("24-02-23", True, date(2023, 2, 24)),
        ("24.02.23 25.02.23", None, date(2023, 2, 24)),
        ("26/12/18 26/12/19 26/12/28", None, date(2026, 12, 18)),
        ("21/06/19", False, date(2021, 6, 19)),
        ("1707004800000", None, date(2024, 2, 4)),
        ("24-02-23 05-03-23", None, date(2023, 2, 24)),
        ("2-24-23", None, date(2023, 2, 24)),
        ("45326", None, date(2024, 2, 4)),
        ("45326,5", None, date(2024, 2, 4)),
    ],
)
def test_the_order_of_a_date(texts, day_first, first):
    assert parse_date(texts.split()[0], find_date_order(texts.split(), day_first, "file")) == first


@pytest.mark.parametrize("texts", ["24-02-23", "21/06/19", "24.02.23", "26/12/18 26/12/28 25/11/20"])
def test_two_readings_that_no_other_date_decides_are_refused(texts):
    with pytest.raises(InputError, match=f"{texts[:8]} may be day or year first; set day_first"):
        find_date_order([texts], None, "file")


def test_a_year_is_never_taken_for_a_day():
    with pytest.raises(ValueError, match="year first"):
        parse_date("24-02-04", find_date_order(["24-02-04 13/02/2024"], None, "file"))
    with pytest.raises(ValueError, match="year first"):
        parse_date("24-Feb-04")


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("static W: [&str; 2] = ['a', 'b'];", {"W": ["a", "b"]}),
        ('const char *w[2] = {"a", /* "x", */ "b"};', {"w": ["a", "b"]}),
        ('var words = []string{"a", "b"}', {"words": ["a", "b"]}),
        ('val w = listOf("a", "b")', {"w": ["a", "b"]}),
        ("x = y\nW: list[str] = ['it\\'s', '\\xe9']  # ['x']", {"W": ["it's", "é"]}),
        ("w = new Set(['a']); log('b', 'c')", {"w": ["a"]}),
        ("p = [{day: new Date('d'), n: 4, ok: true}]", {"p": [{"day": "d", "n": 4, "ok": True}]}),
    ],
)
def test_values_in_scripts(code, values):
    assert parse_literals(code, "file") == values


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files_that_are_damaged_or_too_large(pack, monkeypatch):
    packed = pack(b"crane\n" * 1000)
    with pytest.raises(InputError, match="file is damaged"):
        parse_document(packed[:-9], "file")
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES._replace(most=5000))
    with pytest.raises(InputError, match=r"file, unpacked: .* over the limit"):
        parse_document(packed, "file")


@pytest.mark.parametrize(
    "text",
    [
        "ab " * 3000,
        "ab," * 3000,
        json.dumps(["ab"] * 3000),
        f"W = {['ab'] * 3000}",
        ("ab " * 30 + "\n") * 100,
        "ab\n" * 3000,
    ],
    ids=range(6),
)
def test_the_limit_on_entries_holds_however_they_are_laid_out(text, monkeypatch):
    monkeypatch.setattr(limits, "LIST_ENTRIES", limits.LIST_ENTRIES._replace(most=1000))
    with pytest.raises(InputError, match="entries in a word list"):
        read_word_table(parse_document(text.encode(), "file", is_word_list=True))


@pytest.mark.parametrize("space", " \u3000")
def test_thirty_million_words_on_a_line_are_refused_before_they_are_split(monkeypatch, space):
    monkeypatch.setattr("puzzlemill.reading.document.parse_text", None)
    with pytest.raises(InputError, match="30,000,000 is over the limit"):
        parse_document(f"a{space}".encode() * 30_000_000, "file", is_word_list=True)


def test_the_files_behind_a_path(tmp_path):
    for name in ("en.dic", "en.aff", "lone.dic", "day.json.gz", "day.html"):
        (tmp_path / name).touch()
    assert list_input_files(tmp_path / "en.dic") == [tmp_path / "en.dic", tmp_path / "en.aff"]
    assert list_input_files(tmp_path / "lone.dic") == [tmp_path / "lone.dic"]
    assert list_input_files(tmp_path) == [tmp_path / "day.json.gz"]
    assert tmp_path / "day.html" in list_input_files(tmp_path, any_suffix=True)


def test_listing_files_imports_nothing_heavy():
    code = "import sys, puzzlemill.reading.files; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"polars", "numpy", "pyarrow", "pydantic", "bs4"} & set(loaded.split())


def add_far_cell(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: archive.read(name).decode().replace(old, new) for name in archive.namelist()})


FAR_CELL_WORKBOOKS = {
    "xlsx": add_far_cell(
        xlsx([["word"], ["cigar"]]),
        "</sheetData>",
        '<row r="1048576"><c r="XFD1048576" t="str"><v>x</v></c></row></sheetData>',
    ),
    "ods": add_far_cell(
        ods(words=[["word"], ["cigar"]]),
        "</table:table>",
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="16000"/>'
        '<table:table-cell office:value-type="string" office:string-value="x"/>'
        "</table:table-row></table:table>",
    ),
}


@pytest.mark.parametrize("form", FAR_CELL_WORKBOOKS)
def test_a_far_cell_is_refused_before_the_sheet_is_allocated(form, monkeypatch):
    monkeypatch.setattr("fastexcel.read_excel", None)
    with pytest.raises(InputError, match=r"as far as row 1,0.*over the limit of 5,000,000 cells"):
        parse_document(FAR_CELL_WORKBOOKS[form], "file")


def test_a_far_cell_with_only_a_style_is_ignored():
    data = add_far_cell(FAR_CELL_WORKBOOKS["xlsx"], 't="str"><v>x</v></c>', 's="1"/>')
    assert [row.cells for row in parse_document(data, "file").rows] == [["word"], ["cigar"]]
