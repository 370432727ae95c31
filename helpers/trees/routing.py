"""Sending rows down a tree. At each step, every row answers the question of the node it is at."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.trees.cells import Cells
from helpers.trees.code_sets import CodeSets
from helpers.trees.cuts import UNSEEN
from helpers.trees.questions import Grouping, asks_if_missing
from helpers.trees.thresholds import as_floats

if TYPE_CHECKING:
    from helpers.trees.structure import Structure

_MANY = 4  # pieces of a table, which make a second thread worth while
_HEAD_START = 15  # questions, which fill four levels
_LONG = 4000  # rows that make a head start worth while


class Router:
    """A tree's questions as plain arrays. At a leaf every row says no, and stays where it is."""

    def __init__(self, tree: "Structure") -> None:
        self.forks = forks = tree.forks
        self.rule, self.depth, self.is_fork = tree.rule, tree.depth, tree.yes >= 0
        self.no = np.where(self.is_fork, tree.yes + 1, np.arange(len(tree)))
        self.features = np.bincount(tree.feature[forks]).nonzero()[0]  # those that it asks about
        self.column = self.features.searchsorted(tree.feature * self.is_fork)

        # A value or a gap that was never seen at a node follows its larger branch.
        larger = self.is_fork & (tree.rows[tree.yes] > tree.rows[self.no])
        self.gaps = self.is_fork & np.where(tree.missing == UNSEEN, larger, tree.missing > 0)
        # Where a row goes from each node: if it says no, if it says yes, and if it has a gap.
        self.next = np.stack([self.no, self.no - self.is_fork, self.no - self.gaps], 1).ravel()

        # Every question compares a value with a limit. For the codes of ranks and categories, a
        # set of exceptions puts that right. Two categories with no gaps need none.
        levels = np.array([len(tree.columns[j].levels) for j in self.features.tolist()])
        saw_gaps = np.bincount(self.column[forks], tree.missing[forks] != UNSEEN) > 0
        pairs = (levels == 2) & ~saw_gaps
        self.pairs = pairs.nonzero()[0]
        self.limit = np.where(self.is_fork & pairs[self.column], 1.0, np.nan)
        cuts = forks.compress([rule is not None for rule in tree.rule[forks]])
        self.cuts = {i: cuts[self.column[cuts] == i] for i in np.flatnonzero(levels == 0).tolist()}

        self.coded = self.is_fork & ((levels > 0) & ~pairs)[self.column]
        self.exceptions, unseen = None, levels[self.column] + 1
        if self.coded.any():
            facts = (part[self.coded].tolist() for part in (tree.rule, unseen, larger, self.gaps))
            self.limit[self.coded], sets = zip(*map(_limit_and_exceptions, *facts), strict=True)
            self.exceptions = CodeSets((unseen + 1) * self.coded, sets)

    def leaves(self, columns: list[np.ndarray]) -> np.ndarray:
        """Return each row's leaf, given the values of `features` as Column.read returns them."""
        columns, limit = list(columns), self.limit.copy()
        for i in self.pairs.tolist():
            if np.count_nonzero((columns[i] == 0) | (columns[i] > 2)):
                columns[i] = np.array([np.nan, 1, 2, np.nan]).take(columns[i])
        for i, cuts in self.cuts.items():
            columns[i], limit[cuts] = as_floats(columns[i], self.rule[cuts])
        node, waiting = self._head_start(columns, limit)
        if len(waiting):
            cells, depths = Cells(columns), range(self.depth[waiting].min(), self.depth.max())
            walk = partial(self._walk, node, cells, cells.starts[self.column], limit, depths)
            if len(cells.pieces) < _MANY:
                list(map(walk, cells.pieces))
            else:  # one thread can fetch values from memory while the other runs Python
                with ThreadPoolExecutor(2) as threads:
                    list(threads.map(walk, cells.pieces))
        return node

    def _head_start(self, columns: list[np.ndarray], limit: np.ndarray) -> tuple[np.ndarray, ...]:
        """Put the first few questions to whole columns, which is quicker than picking out rows.

        Return where the rows have got to, and the forks that are left.
        """
        node, done = np.zeros(len(columns[0]), np.uint8), 0
        for fork in self.forks[: _HEAD_START * (len(node) >= _LONG)].tolist():
            values, no, at_most = columns[self.column[fork]], self.no.item(fork), limit[fork]
            if no > 255 or self.coded[fork] or np.isnan(at_most) or not values.flags.contiguous:
                break
            yes = ~(values > at_most) if self.gaps[fork] else values <= at_most
            node += (node == fork).view(np.uint8) * (no - fork - yes.view(np.uint8))
            done += 1
        return node.astype(np.intp), self.forks[done:]

    def _walk(
        self,
        leaves: np.ndarray,
        cells: Cells,
        start: np.ndarray,
        limit: np.ndarray,
        depths: range,
        piece: slice,
    ) -> None:
        """Take a piece of the table the rest of the way, and write where it ends up in `leaves`."""
        leaves, (values, shift) = leaves[piece], cells.read(piece)
        node, rows = leaves, np.arange(len(leaves))
        at, value, bound = (np.empty(len(node), kind) for kind in (np.intp, values.dtype, float))
        for depth in depths:
            if depth % 4 == 0 and depth > 4:  # set aside the rows that have arrived
                leaves[rows] = node
                going = self.is_fork.take(node).nonzero()[0]
                rows, node, shift = rows.take(going), node.take(going), shift.take(going)
                at, value, bound = at[: len(rows)], value[: len(rows)], bound[: len(rows)]
                if not len(rows):
                    return
            np.add(_take(start, node, at), shift, out=at)
            yes = _take(values, at, value) <= _take(limit, node, bound)
            if self.exceptions:
                places, excepted = self.exceptions.look_up(node, value)
                yes[places] ^= excepted
            gap = np.isnan(value).view(np.uint8)
            at[:] = yes.view(np.uint8) + gap + gap  # the answer: 0 for no, 1 for yes, 2 for a gap
            node *= 3
            at += node
            _take(self.next, at, node)
        if node is not leaves:
            leaves[rows] = node


def _take(table: np.ndarray, places: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Write table[places] into `out`. Unless told to wrap, NumPy would make a copy on the way."""
    return table.take(places, out=out, mode="wrap")


def _limit_and_exceptions(
    rule: Any, unseen: int, larger: bool, gaps: bool
) -> tuple[float, tuple[int, ...]]:
    """Restate a question about codes, where 0 is a gap and `unseen` is any unknown value."""
    if asks_if_missing(rule):
        return 0, ()
    if isinstance(rule, Grouping):
        return (np.inf, rule.no) if larger else (-np.inf, rule.yes)
    return rule, (0,) * (not gaps) + (unseen,) * larger
