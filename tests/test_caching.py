"""Each kind of change runs exactly the jobs that depend on it, and ends in the tables of a clean build."""

import os
import re
import shutil

import polars as pl

from puzzlemill.disk.hashes import imports_of
from puzzlemill.disk.locations import PACKAGE, SHIPPED
from puzzlemill.store.manifest import Manifest
from tests.projects import PUZZLES, assert_equals_clean_build, build_directly, configure, jobs_run, puzzlemill

BUILT = ".puzzlemill/artifacts/built"
REPORT = "write_report report.html"
FIVE_PLAYED = [f"{rule} wordle/five" for rule in ("play_optimal", "tabulate_game", "split_log", "publish")]
FIVE_REVIEWED = ["review_shard wordle/five", "tabulate_reviews wordle/five"]
FIVE_RANKED = [
    "rank_entropy wordle/five",
    "rank_depth wordle/five",
    "play_greedy wordle/five",
    *FIVE_REVIEWED,
    *FIVE_PLAYED,
]
SOLVED = ["solve_shard letterboxed/daily", "publish letterboxed/daily"]


def dictionary(name):
    return [f"build_dictionary dictionaries/{name}", f"publish dictionaries/{name}"]


def check(project, *expected, **variables):
    """Only a change to the installation needs processes of its own."""
    ran = jobs_run(project, **variables) if variables else build_directly(project)
    # A shard of puzzles or of played games is named by a hash.
    assert [re.sub(r" [0-9a-f]{11}$", "", job) for job in ran] == sorted([*expected, REPORT])
    assert_equals_clean_build(project)
    assert variables or build_directly(project) == []


def append(path, text):
    """Keeps the file's old time, which is all that plain Snakemake would look at."""
    path.write_text(path.read_text() + text)
    os.utime(path, (0, 0))


def test_a_touch_or_a_reinstall_runs_nothing(project):
    for path in project.rglob("*.*"):
        path.touch()
    assert jobs_run(project, PYTHONPATH=str(installed_copy(project))) == []
    quiet = puzzlemill(project, "run", "--quiet")
    assert (quiet.returncode, quiet.stdout) == (0, "")
    assert all(": warning: " in line for line in quiet.stderr.splitlines())


def test_a_setting(project, cli):
    configure(project, "wordle.five.simulate.optimal", 1)
    assert cli(project, "run", "--dry-run")[1].splitlines() == [
        "wordle/five",
        "  because setting wordle/five: optimal.openers.top changed from 2 to 1",
        *(f"  would run {job}" for job in FIVE_PLAYED[:-1]),
        "  then whichever later jobs read something that has changed",
        "  would run publish wordle/five",
        "would run write_report",
    ]
    check(project, *FIVE_PLAYED)


def test_an_excluded_file_is_no_input(project):
    configure(project, "letterboxed.daily.exclude", "drafts")
    build_directly(project)
    (project / "archive/drafts").mkdir()
    (project / "archive/drafts/a.txt").write_text("yob-trd-als-ing\n")
    assert build_directly(project) == []


def test_weights_leave_the_matrix_alone(project):
    configure(project, "wordle.five.weights", "frequency")
    check(project, "choose_words wordle/five", *FIVE_RANKED)


def test_an_inputs_content(project, cli):
    append(project / "guesses.txt", "blimp\n")
    assert "because input guesses.txt changed" in cli(project, "run", "--dry-run")[1]
    check(
        project, *dictionary("guesses"), "choose_words wordle/five", "build_matrix wordle/five", *FIVE_RANKED
    )
    assert "  input guesses.txt changed\n" in (moves := cli(project, "diff")[1])
    assert "entropy: " in moves
    assert len(list((project / "artifacts/history").iterdir())) == 3


def test_a_word_of_another_length_stops_short_of_the_matrix(project):
    append(project / "guesses.txt", "blimps\n")
    check(project, *dictionary("guesses"), "choose_words wordle/five", "publish wordle/five")
    assert len(list((project / "artifacts/history").iterdir())) == 2


def test_an_optional_list_appears(project):
    (project / "more.txt").write_text("gradations\nstability\n")
    check(project, *dictionary("chains"), *SOLVED)


