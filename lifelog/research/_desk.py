"""The one document that is being corrected in the app. It is stored at every change, so it outlives the app."""

import io
import secrets
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from feature_extraction._atomic import write_whole
from feature_extraction._discovery import PHOTO_SUFFIXES, VIDEO_SUFFIXES
from feature_extraction._errors import InputError, UnreadableFile
from feature_extraction._messages import tr
from lifelog.adaptation._turns import TakingTurns
from lifelog.decoding._completion import Feedback
from lifelog.models._config import Languages
from lifelog.models._inputs import EventInput
from lifelog.models._opening import check_new_folder
from lifelog.research._document import VERSION, Document, Piece, Work
from lifelog.research._interactive import Interactive, PhraseInteractive, open_interactive
from lifelog.research._sessions import Session, Sessions, check_length
from lifelog.text._files import lines_of, read_json, read_stream
from lifelog.text._pieces import sentences_of

_MOST_TEXT_BYTES = 2 << 20
Upload = tuple[str, bytes]  # A file's name and content.


def is_media(name: str) -> bool:
    return Path(name).suffix.lower() in PHOTO_SUFFIXES | VIDEO_SUFFIXES


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / "document.json"
        self._lock = threading.RLock()
        self._document: Document | None = None
        self._loaded: tuple[str, Interactive, TakingTurns] | None = None
        self._sessions = Sessions()

    @property
    def document(self) -> Document | None:
        with self._lock:
            if self._document is None and self._path.exists():
                stored = read_json(self._path)
                try:
                    if stored["version"] > VERSION:
                        raise InputError(
                            tr("{path} was written by a newer Lifelog; upgrade to open it.", path=self._path)
                        )
                    self._document = Document.model_validate(stored)
                except (ValidationError, KeyError, TypeError):
                    message = tr("{path} is damaged; move it away to start another document.", path=self._path)
                    raise InputError(message) from None
            return self._document

    def begin(self, uploads: Sequence[Upload], model: str, languages: Languages | None, learns: bool) -> None:
        """From one text file, or from photos and videos."""
        with self._lock:
            if self.document:
                raise InputError(tr("Another document has just been opened; close it first."))
            name, content = uploads[0]
            if all(is_media(own) for own, _ in uploads):
                loaded = self._load(model, None)[0]
                pieces, lines = self._store_media(uploads, loaded), []
            elif len(uploads) > 1:
                raise InputError(tr("Choose one text file, or only photos and videos."))
            else:
                lines = lines_of(read_stream(io.BytesIO(content), name, _MOST_TEXT_BYTES))
                loaded = self._load(model, languages)[0]
                pieces = self._cut(lines, name, loaded)
            self._document = Document(
                id=secrets.token_hex(8),
                name=name,
                model=model,
                languages=loaded.languages,
                learns=learns,
                lines=len(lines),
                pieces=pieces,
            )
            self._store()

    def clear(self) -> None:
        with self._lock:
            self._document, self._sessions = None, Sessions()
            if self.folder.exists():
                shutil.rmtree(self.folder)

    def draft(self, document_id: str, number: int) -> str:
        """It is written when the piece is first shown, so that it gains from every correction before it."""
        with self._lock:
            piece = self._piece(document_id, number)
            if piece.first is None:
                piece.first = self.complete(document_id, number, Feedback())
                self._store()
            return piece.first

    def complete(self, document_id: str, number: int, feedback: Feedback) -> str:
        return self._sessions.complete(self._session(document_id, number), feedback)

    def keep(self, document_id: str, number: int, text: str, work: Work, is_final: bool = False) -> None:
        """`work` is what has been done since the last call."""
        check_length(text)
        if is_final and not text.strip():
            raise InputError(tr("There is nothing to confirm; type something first."))
        with self._lock:
            piece = self._piece(document_id, number)
            piece.work = Work(**{name: count + getattr(work, name) for name, count in piece.work})
            piece.typed, piece.final = ("", " ".join(text.split())) if is_final else (text, piece.final)
            self._store()
            if is_final and self._document and self._document.learns:
                session = self._session(document_id, number)
                session.system.learn(session.source, piece.final or "")

    def save_model(self, folder: Path) -> None:
        """With what it has learnt, to a new folder."""
        with self._lock:
            if not (document := self.document):
                raise InputError(tr("That document has been closed; reload the page."))
            check_new_folder(folder)
            self._load(document.model, document.languages)[1].save(folder)

    def _piece(self, document_id: str, number: int) -> Piece:
        document = self.document
        if not document or document.id != document_id or number not in range(len(document.pieces)):
            raise InputError(tr("That document has been closed; reload the page."))
        return document.pieces[number]

    def _session(self, document_id: str, number: int) -> Session:
        with self._lock:
            piece = self._piece(document_id, number)
            assert self._document
            if not (session := self._sessions.find(str(number))):
                loaded, system = self._load(self._document.model, self._document.languages)
                self._sessions.add(session := Session(system, self._source(loaded, piece)), str(number))
            return session

    def _source(self, loaded: Interactive, piece: Piece) -> EventInput:
        try:
            return loaded.look_at([self.folder / piece.file]) if piece.file else EventInput.of_text(piece.source)
        except UnreadableFile as error:
            raise InputError(f"{piece.source}: {error.cause}.") from None

    def _load(self, model: str, languages: Languages | None) -> tuple[Interactive, TakingTurns]:
        """What a model has learnt is kept from one document to the next."""
        if not self._loaded or self._loaded[0] != model or languages not in (None, self._loaded[1].languages):
            loaded = open_interactive(model, languages)
            self._loaded = model, loaded, loaded.fresh_system()
            # After a restart. A phrase-based model may know nothing else, and learns a whole document in seconds.
            if self._document and self._document.learns and isinstance(loaded, PhraseInteractive):
                for piece in self._document.pieces:
                    if piece.final:
                        self._loaded[2].learn(EventInput.of_text(piece.source), piece.final)
        return self._loaded[1:]

    def _cut(self, lines: list[str], name: str, loaded: Interactive) -> list[Piece]:
        sentences = [(number, own) for number, line in enumerate(lines, 1) for own in sentences_of(line)]
        if not sentences:
            raise InputError(tr("{name} has no text.", name=name))
        return [Piece(source=piece, line=number) for number, own in sentences for piece in loaded.pieces(own)]

    def _store_media(self, uploads: Sequence[Upload], loaded: Interactive) -> list[Piece]:
        pieces = [Piece(source=name, file=f"{at}{Path(name).suffix.lower()}") for at, (name, _) in enumerate(uploads)]
        try:
            for piece, (_, content) in zip(pieces, uploads, strict=True):
                write_whole(self.folder / str(piece.file), content)
                self._source(loaded, piece)  # A file that cannot be read is better refused now.
        except BaseException:
            self.clear()
            raise
        return pieces

    def _store(self) -> None:
        assert self._document
        write_whole(self._path, self._document.model_dump_json().encode())
