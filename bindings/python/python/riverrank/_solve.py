"""The solver for face-up hold'em."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import _native
from ._arguments import Cards, listed
from ._reports import Report, build


@dataclass(frozen=True)
class Showdown(Report):
    """How the boards to come fall for Alice."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Action(Report):
    """An action, and for a bet or raise all that the player has then put in on this street."""

    action: str
    to: float | None = None

    def __str__(self) -> str:
        """The action as `after` reads it, such as "raise to 50"."""
        if self.to is None:
            return self.action
        return f"raise to {self.to}" if self.action == "raise" else f"bet {self.to}"


def mix(choices: list[dict[str, Any]]) -> dict[Action, float]:
    """The library's list of actions and their shares."""
    return {Action(it["action"], it.get("to")): it["share"] for it in choices}


@dataclass(frozen=True)
class ActionValue(Report):
    """Alice's value after an action, or after a bet or raise of any size from `min` to `max`."""

    action: str
    min: int | None
    max: int | None
    value: Fraction

    def __str__(self) -> str:
        """The action at its smallest size, as `after` reads it."""
        return str(Action(self.action, self.min))


@dataclass(frozen=True)
class Solution(Report):
    """The chips that Alice expects to end with, and the strategy of the player to act."""

    value: Fraction
    check_down_value: Fraction
    showdown: Showdown
    to_act: str
    best: Action
    actions: list[ActionValue]
    by_card: dict[str, Fraction]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank solve`."""
        report = super().to_dict()
        if values := report.get("by_card"):
            report["by_card"] = [{"card": card, "value": value} for card, value in values.items()]
        return report


def solve(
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
    after: str | Action | ActionValue | Sequence[str | Action | ActionValue] = "",
    by_card: bool = False,
    threads: int | None = None,
) -> Solution:
    """Solves face-up hold'em exactly, with each player's `ante` in the pot and `stack` behind.

    `betting` is "contest", "no-limit", "pot-limit" or "fixed-limit". `after` asks at a later
    decision of the first round, as in "check, bet 20" or `[solution.best]`. An `ActionValue`
    stands for its smallest size.
    """
    keywords = dict(locals(), by_card=bool(by_card))
    steps = [after] if isinstance(after, str | Action | ActionValue) else after
    keywords["after"] = ",".join(map(action_text, listed("after", steps, is_ordered=True)))
    report = _native.solve(keywords)
    return build(
        Solution,
        with_values(report),
        showdown=build(Showdown, report["showdown"]),
        by_card={part["card"]: Fraction(part["value"]) for part in report.get("by_card", [])},
    )


def with_values(report: dict[str, Any]) -> dict[str, Any]:
    """Converts the fields that a solution and a position share."""
    return report | {
        "value": Fraction(report["value"]),
        "check_down_value": Fraction(report["check_down_value"]),
        "best": build(Action, report["best"]) if "best" in report else None,
        "actions": [
            build(ActionValue, action, value=Fraction(action["value"]))
            for action in report.get("actions", [])
        ],
    }


def action_text(action: object) -> str:
    """An action as the library reads it."""
    if not isinstance(action, str | Action | ActionValue):
        raise TypeError(f'{action!r} is not an action: use an Action, or text such as "bet 20"')
    return str(action)