def test_a_new_day(project, monkeypatch):
    append(project / "past.csv", "2999-01-02,cat\n")
    build_directly(project)
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2999-06-01")
    check(
        project,
        *(f"{rule} wordle/three" for rule in ("choose_words", "rank_entropy", "tabulate_game", "publish")),
    )
    assert (
        '"wordle/three: past_answers.before": "2999-06-01"'
        in (project / "artifacts/manifest.json").read_text()
    )


def test_a_day_with_no_new_past_answer_ranks_nothing_and_only_warns(project, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_TODAY", "2998-01-01")
    check(project, "choose_words wordle/three", "publish wordle/three")
    quiet = puzzlemill(project, "run", "--quiet", PUZZLEMILL_TODAY="2998-01-02")
    assert (quiet.returncode, quiet.stdout) == (0, "")
    assert all(": warning: " in line for line in quiet.stderr.splitlines())
    assert "wordle/three: warning: the last of the past answers is of 2000-01-01" in quiet.stderr
    assert "2998-01-02" in (project / "artifacts/manifest.json").read_text()
    metadata = pl.read_parquet_metadata(project / "artifacts/wordle/three/answers.parquet")
    assert metadata["puzzlemill.past_answers_before"] == "2998-01-02"


def test_past_answers_leave_reviews_alone(project):
    before = pl.read_parquet(project / "artifacts/wordle/five/reviews.parquet")
    (project / "used.txt").write_text("cocoa\n")
    configure(project, "wordle.five.past_answers", {"file": "used.txt", "before": None})
    reranked = [job for job in FIVE_RANKED if job not in FIVE_REVIEWED]
    assert build_directly(project) == sorted(["choose_words wordle/five", *reranked, REPORT])
    assert pl.read_parquet(project / "artifacts/wordle/five/reviews.parquet").equals(before)


def test_affix_files_and_files_matched_by_a_pattern_are_inputs(project):
    (project / "more.dic").write_text("1\nblog/S\n")
    (project / "archive/page.html").write_text("<b>yob-trd-als-ing</b>")
    configure(project, "dictionaries.chains.sources", [{"file": "more.dic"}])
    configure(project, "letterboxed.daily.pattern", r"\w+-\w+-\w+-\w+")

    def inputs(path):
        build_directly(project)
        return list(Manifest(project / "artifacts").artifacts[path]["inputs"])

    assert inputs("letterboxed/daily/puzzles.parquet") == [
        "archive/january.txt",
        "archive/page.html",
        "more.dic",
    ]
    (project / "more.aff").write_text("SFX S Y 1\nSFX S 0 s .\n")
    assert inputs("dictionaries/chains.parquet") == ["more.aff", "more.dic"]


def test_a_dry_run_names_only_the_inputs_that_changed(project, cli):
    (project / "archive/january.txt").rename(project / "archive/all.txt")
    assert [line for line in cli(project, "run", "--dry-run")[1].splitlines() if "because" in line] == [
        "  because input archive/all.txt appeared",
        "  because input archive/january.txt is gone",
    ]


def test_warnings_of_odd_boards_and_of_nothing_learned(project):
    (project / "archive/more.txt").write_text("yob-trd-als\n")
    configure(project, "letterboxed.daily.learn_from", "archive")
    warnings = puzzlemill(project, "run", "--quiet").stderr
    assert "yob-trd-als is not four sides of three" in warnings
    assert "no puzzle of learn_from has a word list" in warnings


def test_a_file_added_to_an_archive_solves_its_own_shard(project):
    configure(project, "letterboxed.daily.shard_size", 1)
    configure(project, "letterboxed.daily.learn_from", "archive")
    build_directly(project)
    (project / "archive/march.txt").write_text(PUZZLES[0].replace("01-01", "03-01"))
    reading = ["split_archive letterboxed/daily", "learn_words letterboxed/daily"]
    check(project, *reading, *SOLVED)


def installed_copy(project):
    package = project / "site/puzzlemill"
    shutil.copytree(PACKAGE, package, copy_function=shutil.copyfile)
    shutil.copytree(SHIPPED / "profiles", package / "shipped/profiles")
    for name in ("Snakefile", "config.yaml"):
        shutil.copyfile(SHIPPED / name, package / "shipped" / name)
    return package.parent


def test_code_that_a_step_imports(project):
    site = installed_copy(project)
    append(site / "puzzlemill/letterboxed/generating/chosen_words.py", "# no step imports this\n")
    append(site / "puzzlemill/letterboxed/archives/files.py", "# changed\n")
    check(project, "split_archive letterboxed/daily", "publish letterboxed/daily", PYTHONPATH=str(site))


def test_a_word_sources_version(project):
    configure(project, "dictionaries.basque", {"language": "eu", "sources": [{"packaged": "pyspellchecker"}]})
    build_directly(project)
    (release := project / "site/pyspellchecker-99.dist-info").mkdir(parents=True)
    (release / "METADATA").write_text("Name: pyspellchecker\nVersion: 99\n")
    check(project, *dictionary("basque"), PYTHONPATH=str(project / "site"))


def flip_a_bit(path):
    before, content = path.stat(), path.read_bytes()
    path.write_bytes(content[:50] + bytes([content[50] ^ 1]) + content[51:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_deleted_and_damaged_artifacts_are_restored(project):
    (project / "artifacts/letterboxed/daily/solutions.parquet").unlink()
    flip_a_bit(project / "artifacts/wordle/five/feedback.parquet")
    check(project, "publish wordle/five", "publish letterboxed/daily")


def test_deleted_and_damaged_private_results_are_built_again(project):
    flip_a_bit(project / BUILT / "wordle/three/feedback.parquet")
    shutil.rmtree(project / BUILT / "wordle/five/optimal")
    shutil.rmtree(project / BUILT / "letterboxed/daily/solutions")
    three = [f"{rule} wordle/three" for rule in ("build_matrix", "publish")]
    check(project, *three, *FIVE_PLAYED, *SOLVED)


def test_without_snakemakes_records_a_change_is_still_built(project):
    shutil.rmtree(project / ".snakemake")
    configure(project, "wordle.five.mode", "hard")
    five = ["choose_words wordle/five", "build_matrix wordle/five", *FIVE_RANKED]
    steps = ("choose_words", "build_matrix", "rank_entropy", "tabulate_game", "publish")
    dictionaries = [job for name in ("answers", "guesses", "short", "chains") for job in dictionary(name)]
    three = [f"{step} wordle/three" for step in steps]
    check(project, *dictionaries, *five, *three, "split_archive letterboxed/daily", *SOLVED)
    assert build_directly(project) == []


def test_a_half_finished_run_whose_times_are_lost(project):
    configure(project, "wordle.five.weights", "frequency")
    assert build_directly(project, "--until", "choose_words") == ["choose_words wordle/five"]
    for path in project.rglob("*"):
        os.utime(path, (0, 0))
    check(project, *FIVE_RANKED)


def test_rewording_a_description_runs_nothing(project):
    site = installed_copy(project)
    for module, old in (("schemas", "turns in the longest game"), ("settings", "Tiles in a word.")):
        path = site / f"puzzlemill/wordle/{module}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, "Other words."))
    assert jobs_run(project, PYTHONPATH=str(site)) == []


def test_two_settings_that_swap_their_values(project):
    """Snakemake compares a job's params as a set."""
    configure(project, "wordle.five.simulate.keep", 1)
    build_directly(project)
    configure(project, "wordle.five.simulate.keep", 6)
    configure(project, "wordle.five.max_guesses", 1)
    assert {"play_greedy wordle/five", *FIVE_PLAYED} <= set(build_directly(project))


def test_a_puzzle_added_to_an_archive_of_one_shard(project):
    append(project / "archive/january.txt", "2024-01-04 fbe-ina-clo-rtv\n")
    check(project, "split_archive letterboxed/daily", *SOLVED)


def test_shards_that_only_change_places(project):
    configure(project, "letterboxed.daily.shard_size", 1)
    build_directly(project)
    (project / "archive/january.txt").write_text("\n".join(reversed(PUZZLES)))
    check(project, "split_archive letterboxed/daily", "publish letterboxed/daily")
    dates = pl.read_parquet(project / "artifacts/letterboxed/daily/puzzles.parquet")["date"]
    assert [date.day for date in dates] == [3, 2, 1]


def test_no_search_depends_on_the_code_that_reads_or_fetches_files():
    for step in ("play_optimal", "bound_openers", "guarantee_openers", "rank_depth", "replay_days"):
        used = imports_of(f"puzzlemill.steps.{step}")
        assert "puzzlemill.wordle.matrix" in used
        assert not used & {"puzzlemill.feeds.web", "puzzlemill.reading.document"}, step
