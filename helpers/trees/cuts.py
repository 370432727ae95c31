"""Scoring every cut between one run and the next."""

from typing import NamedTuple

import numpy as np

from helpers.trees.levels import Runs, running
from helpers.trees.training import Scoring

NO, YES, UNSEEN = 0, 1, -1  # where a split sends missing values


class Cuts(NamedTuple):
    """For each run, the cut just after it."""

    cost: np.ndarray
    yes: np.ndarray  # rows by class and cut, with any missing values among them
    missing: np.ndarray


def score_cuts(runs: Runs, scoring: Scoring, gappy: np.ndarray | None = None) -> Cuts:
    """Score the cuts. The `gappy` segments begin with missing values, which may go either way."""
    totals = runs.totals.take(runs.closing, axis=1)
    sides = np.array([totals, totals]).repeat(runs.node_lengths, axis=2)
    yes, no, size = sides[0], sides[1], len(runs.code)
    # One running total serves every segment, if each starts by taking away the one before.
    yes[:] = runs.counts
    yes.ravel()[runs.starts[1:] + np.arange(0, yes.size, size)[:, None]] -= runs.totals[:, :-1]
    no -= running(yes, axis=1, dtype=yes.dtype, out=yes)
    cost, missing = scoring.split_cost(sides), np.zeros(size, np.int8) + UNSEEN

    if gappy is not None and len(gappy):
        # Missing values have code 0, so they have said yes so far. Try them on the other side.
        at, starts, lengths = runs.members(gappy)
        gaps = runs.counts.take(at[starts], axis=1)
        moved = sides.take(at, axis=2) + np.array([-gaps, gaps]).repeat(lengths, axis=2)
        cost_here, cost_moved = cost[at], scoring.split_cost(moved)
        cost_moved[starts] = np.inf
        slack = scoring.slack(runs.totals.take(gappy, axis=1)).repeat(lengths)
        stay = cost_moved > cost_here + slack
        stay[starts] = True
        missing[at], cost[at] = stay, np.minimum(cost_here, cost_moved)  # True is YES

    cost[runs.starts - 1] = np.inf  # a cut after a segment's last run parts nothing
    return Cuts(cost, yes, missing)
