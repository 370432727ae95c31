"""At every node, the tree asks the question that trying everything would find."""

import numpy as np
import pandas as pd
import pytest

from helpers import DecisionTree, candidate_splits
from helpers.trees import blocks, groupings, growing, levels, search, shortlist, tally, training
from tests.trees import brute_force
from tests.trees.samples import KINDS, mixed, numeric, real, whole


def check_every_node(X, y, criterion="gini", class_weight=None, min_samples_leaf=1, depth=None):
    tree = DecisionTree(criterion, depth, min_samples_leaf, class_weight=class_weight).fit(X, y)
    columns = {name: brute_force.plain(X[name]) for name in X}
    reached, waiting = tree.apply(X), [(tree.root, np.arange(len(X)))]
    while waiting:
        node, rows = waiting.pop()
        assert node.counts == tuple(int((y[rows] == label).sum()) for label in tree.classes_)
        found = []
        if len(set(y[rows])) > 1 and node.depth != depth:
            found = brute_force.splits(columns, rows, y, criterion, class_weight, min_samples_leaf)
        assert node.is_leaf == (not found)
        if node.is_leaf:
            assert (reached[rows] == node.id).all()
            continue
        lowest = min(cost for cost, _, _ in found)
        best = [(name, mask) for cost, name, mask in found if cost < lowest + 1e-9]
        name, first = best[0]
        assert node.question.feature == name
        yes = brute_force.answers(node.question, X[name])[rows]
        if columns[name][1]:
            assert (yes == first).all()
        else:
            assert any(len(set(yes == mask)) == 1 for other, mask in best if other == name)
        waiting += (node.yes, rows[yes]), (node.no, rows[~yes])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("gaps", [0, 0.25])
@pytest.mark.parametrize("classes", [2, 3, 7])
def test_each_kind_of_column(kind, gaps, classes):
    check_every_node(*mixed(classes, 30, classes, [kind, kind], gaps))


@pytest.mark.parametrize("seed", range(40))
def test_mixed_tables_under_random_settings(seed):
    rng = np.random.default_rng(seed)
    X, y = mixed(seed, rng.integers(15, 45), rng.choice([2, 3, 5]), gaps=rng.choice([0, 0.1, 0.5]))
    check_every_node(
        X,
        y,
        criterion=["gini", "entropy"][rng.integers(2)],
        class_weight=[None, {0: 2.5, 1: 0.3}][rng.integers(2)],
        min_samples_leaf=rng.choice([1, 1, 2, 6]),
    )


@pytest.mark.parametrize(("levels", "classes", "least"), [(12, 3, 1), (12, 2, 70), (13, 2, 1)])
def test_groupings_are_exact_to_twelve_categories_and_beyond_for_two_classes(
    levels, classes, least
):
    X, y = mixed(1, 150, classes, ["category"], levels=levels)
    assert X.nunique().item() == levels
    check_every_node(X, y, min_samples_leaf=least, depth=1)


