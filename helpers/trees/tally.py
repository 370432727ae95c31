"""Counting the classes at each value of each column, for a whole level of the tree at once.

Packing (node, column, value, class) into one integer, a key, lets NumPy find every run at once:
by counting the keys where few are possible, and otherwise by sorting them.
"""

import numpy as np

from helpers.trees.levels import Level, Runs, ends, running, steps
from helpers.trees.training import Scoring, Training


def countable(possible: int, keys: int) -> bool:
    """Say whether some keys are quicker to count than to sort, given how many are possible."""
    return possible <= 3 * keys


def can_merge(data: Training, features: np.ndarray, scoring: Scoring) -> bool:
    """Say whether the best cut is sure to survive `merge`: it needs an order, and no least size."""
    return scoring.min_samples_leaf == 1 and not data.grouped.take(features).any()


def tally(
    data: Training, level: Level, features: np.ndarray, wanted: np.ndarray, merge: bool = False
) -> Runs:
    """Find the runs of the segments `wanted`, a mask by column and node.

    With `merge`, neighbouring runs may be joined if the best cut cannot part them.
    """
    bits = int(data.code_bits.take(features).max()) + data.class_bits
    keys = _keys(data, level, features, wanted, bits)
    class_mask, mark_mask = (1 << data.class_bits) - 1, (1 << bits) - 1
    if countable(wanted.size << bits, len(keys)):
        table = np.bincount(keys)
        keys = (table > 0).nonzero()[0]
        repeats, last = table.take(keys), ends(keys >> data.class_bits)
        closing = last.nonzero()[0]
        following = keys.take(closing[:-1] + 1)
    else:
        keys.sort()
        last, turns = ends(keys >> data.class_bits), ends(keys & class_mask)
        if merge:
            last &= _worth_cutting(last, turns, level.sizes.repeat(wanted.sum(axis=0)))
        following = keys[1:].compress(last[:-1])
        at = (last | turns).nonzero()[0]
        keys, repeats, last = keys.take(at), steps(at + 1), last.take(at)
        closing = last.nonzero()[0]

    # What is left is one key for each class in each run, and `last` marks the end of each run.
    counts = np.zeros((len(level.totals), len(closing)), np.int32)
    place = (keys & class_mask).astype(np.intp)
    place *= len(closing)
    place[1:] += running(last[:-1].astype(np.intp))
    counts.ravel()[place] = repeats.astype(np.int32)
    keys = keys.take(closing)
    segment, nodes = keys >> bits, len(level.sizes)
    stops = segment.searchsorted(np.arange(1, nodes + 1, dtype=keys.dtype) * len(features))
    feature = np.tile(features, nodes).take(segment)
    code, next_code = ((part & mark_mask) >> data.class_bits for part in (keys, following))
    return Runs(level.totals, stops, feature, code, next_code, counts)


def _keys(
    data: Training, level: Level, features: np.ndarray, wanted: np.ndarray, bits: int
) -> np.ndarray:
    """Return the key of every wanted cell."""
    dtype: type[np.integer] = np.uint32 if wanted.size << bits < 2**32 else np.int64
    start = level.spread(np.arange(0, wanted.size << bits, len(features) << bits, dtype=dtype))
    if level.relabel is not None:
        start += level.relabel.astype(dtype)
    if wanted.all():
        keys = np.array([data.marks[j].take(level.rows) for j in features.tolist()], dtype)
        keys += start
        keys += np.arange(0, len(features) << bits, 1 << bits, dtype=dtype)[:, None]
        return keys.ravel()
    parts = []
    for column, j in enumerate(features.tolist()):
        kept = level.spread(wanted[column])
        parts.append(start[kept] + data.marks[j].take(level.rows[kept]) + (column << bits))
    return np.concatenate(parts)


def _worth_cutting(last: np.ndarray, turns: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Rule out cuts between two lone rows of one class: moving such a cut always improves it."""
    worth = turns.copy()
    worth[1:-1] |= ~(last[:-2] & last[2:])
    stops = sizes.cumsum()
    worth[stops - 1] = worth[stops - sizes] = True  # the first row may be the one missing value
    return worth
