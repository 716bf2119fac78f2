import gzip
import io
import json
import unicodedata
from datetime import date
from types import SimpleNamespace

import polars as pl
import pytest

from puzzlemill.contract import limits
from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.reading.dropped_entries import format_drop_counts
from puzzlemill.wordle.answers.past import dated_before
from puzzlemill.wordle.answers.past_files import load_past_answers
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.words.settings import Source
from puzzlemill.words.sources.word_list import listed_words, read_source
from puzzlemill.words.spelling import Spelling
from tests.projects import build_directly

WORDS = {"guess", "title", "eclat"}


def past_words(past, spelling, length=5):
    return {word for _, word in dated_before(load_past_answers(past, spelling, length), past.before)}


@pytest.fixture
def read(tmp_path):
    def read(name, content, language="en", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with capture_diagnostics() as diagnostics:
            word_list = read_source(Source(file=tmp_path / name, **options), Spelling(language))
        return SimpleNamespace(**vars(word_list), notices=list(map(str, diagnostics)))

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", "guess\ntitle\néclat"),
        ("capitals.txt", "GUESS\r\nTITLE\r\nÉCLAT\r\n"),
        ("title_case.txt", "Guess\rTitle\rÉclat\r"),
        ("decomposed.txt", "guess\ntitle\ne\u0301clat\n"),
        ("comments.txt", "# my list\n\n  guess  # first\n// more\ntitle\t\néclat\u00a0\n"),
        ("heading.txt", "My five-letter words\n\nguess\ntitle\néclat\n"),
        ("utf16.txt", "guess\ntitle\néclat\n".encode("utf-16")),
        ("windows.txt", "guess\ntitle\néclat\n".encode("cp1252")),
        ("bom.txt", "guess\ntitle\néclat\n".encode("utf-8-sig")),
        ("line.txt", '"guess", "title", "éclat"'),
        ("line.csv", "guess,title,éclat\n"),
        ("spaces.txt", "guess title\néclat\n"),
        ("pasted.txt", "'guess',\n'title',\n'éclat',\n"),
        ("counts.txt", "guess 10\ntitle 3\néclat 1\n"),
        ("counts_header.txt", "word count\nguess 10\ntitle 3\néclat 1\n"),
        ("no_header.csv", "guess,10\ntitle,3\néclat,1\n"),
        ("one_column.csv", "word\nguess\ntitle\néclat\n"),
        ("one_column_title.csv", "My words, 2024\n\nword\nguess\ntitle\néclat\n"),
        ("semicolons.csv", "sep=;\nWord list;;\n;;\nn;Word;kind\n1;guess;verb\n2;title;noun\n3;éclat;noun\n"),
        ("numbered.tsv", "#\tEntry\n1\tguess\n2\ttitle\n3\téclat\n"),
        ("two_headers.csv", "entry,usage\nword,count\nguess,10\ntitle,3\néclat,1\n"),
        ("titled.csv", "Words,,\nid,guess,count\n1,guess,3\n2,title,4\n3,éclat,1\n"),
        ("bullets.md", "- guess\n- title\n* éclat\n"),
        ("stray_quote.csv", 'word,note\nguess,"easy\ntitle,"hard\néclat,\n'),
        (
            "pandas.json",
            '{"word": {"0": "guess", "1": "title", "2": "éclat"}, "n": {"0": 3, "1": 2, "2": 1}}',
        ),
        ("fenced.json", '```json\n["guess", "title", "éclat"]\n```\n'),
        ("array.json", '["guess", "title", "\\u00e9clat"]'),
        ("wrapped.json", '{"version": 2, "data": {"words": ["guess", "title", "éclat"]}}'),
        ("objects.json", '[{"word": "guess", "n": 1}, {"word": "title"}, {"word": "éclat"}]'),
        ("mapping.json", '{"guess": 5, "title": 2, "éclat": 1}'),
        ("lines.jsonl", '{"word": "guess"}\n{"word": "title"}\n{"word": "éclat"}\n'),
        (
            "script.js",
            "// it's a list\nexport const WORDS = [\n  'guess', // one\n  \"title\",\n  '\\u00e9clat',\n];\n",
        ),
        ("Words.java", 'String[] W = {\n"guess", "title",\n"éclat"\n};'),
        ("set.py", 'import os\nHERE = os.path.join("a", "b")\nWORDS = {"guess", "title", "éclat"}'),
        ("records.js", "export default [{word: 'guess', n: 1}, {word: 'title'}, {word: 'éclat'}]"),
        ("loose.json", '["guess", "title", "éclat",] // all'),
        ("page.html", "<p>It's here</p><script>var w = ['guess', 'title', 'éclat'];</script>"),
        ("table.md", "| word | n |\n|---|--:|\n| guess | 1 |\n| title | 2 |\n| éclat | 3 |\n"),
        ("wide.txt", "ｇｕｅｓｓ\nｔｉｔｌｅ\néclat\n"),
        ("tiles.txt", "# 🟩🟨⬛\nguess\ntitle\néclat\n"),
        ("one_column.csv.gz", gzip.compress("word\nguess\ntitle\néclat\n".encode())),
        ("dated.txt", "March 3, 2023 GUESS\nMarch 4, 2023 TITLE\nMarch 5, 2023 ÉCLAT\n"),
        ("rows.json", '[["word", "n"], ["guess", 3], ["title", 2], ["éclat", 1]]'),
        ("words.lua", 'W = {"guess", -- "old",\n"title", "éclat"}'),
        ("lookup.csv", "n,word\n1,guess\n#N/A,title\n#REF!,éclat\n"),
        ("vector.r", 'words <- c("guess","title",\n  "éclat")'),
        ("numbered.txt", "#1 guess\n#2 title\n#987 éclat\n"),
        ("stray.csv", "n,word\n1,guess\n#2,title\n3,éclat\n# 4,slate\n"),
        ("no_count.txt", "guess\ntitle 3\néclat 1\n"),
        ("no_count.csv", "title,\nguess,3\néclat,1\n"),
        ("index.csv", ",word\n0,guess\n1,title\n2,éclat\n"),
        ("titled.txt", "Five letter words\nguess 10\ntitle 3\néclat 1\n"),
        ("unknown.json", '{"title": "unknown", "guess": 3, "éclat": 1}'),
        ("turns.json", '{"guess": {"1": 2}, "title": {"1": 0}, "éclat": {"1": 5}}'),
        ("typed.ts", "const words: string[] = ['guess', 'title', 'éclat']"),
    ],
)
def test_forms_of_one_list(read, name, content):
    assert read(name, content).words == WORDS


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", "word, wool, work\nable, acid, aged\n", "word wool work able acid aged"),
        ("a.csv", '"cigar","word","sissy","humph"', "cigar word sissy humph"),
        ("a.json", '["word", "of", "2", "the"]', "word of the"),
    ],
)
def test_a_word_that_could_name_a_column_is_a_word_among_words(read, name, content, words):
    assert read(name, content).words == set(words.split())


