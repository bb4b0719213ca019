"""The kinds of argument that several functions share."""

import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import Error

Cards: TypeAlias = str | Iterable[str | SupportsIndex]
RangeLike: TypeAlias = (
    _native.Range
    | Cards
    | Mapping[Any, SupportsFloat]
    | Iterable[Cards | _native.Range]
    | Iterable[SupportsFloat]
    | os.PathLike[str]
)
Amounts: TypeAlias = str | Iterable[str | SupportsFloat]
FilePath: TypeAlias = str | os.PathLike[str]


Item = TypeVar("Item")


def listed(name: str, items: Iterable[Item], *, is_ordered: bool = False) -> list[Item]:
    """The items of an argument. A dict would give only its keys, and text its letters."""
    is_table = hasattr(items, "keys") and getattr(items, "ndim", None) != 1
    is_other = isinstance(items, str | bytes | bytearray) or not isinstance(items, Iterable)
    if is_table or is_other or is_ordered and isinstance(items, Set):
        raise TypeError(f"{name} is a list, not {type(items).__name__}")
    return list(items)


def with_lists(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords, with a plain list in place of each iterable that a request takes as one."""
    ordered = "stack", "stacks", "prizes", "others", "bounties"
    names = "bets", "raises", "donks", "open", "three_bet", "four_bet", "lock", *ordered
    return keywords | {
        name: listed(name, value, is_ordered=name in ordered)
        for name, value in keywords.items()
        if name in names and isinstance(value, Iterable) and not isinstance(value, str)
    }


def integers(name: str, values: ArrayLike) -> NDArray[np.integer[Any]]:
    """An array that must be of integers."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error(f"the rows of {name} must all have the same length") from None
    if array.size == 0:
        return array.astype(np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return array


def card_array(name: str, cards: Any) -> NDArray[np.uint8]:
    """One list of cards in any form, or an array of such lists as numbers."""
    is_nested = isinstance(cards, list | tuple) and len(cards) > 0 and np.ndim(cards[0]) > 0
    if is_nested or getattr(cards, "ndim", 0) > 1:
        return card_numbers(name, cards)
    return np.array(_native.parse_cards(cards), dtype=np.uint8)


def card_numbers(name: str, cards: ArrayLike) -> NDArray[np.uint8]:
    """An array of card numbers as bytes. One that is bytes already is not copied."""
    array = integers(name, cards)
    if array.dtype == np.int8:
        return array.view(np.uint8)
    if array.dtype != np.uint8 and array.size and (array.min() < 0 or array.max() > 51):
        # Narrowing would turn 256 into a card, so each false one becomes a number that stays false.
        array = np.where((array < 0) | (array > 51), 52, array)
    return array.astype(np.uint8, copy=False)


def check_rows(kind: type[Error], shape: tuple[int, ...], fault: tuple[int, str] | None) -> None:
    """Raises the fault, if any, of a row of a flattened array that had this leading shape."""
    if fault:
        place = tuple(map(int, np.unravel_index(fault[0], shape)))
        row = f"row {place[0] if len(place) == 1 else place}: " if place else ""
        raise kind(row + fault[1])
