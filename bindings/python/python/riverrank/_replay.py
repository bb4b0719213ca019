"""Reads hand histories: hand by hand, as totals, or as flat tables."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import IO, TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native
from ._arguments import FilePath, listed
from ._errors import Error, FileError, note
from ._history import Record
from ._reports import Report, build

if TYPE_CHECKING:
    from typing_extensions import Unpack

Histories: TypeAlias = FilePath | Iterable[FilePath] | IO[Any]
Table: TypeAlias = dict[str, list[Any]]


class Filters(TypedDict, total=False):
    """The options of `riverrank replay` that choose players and hands. They combine."""

    player: str | None
    alias: str | Iterable[str] | None
    all_players: bool
    hand: str | None
    since: str | date | None
    until: str | date | None
    site: str | Iterable[str] | None
    stakes: str | float | Iterable[str | float] | None
    game: str | None
    format: str | None
    table_size: str | int | Iterable[str | int] | None
    pot: str | Iterable[str] | None
    position: str | Iterable[str] | None
    hole_cards: str | _native.Range | None
    depth: str | float | Iterable[str | float] | None
    saw_flop: bool | None
    showdown: bool | None


@dataclass(frozen=True)
class Session(Report):
    """The totals of `riverrank replay`, after rake and cash-outs.

    `players` has each one's results, statistics and graph in each currency. `matching` is the
    number of valid hands that pass the filters, if there are any.
    """

    _always = ("matching",)

    valid: int
    skipped: int
    invalid: int
    matching: int | None
    players: list[dict[str, Any]]
    tournament_totals: list[dict[str, Any]]
    tournaments: list[dict[str, Any]]

    def __repr__(self) -> str:
        counts = f"{self.valid:,} valid hands and {len(self.tournaments):,} tournaments"
        return f"<Session of {counts}, with totals for {len(self.players):,} player(s)>"


@dataclass(frozen=True, repr=False)
class HandTables:
    """Each table is a dict of columns, for a data frame. They join on `file` and `line`."""

    hands: Table
    seats: Table
    actions: Table


def read_hands(
    path: Histories, *, encoding: str | None = None, **filters: Unpack[Filters]
) -> Iterator[Record]:
    """Reads and audits the hands of paths, folders, zips or an open file, lazily, in any format.

    A hand that is in two files comes once, or once for each owner with `copy` set on the later.
    An invalid or skipped one comes too, with its `reason`.
    That, and a file that cannot be read, is a `Note`, and the rest go on. A path that does not
    exist is a `FileError` at once; so, at the end, is a lack of any hand.
    """
    return _records(open_files(path, encoding, filters))


def replay(
    path: Histories,
    *,
    encoding: str | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Session:
    """Totals the hands that `read_hands` would give, and the tournaments of any summaries."""
    files = open_files(path, encoding, filters)
    return build(Session, finish(files, files.read_all(False, threads)[0]))


def hand_tables(
    path: Histories,
    *,
    encoding: str | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> HandTables:
    """The hands that `read_hands` would give, with all of their seats and actions."""
    files = open_files(path, encoding, filters)
    messages, rows = files.read_all(True, threads)
    finish(files, messages)
    return HandTables(*map(_table, files.COLUMNS, rows))


def _table(names: list[str], rows: bytes) -> Table:
    # An amount is a float even where it is whole, so that a column has one type.
    parsed = json.loads(b"[%s]" % rows[:-1], parse_int=float)
    table = {name: [row[at] for row in parsed] for at, name in enumerate(names)}
    for name in table.keys() & {"line", "number", "seat", "table_size"}:
        table[name] = [None if value is None else int(value) for value in table[name]]
    return table


def open_files(path: Histories, encoding: str | None, filters: Filters) -> _native.HandFiles:
    request = {name: _plain(name, value) for name, value in filters.items()}
    if hasattr(path, "read"):
        name, contents = str(getattr(path, "name", "the file")), path.read()
        if isinstance(contents, str):
            contents, encoding = contents.encode(), "utf-8"
        return _native.HandFiles((name, contents), encoding, request)
    paths = [path] if isinstance(path, str | os.PathLike) else listed("path", path)
    if not paths:
        raise FileError("there is no path to read")
    return _native.HandFiles([os.fspath(it) for it in paths], encoding, request)


def _plain(name: str, value: object) -> object:
    match value:
        case datetime():
            return value.isoformat(timespec="seconds")
        case date() | str() | _native.Range():
            return str(value)
        case Iterable():
            # An empty list would be no condition, and so let every hand through.
            items = listed(name, value)
            if not items and name != "alias":
                raise Error(f"{name} is an empty list: leave it out, or give None")
            return items
    return value


def finish(files: _native.HandFiles, messages: list[str | FileError]) -> dict[str, Any]:
    """Gives the last notes, and the totals."""
    tell(files, messages)
    return files.finish()


def tell(files: _native.HandFiles, messages: list[str | FileError]) -> None:
    """Gives the messages as notes. A file's error is raised if nothing else was read."""
    counts, tournaments = files.counts()
    errors = [str(message) for message in messages if isinstance(message, FileError)]
    if errors and not sum(counts) + tournaments:
        raise FileError("; ".join(errors))
    for message in messages:
        note(str(message))
    if failed := sum(counts[1:]):
        note(f"{failed} of {sum(counts)} hand(s) are invalid or skipped: see their reasons")


def _records(files: _native.HandFiles) -> Iterator[Record]:
    held: list[str | FileError] = []
    has_hands = False
    for found in files:
        if isinstance(found, FileError) and not has_hands:
            held.append(found)
        elif isinstance(found, FileError | str):
            note(str(found))
        else:
            has_hands = True
            while held:
                note(str(held.pop(0)))
            if found:
                report = json.loads(found[0])
                yield Record(report, found[1] or Error(report["reason"]))
    if tournaments := len(finish(files, held)["tournaments"]):
        note(f"{tournaments} tournament summaries are not hands: replay() gives them")
