"""Grades a player's decisions against the solvers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._arguments import Amounts
from ._errors import Error
from ._postflop import spot_fields
from ._replay import Filters, Histories, open_files, tell
from ._reports import Report, build

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Review(Report):
    """The verdicts of `riverrank review`, in big blinds. The totals are of play before the flop.

    `decisions` are the lines of its `--json`. `leaks` and `worst_hands` have the costliest first.
    """

    _always = ("loss_per_100",)

    hands: int
    loss: float
    loss_per_100: float | None
    loss_within_error: float
    postflop_loss: float
    grades: dict[str, int]
    leaks: list[dict[str, Any]]
    worst_hands: list[str]
    not_judged: list[dict[str, Any]]
    assumptions: list[str]
    stopped: bool
    decisions: list[dict[str, Any]]

    def __repr__(self) -> str:
        return f"<Review of {self.hands:,} hands, which lose {self.loss:.1f} before the flop>"


def review(
    path: Histories,
    *,
    postflop: int | None = None,
    prizes: Amounts | None = None,
    others: Amounts | None = None,
    rake: str | None = None,
    rake_cap: float | None = None,
    encoding: str | None = None,
    memory: int | None = None,
    progress: Callable[[float], object] | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Review:
    """Judges the decisions of the files' owner, or of a `player`, as `riverrank review` does.

    `postflop` is the number of the largest pots to solve after the flop. With `hand`, that one is,
    and each decision has its `ranges` and its `command`. `progress` is called now and then with the
    share that is done. If it returns False the work stops, and the verdicts so far are kept.
    """
    request = spot_fields(locals(), "path", "encoding", "memory", "progress", "filters")
    if progress is not None and not callable(progress):
        raise TypeError("progress is a function of the share that is done")
    files = open_files(path, encoding, filters)
    messages, report = files.review(request, memory, progress)
    tell(files, messages)
    if report is None:
        raise Error("there are no hands to review")
    return build(Review, report)
