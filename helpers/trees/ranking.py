"""Numbering a column's values in order. On a large table this is a good part of a tree's work."""

import numpy as np
import pandas as pd

_LONG = 4000  # rows, below which the plainest way is the quickest
_SCALES = np.array([1.0, 10.0, 100.0, 1000.0])


def rank(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct values in order, and the place of each value among them, from 1.

    >>> [part.tolist() for part in rank(np.array([190.5, 155.0, 190.5, 180.0]))]
    [[155.0, 180.0, 190.5], [3, 1, 3, 2]]
    """
    if values.dtype == float and len(values) >= _LONG and (units := _in_units(values)):
        distinct, codes = rank(units[0])
        return distinct / units[1], codes
    if values.dtype.kind in "iu" and len(values):
        low = values.min()
        if int(values.max()) - int(low) < len(values):  # few enough to count, with no sorting
            steps = np.subtract(values, low, dtype=np.intp, casting="unsafe")
            found = np.bincount(steps) > 0
            distinct = found.nonzero()[0].astype(values.dtype) + low
            return distinct, found.cumsum(dtype=np.int32).take(steps)
    if len(values) >= _LONG and values.itemsize == 8 and _repetitive(values):
        codes, found = pd.factorize(values)
        order = found.argsort()
        return found[order], (order.argsort() + 1).astype(np.int32).take(codes)
    order = values.argsort() if len(values) < _LONG else _rough_order(values)
    ordered = values.take(order)
    if np.count_nonzero(ordered[1:] < ordered[:-1]):
        order = order.take(ordered.argsort(kind="stable"))  # quick, when nearly in order
        ordered = values.take(order)
    first = np.ones(len(values), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    codes = np.empty(len(values), np.int32)
    codes[order] = first.cumsum(dtype=np.int32)
    return ordered.compress(first), codes


def _in_units(values: np.ndarray) -> tuple[np.ndarray, float] | None:
    """Return floats such as prices as whole numbers, with the scale that makes them so exactly."""
    scales = _SCALES
    for part in values[:: len(values) // 50], values:  # a sample rules out most columns
        whole = np.rint(part.clip(-1e12, 1e12) * scales[:, None])
        scales = scales[(whole / scales[:, None] == part).all(axis=1)][:1]
        if not len(scales):
            return None
    return whole[0].astype(np.intp), scales[0]


def _repetitive(values: np.ndarray) -> bool:
    """Guess from a sample whether most values come many times, so that looking them up pays."""
    sample = np.sort(values[:: len(values) // 500])
    return bool(np.count_nonzero(sample[1:] != sample[:-1]) < 0.7 * len(sample))


def _rough_order(values: np.ndarray) -> np.ndarray:
    """Order the rows by all but the last few bits of their values.

    NumPy sorts three times as fast as it argsorts, so those bits carry the row numbers along.
    """
    keys = values.astype(float).view(np.int64)
    keys ^= (keys >> 63) & (2**63 - 1)  # read as integers, negative floats run backwards
    last_bits = (1 << len(values).bit_length()) - 1
    keys &= ~last_bits
    keys |= np.arange(len(values))
    keys.sort()
    return keys & last_bits
