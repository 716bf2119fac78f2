"""The form in which a dictionary's words are matched with other packages' lists."""

from collections.abc import Sequence

import polars as pl

from puzzlemill.words.spelling import Spelling


def keys_of(texts: Sequence[str] | pl.Series, spelling: Spelling) -> pl.Series:
    """Folded a letter at a time, which is quick enough for millions of forms."""
    texts = pl.Series("key", texts, pl.String)
    letters = set(texts.str.join("").item())
    folded = {letter: key for letter in letters if (key := spelling.on_board(letter)) != letter.lower()}
    return (texts.str.replace_many(folded) if folded else texts).str.to_lowercase()


def is_listed(texts: Sequence[str] | pl.Series, spelling: Spelling) -> pl.Expr:
    return pl.col("key").is_in(keys_of(texts, spelling).implode())
