"""A pickled tree opens again, whichever version saved it."""

import pickle
from pathlib import Path

from helpers import DecisionTree
from tests.trees.samples import mixed, real, whole


def test_a_tree_saved_by_the_first_release_still_works():
    saved = pickle.loads((Path(__file__).parent / "heart_tree_0.1.0.pickle").read_bytes())
    X, y = real("heart")
    fresh = DecisionTree(max_depth=4).fit(X, y)
    assert whole(saved) == whole(fresh)
    assert (saved.predict_proba(X) == fresh.predict_proba(X)).all()
    assert whole(saved.pruned(0.02)) == whole(fresh.pruned(0.02))


def test_predicting_adds_nothing_to_a_pickle():
    X, y = mixed(0, 200)
    tree = DecisionTree().fit(X, y)
    before, leaves = pickle.dumps(tree), tree.apply(X)
    assert pickle.dumps(tree) == before
    assert (pickle.loads(before).apply(X) == leaves).all()
