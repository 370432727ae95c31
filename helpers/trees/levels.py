"""What the grower knows about one level of a tree: where the rows are, and how they add up.

A segment is one column within one node. A run is the rows of a segment that share a value.
"""

from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

running = np.add.accumulate  # a running total, like np.cumsum but quicker on short arrays


class Level(NamedTuple):
    """Some nodes, numbered from 0, that are searched together."""

    rows: np.ndarray
    node: np.ndarray  # of each row
    totals: np.ndarray  # rows by class and node
    relabel: np.ndarray | None = None  # what to add to each row's class, after `narrow`

    def keep(self, wanted: np.ndarray) -> "Level":
        """Drop the other nodes and their rows, and number what is left from 0."""
        if np.count_nonzero(wanted) == len(wanted):
            return self
        node = renumber(wanted).take(self.node)
        kept = (node >= 0).nonzero()[0]
        return Level(self.rows.take(kept), node.take(kept), self.totals.compress(wanted, axis=1))

    def narrow(self, labels: np.ndarray, classes: int) -> "Level":
        """Let each node number its own few classes from 0, so that absent ones cost nothing."""
        present = self.totals > 0
        number, totals = present.cumsum(axis=0) - 1, np.zeros_like(self.totals[:classes])
        totals[number[present], present.nonzero()[1]] = self.totals[present]
        label = labels.take(self.rows)
        return Level(self.rows, self.node, totals, number[label, self.node] - label)


@dataclass
class Runs:
    """The runs of a block of columns: node by node, then in order of column, then of value."""

    node: np.ndarray  # of each segment
    feature: np.ndarray
    totals: np.ndarray  # rows by class and segment
    lengths: np.ndarray
    code: np.ndarray  # of each run
    next_code: np.ndarray  # the first code of the run that follows, where one does
    counts: np.ndarray  # rows by class and run

    def __post_init__(self) -> None:
        stops = running(self.lengths)
        self.starts = stops - self.lengths  # each segment's first run
        self.closing = ends(self.node).nonzero()[0]  # each node's last segment
        self.node_stops = stops.take(self.closing)
        self.node_lengths = steps(self.node_stops)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each run the value of its segment."""
        return values.repeat(self.lengths, axis=-1)

    def reordered(self, order: np.ndarray) -> "Runs":
        """Return a copy whose runs have changed places within their segments."""
        other = copy(self)
        other.code, other.counts = self.code.take(order), self.counts.take(order, axis=1)
        return other

    def members(self, segments: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """List the places of some segments' runs, with each segment's start and length there."""
        lengths = self.lengths[segments]
        starts = running(lengths) - lengths
        shift = (self.starts[segments] - starts).repeat(lengths)
        return shift + np.arange(len(shift)), starts, lengths


def renumber(wanted: np.ndarray) -> np.ndarray:
    """Number the wanted places from 0, and give the others -1."""
    return running(wanted.astype(np.intp)) * wanted - 1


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
