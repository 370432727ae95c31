"""Scoring every cut between one run and the next."""

from typing import NamedTuple

import numpy as np

from helpers.trees.levels import Runs, running, stretches
from helpers.trees.training import Scoring

NO, YES, UNSEEN = 0, 1, -1  # where a split sends missing values


class Cuts(NamedTuple):
    """For each run, the cut just after it."""

    cost: np.ndarray
    yes: np.ndarray  # rows by class and cut, with any missing values among them
    missing: np.ndarray


def score_cuts(runs: Runs, scoring: Scoring, gaps: np.ndarray | None = None) -> Cuts:
    """Score the cuts. The runs at `gaps` hold missing values, which may go either way."""
    sides = runs.spread(np.array([runs.totals, runs.totals]))
    yes, no = sides[0], sides[1]
    # One running total serves every segment, if each ends by taking away all that it added.
    yes *= runs.last.astype(yes.dtype)
    np.subtract(runs.counts, yes, out=yes)
    no -= running(yes, axis=1, dtype=yes.dtype, out=yes)
    cost, missing = scoring.split_cost(sides), np.zeros(len(runs.code), np.int8) + UNSEEN

    if gaps is not None and len(gaps):
        # Missing values have code 0, so they have said yes so far. Try them on the other side.
        missing[gaps], after = YES, gaps + 1
        last = runs.edges[runs.edges.searchsorted(after)] - 1
        lengths = np.maximum(last - after, 0)
        at = stretches(after, lengths)
        moved, moving = sides.take(at, axis=2), runs.counts.take(gaps.repeat(lengths), axis=1)
        moved[0] -= moving
        moved[1] += moving
        cost_here, cost_moved = cost[at], scoring.split_cost(moved)
        slack = scoring.slack(runs.totals.take(runs.node_of(gaps), axis=1)).repeat(lengths)
        missing[at] = cost_moved > cost_here + slack  # True is YES
        cost[at] = np.minimum(cost_here, cost_moved)

    cost[runs.edges[1:] - 1] = np.inf  # a cut after a segment's last run parts nothing
    return Cuts(cost, yes, missing)
