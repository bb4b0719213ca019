"""Air Poker: the best five cards whose ranks add up to a target, with the ace as 1."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._arguments import Cards, listed
from ._reports import Report, build


@dataclass(frozen=True)
class AirPokerHand(Report):
    """The best hand for one target. If no five cards make it, the other fields are None."""

    target: int
    strength: int | None
    category: str | None
    best: str | None
    description: str | None

    _always = ("strength", "category", "best", "description")


@dataclass(frozen=True)
class AirPoker(Report):
    """Whether one of Mo's targets beats all of Larro's, and each target's best hand."""

    mo_wins: bool
    winning_target: int | None
    mo: list[AirPokerHand]
    larro: list[AirPokerHand]

    _always = ("winning_target",)


def air_poker(
    mo: Iterable[int], larro: Iterable[int], *, gone: Cards = "", kickers: bool = False
) -> AirPoker:
    """Compares targets by category, or with `kickers` by strength, without the cards `gone`."""
    mo, larro, kickers = listed("mo", mo), listed("larro", larro), bool(kickers)
    report = _native.air_poker(locals())
    hands = {name: [build(AirPokerHand, hand) for hand in report[name]] for name in ("mo", "larro")}
    return build(AirPoker, report | hands)


def air_poker_hands(*, gone: Cards = "") -> dict[int, AirPokerHand]:
    """The best hand for every target from 6 to 64, without the cards `gone`."""
    hands = _native.air_poker_hands({"gone": gone})
    return {hand["target"]: build(AirPokerHand, hand) for hand in hands}
