"""Failures that a user can act on. The command line prints them as one sentence."""

import errno
import sqlite3
from pathlib import Path

from feature_extraction._messages import Message, marked, tr

_SYSTEM_CAUSES = {
    errno.EACCES: marked("Permission denied"),
    errno.EPERM: marked("Operation not permitted"),
    errno.ENOENT: marked("No such file or directory"),
    errno.EISDIR: marked("Is a directory"),
    errno.ENOTDIR: marked("Not a directory"),
    errno.EEXIST: marked("File exists"),
    errno.EROFS: marked("Read-only file system"),
    errno.EIO: marked("Input/output error"),
    errno.ENODEV: marked("No such device"),
    errno.ENAMETOOLONG: marked("File name too long"),
}


class _Failure(Exception):
    """A message that any screen can show. A cure that names a command or a flag is a `hint`, for the terminal alone."""

    def __init__(self, *message: object, hint: str = "") -> None:
        super().__init__(*message)
        self.hint = hint


class InputError(_Failure):
    """The user's input or usage is at fault. The message names the cause and the cure."""


class UnreadableFile(InputError):
    """One photo or video cannot be used. Work on the others goes on."""

    def __init__(self, path: Path, cause: str, reason: object = "") -> None:
        self.path, self.bare_cause = path, cause  # A decoder's `reason` may name this computer's paths.
        self.cause = tr("{cause} ({reason})", cause=cause, reason=reason) if reason else cause
        super().__init__(tr("{file}: {cause}", file=path, cause=self.cause))


class Unavailable(_Failure):
    """The input is fine, but something that the work needs is not to be had now."""


FAILURES = InputError, Unavailable, OSError, sqlite3.DatabaseError  # Those that `explain` can put to a user.


def explain(error: Exception) -> str:
    """Words a failure as a sentence, where the system gives only a code."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        if error.filename:
            return tr("The disk is full ({file}); free some space.", file=error.filename)
        return tr("The disk is full; free some space.")
    if isinstance(error, OSError) and error.strerror:
        if error.filename:
            return tr("{file}: {cause}.", file=error.filename, cause=system_cause(error))
        return tr("A file could not be used: {cause}.", cause=system_cause(error))
    if isinstance(error, sqlite3.DatabaseError):
        return tr("The library's database could not be used: {reason}; check that its disk has room.", reason=error)
    # A plain copy could not be stored for a reader of another language.
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def system_cause(error: Exception) -> str:
    """Words the system's code for a failure, or gives "" if it has none. A rare one keeps the system's words."""
    known = _SYSTEM_CAUSES.get(getattr(error, "errno", None) or 0)
    return tr(known) if known else getattr(error, "strerror", None) or ""


def skipped(file: object, cause: str) -> str:
    return tr("Skipped {file}: {cause}.", file=file, cause=cause)
