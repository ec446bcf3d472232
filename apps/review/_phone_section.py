"""The part of Add photos that pairs a phone, and lists those that are paired."""

from ._backend import Backend


def show_phones(backend: Backend) -> None:
    """Shows the way to pair a phone."""
