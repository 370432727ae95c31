"""Sending rows down a tree. At each step, every row answers the question of the node it is at."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.trees.code_sets import CodeSets
from helpers.trees.cuts import UNSEEN
from helpers.trees.questions import Grouping, asks_if_missing
from helpers.trees.thresholds import as_floats

if TYPE_CHECKING:
    from helpers.trees.structure import Structure

_MOST_ROWS, _MOST_CELLS = 2**15, 2**19  # at a time, to stay in the cache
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
            depths = range(self.depth[waiting].min(), self.depth.max())
            for rows, cells, starts, shift in _side_by_side(columns):
                self._walk(node[rows], cells, starts[self.column], shift, limit, depths)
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
        cells: np.ndarray,
        start: np.ndarray,
        shift: np.ndarray,
        limit: np.ndarray,
        depths: range,
    ) -> None:
        """Take some rows the rest of the way. A value lies at a node's start plus a row's shift."""
        node, rows = leaves, np.arange(len(leaves))
        for depth in depths:
            if depth % 4 == 0 and depth > 4:  # set aside the rows that have arrived
                leaves[rows] = node
                going = self.is_fork.take(node).nonzero()[0]
                rows, node, shift = rows.take(going), node.take(going), shift.take(going)
                if not len(rows):
                    return
            at = start.take(node)
            at += shift
            value = cells.take(at)
            yes = value <= limit.take(node)
            if np.count_nonzero(gaps := np.isnan(value)):
                yes |= gaps & self.gaps.take(node)
            if self.exceptions:
                at, excepted = self.exceptions.look_up(node, value)
                yes[at] ^= excepted
            node = self.no.take(node)
            node -= yes
        leaves[rows if len(rows) < len(leaves) else ...] = node


def _limit_and_exceptions(
    rule: Any, unseen: int, larger: bool, gaps: bool
) -> tuple[float, tuple[int, ...]]:
    """Restate a question about codes, where 0 is a gap and `unseen` is any unknown value."""
    if asks_if_missing(rule):
        return 0, ()
    if isinstance(rule, Grouping):
        return (np.inf, rule.no) if larger else (-np.inf, rule.yes)
    return rule, (0,) * (not gaps) + (unseen,) * larger


def _side_by_side(
    columns: list[np.ndarray],
) -> Iterator[tuple[slice, np.ndarray, np.ndarray, np.ndarray]]:
    """Yield some rows at a time, with flat floats, each column's start in them, and row shifts.

    The columns are often views of one array already, and then nothing has to be copied.
    """
    size, whole, strides = len(columns[0]), columns[0].base, columns[0].strides
    step = min(_MOST_ROWS, _MOST_CELLS // len(columns) + 256)
    pieces = [slice(first, min(first + step, size)) for first in range(0, size, step)]
    alike = all(c.base is whole and c.dtype == float and c.strides == strides for c in columns)
    if alike and isinstance(whole, np.ndarray) and whole.dtype == float and whole.flags.forc:
        starts = (np.array([column.ctypes.data for column in columns]) - whole.ctypes.data) // 8
        cells, stride = whole.ravel("K"), strides[0] // 8
        shift = np.arange(min(step, size)) * stride
        for rows in pieces:
            yield rows, cells, starts + rows.start * stride, shift[: rows.stop - rows.start]
    else:
        for rows in pieces:
            shift = np.arange(rows.stop - rows.start)
            cells = np.concatenate([column[rows] for column in columns], dtype=float)
            yield rows, cells, np.arange(len(columns)) * len(shift), shift
