"""Ranks the rows of an array."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


def evaluate_batch(hands: ArrayLike, *, game: str = "holdem") -> NDArray[np.uint16]:
    """The strength of each row of an integer array of shape (n, 5), (n, 6) or (n, 7).

    A C-contiguous uint8 array is read in place. An error names the first bad row.
    """
    array = np.asarray(hands)
    if array.dtype.kind not in "iu":
        raise TypeError(f"hands must be integers, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"hands must have the shape (n, 5 to 7), not {array.shape}")
    if array.dtype != np.uint8 and array.size and (array.min() < 0 or array.max() > 51):
        # Narrowing would turn 256 into a card, so each false one becomes a number that stays false.
        array = np.where((array < 0) | (array > 51), 52, array)
    return _native.evaluate_batch(np.ascontiguousarray(array, dtype=np.uint8), game)
