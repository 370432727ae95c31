"""Writing down the splits as a tree grows, and turning them into its nodes at the end."""

from collections import defaultdict
from typing import Any

import numpy as np

from helpers.trees.levels import Division, twice
from helpers.trees.questions import Grouping
from helpers.trees.search import Splits
from helpers.trees.structure import Structure
from helpers.trees.training import Training


class Record:
    """The splits made so far, with the `ids` and `depth` in the tree of the current level."""

    def __init__(self, data: Training, tree: Structure, leaves: np.ndarray) -> None:
        self.data, self.tree, self.size = data, tree, len(tree)
        self.ids, self.depth = leaves, tree.depth[leaves]
        self.levels: list[tuple[np.ndarray, ...]] = []
        self.groupings: dict[int, Grouping] = {}

    def add(self, best: Splits, split: np.ndarray, division: Division) -> np.ndarray:
        """Note which nodes `split`, and move on to the children. Return which of those are born."""
        if best.groupings:
            ids = self.ids[list(best.groupings)].tolist()
            self.groupings.update(zip(ids, best.groupings.values(), strict=True))
        # Children are numbered in the order of their parents, "yes" before "no".
        forks = np.sort(self.ids[split])
        yes = self.size + 2 * forks.searchsorted(self.ids)
        born, children = twice(split), twice(yes) + division.is_no
        totals = division.children.totals
        self.levels.append((split, self.ids, self.depth, best.choice, born, children, totals))
        self.ids, self.depth = children, twice(self.depth) + 1
        self.size += 2 * len(forks)
        return born

    def keep(self, growing: np.ndarray) -> None:
        """Leave behind the children that will grow no further."""
        self.ids, self.depth = self.ids[growing], self.depth[growing]

    def finish(self) -> Structure:
        """Return the tree with all of its new splits."""
        split, ids, depth, choice, born, children, totals = (
            np.concatenate(part, axis=-1) for part in zip(*self.levels, strict=True)
        )
        self.levels.clear()
        forks = split.nonzero()[0][ids[split].argsort()]
        in_order = np.empty(2 * len(forks), np.intp)
        in_order[children[born] - len(self.tree)] = born.nonzero()[0]
        nodes, totals = ids[forks], totals.take(in_order, axis=1)

        feature, missing, below, above = choice.take(forks, axis=1)
        rule = _thresholds(self.data, feature, below, above)
        grouped = self.data.grouped[feature]
        rule[grouped] = _objects([self.groupings[node] for node in nodes[grouped].tolist()])
        gappy = grouped & self.data.has_gaps[feature]
        missing[gappy] = [grouping.side_of_gaps for grouping in rule[gappy]]
        return self.tree.split(nodes, depth[forks], feature, rule, missing, totals)


def _thresholds(
    data: Training, feature: np.ndarray, below: np.ndarray, above: np.ndarray
) -> np.ndarray:
    """Turn the codes on either side of each cut back into a rule about values."""
    rule = np.empty(len(feature), object)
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
    return rule


def _objects(items: list[Any]) -> np.ndarray:
    return np.fromiter(items, dtype=object, count=len(items))
