"""How long jobs tell the user what is happening, whatever shows it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from feature_extraction._messages import in_figures, tr


class Reporter:
    """Says nothing. The command line overrides it to draw on standard error."""

    def warn(self, message: str) -> None:
        """Something was skipped, or needs the user's attention."""

    def hint(self, message: str) -> None:
        """This command or flag cures the latest warning. Only a terminal shows it."""

    def ask(self, question: str, hint: str) -> None:
        """Only a person can settle this. The app has a place of its own for such questions."""

    def note(self, message: str) -> None:
        """A step is done."""

    def note_import(self, number: int, message: str) -> None:
        """An import is done. Only commands need its number."""
        self.note(message)

    @contextmanager
    def progress(self, description: str, total: int) -> Iterator[Callable[[], None]]:
        """Gives a function to call after each of `total` steps."""
        yield lambda: None


class Warnings(Reporter):
    """Kept, for a worker to send back."""

    def __init__(self) -> None:
        self.said: list[str] = []

    def warn(self, message: str) -> None:
        self.said.append(message)

    def hint(self, message: str) -> None:
        self.said[-1] += f" {message}"

    def ask(self, question: str, hint: str) -> None:
        self.said.append(f"{question} {hint}")


def some_of(names: Sequence[object], most: int = 5) -> str:
    first = ", ".join(map(str, names[:most]))
    return tr("{names} and {more} more", names=first, more=in_figures(len(names) - most)) if names[most:] else first


def counted(number: int, noun: str) -> str:
    """It is only for messages that the app never shows, since it knows only English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
