"""What chips are worth in a tournament."""

from dataclasses import dataclass

from . import _native
from ._arguments import Amounts, with_lists
from ._reports import Report, build


@dataclass(frozen=True)
class Icm(Report):
    """Each player's prize equity and chip chop, out of the `pool` that is still to be won.

    For up to ten `stacks`, `bubble_factors[a][b]` is what `a` loses by losing an all-in to `b`,
    over what `a` gains by winning it.
    """

    equities: list[float]
    chip_chop: list[float]
    stacks: list[float]
    pool: float
    tournament: str
    bubble_factors: list[list[float | None]] | None


def icm(
    stacks: Amounts,
    prizes: Amounts,
    *,
    others: Amounts | None = None,
    bounties: Amounts | float | None = None,
    progressive: bool = False,
    threads: int | None = None,
) -> Icm:
    """Values the stacks by the independent chip model, as `riverrank icm` does."""
    return build(Icm, _native.icm(with_lists(locals())))