def test_parquet(read):
    file = io.BytesIO()
    pl.DataFrame({"n": [3, 2, 1], "entry": ["guess", "title", "éclat"]}).write_parquet(file)
    assert read("list.parquet", file.getvalue()).words == WORDS


def test_valid_utf8_is_never_taken_for_another_encoding(read):
    words = [
        "TÄITÄ",
        "YLLÄS",
        "ÄSSÄÄ",
        "KISSA",
        "KOIRA",
        "TALVI",
        "SAUNA",
        "LAIVA",
        "KIRJA",
        "OMENA",
        "PALLO",
    ]
    for options in ({}, {"encoding": "cp1257"}):
        found = read("fi.txt", "\n".join(words), "fi", **options)
        assert (found.words, found.notices) == (set(map(str.lower, words)), [])


@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [("ru", "cp1251", "время слово"), ("pl", "cp1250", "końce żółty"), ("fr", "macroman", "forêt crêpe")],
)
def test_other_code_pages(read, tmp_path, language, encoding, words):
    data, spelling = words.replace(" ", "\n").encode(encoding), Spelling(language)
    found = read("a.txt", data, language, encoding=encoding)
    assert (found.words, found.notices) == (set(spelling.normalise_all(words.split())), [])
    for use in (
        lambda: read("a.txt", data, language),
        lambda: read("a.txt", data, language, encoding="ascii"),
        lambda: listed_words(Source(file=tmp_path / "a.txt"), spelling),
        lambda: past_words(PastAnswers(file=tmp_path / "a.txt", before=None, weight=0), spelling),
    ):
        with pytest.raises(InputError, match="`encoding:`"):
            use()


