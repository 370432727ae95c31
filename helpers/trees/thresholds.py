"""Where to cut between two neighbouring values, so that the rule reads well and is exact."""

import numpy as np

EXACT_INTEGERS = 2**52  # up to here, a float can hold every whole number and every half


def midpoints(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Return a threshold halfway between each pair, with low <= threshold < high.

    >>> midpoints(np.array([0.2, 43.3, 190]), np.array([0.4, 43.4, 220])).tolist()
    [0.3, 43.35, 205.0]
    """
    if low.dtype.kind in "mM":
        exact = midpoints(low.view(np.int64), high.view(np.int64)).view(low.dtype)
        seconds = exact.astype(f"{low.dtype.kind}8[s]").astype(low.dtype)
        return np.where(low <= seconds, seconds, exact)
    if low.dtype.kind in "iu":
        return (low >> 1) + (high >> 1) + (low & high & 1)  # low + high could overflow
    if low.itemsize < 8:
        low, high = (np.fromiter(map(_widened, side), float) for side in (low, high))
    middle = low / 2 + high / 2
    tidy = _rounded(middle, 14, np.maximum(np.abs(low), np.abs(high)))
    middle = np.where((low < tidy) & (tidy < high), tidy, middle)
    return np.where(middle < high, middle, low) + 0.0  # adding 0.0 turns -0.0 into 0.0


def as_floats(values: np.ndarray, thresholds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Restate values and thresholds so that, compared as floats, they give the exact answers.

    Short floats count as they read, so this 0.3 is at most 0.3, though it is stored a little above.

    >>> values, limits = as_floats(np.array([0.3, 0.31], np.float32), np.array([0.3], object))
    >>> (values <= limits).tolist()
    [True, False]
    """
    kind = values.dtype.kind
    if not len(thresholds):
        return np.where(values == values, 0.0, np.nan), np.zeros(0)
    if kind == "f" and values.itemsize < 8:
        return values, np.array([_shortened(one, values.dtype) for one in thresholds], float)
    if values.dtype == float or (kind in "iub" and isinstance(thresholds[0], float)):
        return values, thresholds.astype(float)
    # A float cannot hold a date or a very long number, but it can hold its place among these.
    thresholds = np.array(thresholds.tolist()) if kind in "mM" else thresholds
    ordered, present, places = np.sort(thresholds), values == values, np.full(len(values), np.nan)
    places[present] = ordered.searchsorted(values[present])
    return places, ordered.searchsorted(thresholds)


def _shortened(threshold: float, dtype: np.dtype) -> np.floating:
    """Return the highest short float that reads as no more than a threshold."""
    largest = float(np.finfo(dtype).max)
    near = dtype.type(min(max(threshold, -largest), largest))
    return near if _widened(near) <= threshold else np.nextafter(near, -np.inf)


def _widened(value: np.floating) -> float:
    """Turn a short float into a long one, keeping 0.1 as 0.1 and not 0.10000000149."""
    tidy = float(f"{value:.{np.finfo(value.dtype).precision}g}")
    return tidy if type(value)(tidy) == value else float(value)


def _rounded(values: np.ndarray, digits: int, size: np.ndarray) -> np.ndarray:
    """Round each value to as many decimal places as give its `size` that many digits."""
    places = digits - 1 - np.floor(np.log10(np.where(np.isfinite(size) & (size > 0), size, 1)))
    simple = (places >= 0) & (places <= 22)  # floats hold these powers of ten exactly
    scale = 10.0 ** np.where(simple, places, 0)
    rounded = np.rint(values * scale) / scale
    for i in np.flatnonzero(~simple & (size < 1.79e308)):
        rounded[i] = round(float(values[i]), int(places[i]))
    return rounded
