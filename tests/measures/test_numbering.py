"""Numbering objects by their addresses gives what pandas gives by reading every one."""

import numpy as np
import pandas as pd
import pytest

from helpers.measures import numbering

rng = np.random.default_rng(0)
HAM, SPAM = "ham", "spam"


def drawn(*objects):
    return np.fromiter(objects, object)[rng.integers(len(objects), size=12_000)]


COLUMNS = {
    "text": drawn(HAM, SPAM, "스팸", ""),
    "equal text in different objects": drawn(HAM, SPAM, HAM.upper().lower(), SPAM.upper().lower()),
    "gaps of every kind": drawn(HAM, None, np.nan, float("nan"), pd.NA, pd.NaT, SPAM),
    "only gaps": drawn(None),
    "objects that equal one another": drawn(1, 1.0, True, "1", (1,)),
    "a rare value that no sample meets": np.insert(drawn(HAM), 4001, SPAM),
    "backwards, with rows left out": drawn(HAM, SPAM, None)[::-3],
    "a column of a wider array": drawn(HAM, SPAM, "eggs").reshape(-1, 2)[:, 1],
    "pandas' text": pd.array(drawn(HAM, SPAM, None), dtype=pd.StringDtype("python", np.nan)),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_factorize_agrees_with_pandas(name):
    values = COLUMNS[name]
    assert numbering._few_objects(np.asarray(values))
    (codes, found), (expected, distinct) = numbering.factorize(values), pd.factorize(values)
    np.testing.assert_array_equal(codes, expected, strict=True)
    assert list(map(repr, found)) == list(map(repr, distinct))


def test_lists_are_refused_as_pandas_refuses_them():
    with pytest.raises(TypeError, match="unhashable"):
        numbering.factorize(drawn([1], [2]))
