"""Handing counts down from a node to its children, so that most rows are not counted again.

When a node splits, we count only the rows of its smaller child, and the larger child holds
whatever is left. Few splits are even, so this spares about four rows in five.

Every cell carries a tag that names its run. The larger child keeps its parent's tags, so its
cells are never touched. Tag 0 is for cells that no longer matter.
"""

import numpy as np

from helpers.trees.levels import Level, Runs, running
from helpers.trees.training import BLOCK, Training

_MOST_CELLS = 1_500_000  # in one ledger, which bounds the memory that a step takes


class Ledger:
    """The runs of some columns, kept up to date from one level to the next.

    Counts have a place for each run in the larger children, then one for each in the smaller,
    and a last place, -1, that nobody reads. `place` says where each tag's leavers are counted.
    """

    def __init__(self, data: Training, level: Level, features: np.ndarray) -> None:
        # To begin with, there is a tag for every code of every column in every node.
        self.features, nodes = features, len(level.sizes)
        widths = data.n_values[features] + 1
        first, width = running(widths) - widths, widths.sum().item()
        codes, self.n_tags = data.marks[features] >> data.class_bits, nodes * width + 1
        self.cells = np.add(codes.T, first + 1, dtype=np.int32, order="C")
        if nodes > 1:
            self.cells[level.rows] += level.node[:, None] * width

        counts = np.zeros((len(level.totals), self.n_tags), np.int32)
        for rows in self._in_pieces(level.rows):
            _count(counts, self.cells.take(rows, axis=0), data.labels.take(rows))
        self.place = np.full(self.n_tags, -1, np.int32)
        self._name_runs(np.maximum.reduce(counts).nonzero()[0])

        node, within = np.divmod(self.tags - 1, width)
        feature = features.astype(np.int32).repeat(widths)[within]
        code = (within - first.repeat(widths)[within]).astype(np.int32)
        stops, counts = running(np.bincount(node)), counts.take(self.tags, axis=1)
        self.runs = Runs(level.totals, stops, feature, code, code[1:], counts)

    @property
    def nbytes(self) -> int:
        """About how much memory it needs, with the room to take its next step."""
        tags = self.cells.nbytes + self.place.nbytes + self.tags.nbytes
        return tags + 2 * self.runs.counts.nbytes

    def follow(self, data: Training, leavers: np.ndarray, room: np.ndarray, level: Level) -> None:
        """Move on to `level`, given the rows that leave for the smaller children.

        `room` holds the sizes of the larger children, then of the smaller; 0 for a finished one.
        """
        runs = self.runs
        classes, size = runs.counts.shape
        if not size:
            return
        counts, moves = np.zeros((classes, 2 * size + 1), np.int32), []
        for rows in self._in_pieces(leavers):
            places = self.place.take(self.cells.take(rows, axis=0))
            _count(counts, places, data.labels.take(rows))
            moves.append((rows, places))
        np.subtract(runs.counts, counts[:, size:-1], out=counts[:, :size])

        # A run is of no more use once it holds none of its node's rows, or all of them.
        held = np.add.reduce(counts, dtype=np.int32)[:-1]
        lengths = np.concatenate([runs.lengths, runs.lengths])
        kept = ((held > 0) & (held < room.repeat(lengths))).nonzero()[0]
        stops = kept.searchsorted(running(lengths).compress(room))
        feature, code = runs.feature.take(kept, mode="wrap"), runs.code.take(kept, mode="wrap")
        self.runs = Runs(level.totals, stops, feature, code, code[1:], counts.take(kept, axis=1))
        self._retag(moves, kept)

    def _retag(self, moves: list[tuple[np.ndarray, np.ndarray]], kept: np.ndarray) -> None:
        """Give new tags to the smaller children's runs, and to their cells."""
        size = len(self.tags)
        fresh = kept[kept.searchsorted(size) :]
        tags = np.zeros(2 * size + 1, np.int32)  # of each place
        tags[:size] = self.tags
        tags[fresh] = np.arange(self.n_tags, self.n_tags + len(fresh), dtype=np.int32)
        self.n_tags += len(fresh)
        if self.n_tags > len(self.place):
            more = np.empty(self.n_tags // 2 + len(fresh), np.int32)
            self.place = np.concatenate([self.place, more])
        self.place[self.tags] = -1
        self._name_runs(tags.take(kept).astype(np.intp))
        whole_row = f"V{self.cells.strides[0]}"  # NumPy then copies each row in one piece
        for rows, places in moves:
            self.cells.view(whole_row).ravel()[rows] = tags.take(places).view(whole_row).ravel()

    def _in_pieces(self, rows: np.ndarray) -> list[np.ndarray]:
        step = 2 * BLOCK // len(self.features) + 1
        return [rows[start : start + step] for start in range(0, len(rows), step)]

    def _name_runs(self, tags: np.ndarray) -> None:
        self.tags = tags
        self.place[tags] = np.arange(len(tags), 2 * len(tags), dtype=np.int32)


def _count(counts: np.ndarray, cells: np.ndarray, labels: np.ndarray) -> None:
    """Add some rows to `counts`, by their class and by the number in each of their cells."""
    keys = (labels * counts.shape[1]).repeat(cells.shape[1])
    keys += cells.ravel()
    np.add.at(counts.ravel(), keys.astype(np.intp), np.int32(1))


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
        load = np.minimum(data.n_values[features] / 8, 1).sum()  # few values make few runs
        pieces = min(len(features), 1 + int(load * len(data.labels)) // _MOST_CELLS)
        ledgers += [Ledger(data, level, piece) for piece in np.array_split(features, pieces)]
    return ledgers


def hand_down(
    ledgers: list[Ledger], data: Training, leavers: np.ndarray, room: np.ndarray, level: Level
) -> None:
    """Bring the ledgers to the next `level`, closing some if they take too much memory."""
    while sum(ledger.nbytes for ledger in ledgers) > data.spare_bytes:
        ledgers.pop(0)  # from here on, its columns are tallied afresh at each level
    for ledger in ledgers:
        ledger.follow(data, leavers, room.astype(np.int32), level)
