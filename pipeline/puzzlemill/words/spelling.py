"""A language's rules for case and accents. `wordle_helper` starts here, so nothing heavy is imported."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

lazy from wordfreq import get_frequency_dict

from puzzlemill.words.alphabet import PLAIN_FORM, Alphabet, in_syllables, is_word, plain_letters

# Languages that fold accents by default, with the letters that they keep. All others keep every letter.
FOLDING_PRESETS = {
    **dict.fromkeys(("ar", "el", "en", "fa", "fr", "he", "id", "it", "ms", "nl", "pt"), ""),
    **{"ca": "ç", "de": "äöü", "es": "ñ", "fil": "ñ", "ru": "й"},
}
# Code points that look like a language's own letter, and are typed for it on a neighbour's keyboard.
_SAME_LETTER = {
    language: dict(zip(typed, meant, strict=True))
    for languages, typed, meant in (
        ("ar", "\u06a9\u06cc", "\u0643\u064a"),  # Persian kaf and yeh
        ("fa ckb", "\u0643\u064a\u0649", "\u06a9\u06cc\u06cc"),  # Arabic kaf, yeh and dotless yeh
        ("ur", "\u0643\u064a\u0649\u0647", "\u06a9\u06cc\u06cc\u06c1"),  # and heh
        ("ps", "\u0643", "\u06a9"),
        ("ro", "şţ", "șț"),
        ("tr tk ku", "ș", "ş"),
        ("az", "ș\u01dd", "ş\u0259"),  # a turned e for the schwa
        ("bs hr sr vi", "ð", "đ"),  # their capitals look the same
        ("fo is", "đ", "ð"),
        ("be uk", "i", "\u0456"),  # a Latin i among Cyrillic letters
        ("os", "æ", "\u04d5"),
        ("cv", "ăĕçÿ", "\u04d1\u04d7\u04ab\u04f3"),
    )
    for language in languages.split()
}
# Shapes of a letter with code points of their own: µ, ſ, Greek symbols, ﬁ, joined Arabic, wide Latin.
_SHAPES = "µſϐϑϕϖϰϱϵ\ufb00-\ufdf9\ufe80-\ufefc\uff21-\uff3a\uff41-\uff5a"
_NARROW_KANA = "\uff66-\uff9f"
_APOSTROPHES = dict.fromkeys("’‘ʼ´", "'")
_FINAL_FORM = {plain: final for final, plain in PLAIN_FORM.items()}
# What may follow a word's last letter: accents, vowel points and the geresh.
_MARKS = "[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7'׳״]*"
_FOLDED_BY_CUSTOM = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_SCRIPTS = {"el": ("GREEK",), "ru": ("CYRILLIC",), "ar": ("ARABIC",), "fa": ("ARABIC",), "he": ("HEBREW",)}
# In other scripts a mark makes a different letter or syllable, so it is never folded.
_EVERY_SCRIPT = ("LATIN", "GREEK", "CYRILLIC", "ARABIC", "HEBREW")
# The Arabic tatweel, U+0640, only stretches the line between two letters.
_INVISIBLE = dict.fromkeys("\u00ad\u0640\u200b\u200e\u200f\u2060\ufeff", "")


def base_language(language: str) -> str:
    return language.replace("_", "-").split("-")[0].lower()


def _spelt_finally(found: re.Match[str]) -> str:
    last = found[0]
    if last == "פ":
        # Loanwords keep the usual form for their P, as in סירופ, and only their use tells them.
        stem = re.split(r"[\s,]", found.string[: found.start()])[-1]
        uses = get_frequency_dict("he")
        if uses.get(stem + last, 0) > uses.get(stem + _FINAL_FORM[last], 0):
            return last
    return _FINAL_FORM[last]


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each letter when it is first met."""

    def __init__(self, scripts: tuple[str, ...], fixed: Mapping[str, str]) -> None:
        super().__init__({ord(letter): spelled for letter, spelled in fixed.items()})
        self._scripts = ("COMBINING", *scripts) if scripts else ()

    def __missing__(self, point: int) -> str:
        letter = chr(point)
        name = unicodedata.name(letter, "")
        if name.startswith(self._scripts) and not name.startswith("ARABIC LETTER"):
            bare = "".join(c for c in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(c))
            letter = _FOLDED_BY_CUSTOM.get(bare, bare)
        self[point] = letter
        return letter


