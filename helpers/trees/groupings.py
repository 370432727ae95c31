"""Lining categories up, so that their best grouping is a cut like any other."""

from functools import cache

import numpy as np

from helpers.trees.cuts import score_cuts
from helpers.trees.levels import Runs, running, steps, stretches
from helpers.trees.training import BLOCK, Scoring

MOST_TRIED_IN_FULL = 12  # categories, which have 2,047 groupings
_MOST_ORDERS = 8  # beyond that, we sort by the shares of this many of the commonest classes


def line_up(runs: Runs, grouped: np.ndarray, scoring: Scoring, to_beat: np.ndarray | None) -> Runs:
    """Return the runs with those of the `grouped` columns reordered, where they might win."""
    first = runs.edges[:-1]
    lengths = runs.edges[1:] - first
    segments = (grouped.take(runs.feature[first]) & (lengths > 2)).nonzero()[0]
    if not len(segments):
        return runs
    first, lengths = first[segments], lengths[segments]
    at = stretches(first, lengths)
    counts = runs.counts.take(at, axis=1)
    if len(counts) == 2 and scoring.min_samples_leaf == 1:
        key = _share(counts)
    else:
        hopeful = np.ones(len(segments), bool)
        if to_beat is not None:
            # No grouping does better than a branch for each category.
            floor = np.add.reduceat(scoring.cost(counts), running(lengths) - lengths)
            hopeful = floor <= to_beat.take(runs.node_of(first))
        few = lengths - (runs.code[first] == 0) <= MOST_TRIED_IN_FULL
        key = np.zeros(len(at))
        for chosen, search in (hopeful & few, _best_sides), (hopeful & ~few, _best_shares):
            if np.count_nonzero(chosen):
                mine = chosen.repeat(lengths).nonzero()[0]
                key[mine] = search(counts.take(mine, axis=1), lengths[chosen], scoring)
    order = np.arange(len(runs.code))
    order[at] = at.take(_order(lengths, key))
    return runs.reordered(order)


@cache
def all_groupings(categories: int) -> np.ndarray:
    """Return a row for each way to part some categories in two, mirror images left out.

    >>> all_groupings(3).astype(int).tolist()
    [[1, 0, 0], [0, 1, 0], [1, 1, 0]]
    """
    return (np.arange(1, 2 ** (categories - 1))[:, None] >> np.arange(categories)) % 2 == 1


def _share(counts: np.ndarray) -> np.ndarray:
    """With two classes, the best grouping is always a cut in the order of their shares."""
    return counts[0] / (counts[0] + counts[1])


def _order(lengths: np.ndarray, key: np.ndarray) -> np.ndarray:
    """Sort the runs within each segment, by a key from 0 to 1."""
    return (np.arange(0, 2 * len(lengths), 2).repeat(lengths) + key).argsort(kind="stable")


def _best_sides(counts: np.ndarray, lengths: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Return 0 or 1 for each category: its side in the best grouping of its segment."""
    joined = np.arange(counts.shape[1])
    if scoring.min_samples_leaf == 1 and len(counts) > 1 and lengths.max() > 6:
        counts, lengths, joined = _join_pure(counts, lengths)
    classes, size = counts.shape
    counts = np.concatenate([counts, np.zeros((classes, 1), counts.dtype)], axis=1)
    side, starts = np.zeros(size + 1, int), lengths.cumsum() - lengths
    waiting = (-lengths).argsort()
    while len(waiting):
        # Shorter segments may join a small batch, filled out with the empty category at the end.
        longest = lengths.item(waiting[0])
        room = max(1, (2 * BLOCK >> longest) // classes)
        alike = np.count_nonzero(lengths[waiting] == longest)
        batch = waiting[: min(room, max(room // 16, alike))]
        place = np.arange(longest)[:, None]
        members = np.where(place < lengths[batch], starts[batch] + place, size)
        side[members] = ~_best_grouping(counts.take(members, axis=1), scoring) >> place & 1
        waiting = waiting[len(batch) :]
    return side[joined]


def _join_pure(counts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, ...]:
    """Join the categories that hold nothing but one and the same class: they belong together."""
    classes, size = counts.shape
    label, sizes = counts.argmax(axis=0), np.add.reduce(counts)
    pure = (counts[label, np.arange(size)] == sizes).nonzero()[0]
    kind = (np.arange(len(lengths)).repeat(lengths) * classes + label)[pure]
    leader, last = np.arange(size), np.zeros(len(lengths) * classes, int)
    np.maximum.at(last, kind, pure)
    leader[pure] = last[kind]
    leads = leader == np.arange(size)
    number = leads.cumsum()
    joined, counts = number[leader] - 1, counts.compress(leads, axis=1)
    counts[label[pure], joined[pure]] = np.bincount(joined, sizes)[joined[pure]]
    return counts, steps(number[lengths.cumsum() - 1]), joined


def _best_grouping(counts: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Try every grouping, given counts by class, category and segment. Return the best as bits."""
    classes, categories, segments = counts.shape
    sides = np.zeros((2, classes, 2 ** (categories - 1), segments), counts.dtype)
    if sides.shape[2] > segments:  # NumPy is quickest when the longer axis is last in memory
        sides = sides.reshape(2, classes, segments, -1).swapaxes(2, 3)
    yes, totals = sides[0], np.add.reduce(counts, axis=1, dtype=counts.dtype)
    for i in range(categories - 1):  # each category doubles the groupings: without it, and with it
        np.add(yes[:, : 2**i], counts[:, i, None], out=yes[:, 2**i : 2 ** (i + 1)])
    np.subtract(totals[:, None], yes, out=sides[1])
    cost = scoring.split_cost(sides)[1:]
    return (cost <= cost.min(axis=0) + scoring.slack(totals)).argmax(axis=0) + 1


def _best_shares(counts: np.ndarray, lengths: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Return each category's share of one class: the class whose order gives the best cut."""
    if len(counts) == 2:
        return _share(counts)
    stops, codes = running(lengths), np.arange(counts.shape[1])
    totals = np.add.reduceat(counts, stops - lengths, axis=1, dtype=counts.dtype)
    runs = Runs(totals, stops, np.zeros_like(codes), codes, codes, counts)
    weighed, slack = scoring.weigh(counts), scoring.slack(totals)
    sizes = weighed.sum(axis=0)
    key, best = np.zeros(len(sizes)), np.full(len(slack), np.inf)
    for label in np.argsort(-scoring.weigh(totals), axis=0, kind="stable")[:_MOST_ORDERS]:
        share = weighed[runs.spread(label), codes] / sizes
        cuts = score_cuts(runs.reordered(_order(lengths, share)), scoring)
        cost = np.minimum.reduceat(cuts.cost, runs.edges[:-1])
        better = cost < best - slack
        key, best = np.where(runs.spread(better), share, key), np.where(better, cost, best)
    return key
