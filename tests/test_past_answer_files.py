"""One bad past answer costs one entry. Each error's advice is followed to show that it works."""

import json
from datetime import date

import pytest

from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.answers.past_files import load_past_answers
from puzzlemill.wordle.answers.settings import PastAnswers
from puzzlemill.words.spelling import Spelling
from tests.permissions import deny_access
from tests.test_game_logs import write

ANSWERS = [("forty", date(2024, 3, 1)), ("urban", date(2024, 3, 2))]
DAILY = {f"{day}/wordle.json": {"solution": word, "print_date": str(day)} for word, day in ANSWERS}


@pytest.fixture
def load(tmp_path):
    """Takes a file's text or a directory's files, and returns the answers and the warnings."""

    def load_answers(content, **keys):
        is_directory = isinstance(content, dict)
        write(tmp_path, content if is_directory else {"past": content})
        past = PastAnswers(file=tmp_path if is_directory else tmp_path / "past", **keys)
        with capture_diagnostics() as diagnostics:
            answers = load_past_answers(past, Spelling())
        return answers, [each.message for each in diagnostics if each.level == "warning"]

    return load_answers


@pytest.mark.parametrize(
    "text",
    [
        "id,year,month,date,players,answer\n986,2024,3,1,500,forty\n987,2024,3,2,480,urban",
        "Day,Month,Year,Word\n1,March,2024,forty\n2,March,2024,urban",
        "date,players,problem #,answer\nMar. 1,500,986,FORTY\nMar. 2,480,987,URBAN",
        "Mar 1,986,forty\nMar 2,987,urban",
        "month,day,n,word\n3,1,986,forty\n3,2,987,urban",
        "year,month,day,word\n24,3,1,forty\n24,3,2,urban",
        "date,n,word\n01/03/2024,986,forty\n02/03/2024,987,urban",
        "date;no;word\n1/3;#986;forty\n2/3;#987;urban",
        "---\ntitle: Wordle\n---\nI play, daily.\n\n| Date | Word |\n|:-:|--|\n| 2024-03-01 | **FORTY** |\n"
        "| 2024-03-02 | URBAN |\n\nThat is all.",
        "My answers\nSaved daily\nBy me\nFor fun\ndate,word\n2024-03-01,forty\n2024-03-02,urban",
        'Saved by a script\n{"2024-03-01": "forty", "2024-03-02": "urban"}',
    ],
)
def test_forms(load, text):
    assert load(text) == (ANSWERS, [])


@pytest.mark.parametrize("before", ["today", None])
@pytest.mark.parametrize(
    "row",
    ["Total,1973,", "sum,1973,total", '"Today\nMarch 03, 2024",988,"Show\nSTATE"', "2024-03-03,988,states"],
)
def test_a_bad_row_costs_one_entry(load, row, before):
    answers, [warning] = load(
        f"date,n,word\n2024-03-01,986,forty\n{row}\n2024-03-02,987,urban", before=before
    )
    assert answers == ANSWERS and "past, line 3: " in warning


def test_a_bad_json_line_costs_one_entry(load):
    first, second = map(json.dumps, DAILY.values())
    answers, [warning] = load(f"{first}\ngateway timed out\n{second}")
    assert answers == ANSWERS and "line 2: broken JSON" in warning


@pytest.mark.parametrize("item", ["timed", {"status": "ERROR"}, 503])
@pytest.mark.parametrize("is_map", [False, True])
def test_a_bad_item_of_json_costs_one_entry(load, item, is_map):
    first, second = DAILY.values()
    items = {"2024-03-01": first, "2024-02-29": item, "2024-03-02": second}
    answers, [warning] = load(json.dumps(items if is_map else list(items.values())))
    assert answers == ANSWERS and "past, entry 2: " in warning


def test_a_puzzle_number_must_agree_with_its_date(load):
    answers, [warning] = load("date,n,word\nMar 1,986,forty\nMar 2,987,urban\nMar 3,999,state")
    assert answers == ANSWERS and "line 4: 'Mar 3' is not the date of the row's puzzle number" in warning