@pytest.mark.parametrize("more", ["", "ve 9\n", "ve 9\nbir 8\n"])
def test_a_capitalised_spelling_gives_its_count(read, more):
    found = read("tr.txt", f"insan 70\nİnsan 30\n{more}", "tr")
    assert (found.counts["insan"], found.notices) == (100, [])


@pytest.mark.parametrize(
    "content",
    [
        "CRANE a tall bird\nHOUSE a dwelling",
        "CRANE tall bird\nHOUSE a dwelling",
        "CRANE a word\nHOUSE 2 floors and a roof",
        "CRANE bird\nHOUSE home",
        "CRANE heron\nHOUSE abode",
        "word meaning\nCRANE a tall bird\nHOUSE a dwelling",
        'String[] W = {\n"crane",\n"house"\n};',
    ],
)
def test_words_before_their_meanings(read, content):
    found = read("a.txt", content, column=1)
    assert (found.words, found.notices) == ({"crane", "house"}, [])


def test_an_array_over_several_lines_is_whole_with_a_column(read):
    found = read("W.java", 'String[] W = {\n"crane", "house",\n"slate"\n};', column=1)
    assert found.words == {"crane", "house", "slate"}


def test_pattern(read):
    page = "<li>guess (3)</li><li>title (2)</li>\n<li>éclat (1)</li>"
    assert read("a.html", page, pattern=r"<li>(\w+) \((\d)").words == WORDS
    assert read("a.html", page, pattern=r"<li>(\w+) \((?P<count>\d)").counts == {
        "guess": 3,
        "title": 2,
        "eclat": 1,
    }
    with pytest.raises(InputError, match="`pattern:`"):
        read("a.html", page)
    with pytest.raises(InputError, match="nothing matches"):
        read("a.html", page, pattern="<td>(.*)")


STEMS = "4\ncrane/SM\nhouse/SMDG\nalone\nTexas"
AFFIXES = """SET ISO8859-1
NEEDAFFIX N
ONLYINCOMPOUND Z
FORBIDDENWORD F
PFX R Y 1
PFX R 0 re .
SFX S Y 1
SFX S 0 s .
SFX D Y 1
SFX D 0 d e
SFX G Y 1
SFX G e ing/S e
SFX J Y 1
SFX J 0 o/Z .
"""


def test_hunspell_without_its_affixes_gives_its_stems(read):
    for name in ("en.dic", "en.txt"):
        found = read(name, STEMS)
        assert (found.words, set(found.names)) == ({"crane", "house", "alone"}, {"texas"})


def test_hunspell_with_its_affixes(read, tmp_path):
    (tmp_path / "en.aff").write_text(AFFIXES)
    assert read("en.dic", STEMS).words == {
        *("crane", "cranes", "house", "houses", "housed", "housing", "housings", "alone")
    }
    stems = "4\nscissor/NS\nfête/RDJ\nrefêted/F\nsino/Z\n".encode("latin-1")
    assert read("en.dic", stems).words == {"scissors", "fete", "feted", "refete"}
    (tmp_path / "en.aff").write_text("SFX S Y many\n")
    with pytest.raises(InputError, match=r"en\.aff is not an affix file"):
        read("en.dic", STEMS)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("crane\nhouse|n\nslate|n\nalone\nabout\n", "loses 2 of its 5 entries, like 'house|n', 'slate|n'"),
        ("crane\nhouse\nslate\nAlone\nAbout\n", "loses 2 of its 5 entries, like 'Alone', 'About', as names"),
        ('{"crane": 1, "house": 1, "crane": 1}', None),
        ("crane\ncrane's\nhouse\nhouse's\nTexas\n", None),
    ],
)
def test_a_list_that_loses_entries_says_so(read, content, warning):
    notices = read("a.txt", content).notices
    assert [notice.startswith("warning") and warning in notice for notice in notices] == [True] * bool(
        warning
    )


