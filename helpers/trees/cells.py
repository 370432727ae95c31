"""Some columns as one flat array, so that each row can read a different column in one step."""

import numpy as np

_MOST_ROWS, _MOST_BYTES = 2**15, 2**22  # at a time, to stay in the cache


class Cells:
    """A value lies at its column's start plus its row's shift.

    >>> cells = Cells([np.array([1.0, 2.0]), np.array([30, 40])])
    >>> values, shift = cells.read(cells.pieces[0])
    >>> values[cells.starts[[1, 0]] + shift].tolist()
    [30.0, 2.0]
    """

    def __init__(self, columns: list[np.ndarray]) -> None:
        first, dtypes = columns[0], {column.dtype for column in columns}
        self.columns, self.dtype, size = columns, np.result_type(*dtypes), len(first)
        fits = _MOST_BYTES // self.dtype.itemsize // len(columns) + 256
        self.step = step = min(_MOST_ROWS, fits, size or 1)
        self.pieces = [slice(row, min(row + step, size)) for row in range(0, size, step)]
        self.starts, self.whole = np.arange(len(columns)) * step, None

        # The columns are often views of one array already, and then nothing has to be copied.
        whole = first.base
        alike = all(column.base is whole and column.strides == first.strides for column in columns)
        if alike and isinstance(whole, np.ndarray) and dtypes == {whole.dtype} and whole.flags.forc:
            addresses = np.array([column.ctypes.data for column in columns])
            self.starts = (addresses - whole.ctypes.data) // first.itemsize
            self.whole, self.stride = whole.ravel("K"), first.strides[0] // first.itemsize

    def read(self, piece: slice) -> tuple[np.ndarray, np.ndarray]:
        """Return the values, and the shift of each row in one of the `pieces`."""
        if self.whole is not None:
            return self.whole, np.arange(piece.start, piece.stop) * self.stride
        shift = np.arange(piece.stop - piece.start)
        values = np.empty((len(self.columns), self.step), self.dtype)
        np.stack([column[piece] for column in self.columns], out=values[:, : len(shift)])
        return values.ravel(), shift
