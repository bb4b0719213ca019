"""The solver for face-up hold'em."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from . import _native
from ._arguments import Cards, whole


@dataclass(frozen=True)
class Showdown:
    """How the boards to come fall for Alice."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Action:
    """An action, and for a bet or raise all that the player has then put in on this street."""

    action: str
    to: int | None


@dataclass(frozen=True)
class ActionValue:
    """Alice's value after an action, or after a bet or raise of any size from `min` to `max`."""

    action: str
    min: int | None
    max: int | None
    value: Fraction


@dataclass(frozen=True)
class Solution:
    """The chips that Alice expects to end with, and the strategy of the player to act."""

    value: Fraction
    check_down_value: Fraction
    showdown: Showdown
    to_act: str
    best: Action
    actions: list[ActionValue]
    by_card: dict[str, Fraction]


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
    after: str | Sequence[str] = "",
    by_card: bool = False,
    threads: int | None = None,
) -> Solution:
    """Solves face-up hold'em exactly, with each player's `ante` in the pot and `stack` behind.

    `betting` is "contest", "no-limit", "pot-limit" or "fixed-limit". `after` asks at a later
    decision of the first round, as in "check, bet 20".
    """
    actions = re.split("[,;]", after) if isinstance(after, str) else after
    amounts = {"ante": ante, "stack": stack, "min_bet": min_bet, "cap": cap}
    options = {
        **{name: whole(name, amount, 0, 2**32 - 1) for name, amount in amounts.items()},
        "betting": betting,
        "after": [action for action in actions if str(action).strip()],
        "by_card": bool(by_card),
        "threads": whole("threads", threads, 1, 256),
    }
    fields = _native.solve(alice, bob, board, dead, options)
    return Solution(
        value=fields["value"],
        check_down_value=fields["check_down_value"],
        showdown=Showdown(*fields["showdown"]),
        to_act=fields["to_act"],
        best=Action(*fields["best"]),
        actions=[ActionValue(*action) for action in fields["actions"]],
        by_card=dict(fields["by_card"]),
    )
