"""One hand of a history."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, Literal, TypedDict

from . import _native
from ._errors import Error
from ._solve import Action


class PlayedAction(TypedDict):
    """A forced bet or an action. It adds `amount`, for a total of `to` on this street."""

    street: str
    seat: int
    action: Literal["ante", "blind", "fold", "check", "call", "bet", "raise"]
    amount: float
    to: float
    pot: float
    all_in: bool


class Record(Mapping[str, Any]):
    """One hand: the JSON of `riverrank replay`, as a mapping and as attributes.

    Lists go seat by seat, from the seat after the button. `net` is before rake, and `recorded_net`
    is what was really won. A hand whose `status` is not "ok" has only its place and a `reason`.
    """

    __slots__ = ("__dict__", "_source")

    kind: Literal["hand"]
    file: str
    hand: int
    line: int | None = None
    id: str | None
    status: Literal["ok", "skipped", "invalid"]
    reason: str | None = None
    notes: Sequence[str] = ()
    site: str | None
    tournament: str | None
    time: str | None
    time_zone: str | None
    game: str
    limit: str
    currency: str | None
    unit: str
    stakes: list[float]
    players: list[str]
    owner: int | None
    positions: list[str]
    starting_stacks: list[float | None]
    finishing_stacks: list[float | None]
    hole_cards: list[str]
    board: str
    other_boards: list[str]
    actions: list[PlayedAction]
    pot: float
    rake: float | None
    net: list[float]
    adjusted_net: list[float]
    recorded_net: list[float]
    adjusted_recorded_net: list[float]
    cash_outs: list[float]
    side_payments: Sequence[float] = ()
    copy: bool = False
    field: str | None = None

    def __init__(self, report: dict[str, Any], source: _native.Record | str | Error) -> None:
        """Get one from `read_hands`, `DealtHand.record` or `Record.from_phh`."""
        self.__dict__ = report
        self._source = source

    @staticmethod
    def from_phh(text: str) -> Record:
        """Reads and checks one hand of PHH."""
        return _native.Record.from_phh(text)

    def to_phh(self) -> str:
        """The hand as the text of a .phh file. It is an error if PHH cannot express it."""
        if isinstance(self._source, Error):
            raise Error(str(self._source))
        return self._source if isinstance(self._source, str) else self._source.to_phh()

    def decisions(self) -> list[tuple[_native.View, Action]]:
        """The view of the player to act at each decision, and the action that they took."""
        if not isinstance(self._source, _native.Record):
            return Record.from_phh(self.to_phh()).decisions()
        return [(view, Action(action, to)) for view, action, to in self._source.decisions()]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `riverrank replay`."""
        return deepcopy(self.__dict__)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __repr__(self) -> str:
        return f"Record({self.__dict__})"

    def __reduce__(self) -> tuple[object, tuple[object, object]]:
        try:
            return Record, (self.__dict__, self.to_phh())
        except Error as error:
            return Record, (self.__dict__, error)
