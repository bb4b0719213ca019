"""The order of combos and classes, and how a range hits a board."""

from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Cards, RangeLike
from ._native import Range
from ._reports import Report, as_range, build

COMBOS: tuple[str, ...] = tuple(_native.combo_names())
"""The 1,326 combos, in the order of every array of that length. `combo_index` is the inverse."""

HAND_CLASSES: tuple[str, ...] = tuple(_native.class_names())
"""The 169 classes of the 13 x 13 grid, row by row from "AA", "AKs" and "AQs"."""


@dataclass(frozen=True)
class RangeGroup(Report):
    """The combos of a range that have one made class or one draw, and their share of its weight."""

    combos: int
    weighted_combos: float
    share: float
    range: Range | str


@dataclass(frozen=True)
class RangeDescription(Report):
    """A range's live combos. On a board each is in one `made` class, and any number of `draws`.

    An Omaha range is text, and has no `grid`, but its `share` of the `possible_combos`, and some
    `examples`.
    """

    range: Range | str | None
    combos: int
    weighted_combos: float
    grid: dict[str, float]
    made: dict[str, RangeGroup]
    draws: dict[str, RangeGroup]
    hole_cards: int | None
    possible_combos: int | None
    share: float | None
    examples: list[str] | None

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank range`."""
        report = super().to_dict()
        return report | {"draws": report.get("draws", {})} if self.made else report


def describe_range(
    hands: RangeLike,
    *,
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    keep: str | None = None,
    hole_cards: int | None = None,
) -> RangeDescription:
    """A range's size and grid, and on a `board` its made hands and draws.

    `keep`, as in "top pair+,flush draw", leaves only those classes.
    """
    keywords = dict(locals(), range=hands, hands=None)
    report = _native.describe_range(keywords)
    read = str if "hole_cards" in report else as_range
    for kind in ("made", "draws"):
        report[kind] = {
            name: build(RangeGroup, group, range=read(group["range"]))
            for name, group in report.get(kind, {}).items()
        }
    if "range" in report:
        report["range"] = read(report["range"])
    return build(RangeDescription, {"grid": {}} | report)
