"""Failures that a user can act on. The command line prints them as one sentence."""

import errno
import sqlite3
from pathlib import Path


class _Failure(Exception):
    """A message that any screen can show. A cure that names a command or a flag is a `hint`, for the terminal alone."""

    def __init__(self, *message: object, hint: str = "") -> None:
        super().__init__(*message)
        self.hint = hint


class InputError(_Failure):
    """The user's input or usage is at fault. The message names the cause and the cure."""


class UnreadableFile(InputError):
    """One photo or video cannot be used. Work on the others goes on."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


class Unavailable(_Failure):
    """The input is fine, but something that the work needs is not to be had now."""


FAILURES = InputError, Unavailable, OSError, sqlite3.DatabaseError  # Those that `explain` can put to a user.


def explain(error: Exception) -> str:
    """Words a failure as a sentence, where the system gives only a code."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"The disk is full{f' ({error.filename})' if error.filename else ''}; free some space."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file could not be used'}: {error.strerror}."
    if isinstance(error, sqlite3.DatabaseError):
        return f"The library's database could not be used: {error}; check that its disk has room."
    return str(error)
