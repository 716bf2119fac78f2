import csv
import gc
import io
import json
import re
import shutil
import subprocess
import sys

import polars as pl
import pyarrow.parquet as pq
import pytest

from puzzlemill import Artifacts, InputError
from puzzlemill.disk.hashes import hash_file
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly, configure


def query(cli, folder, sql):
    status, out, err = cli(folder, "query", sql, "--format", "json")
    assert status == 0, err
    return json.loads(out)


def test_matrix_in_long_form_and_as_an_array(cli, built):
    answers, guesses = sorted(ANSWERS.split()), sorted([*ANSWERS.split(), *EXTRA_GUESSES.split()])
    cells = query(cli, built, "SELECT guess, answer, pattern FROM matrix WHERE game = 'five' ORDER BY ALL")
    assert [tuple(cell.values()) for cell in cells] == [
        (g, a, obvious.feedback(g, a)) for g in guesses for a in answers
    ]
    matrix = Artifacts(built / "artifacts").matrix("five")
    assert matrix.tolist() == [[int(obvious.feedback(g, a), 3) for a in answers] for g in guesses]


def test_views_span_games_and_list_themselves(cli, built):
    assert query(cli, built, "SELECT game, count(*) AS n FROM feedback GROUP BY 1 ORDER BY 1") == [
        {"game": "five", "n": 38},
        {"game": "three", "n": 8},
    ]
    assert query(cli, built, "SELECT DISTINCT game FROM history WHERE ranking = 'optimal'") == [
        {"game": "five"}
    ]
    assert query(cli, built, "SELECT date, sides FROM puzzles LIMIT 1") == [
        {"date": "2024-01-01", "sides": ["yob", "trd", "als", "ing"]}
    ]
    assert query(cli, built, "SELECT * FROM best_opener") == []
    assert "archive puzzle date rank words" in cli(built, "query")[1]


def test_csv_cells_cannot_become_formulas(cli, built):
    out = cli(built, "query", """SELECT '=1+1' AS "@a", ' -2', -2, 'plain, "text"'""", "--format", "csv")[1]
    header, row = csv.reader(io.StringIO(out))
    assert (header[0], row) == ("'@a", ["'=1+1", "' -2", "-2", 'plain, "text"'])


def test_csv_joins_lists_on_request(cli, built):
    sql = "SELECT sides, ['=a', 'b'], [1, NULL], [[1], [2]], [] FROM puzzles LIMIT 1"
    plain, joined = (
        list(csv.reader(io.StringIO(cli(built, "query", sql, "--format", "csv", *option)[1])))[1]
        for option in ([], ["--join-lists"])
    )
    assert plain[0] == '["yob", "trd", "als", "ing"]'
    assert joined == ["yob trd als ing", "'=a b", "1 null", "[[1], [2]]", ""]
    assert cli(built, "query", sql, "--format", "json", "--join-lists")[0] == 2


def test_jsonl_has_one_record_per_line(cli, built, tmp_path):
    sql = """SELECT i, [{'role': 'user', 'content': 'é' || chr(10) || chr(8232)}] AS messages,
        'inf'::DOUBLE AS x FROM range(2) AS t(i) ORDER BY i"""
    expected = [{"i": i, "messages": [{"role": "user", "content": "é\n\u2028"}], "x": None} for i in range(2)]
    assert cli(built, "query", sql, "-o", tmp_path / "rows.jsonl")[0] == 0
    for text in (
        cli(built, "query", sql, "--format", "jsonl")[1],
        (tmp_path / "rows.jsonl").read_text("utf-8"),
    ):
        assert list(map(json.loads, text.splitlines())) == expected
    assert cli(built, "query", "SELECT 1 WHERE false", "--format", "jsonl")[:2] == (0, "")


def test_a_repeated_query_imports_no_frame_library_and_follows_the_config(built, tmp_path):
    def run_query():
        command = [sys.executable, "-X", "importtime", "-m", "puzzlemill", "query", "FROM answers LIMIT 1"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "config.yaml").write_text(f"artifacts: {built / 'artifacts'}")
    first, second = run_query(), run_query()
    assert (second.returncode, second.stdout) == (0, first.stdout)
    assert " polars\n" in first.stderr
    assert not re.search(r" (polars|yaml|pandas\.core)\n", second.stderr)
    (tmp_path / "config.yaml").write_text("artifacts: elsewhere")
    assert "there are no artifacts in" in run_query().stderr


