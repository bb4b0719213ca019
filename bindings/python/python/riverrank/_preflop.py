"""The solver for the play before the flop."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._arguments import Amounts, FilePath
from ._native import Range
from ._postflop import spot_fields
from ._reports import Report, as_range, build
from ._solve import Action, mix


@dataclass(frozen=True)
class PreflopAction(Report):
    """An action, its `share` of the hands that get there, and the `range` that takes it."""

    action: Literal["fold", "check", "call", "raise"]
    to: float | None
    all_in: bool
    share: float
    range: Range

    def __str__(self) -> str:
        return self.action if self.to is None else f"raise to {self.to}"


@dataclass(frozen=True)
class PreflopHand(Report):
    """How often a class of hand gets to a decision, and its share and EV for each action."""

    weight: float
    strategy: list[float]
    action_evs: list[float]


@dataclass(frozen=True)
class PreflopDecision(Report):
    """What the seat `to_act` does `after` some actions. Only `Preflop.decision` gives `hands`."""

    after: list[str]
    to_act: int
    pot: float
    probability: float
    actions: list[PreflopAction]
    note: str | None
    hands: dict[str, PreflopHand] | None


class Preflop:
    """Every seat's strategy. Figures go by seat, in big blinds, or in a tournament in prizes."""

    seats: list[str]
    """The positions, such as "BTN"."""
    ev: list[float]
    """The mean gain in the hand, or in a tournament the prize equity after it."""
    gain: list[float]
    """What a seat could add within the model, by changing only its own strategy."""
    short_of_target: bool
    iterations: int

    def __init__(self, solution: _native.PreflopSolution) -> None:
        """Get one from `preflop` or from `Preflop.load`."""
        self._solution, summary = solution, solution.summary()
        for name in ("seats", "ev", "gain", "short_of_target", "iterations"):
            setattr(self, name, summary[name])

    @classmethod
    def load(cls, path: FilePath) -> Preflop:
        """Opens a file from `save`, or from the program's `--save`."""
        return cls(_native.PreflopSolution.load(path))

    def save(self, path: FilePath) -> None:
        """Writes the solution. On failure an old file stays."""
        self._solution.save(path)

    def decision(self, *steps: str | PreflopAction) -> PreflopDecision:
        """The decision after these actions, as in `("BTN raise, BB")` or `(*it.after, action)`."""
        return _decision(self._solution.decision(_line(steps)))

    def decisions(self) -> list[PreflopDecision]:
        """Every decision that play can reach, each before those that follow it."""
        return [_decision(report) for report in self._solution.decisions()]

    def range(self, seat: str, *steps: str | PreflopAction) -> Range:
        """The hands with which a seat gets to the end of these actions, or with none, opens."""
        return as_range(self._solution.range(seat, _line(steps) if steps else None))

    def flop(self, *steps: str | PreflopAction) -> dict[str, Any]:
        """The keywords with which `postflop` or `flop_report` starts where these actions end.

        For example, `postflop(**table.flop("BTN vs BB"), board="Ks7h2d")`.
        """
        start = self._solution.flop(_line(steps))
        return start | {name: Range(start[name]) for name in ("oop", "ip")}

    def to_dict(self, *steps: str | PreflopAction) -> dict[str, Any]:
        """The JSON of `riverrank preflop`, at the decision after these actions."""
        return self._solution.summary() | {"decisions": [self._solution.decision(_line(steps))]}

    def act(self, view: _native.View, *, solve_again: bool = False) -> dict[Action, float]:
        """How often to take each legal action, given a player's view of a real hand.

        A raise that is not in the tree is translated to those that are. With `solve_again` the
        line is solved as it was played, with the real stacks.
        """
        return mix(self._solution.act(view, bool(solve_again)))

    def ranges(self, view: _native.View) -> list[Range]:
        """Each of a real hand's seats' range, after its play before the flop."""
        return self._solution.ranges(view)

    def __repr__(self) -> str:
        evs = ", ".join(f"{seat} {ev:.3f}" for seat, ev in zip(self.seats, self.ev, strict=True))
        return f"<Preflop: {evs}>"

    def __reduce__(self) -> tuple[Callable[[bytes], Preflop], tuple[bytes]]:
        return _from_bytes, (self._solution.to_bytes(),)


def preflop(
    *,
    players: int | None = None,
    stack: float | None = None,
    stacks: Amounts | None = None,
    small_blind: float | None = None,
    ante: float | None = None,
    big_blind_ante: float | None = None,
    straddle: float | None = None,
    rake: str | None = None,
    rake_cap: float | None = None,
    prizes: Amounts | None = None,
    others: Amounts | None = None,
    bounties: Amounts | float | None = None,
    progressive: bool = False,
    open: float | str | Iterable[float | str] | None = None,
    three_bet: str | Iterable[str] | None = None,
    four_bet: str | Iterable[str] | None = None,
    limps: Literal["none", "sb", "all"] | None = None,
    all_in_only: bool = False,
    lock: str | Iterable[str] = (),
    target: float | None = None,
    progress: Callable[[float], object] | None = None,
    threads: int | None = None,
) -> Preflop:
    """Solves the play before the flop, by default for six players with 100 big blinds.

    The arguments are the flags of `riverrank preflop`, and amounts are in big blinds. `progress` is
    called now and then with the share that is done. If it returns False the solve stops, and the
    strategies so far are kept.
    """
    if progress is not None and not callable(progress):
        raise TypeError("progress is a function of the share that is done")
    return Preflop(_native.PreflopSolution(spot_fields(locals(), "progress"), progress))


def preflop_played(line: str, **table: Any) -> PreflopDecision:
    """The last decision of a line as it was really played, such as "CO raise to 2.2, BB call".

    It is solved from each point where it leaves the tree. The keywords are those of `preflop`.
    """
    return _decision(_native.PreflopSolution.played(spot_fields(table), line))


def _from_bytes(saved: bytes) -> Preflop:
    return Preflop(_native.PreflopSolution.from_bytes(saved))


def _line(steps: tuple[str | PreflopAction, ...]) -> str:
    return ",".join(map(str, steps))


def _decision(report: dict[str, Any]) -> PreflopDecision:
    actions = [build(PreflopAction, it, range=as_range(it["range"])) for it in report["actions"]]
    hands = {name: build(PreflopHand, it) for name, it in report.get("hands", {}).items()}
    return build(PreflopDecision, report, actions=actions, hands=hands or None)
