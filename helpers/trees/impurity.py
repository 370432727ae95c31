"""How mixed a group is: Gini impurity and entropy."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

CRITERIA = ("gini", "entropy")
TIE = 1e-12  # two impurities this close differ only by rounding error
_TINY = 1e-300  # stands in for 0 where we divide or take a logarithm
_SMALL = 46_000  # below this, the square of a count fits in 32 bits


def gini(counts: ArrayLike) -> float:
    """Return the chance that two draws from a group, with replacement, differ in class.

    >>> gini([1, 4]), gini([2, 2]), gini([5, 0])
    (0.32, 0.5, 0.0)
    """
    return _mean_impurity("gini", counts)


def entropy(counts: ArrayLike) -> float:
    """Return the entropy of a group, in bits.

    >>> round(entropy([1, 4]), 3), entropy([2, 2])
    (0.722, 1.0)
    """
    return _mean_impurity("entropy", counts)


def split_impurity(yes_counts: ArrayLike, no_counts: ArrayLike, criterion: str = "gini") -> float:
    """Return the mean impurity of a question's two branches, weighted by their sizes.

    >>> round(split_impurity([105, 39], [34, 125]), 3)
    0.364
    """
    check_criterion(criterion)
    return _mean_impurity(criterion, yes_counts, no_counts)


def total_impurity(counts: np.ndarray, criterion: str) -> np.ndarray:
    """Return size times impurity for many groups at once. The first axis is the class."""
    size = np.add.reduce(counts, dtype=counts.dtype)
    # Whole numbers are quicker than floats, while their squares still fit.
    small = counts.dtype.kind == "i" and np.maximum.reduce(size, None, initial=0) < _SMALL
    if criterion == "entropy":
        n_log_n = _small_n_log_n().take if small else _n_log_n
        return n_log_n(size) - np.add.reduce(n_log_n(counts))
    counts, size = counts if small else counts.astype(float, copy=False), size.astype(float)
    squares = np.einsum("c...,c...->...", counts, counts).astype(float, copy=False)
    size += _TINY
    squares /= size
    size -= squares
    return size


def _n_log_n(n: np.ndarray) -> np.ndarray:
    return n * np.log2(np.maximum(n, _TINY))


@cache
def _small_n_log_n() -> np.ndarray:
    return _n_log_n(np.arange(_SMALL))


def check_criterion(criterion: object) -> None:
    """Refuse anything but the name of an impurity."""
    if criterion not in CRITERIA:
        raise ValueError(f'criterion must be "gini" or "entropy", not {criterion!r}.')


def _mean_impurity(criterion: str, *groups: ArrayLike) -> float:
    branches = [_as_counts(group) for group in groups]
    if len({len(branch) for branch in branches}) > 1:
        raise ValueError("Give both branches one count for each class, with 0 where it is absent.")
    rows = sum(branch.sum() for branch in branches)
    if rows == 0:
        raise ValueError("An empty group has no impurity. At least one count must be above 0.")
    mixed = [branch for branch in branches if np.count_nonzero(branch) > 1]
    mean = sum(total_impurity(branch, criterion) for branch in mixed) / rows
    return round(float(mean), 15)  # so that 0.32 does not show as 0.31999999999999995


def _as_counts(group: ArrayLike) -> np.ndarray:
    advice = "Give one count for each class, such as [1, 4]; labels.value_counts() makes them."
    try:
        counts = np.array(list(group.values()) if isinstance(group, dict) else group, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"Counts must be numbers. {advice}") from None
    if counts.ndim != 1 or not np.isfinite(counts).all() or (counts < 0).any():
        raise ValueError(f"Counts must be a list of numbers, none negative or missing. {advice}")
    return counts