def test_only_json_has_no_infinity(cli, built):
    sql = "SELECT '-inf'::DOUBLE AS a, 'nan'::DOUBLE AS b"
    assert cli(built, "query", sql, "--format", "csv")[1] == "a,b\n-inf,nan\n"
    assert cli(built, "query", sql)[1].split()[-2:] == ["-inf", "nan"]
    assert query(cli, built, sql) == [{"a": None, "b": None}]


def test_a_table_keeps_chains_apart(cli, built):
    out = cli(built, "query", "SELECT ['a', 'b'] AS one, [['a', 'b'], ['c']] AS two")[1]
    assert out.splitlines()[1] == 'a b  [["a", "b"], ["c"]]'


@pytest.mark.parametrize(("total", "kind"), [(2**53 + 1, pl.Int64), (2**70 + 1, pl.Decimal(38, 0))])
def test_sums_of_integers_stay_exact_in_parquet(cli, built, tmp_path, total, kind):
    sql = f"""SELECT sum(n) AS "a ""b", [sum(n)] AS l, {{'k': sum(n)}} AS s, 0.5::DOUBLE AS f
              FROM (VALUES ({total - 1}), (1)) AS t(n)"""
    assert cli(built, "query", sql, "-o", tmp_path / "sums.parquet")[0] == 0
    sums = pl.read_parquet(tmp_path / "sums.parquet")
    assert sums.dtypes == [kind, pl.List(kind), pl.Struct({"k": kind}), pl.Float64]
    assert sums.to_dicts() == [{'a "b': total, "l": [total], "s": {"k": total}, "f": 0.5}]


def test_intervals_and_times_print_in_full(cli, built):
    printed = {
        "TIMESTAMP '2024-01-03 01:02:03' - TIMESTAMP '2024-01-01'": "2 days 01:02:03",
        "INTERVAL 14 MONTH": "1 year 2 months",
        "'2024-01-01 00:00:00.123456789'::TIMESTAMP_NS": "2024-01-01 00:00:00.123456789",
        "'12:00:00+02'::TIMETZ": "12:00:00+02",
        "'infinity'::DATE": "infinity",
    }
    sql = "SELECT " + ", ".join(f"{value} AS same" for value in printed)
    assert list(query(cli, built, sql)[0].values()) == list(printed.values())
    assert cli(built, "query", sql, "--format", "csv")[1].splitlines()[1] == ",".join(printed.values())
    assert all(text in cli(built, "query", sql)[1] for text in printed.values())
    nested = "SELECT [INTERVAL 1 DAY] AS l, {'at': [INTERVAL 1 HOUR]::INTERVAL[1], 'n': 1} AS s"
    assert query(cli, built, nested) == [{"l": ["1 day"], "s": {"at": ["01:00:00"], "n": 1}}]


def test_output_files(cli, built, tmp_path):
    assert cli(built, "query", "SELECT word FROM answers", "-o", tmp_path / "a.parquet")[0] == 0
    assert cli(built, "query", "SELECT error('no') FROM answers", "-o", tmp_path / "a.parquet")[0] == 2
    assert len(pl.read_parquet(tmp_path / "a.parquet")) == 29 + 8


def test_metadata_and_manifest(built):
    artifacts = built / "artifacts"
    entries = json.loads((artifacts / "manifest.json").read_text())["artifacts"]
    ids = set()
    for path in artifacts.glob("wordle/five/*.parquet"):
        metadata, entry = pq.read_schema(path).metadata, entries[f"wordle/five/{path.name}"]
        assert (entry["sha256"], entry["rows"]) == (hash_file(path), len(pl.read_parquet(path)))
        assert entry["inputs"]["answers.txt"] == hash_file(built / "answers.txt")
        assert entry["settings"]["wordle/five: length"] == 5
        assert entry["versions"]["polars"] == pl.__version__
        assert metadata[b"puzzlemill.format_version"] == b"1"
        assert b"Robyn Speer" in metadata[b"puzzlemill.credits"]
        ids |= {
            metadata[b"puzzlemill.build_id"].decode(),
            pl.read_parquet_metadata(path)["puzzlemill.build_id"],
            entry["build_id"],
        }
    assert len(ids) == 1
    assert ids != {entries["wordle/three/answers.parquet"]["build_id"]}


