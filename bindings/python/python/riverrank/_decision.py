"""One decision of a postflop solution."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._native import Range, combo_index
from ._ranges import COMBOS
from ._reports import Report, as_range, build, plain
from ._solve import Action


@dataclass(frozen=True)
class GroupStrategy(Report):
    """How often a class of hands takes each action, and the sum of its combos' weights."""

    weight: float
    strategy: list[float]


@dataclass(frozen=True)
class Next(Report):
    """What can follow a line. Each of the `steps`, which are actions or cards, extends it."""

    kind: Literal["decision", "card", "fold", "showdown"]
    to_act: str | None
    steps: list[str]


@dataclass(frozen=True)
class HandStrategy(Report):
    """What one hand does, by action. A `weight` of 0 marks a best response outside the range."""

    combo: str
    weight: float
    equity: float
    ev: float
    strategy: list[float]
    action_evs: list[float | None]


@dataclass(frozen=True)
class CardFigures(Report):
    """How often a card comes, both players' EVs and equities after it, and OOP's `shares`."""

    probability: float
    ev: list[float]
    equity: list[float]
    shares: list[float]
    exploitability: float


@dataclass(frozen=True)
class NextCards:
    """What each of the `cards` does, the means over them, and the `ranges` before it comes."""

    cards: dict[str, CardFigures]
    actions: list[Action]
    shares: list[float]
    ev: list[float]
    equity: list[float]
    ranges: list[Range]
    _report: dict[str, Any] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank postflop`."""
        return {name: plain(value) for name, value in self._report.items()}


def next_cards(report: dict[str, Any]) -> NextCards:
    """Gives a report's parts their classes."""
    return NextCards(
        cards={card: build(CardFigures, it) for card, it in report["cards"].items()},
        actions=[Action(action["action"], action.get("to")) for action in report["actions"]],
        shares=[action["share"] for action in report["actions"]],
        ev=list(report["ev"]),
        equity=list(report["equity"]),
        ranges=[as_range(text) for text in report["ranges"]],
        _report=report,
    )


@dataclass(frozen=True)
class Leak(Report):
    """What a frozen player's locks are `worth` to the other, and the `changes` that win it."""

    worth: float
    unadjusted: float
    error: float
    equilibrium_ev: float
    equilibrium_exploitability: float
    changes: list[dict[str, Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    """The solution at one decision. Pairs have OOP first. EVs count from here, so a fold is 0.

    The arrays are about the player `to_act`, with a row for each of `COMBOS` and, in `strategy` and
    `action_evs`, a column for each of the `actions`. A combo that does not get here has a weight of
    0, and NaN in the other arrays. `shares` is how often the whole range takes each action, and
    `probability` how often play gets here, given the cards dealt. `exploitability` is that of the
    play from here on, which was `solved_again` if that was needed to meet the target.
    """

    line: str
    board: str
    pot: float
    stacks: list[float]
    to_act: str
    probability: float
    ev: list[float]
    equity: list[float]
    ranges: list[Range]
    actions: list[Action]
    shares: list[float]
    weights: NDArray[np.float64]
    strategy: NDArray[np.float64]
    action_evs: NDArray[np.float64]
    combo_evs: NDArray[np.float64]
    combo_equities: NDArray[np.float64]
    made: dict[str, GroupStrategy]
    draws: dict[str, GroupStrategy]
    grid: dict[str, GroupStrategy]
    _report: dict[str, Any]
    exploitability: float | None = None
    solved_again: bool = False
    hand: HandStrategy | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank postflop`."""
        return {name: plain(value) for name, value in self._report.items()}

    def __repr__(self) -> str:
        shares = (f"{it} {share:.1%}" for it, share in zip(self.actions, self.shares, strict=True))
        return f"<Decision of {self.to_act} on {self.board}, pot {self.pot}: {', '.join(shares)}>"


def decision(line: str, report: dict[str, Any]) -> Decision:
    """Spreads a report's list of combos over arrays."""
    combos, actions = report["combos"], report["actions"]
    rows = [combo_index(combo["combo"]) for combo in combos]

    def column(name: str, *shape: int) -> NDArray[np.float64]:
        array = np.full((len(COMBOS), *shape), np.nan)
        array[rows] = np.array([combo[name] for combo in combos], dtype=float).reshape(-1, *shape)
        return array

    def groups(name: str) -> dict[str, GroupStrategy]:
        return {key: build(GroupStrategy, group) for key, group in report[name].items()}

    return Decision(
        line=line,
        board=report["board"],
        pot=report["pot"],
        stacks=list(report["stacks"]),
        to_act=report["to_act"],
        probability=report["probability"],
        ev=list(report["ev"]),
        equity=list(report["equity"]),
        ranges=[as_range(text) for text in report["ranges"]],
        actions=[Action(action["action"], action.get("to")) for action in actions],
        shares=[action["share"] for action in actions],
        weights=np.nan_to_num(column("weight")),
        strategy=column("strategy", len(actions)),
        action_evs=column("action_evs", len(actions)),
        combo_evs=column("ev"),
        combo_equities=column("equity"),
        made=groups("made"),
        draws=groups("draws"),
        grid=groups("grid"),
        _report=report,
        exploitability=report["decision_exploitability"],
        solved_again=report["solved_again"],
        hand=build(HandStrategy, report["hand"]) if "hand" in report else None,
    )
