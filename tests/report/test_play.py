"""The report's help with a game in hand."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.report.samples import OUND


def test_the_tree_is_played_by_setting_tiles(page, report):
    page.open(report, game="proven", view="play")
    assert page.text("#turn") == "Guess 1 of 6. Play FHMPW. 7 answers are left."
    page.one("#tile-0").click()
    assert "No answer that is left gives these colours" in page.text()
    page.one("#tile-0").send_keys(Keys.SPACE)
    assert page.focus() == "tile-0"
    # Firefox updates its accessibility tree asynchronously.
    WebDriverWait(page.driver, 20, 0.05).until(lambda _: page.one("#tile-0").accessible_name == "f, green")
    page.one("#enter").send_keys(Keys.ENTER)
    assert page.text("#turn") == "Guess 2 of 6. Play FOUND, the only answer left."
    page.driver.switch_to.active_element.send_keys(Keys.ENTER)
    assert (page.text("#turn"), page.focus()) == ("Won FOUND on guess 2 of 6.", "enter")
    page.driver.refresh()
    assert page.text("#turn").startswith("Won FOUND")
    page.one("#restart").click()
    assert page.text("#turn").startswith("Guess 1 of 6")


def test_a_game_is_played_from_any_word(page, report):
    page.open(report, game="proven", view="play")
    assert page.text("#source") == "From the stored tree of optimal play."
    page.enter("ADIEU", "01001")
    assert page.text("#turn") == "Guess 2 of 6. Play FHMPW. 7 answers are left."
    assert page.text("#source") == (
        "quick estimate by this page. For the exact best guess: puzzlemill suggest adieu:01001 --game=proven"
    )
    assert page.rows() == [[word.upper(), "14%"] for word in OUND]
    page.follow("Rankings")
    page.follow("Play")
    assert page.text("#turn").startswith("Guess 2 of 6")
    page.press("ROUND")
    assert page.text("#turn").startswith("Won ROUND on guess")
    page.open(report, game="hard", view="play", played="salet:00000")
    assert page.text("#source").startswith("From the stored tree of greedy play. For the exact best guess")


@pytest.mark.parametrize(
    ("place", "part", "said"),
    [
        ({"played": "found:02222"}, "#turn", "Play BOUND. 6 answers are left, and it is one of them."),
        ({"played": "found:02222", "guess": "fhmpw"}, "#hint", "FHMPW is not legal here in hard mode."),
        ({"guess": "zzzzz"}, "#hint", "ZZZZZ is not among this page's legal guesses."),
        ({"guess": "sal"}, "#hint", "“sal” has 3 letters, and a guess has 5."),
        ({"played": "bound:00000 fhmpw:00000"}, "#source", "No listed answer fits, so every legal guess"),
        ({"played": "found:22220"}, "#turn", "Guess 2 of 6. No word fits these colours."),
        ({"played": "found:22220"}, "#source", "To find the clues at fault: puzzlemill suggest found:22220"),
        ({"played": "a'$(b:00000"}, ".command", "suggest 'a'\\''$(b:00000' --game=hard"),
    ],
)
def test_what_play_says_off_its_trees(page, report, place, part, said):
    page.open(report, game="hard", view="play", **place)
    assert said in page.text(part)


@pytest.mark.parametrize(("control", "turn"), [("#reply-02222", 4), ("#enter", 4), ("#undo", 2)])
def test_a_double_click_is_one_move(page, report, control, turn):
    page.open(report, game="hard", view="play", played="bound:02222 found:02222")
    # Keeps the control under the pointer, as it is wherever the rows above it do not grow.
    page.run("document.head.append(Object.assign(document.createElement('style'), {id: 'flat'}))")
    page.run("document.getElementById('flat').textContent = '.played { height: 300px }'")
    ActionChains(page.driver, duration=0).double_click(page.one(control)).perform()
    page.run("document.getElementById('flat').remove()")
    assert page.text("#turn").startswith(f"Guess {turn} of 6")


def test_menus_and_trees_agree_after_back(page, report, tmp_path):
    def shown():
        return page.menu("tree").first_selected_option.text, page.text("#turn .word")

    page.open(report, game="hard", view="play")
    page.menu("tree").select_by_visible_text("SALET, greedy play")
    (tmp_path / "elsewhere.html").write_text("<!doctype html><link rel=icon href=data:,>")
    page.open(tmp_path / "elsewhere.html")
    page.driver.back()
    assert shown() == ("SALET, greedy play", "SALET")
    page.driver.back()
    assert shown() == ("BOUND, greedy play", "BOUND")


def test_a_stale_link_says_so(page, report):
    page.open(report, game="gone", view="play")
    assert "What this link names is not in the report." in page.text()
    page.open(
        report, game="hard", view="play", strategy="greedy", opener="adieu", played="bound:022 x", page="x"
    )
    assert "is not in the page" in page.text()
    assert page.text("#turn").startswith("Guess 1 of 6")


def test_a_followed_answer_comes_into_view(page, report):
    with page.window(320, 400):
        page.open(report, game="hard", view="play", strategy="greedy", opener="salet")
        page.press("WOUND")
        assert page.top("nav") < page.top("#turn") < 400


def test_undo_returns_the_word_and_its_colours_for_correction(page, report):
    page.open(report, game="proven", view="play", played="salet:00000 adieu:01002")
    page.one("#undo").click()
    assert page.one("#guess").get_property("value") == "adieu"
    assert page.get_tile_patterns(".played .tiles") == ["00000", "01002"]
    page.one("#tile-4").click()
    page.one("#tile-4").click()
    page.one("#enter").click()
    assert page.get_tile_patterns(".played .rows .tiles") == ["00000", "01001"]
    assert page.text("#turn") == "Guess 3 of 6. Play FHMPW. 7 answers are left."


def test_an_entered_tile_is_corrected_without_losing_later_rows(page, report):
    page.open(report, game="proven", view="play", played="bound:12222 found:02222")
    assert page.text("#turn").endswith("No word fits these colours.")
    top = page.top("#clue-0-0")
    page.one("#clue-0-0").click()
    assert (page.text("#turn"), page.top("#clue-0-0")) == ("Won BOUND on guess 1 of 6.", top)
    page.one("#clue-0-0").click()
    assert page.get_tile_patterns(".played .rows .tiles") == ["02222", "02222"]
    assert (len(page.rows()), page.focus()) == (5, "clue-0-0")


def test_the_enter_key_enters_only_a_legal_guess(page, report):
    page.open(report, game="proven", view="play")
    for text, hint in {"12345": "“1” is not a letter.", "sal": "has 3 letters", "zzzzz": "not among"}.items():
        page.one("#guess").send_keys(text, Keys.ENTER)
        assert page.text("#turn").startswith("Guess 1 of 6") and hint in page.text("#hint")
        assert page.one("#enter").get_attribute("aria-disabled") == (None if text == "zzzzz" else "true")
        page.one("#guess").send_keys(Keys.BACKSPACE * len(text))
    page.one("#guess").send_keys("Salet", Keys.ENTER)
    assert page.text("#turn").startswith("Guess 2 of 6") and page.texts(".played .rows .tiles") == ["SALET"]
    assert (page.focus(), page.one("#guess").get_property("value")) == ("guess", "")


def test_a_game_survives_a_reload_on_another_tab(page, report):
    page.open(report, game="weighted", view="play", played="adieu:01001")
    page.follow("Rankings")
    page.driver.refresh()
    page.follow("Play")
    assert page.texts(".played .rows .tiles") == ["ADIEU"]
