"""Handing counts down from a node to its children, so that most rows are not counted again.

When a node splits, we count only the rows of its smaller child, and the larger child holds
whatever is left. Few splits are even, so this spares about four rows in five.

Every cell carries a tag that names its run. The larger child keeps its parent's tags, so its
cells are never touched. Tag 0 and place 0 are for cells that no longer matter.
"""

import numpy as np

from helpers.trees.levels import Level, Runs, renumber, running, steps
from helpers.trees.training import BLOCK, Training

_MOST_CELLS = 1_500_000  # in one ledger, which bounds the memory that a step takes


class Ledger:
    """The runs of some columns, kept up to date from one level to the next."""

    def __init__(self, data: Training, level: Level, features: np.ndarray) -> None:
        # To begin with, there is a tag for every code of every column in every node.
        self.features, nodes = features, level.totals.shape[1]
        node, column = np.divmod(np.arange(nodes * len(features)), len(features))
        widths = data.n_values[features[column]] + 1
        stops = running(widths) + 1
        first, self.n_tags = stops - widths, stops.item(-1)
        codes = data.marks[features] // (1 << data.class_bits)
        self.cells = np.add(codes, first[: len(features), None], dtype=np.int32).T.copy()
        if nodes > 1:
            self.cells[level.rows] += level.node[:, None] * (self.n_tags // nodes)

        tags, labels = self.cells.take(level.rows, axis=0), data.labels.take(level.rows)
        counts = _count(tags, labels, len(level.totals), self.n_tags)
        self.tags = np.maximum.reduce(counts).nonzero()[0]  # of each run
        self.place = np.zeros(self.n_tags, np.int32)  # of each tag's run, counting from 1
        self.place[self.tags] = np.arange(1, len(self.tags) + 1)
        lengths = steps(self.tags.searchsorted(stops))
        code = (self.tags - first.repeat(lengths)).astype(np.int32)
        totals, counts = level.totals[:, node], counts.take(self.tags, axis=1).astype(np.int32)
        self.runs = Runs(node, features[column], totals, lengths, code, code[1:], counts)

    @property
    def nbytes(self) -> int:
        """About how much memory it needs, with the room to take its next step."""
        tags = self.cells.nbytes + self.place.nbytes + self.tags.nbytes
        return tags + 2 * self.runs.counts.nbytes

    def follow(self, rows: np.ndarray, labels: np.ndarray, heirs: np.ndarray, level: Level) -> None:
        """Move on to `level`, given the rows that leave for the smaller children.

        `heirs` holds each node's larger child, and below it the smaller; -1 if that is finished.
        """
        runs = self.runs
        classes, size = runs.counts.shape
        if not size:
            return
        places = self.place.take(self.cells.take(rows, axis=0))
        counts = np.empty((classes, 2 * size), np.int32)  # the larger children, then the smaller
        counts[:, size:] = _count(places, labels, classes, size + 1)[:, 1:]
        np.subtract(runs.counts, counts[:, size:], out=counts[:, :size])

        # Drop empty runs, finished nodes, and segments that are down to one value.
        held = np.maximum.reduce(counts) > 0
        node, before = heirs.take(runs.node, axis=1).ravel(), np.concatenate([runs.lengths] * 2)
        lengths = steps(running(held.astype(np.intp)).take(running(before) - 1))
        wanted = (lengths > 1) & (node >= 0)
        kept, segments = (held & wanted.repeat(before)).nonzero()[0], wanted.nonzero()[0]

        node, feature = node.take(segments), runs.feature.take(segments, mode="wrap")
        totals, code = level.totals.take(node, axis=1), runs.code.take(kept, mode="wrap")
        counts = counts.take(kept, axis=1)
        self.runs = Runs(node, feature, totals, lengths.take(segments), code, code[1:], counts)
        self._retag(rows, places, kept)

    def _retag(self, rows: np.ndarray, places: np.ndarray, kept: np.ndarray) -> None:
        """Give new tags to the smaller children's runs and cells, and note every run's place."""
        size = len(self.tags)
        old = kept.searchsorted(size)
        fresh = np.arange(self.n_tags, self.n_tags + len(kept) - old)
        self.n_tags += len(fresh)
        if self.n_tags > len(self.place):
            more = np.empty(self.n_tags // 2 + len(fresh), np.int32)
            self.place = np.concatenate([self.place, more])
        self.place[self.tags] = 0
        self.tags = np.concatenate([self.tags.take(kept[:old]), fresh])
        self.place[self.tags] = np.arange(1, len(kept) + 1, dtype=np.int32)

        successor = np.zeros(size + 1, np.int32)
        successor[kept[old:] - (size - 1)] = fresh
        whole_row = f"V{self.cells.strides[0]}"  # NumPy then copies each row in one piece
        self.cells.view(whole_row).put(rows, successor.take(places).view(whole_row))


def _count(cells: np.ndarray, labels: np.ndarray, classes: int, size: int) -> np.ndarray:
    """Count some rows' cells, which are numbers below `size`, by class and number."""
    keys = cells + (labels * np.int32(size))[:, None]
    return np.bincount(keys.ravel(), minlength=classes * size).reshape(classes, size)


def open_ledgers(data: Training, level: Level) -> list[Ledger]:
    """Start ledgers for the columns whose rows fall into few runs. The rest are better sorted."""
    size = data.n_values * level.totals.size
    few = 2 * size <= len(level.rows)
    if size[~few].sum() < 2 * BLOCK:  # too little to be worth sorting apart
        few[:] = True
    few &= few.cumsum() * len(data.labels) * 5 <= data.spare_bytes  # at about 5 bytes a cell
    groups = [few]
    if len(data.classes) > 2 and few.all():
        # Trying every grouping of many categories is slow, so it waits for a cost to beat.
        slow = data.grouped & (data.n_values + np.log2(len(level.rows)) > 19)
        groups = [~slow, slow]
    ledgers = []
    for features in (group.nonzero()[0] for group in groups if group.any()):
        pieces = min(len(features), 1 + len(features) * len(data.labels) // _MOST_CELLS)
        ledgers += [Ledger(data, level, piece) for piece in np.array_split(features, pieces)]
    return ledgers


def hand_down(
    ledgers: list[Ledger], data: Training, children: Level, growing: np.ndarray, level: Level
) -> None:
    """Bring the ledgers to the next `level`, which holds those `children` that are `growing`."""
    while sum(ledger.nbytes for ledger in ledgers) > data.spare_bytes:
        ledgers.pop(0)  # from here on, its columns are tallied afresh at each level
    if not ledgers:
        return
    sizes = np.add.reduce(children.totals)
    smaller = np.arange(0, len(sizes), 2) + (sizes[1::2] < sizes[::2])
    leaving = np.zeros(len(sizes), bool)
    leaving[smaller] = True
    rows = children.rows.compress(leaving.take(children.node))
    labels, heirs = data.labels.take(rows), renumber(growing).take([smaller ^ 1, smaller])
    for ledger in ledgers:
        ledger.follow(rows, labels, heirs, level)