def test_header_overrides(read):
    assert read("a.csv", "word,count,day\n").words == set()
    table = read("a.csv", "guess\ntitle\neclat\n")
    assert (table.words, table.dropped) == (WORDS - {"guess"}, {"in a title or header": 1})
    with pytest.raises(InputError, match="line 1: 'title' may be a header or an entry; set `header:`"):
        read("a.csv", "title\nguess\neclat\n")
    assert read("a.csv", "word\ntitle\nguess\neclat\n").words == WORDS
    sorted_words = [f"{letter}ight" for letter in "bdefhlmnrstw"]
    assert read("a.csv", "\n".join(sorted_words)).words == set(sorted_words)
    with pytest.raises(InputError, match="`header:`"):
        read("a.csv", "\n".join(["title", *sorted_words]))
    assert read("a.csv", header=True, content="title\nguess\neclat\n").words == WORDS - {"title"}
    assert read("a.csv", "palavra\n" + "guess\ntitle\neclat\n" * 4).words == WORDS
    assert read("a.csv", "guess\ntitle\neclat\n", header=False).words == WORDS
    assert read("a.txt", "guess\ntitle\neclat\n", header=True).words == WORDS - {"guess"}


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", "opener,answer\nslate,guess\ncrane,title\nadieu,eclat\n", "Answer"),
        ("a.csv", "opener,answer\nslate,guess\ncrane,title\nadieu,eclat\n", "2"),
        ("a.json", '{"extra": ["slate"], "solutions": ["guess", "title", "eclat"]}', "solutions"),
        ("a.js", 'var La = ["guess","title","eclat"], Ta = ["slate"];', "La"),
        ("a.js", 'var La = ["slate"], Ta = ["guess","title","eclat"];', 2),
    ],
)
def test_ambiguous_column(read, name, content, column):
    with pytest.raises(InputError, match="`column:`"):
        read(name, content)
    assert read(name, content, column=column).words == WORDS


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("word\nélève\ncafés\n".encode("cp1252"), "as Windows-1252"),
        ("#cigar\n", "lines that start with # are comments"),
        ("id,guess\n1,élève\n", None),
    ],
)
def test_every_use_of_a_list_warns_of_a_doubtful_reading(read, tmp_path, content, warning):
    found = read((path := tmp_path / "a.csv").name, content)
    with capture_diagnostics() as blocking:
        listed_words(Source(file=path), Spelling())
    with capture_diagnostics() as past:
        past_words(PastAnswers(file=path, before=None, weight=0), Spelling())
    expected = found.notices + [f"{path}: dropped {format_drop_counts(found.dropped)}"] * bool(found.dropped)
    assert list(map(str, blocking)) == list(map(str, past)) == expected
    assert [warning in notice for notice in found.notices] == [True] * bool(warning)


@pytest.mark.parametrize("lines", ["crane 12\nhouse 7\nnew york 50", "new york 50\ncrane 12\nhouse 7"])
def test_a_phrase_among_counts_gives_no_word_and_spoils_no_count(read, lines):
    found = read("a.txt", lines)
    assert (found.words, found.counts) == ({"crane", "house"}, {"crane": 12, "house": 7})


def test_a_row_wider_than_its_header_gives_no_cell_from_another_column(read):
    with pytest.raises(InputError, match="line 3 has more cells than the header"):
        read("a.csv", "word,count\nhouse,12,\ncrane,1,234\n")
    assert read("a.csv", "word,count,note\nhouse,12,easy, fun\n").counts == {"house": 12}
    with pytest.raises(InputError, match="line 2 has more cells"):
        read("a.csv", "n,note,word\n1,easy, fun,house\n2,hard,crane\n")


