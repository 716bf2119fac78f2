"""English plurals and past tenses, told by their endings."""

from collections.abc import Callable

import polars as pl

_WORD = pl.col("word")
# Each ending, with what its stem has instead: bakes, tries, boxed, wolves, knives, hypotheses, panicked.
_STEM_ENDS = [("[sd]", ""), ("ie[sd]", "y"), ("([^i])e[sd]", "$1")]
_STEM_ENDS += [("ves", "f"), ("ves", "fe"), ("ses", "sis"), ("cked", "c")]


def stems(word: str) -> list[str]:
    """The words that this one could be a regular plural, past tense or participle of."""
    if word.endswith(("ies", "ied")):
        return [word[:-1], word[:-3] + "y"]
    if word.endswith("s"):
        return [] if word.endswith("ss") else [word[:-1], word[:-2]] if word.endswith("es") else [word[:-1]]
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            return [stem + "e", stem, *([stem[:-1]] if stem[-1:] == stem[-2:-1] else [])]
    return []


def _relatives() -> dict[str, pl.Expr]:
    """Null where the word has no such ending."""
    found = {
        f"stem_{number}": pl.when(_WORD.str.contains(f"{end}$")).then(_WORD.str.replace(f"{end}$", bare))
        for number, (end, bare) in enumerate(_STEM_ENDS)
    }
    is_doubled = _WORD.str.contains("[^i]ed$") & (_WORD.str.slice(-3, 1) == _WORD.str.slice(-4, 1))
    found["stem_doubled"] = pl.when(is_doubled).then(_WORD.str.head(-3))
    return found | {f"with_{ending}": _WORD + ending for ending in ("s", "es", "ding")} | {"own": _WORD}


def are_inflected(words: pl.Series, zipfs: Callable[[pl.Series], pl.Series]) -> pl.Series:
    forms = words.to_frame("word").filter(_WORD.str.contains("..(?:[^s]s|ed)$"))
    relatives = forms.select("word", **_relatives()).unpivot(index="word").drop_nulls()
    figures = relatives.with_columns(value=zipfs(relatives["value"]))

    def greatest(prefix: str) -> pl.Expr:
        return pl.col("value").filter(pl.col("variable").str.starts_with(prefix)).max()

    own, stem = greatest("own"), greatest("stem")
    # Many plain words end like this (focus, basis, chaos, speed), so the stem must be about as common.
    is_plain = _WORD.first().str.contains("(?:us|is|os|eed)$") & (greatest("stem_0") <= (own - 0.5).clip(0))
    # A common word is no form of one that nobody uses (naked, series). Of a rare word, that says nothing.
    is_without_stem = (own >= 3) & (stem < own - 1.7)
    # A word with forms of its own is no form itself: there are shreds and aliases, but no bakeds.
    takes_endings = (
        pl.when(_WORD.first().str.ends_with("ed"))
        .then(pl.max_horizontal(greatest("with_s"), greatest("with_ding")) > (own - 1.3).clip(0))
        # Pleases is no form of pleas, which is told by plea being the commoner.
        .otherwise((stem < own) & (greatest("with_es") > (stem - 0.5).clip(0)))
    )
    verdicts = figures.group_by("word").agg(is_base=is_plain | is_without_stem | takes_endings)
    return words.is_in(verdicts.filter(~pl.col("is_base"))["word"].implode())
