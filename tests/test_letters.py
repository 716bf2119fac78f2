from pathlib import Path

import pytest
import wordfreq

from puzzlemill.contract.errors import InputError
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.letters import check_letters
from puzzlemill.words.settings import DictionarySettings
from puzzlemill.words.spelling import Spelling

CODE_PAGES = {
    "cp1250": "cs hu pl sk sl",
    "iso8859-2": "cs pl",
    "cp1251": "bg ru uk",
    "koi8-r": "ru",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar",
    "cp1257": "lt lv",
    "iso8859-16": "ro",
    "mac-roman": "de es fi fr sv",
    "cp850": "de es fr pt",
}


@pytest.mark.parametrize(
    ("code_page", "language"), [(page, code) for page, codes in CODE_PAGES.items() for code in codes.split()]
)
def test_common_words_pass_only_in_their_own_code_page(code_page, language):
    saved = " ".join(wordfreq.top_n_list(language, 1000, "small")).encode(code_page, "ignore")
    check_letters(saved.decode(code_page).split(), Spelling(language), "list.txt")
    for misread in ("cp1252", "latin-1"):
        with pytest.raises(InputError, match=r"list\.txt: .* `encoding:`"):
            check_letters(saved.decode(misread, "ignore").split(" "), Spelling(language), "list.txt")


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("café naïve crane", {}),
        ("время końce", {}),
        ("Café Señor Straße", {"language": "de"}),
        ("końce café video", {"language": "pl"}),
        ("škola школа", {"language": "sr"}),
        ("كتاب يار", {"language": "fa"}),
        ("þorn crane", {"keep_letters": "þ"}),
        ("þorn crane", {"replace": {"þ": "th"}}),
        ("þorn crane", {"alphabet": ["þ"]}),
        ("똠얌꿍 사람", {"language": "ko", "alphabet": "code_points"}),
        ("ñoldo þúlë", {"language": "qya"}),
    ],
)
def test_loanwords_other_scripts_and_declared_letters_pass(words, settings):
    check_letters(words.split(), Spelling(**settings), "list.txt")


def test_an_entry_that_is_no_word_is_not_held_against_the_list():
    check_letters(["crane", "14 µm", "20°C"], Spelling(), "list.txt")


@pytest.mark.parametrize(
    ("words", "language"),
    [("domek koñce", "pl"), ("domek bia³y", "pl"), ("âðåìÿ", "en"), ("crane", "ru"), ("λόγος", "ru")],
)
def test_a_short_list_in_other_letters_is_refused(words, language):
    with pytest.raises(InputError, match=words.split()[-1]):
        check_letters(words.split(), Spelling(language), "list.txt")


@pytest.mark.parametrize(("name", "language"), [("american-english", "en"), ("french", "fr")])
def test_debians_lists_pass(name, language):
    if not (path := Path("/usr/share/dict") / name).exists():
        pytest.skip(f"needs {path}")
    check_letters(path.read_text("utf-8").split(), Spelling(language), name)


@pytest.mark.parametrize(
    ("language", "word", "variants"),
    [
        ("fa", "\u06a9\u06cc\u0641", ["\u0643\u064a\u0641", "\u06a9\u0649\u0641", "\ufb90\ufbff\ufed2"]),
        ("ar", "\u0643\u064a\u0641", ["\u06a9\u06cc\u0641", "\u0643\u0640\u064a\u0641"]),
        ("ur", "\u06c1\u06cc\u06ba", ["\u0647\u064a\u06ba"]),
        ("uk", "л\u0456с", ["лiс", "ЛIС"]),
        ("ro", "țară", ["ţară"]),
        ("tr", "şey", ["șey"]),
        ("az", "əl", ["\u01ddl"]),
        ("hr", "đak", ["\u00d0ak"]),
        ("el", "\u03bcε", ["\u00b5ε"]),
        ("fi", "fiksu", ["\ufb01ksu", "ＦＩＫＳＵ"]),
        ("ja", "ガス", ["ｶﾞｽ"]),
    ],
)
@pytest.mark.parametrize("accents", [None, "keep"])
def test_code_points_for_one_letter_are_one_letter(language, word, variants, accents):
    assert set(Spelling(language, accents).normalise_all([word, *variants])) == {word}


def test_no_persian_word_appears_twice():
    settings = DictionarySettings(language="fa", sources=[{"wordfreq": {"top": 5000}}])
    assert not build_dictionary(settings).frame["word"].str.contains("[\u0643\u064a\u0649]").any()
