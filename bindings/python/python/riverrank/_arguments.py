"""The kinds of argument that several functions share."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

Cards: TypeAlias = str | Iterable[str | SupportsIndex]


def whole(name: str, number: int | None, least: int, most: int) -> int | None:
    """Checks a whole number that may be left out, so that an error can name it."""
    if number is None:
        return None
    if isinstance(number, bool) or not isinstance(number, SupportsIndex):
        raise TypeError(f"{name} is a whole number, not {number!r}")
    if not least <= operator.index(number) <= most:
        advice = f"above {most}" if number > most else f"below {least}"
        raise ValueError(f"{name} is {advice}: {number}")
    return operator.index(number)
