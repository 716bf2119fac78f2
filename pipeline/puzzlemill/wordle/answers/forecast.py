"""The probability of each legal word on a day, learned online from the earlier answers.

The day's answer is drawn in two stages: a pool of words, by the pools' recent shares, then a word of that
pool, by a conditional logit whose coefficients drift. docs/forecast.md derives and evaluates the model.
"""

import datetime
from typing import Literal, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from puzzlemill.wordle.answers.record import UNDATED

# None is `auto` from the first repeat on, and 0 until then.
type PastWeight = float | Literal["auto"] | None
type Floats = NDArray[np.float64]

# An answer's count towards the pools' shares halves after 30 further answers.
_SHARE_DECAY = round(0.5 ** (1 / 30), 12)
# Pseudo-counts: 0.1 of one answer is a repeat, and four new answers follow the prior weights.
_REPEAT_PSEUDO_COUNT, _GROUP_PSEUDO_COUNT = 0.1, 4
# In answers. Each coefficient is an Ornstein-Uhlenbeck process around its prior mean.
_COEFFICIENT_HALF_LIFE = 1000
# Prior mean and standard deviation of each coefficient, as an offset from the prior weights.
_PRIORS = {
    "plausibility": (0.0, 0.3),
    "frequency": (0.0, 0.3),
    "plural": (0.0, 1.5),
    "past_tense": (0.0, 1.5),
    "name": (0.0, 1.0),
    "offensive": (0.0, 1.0),
    "derived": (0.0, 0.5),
    "repeated_letter": (0.0, 0.4),
    "rare_letters": (0.0, 0.3),
    "overdue": (-0.5, 0.4),
    "recency": (0.0, 2.0),
}
# `overdue` is the excess over this of a word's summed probabilities on the days that passed it over.
_OVERDUE_THRESHOLD = 2
# A forecast adds to an open answer list at most this many words, of at least this probability.
_MAX_ADDED_COUNT, _MIN_ADDED_PROBABILITY = 1000, 1e-5


class Forecast(NamedTuple):
    probabilities: Floats  # [guess]; all 0 if a `past_weight` of 0 leaves no answer
    is_listed: NDArray[np.bool_]  # [guess] whether it is in that day's answer list
    answer_weights: Floats  # [answer] `probabilities`, given that the answer is listed
    repeat_rate: float | None  # None unless it is learned


class _Pool:
    """A conditional logit over some words, with a Gaussian posterior over its coefficients."""

    def __init__(self, indices: NDArray[np.intp], weights: Floats, features: pl.DataFrame) -> None:
        self.indices = indices  # [word] its index among the legal guesses
        self.weights = weights.copy()  # [word] before the coefficients apply; 0 excludes it
        self.features = np.array(features.to_numpy().T, order="C")  # [feature, word]
        self._prior_mean, deviations = np.array([_PRIORS[name] for name in features.columns]).T
        self._prior_covariance = np.diag(deviations**2)
        self.mean, self._covariance, self._last_update = self._prior_mean, self._prior_covariance, 0

    def update(self, day_index: int, chosen_index: int) -> Floats:
        """One step of an extended Kalman filter. Return the words' probabilities before the update."""
        persistence = 0.5 ** ((day_index - self._last_update) / _COEFFICIENT_HALF_LIFE)
        mean = self._prior_mean + persistence * (self.mean - self._prior_mean)
        covariance = persistence**2 * self._covariance + (1 - persistence**2) * self._prior_covariance
        probabilities = self.weights * np.exp(mean @ self.features)
        probabilities /= probabilities.sum()
        expected = self.features @ probabilities
        information = (self.features * probabilities) @ self.features.T - np.outer(expected, expected)
        self._covariance = np.linalg.solve(np.eye(len(mean)) + covariance @ information, covariance)
        self.mean = mean + self._covariance @ (self.features[:, chosen_index] - expected)
        self._last_update = day_index
        return np.asarray(probabilities)

    def compute_probabilities(self) -> Floats:
        """BLAS and exp differ in the last bits between platforms, so their inputs and results are rounded."""
        mantissas, exponents = np.frexp(np.exp(self.mean.round(4) @ self.features.round(3)))
        odds = self.weights * np.ldexp(np.rint(mantissas * 2**20), exponents - 20)
        return np.asarray(odds / odds.sum())


