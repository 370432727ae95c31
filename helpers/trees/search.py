"""Finding the best split of every node in a level."""

from collections.abc import Iterator, Sequence

import numpy as np

from helpers.trees.blocks import blocks, parts
from helpers.trees.cuts import Cuts, score_cuts
from helpers.trees.groupings import line_up
from helpers.trees.ledger import Ledger
from helpers.trees.levels import Level, Runs, stretches
from helpers.trees.questions import Grouping
from helpers.trees.shortlist import shortlist
from helpers.trees.tally import can_merge, tally
from helpers.trees.training import Scoring, Training


class Splits:
    """The best split of each node so far. Its cost is infinite while there is none."""

    def __init__(self, data: Training, level: Level, scoring: Scoring) -> None:
        self.data, self.scoring, self.slack = data, scoring, scoring.slack(level.totals)
        self.cost, self.begun = self.slack + np.inf, False
        self.choice = choice = np.zeros((4, len(self.slack)), np.intp)
        self.feature, self.missing = choice[0], choice[1]
        self.below, self.above = choice[2], choice[3]  # the codes on either side of the cut
        self.groupings: dict[int, Grouping] = {}  # of splits on categories

    def consider(self, runs: Runs, nodes: np.ndarray | None = None) -> None:
        """Find each node's best cut in a block of columns, and keep it if it is the best yet.

        If the runs are of only some of the level's nodes, `nodes` says which.
        """
        to_beat = None
        if self.begun:
            to_beat = (self.cost + self.slack)[... if nodes is None else nodes]
        runs, cuts = score(self.data, runs, self.scoring, to_beat)
        found = runs.lengths.nonzero()[0]
        node, lengths = found if nodes is None else nodes[found], runs.lengths[found]
        starts, slack = runs.stops[found] - lengths, self.slack[node]
        lowest = np.minimum.reduceat(cuts.cost, starts)
        good = (cuts.cost <= (lowest + slack).repeat(lengths)).nonzero()[0]
        cut = good[good.searchsorted(starts)]

        won = lowest < self.cost[node] - slack
        if to_beat is not None:
            won |= (lowest <= to_beat[found]) & (runs.feature[cut] < self.feature[node])
        node, cut, self.begun = node[won], cut[won], True
        self.feature[node] = feature = runs.feature[cut]
        self.below[node], self.above[node] = runs.code[cut], runs.next_code[cut]
        self.cost[node], self.missing[node] = lowest[won], cuts.missing[cut]
        if self.data.has_groups and len(mine := self.data.grouped.take(feature).nonzero()[0]):
            self._note_groupings(runs, node[mine], cut[mine] + 1)

    def _note_groupings(self, runs: Runs, node: np.ndarray, middle: np.ndarray) -> None:
        """Record the categories on each side of some cuts, which lie just before `middle`."""
        segment = runs.edges.searchsorted(middle)
        start, stop = runs.edges[segment - 1], runs.edges[segment]
        codes, c = tuple(runs.code[stretches(start, stop - start)].tolist()), 0
        for i, before, after in np.array([node, middle - start, stop - middle]).T.tolist():
            a, b, c = c, c + before, c + before + after
            self.groupings[i] = Grouping.of(codes[a:b], codes[b:c])


def best_splits(
    data: Training, level: Level, scoring: Scoring, ledgers: Sequence[Ledger] = ()
) -> Splits:
    """Search every column. Ties go to the first column, and then to the lowest cut."""
    best = Splits(data, level, scoring)
    if sum(len(ledger.features) for ledger in ledgers) < len(data.columns):
        uncounted = np.ones(len(data.columns), bool)
        for ledger in ledgers:
            uncounted[ledger.features] = False
        wanted = shortlist(data, level, scoring, uncounted)
        for runs, nodes in _tallies(data, level, scoring, wanted):
            best.consider(runs, nodes)
    for ledger in ledgers:
        if len(ledger.runs.code):
            best.consider(ledger.runs)
    return best


def column_costs(data: Training, level: Level, scoring: Scoring) -> np.ndarray:
    """Return the cost of each column's best split, for a level that is a single node."""
    lowest = np.empty(len(data.columns))
    for counted, _ in _tallies(data, level, scoring, np.ones((len(lowest), 1), bool)):
        runs, cuts = score(data, counted, scoring)
        starts = runs.edges[:-1]
        lowest[runs.feature[starts]] = np.minimum.reduceat(cuts.cost, starts)
    return lowest


def _tallies(
    data: Training, level: Level, scoring: Scoring, wanted: np.ndarray
) -> Iterator[tuple[Runs, np.ndarray]]:
    """Yield the runs of the segments `wanted`, a block at a time, with the nodes they are of."""
    for nodes, part in parts(data, level, scoring, wanted):
        mine = wanted.take(nodes, axis=1)
        for features in blocks(data, part, mine):
            runs = tally(data, part, features, mine[features], can_merge(data, features, scoring))
            yield runs, nodes


def score(
    data: Training, runs: Runs, scoring: Scoring, to_beat: np.ndarray | None = None
) -> tuple[Runs, Cuts]:
    """Score the cuts of some runs, with categories lined up wherever they might beat a cost."""
    gaps = None
    if data.has_ordered_gaps:  # among categories, a gap is one more category
        gaps = (runs.code == 0).nonzero()[0]
        gaps = gaps[~data.grouped.take(runs.feature[gaps])]
    if data.has_groups:
        runs = line_up(runs, data.grouped, scoring, to_beat)
    return runs, score_cuts(runs, scoring, gaps)
