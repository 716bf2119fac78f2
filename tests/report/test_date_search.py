"""Finding a day by its date."""

import datetime

from tests.made_up import MadeUp
from tests.report.samples import EVEN, GUESSES

PAST_ANSWERS = {
    "2025-03-14": "wound",
    "2026-11-12": "found",
    "2026-12-10": "loris",
    "2026-12-11": "bound",
    "2026-12-25": "wound",
}
UNAMBIGUOUS_FORMS = [
    "2026-12-11",
    "2026/12/11",
    "20261211",
    "2026-12-11T06:00:00Z",
    "Friday, December 11, 2026",
    "Fri 11 Dec 2026",
    "fri. 12/11/26",
    "the 11th of December",
    "Dec 11th '26",
    "11-Dec-26",
    "11DEC2026",
    "yesterday",
]
EXPECTED_ANSWERS = dict.fromkeys(UNAMBIGUOUS_FORMS, ("bound",)) | {
    "12/11/26": ("bound", "found"),
    "11. 12. 2026": ("bound", "found"),
    "March 14": ("wound",),
    "December": ("bound", "loris"),
    "bou 2026": ("bound",),
    "Thursday, December 11, 2026": (),
    "March 25": (),
    "12/11/25": (),
    "12/25/26": (),  # hidden on 12 December
}


def test_every_view_of_days_finds_a_date_in_any_usual_form(page, tmp_path):
    days = [
        {"date": datetime.date.fromisoformat(date), "answer": answer, "probability": 0.1}
        | {"guesses": [answer], "turns": 1, "solved": True}
        for date, answer in PAST_ANSWERS.items()
    ]
    difficulty = [
        {"word": word, "human_guesses": 5.25, "human_loss": 0.1, "percentile": 99.0, "scale_checked": True}
        for word in ("loris", *EVEN)
    ]
    tables = {"past_answers": days, "backtest": days[:-1], "difficulty": difficulty}
    (made := MadeUp(tmp_path)).game("g", GUESSES, EVEN, tables)
    report = made.report()
    search = """return arguments[0].map((text) => {
        Object.assign(document.getElementById("find"), {value: text}).dispatchEvent(new Event("input"));
        return [...document.querySelectorAll("tbody .word")].map((word) => word.textContent.toLowerCase());
    })"""
    with page.fix_clock("2026-12-12T09:00"):
        for view in ("backtest", "answers"):
            page.open(report, game="g", view=view)
            results = [tuple(sorted(words)) for words in page.run(search, list(EXPECTED_ANSWERS))]
            assert dict(zip(EXPECTED_ANSWERS, results, strict=True)) == EXPECTED_ANSWERS
        assert page.text("#missing").endswith("The past answers run from 2025-03-14 to 2026-12-11.")
        page.open(report, game="g", view="answers", find="LORIS")
        assert page.rows()[0][:3] == ["LORIS used 2026-12-10", "0%", "5.25"]
    with page.fix_clock("2026-12-26T09:00"):
        page.open(report, game="g", view="answers", order="latest")
        assert page.rows()[0][0] == "WOUND used 2025-03-14 and 2026-12-25"
