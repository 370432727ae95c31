"""Judging a model that gives scores: every threshold at once, and log loss."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.measures.confusion import Confusion, check_prices, class_names, rate, rows_of
from helpers.measures.labels import check_positive, encode, one_column, same_rows

_COLUMNS = pd.Index(["threshold", "tp", "fp", "fn", "tn", "precision", "recall", "fall_out"])


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """The counts at each threshold, from infinity (flag nobody) down to the lowest score."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray
    names: dict[str, str]

    def __repr__(self) -> str:
        return f"Sweep({len(self.thresholds)} thresholds, positive={self.names['positive']!r})"

    @property
    def table(self) -> pd.DataFrame:
        """One row for each threshold: its four counts, precision, recall and fall-out."""
        tp, fp = self.tp.copy(), self.fp.copy()
        with np.errstate(invalid="ignore"):
            rates = tp / (tp + fp), tp / tp[-1], fp / fp[-1]
        columns = self.thresholds.copy(), tp, fp, tp[-1] - tp, fp[-1] - fp, *rates
        table = pd.DataFrame(dict(enumerate(columns)), copy=False)
        table.columns = _COLUMNS.copy()  # quicker than having pandas index the names afresh
        return table

    def at(self, threshold: float) -> Confusion:
        """Count the four cells when every score at or above the threshold is flagged."""
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise ValueError(f"The threshold must be a number, not {threshold!r}.")
        rising = self.thresholds[::-1]
        cut = rising.dtype.type(threshold)
        place = int(np.searchsorted(rising, cut))
        # A slider that shows 0.3 may hold 0.30000000000000004, and it means to flag 0.3.
        if place and rising[place] != cut and rising[place - 1] == float(f"{cut:.15g}"):
            place -= 1
        tp, fp = self.tp[-1 - place], self.fp[-1 - place]
        return Confusion(tp=tp, fp=fp, fn=self.tp[-1] - tp, tn=self.fp[-1] - fp, **self.names)

    def costs(self, *, fp_cost: float = 1, fn_cost: float = 1) -> np.ndarray:
        """The total cost at each threshold."""
        check_prices(fp_cost, fn_cost)
        return self.fp * float(fp_cost) + (self.tp[-1] - self.tp) * float(fn_cost)

    def cheapest(self, *, fp_cost: float = 1, fn_cost: float = 1) -> float:
        """The threshold of lowest cost; of equals, the highest. Infinity means flag nobody."""
        costs = self.costs(fp_cost=fp_cost, fn_cost=fn_cost)
        equal_but_for_rounding = costs <= costs.min() * (1 + 1e-12)
        return float(self.thresholds[equal_but_for_rounding.argmax()])

    @property
    def roc_auc(self) -> float:
        """The chance that a positive case outscores a negative one, with a tie counted as half."""
        area = (np.diff(self.fp) * (self.tp[1:] + self.tp[:-1])).sum() / 2
        return rate(float(area), int(self.tp[-1]) * int(self.fp[-1]))

    @property
    def average_precision(self) -> float:
        """The mean, over the positive cases, of the precision at the moment each is flagged."""
        precision = self.tp[1:] / (self.tp[1:] + self.fp[1:])
        return rate(float((np.diff(self.tp) * precision).sum()), int(self.tp[-1]))


def sweep(y_true: Any, scores: Any, *, positive: Any) -> Sweep:
    """Try every threshold. A higher score must mean "more likely positive".

    >>> swept = sweep(["spam", "ham", "spam", "ham"], [0.9, 0.6, 0.4, 0.1], positive="spam")
    >>> swept.at(0.5), swept.roc_auc
    (Confusion(tp=1, fp=1, fn=1, tn=1), 0.75)
    >>> swept.cheapest(fp_cost=10, fn_cost=1), swept.cheapest(fp_cost=1, fn_cost=10)
    (0.9, 0.4)
    """
    real, values, names = _scored_cases(y_true, scores, positive)
    # Sorting values is far quicker than sorting rows, so the positive cases are sorted apart.
    rising = np.empty(len(values) + 1, values.dtype)
    rising[:-1], rising[-1] = values, np.inf
    rising.sort()
    new = np.empty(len(rising), bool)
    new[0], new[1:] = True, rising[1:] != rising[:-1]
    firsts = new.nonzero()[0]
    distinct = rising if len(firsts) == len(rising) else rising[firsts]
    places = distinct.searchsorted(np.sort(values.compress(real)))
    tp = np.bincount(places, minlength=len(distinct))[::-1].cumsum()
    fp = len(values) - firsts[::-1]
    fp -= tp
    return Sweep(distinct[::-1], tp, fp, names)


def log_loss(y_true: Any, scores: Any, *, positive: Any) -> float:
    """The mean of -ln(the chance that the model gave to what really happened).

    >>> round(log_loss(["spam", "ham"], [0.5, 0.5], positive="spam"), 3)
    0.693
    """
    real, values, _ = _scored_cases(y_true, scores, positive)
    if values.min() < 0 or values.max() > 1:
        raise ValueError(
            "Log loss needs scores that are chances, from 0 to 1, "
            f"but these run from {values.min():g} to {values.max():g}."
        )
    # Being certain and wrong would cost infinity. Like scikit-learn, stop just short of certain.
    tiny = np.finfo(values.dtype).eps
    chances = np.where(real, values, 1 - values).clip(tiny, 1 - tiny)
    return float(-np.log(chances).mean(dtype=float))


def _scored_cases(
    y_true: Any, scores: Any, positive: Any
) -> tuple[np.ndarray, np.ndarray, dict[str, str]]:
    """Check the input. Return which rows are positive, their scores, and the classes' names."""
    codes, classes = encode(y_true, "y_true")
    labels = classes.tolist()
    column = one_column(scores, "scores")
    same_rows(y_true, scores, ("y_true", "scores"))
    check_positive(positive, labels)
    if gaps := np.count_nonzero(pd.isna(column)):
        raise ValueError(
            f"scores is missing in {gaps} of its rows. "
            "A case without a score cannot be judged, so leave those rows out."
        )
    if column.dtype.kind not in "biuf" and not all(isinstance(score, Real) for score in column):
        raise TypeError("scores must all be numbers. For predicted labels, use helpers.confusion.")
    values = np.asarray(column, dtype=np.float32 if column.dtype == np.float32 else float)
    if np.count_nonzero(np.isinf(values)):
        raise ValueError("scores must be finite numbers, but one of them is infinite.")
    return rows_of(positive, codes, labels), values, class_names(positive, labels)