def test_frames_keep_to_the_build_that_they_opened(project):
    opened = Artifacts(project / "artifacts")
    frame = Artifacts(project / "artifacts").table("answers", "five")
    gc.collect()
    configure(project, "wordle.five.answers", {"dictionary": "answers", "top": 10})
    build_directly(project)
    assert len(frame.collect()) == opened.matrix("five").shape[1] == 29
    assert Artifacts(project / "artifacts").matrix("five").shape[1] == 10


def test_tables_of_two_builds_are_refused(project):
    games = project / "artifacts/wordle"
    (games / "five/answers.parquet").write_bytes((games / "three/answers.parquet").read_bytes())
    opened = Artifacts(project / "artifacts")
    with pytest.raises(InputError, match="different builds"):
        opened.table("simulations", "five")
    assert len(opened.table("answers", "three").collect()) == 8


def test_a_damaged_snapshot_stops_only_queries_of_the_history(cli, project):
    min((project / "artifacts/history").iterdir()).write_bytes(b"torn")
    assert query(cli, project, "SELECT count(*) AS n FROM puzzles") == [{"n": 3}]
    assert cli(project, "query", "SELECT count(*) FROM history")[0] == 2


def test_output_goes_through_a_link(built, tmp_path, cli):
    (link := tmp_path / "link.csv").symlink_to(tmp_path / "real.csv")
    assert cli(built, "query", "SELECT 1 AS a", "--output", link)[0] == 0
    assert link.is_symlink()
    assert (tmp_path / "real.csv").read_text() == "a\n1\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_output_replaces_results_or_inputs(project, tmp_path, cli):
    other = shutil.copytree(project / "artifacts", tmp_path / "other")
    for name in (
        "days/1.txt",
        "kept/2024-01-01.json",
        "feeds/old-0123abcd/copy000001.csv",
        "past.csv",
        "far.txt",
    ):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("mine\n")
    (project / "days/2.txt").symlink_to("../far.txt")
    (project / "link.csv").symlink_to("answers.txt")
    (project / "shortcut").symlink_to("artifacts/history")
    (project / "second.yaml").write_text(
        "artifacts: second\nletterboxed: {a: {puzzles: days}}\n"
        "wordle: {g: {past_answers: {file: past.csv, url: 'http://127.0.0.1/{date}', keep_in: kept}}}"
    )
    snapshot = min((project / "artifacts/history").iterdir())
    places = [snapshot, other / "history" / snapshot.name, other / "report.html", "~/project/answers.txt"]
    places += """
        config.yaml second.yaml link.csv days/../past.csv days/1.txt days/new.txt far.txt shortcut/new
        kept/2024-01-01.json feeds/old-0123abcd/copy000001.csv .puzzlemill/artifacts/new
        artifacts/manifest.json artifacts/wordle/five/answers.parquet artifacts/dictionaries/answers.parquet
    """.split()  # noqa: SIM905
    before = contents(tmp_path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path))
        for place in places:
            option = ["SELECT 1", "--format", "csv", "-o", str(place).replace("~", str(tmp_path))]
            for arguments in (option, [f"COPY (SELECT 1) TO '{place}'"]):
                status, _, error = cli(project, "query", *arguments)
                assert (status, "is not written, since" in error) == (2, True), arguments
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 'é'; copy (SELECT ')' AS \"to\") /* 'a' */ to 'answers.txt' (FORMAT csv)",
        "COPY(SELECT count(*) FROM(SELECT(1)))TO'answers.txt'",
        "COPY answers TO answers.txt",
        "COPY answers TO ('answers' || '.txt')",
        "COPY answers TO 'file://{project}/answers.txt'",
        "COPY answers TO 'artifacts' (PARTITION_BY game, OVERWRITE)",
        "EXPLAIN ANALYZE COPY answers TO 'answers.txt'",
        "PREPARE p AS COPY answers TO 'answers.txt'; EXECUTE p",
        "CREATE TABLE t AS SELECT 1; EXPORT DATABASE 'artifacts/history'",
        "ATTACH IF NOT EXISTS 'artifacts/history/new.db' AS h",
        "SET log_query_path = 'answers.txt'; SELECT 1",
        "PRAGMA enable_profiling; PRAGMA profiling_output = 'answers.txt'; SELECT 1",
    ],
)
def test_sql_cannot_write_over_them_either(built, cli, sql):
    before = contents(built)
    assert cli(built, "query", sql.format(project=built))[0] == 2
    assert contents(built) == before


