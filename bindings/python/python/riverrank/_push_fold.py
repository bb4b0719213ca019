"""The equilibrium of all in or fold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import _native
from ._arguments import Amounts, with_lists
from ._native import Range
from ._reports import Report, as_range, build


@dataclass(frozen=True)
class PushFoldStrategy(Report):
    """The hands played, in which a weight is how often, and their share of all hands."""

    share: float
    range: Range


@dataclass(frozen=True)
class PushFold(Report):
    """The small blind's `push`, the big blind's `call`, and the former's gain in big blinds."""

    value: float
    exploitability: float
    push: PushFoldStrategy
    call: PushFoldStrategy


@dataclass(frozen=True)
class ActionRange(Report):
    """The hands that take an action, and their share of all hands."""

    action: Literal["fold", "all in"]
    share: float
    range: Range


@dataclass(frozen=True)
class PushFoldDecision(Report):
    """What the seat `to_act` does `after` some actions.

    The decision that was asked for also has the `probability` that play gets there, what each hand
    gains by an all-in over a fold, and the largest standard error of those.
    """

    after: list[str]
    to_act: int
    actions: list[ActionRange]
    probability: float | None
    hand_gains: dict[str, float] | None
    hand_gain_error: float | None


@dataclass(frozen=True, repr=False)
class PushFoldTable(Report):
    """Every seat's strategy. Figures go by seat, in big blinds, or in a tournament in prizes.

    `gain` is what a seat could add by changing only its own strategy, and `gain_bound` errs high.
    """

    ev: list[float]
    gain: list[float]
    gain_bound: list[float]
    ev_error: float
    short_of_target: bool
    seats: list[str]
    decisions: list[PushFoldDecision]

    def __repr__(self) -> str:
        evs = ", ".join(f"{seat} {ev:.3f}" for seat, ev in zip(self.seats, self.ev, strict=True))
        return f"<PushFoldTable of {len(self.decisions)} decisions: {evs}>"


@overload
def push_fold(stack: float, *, ante: float = 0, threads: int | None = None) -> PushFold: ...


@overload
def push_fold(
    *,
    stacks: Amounts,
    ante: float = 0,
    big_blind_ante: float | None = None,
    prizes: Amounts | None = None,
    others: Amounts | None = None,
    bounties: Amounts | float | None = None,
    progressive: bool = False,
    lock: str | Iterable[str] = (),
    after: str | Iterable[str] | None = None,
    target: float | None = None,
    threads: int | None = None,
) -> PushFoldTable: ...


def push_fold(
    stack: float | None = None,
    *,
    stacks: Amounts | None = None,
    ante: float = 0,
    big_blind_ante: float | None = None,
    prizes: Amounts | None = None,
    others: Amounts | None = None,
    bounties: Amounts | float | None = None,
    progressive: bool = False,
    lock: str | Iterable[str] = (),
    after: str | Iterable[str] | None = None,
    target: float | None = None,
    threads: int | None = None,
) -> PushFold | PushFoldTable:
    """Solves a table with these `stacks`, or the heads-up game in which both have one `stack`.

    The arguments are the flags of `riverrank push-fold`, and amounts of chips are in big blinds.
    """
    if isinstance(after, Iterable) and not isinstance(after, str):
        after = ", ".join(after)
    report = _native.push_fold(with_lists(locals()))
    if stack is None:
        return build(PushFoldTable, report, decisions=list(map(_decision, report["decisions"])))
    for name in ("push", "call"):
        report[name] = PushFoldStrategy(report[name]["share"], as_range(report[name]["range"]))
    return build(PushFold, report)


def _decision(report: dict[str, Any]) -> PushFoldDecision:
    actions = [build(ActionRange, it, range=as_range(it["range"])) for it in report["actions"]]
    return build(PushFoldDecision, report, actions=actions)
