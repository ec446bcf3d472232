"""What all of the app's tabs share: the library, the loaded models, and any import that is running."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter
from lifelog.diary._captions.personal import imagined_events
from lifelog.diary._edits.erasing import finish_erasing
from lifelog.diary._runs.reviewing import Reviewer
from lifelog.diary._store.choice_of_model import load_text_embedder
from lifelog.diary._store.library import Library
from lifelog.research._desk import Desk
from lifelog.text._kneser_ney import warm_up_ngrams

from ._import_job import ImportJob


class Backend:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.import_job: ImportJob | None = None
        self.desk = Desk(folder / "desk")
        with self.library() as library:
            finish_erasing(library)
            self.reviewer = Reviewer(library)
        self._embed: Callable[[Sequence[str]], np.ndarray] | None = None
        self._loading = threading.Lock()

    def library(self) -> Library:
        """A new connection, since every rerun and request may be in another thread."""
        return Library(self.folder)

    def warm_up(self) -> None:
        """So that the first correction is no slower than the rest. The pages report anything that is wrong."""
        imagined_events()
        warm_up_ngrams()
        with suppress(InputError), self.library() as library:
            self.reviewer.catch_up(library)

    def follow_edits(self, day: str) -> None:
        with self.library() as library:
            self.reviewer.follow_edits(library, day)

    def text_embedder(self, reporter: Reporter) -> Callable[[Sequence[str]], np.ndarray] | None:
        with self._loading, self.library() as library:
            self._embed = self._embed or load_text_embedder(library, reporter)
        return self._embed
