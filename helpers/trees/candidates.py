"""Every question that could be asked of some rows, scored as the grower scores them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.trees.cuts import NO, UNSEEN
from helpers.trees.groupings import MOST_TRIED_IN_FULL, all_groupings
from helpers.trees.impurity import TIE, check_criterion
from helpers.trees.levels import Level, Runs
from helpers.trees.questions import Grouping, Question, cut_condition
from helpers.trees.search import score
from helpers.trees.tally import can_merge, tally
from helpers.trees.training import Scoring, Training


@dataclass(frozen=True)
class Option:
    """A question, the impurity that it leaves, what it gains, and the class counts on each side."""

    question: Question
    impurity: float
    gain: float
    yes: tuple[int, ...]
    no: tuple[int, ...]


def candidate_splits(X: Any, y: Any, criterion: str = "gini") -> pd.DataFrame:
    """Score every distinct split of a table, best first.

    >>> patients = pd.DataFrame({"weight": [155, 180, 190, 220, 225]})
    >>> splits = candidate_splits(patients, ["no", "yes", "no", "yes", "yes"])
    >>> splits[["question", "impurity", "yes", "no"]].round(3)
              question  impurity     yes      no
    0    weight <= 205     0.267  (2, 1)  (0, 2)
    1  weight <= 167.5     0.300  (1, 0)  (1, 3)
    2  weight <= 222.5     0.400  (2, 2)  (0, 1)
    3    weight <= 185     0.467  (1, 1)  (1, 2)
    """
    check_criterion(criterion)
    data = Training(X, y)
    scoring = Scoring(criterion, np.ones(len(data.classes)))
    rows = np.arange(len(data.labels))
    level = Level.of(rows, data.count(rows))
    found = [Candidates(data, level, j, scoring) for j in range(len(data.columns))]
    table = pd.concat([candidates.table() for candidates in found], ignore_index=True)
    order, table["impurity"] = best_first(table["impurity"].to_numpy())
    table["gain"] = found[0].gain(table["impurity"].to_numpy())
    return table.take(order).reset_index(drop=True)


def best_first(impurity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the order of some scores, ties as they came, and the scores with ties made equal."""
    order = impurity.argsort()
    ordered = impurity.take(order)
    new = np.diff(ordered, prepend=-1.0) > TIE
    evened = np.empty(len(order))
    evened[order] = ordered[new].take(new.cumsum() - 1)
    return evened.argsort(kind="stable"), evened


class Candidates:
    """The splits of one column at one node, in the order that settles their ties."""

    def __init__(
        self, data: Training, level: Level, feature: int, scoring: Scoring, only_best: bool = False
    ) -> None:
        self.column, self.values = data.columns[feature], data.values[feature]
        self.totals = level.totals
        features = np.array([feature])
        merge = only_best and can_merge(data, features, scoring)
        runs = tally(data, level, features, np.ones((1, 1), bool), merge)
        self.runs, (cost, self.yes, self.missing) = score(data, runs, scoring)
        self.sides = None
        if self.column.kind == "category" and _few(self.runs):
            self.sides = _every_side(len(cost))
            self.yes = np.einsum("ck,gk->cg", self.runs.counts, self.sides)
            cost = scoring.split_cost(np.stack([self.yes, self.totals - self.yes]))
        weight = scoring.weigh(self.totals).sum()
        self.before = scoring.cost(self.totals).item() / weight
        self.allowed = np.flatnonzero(cost < np.inf)
        self.impurity = np.maximum(cost.take(self.allowed) / weight, 0.0)

    def gain(self, impurity: np.ndarray) -> np.ndarray:
        """Return how far some impurities lie below the node's own."""
        return np.where(self.before - impurity > TIE, self.before - impurity, 0.0)

    def best(self, limit: int | None) -> list[Option]:
        """Return the best few, best first."""
        near = np.arange(len(self.impurity))
        if limit and len(near) > limit:
            near = near[self.impurity <= np.partition(self.impurity, limit)[limit] + TIE]
        chosen = near[best_first(self.impurity[near])[0][:limit]]
        impurity = self.impurity[chosen]
        scores = impurity.tolist(), self.gain(impurity).tolist()
        parts = zip(*self._describe(self.allowed[chosen]), *scores, strict=True)
        return [
            Option(Question(self.column, rule, missing), left, gain, yes, no)
            for rule, missing, yes, no, left, gain in parts
        ]

    def table(self) -> pd.DataFrame:
        """Return them all as rows of the table that candidate_splits shows."""
        column, name = self.column, self.column.name
        rules, missing, yes, no = self._describe(self.allowed)
        pairs = zip(rules, missing, strict=True)
        if column.kind == "category":
            texts = [str(Question(column, rule, side)) for rule, side in pairs]
        else:
            texts = [f"{name} {cut_condition(column, rule, side)}" for rule, side in pairs]
        table: dict[str, Any] = {"feature": pd.Series([name]).repeat(len(rules)).array}
        table |= {"question": pd.array(texts, dtype="str"), "impurity": self.impurity, "gain": 0.0}
        table |= {"yes": pd.Series(yes, dtype=object), "no": pd.Series(no, dtype=object)}
        threshold = np.array(rules, dtype=float) if column.kind == "number" else np.nan
        return pd.DataFrame(table | {"threshold": threshold})

    def _describe(self, at: np.ndarray) -> tuple[list[Any], ...]:
        """Return the rule, the answer for gaps, and both sides' counts, for some of the splits."""
        yes, missing, code = self.yes[:, at].astype(int), self.missing, self.runs.code
        rules: list[Any]
        if self.column.kind == "category":
            rules, sides = [], []
            for i, split in enumerate(at):
                side = np.arange(len(code)) <= split if self.sides is None else self.sides[split]
                rules.append(Grouping.of(tuple(code[side].tolist()), tuple(code[~side].tolist())))
                sides.append(rules[-1].side_of_gaps)
                if code[side][0] not in rules[-1].yes:
                    yes[:, i] = self.totals[:, 0] - yes[:, i]
        else:
            below, above, sides = code[at], self.runs.next_code[at], missing[at].tolist()
            yes -= self.runs.counts[:, :1] * (missing[at] == NO)
            rules = self.column.thresholds(self.values[below - (below > 0)], self.values[above - 1])
            if len(at) and below.min() == 0:
                rules[int(below.argmin())] = None  # "is it missing?"
        answers = [None if side == UNSEEN else bool(side) for side in sides]
        counts = (list(zip(*side.tolist(), strict=True)) for side in (yes, self.totals - yes))
        return rules, answers, *counts


def _few(runs: Runs) -> bool:
    return int(np.count_nonzero(runs.code)) <= MOST_TRIED_IN_FULL


def _every_side(categories: int) -> np.ndarray:
    """Return every grouping, starting with the cuts of the line-up, as the grower tries them."""
    sides = all_groupings(categories)
    is_cut = (sides[:, :-1] >= sides[:, 1:]).all(axis=1)
    return sides[np.argsort(~is_cut, kind="stable")]
