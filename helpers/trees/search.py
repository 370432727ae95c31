"""Finding the best split of every node in a level."""

from collections.abc import Iterator, Sequence

import numpy as np

from helpers.trees.blocks import blocks, parts
from helpers.trees.cuts import Cuts, score_cuts
from helpers.trees.groupings import line_up
from helpers.trees.ledger import Ledger
from helpers.trees.levels import Level, Runs
from helpers.trees.questions import Grouping
from helpers.trees.shortlist import shortlist
from helpers.trees.tally import can_merge, tally
from helpers.trees.training import Scoring, Training


class Splits:
    """The best split of each node so far. Its cost is infinite while there is none."""

    def __init__(self, data: Training, level: Level, scoring: Scoring) -> None:
        self.data, self.scoring, self.slack = data, scoring, scoring.slack(level.totals)
        self.cost = self.to_beat = self.slack + np.inf
        self.choice = np.zeros((4, len(self.slack)), np.intp)
        self.feature, self.below, self.above, self.missing = self.choice
        self.groupings: dict[int, Grouping] = {}  # of splits on categories

    def consider(self, runs: Runs) -> None:
        """Find each node's best cut in a block of columns, and keep it if it is the best yet."""
        runs, cuts = score(self.data, runs, self.scoring, self.to_beat)
        node, starts = runs.node[runs.closing], runs.node_stops - runs.node_lengths
        lowest, slack = np.minimum.reduceat(cuts.cost, starts), self.slack[node]
        good = (cuts.cost <= (lowest + slack).repeat(runs.node_lengths)).nonzero()[0]
        cut = good[good.searchsorted(starts)]
        segment = runs.starts.searchsorted(cut, side="right") - 1

        tied = (lowest <= self.to_beat[node]) & (runs.feature[segment] < self.feature[node])
        won = (tied | (lowest < self.cost[node] - slack)).nonzero()[0]
        node, cut, segment = node[won], cut[won], segment[won]
        self.feature[node] = feature = runs.feature[segment]
        self.below[node], self.above[node] = runs.code[cut], runs.next_code[cut]
        self.cost[node], self.missing[node] = lowest[won], cuts.missing[cut]
        self.to_beat = self.cost + self.slack

        if len(won := self.data.grouped[feature].nonzero()[0]):
            node, cut, segment = node[won], cut[won], segment[won]
            at, start, lengths = runs.members(segment)
            codes, middle = tuple(runs.code[at].tolist()), start + cut + 1 - at[start]
            places = np.array([node, start, middle, start + lengths])
            for i, a, b, c in places.T.tolist():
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
        for runs in _tallies(data, level, scoring, shortlist(data, level, scoring, uncounted)):
            best.consider(runs)
    for ledger in ledgers:
        if len(ledger.runs.node):
            best.consider(ledger.runs)
    return best


def column_costs(data: Training, level: Level, scoring: Scoring) -> np.ndarray:
    """Return the cost of each column's best split, for a level that is a single node."""
    lowest = np.empty(len(data.columns))
    for counted in _tallies(data, level, scoring, np.ones((len(lowest), 1), bool)):
        runs, cuts = score(data, counted, scoring)
        lowest[runs.feature] = np.minimum.reduceat(cuts.cost, runs.starts)
    return lowest


def _tallies(data: Training, level: Level, scoring: Scoring, wanted: np.ndarray) -> Iterator[Runs]:
    """Count the segments `wanted`, a block at a time, closely enough to find their best cuts."""
    for nodes, part in parts(data, level, scoring, wanted):
        mine = wanted.take(nodes, axis=1)
        for features in blocks(data, part, mine):
            runs = tally(data, part, features, mine[features], can_merge(data, features, scoring))
            runs.node = nodes.take(runs.node)
            yield runs


def score(
    data: Training, runs: Runs, scoring: Scoring, to_beat: np.ndarray | None = None
) -> tuple[Runs, Cuts]:
    """Score the cuts of some runs, with categories lined up wherever they might beat a cost."""
    gappy = runs.code.take(runs.starts) == 0
    grouped = data.grouped.take(runs.feature)
    if np.count_nonzero(grouped):
        runs = line_up(runs, grouped, scoring, to_beat)
        gappy &= ~grouped  # there, a gap is one more category
    return runs, score_cuts(runs, scoring, gappy.nonzero()[0])
