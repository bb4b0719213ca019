"""Walks through a solved game of face-up hold'em."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Cards
from ._reports import Report, build
from ._solve import Action, ActionValue, action_text, with_values

# The cards and options of a game, and the steps since its start: a method's name and its argument.
_Path = tuple[tuple[str, ...], dict[str, Any], tuple[tuple[str, str], ...]]


@dataclass(frozen=True)
class Position(Report):
    """A point in a solved game, on any street. Values are the chips that Alice expects to end with.

    Either a player is `to_act`, or there are `cards_to_deal`, or the hand is over. A pickle holds
    only the way here, so loading it solves the game again.
    """

    board: str
    pot: int
    value: Fraction
    check_down_value: Fraction
    cards_to_deal: int
    to_act: str | None
    best: Action | None
    actions: list[ActionValue]

    if TYPE_CHECKING:

        @property
        def _native(self) -> _native.Position: ...
        @property
        def _path(self) -> _Path: ...

    def act(self, action: str | Action | ActionValue) -> Position:
        """The position after this action. An `ActionValue` stands for its smallest size."""
        return self._then("act", action_text(action))

    def deal(self, cards: Cards) -> Position:
        """The position after this flop, turn or river."""
        return self._then("deal", _native.format_cards(cards))

    def _then(self, method: str, text: str) -> Position:
        cards, spot, steps = self._path
        path = (cards, spot, (*steps, (method, text)))
        return _position(getattr(self._native, method)(text), path)

    def __reduce__(self) -> tuple[object, _Path]:
        return _follow, self._path


def face_up(
    alice: Cards,
    bob: Cards,
    *,
    ante: int,
    stack: int,
    board: Cards = "",
    dead: Cards = "",
    betting: str = "contest",
    min_bet: int | None = None,
    cap: int | None = None,
    threads: int | None = None,
) -> Position:
    """Solves the game of `solve` once, and gives its first position. Later ones take no solving."""
    cards = tuple(map(_native.format_cards, (alice, bob, board, dead)))
    spot = {"ante": ante, "stack": stack, "betting": betting, "min_bet": min_bet, "cap": cap}
    return _follow(cards, spot, (), threads)


def _position(native: _native.Position, path: _Path) -> Position:
    return build(Position, with_values(native.report()), _native=native, _path=path)


def _follow(
    cards: tuple[str, ...],
    spot: dict[str, Any],
    steps: tuple[tuple[str, str], ...],
    threads: int | None = None,
) -> Position:
    named = dict(zip(("alice", "bob", "board", "dead"), cards, strict=True))
    native = _native.Position(named | spot | {"threads": threads})
    for method, text in steps:
        native = getattr(native, method)(text)
    return _position(native, (cards, spot, steps))
