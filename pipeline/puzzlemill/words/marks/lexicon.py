"""What simplemma's lexicon, weighed by wordfreq, says of each word."""

import polars as pl
from simplemma.strategies import DefaultDictionaryFactory

from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.marks.coverage import name_locales
from puzzlemill.words.marks.keys import is_listed, keys_of
from puzzlemill.words.marks.names import given_names
from puzzlemill.words.spelling import Spelling

# A spelling is a word in its own right if its own forms are written this often, as a share of it.
_FORMS_IN_USE = 0.05
# It is taken for a form of its lemma, and no name, if the lemma is written this often.
_LEMMA_IN_USE = 0.3


def _forms(code: str, keys: pl.Series, spelling: Spelling, frequencies: Frequencies) -> pl.DataFrame:
    """Each `form` that folds to one of the keys, and its relatives in use, with its `lemma` and its `use`."""
    lemmas, uses = DefaultDictionaryFactory().get_dictionary(code), frequencies.uses()
    every = pl.Series("form", list(lemmas))
    table = every.to_frame().with_columns(key=keys_of(every, spelling))
    table = table.filter(pl.col("key").is_in(pl.concat([keys, keys_of(list(uses), spelling)]).implode()))
    table = table.with_columns(lemma=pl.Series(map(lemmas.get, table["form"].to_list()), dtype=pl.String))
    is_wanted = pl.col("key").is_in(keys.implode())
    wanted = table.filter(is_wanted)
    table = table.filter(
        is_wanted
        | pl.col("lemma").is_in(wanted["form"].implode())
        | pl.col("form").is_in(wanted["lemma"].implode())
    )
    listed = map(frequencies.as_listed, table["form"].to_list())
    return table.with_columns(
        use=pl.Series([uses.get(form, 0.0) for form in listed], dtype=pl.Float64),
        lemma_key=keys_of(table["lemma"], spelling),
    )


def readings(code: str, keys: pl.Series, spelling: Spelling, frequencies: Frequencies) -> pl.DataFrame:
    """A row for each `form` that a `key` may stand for, such as liebe and Liebe.

    Of spellings that fold together only the commonest counts, so TENIA is tenía and not the tapeworm.
    The lexicon gives a form one lemma, so a noun that is also a verb's form is known only by its plural.
    """
    table = _forms(code, keys, spelling, frequencies)
    key, lemma, lemma_key, use = (pl.col(name) for name in ("key", "lemma", "lemma_key", "use"))
    is_lower, is_german = lemma == lemma.str.to_lowercase(), spelling.language == "de"
    # Bruna shows no use of bruno, and German names take the genitive's s too.
    is_given = is_listed(given_names(name_locales(spelling.language)), spelling)
    inflections = table.filter(key != lemma_key, ~is_given, ~((key == lemma_key + "s") & is_german))
    own = inflections.unique(["lemma", "key", "use"]).group_by(form=lemma).agg(own_use=use.sum())
    has_forms = pl.col("own_use").fill_null(0) > _FORMS_IN_USE * use
    is_usual_form = (key != lemma_key) & (pl.col("lemma_use").fill_null(0) >= _LEMMA_IN_USE * use)
    return (
        table.filter(key.is_in(keys.implode()), use == use.max().over(key))
        .join(own, on="form", how="left")
        .join(table.select(lemma="form", lemma_use=use), on="lemma", how="left")
        .select(
            "key",
            "form",
            "lemma_key",
            is_lower=is_lower,
            is_base=(key == lemma_key) | has_forms,
            inflects=(has_forms & (is_lower | is_german)) | (is_usual_form & is_lower),
        )
    )
