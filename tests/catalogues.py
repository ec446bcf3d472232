"""Finds every text that a language must translate. Usage: catalogues.py CODE, to add new ones to its catalogues."""

from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from lifelog.language._language import read_catalogue

ROOT = Path(__file__).parents[1]
MESSAGES = "messages.po"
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


def update(path, texts, locale):
    """Keeps what is translated, adds what is new, and drops what the source no longer has."""
    old = read_catalogue(path) if path.exists() else Catalog()
    new = Catalog(locale, header_comment=old.header_comment if path.exists() else "#", fuzzy=False)
    for text, files in texts.items():
        known = old.get(text)
        new.add(text, known.string if known else None, [(file, None) for file in dict.fromkeys(files)]).flags.clear()
    with path.open("wb") as file:
        write_po(file, new, width=120, omit_header=False)
