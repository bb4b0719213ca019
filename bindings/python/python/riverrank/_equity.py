"""Each player's share of the pot."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import _native
from ._arguments import Cards, RangeLike, listed
from ._native import Range
from ._reports import Report, as_range, build, fraction, keyed


@dataclass(frozen=True)
class PlayerEquity(Report):
    """One player's result. Shares are from 0 to 1, and what does not apply is None or empty."""

    equity: float
    fraction: Fraction | None
    std_error: float | None
    win: float
    tie: float
    wins: int | None
    ties: int | None
    scoop: float | None
    high: float | None
    low: float | None
    categories: dict[str, float]
    outs: list[str] | None = None


@dataclass(frozen=True)
class ComboEquity(Report):
    """One combo of the first player's range."""

    weight: float
    equity: float
    std_error: float | None


@dataclass(frozen=True)
class PotOdds(Report):
    """The equity that a call needs, and what the first player gains by calling over folding."""

    pot: float
    call: float
    equity_needed: float
    ev: float
    std_error: float | None


@dataclass(frozen=True)
class Equity(Report):
    """Every player's result, in the order given, and any breakdowns that were asked for.

    A sample is `unreliable` if so few deals carry its weight that the errors may be understated.
    """

    exact: bool
    deals: int
    players: list[PlayerEquity]
    by_card: dict[str, Equity]
    by_hand: dict[str, Equity]
    unreliable: bool = False
    by_combo: dict[str, ComboEquity] | None = None
    above: Range | None = None
    pot_odds: PotOdds | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank equity`."""
        report = super().to_dict()
        if not self.unreliable:
            del report["unreliable"]
        for key in ("card", "hand", "combo"):
            if f"by_{key}" in report:
                report[f"by_{key}"] = keyed(report[f"by_{key}"], key)
        return report


def equity(
    players: Iterable[RangeLike],
    *,
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    hole_cards: int | None = None,
    exact: bool = False,
    samples: int | None = None,
    error: float | None = None,
    seed: int = 0,
    categories: bool = False,
    by_card: bool = False,
    by_hand: bool = False,
    by_combo: bool = False,
    above: float | None = None,
    pot: float | None = None,
    call: float | None = None,
    threads: int | None = None,
) -> Equity:
    """The equity of two to ten players, each a hand or anything that makes a `Range`.

    It is exact whenever that is a few seconds' work, and otherwise sampled. One of `exact`,
    `samples` and `error` (the largest standard error) chooses the method instead. In Omaha a range
    is text, of hands with as many `hole_cards` as the first exact hand, or else 4.

    `by_card` adds each next card, and the outs. The rest are about the first player: `by_hand` adds
    each class, `by_combo` each combo, `above` the range with more than that equity, and `pot`
    (which includes the bet faced) with `call` the pot odds.
    """
    if type(players) is not list:
        if isinstance(players, str | Range):
            raise TypeError('players is a list, such as ["AhKh", "QQ+"]')
        players = listed("players", players, is_ordered=True)
    method, parts = (exact, samples, error), (categories, by_card, by_hand, by_combo)
    report = _native.equity(
        players, board, dead, game, hole_cards, method, seed, parts, above, (pot, call), threads
    )
    return _equity(report)


def _equity(report: dict[str, Any]) -> Equity:
    for at, player in enumerate(players := report["players"]):
        if "fraction" in player:
            player["fraction"] = fraction(player["fraction"])
        player.setdefault("categories", {})
        players[at] = build(PlayerEquity, player)
    report.setdefault("unreliable", False)
    report["by_card"] = _parts(report["by_card"], "card") if "by_card" in report else {}
    report["by_hand"] = _parts(report["by_hand"], "hand") if "by_hand" in report else {}
    if "by_combo" in report:
        report["by_combo"] = {it.pop("combo"): build(ComboEquity, it) for it in report["by_combo"]}
    if "above" in report:
        report["above"] = as_range(report["above"])
    if "pot_odds" in report:
        report["pot_odds"] = build(PotOdds, report["pot_odds"])
    return build(Equity, report)


def _parts(parts: list[dict[str, Any]], key: str) -> dict[str, Equity]:
    return {part.pop(key): _equity(part) for part in parts}
