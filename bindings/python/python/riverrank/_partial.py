"""Hands of one to four cards, such as a stud player's up cards."""

from dataclasses import dataclass, field

from . import _native
from ._arguments import Cards
from ._reports import Report, build


@dataclass(frozen=True, order=True)
class PartialHand(Report):
    """It compares with others of its game by `partial_strength`, and never with a `MadeHand`."""

    partial_strength: int
    cards: str = field(compare=False)
    category: str = field(compare=False)
    best: str = field(compare=False)
    description: str = field(compare=False)


def evaluate_partial(cards: Cards, *, game: str = "stud") -> PartialHand:
    """Ranks one to four cards. Greater wins, so in a low game the order is reversed."""
    return build(PartialHand, _native.evaluate_partial(locals()))
