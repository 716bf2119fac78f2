"""The browsers, and a few reports that many tests read."""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from benchmarks.runs import from_files, write_config
from tests.browser import DRIVER_EXECUTABLES, Reader, start_browser
from tests.made_up import MadeUp, day
from tests.projects import ANSWERS, EXTRA_GUESSES, build_directly
from tests.report.samples import SOLVED, write_archives, write_games, write_year


@pytest.fixture(scope="package")
def report(tmp_path_factory):
    made = MadeUp(tmp_path_factory.mktemp("report"))
    write_games(made)
    write_archives(made)
    return made.report()


@pytest.fixture(scope="package")
def large(tmp_path_factory):
    made = MadeUp(tmp_path_factory.mktemp("large"))
    write_year(made)
    rows = [SOLVED | {"puzzle": f"{day(n)}_yob-trd-als-ing", "date": day(n)} for n in range(6000)]
    rows[3] |= {"difficulty": 15.0}
    rows[700] = {"puzzle": "early", "status": "invalid", "error": "line 701"}
    made.archive("many", rows)
    return made.report()


@pytest.fixture(scope="package")
def edges(tmp_path_factory):
    """Artifacts built from input files: as of 08-22, backfilled for 07-01 and 08-01, and 08-22 again."""
    folder = tmp_path_factory.mktemp("edges")
    past = "07-05 light,07-06 night,07-07 sight,08-05 zzzzz,08-06 cynic,08-07 watch,08-08 slate,08-09 stale"
    files = {
        "answers": ANSWERS.split(),
        "guesses": EXTRA_GUESSES.split(),
        "greek": ["σοφος", "οσμες", "λογος", "νομος", "τοπος"],
        "past": [f"2026-{line}" for line in past.split(",")],
        "played": ["2026-03-01 slate carom cocoa", "slate xx"],
    }
    for name, lines in files.items():
        (folder / f"{name}.txt").write_text("\n".join(lines), "utf-8")
    dictionaries = from_files(**{name: f"{name}.txt" for name in ("answers", "guesses", "greek")})
    dictionaries["greek"]["language"] = "el"
    five = {"guesses": "guesses", "answers": "answers", "depth": None}
    games = {
        "dated": five
        | {"max_guesses": 2, "simulate": {}, "past_answers": {"file": "past.txt"}}
        | {"backtest": {"opener": "fuzzy"}},
        "strict": five
        | {"mode": "strict", "reviews": "played.txt", "guarantee": {"also": ["fuzzy"], "effort": 1e-9}}
        | {"simulate": {"lookahead": ["slate"], "best_opener": True}, "max_guesses": 7},
        "greek": {"guesses": "greek", "depth": None, "simulate": {"optimal": 1}},
    }
    write_config(folder, {"dictionaries": dictionaries, "wordle": games})
    with pytest.MonkeyPatch.context() as patch:
        for today in ("08-22", "07-01", "08-01", "08-22"):
            patch.setenv("PUZZLEMILL_TODAY", f"2026-{today}")
            build_directly(folder)
    return folder / "artifacts"


@pytest.fixture(scope="package")
def get_browser():
    """Returns a browser's driver and the list that collects its uncaught errors. Each starts on first use."""
    with ExitStack() as stack:

        @cache
        def get_browser(name):
            if not shutil.which(DRIVER_EXECUTABLES[name]):
                pytest.skip(f"needs {DRIVER_EXECUTABLES[name]} on PATH; see .ci/run")
            driver, errors = stack.enter_context(start_browser(name)), []
            driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
            return driver, errors

        yield get_browser


@pytest.fixture(params=DRIVER_EXECUTABLES)
def page(get_browser, request):
    driver, errors = get_browser(request.param)
    errors.clear()
    yield Reader(driver)
    # Only Chromium's log has violations of the content security policy and failed requests.
    log_entries = driver.get_log("browser") if request.param == "chromium" else []
    assert (errors, log_entries) == ([], [])
