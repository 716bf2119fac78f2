"""How a word falls into tiles. `wordle_helper` starts here, so nothing heavy is imported."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

lazy import regex

# Letters that change their shape at the end of a word, and stay the same tile.
PLAIN_FORM = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))
_SYLLABLES = "[\u1100-\u11ff가-힣]+"
# A consonant, a vowel and, unless it begins the next syllable, a closing consonant.
_SYLLABLE_IN_JAMO = "([ㄱㄲㄴㄷ-ㄹㅁ-ㅃㅅ-ㅎ])([ㅏ-ㅣ])([ㄱ-ㄷㄹ-ㅂㅄ-ㅈㅊ-ㅎ](?![ㅏ-ㅣ]))?"


def is_word(text: str) -> bool:
    """Whether it has nothing but letters and their marks."""
    return text.isalpha() or (text[:1].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in text))


def plain_letters(text: str, finals: str = "".join(PLAIN_FORM)) -> str:
    """With each of these final letters in its usual form."""
    if not text.isascii():
        for final in finals:
            text = text.replace(final, PLAIN_FORM[final])
    return text


@cache
def _jamo_as(jamo: str, role: str) -> str:
    """Unicode has a jamo once for each place in a syllable, and once as the letter that people type."""
    try:
        return unicodedata.lookup(f"HANGUL {role} {unicodedata.name(jamo).split(maxsplit=2)[2]}")
    except KeyError:
        return jamo


def _in_jamo(text: str) -> str:
    def jamo_of(found: re.Match[str]) -> str:
        return "".join(_jamo_as(jamo, "LETTER") for jamo in unicodedata.normalize("NFD", found[0]))

    return re.sub(_SYLLABLES, jamo_of, text)


def in_syllables(text: str) -> str:
    """Korean as it is written, also where it was typed a jamo at a time."""

    def syllable(found: re.Match[str]) -> str:
        parts = zip(found.groups(), ("CHOSEONG", "JUNGSEONG", "JONGSEONG"), strict=True)
        return unicodedata.normalize("NFC", "".join(_jamo_as(jamo, role) for jamo, role in parts if jamo))

    return re.sub(_SYLLABLE_IN_JAMO, syllable, _in_jamo(text))


@cache
def _tile_finder(declared: tuple[str, ...] | str) -> Callable[[str], list[str]]:
    if declared == "code_points":
        return lambda word: list(_in_jamo(word))
    if declared == "graphemes":
        return regex.compile(r"\X").findall  # type: ignore[no-any-return]
    longest_first = sorted(declared, key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, longest_first), "."]), re.DOTALL).findall


class Alphabet(NamedTuple):
    """Words stay text, as they are spelt, and this alone knows their tiles. By default a letter is a tile."""

    declared: tuple[str, ...] | str = ()  # tiles, `graphemes` or `code_points`
    finals: str = "ς"

    def tiles(self, word: str) -> Sequence[str]:
        """As the game compares them."""
        word = plain_letters(word, self.finals)
        return _tile_finder(self.declared)(word) if self.declared else word

    def tiles_of_each(self, words: Sequence[str]) -> Sequence[Sequence[str]]:
        """Most lists are their own tiles, which one pass shows."""
        text = "".join(words)
        is_plain = not self.declared and text == plain_letters(text, self.finals)
        return words if is_plain else [self.tiles(word) for word in words]

    def shown(self, word: str) -> list[str]:
        """The tiles as the word spells them."""
        tiles = list(self.tiles(word))
        if word == plain_letters(word, self.finals):
            return tiles
        letters = iter(_in_jamo(word) if self.declared == "code_points" else word)
        return ["".join(next(letters) for _ in tile) for tile in tiles]

    def length(self, word: str) -> int:
        return len(self.tiles(word) if self.declared else word)

    def is_word(self, text: str) -> bool:
        """Whether it has nothing but letters and declared tiles."""
        if isinstance(self.declared, str) or not self.declared:
            return is_word(text)
        return is_word("".join("a" if tile in self.declared else tile for tile in self.tiles(text)))


LETTERS = Alphabet()
