"""Ranks the rows of an array, or finds their equities."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Cards, RangeLike, card_array, card_numbers, check_rows, integers
from ._errors import CardError, Error

CATEGORIES: tuple[str, ...] = tuple(_native.category_names())
"""The categories' names, from "high card" to "straight flush", in this order in every game."""

_NO_BOARD = np.empty(0, dtype=np.uint8)


def evaluate_batch(
    hands: ArrayLike,
    *,
    board: Cards | ArrayLike | None = None,
    game: str = "holdem",
    low: bool = False,
) -> NDArray[np.int16]:
    """The strength of each hand of an integer array, whose last axis is the cards.

    `board` is cards that all share, or an array of boards that broadcasts against the hands. With
    it a hand has five to seven cards; Omaha takes four to six, and needs a board; badugi takes
    four. `low` gives hi-lo's lows instead, with 0 for none. A C-contiguous uint8 array is read in
    place. An error names the first bad row.
    """
    array = card_numbers("hands", hands)
    if array.ndim == 0:
        raise CardError("hands must be an array whose last axis is the cards")
    boards = _NO_BOARD if board is None else card_array("board", board)
    shape = array.shape[:-1]
    if boards.ndim > 1:
        try:
            shape = np.broadcast_shapes(shape, boards.shape[:-1])
        except ValueError:
            raise Error(
                f"boards of shape {boards.shape} do not fit hands of {array.shape}"
            ) from None
        array = np.broadcast_to(array, shape + array.shape[-1:])
        boards = np.broadcast_to(boards, shape + boards.shape[-1:])
    results = np.empty(shape, dtype=np.uint16)
    fault = _native.evaluate_batch(_rows(array), _rows(boards), game, low, results.reshape(-1))
    check_rows(CardError, shape, fault)
    return results.view(np.int16)


def equity_batch(
    hands: ArrayLike,
    *,
    board: Cards | ArrayLike | None = None,
    against: RangeLike | None = None,
    game: str = "holdem",
    dead: Cards = "",
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The equity of each hand of an integer array of (rows, cards) or of (rows, players, cards).

    A row's hands play each other, and any hand or range that they are `against`. For one hand in a
    row, that is by default random. `board` is cards that all share, or an array with one for each
    row. Every equity is exact, or with `samples` has a standard error of at most 0.5 / √samples.
    """
    array = card_numbers("hands", hands)
    boards = _NO_BOARD if board is None else card_array("board", board)
    if array.ndim not in (2, 3) or boards.ndim > 2:
        raise CardError("hands is (rows, cards) or (rows, players, cards), and board (rows, cards)")
    keywords = dict(against=against, game=game, dead=dead, samples=samples, seed=seed)
    players = array.shape[1] if array.ndim == 3 else 1
    found = _native.equity_batch(
        _rows(array), players, _rows(boards), keywords | {"threads": threads}
    )
    return found.reshape(array.shape[:-1])


def _rows(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(array).reshape(math.prod(array.shape[:-1]), array.shape[-1])


def categories(strengths: ArrayLike, *, game: str = "holdem") -> NDArray[np.int8]:
    """The category of each strength, as an index into `CATEGORIES`."""
    array, table = integers("strengths", strengths), _categories(game)
    if array.size and not 1 <= array.min() <= array.max() < len(table):
        bad = array[(array < 1) | (array >= len(table))].flat[0]
        raise Error(f"{bad} is not a strength: in {game} they run from 1 to {len(table) - 1}")
    return table.take(array.astype(np.intp))


@cache
def _categories(game: str) -> NDArray[np.int8]:
    return np.insert(_native.categories_by_strength(game), 0, 0).view(np.int8)
