"""Exact heads-up results for all 1,326 combos at once, on any board or none.

Arrays are in the order of `COMBOS`, with NaN for what cannot be dealt.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cards, RangeLike
from ._ranges import COMBOS, HAND_CLASSES
from ._reports import Report


@dataclass(frozen=True, eq=False)
class ClassMatrix(Report):
    """169 x 169 arrays in the order of `HAND_CLASSES`: the row's `equity` against the column.

    `matchups` counts the pairs of combos that can be dealt, which is a cell's weight in any mean.
    """

    equity: NDArray[np.float64]
    matchups: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class HandStrengths(Report):
    """How each combo's equity on the river is spread over the runouts.

    `mean` is E[HS], `mean_square` is E[HS²], and `histogram` has a row of shares for each combo, in
    equal bins from 0 to 1.
    """

    mean: NDArray[np.float64]
    mean_square: NDArray[np.float64]
    histogram: NDArray[np.float64]


def combo_equities(
    board: Cards,
    range: RangeLike,
    *,
    dead: Cards = "",
    game: str = "holdem",
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Each combo's equity against `range`: 1,326 floats, with NaN where a combo is blocked."""
    return _native.combo_equities((board, dead, game, threads), range)


def equity_matrix(
    board: Cards = "", *, dead: Cards = "", game: str = "holdem", threads: int | None = None
) -> NDArray[np.float64]:
    """1,326 x 1,326 floats: the row's equity against the column, or NaN if they are blocked."""
    return _native.equity_matrix((board, dead, game, threads)).reshape(len(COMBOS), -1)


def class_matrix(
    board: Cards = "", *, dead: Cards = "", game: str = "holdem", threads: int | None = None
) -> ClassMatrix:
    """The equity of each class of hand, such as AKs, against each other."""
    equity, matchups = _native.class_matrix((board, dead, game, threads))
    size = len(HAND_CLASSES)
    return ClassMatrix(equity.reshape(size, size), matchups.reshape(size, size))


def hand_strengths(
    board: Cards = "",
    *,
    bins: int = 10,
    against: RangeLike | None = None,
    dead: Cards = "",
    game: str = "holdem",
    threads: int | None = None,
) -> HandStrengths:
    """Each combo's features for card abstraction, with a histogram of 1 to 256 `bins`.

    The opponent has a random hand, or the range that it is `against`.
    """
    street = board, dead, game, threads
    rows = _native.hand_strengths(street, bins, against).reshape(len(COMBOS), -1)
    return HandStrengths(rows[:, 0].copy(), rows[:, 1].copy(), rows[:, 2:].copy())
