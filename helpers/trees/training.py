"""A table turned into whole numbers, once, and the way that its splits are scored."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers.measures.labels import same_rows
from helpers.trees.columns import encode_column
from helpers.trees.impurity import TIE, total_impurity
from helpers.trees.inputs import as_table, encode_target

BLOCK = 2**16  # cells to work on at a time: enough to keep NumPy busy, few enough for the cache
LARGE = 256  # rows in a node, or values in a column, that make a first rough look worth while


class Training:
    """The rows to learn from. Each cell becomes a mark: its code, then its row's class, in bits."""

    def __init__(self, X: Any, y: Any) -> None:
        self.table = table = as_table(X).copy(deep=False)
        if 0 in table.shape:
            lacking = "columns" if len(table) else "rows"
            raise ValueError(f"X has no {lacking}, so there is nothing to learn from.")
        labels, self.classes = encode_target(y)
        self.labels = labels.astype(np.int32)
        same_rows(X if hasattr(X, "iloc") else range(len(table)), y, ("X", "y"))
        if table.size > BLOCK // 2:
            # Once a block this large has been freed, Linux's allocator keeps smaller ones for
            # reuse. Until then it gives each one back, and a tree takes up to half as long again.
            np.empty(2**24, np.uint8)
        self.class_bits = (len(self.classes) - 1).bit_length()

        encoded = [_compact(*encode_column(name, series)) for name, series in table.items()]
        self.columns, self.values, codes = (list(part) for part in zip(*encoded, strict=True))
        self.has_gaps = np.array([np.count_nonzero(code) < len(code) for code in codes])
        self.n_values = np.array([len(values) for values in self.values])
        self.grouped = np.array([column.kind == "category" for column in self.columns])
        self.grouped &= self.has_gaps | (self.n_values > 2)  # two categories part like two numbers
        self.has_groups = bool(self.grouped.any())
        self.has_ordered_gaps = bool((self.has_gaps & ~self.grouped).any())
        self.code_bits = np.array([len(values).bit_length() for values in self.values])

        bits = int(self.code_bits.max()) + self.class_bits + 1  # one spare, for rounding up
        self.marks = np.array(
            codes, np.min_scalar_type((1 << bits) - 1) if bits <= 32 else np.int64
        )
        self.marks *= 1 << self.class_bits
        self.marks |= self.labels.astype(self.marks.dtype)

    @cached_property
    def spread_out(self) -> list[int]:
        """The ordered columns that have many values, of which none fills half of the rows."""
        many = np.flatnonzero((self.n_values > LARGE) & ~self.grouped).tolist()
        commonest = (np.bincount(self.marks[j] >> self.class_bits).max() for j in many)
        return [j for j, rows in zip(many, commonest, strict=True) if 2 * rows < len(self.labels)]

    @cached_property
    def spare_bytes(self) -> int:
        """The memory that may be spent on speed: 10 bytes a cell, or less for a large table."""
        spare = max(10 * self.marks.size, 2**23)
        if spare <= 2**25:
            return spare
        widths = (getattr(t, "itemsize", 1 if t == "category" else 8) for t in self.table.dtypes)
        size = sum(widths) * len(self.table)
        if size < 2**24:
            return 2**25
        return max(0, int(2.3 * size) - max(size, self.marks.nbytes))

    def count(self, rows: np.ndarray, node: Any = 0, nodes: int = 1) -> np.ndarray:
        """Count some rows by class (first axis) and by node (second axis)."""
        cells = self.labels.take(rows) * np.intp(nodes)
        cells += node
        counts = np.bincount(cells, minlength=len(self.classes) * nodes)
        return counts.astype(np.int32).reshape(-1, nodes)


@dataclass(frozen=True, eq=False)
class Scoring:
    """The settings that decide which split is best. Counts have the class on their first axis."""

    criterion: str
    weights: np.ndarray
    min_samples_leaf: int = 1

    @cached_property
    def unweighted(self) -> bool:
        """Whether every class weighs 1."""
        return bool((self.weights == 1).all())

    def weigh(self, counts: np.ndarray) -> np.ndarray:
        """Multiply counts by their class weights."""
        if self.unweighted:
            return counts
        return counts * self.weights.reshape(-1, *[1] * (counts.ndim - 1))

    def cost(self, counts: np.ndarray) -> np.ndarray:
        """Return each group's weight times its impurity."""
        return total_impurity(self.weigh(counts), self.criterion)

    def slack(self, counts: np.ndarray) -> np.ndarray:
        """Return how far two costs of each group may differ, and still count as a tie."""
        return TIE * np.add.reduce(self.weigh(counts))

    def split_cost(self, sides: np.ndarray) -> np.ndarray:
        """Add up the costs of both branches of many splits, given counts by branch and class."""
        if sides.size > 8 * BLOCK and sides.shape[2] > 1:
            half = sides.shape[2] // 2  # to stay in the cache
            halves = sides[:, :, :half], sides[:, :, half:]
            return np.concatenate([self.split_cost(part) for part in halves])
        cost = self.cost(sides.swapaxes(0, 1))
        return self.allow(cost[0] + cost[1], sides[0], sides[1])

    def allow(self, cost: np.ndarray, yes: np.ndarray, no: np.ndarray) -> np.ndarray:
        """Make the cost infinite where a split leaves too few rows."""
        if self.min_samples_leaf > 1:
            cost[np.minimum(yes.sum(axis=0), no.sum(axis=0)) < self.min_samples_leaf] = np.inf
        return cost


def _compact(column: Any, values: np.ndarray, codes: np.ndarray) -> tuple[Any, ...]:
    return column, values, codes.astype(np.min_scalar_type(len(values)), copy=False)
