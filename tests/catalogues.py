"""Finds every text that a language must translate. Usage: catalogues.py CODE, to add new ones to its catalogues."""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import normalize, write_po

from lifelog.language._language import MESSAGES, PHRASEBOOK, find_language, read_catalogue
from lifelog.models._manifest import UNCLEAR_CAPTION
from lifelog.models._snapshots import read_snapshots, said_of
from lifelog.models._things import read_things
from lifelog.training._phrasebook import sayings

ROOT = Path(__file__).parents[1]
_OF_A_THING = "name | as an object, if that differs"
_KEYWORDS = {"tr": None, "marked": None, "trn": (1, 2)}
_READERS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


@cache
def messages():
    """Gives each message, or its singular and plural, with the files that it is in."""
    found = {}
    for path in sorted(own for top in ("apps", "lifelog", "feature_extraction") for own in (ROOT / top).rglob("*")):
        if reader := _READERS.get(path.suffix):
            for _, message, *_ in extract_from_file(reader, path, _KEYWORDS, options={"silent": "false"}):
                found.setdefault(message, []).append(path.relative_to(ROOT).as_posix())
    return found


def phrases():
    """Gives each text of the phrasebook, with what a translator must know of it."""
    things = dict.fromkeys([*read_things().things, *said_of(read_snapshots().what)], _OF_A_THING)
    return dict.fromkeys([UNCLEAR_CAPTION, *sayings(), *said_of(read_snapshots().who)], "") | things


def update(language):
    """Keeps what is translated, adds what is new, and drops what the source no longer has."""
    notes = {
        MESSAGES: {text: " ".join(dict.fromkeys(files)) for text, files in messages().items()},
        PHRASEBOOK: phrases(),
    }
    for name, texts in notes.items():
        path = language.folder / name
        old = read_catalogue(path) if path.exists() else Catalog(header_comment="#")
        new = Catalog(language.locale, header_comment=old.header_comment, fuzzy=False)
        for text, note in texts.items():
            new.add(text, old[text].string if text in old else None, auto_comments=[note] * bool(note)).flags.clear()
        # Of Babel's header, only these lines mean anything here.
        header = (
            f"Content-Type: text/plain; charset=utf-8\nLanguage: {language.locale}\nPlural-Forms: {new.plural_forms}\n"
        )
        with path.open("wb") as file:
            file.write(f'{new.header_comment}\nmsgid ""\nmsgstr {normalize(header)}\n\n'.encode())
            write_po(file, new, width=120, omit_header=True)


if __name__ == "__main__":
    update(find_language(sys.argv[1]))
