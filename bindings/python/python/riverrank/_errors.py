"""The package's exceptions, and its warning."""

import inspect
import warnings


class Error(ValueError):
    """Bad input. The message names the cause. An argument of the wrong type is a TypeError."""

    # The argument at fault, if it is one in particular.
    field: str | None = None


class CardError(Error):
    """Cards are unreadable, repeated, not in the deck, or the wrong number."""


class RangeError(Error):
    """A range has no meaning or more than one, or cannot be dealt."""


class ActionError(Error):
    """An action is unreadable, illegal or out of turn. Nothing has changed."""


class FileError(Error, OSError):
    """A file cannot be read or written, or is not what it should be."""


class MissingFileError(FileError, FileNotFoundError):
    """Lets `except FileNotFoundError` work as it does elsewhere."""


class BoundsError(Error, TypeError):
    """A number is too large, too small or not whole."""


class MemoryLimitError(Error, MemoryError):
    """A solve does not fit in memory. It would with `needed` megabytes."""

    def __init__(self, message: str, needed: int = 0) -> None:
        super().__init__(message)
        self.needed = needed


class Note(UserWarning):
    """Something that you should know, such as range text that may not mean what you expect."""


# A traceback names them as they are imported.
for _public in (Error, CardError, RangeError, ActionError, FileError, MemoryLimitError, Note):
    _public.__module__ = "riverrank"


def note(message: str) -> None:
    """Warns at the line of the caller's code that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Note, stacklevel=level)
