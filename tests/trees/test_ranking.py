import numpy as np
import pytest

from helpers.trees.ranking import rank

rng = np.random.default_rng(0)
COLUMNS = {
    "floats": rng.normal(size=5000),
    "short floats": rng.normal(size=5000).astype(np.float32),
    "floats that differ in their last bits": 1 + rng.integers(999, size=5000) * 2.0**-52,
    "zeros and extremes": rng.choice([-0.0, 0.0, 5e-324, -5e-324, 1e308, -1e308], 5000),
    "all of int8": rng.integers(-128, 128, 5000, dtype=np.int8),
    "huge and close": 2**63 - 1 - rng.integers(50, size=5000),
    "huge and spread": 2**62 + rng.integers(10**5, size=5000),
    "unsigned": np.uint64(2**64 - 1) - rng.integers(50, size=5000, dtype=np.uint64),
    "dates": np.datetime64("2024-01-01", "ns") + rng.integers(10**6, size=5000),
    "a few floats": rng.integers(-20, 20, 5000) / 10,
    "whole numbers as floats": rng.integers(-9, 9, 5000) * 1.0,
    "prices": rng.lognormal(5, 2, 5000).round(2),
    "tenths, and one value a bit away": np.insert(rng.integers(9, size=4999) / 10, 7, 0.1 + 0.2),
    "tenths, and one hundredth": np.insert(rng.integers(9, size=4999) / 10, 7, 0.25),
    "whole numbers, and infinity": np.insert(rng.integers(9, size=4999) * 1.0, 7, np.inf),
    "large whole numbers as floats": 1e12 + rng.integers(-3, 3, 5000),
    "large prices": 1e11 + rng.integers(3000, size=5000) / 1000,
    "mostly zeros": rng.normal(size=5000) * (rng.random(5000) < 0.1),
    "a few dates": np.datetime64("2024-01-01", "s") + 86400 * rng.integers(30, size=5000),
    "a few huge": 2**62 + 10**9 * rng.integers(30, size=5000),
    "empty": np.array([], int),
}


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("rows", [60, 5000])
def test_rank_agrees_with_numpy(name, rows):
    values = COLUMNS[name][:rows]
    distinct, codes = rank(values)
    expected, places = np.unique(values, return_inverse=True)
    np.testing.assert_array_equal(distinct, expected, strict=True)
    np.testing.assert_array_equal(codes, places + 1)
