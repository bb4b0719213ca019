"""One spot on many flops, here or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._arguments import FilePath, RangeLike
from ._postflop import accuracy_fields, spot_fields
from ._reports import Report, build


@dataclass(frozen=True)
class FlopRow(Report):
    """The figures of a `flop`, or the means over a `texture` or over all. Pairs have OOP first."""

    _always = ("flop",)

    flop: str | None
    texture: str | None
    weight: float
    ev: list[float]
    equity: list[float]
    exploitability: float
    actions: list[dict[str, Any]]

    @property
    def shares(self) -> dict[str, float]:
        """How often each action is taken, by its label."""
        return {action["label"]: action["share"] for action in self.actions}


@dataclass(frozen=True)
class FlopReport:
    """A row for each of the `flops`, their weighted `mean`, and the means of the `textures`.

    At the first decision, `equity_error` is how far OOP's mean equity is from that on every flop.
    """

    flops: list[FlopRow]
    mean: FlopRow
    textures: dict[str, FlopRow]
    equity_error: float | None
    _lines: list[dict[str, Any]]

    def to_dicts(self) -> list[dict[str, Any]]:
        """The lines of `riverrank flops --json`."""
        return list(self._lines)

    def __repr__(self) -> str:
        shares = ", ".join(f"{label} {share:.1%}" for label, share in self.mean.shares.items())
        return f"<FlopReport of {len(self.flops)} flops: {shares}>"


def flop_subset(size: int) -> dict[str, float]:
    """From 10 to 1,755 flops that stand for all, with weights that add up to 1."""
    return {it["flop"]: it["weight"] for it in _native.flop_subset({"flops": _choice(size)})}


def flop_report(
    oop: RangeLike,
    ip: RangeLike,
    *,
    pot: float,
    stack: float,
    flops: int | str | Iterable[str] | Mapping[str, float] = 25,
    after: str = "",
    dir: FilePath | None = None,
    client: Any = None,
    bets: str | Iterable[str] | None = None,
    raises: str | Iterable[str] | None = None,
    donks: str | Iterable[str] | None = None,
    max_raises: int | None = None,
    all_in_threshold: str | None = None,
    rake: str | None = None,
    rake_cap: float | None = None,
    game: str = "holdem",
    target: str | float = "0.5%",
    max_iterations: int | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> FlopReport:
    """Solves a spot on many flops, as `riverrank flops` does, and reports one decision.

    `flops` is the size of a subset, "all", or flops, in a dict if they have weights. With `dir` the
    work is saved as it goes, and resumed. Given a Dask `client`, each flop is a task, on one thread
    unless `threads` says otherwise. Then `dir` gets the flops' figures, but not their solutions.
    """
    others = "flops", "after", "dir", "client", "target", "max_iterations", "memory"
    spot = spot_fields(locals(), "others", *others)
    accuracy = accuracy_fields(target, max_iterations)
    requests = spot, accuracy, {"flops": _choice(flops), "after": after}
    study = _native.FlopStudy(requests, dir, memory, threads)
    if client is None:
        study.run()
    else:
        from distributed import as_completed

        each = [(spot, accuracy, {"flops": flop, "after": after}) for flop in study.remaining()]
        tasks = [client.submit(_solve, it, memory, threads or 1, pure=False) for it in each]
        try:
            for task in as_completed(tasks, loop=client.loop):
                study.add(task.result())
        finally:
            client.cancel(tasks)
    report = study.report()
    means = report["means"]
    return FlopReport(
        flops=[build(FlopRow, row) for row in report["flops"]],
        mean=build(FlopRow, means),
        textures={row["texture"]: build(FlopRow, row) for row in means["textures"]},
        equity_error=means["equity_error"],
        _lines=[*report["flops"], means],
    )


def _choice(flops: int | str | Iterable[str] | Mapping[str, float]) -> str:
    if isinstance(flops, Mapping):
        return "\n".join(f"{flop} {weight}" for flop, weight in flops.items())
    if isinstance(flops, str | SupportsIndex | float):
        return str(flops)
    return "\n".join(_native.format_cards(flop) for flop in flops)


def _solve(requests: tuple[dict[str, Any], ...], memory: int | None, threads: int) -> str:
    return _native.FlopStudy(requests, None, memory, threads).run()
