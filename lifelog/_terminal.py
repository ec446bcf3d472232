"""Progress and warnings, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from feature_extraction._discovery import as_text
from feature_extraction._reporting import Reporter


class Terminal(Reporter):
    """Bars are drawn only for a person, so that a nightly log stays plain. A quiet one only warns."""

    def __init__(self, quiet: bool = False) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._quiet = quiet

    def warn(self, message: str) -> None:
        self._console.print(as_text(f"Warning: {message}"), style="yellow")

    def hint(self, message: str) -> None:
        self._console.print(as_text(message), style="yellow")

    def ask(self, question: str, hint: str) -> None:
        self.hint(f"Question: {question}\n{hint}")

    def note(self, message: str) -> None:
        if not self._quiet:
            self._console.print(as_text(message))

    def note_import(self, number: int, message: str) -> None:
        self.note(f"Import {number}: {message}")

    @contextmanager
    def progress(self, description: str, total: int) -> Iterator[Callable[[], None]]:
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        hidden = total == 0 or self._quiet or not self._console.is_terminal
        with Progress(*columns, console=self._console, transient=True, disable=hidden) as bar:
            task = bar.add_task(description, total=total)
            yield lambda: bar.advance(task)
