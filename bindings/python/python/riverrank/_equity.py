"""Each player's share of the pot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import _native
from ._arguments import Cards, whole


@dataclass(frozen=True)
class PlayerEquity:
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


@dataclass(frozen=True)
class Equity:
    """Every player's result, in the order given, and any breakdowns that were asked for."""

    exact: bool
    deals: int
    players: list[PlayerEquity]
    by_card: dict[str, Equity]
    by_hand: dict[str, Equity]


def equity(
    players: Sequence[Cards],
    *,
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    exact: bool = False,
    samples: int | None = None,
    error: float | None = None,
    seed: int = 0,
    categories: bool = False,
    by_card: bool = False,
    by_hand: bool = False,
    threads: int | None = None,
) -> Equity:
    """The equity of two to ten players, each a hand or range text such as "QQ+,AKs".

    It is exact whenever that is a few seconds' work, and otherwise sampled. One of `exact`,
    `samples` and `error` (the largest standard error) chooses the method instead.
    """
    if isinstance(players, str):
        raise TypeError('players is a list, such as ["AhKh", "QQ+"]')
    options = {
        "game": game,
        "exact": bool(exact),
        "samples": whole("samples", samples, 0, 2**64 - 1),
        "error": error,
        "seed": whole("seed", seed, 0, 2**64 - 1),
        "categories": bool(categories),
        "by_card": bool(by_card),
        "by_hand": bool(by_hand),
        "threads": whole("threads", threads, 1, 256),
    }
    return _result(_native.equity(list(players), board, dead, options))


def _result(fields: dict[str, Any]) -> Equity:
    return Equity(
        exact=fields["exact"],
        deals=fields["deals"],
        players=[PlayerEquity(**player) for player in fields["players"]],
        by_card={card: _result(part) for card, part in fields["by_card"]},
        by_hand={hand: _result(part) for hand, part in fields["by_hand"]},
    )