@pytest.mark.parametrize("before", ["today", None])
@pytest.mark.parametrize("name", ["2024-03-03.json", "2024-03-03.txt", "log.txt"])
@pytest.mark.parametrize("text", ["gateway timed out", "Error", '{"error": "timed"}', "<p>Retry</p>", "\0"])
def test_a_saved_error_costs_one_entry(load, name, text, before):
    answers, [warning] = load(DAILY | {name: text}, before=before)
    assert answers == ANSWERS and name in warning


def test_a_dated_file_may_serve_games_of_several_lengths(load):
    answers, warnings = load("date,word\n2024-03-01,forty\n2024-03-01,cat\n2024-03-02,dog")
    assert answers == ANSWERS[:1] and len(warnings) == 2


def test_mostly_bad_entries_are_refused(load):
    with pytest.raises(InputError, match=r"line 3: 'n/a' is not a word \(and 1 more"):
        load("date,word\n2024-03-01,forty\n2024-03-02,n/a\n2024-03-03,n/a", column="word")


def test_a_large_unreadable_file_outweighs_a_few_days(load):
    history = "date,word\n" + "01/02/2023,crane\n" * 100
    with pytest.raises(InputError, match="set day_first"):
        load(DAILY | {"history.csv": history})
    assert len(load(DAILY, day_first=True)[0]) == 102


def test_files_that_disagree_need_include(load):
    files = DAILY | {f"{day}/other.json": {"solution": "chile", "date": str(day)} for _, day in ANSWERS}
    with pytest.raises(InputError, match="choose the files with `include:`"):
        load(files)
    assert load(files, include="*/wordle.json") == (ANSWERS, [])


def test_the_advice_for_an_answer_that_looks_like_an_error(load):
    assert "say where with `column:`" in load({"2024-03-01.txt": "forty", "2024-03-02.txt": "error"})[1][0]
    answers, [warning] = load({"2024-03-03.txt": "Retry later"}, column=1)
    assert answers == [ANSWERS[0], ("error", date(2024, 3, 2))] and "2024-03-03.txt" in warning


def test_the_advice_for_a_list_without_dates(load):
    with pytest.raises(InputError, match="set before: null"):
        load("forty\nurban")
    assert load("forty\nurban", before=None) == ([("forty", None), ("urban", None)], [])


def test_an_unsearchable_subdirectory_is_refused(load, tmp_path):
    load(DAILY)
    with deny_access(tmp_path / "2024-03-02", 0o400), pytest.raises(InputError, match="Permission denied"):
        load({})


@pytest.mark.parametrize("keys", [{}, {"column": 2}])
@pytest.mark.parametrize(
    ("separator", "message"), [(" ", "timed out"), (" ", "Error: timed out"), (",", "error,timeout")]
)
def test_an_error_message_in_a_row_costs_one_entry(load, separator, message, keys):
    rows = [("2024-03-01", "forty"), ("2024-03-02", "urban"), ("2024-03-03", message)]
    answers, [warning] = load("\n".join(map(separator.join, rows)), **keys)
    assert answers == ANSWERS and "past, line 3" in warning


def test_a_label_on_every_row_is_no_answer(load):
    assert load("Wordle 986 - March 1, 2024 - FORTY\nWordle 987 - March 2, 2024 - URBAN") == (ANSWERS, [])


def test_an_error_message_in_place_of_several_cells_is_reported(load):
    answers, [warning] = load("2024-03-01 986 forty\n2024-03-02 987 urban\n2024-03-03 fetch error")
    assert answers == ANSWERS and "line 3: there is no answer" in warning


@pytest.mark.parametrize(
    ("last_rows", "expected"),
    [
        ({"a.csv": "2024-03-03,vivid?"}, "a.csv, line 4: the answer is not a word"),
        ({"a.csv": "2024-03-04,vividd"}, "a.csv, line 4: the answer has 6 letters"),
        ({"a.csv": ",vivid"}, "1 without a date, like the one after that of 2024-03-02"),
        ({"a.csv": "2024-03-03,vivid", "b.csv": "2024-03-03,crane"}, "different answers for 2024-03-03"),
    ],
)
def test_a_warning_quotes_no_unplayed_answer(load, last_rows, expected):
    past_rows = "date,answer\n2024-03-01,forty\n2024-03-02,urban\n"
    files = {name: past_rows + row for name, row in last_rows.items()}
    _, warnings = load(files, before=date(2024, 3, 3))
    assert expected in warnings[0] and "vivid" not in str(warnings)
