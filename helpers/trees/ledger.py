"""Handing counts down from a node to its children, so that most rows are not counted again.

When a node splits, we count only the rows of its smaller child, and the larger child holds
whatever is left. Few splits are even, so this spares about four rows in five.
"""

import numpy as np

from helpers.trees.levels import Division, Level, Runs, running, twice
from helpers.trees.training import BLOCK, Training

_MOST_CELLS = 1_500_000  # in one ledger, which bounds the memory that a step takes
_SHEET, _PIECE = 2**21, 2**17  # counts that are kept at a time, and cells that are counted


class Ledger:
    """The runs of some columns, kept up to date from one level to the next.

    Rows are counted on a sheet that has a page for each node. A page has a line for each code of
    each column, and a line has a count for each class.
    """

    def __init__(self, data: Training, level: Level, features: np.ndarray) -> None:
        self.features, self.class_bits = features, data.class_bits
        codes = data.n_values[features] + 1
        self.first_line, self.page = running(codes) - codes, codes.sum().item()
        self.feature = features.astype(np.int32).repeat(codes)  # of each line
        self.code = (np.arange(self.page) - self.first_line.repeat(codes)).astype(np.int32)
        dtype = np.min_scalar_type((codes.max() << self.class_bits) - 1)
        self.marks = data.marks[features].T.astype(dtype, order="C")  # row by row

        classes, nodes = level.totals.shape
        self.lines = np.tile(np.arange(self.page), nodes)  # of each run; at first, every line
        lengths, counts = np.full(nodes, self.page), np.empty((classes, len(self.lines)), np.int32)
        self._count(level, lengths, counts)
        self._keep(counts, lengths, level.sizes, level)

    @property
    def nbytes(self) -> int:
        """About how much memory it needs, with the room to take its next step."""
        return self.marks.nbytes + 2 * (self.lines.nbytes + self.runs.counts.nbytes)

    def follow(self, leavers: Level, room: np.ndarray, level: Level) -> None:
        """Move on to `level`, given the rows that leave each node for its smaller child.

        `room` holds the sizes of the larger children, then of the smaller; 0 for a finished one.
        """
        runs, size = self.runs, len(self.lines)
        if size:
            counts = np.empty((len(runs.counts), 2 * size), np.int32)
            larger, smaller = counts[:, :size], counts[:, size:]
            self._count(leavers, runs.lengths, smaller)
            np.subtract(runs.counts, smaller, out=larger)
            self._keep(counts, twice(runs.lengths), room, level)

    def _keep(
        self, counts: np.ndarray, lengths: np.ndarray, room: np.ndarray, level: Level
    ) -> None:
        """Keep the runs that a cut could part, which hold some but not all of a node's rows."""
        held = np.add.reduce(counts, dtype=np.int32)
        kept = ((held > 0) & (held < room.astype(np.int32).repeat(lengths))).nonzero()[0]
        stops = kept.searchsorted(running(lengths).compress(room))
        self.lines = self.lines.take(kept, mode="wrap")  # both children have their parent's lines
        feature, code = self.feature.take(self.lines), self.code.take(self.lines)
        self.runs = Runs(level.totals, stops, feature, code, code[1:], counts.take(kept, axis=1))

    def _count(self, level: Level, lengths: np.ndarray, out: np.ndarray) -> None:
        """Count a level's rows into `out`, by class and run. Its nodes have `lengths` runs."""
        rows, sizes, nodes = level.rows, level.sizes, np.arange(len(level.sizes))
        pages = min(len(nodes), (_SHEET >> self.class_bits) // self.page or 1)
        top = nodes % pages * self.page
        node, lines = level.node, top.repeat(lengths) + self.lines
        starts = (top[:, None] + self.first_line) << self.class_bits
        step = _PIECE // len(self.features) + 1

        # The sheet is long, and few of its lines matter. So it is never wiped: we read those lines
        # before and after, and whatever they held at first cancels out.
        sheet = np.empty((pages * self.page, 1 << self.class_bits), np.int32)
        row = run = 0
        for n_rows, n_runs in np.add.reduceat([sizes, lengths], nodes[::pages], axis=1).T.tolist():
            before = sheet.take(lines[run : run + n_runs], axis=0)
            for first in range(row, row + n_rows, step):
                piece = slice(first, min(first + step, row + n_rows))
                keys = starts.take(node[piece], axis=0)
                keys += self.marks.take(rows[piece], axis=0)
                np.add.at(sheet.ravel(), keys.ravel(), np.int32(1))
            after = sheet.take(lines[run : run + n_runs], axis=0)
            after -= before
            out[:, run : run + n_runs] = after.T[: len(out)]
            row, run = row + n_rows, run + n_runs


def open_ledgers(data: Training, level: Level) -> list[Ledger]:
    """Start ledgers for the columns whose rows fall into few runs. The rest are better sorted."""
    size = data.n_values * level.totals.size
    few = 2 * size <= len(level.rows)
    if size[~few].sum() < 2 * BLOCK:  # too little to be worth sorting apart
        few[:] = True
    few &= few.cumsum() * data.marks[0].nbytes <= 0.8 * data.spare_bytes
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
    ledgers: list[Ledger], data: Training, division: Division, growing: np.ndarray, level: Level
) -> None:
    """Bring the ledgers to the next `level`, closing some if they take too much memory."""
    while sum(ledger.nbytes for ledger in ledgers) > data.spare_bytes:
        ledgers.pop(0)  # from here on, its columns are tallied afresh at each level
    for ledger in ledgers:
        ledger.follow(division.smaller, division.children.sizes * growing, level)
