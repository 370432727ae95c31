"""Dividing a level's work into pieces that keep NumPy busy and still fit in the cache."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from helpers.trees.levels import Level
from helpers.trees.tally import countable
from helpers.trees.training import BLOCK, Scoring, Training


def parts(
    data: Training, level: Level, scoring: Scoring, wanted: np.ndarray
) -> Iterator[tuple[np.ndarray, Level]]:
    """Where classes are many, take the nodes that hold only a few of them separately."""
    classes, nodes = level.totals.shape
    left = np.ones(nodes, bool)
    if classes >= 8 and scoring.unweighted:
        present = np.count_nonzero(level.totals, axis=0)
        cells = level.sizes * wanted.sum(axis=0)
        for most in sorted({4, classes // 2}):
            few = left & (present <= most)
            if cells[few].sum() * (classes - most) > BLOCK:
                yield few.nonzero()[0], level.keep(few).narrow(data.labels, most)
                left &= ~few
    if np.count_nonzero(left):
        yield left.nonzero()[0], level.keep(left)


def blocks(data: Training, level: Level, wanted: np.ndarray) -> Iterator[np.ndarray]:
    """Divide the columns into blocks of a handy size, with columns of one sort together."""
    classes, nodes = level.totals.shape
    features = np.flatnonzero(wanted.any(axis=1))
    if 0 < len(level.rows) * len(features) * classes <= BLOCK // 2:
        yield features
        return
    loads = (wanted @ level.sizes).tolist()
    facts = zip(loads, data.code_bits.tolist(), data.grouped.tolist(), strict=True)
    # Categories come last, when there is already a cost to beat.
    found: list[list[list[int]]] = [[], [], [], []]
    room = [0] * 4
    for feature, (cells, bits, grouped) in enumerate(facts):
        if cells:
            counted = countable(nodes << (bits + data.class_bits), cells)
            work = max(min(cells, nodes << bits) * classes // 4, cells // 4 if counted else cells)
            sort = 2 * grouped + counted
            if work > room[sort]:
                found[sort].append([])
                room[sort] = 2 * BLOCK
            found[sort][-1].append(feature)
            room[sort] -= work
    yield from map(np.array, chain(*found))
