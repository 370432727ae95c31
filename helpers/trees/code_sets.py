"""Asking, of many rows at once, whether each one's category is in its node's set."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

_LONGEST_TABLE = 2**23


class CodeSets:
    """A set of codes for each node that has `room`, which is more than its highest possible code.

    >>> sets = CodeSets(np.array([4, 0, 3]), [(1, 3), (2,)])
    >>> rows, held = sets.look_up(node=np.array([0, 0, 1, 2]), code=np.array([2, 3, 2, 2]))
    >>> rows.tolist(), held.tolist()
    ([0, 1, 3], [False, True, True])
    """

    def __init__(self, room: np.ndarray, sets: Sequence[Sequence[int]]) -> None:
        # Each node gets a stretch of the number line, so that one number names a node and a code.
        self.has_set, self.first = room > 0, room.cumsum() - room
        self.members = self.first[self.has_set].repeat([len(codes) for codes in sets])
        self.members += np.fromiter(chain.from_iterable(sets), np.intp)
        self.table = None
        if (size := room.sum()) <= _LONGEST_TABLE:
            self.table = np.zeros(size, bool)
            self.table[self.members] = True
        else:
            self.members = np.append(np.sort(self.members), size)

    def look_up(self, node: np.ndarray, code: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows whose node has a set, and whether their code is in it."""
        rows = self.has_set.take(node).nonzero()[0]
        keys = self.first.take(node.take(rows)) + code.take(rows).astype(np.intp)
        if self.table is None:
            return rows, self.members.take(self.members.searchsorted(keys)) == keys
        return rows, self.table.take(keys)
