"""Suit isomorphism: dense numbers for hands that differ only in their suits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Cards, card_array, check_rows, integers, listed
from ._errors import CardError, Error
from ._reports import Report, build


@dataclass(frozen=True, init=False)
class Indexer:
    """Numbers the classes of hands that are dealt in `rounds`, from 0 and without gaps.

    `Indexer([2, 3, 1])` is for a hold'em turn, and `game` chooses the deck. The numbers are the
    same in every release.
    """

    rounds: tuple[int, ...]
    game: str

    def __init__(self, rounds: Iterable[int], game: str = "holdem") -> None:
        rounds = tuple(listed("rounds", rounds, is_ordered=True))
        self._native: _native.Indexer
        native = _native.Indexer(rounds, game)
        self.__dict__.update(_native=native, rounds=tuple(map(int, rounds)), game=game)

    @property
    def class_count(self) -> int:
        """The number of classes. `len` gives it too, up to 2**63."""
        return self._native.class_count

    def __len__(self) -> int:
        return self.class_count

    @overload
    def index(self, hands: str | list[int] | list[str]) -> int: ...
    @overload
    def index(self, hands: Cards | ArrayLike) -> Any: ...
    def index(self, hands: Cards | ArrayLike) -> int | NDArray[np.int64] | NDArray[np.uint64]:
        """The class of one hand, or an array of those of an array whose last axis is the cards.

        A hand is the first round's cards, then the second's, and so on. The array is int64, unless
        there are too many classes for that.
        """
        array, size = card_array("hands", hands), sum(self.rounds)
        if array.shape[-1] != size:
            raise CardError(f"a hand of these rounds has {size} cards, not {array.shape[-1]}")
        indices = np.empty(array.shape[:-1], dtype=np.uint64)
        check_rows(CardError, indices.shape, self._native.index(array.ravel(), indices.reshape(-1)))
        if array.ndim == 1:
            return int(indices)
        return indices.view(np.int64) if self.class_count <= 2**63 else indices

    def hand(self, indices: ArrayLike) -> NDArray[np.int8]:
        """The canonical hand of each class, as card numbers along a new last axis."""
        array = integers("indices", indices)
        if array.size and array.min() < 0:
            raise Error(f"there is no class {array.min()}: they are numbered from 0")
        hands = np.empty((*array.shape, sum(self.rounds)), dtype=np.uint8)
        fault = self._native.hand(array.astype(np.uint64).ravel(), hands.reshape(-1))
        check_rows(Error, array.shape, fault)
        return hands.view(np.int8)

    def __reduce__(self) -> tuple[object, tuple[object, str]]:
        return Indexer, (self.rounds, self.game)


@dataclass(frozen=True)
class Canonical(Report):
    """A board and a hand in other suits. Clubs, diamonds, hearts and spades became `suits`."""

    board: str
    hand: str
    suits: str


def canonical(board: Cards, hand: Cards = "") -> Canonical:
    """Renames the suits, so that spots that differ only in those become the same.

    The board is in the order dealt, and its flop becomes one of `flops()`.
    """
    return build(Canonical, _native.canonical(board, hand))


def flops(game: str = "holdem") -> dict[str, int]:
    """The 1,755 strategically different flops, each with how many of the 22,100 it stands for."""
    return dict(_native.flops(game))