def test_the_inputs_of_configs_in_other_folders_are_safe(project, tmp_path, cli):
    (tmp_path / "far/lists").mkdir(parents=True)
    (project / "configs").mkdir()
    for name, config, path in (
        ("far/lists/a.txt", tmp_path / "far/config.yaml", "lists/a.txt"),
        ("project/b.txt", project / "configs/b.yaml", "../b.txt"),
    ):
        (tmp_path / name).write_text("yob-trd-als-ing\n")
        config.write_text(f"artifacts: ../artifacts\nletterboxed: {{b: {{puzzles: {path}}}}}")
    manifest = json.loads((file := project / "artifacts/manifest.json").read_text())
    manifest["targets"]["wordle/five"]["configs"].append("../configs/b.yaml")
    file.write_text(json.dumps(manifest))
    for place in ("../far/lists/a.txt", "b.txt"):
        assert "is an input of" in cli(project, "query", "SELECT 1", "-o", place)[2]


def test_exports_can_be_written_again(project, cli):
    for number in (1, 2):
        for name in ("2024-01-01.csv", "artifacts/mine.parquet", "artifacts/wordle/five/mine.json"):
            assert cli(project, "query", f"SELECT {number} AS n", "-o", name)[0] == 0
            assert cli(project, "query", f"SET threads = 1; COPY (FROM '{name}') TO 'it''s.tsv'")[0] == 0
            assert (project / "it's.tsv").read_text() == f"n\n{number}\n"
    assert cli(project, "query", "ATTACH 'mine.db'; CREATE TABLE mine.a AS FROM answers")[0] == 0
    assert query(cli, project, "CREATE TABLE t (w TEXT); COPY t FROM 'answers.txt'; FROM t LIMIT 1")


@pytest.mark.parametrize("view", ["answers", "matrix", "history"])
def test_exports_carry_the_credits(built, tmp_path, cli, view):
    stated = pl.read_parquet_metadata(built / "artifacts/wordle/five/answers.parquet")["puzzlemill.credits"]
    assert cli(built, "query", f"FROM {view}", "-o", tmp_path / "a.parquet") == (0, "", "")
    assert pl.read_parquet_metadata(tmp_path / "a.parquet")["puzzlemill.credits"] == stated
    for option in (["-o", tmp_path / "a.csv"], ["--format", "json"]):
        said = cli(built, "query", f"FROM {view}", *option)[2]
        assert said.splitlines() == [f"credit: {line}" for line in json.loads(stated)] != []
    assert (
        cli(built, "query", "SELECT 1", "--format", "csv")[2]
        == cli(built, "query", f"FROM {view} LIMIT 1")[2]
        == ""
    )


def test_a_text_file_is_a_plain_list(built, tmp_path, cli):
    path = tmp_path / "words.txt"
    assert cli(built, "query", "SELECT word FROM answers WHERE game = 'five'", "-o", path)[0] == 0
    assert cli(built, "query", "SELECT 1, 2", "-o", path)[0] == 2
    assert path.read_text() == "".join(f"{word}\n" for word in sorted(ANSWERS.split()))
    assert cli(built, "query", "VALUES (['a', 'b']), (NULL), (['-c'])", "--format", "txt")[1] == "a b\n-c\n"
