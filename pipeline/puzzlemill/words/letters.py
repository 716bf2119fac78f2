"""Whether a list is in its language's letters. One that was read in the wrong code page is not."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

lazy from gflanguages import LanguageProto, parse, text_format

from puzzlemill.contract.errors import InputError
from puzzlemill.words.spelling import Spelling

_ASCII = frozenset(map(chr, range(128)))
# What the bytes of any other code page turn into, when no `encoding:` is given.
_WESTERN = frozenset(bytes(range(256)).decode("cp1252", "ignore") + bytes(range(256)).decode("latin-1"))
# Letters, and the signs that stand in their place in `bia³y` and `¿aba`.
_SIGNS = frozenset(c for c in _WESTERN if unicodedata.category(c).startswith(("No", "S", "Cc", "Po", "Ps")))
# Scripts with thousands of letters, of which a language lists only the commonest.
_OPEN_SCRIPTS = ("CJK", "HANGUL")
# Misread as a capital, even a language's own letter gives itself away: Finnish `pŠivŠ`.
_CAPITAL_WITHIN = re.compile("[a-z][À-ÖØ-ÞŠŒŽŸ]")
_NO_WORD = re.compile("[0-9 ]")


class Letters(NamedTuple):
    own: frozenset[str]
    borrowed: frozenset[str]  # those of its loanwords and names


@cache
def letters_of(language: str) -> Letters:
    """In all of its scripts. Empty for an unknown language."""
    # gflanguages' own loader parses all 1,700 languages, which takes seconds.
    described = [
        text_format.Parse(file.read_text("utf-8"), LanguageProto()).exemplar_chars
        for file in (files("gflanguages.data") / "languages").iterdir()
        if file.name.startswith(f"{language}_")
    ]
    return Letters(
        frozenset(parse(" ".join(script.base for script in described).lower())),
        frozenset(parse(" ".join(script.auxiliary for script in described).lower())),
    )


def _foreign_letters(used: set[str], spelling: Spelling) -> set[str]:
    own, borrowed = letters_of(spelling.language)
    # Slovene borrows è, which is also its č misread. Only a list that has a č, or the like, is clear of that.
    known = own | spelling.named_letters | (borrowed if own <= _WESTERN or not used <= _WESTERN else set())
    if spelling.language == "en":
        # English is also the language of a list that names none, so only what may be misread counts.
        used, known = used & _WESTERN, known | borrowed
    names = {unicodedata.name(letter, "") for letter in own}
    open_scripts = tuple(script for script in _OPEN_SCRIPTS if any(name.startswith(script) for name in names))
    return {
        letter
        for letter in used - _ASCII
        if (letter.isalpha() or letter in _SIGNS)
        and not {*spelling.lower(letter)} <= known | _ASCII
        and not unicodedata.name(letter, "").startswith(open_scripts)
    }


def check_letters(entries: Sequence[str], spelling: Spelling, where: str) -> None:
    """`entries` are as they were written, since folding would hide a misread letter."""
    text = unicodedata.normalize("NFC", "\n".join(entries))
    if (spelling.language == "en" and text.isascii()) or not (own := letters_of(spelling.language).own):
        return
    words = [line for line in text.split("\n") if any(map(str.isalpha, line)) and not _NO_WORD.search(line)]
    used = set("".join(words))
    foreign = _foreign_letters(used, spelling)
    wrong = [word for word in words if not foreign.isdisjoint(word) or _CAPITAL_WITHIN.search(word)]
    # A letter beyond Windows-1252 shows that the list was not read as that, so more may be loanwords.
    if len(wrong) <= len(words) * (0.02 if used <= _WESTERN else 0.1):
        is_latin = not _ASCII.isdisjoint(own | spelling.named_letters)
        wrong = [] if is_latin else [word for word in words if word.isascii()]
        if 2 * len(wrong) <= len(words):
            return
    raise InputError(
        f"{where}: {len(wrong):,} of {len(words):,} words, like {', '.join(map(repr, wrong[:3]))}, are not "
        f"in the letters of the language {spelling.language!r}. If they are garbled, name the file's code "
        "page with `encoding:`, such as cp1250 or cp1251. If they are right, correct `language:`, "
        "or list their letters in `alphabet:`"
    )
