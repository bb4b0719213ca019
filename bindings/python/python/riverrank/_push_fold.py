"""The heads-up equilibrium of all in or fold."""

from dataclasses import dataclass

from . import _native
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


def push_fold(stack: float, *, ante: float = 0, threads: int | None = None) -> PushFold:
    """Solves the game for each player's `stack` before posting, and `ante`, in big blinds."""
    report = _native.push_fold(locals())
    for name in ("push", "call"):
        report[name] = PushFoldStrategy(report[name]["share"], as_range(report[name]["range"]))
    return build(PushFold, report)
