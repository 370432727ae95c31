"""A quick first look at large nodes, to rule out columns that cannot hold the best cut.

Group a column's values into a few bins, and count the classes in each. The cuts between bins
can then be scored exactly. A cut inside a bin costs at least as much as if the bin's rows were
left out, because adding rows to a branch never lowers its cost. So a column can be dropped
when even that is worse than some cut already seen. The tree is the same, only sooner.
"""

import numpy as np

from helpers.trees.levels import Level
from helpers.trees.training import BLOCK, LARGE, Scoring, Training

_ROWS_PER_BIN = 16
_MOST_BINS = 512


def shortlist(data: Training, level: Level, scoring: Scoring, columns: np.ndarray) -> np.ndarray:
    """Return a mask, by column and node, of where to search some `columns` for the best split."""
    wanted = columns[:, None].repeat(level.totals.shape[1], axis=1)
    features = [j for j in data.spread_out if columns[j]]
    if len(features) < 2:
        return wanted
    large = level.sizes >= LARGE * max(2, len(data.classes) // 2)
    if level.sizes[large].sum() * len(features) * len(data.classes) < BLOCK // 2:
        return wanted

    level = level.keep(large)
    classes, nodes = level.totals.shape
    bins = min(len(level.rows) // nodes // _ROWS_PER_BIN, _MOST_BINS)
    start = (data.labels.take(level.rows).astype(np.intp) * nodes + level.node) * (bins + 1)
    floors, ceiling = [], np.full(nodes, np.inf)
    step = max(1, BLOCK // (classes * nodes * bins))
    for i in range(0, len(features), step):
        block = features[i : i + step]
        counts = np.empty((classes, len(block), nodes, bins + 1), np.intp)
        for column, feature in enumerate(block):
            keys = start + _bin(data, feature, level.rows, bins)
            table = np.bincount(keys, minlength=classes * nodes * (bins + 1))
            counts[:, column] = table.reshape(classes, nodes, -1)
        yes = counts.cumsum(axis=-1)
        floor = np.full((len(block), nodes), np.inf)
        for side in [yes, yes - counts[..., :1]] if data.has_gaps[block].any() else [yes]:
            no = yes[..., -1:] - side
            left, right = scoring.cost(side), scoring.cost(no)
            floor = np.minimum(floor, (left[..., :-1] + right[..., 1:]).min(axis=-1))
            ceiling = np.minimum(ceiling, scoring.allow(left + right, side, no).min(axis=(0, 2)))
        floors.append(floor)
    hopeful = np.vstack(floors) <= ceiling + 2 * scoring.slack(level.totals)
    wanted[np.ix_(np.array(features), large.nonzero()[0])] = hopeful
    return wanted


def _bin(data: Training, feature: int, rows: np.ndarray, bins: int) -> np.ndarray:
    """Return each row's bin, from 1 to `bins`, or 0 for a missing value."""
    width = -(-int(data.n_values[feature]) // bins)
    marks = data.marks[feature].take(rows)
    marks += (width - 1) << data.class_bits
    marks //= width << data.class_bits
    return marks