class Spelling:
    """Gives all ways to type a word one form: lower case, composed, folded, and with its final letter."""

    def __init__(
        self,
        language: str = "en",
        accents: str | None = None,
        keep_letters: str = "",
        replace: Mapping[str, str] | None = None,
        alphabet: Sequence[str] | None = None,
    ) -> None:
        self.language = base_language(language)
        self._shapes = f"[{_SHAPES}{_NARROW_KANA if self.language == 'ja' else ''}]"
        self._dotless_i = self.language in ("az", "tr")
        scripts: tuple[str, ...] = ()
        if accents is None and self.language in FOLDING_PRESETS:
            scripts = _SCRIPTS.get(self.language, ("LATIN",))
            keep_letters += FOLDING_PRESETS[self.language]
        elif accents == "fold" or (accents is None and keep_letters):
            scripts = _EVERY_SCRIPT
        listed = [] if isinstance(alphabet, str) else list(map(self.lower, alphabet or ()))
        # A declared tile keeps its accents, but a ligature such as ĳ stands for its letters.
        ligatures = {c: unicodedata.normalize("NFKC", c) for c in "ĳǆǉǌ" if listed}
        keep_letters += "".join(c for c in "".join(listed) if is_word(f"a{c}") and c not in ligatures)
        finals = "".join(PLAIN_FORM) if self.language == "he" else "ς"
        finals = "".join(final for final in finals if final not in {*keep_letters, *(replace or ())})
        fixed = {**_INVISIBLE, **ligatures, **_SAME_LETTER.get(self.language, {})}
        fixed |= {final: PLAIN_FORM[final] for final in finals}
        if re.search("['’]", "".join(listed)):
            fixed |= _APOSTROPHES
        fixed |= {letter: letter for letter in self.lower(keep_letters)}
        fixed |= {self.lower(letter): self.lower(spelled) for letter, spelled in (replace or {}).items()}
        self._folding = _Folding(scripts, fixed)
        # Letters that the settings or the language's rules expect to meet.
        self.named_letters = frozenset(self.lower("".join([*fixed, *listed])))
        # Whether lower case is all that a word in ASCII needs.
        self.ascii_is_plain = not self._dotless_i and not any(map(str.isascii, replace or ()))
        tiles = tuple(sorted({tile.translate(self._folding) for tile in listed} - {""}))
        self.alphabet = Alphabet(alphabet if isinstance(alphabet, str) else tiles, finals)
        plain = "".join(PLAIN_FORM[final] for final in finals)
        self._plain_forms = frozenset(plain)
        self._last_letter = rf"(?<=\S)[{plain}](?!{_MARKS}\w)"

    def lower(self, text: str) -> str:
        """With each letter in its plain shape, and its accents."""
        text = re.sub(self._shapes, lambda shape: unicodedata.normalize("NFKC", shape[0]), text)
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        return unicodedata.normalize("NFC", (text.replace("I", "ı") if self._dotless_i else text).lower())

    def normalise(self, text: str) -> str:
        if self.ascii_is_plain and text.isascii():
            return text.lower()
        text = self.lower(text).translate(self._folding)
        if not self._plain_forms.isdisjoint(text):
            text = re.sub(self._last_letter, _spelt_finally, text)
        return in_syllables(text) if self.alphabet.declared == "code_points" else text

    def on_board(self, text: str) -> str:
        """A Letter Boxed board has each letter once, so no word that is played on it has a final form."""
        if self.ascii_is_plain and text.isascii():
            return text.lower()
        return plain_letters(self.lower(text).translate(self._folding))

    def is_word(self, written: str) -> bool:
        return written.isalpha() or self.alphabet.is_word(self.normalise(written))

    def normalise_all(self, texts: Iterable[str]) -> list[str]:
        if not self.ascii_is_plain:
            return [self.normalise(text) for text in texts]
        return [text.lower() if text.isascii() else self.normalise(text) for text in texts]

    def upper(self, word: str) -> str:
        """Capitals that `normalise` turns back into the same word."""
        word = word.replace("i", "İ") if self._dotless_i else word
        return unicodedata.normalize("NFC", word.replace("ß", "ẞ").upper())
