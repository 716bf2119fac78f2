"""Proper names. Many are common words as well, like ROSA and STEIN, and those are not marked."""

from collections.abc import Iterable
from importlib import import_module

import polars as pl
from faker.config import AVAILABLE_LOCALES
from spellchecker import SpellChecker

from puzzlemill.words.marks.coverage import name_locales
from puzzlemill.words.marks.english import english_stems
from puzzlemill.words.marks.keys import is_listed
from puzzlemill.words.sources.packaged import packaged_entries
from puzzlemill.words.spelling import Spelling

_PLACES = ("cities", "city_names", "countries", "departments", "estados", "provinces", "regions", "states")
# How much more often English writes a word, in Zipf units. A name is not much rarer there, as PEDRO is not,
# where an everyday word that is also a name is far rarer: SALUD, MUNDO.
_NAME, _EVERYDAY = -2.2, 4.3
# A word that is commoner there comes from titles and brands; if far commoner, even with a plural: COURT.
_FOREIGN, _ENGLISH = 0.5, 1.3
# A word that is about as common there, and is no ordinary English word, belongs to no language: HTTPS.
_SHARED = -0.5
# No place is written this often. Lists of countries have MUNDO.
_PLACE = 5.7
# Two lexicons seldom both lack a word this common, unless it is a name or an abbreviation.
_COMMON = 3.0


def _faker_lists(locales: Iterable[str], provider: str, *lists: str) -> list[str]:
    names = []
    for locale in locales:
        try:
            listing = import_module(f"faker.providers.{provider}.{locale}").Provider
        except ModuleNotFoundError:
            continue
        for name in lists:
            # Some are properties, which only join the other lists. An entry may be a row: ("BA", "Bahia").
            if isinstance(entries := getattr(listing, name, None), tuple | list | dict):
                names += [entry[-1] if isinstance(entry, tuple | list) else entry for entry in entries]
    return [name for name in names if isinstance(name, str)]


def _is_misspelt(spelling: Spelling) -> pl.Expr:
    if spelling.language not in SpellChecker.languages():
        return pl.lit(False)
    return ~is_listed(packaged_entries("pyspellchecker", spelling.language), spelling)


def given_names(locales: Iterable[str]) -> list[str]:
    return _faker_lists(locales, "person", "first_names", "first_names_female", "first_names_male")


def is_name(spelling: Spelling) -> pl.Expr:
    """Of a `key` with its `zipf` and `lead_of_english`, and what marking.py has gathered from the lexicon."""
    language, zipf, inflects = spelling.language, pl.col("zipf"), pl.col("inflects")
    locales = name_locales(language)
    is_place = is_listed(_faker_lists(locales, "address", *_PLACES), spelling) & (zipf < _PLACE)
    family = _faker_lists(locales, "person", "last_names", "last_names_male")
    # Given names cross borders, and one country's list holds only its commonest.
    is_given = is_listed(given_names(AVAILABLE_LOCALES), spelling)
    capitalised, common = english_stems()
    is_named = is_place | is_given | is_listed([*family, *capitalised], spelling)
    lead = pl.col("lead_of_english")
    is_foreign, is_english = lead > _FOREIGN, lead > _ENGLISH
    is_shared = (zipf > 0) & (lead > _SHARED) & ~is_listed(pl.concat([common, common + "s"]), spelling)
    is_name_in_english = is_shared & is_listed(capitalised, spelling)

    is_no_word = pl.col("is_known") | is_shared | ((zipf >= _COMMON) & _is_misspelt(spelling))
    is_only_name = ~pl.col("is_common") & (is_named | is_foreign | is_no_word)
    if language == "de":
        # The tagger has vouched for WINTER and UNION, which are names abroad, but also for SCOTT.
        is_imported = is_name_in_english & (zipf < _EVERYDAY)
        is_native = is_place | is_listed(given_names(locales), spelling)
        return ~inflects & (is_only_name | is_native | is_imported | is_english)
    travels = (lead > _NAME) & (is_named | pl.col("has_capital"))
    is_mostly_name = is_place | is_foreign | ((zipf > 0) & (travels | (is_named & (zipf < _EVERYDAY))))
    return is_english | (is_name_in_english & is_given) | (~inflects & (is_only_name | is_mostly_name))
