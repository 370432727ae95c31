"""Counts that are handed down from level to level are the counts that the rows have."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from helpers import DecisionTree, pruning_curve
from helpers.trees import growing, ledger, training
from helpers.trees.by_hand import Sapling
from tests.trees.samples import mixed, whole


def written(runs):
    """List what some runs say, as (node, column, code, class): rows."""
    places = runs.node_of(np.arange(len(runs.code))), runs.feature, runs.code, runs.counts.T
    return {
        (node, feature, code, label): rows
        for node, feature, code, counts in zip(*(part.tolist() for part in places), strict=True)
        for label, rows in enumerate(counts)
        if rows
    }


def counted(data, level, features):
    """Count the same one row at a time, leaving out columns that are constant in a node."""
    counts = Counter(
        (node, j, int(data.marks[j, row]) >> data.class_bits, int(data.labels[row]))
        for row, node in zip(level.rows.tolist(), level.node.tolist(), strict=True)
        for j in features.tolist()
    )
    values = Counter(run[:2] for run in {key[:3] for key in counts})
    return {key: rows for key, rows in counts.items() if values[key[:2]] > 1}


@pytest.fixture
def audited(monkeypatch):
    """Check every ledger at every level, and list how many were open at each."""
    open_at_each = []

    def hand_down(ledgers, data, division, going_on, level):
        ledger.hand_down(ledgers, data, division, going_on, level)
        for one in ledgers:
            assert written(one.runs) == counted(data, level, one.features)
        open_at_each.append(len(ledgers))

    monkeypatch.setattr(growing, "hand_down", hand_down)
    return open_at_each


@pytest.mark.parametrize("seed", range(12))
def test_a_ledger_agrees_with_counting_row_by_row(seed, audited):
    X, y = mixed(seed, 150, 2 + seed % 4, gaps=0.15 * (seed % 2))
    weights = {0: 0, 1: 2} if seed % 4 == 3 else None
    DecisionTree(min_samples_leaf=1 + seed % 3, class_weight=weights).fit(X, y)
    assert len(audited) > 3 and all(audited)


@pytest.mark.parametrize("sheet", [1, 3000])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_a_few_pages_and_rows_at_a_time_on_a_dirty_sheet(classes, sheet, audited, monkeypatch):
    X, y = mixed(classes, 150, classes, gaps=0.1)
    expected, empty, rng = whole(DecisionTree().fit(X, y)), np.empty, np.random.default_rng(0)

    def dirty(shape, dtype=float):
        if dtype is np.int32:  # counts that are about to overflow
            return rng.integers(2**31 - 3, 2**31, shape, dtype)
        return empty(shape, dtype)

    monkeypatch.setattr(ledger, "np", SimpleNamespace(**vars(np) | {"empty": dirty}))
    monkeypatch.setattr(ledger, "_SHEET", sheet)
    monkeypatch.setattr(ledger, "_PIECE", 40)
    assert whole(DecisionTree().fit(X, y)) == expected
    assert all(audited)


def test_ledgers_can_start_from_several_leaves(audited):
    X, y = mixed(0, 120, 3, gaps=0.1)
    sapling = Sapling(X, y)
    sapling.split(0, sapling.questions(0)[-1]).finish()
    pruning_curve(X, y)
    assert len(audited) > 10 and all(audited)


def test_ledgers_close_as_memory_runs_short_and_the_tree_is_the_same(audited, monkeypatch):
    X, y = mixed(0, 600, 6, ["whole", "rank", "category"] * 2, levels=12)
    expected = whole(DecisionTree().fit(X, y))
    audited.clear()
    monkeypatch.setattr(ledger, "_MOST_CELLS", 1000)
    monkeypatch.setattr(training.Training, "spare_bytes", 40_000)
    assert whole(DecisionTree().fit(X, y)) == expected
    assert audited == sorted(audited, reverse=True) and len(set(audited)) >= 3


def test_a_ledger_runs_empty_where_rows_agree_in_every_column(audited):
    X = np.array([[0], [0], [1], [1], [2], [2]])
    assert DecisionTree().fit(X, [0, 1] * 3).get_n_leaves() == 3
    assert audited
