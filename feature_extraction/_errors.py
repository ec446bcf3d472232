"""Failures that a user can act on. The command line prints them as one sentence."""

from pathlib import Path


class InputError(Exception):
    """The user's input or usage is at fault. The message names the cause and the cure."""


class UnreadableFile(InputError):
    """One photo or video cannot be used. Work on the others goes on."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


class Unavailable(Exception):
    """The input is fine, but something that the work needs is not to be had now."""
