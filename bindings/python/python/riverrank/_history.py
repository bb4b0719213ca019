"""Hand histories, as rows of data."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import IO, Any, Literal, TypedDict

from . import _native
from ._arguments import FilePath, listed
from ._errors import Error, FileError, note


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


def read_hands(
    path: FilePath | Iterable[FilePath] | IO[Any], *, encoding: str | None = None
) -> Iterator[Record]:
    """Reads and audits the hands of paths, folders or an open file, lazily, in any mix of formats.

    A hand that is in two files comes once, or once for each owner with `copy` set on the later.
    An invalid or skipped one comes too, with its `reason`.
    That, and a file that cannot be read, is a `Note`, and the rest go on. A path that does not
    exist is a `FileError` at once; so, at the end, is a lack of any hand.
    """
    if hasattr(path, "read"):
        name, contents = str(getattr(path, "name", "the file")), path.read()
        if isinstance(contents, str):
            contents, encoding = contents.encode(), "utf-8"
        return _records(_native.HandFiles.of_bytes(name, contents, encoding))
    paths = [path] if isinstance(path, str | os.PathLike) else listed("path", path)
    if not paths:
        raise FileError("there is no path to read")
    return _records(_native.HandFiles(paths, encoding))


def _records(files: _native.HandFiles) -> Iterator[Record]:
    # A file's error is a note once there is any hand. If there never is, it is raised.
    held_errors: list[str] = []
    hands = without_results = 0
    for found in files:
        match found:
            case FileError() if not hands:
                held_errors.append(str(found))
            case FileError() | str():
                note(str(found))
            case (text, source):
                while held_errors:
                    note(held_errors.pop(0))
                report = json.loads(text)
                hands += 1
                without_results += report["status"] != "ok"
                yield Record(report, source or Error(report["reason"]))
    if held_errors:
        raise FileError("; ".join(held_errors))
    if without_results:
        note(f"{without_results} of {hands} hand(s) are invalid or skipped: see their reasons")
