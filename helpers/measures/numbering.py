"""Numbering the distinct values of a column, which is the first step in counting them."""

from typing import Any

import numpy as np
import pandas as pd

_LONG = 3000  # rows, below which the plainest way is the quickest


def factorize(values: Any) -> tuple[np.ndarray, Any]:
    """Do what pd.factorize does: number the values as they first appear, and give gaps -1.

    >>> codes, found = factorize(np.array(["spam", "ham", None, "spam"], object))
    >>> codes.tolist(), found.tolist()
    ([0, 1, -1, 0], ['spam', 'ham'])
    """
    if isinstance(values, pd.arrays.NumpyExtensionArray):
        values = np.asarray(values)  # pandas numbers a plain array twice as fast
    if not _few_objects(values):
        return pd.factorize(values)
    # An array of objects holds their addresses. Number those, and read each object only once.
    which, addresses = pd.factorize(np.frombuffer(values.tobytes(), np.intp))
    examples = np.empty(len(addresses), np.intp)
    examples[which] = np.arange(len(values))
    codes, found = pd.factorize(values[examples])
    return codes.take(which), found


def _few_objects(values: Any) -> bool:
    """Guess whether the same few objects come again and again, as in text read from a file."""
    if len(values) < _LONG or not isinstance(values, np.ndarray) or values.dtype != object:
        return False
    sample = values[:: len(values) // 200].tolist()
    return len(set(map(id, sample))) < len(sample) // 2
