"""Growing a tree greedily, a whole level at a time.

The recipe is the one that you follow by hand: find each leaf's best question, split the leaf if
that gains enough, and repeat. Taking all the leaves of a level together lets NumPy do the loops.
"""

import numpy as np

from helpers.trees.dividing import divide
from helpers.trees.ledger import hand_down, open_ledgers
from helpers.trees.levels import Level
from helpers.trees.record import Record
from helpers.trees.search import best_splits
from helpers.trees.structure import Structure
from helpers.trees.training import Scoring, Training


def grow(
    data: Training,
    tree: Structure,
    rows: np.ndarray,
    leaf: np.ndarray,
    max_depth: int | None,
    min_impurity_decrease: float,
) -> Structure:
    """Grow every leaf of `tree` as far as the settings allow. `leaf` is where each row is now."""
    scoring, least_gain = tree.scoring, min_impurity_decrease * tree.weight[0]

    def can_grow(level: Level, depth: np.ndarray) -> np.ndarray:
        mixed = np.maximum.reduce(level.totals) < level.sizes
        return mixed if max_depth is None else mixed & (depth < max_depth)

    leaves = (tree.yes < 0).nonzero()[0]
    level = Level.of(rows[leaf.argsort(kind="stable")], tree.counts.take(leaves, axis=1))
    growing = can_grow(level, tree.depth[leaves])
    if not growing.any():
        return tree
    level, record = level.keep(growing), Record(data, tree, leaves[growing])
    ledgers = open_ledgers(data, level)

    while True:
        best = best_splits(data, level, scoring, ledgers)
        split = best.cost < np.inf
        if least_gain:
            split &= scoring.cost(level.totals) - best.cost >= least_gain - best.slack
        division = divide(data, level, best)
        born = record.add(best, split, division)

        growing = born & can_grow(division.children, record.depth)
        if not np.count_nonzero(growing):
            return record.finish()
        level = division.children.keep(growing)
        record.keep(growing)
        hand_down(ledgers, data, division, growing, level)


def seed(data: Training, scoring: Scoring, *samples: np.ndarray) -> Structure:
    """Return a lone leaf for each sample of rows."""
    none = np.full(len(samples), -1)
    counts = np.hstack([data.count(rows) for rows in samples])
    parts = none, none, np.full(len(samples), None), none, np.zeros_like(none), counts
    return Structure(tuple(data.columns), data.classes, scoring, *parts)
