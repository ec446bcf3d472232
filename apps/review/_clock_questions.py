"""Asks what the files cannot say about their own times."""

from ._backend import Backend


def show_clock_questions(backend: Backend) -> None:
    """Shows nothing while there is nothing to ask."""