@pytest.mark.parametrize("content", ["slate,NaN\ncrane,12\nhouse,7", "slate,,\ncrane,12,\nhouse,7,"])
def test_a_missing_count_makes_no_header_and_spoils_no_other(read, content):
    found = read("a.csv", content)
    assert (found.words, found.counts) == ({"slate", "crane", "house"}, {"crane": 12, "house": 7})


def test_hunspells_elisions_are_no_loss(read, tmp_path):
    (tmp_path / "fr.aff").write_text("SET UTF-8\nPFX L Y 2\nPFX L 0 l' .\nPFX L 0 d' .\n")
    found = read("fr.dic", "2\nami/L\neau/L\n")
    assert (found.words, found.notices) == ({"ami", "eau"}, [])


@pytest.mark.parametrize(
    "content",
    ["word,count\ncrane,12\nhouse,many", "crane 1.234\nhouse 7", "word,freq,weight\ncrane,1,2\nhouse,3,4"],
)
def test_counts_that_cannot_be_read_are_refused_unless_they_are_not_wanted(read, tmp_path, content):
    with pytest.raises(InputError, match="count_column: none"):
        read("a.csv", content)
    found = read("a.csv", content, count_column="none")
    assert (found.words, found.counts, found.notices) == ({"crane", "house"}, {}, [])
    assert listed_words(Source(file=tmp_path / "a.csv"), Spelling()) == found.words


@pytest.mark.parametrize(
    ("content", "counts"),
    [("word,frequency,count\ncrane,0.5,12", {"crane": 12}), ("woord,frequency\ncrane,high", {})],
)
def test_which_column_holds_the_counts(read, content, counts):
    found = read("a.csv", content)
    assert (found.words, found.counts, found.notices) == ({"crane"}, counts, [])


def test_a_count_too_large_to_hold_is_refused(read):
    with pytest.raises(InputError, match="line 2: '1e400' is not a count"):
        read("a.csv", "word,n\nguess,1e400\n", count_column="n")


def test_dropped_entries_are_counted_by_reason(read):
    found = read("words", "apple\nTexas\napple\nit's\nbill\nBill\nfinal\nFALSE\n")
    assert (found.entries, found.words) == (8, {"apple", "bill", "final", "false"})
    assert found.dropped == {"capitalised": 2, "duplicate": 1, "not all letters": 1}
    assert "haus" in read("de", "Haus\nund\noder\n", language="de").words


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ("1200;3", [1200, 3]),
        ("1,200;3", [1200, 3]),
        ("1.200.000;3", [1.2e6, 3]),
        ("0,5;1.200,25", [0.5, 1200.25]),
        ("1e-3;2.5", [0.001, 2.5]),
    ],
)
def test_counts(read, cells, counts):
    first, second = cells.split(";")
    assert list(read("a.csv", f"word;count\nguess;{first}\ntitle;{second}\n").counts.values()) == counts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04\x00\x00\x81\x8d", "damaged spreadsheet"),
        (b"\x89PNG\x00\x00\x81\x8d", "not text"),
        ('{"crane": 70, "house": 5, "crane": 30}', "repeats the key 'crane'"),
        ('{"words": ["crane"], "words": ["house"]}', "repeats the key 'words'"),
        ("W = {crane: 70, house: 5, crane: 30}", "repeats the key 'crane'"),
        ('{"word": "crane", "word": "slate"}\n{"word": "house"}', "line 1 repeats the key 'word'"),
        ('{"crane": "bird", "house": "home", "slate": ["rock"]}', "its 3 keys or the list under 'slate'"),
        ("cat, word, horse\ndog, apple, pear", "the word column is ambiguous"),
        ('["guess", "ti', "broken JSON"),
        ('{"a": ["guess"], "b": ["title", "ec', "broken JSON"),
        ('["guess, "title", "eclat"]', "broken JSON"),
        ("W = ['guess', 'title', 'ec", "ends in the middle of a list"),
        ('W = ["gu" + "ess", "title"]', "pick out its words with `pattern:`"),
        ("word,kind\n,noun\n,verb\n", "the column 'word' is empty"),
        ("n,score\n1,2\n3,4\n", "no column holds words"),
        ('W = """guess\ntitle\neclat""".split()', "pick out its words with `pattern:`"),
        ("[" * 500, "JSON nesting"),
        (b"PAR1junk", "damaged"),
    ],
)
def test_unreadable_lists(read, content, message):
    with pytest.raises(InputError, match=message):
        read("a.txt", content)


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES.most + 1)
    with pytest.raises(InputError, match="bytes in an input file"):
        read_source(Source(file=tmp_path / "huge"), Spelling())


