"""Putting each node's best question to its rows, which divides them between two children."""

import numpy as np

from helpers.trees.code_sets import CodeSets
from helpers.trees.cuts import NO
from helpers.trees.levels import Division, Level, running
from helpers.trees.search import Splits
from helpers.trees.training import Training


def divide(data: Training, level: Level, best: Splits) -> Division:
    """Split every node. Only the smaller child is counted, for the larger holds what is left."""
    says_no = _says_no(data, level, best)
    no = np.add.reduceat(says_no, running(level.sizes) - level.sizes)
    yes = level.sizes - no
    mostly_no, smaller = no > yes, np.minimum(yes, no)
    stays = says_no == level.spread(mostly_no)
    leavers = level.rows.compress(~stays)
    counts = data.count(leavers, np.arange(len(no)).repeat(smaller), len(no))
    children = Level(
        np.concatenate([level.rows.compress(stays), leavers]),
        np.concatenate([level.sizes - smaller, smaller]),
        np.concatenate([level.totals - counts, counts], axis=1),
    )
    is_no = np.concatenate([mostly_no, ~mostly_no])
    return Division(children, is_no, Level(leavers, smaller, counts))


def _says_no(data: Training, level: Level, best: Splits) -> np.ndarray:
    cells = level.spread(best.feature * data.marks.shape[1])
    cells += level.rows
    code = data.marks.take(cells) >> data.class_bits
    says_no = code > level.spread(best.below.astype(code.dtype))
    if data.has_ordered_gaps:
        says_no |= (code == 0) & level.spread(best.missing == NO)
    if best.groupings:
        grouped = data.grouped[best.feature] & (best.cost < np.inf)
        sides = [best.groupings[node].yes for node in grouped.nonzero()[0].tolist()]
        sets = CodeSets((data.n_values[best.feature] + 1) * grouped, sides)
        rows, says_yes = sets.look_up(level.node, code)
        says_no[rows] = ~says_yes
    return says_no
