"""A tree that you grow yourself, one question at a time."""

from collections.abc import Hashable
from copy import copy
from typing import Any

import numpy as np

from helpers.trees.candidates import Candidates, Option, best_first
from helpers.trees.cuts import UNSEEN
from helpers.trees.growing import grow
from helpers.trees.inputs import check_number
from helpers.trees.levels import Level
from helpers.trees.search import column_costs
from helpers.trees.structure import Structure
from helpers.trees.training import Training
from helpers.trees.tree import DecisionTree, holding, plant, settings_of
from helpers.trees.weakest_links import reach, weakest_links


class Sapling:
    """A hand-grown tree. Each step returns a new Sapling, so undo is a list of them.

    >>> from helpers import load
    >>> patients = load("heart_questions").dropna()
    >>> sapling = Sapling(patients.drop(columns="heart_disease"), patients["heart_disease"])
    >>> best = sapling.questions(0)[0]
    >>> print(best.question, round(best.impurity, 3), best.yes, best.no)
    good_circulation is yes 0.36 (127, 37) (33, 100)
    >>> sapling.split(0, best), sapling.finish()
    (<Sapling with 2 leaves>, <Sapling with 8 leaves>)
    """

    def __init__(self, X: Any, y: Any, tree: DecisionTree | None = None) -> None:
        settings = settings_of(tree)
        self._data = Training(X, y)
        root, self._rows = plant(settings, self._data)
        self._tree: DecisionTree = holding(settings, root)
        self._leaves: np.ndarray | None = None
        self._read: dict[int, np.ndarray] = {}

    @property
    def tree(self) -> DecisionTree:
        """The tree so far, fitted and ready to predict."""
        return copy(self._tree)

    def questions(
        self, leaf_id: int, feature: Hashable | None = None, limit: int | None = None
    ) -> list[Option]:
        """Return each column's best question at a leaf, or all of one column's, best first."""
        if limit is not None:
            check_number("limit", limit, 1, whole=True)
        data, scoring = self._data, self._tree.structure.scoring
        place = None if feature is None else self._place(feature)
        rows, totals = self._rows_at(leaf_id), self._tree.structure.counts[:, [leaf_id]]
        if np.count_nonzero(totals) < 2:
            return []
        level = Level.of(rows, totals)
        if place is not None:
            return Candidates(data, level, place, scoring).best(limit)
        costs = column_costs(data, level, scoring)
        able = np.flatnonzero(costs < np.inf)
        order = best_first(costs[able] / scoring.weigh(totals).sum())[0][:limit]
        found = (Candidates(data, level, j, scoring, only_best=True) for j in able[order].tolist())
        return [candidates.best(1)[0] for candidates in found]

    def split(self, leaf_id: int, option: Option) -> "Sapling":
        """Ask one of a leaf's questions, which gives it two new leaves."""
        if not isinstance(option, Option):
            raise TypeError("Split with one of the options that .questions(leaf_id) lists.")
        if not self._tree.node(leaf_id).is_leaf:
            raise ValueError(f"Node {leaf_id} already asks a question. Cut it first.")
        question, tree, leaf = option.question, self._tree.structure, np.array([leaf_id])
        feature = np.array([self._place(question.feature)])
        rule = np.fromiter([question.rule], dtype=object)
        missing = np.array([UNSEEN if question.missing is None else int(question.missing)])
        counts = np.array([option.yes, option.no], np.int32).T
        grown = self._with(tree.split(leaf, tree.depth[leaf], feature, rule, missing, counts))
        reached = self._data.count(self._rows, grown._leaf_of_rows(), len(tree) + 2)
        if not np.array_equal(reached[:, -2:], counts):
            raise ValueError(f"That option is for another leaf. Pick from .questions({leaf_id}).")
        return grown

    def cut(self, node_id: int) -> "Sapling":
        """Turn a node back into a leaf."""
        tree = self._tree.structure
        return self._with(tree.cut(np.arange(len(tree)) == self._tree.node(node_id).id))

    def finish(self) -> "Sapling":
        """Let the greedy algorithm grow every leaf. Your own questions stay as they are."""
        settings, start = self._tree, self._tree.structure
        limits = settings.max_depth, settings.min_impurity_decrease
        tree = grow(self._data, start, self._rows, self._leaf_of_rows(), *limits)
        if settings.ccp_alpha:
            tree = tree.cut(weakest_links(tree, start.forks)[0] <= reach(settings.ccp_alpha))
        return self._with(tree)

    def __repr__(self) -> str:
        leaves = self._tree.get_n_leaves()
        return f"<Sapling with {leaves:,} {'leaf' if leaves == 1 else 'leaves'}>"

    def _with(self, structure: Structure) -> "Sapling":
        sapling = copy(self)
        sapling._tree, sapling._leaves = holding(self._tree, structure), None
        return sapling

    def _leaf_of_rows(self) -> np.ndarray:
        if self._leaves is None:
            self._leaves = self._tree.structure.apply(self._data.table, self._rows, self._read)
        return self._leaves

    def _rows_at(self, node_id: int) -> np.ndarray:
        tree = self._tree.structure
        inside = np.arange(len(tree)) == self._tree.node(node_id).id
        for forks in tree.levels():
            inside[tree.yes[forks]] |= inside[forks]
            inside[tree.yes[forks] + 1] |= inside[forks]
        return self._rows.compress(inside.take(self._leaf_of_rows()))

    def _place(self, feature: Hashable) -> int:
        names = list(self._data.table.columns)
        if feature not in names:
            raise ValueError(f"There is no column {feature!r}. The columns are {names}.")
        return names.index(feature)