@pytest.mark.parametrize(
    ("name", "language", "size"),
    [
        ("en_crlf.txt", "en", 2315),
        ("en_word_count.txt", "en", 12947),
        ("en_header.csv", "en", 12972),
        ("en_dated_bom.tsv", "en", 12972),
        ("en_past_answers.csv", "en", 3),
        ("fr_lemot_upper.json", "fr", 6022),
        ("ru_escaped_json.txt", "ru", 725),
    ],
)
def test_reference_lists(reference, name, language, size):
    words = read_source(Source(file=reference / "lists" / name), Spelling(language)).words
    assert (len(words), set(map(len, words))) == (size, {5})


@pytest.mark.parametrize(
    ("spelling", "typed", "word"),
    [
        (Spelling("fr"), "CŒUR-Été", "coeur-ete"),
        (Spelling("fr", "keep"), "Été", "été"),
        (Spelling("es"), "AÑADÍ", "añadi"),
        (Spelling("es", keep_letters="ü"), "ÑÜÁ", "ñüa"),
        (Spelling("es", "fold"), "AÑADÍ", "anadi"),
        (Spelling("pt-BR", keep_letters="Ç"), "AÇÃO", "açao"),
        (Spelling("de"), "Größe", "grösse"),
        (Spelling("de", "keep"), "GRÖẞE", "größe"),
        (Spelling("de", replace={"ö": "oe"}), "GRÖN", "groen"),
        (Spelling("tr"), "IŞIKİi", "ışıkii"),
        (Spelling("sv"), "SKÅNE", "skåne"),
        (Spelling("ru"), "ЁЖИЙ", "ежий"),
        (Spelling("en"), "ЁЖИЙ", "ёжий"),
        (Spelling("el"), "Λόγος", "λογος"),
        (Spelling("ja", "fold"), "がっこう", "がっこう"),
    ],
)
def test_case_and_accents(spelling, typed, word):
    for form in (typed, unicodedata.normalize("NFD", typed), spelling.upper(word)):
        assert spelling.normalise(form) == word


@pytest.mark.parametrize(
    "dates",
    [
        "2024-01-13;2024-02-01",
        "1/13/2024;2/1/2024",
        "13.01.24;01.02.24",
        "Jan 13, 2024;1 February 2024",
        "20240113;2024/02/01 00:00:00",
    ],
)
def test_past_answers_are_those_before_the_day(tmp_path, dates):
    first, second = dates.split(";")
    (tmp_path / "past.tsv").write_text(f"date\tword\n{first}\tGUESS\n{second}\ttitle\n\teclat\n")
    assert past_words(PastAnswers(file=tmp_path / "past.tsv", before=date(2024, 2, 1)), Spelling()) == {
        "guess"
    }


DAILY = [
    {"id": 1, "solution": "party", "print_date": "2023-08-03", "editor": "Tracy"},
    {"id": 2, "solution": "chart", "print_date": "2023-08-04", "editor": "Tracy"},
]
PAST = [("party", date(2023, 8, 3)), ("chart", date(2023, 8, 4))]


def past_answers(path, content=None, **settings):
    if content is not None:
        path.write_text(content)
    return load_past_answers(PastAnswers(file=path, **settings), Spelling())


