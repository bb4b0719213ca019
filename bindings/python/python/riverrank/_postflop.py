"""The solver for ranges and hidden cards, from the flop on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Amounts, Cards, FilePath, RangeLike, with_lists
from ._decision import Decision, Leak, Next, NextCards, decision, next_cards
from ._ranges import COMBOS
from ._reports import build
from ._solve import Action, action_text, mix

Step: TypeAlias = str | Action | SupportsIndex
Progress: TypeAlias = Callable[[int, float], object]
Locks: TypeAlias = str | Iterable[str] | PathLike[str]

_NOT_OF_SPOT = "target", "max_iterations", "progress", "memory"


class Postflop:
    """A spot, and its strategies so far. Amounts are chips, and pairs have OOP first."""

    def __init__(self, solver: _native.Solver, threads: int | None = None) -> None:
        """Get one from `postflop` or from `Postflop.load`."""
        self._solver, self._threads = solver, threads

    @classmethod
    def load(
        cls, path: FilePath, *, memory: int | None = None, threads: int | None = None
    ) -> Postflop:
        """Opens a file from `save`, or from the program's `--save`."""
        return cls(_native.Solver.load(path, memory), threads)

    def save(self, path: FilePath, *, rivers: bool = False) -> None:
        """Writes the solution: a flop's without its `rivers`. On failure an old file stays."""
        self._solver.save(path, bool(rivers), self._threads)

    def solve(
        self,
        target: str | float = "0.5%",
        *,
        max_iterations: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Goes on solving, as `postflop` does. After Ctrl-C, the strategies so far are kept."""
        if progress is not None and not callable(progress):
            raise TypeError("progress is a function of the iterations and the exploitability")
        self._solver.solve(accuracy_fields(target, max_iterations), progress, self._threads)

    def decision(
        self, *steps: Step, hand: Cards | None = None, as_solved: bool = False
    ) -> Decision:
        """The decision after these actions and cards, as in `("check, bet 73", "call", "8d")`.

        A decision's `line` is such a step, so `decision(it.line, it.actions[0])` goes on from it.
        If what follows is short of the target, it is solved again, unless it is wanted `as_solved`.
        It also answers for any one `hand` of the player to act, even outside the range.
        """
        return decision(*self._solver.decision(_line(steps), hand, bool(as_solved), self._threads))

    def next_cards(self, *steps: Step, as_solved: bool = False) -> NextCards:
        """An overview of every card that can come after these steps."""
        return next_cards(self._solver.next_cards(_line(steps), bool(as_solved), self._threads))

    def solve_from(
        self,
        *steps: Step,
        bets: str | Iterable[str] | None = None,
        raises: str | Iterable[str] | None = None,
        donks: str | Iterable[str] | None = None,
        max_raises: int | None = None,
        all_in_threshold: str | None = None,
        lock: Locks = (),
        freeze: bool = False,
        target: str | float = "0.5%",
        max_iterations: int | None = None,
        progress: Progress | None = None,
        memory: int | None = None,
    ) -> Postflop:
        """Solves on from the decision after these steps, with the ranges that arrive there.

        The sizes that are not given stay. The new solution's lines start at that decision.
        """
        lock = _locks(lock, "holdem")
        changes = spot_fields(locals(), "self", "steps", *_NOT_OF_SPOT)
        solver = self._solver.starting_at(_line(steps), changes, memory, self._threads)
        solution = Postflop(solver, self._threads)
        solution.solve(target, max_iterations=max_iterations, progress=progress)
        return solution

    def act(self, view: _native.View, *, solve_again: bool = False) -> dict[Action, float]:
        """How often to take each legal action, given a player's view of a real hand.

        The hand must have come to this board, in any suits. A bet that is not in the tree is
        translated to those that are, or with `solve_again` the spot is solved with that size.
        """
        return mix(self._solver.act(view, bool(solve_again), self._threads))

    @property
    def leak(self) -> Leak | None:
        """With `freeze`, what the locks are worth to the other player."""
        leak = self._solver.status(self._threads).get("leak")
        return None if leak is None else build(Leak, leak)

    def next(self, *steps: Step) -> Next:
        """What can follow these steps, for a walk through the tree."""
        return build(Next, self._solver.next(_line(steps), self._threads))

    def strategy(self, *steps: Step) -> dict[Action, NDArray[np.float64]]:
        """How often each of `COMBOS` takes each action after these steps, or NaN if not dealt.

        It finds no EVs, so it is quick, and it answers even after an action that is never taken.
        """
        actions, shares = self._solver.strategy(_line(steps), self._threads)
        columns = shares.reshape(len(COMBOS), -1).T
        return {Action(*action): column for action, column in zip(actions, columns, strict=True)}

    @property
    def ev(self) -> list[float]:
        """What each player wins from the pot less what they bet, or else their prize equity."""
        return self._solver.status(self._threads)["start_ev"]

    @property
    def equity(self) -> list[float]:
        """Each player's share of the pot if nobody bet."""
        return self.decision().equity

    @property
    def exploitability(self) -> float:
        """The mean of the chips that each player would gain by a best response."""
        return self._solver.status(self._threads)["exploitability"]

    @property
    def bracket(self) -> list[float] | None:
        """The least and the most that OOP's EV can be, unless there is rake or there are prizes."""
        return self._solver.status(self._threads)["bracket"]

    @property
    def iterations(self) -> int:
        """All that have been run, including those before a save."""
        return self._solver.status(self._threads)["iterations"]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank postflop`, at the first decision."""
        return self.decision().to_dict()

    def __repr__(self) -> str:
        first = self.decision()
        place = f"{first.board}, pot {first.pot}"
        return f"<Postflop on {place}: exploitability {self.exploitability:.3g} chips>"

    def __getstate__(self) -> tuple[bytes, int | None]:
        return self._solver.to_bytes(self._threads), self._threads

    def __setstate__(self, state: tuple[bytes, int | None]) -> None:
        self._solver, self._threads = _native.Solver.from_bytes(state[0]), state[1]


def postflop(
    oop: RangeLike,
    ip: RangeLike,
    *,
    board: Cards,
    pot: float,
    stack: float | Iterable[float],
    bets: str | Iterable[str] | None = None,
    raises: str | Iterable[str] | None = None,
    donks: str | Iterable[str] | None = None,
    max_raises: int | None = None,
    all_in_threshold: str | None = None,
    rake: str | None = None,
    rake_cap: float | None = None,
    prizes: Amounts | None = None,
    others: Amounts | None = None,
    bounties: Amounts | float | None = None,
    progressive: bool = False,
    played: str | None = None,
    lock: Locks = (),
    freeze: bool = False,
    game: str = "holdem",
    target: str | float = "0.5%",
    max_iterations: int | None = None,
    progress: Progress | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Postflop:
    """Solves a flop, a turn or a river, until the exploitability is at most `target` of the pot.

    The arguments are the flags of `riverrank postflop`. Sizes are text such as "33%,75%", or a
    list, in which an item may name a street or a player: `["33%", "75%", "river: 150%"]`. A
    `target` that is a number is in percent too. `memory` is in megabytes, by default 80% of what is
    free. A `lock` is text, a list, or the `Path` of a file with one on each line.

    `progress` is called now and then with the iterations and the exploitability in chips. If it
    returns False the solve stops, and the strategies so far are kept. To keep them after Ctrl-C
    too, or to save them from `progress`, pass `max_iterations=0` here and then call `solve`.
    """
    lock = _locks(lock, game)
    spot = spot_fields(locals(), *_NOT_OF_SPOT)
    solution = Postflop(_native.Solver(spot, memory), threads)
    solution.solve(target, max_iterations=max_iterations, progress=progress)
    return solution


def _locks(lock: Locks, game: str) -> str | Iterable[str]:
    return _native.Solver.read_locks(lock, game) if isinstance(lock, PathLike) else lock


def spot_fields(keywords: dict[str, Any], *others: str) -> dict[str, Any]:
    """The keywords that describe a spot, as the library's request takes them."""
    spot = with_lists({name: value for name, value in keywords.items() if name not in others})
    for name in ("all_in_threshold", "rake"):
        if isinstance(spot.get(name), Real):
            spot[name] = str(spot[name])
    return spot


def accuracy_fields(target: str | float, max_iterations: int | None) -> dict[str, Any]:
    """A target that is a number is in percent too."""
    return {"target": f"{target}".removesuffix("%") + "%", "max_iterations": max_iterations}


def _line(steps: tuple[Step, ...]) -> str:
    texts = (
        _native.format_cards([step]) if isinstance(step, SupportsIndex) else action_text(step)
        for step in steps
    )
    return ",".join(text for text in texts if text)
