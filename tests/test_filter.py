import os
import subprocess
import sys
from pathlib import Path

import pytest

HELPER = str(Path(sys.executable).with_name("wordle_helper"))
WORDS = "abide\nCocoa\ncocoa\ncrane\nspeed\nleast\nstale\nit's\ncafés\ntoolong\n"


@pytest.fixture
def helper(tmp_path):
    def run(arguments, piped=None, folder=tmp_path, **variables):
        source = {"stdin": subprocess.DEVNULL} if piped is None else {"input": piped}
        command = [HELPER, *arguments.split()]
        return subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8", **source
        )

    return run


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("-g 14 -y 2 CAROM", "COCOA"),
        ("carom --green 1 -g4 --yellow=2", "COCOA"),
        ("-y 35 SPEED", "ABIDE"),
        ("-g 3 -y 1,2,4,5 slate", "LEAST"),
        ("-g 12345 CAFÈS", "CAFES"),
        ("slate:21212", "STALE"),
        ("-g 1 -y 3 cwayy", "CAFES COCOA"),
        ("slate:00100 --rank carom 21020", "COCOA"),
        ("slate:00100 -g 14 -y 2 carom", "COCOA"),
        ("--hard --playable slate:10000", "CAFES LEAST SPEED STALE"),
        ("--strict --playable slate:10101", "CAFES"),
    ],
)
def test_filtering_a_pipe(helper, arguments, expected):
    assert helper(arguments, WORDS).stdout.split() == expected.split()


@pytest.mark.parametrize(
    ("arguments", "piped", "printed", "said"),
    [
        ("salet:00002 groin:22010", WORDS, "", "nothing fits salet:00002 and groin:22010\n"),
        ("slate", "", "", "nothing fits: no words came in\n"),
        ("--hard slate:00100 moody:02100", WORDS, "COCOA\n", "'moody' was not legal in hard mode\n"),
    ],
)
def test_what_is_said_on_stderr(helper, arguments, piped, printed, said):
    result = helper(arguments, piped)
    assert (result.returncode, result.stdout, result.stderr) == (0, printed, said)


def test_where_words_come_from(helper, tmp_path, built):
    (tmp_path / "dict").write_bytes("Cacao\r\nclang\r\n".encode("utf-16"))
    variables = {"DICT_FILE": str(tmp_path / "dict")}
    assert helper("-g 1 czzzz", **variables).stdout == "CACAO\nCLANG\n"
    assert helper("-g 1 czzzz", "crane\n", **variables).stdout == "CRANE\n"
    assert helper("-g 1 czzzz", "", **variables).stdout == ""
    assert helper("--game three -g 1 czz", folder=built, **variables).stdout == "CAT\nCOT\n"


def test_default_dictionary_before_any_run(helper):
    assert helper("-g 14 -y 2 CAROM", helper("-y 3 SLATE").stdout).stdout == "COCOA\n"


@pytest.mark.skipif(not Path("/usr/share/dict/american-english").exists(), reason="needs Debian's wamerican")
def test_system_list(helper):
    first = helper("-y 3 SLATE", DICT_FILE="/usr/share/dict/american-english").stdout
    assert "AARON" in first.split()
    assert helper("-g 14 -y 2 CAROM", first).stdout == "COCOA\n"


def test_the_games_rules_for_accents_apply_to_a_pipe(helper, tmp_path):
    (tmp_path / "config.yaml").write_text("dictionaries: {d: {language: es}}\nwordle: {g: {guesses: d}}")
    assert helper("-g 1245 NINOS", "niños\nninos\n").stdout == "NIÑOS\n"


def test_rank(helper):
    assert helper("--rank zzz", "bat\ncat\nhat\nbch\n").stdout.split()[0] == "BCH"


def test_nothing_heavy_is_imported(helper, built):
    imports = helper("-g 1 czzzz", WORDS, folder=built, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "argparse" in imports
    assert not any(name in imports for name in ("numpy", "polars", "pydantic", "typer", "soupsieve"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--bad slate", "--bad"),
        ("", "GUESS"),
        ("-g 6 slate", "out of range"),
        ("-g 0 slate", "out of range"),
        ("-g x slate", "positions"),
        ("-g 1 -y 1 slate", "both"),
        ("-g 1234 -y 5 slate", "impossible"),
        ("slate:20000 crane:20000", "slate:20000 and crane:20000 contradict each other"),
        ("slate:20000 cat:000", "differ in length"),
        ("slate:20000 crane", "no feedback"),
        ("-g 1 slate:20000", "colour one guess"),
        ("--hard --strict slate", "not allowed with"),
        ("sl4te", "not a word"),
        ("--game none slate", "no game"),
    ],
)
def test_mistakes(helper, arguments, message):
    result = helper(arguments, WORDS)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