@pytest.mark.parametrize(
    "content",
    [
        "August 3, 2023 PARTY\nAugust 4, 2023 CHART",
        "Thursday, August 3, 2023,party\nFriday, August 4, 2023,chart",
        "Aug 3 2023 - 775 - PARTY\nAug 4 2023 - 776 - CHART",
        "2023-08-03: party\n2023-08-04: chart",
        "2023-08-03 party (hard)\n2023-08-04 chart",
        "2023-08-03:party\n2023-08-04:chart",
        "party 3 August 2023\nchart 4 August 2023",
        "date word\n2023-08-03 00:00:00 party\n2023-08-04 00:00:00 chart",
        "23-08-03,party\n23-08-04,chart",
        "date,word\n45141,party\n45142,chart",
        "date,word,saved\n45141,party,2024-01-01\n45142,chart,2024-01-01",
        "PARTY #775 2023-08-03\nCHART #776 2023-08-04",
        "45141\tparty\n45142\tchart",
        json.dumps({record["print_date"]: record for record in DAILY}),
        json.dumps({"updated": "2023-08-05", "days": {r["print_date"]: r["solution"] for r in DAILY}}),
        json.dumps({record["solution"]: {"date": record["print_date"]} for record in DAILY}),
        json.dumps({record["id"]: record for record in DAILY}),
    ],
)
def test_forms_of_past_answers(tmp_path, content):
    assert past_answers(tmp_path / "past.txt", content) == PAST


def test_the_games_daily_record_alone_and_in_a_folder(tmp_path):
    record = '{"id":1,"solution":"party","print_date":"2023-08-03"}'
    assert past_answers(tmp_path / "1.json", record) == PAST[:1]
    (tmp_path / "2023-08-04").write_text('{"solution": "chart"}')
    (tmp_path / "README.txt").write_text("Saved each morning")
    assert past_answers(tmp_path) == PAST


def test_a_column_of_dates_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match="line 2: '3 août 2023' is not a date"):
        past_answers(path := tmp_path / "past.csv", "date,word\n3 août 2023,party")
    path.write_text("date,word,saved\nAug 3,party,2024-01-01")
    with pytest.raises(InputError, match=r"'Aug 3' is not a date.*`date_column:`"):
        past_answers(path)
    assert past_answers(path, date_column="saved") == [("party", date(2024, 1, 1))]


def test_a_map_of_meanings_is_no_record_for_holding_the_word_word(read):
    meanings = {a + b: "some thing" for a in "abcdefgh" for b in "aeiou"} | {"word": "term", "zzz": None}
    assert read("a.json", json.dumps(meanings)).words == set(meanings)


def test_past_answers_by_pattern(tmp_path):
    page = "On 2023-08-03 it was <b>PARTY</b>, and on 2023-08-04 it was <b>CHART</b>."
    assert past_answers(tmp_path / "a.html", page, pattern=r"(?P<date>\S+) it was <b>(\w+)") == PAST


def test_day_and_month_are_never_guessed(tmp_path):
    (path := tmp_path / "past.csv").write_text("date,word\n01/03/2024,guess\n")
    with pytest.raises(InputError, match="day_first"):
        past_words(PastAnswers(file=path, before="2024-02-01"), Spelling())
    assert past_words(PastAnswers(file=path, before="2024-02-01", day_first=True), Spelling()) == set()
    assert past_words(PastAnswers(file=path, before="2024-02-01", day_first=False), Spelling()) == {"guess"}


def test_a_loss_is_told_by_a_run_and_by_every_quick_command(project, cli):
    (project / "short.txt").write_text("cat\ncot\ndog/S\nbat/S\n")
    warning = "loses 2 of its 4 entries, like 'dog/S', 'bat/S'"
    for _ in range(2):
        assert cli(project, "suggest", "--game", "three")[2].count(warning) == 1
    build_directly(project)
    assert warning in "".join(log.read_text() for log in project.glob(".puzzlemill/*/logs/build_dict*/*"))


def test_an_unsorted_column_of_one_length_has_no_header(read):
    words = [f"{letter}ight" for letter in "nlrfsmtwebhd"]
    assert read("a.csv", "\n".join(words)).words == set(words)
    assert read("a.csv", "\n".join(words).upper()).words == set(words)
    for name, first in [("a.csv", "vocab"), ("a.csv", "Rhyme"), ("rhyme.csv", "rhyme")]:
        with pytest.raises(InputError, match="may be a header or an entry"):
            read(name, "\n".join([first, *words]))
    with pytest.raises(InputError, match="may be a header or an entry"):
        read("a.csv", "\n".join([*words, "of", "the", "and"]))
