"""Growing a tree greedily, a whole level at a time.

The recipe is the one that you follow by hand: find each leaf's best question, split the leaf if
that gains enough, and repeat. Taking all the leaves of a level together lets NumPy do the loops.
"""

from collections import defaultdict
from typing import Any

import numpy as np

from helpers.trees.code_sets import CodeSets
from helpers.trees.cuts import NO
from helpers.trees.ledger import hand_down, open_ledgers
from helpers.trees.levels import Level
from helpers.trees.questions import Grouping
from helpers.trees.search import Splits, best_splits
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

    def can_grow(totals: np.ndarray, depth: np.ndarray) -> np.ndarray:
        mixed = np.maximum.reduce(totals) < np.add.reduce(totals)
        return mixed if max_depth is None else mixed & (depth < max_depth)

    growing = (tree.yes < 0) & can_grow(tree.counts, tree.depth)
    if not growing.any():
        return tree
    level, depth = Level(rows, leaf, tree.counts).keep(growing), tree.depth[growing]
    ledgers = open_ledgers(data, level)
    made: list[tuple[np.ndarray, ...]] = []

    while True:
        best = best_splits(data, level, scoring, ledgers)
        split = best.cost < np.inf
        if least_gain:
            split &= scoring.cost(level.totals) - best.cost >= least_gain - best.slack
        rule, says_no = _answer(data, level, best)
        child = level.node * 2
        child += says_no
        children = Level(level.rows, child, data.count(level.rows, child, 2 * len(split)))
        born = split.repeat(2)
        made.append((growing, split, depth, best.choice, rule, children.totals.compress(born, 1)))

        depth = depth.repeat(2) + 1
        growing = born & can_grow(children.totals, depth)
        if not np.count_nonzero(growing):
            return _add(data, tree, made)
        level = children.keep(growing)
        hand_down(ledgers, data, children, growing, level)
        depth, growing = depth[growing], growing[born]


def _answer(data: Training, level: Level, best: Splits) -> tuple[np.ndarray, np.ndarray]:
    """Return the nodes' groupings, where they have one, and which rows answer no."""
    cells = (best.feature * data.marks.shape[1]).take(level.node)
    cells += level.rows
    code = data.marks.take(cells) >> data.class_bits
    says_no = code > best.below.astype(code.dtype).take(level.node)
    if NO in best.missing.tolist():
        says_no |= (code == 0) & (best.missing == NO).take(level.node)

    rule = np.empty(len(best.cost), object)
    if best.groupings:
        nodes = (data.grouped[best.feature] & (best.cost < np.inf)).nonzero()[0]
        groupings = [best.groupings[node] for node in nodes.tolist()]
        rule[nodes] = _objects(groupings)
        best.missing[nodes] = [grouping.side_of_gaps for grouping in groupings]
        room = np.zeros(len(rule), np.intp)
        room[nodes] = data.n_values[best.feature[nodes]] + 1
        sets = CodeSets(room, [grouping.yes for grouping in groupings])
        rows, says_yes = sets.look_up(level.node, code)
        says_no[rows] = ~says_yes
    return rule, says_no


def _add(data: Training, tree: Structure, made: list[tuple[np.ndarray, ...]]) -> Structure:
    """Add the splits of every level to the tree, with their codes turned back into values."""
    searched, split, depth, choice, rule, totals = (
        np.concatenate(part, axis=-1) for part in zip(*made, strict=True)
    )
    made.clear()
    (feature, below, above, missing), rule = choice.compress(split, axis=1), rule[split]
    alike = defaultdict(list)  # columns whose thresholds can be worked out together
    for j in np.bincount(feature[~data.grouped[feature]]).nonzero()[0].tolist():
        column, values = data.columns[j], data.values[j]
        cuts = ((feature == j) & (below > 0)).nonzero()[0]
        around = values[below[cuts] - 1], values[above[cuts] - 1]
        alike[column.kind, column.whole_days, values.dtype].append((column, cuts, *around))
    for found in alike.values():
        (column, *_), *parts = zip(*found, strict=True)
        cuts, low, high = map(np.concatenate, parts)
        pair = column.kind == "category"  # of two categories, which were searched like numbers
        rule[cuts] = _objects([Grouping((1,), (2,))] if pair else column.thresholds(low, high))
    return tree.split(searched.nonzero()[0][split], depth[split], feature, rule, missing, totals)


def _objects(items: list[Any]) -> np.ndarray:
    return np.fromiter(items, dtype=object, count=len(items))


def seed(data: Training, scoring: Scoring, *samples: np.ndarray) -> Structure:
    """Return a lone leaf for each sample of rows."""
    none = np.full(len(samples), -1)
    counts = np.hstack([data.count(rows) for rows in samples])
    parts = none, none, np.full(len(samples), None), none, np.zeros_like(none), counts
    return Structure(tuple(data.columns), data.classes, scoring, *parts)
