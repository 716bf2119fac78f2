"""What the game's refusal of a word shows of its other forms."""

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlemill.letterboxed.engine.lexicon import Lexicon
lazy from puzzlemill.words.inflection import stems

# What a word's refusal does to the odds of its own inflections, and of its stem and that stem's other
# inflections. These factors had the least log loss on the puzzles of 2024.
ODDS_AFTER_REFUSAL = {"inflection": 0.05, "relative": 0.3}


def _find_other_forms(word: str, lexicon: Lexicon) -> Iterator[tuple[int, float]]:
    """Yield each form's index, and the factor on its odds."""
    family = {word, *stems(word)}
    for index, form in lexicon.find_words_with_prefix(min(family, key=len)[:-2]):
        if not family.isdisjoint([form, *stems(form)]):
            yield index, ODDS_AFTER_REFUSAL["inflection" if word in stems(form) else "relative"]


def apply_refusals(lexicon: Lexicon, refused: Sequence[str]) -> Lexicon:
    """Remove the `refused` words, and lower the confidence of their other forms unless it is 1."""
    factors, is_kept = np.ones(len(lexicon)), np.ones(len(lexicon), bool)
    for word in refused:
        for index, factor in _find_other_forms(word, lexicon):
            factors[index] = min(factor, factors[index])
        is_kept[[index for index, form in lexicon.find_words_with_prefix(word) if form == word]] = False
    confidences = lexicon.confidences.copy()
    is_lowered = (factors < 1) & (confidences < 1)
    odds = confidences[is_lowered] / (1 - confidences[is_lowered]) * factors[is_lowered]
    confidences[is_lowered] = odds / (1 + odds)
    return lexicon.select(np.flatnonzero(is_kept), confidences=confidences)