class Forecaster:
    """Call `observe` with each answer in the record's order, and `predict` for the day after the last.

    `likelihoods` is that table. With `features`, every legal word is possible and the kinds of word that the
    editor picks are learned. Without them, only listed answers are possible and only repeats are learned.
    """

    def __init__(
        self, likelihoods: pl.DataFrame, past_weight: PastWeight, has_open_list: bool = False
    ) -> None:
        self._is_listed = likelihoods["answer_weight"].is_not_null().to_numpy()
        self._has_features = not likelihoods["features"].has_nulls()
        self._has_open_list = has_open_list and self._has_features
        if self._has_features:
            self._weights = likelihoods["guess_weight"].to_numpy()
            features = likelihoods["features"].struct.unnest()
        else:
            self._weights = likelihoods["answer_weight"].fill_null(0).to_numpy()
            features = likelihoods.select(
                group=pl.when(pl.col("answer_weight").is_not_null()).then(pl.lit("listed"))
            )
        groups = features["group"]
        self._index_and_group = {
            word: (index, group)
            for index, (word, group) in enumerate(zip(likelihoods["word"], groups, strict=True))
            if group
        }

        def build_pool(indices: NDArray[np.intp], history_feature: str) -> _Pool:
            columns = features[indices].with_columns(pl.lit(0.0).alias(history_feature)).drop("group")
            return _Pool(indices, self._weights[indices], columns)

        self.group_pools = {
            group: build_pool(np.flatnonzero(groups.eq_missing(group)), "overdue")
            for group in groups.drop_nulls().unique().sort()
        }
        self._exposures = {group: np.zeros(len(pool.indices)) for group, pool in self.group_pools.items()}
        self._group_counts = dict.fromkeys(self.group_pools, 0.0)
        self._repeat_pool = build_pool(np.arange(len(groups)), "recency")
        self._repeat_pool.weights[:] = 0

        self._past_weight = past_weight
        # A used word stays in its group's pool with this factor. Without a number, it joins the repeat pool.
        self._has_repeat_pool = not isinstance(past_weight, int | float)
        self._used_factor = past_weight if isinstance(past_weight, int | float) else 0.0
        self._last_use = np.zeros(len(groups))  # the `_day_index` after it; 0 if undated
        self._seen_words: set[str] = set()
        self._has_repeated, self._day_index = False, 0
        self._repeat_count = self._answer_count = 0.0

    def observe(self, date: datetime.date, word: str) -> None:
        """`word` need not be one of the game's."""
        is_dated, is_repeat = date != UNDATED, word in self._seen_words
        index, group = self._index_and_group.get(word, (-1, None))
        if group and is_dated and is_repeat and self._has_repeat_pool:
            self._refresh_recency()
            self._repeat_pool.update(self._day_index, index)
        self._count_answer(is_dated, is_repeat)
        self._seen_words.add(word)
        if group:
            pool = self.group_pools[group]
            pool_index = int(pool.indices.searchsorted(index))
            if self._has_features and is_dated and pool.weights[pool_index]:
                self._learn_choice(group, pool_index)
            pool.weights[pool_index] = self._used_factor * self._weights[index]
            self._repeat_pool.weights[index], self._last_use[index] = self._weights[index], self._day_index

    def _refresh_recency(self) -> None:
        self._repeat_pool.features[-1] = np.log(self._last_use / max(self._day_index, 1) + 0.1)

    def _count_answer(self, is_dated: bool, is_repeat: bool) -> None:
        """Undated answers have no order, so they count equally, and only until there is a dated one."""
        decay = 1.0 if not is_dated else _SHARE_DECAY if self._day_index else 0.0
        self._repeat_count = decay * self._repeat_count + is_repeat
        self._answer_count = decay * self._answer_count + 1
        self._group_counts = {group: decay * count for group, count in self._group_counts.items()}
        self._has_repeated |= is_repeat
        self._day_index += is_dated

    def _learn_choice(self, group: str, pool_index: int) -> None:
        pool, exposures = self.group_pools[group], self._exposures[group]
        self._group_counts[group] += 1
        # With a `past_weight` of 1 the model ignores which words were used, and so which were passed over.
        exposures += pool.update(self._day_index, pool_index) * (1 - self._used_factor)
        exposures[pool_index] = 0
        pool.features[-1] = np.maximum(exposures - _OVERDUE_THRESHOLD, 0)

    def estimate_group_shares(self) -> dict[str, float]:
        """Of the answers that are not drawn from the repeat pool. An exhausted group is omitted."""
        prior_scale = _GROUP_PSEUDO_COUNT / self._weights.sum()
        counts = {
            group: self._group_counts[group] + prior_scale * self._weights[pool.indices].sum()
            for group, pool in self.group_pools.items()
            if pool.weights.any()
        }
        return {group: count / sum(counts.values()) for group, count in counts.items()}

    def _estimate_repeat_rate(self) -> float:
        pseudo_count = _REPEAT_PSEUDO_COUNT
        if self._has_features:
            # A short record has too few words to share the pseudo-count: they would be the likeliest answers.
            pseudo_count = min(pseudo_count, float(self._repeat_pool.weights.sum() / self._weights.sum()))
        return (self._repeat_count + pseudo_count) / (self._answer_count + 1)

    def _list_answers(self, probabilities: Floats) -> NDArray[np.bool_]:
        if not self._has_open_list:
            return self._is_listed
        is_listed = self._is_listed | (self._repeat_pool.weights > 0)
        added = np.flatnonzero(~is_listed & (probabilities >= _MIN_ADDED_PROBABILITY))
        is_listed[added[np.argsort(-probabilities[added], kind="stable")[:_MAX_ADDED_COUNT]]] = True
        return np.asarray(is_listed)

    def predict(self) -> Forecast:
        probabilities, repeat_rate = np.zeros(len(self._weights)), None
        for group, share in self.estimate_group_shares().items():
            pool = self.group_pools[group]
            probabilities[pool.indices] = share * pool.compute_probabilities()
        is_learned = self._past_weight == "auto" or (self._past_weight is None and self._has_repeated)
        if is_learned and self._repeat_pool.weights.any():
            repeat_rate = self._estimate_repeat_rate() if probabilities.any() else 1.0
            self._refresh_recency()
            repeats = self._repeat_pool.compute_probabilities()
            probabilities = (1 - repeat_rate) * probabilities + repeat_rate * repeats
        is_listed = self._list_answers(probabilities)
        answer_weights = probabilities[is_listed]
        if self._has_features and answer_weights.any():
            answer_weights /= answer_weights.sum()
        return Forecast(probabilities, is_listed, answer_weights, repeat_rate)
