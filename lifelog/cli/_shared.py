"""What several commands have in common: options, and the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import platformdirs
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from feature_extraction._discovery import as_text
from feature_extraction._reporting import Reporter

LibraryOption = Annotated[
    Path | None, typer.Option("--library", metavar="DIR", help="The library. Default: your user data folder.")
]
EventArgument = Annotated[str, typer.Argument(metavar="EVENT_ID", help="From 'lifelog search', or a JSON export.")]
DeviceOption = Annotated[str | None, typer.Option(metavar="D", help="cpu, cuda or mps. Default: the fastest here.")]


def library_folder(given: Path | None, name: str = "library") -> Path:
    return given.expanduser() if given else platformdirs.user_data_path("lifelog", appauthor=False) / name


class Terminal(Reporter):
    """Standard error. Bars are drawn only for a person, so that a nightly log stays plain."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def warn(self, message: str) -> None:
        self._console.print(as_text(f"Warning: {message}"), style="yellow")

    def note(self, message: str) -> None:
        self._console.print(as_text(message))

    @contextmanager
    def progress(self, description: str, total: int) -> Iterator[Callable[[], None]]:
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        hidden = total == 0 or not self._console.is_terminal
        with Progress(*columns, console=self._console, transient=True, disable=hidden) as bar:
            task = bar.add_task(description, total=total)
            yield lambda: bar.advance(task)