@pytest.mark.parametrize("seed", range(6))
def test_groupings_are_exact_where_many_categories_are_pure(seed):
    X, y = mixed(seed, 24, 3 + seed % 2, ["category"] * 2, gaps=0.1 * (seed % 2), levels=10)
    check_every_node(X, y, ["gini", "entropy"][seed // 3], [None, {0: 2.5}][seed % 3 == 0])


@pytest.mark.parametrize("seed", range(12))
def test_the_short_cuts_for_large_tables_change_nothing(seed, monkeypatch):
    kinds = ["continuous"] * 4 + ["whole", "category"]
    X, y = mixed(seed, 300, [2, 3, 9][seed % 3], kinds, gaps=[0, 0.2][seed % 2], levels=9)
    weights = [None, "balanced"][seed // 2 % 2]
    tree = DecisionTree(["gini", "entropy"][seed // 6], 5, [1, 1, 12][seed // 4], 0, 0, weights)

    def grown(**settings):
        for module in blocks, groupings, growing, shortlist, tally, training:
            for name in settings.keys() & vars(module).keys():
                monkeypatch.setattr(module, name, settings[name])
        return whole(tree.fit(X, y))

    as_usual = grown()
    plainly = grown(LARGE=10**9, BLOCK=10**9, countable=lambda *_: True, open_ledgers=lambda *_: [])
    assert as_usual == plainly
    assert grown(LARGE=16, BLOCK=256, _ROWS_PER_BIN=2, countable=lambda *_: False) == plainly


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_nodes_that_hold_few_of_many_classes(criterion, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 16)
    monkeypatch.setattr(growing, "open_ledgers", lambda *_: [])
    check_every_node(*mixed(0, 50, 12, gaps=0.1), criterion)


def test_the_shortlist_drops_most_columns_of_a_large_table():
    X, y = numeric(0, 20_000, 10)
    data, rows = training.Training(X, y), np.arange(len(y))
    level = levels.Level.of(rows, data.count(rows))
    wanted = shortlist.shortlist(
        data, level, training.Scoring("gini", np.ones(2)), np.ones(10, bool)
    )
    assert 1 <= wanted.sum() <= 3


def test_a_level_with_so_many_nodes_that_its_keys_need_64_bits():
    rows = np.arange(2**17)
    data = training.Training({"x": rows}, rows % 4 == 3)
    level = levels.Level.of(rows, data.count(rows, rows // 4, 2**15))
    best = search.best_splits(data, level, training.Scoring("gini", np.ones(2)))
    assert (data.values[0][best.below - 1] == rows[2::4]).all() and not best.cost.any()


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_the_rows_does_not_matter(seed):
    X, y = mixed(seed, 200, 2 + seed % 3, gaps=0.1 * (seed % 2), levels=[4, 16][seed // 4])
    order = np.random.default_rng(seed).permutation(len(y))
    tree = DecisionTree(class_weight="balanced" if seed % 3 else None)
    assert whole(tree.fit(X, y)) == whole(tree.fit(X.iloc[order], y[order]))


def test_the_whole_class_gets_one_heart_tree():
    X, y = real("heart")
    shuffled = X.sample(frac=1, random_state=0)
    trees = DecisionTree().fit(X, y), DecisionTree().fit(shuffled, y[shuffled.index])
    assert whole(trees[0]) == whole(trees[1])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(4))
def test_candidate_splits_lists_every_split_once_best_first(seed, criterion):
    X, y = mixed(seed, 40, 2 + seed)
    columns = {name: brute_force.plain(X[name]) for name in X}
    found = brute_force.splits(columns, np.arange(40), y, criterion)
    table = candidate_splits(X, y, criterion)
    assert table["impurity"].tolist() == pytest.approx(sorted(cost / 40 for cost, _, _ in found))
    assert table["question"].is_unique
    assert table["question"][0] == str(DecisionTree(criterion).fit(X, y).root.question)


@pytest.mark.parametrize("seed", range(4))
def test_each_candidate_counts_the_rows_that_its_words_select(seed):
    X, y = mixed(seed, 30, 3, gaps=0.2)
    for split in candidate_splits(X, y).itertuples():
        yes = brute_force.answers(split.question, X[split.feature])
        assert split.yes == tuple(np.bincount(y[yes], minlength=3))
        assert split.no == tuple(np.bincount(y[~yes], minlength=3))
        cost = sum(brute_force.impurity(y[side], {}, "gini") for side in (yes, ~yes))
        assert split.impurity == pytest.approx(cost / 30)


@pytest.mark.parametrize(("levels", "splits"), [(1, 0), (3, 3), (12, 2047), (13, 12)])
@pytest.mark.parametrize("other", [0, 1])
def test_how_many_groupings_are_listed(levels, splits, other):
    X = pd.DataFrame({"colour": [f"c{i}" for i in range(levels)] * 2})
    assert len(candidate_splits(X, [0] * levels + [other] * levels)) == splits
