"""What the grower knows about one level of a tree: where the rows are, and how they add up.

A segment is one column within one node. A run is the rows of a segment that share a value.
"""

from copy import copy
from typing import NamedTuple

import numpy as np

running = np.add.accumulate  # a running total, like np.cumsum but quicker on short arrays


class Level(NamedTuple):
    """Some nodes, numbered from 0, that are searched together."""

    rows: np.ndarray  # of the first node, then of the second ...
    sizes: np.ndarray  # rows by node
    totals: np.ndarray  # rows by class and node
    relabel: np.ndarray | None = None  # what to add to each row's class, after `narrow`

    @staticmethod
    def of(rows: np.ndarray, totals: np.ndarray) -> "Level":
        """Make a level from its rows, node by node, and their counts by class and node."""
        return Level(rows, np.add.reduce(totals), totals)

    @property
    def node(self) -> np.ndarray:
        """The node of each row."""
        return self.spread(np.arange(len(self.sizes)))

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each row the value of its node."""
        return values.repeat(self.sizes)

    def keep(self, wanted: np.ndarray) -> "Level":
        """Drop the other nodes and their rows."""
        kept = wanted.nonzero()[0]
        if len(kept) == len(wanted):
            return self
        rows = self.rows[self.spread(wanted)]
        return Level(rows, self.sizes[kept], self.totals.take(kept, axis=1))

    def narrow(self, labels: np.ndarray, classes: int) -> "Level":
        """Let each node number its own few classes from 0, so that absent ones cost nothing."""
        present = self.totals > 0
        number, totals = present.cumsum(axis=0) - 1, np.zeros_like(self.totals[:classes])
        totals[number[present], present.nonzero()[1]] = self.totals[present]
        label = labels.take(self.rows)
        return Level(self.rows, self.sizes, totals, number[label, self.node] - label)


class Division(NamedTuple):
    """What becomes of a level's nodes."""

    children: Level  # every node's larger child, and then every node's smaller one
    is_no: np.ndarray  # whether each child holds the rows that said no
    smaller: Level  # the smaller children alone


class Runs:
    """The runs of a block of columns: node by node, then in order of column, then of value."""

    def __init__(
        self,
        totals: np.ndarray,  # rows by class and node
        stops: np.ndarray,  # where each node's runs end; it may have none
        feature: np.ndarray,  # of each run
        code: np.ndarray,
        next_code: np.ndarray,  # the first code of the run that follows, where one does
        counts: np.ndarray,  # rows by class and run
    ) -> None:
        self.totals, self.stops, self.lengths = totals, stops, steps(stops)
        self.feature, self.code, self.next_code, self.counts = feature, code, next_code, counts
        edge = np.empty(len(code) + 1, bool)
        np.not_equal(feature[:-1], feature[1:], out=edge[1:-1])
        edge[0] = edge[stops] = True
        self.edges = edge.nonzero()[0]  # where each segment starts, and where the last one stops
        self.last = edge[1:]  # whether each run is the last of its segment

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each run the value of its node."""
        return values.repeat(self.lengths, axis=-1)

    def node_of(self, runs: np.ndarray) -> np.ndarray:
        """Return the nodes that some runs belong to."""
        return self.stops.searchsorted(runs, "right")

    def reordered(self, order: np.ndarray) -> "Runs":
        """Return a copy whose runs have changed places within their segments."""
        other = copy(self)
        other.code, other.counts = self.code.take(order), self.counts.take(order, axis=1)
        return other


def stretches(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """List the places in some stretches, one stretch after another.

    >>> stretches(np.array([10, 20]), np.array([3, 2])).tolist()
    [10, 11, 12, 20, 21]
    """
    places = (starts + lengths - running(lengths)).repeat(lengths)
    places += np.arange(len(places))
    return places


def twice(values: np.ndarray) -> np.ndarray:
    """Give each node's value to its larger child, and then to its smaller."""
    return np.concatenate([values, values])


def ends(values: np.ndarray) -> np.ndarray:
    """Mark each value that differs from the next one, and the last."""
    last = np.empty(len(values), bool)
    np.not_equal(values[:-1], values[1:], out=last[:-1])
    last[-1:] = True
    return last


def steps(stops: np.ndarray) -> np.ndarray:
    """Return the lengths of the stretches that stop just before these places."""
    lengths = stops.copy()
    lengths[1:] -= stops[:-1]
    return lengths
