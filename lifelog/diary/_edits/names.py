"""Keeps the list of people and places that completion offers."""

from collections.abc import Iterable

from feature_extraction._errors import InputError
from feature_extraction._messages import in_figures, tr
from lifelog.diary._edits.words import check_text
from lifelog.diary._store.day_state import mark_for_drafting
from lifelog.diary._store.library import Library

LONGEST_NAME = 100  # Characters.
MOST_NAMES = 2000


def checked_name(typed: str, may_be_empty: bool = False) -> str:
    check_text(typed, "name", LONGEST_NAME)
    if not (typed.strip() or may_be_empty):
        raise InputError(tr("The name is empty; type one."))
    return " ".join(typed.split())


def read_names(library: Library) -> dict[str, list[str]]:
    query = "SELECT name FROM names WHERE kind = ? ORDER BY name COLLATE NOCASE"
    return {kind: library.column(query, kind) for kind in ("person", "place")}


def change_names(library: Library, people: Iterable[str], places: Iterable[str], removed: Iterable[str]) -> None:
    added = {"person": {name.strip() for name in people} - {""}, "place": {name.strip() for name in places} - {""}}
    if added["person"] & added["place"]:
        raise InputError(tr("A name cannot be both a person and a place; give it once."))
    for name in removed:
        check_text(name, "name", LONGEST_NAME)
        if not library.run("DELETE FROM names WHERE name = ?", name).rowcount:
            raise InputError(tr("{name!r} is not on the list.", name=name), hint="'lifelog names' shows it.")
    for kind, names in added.items():
        for name in names:
            check_text(name, "name", LONGEST_NAME)
            library.run("INSERT OR REPLACE INTO names VALUES (?, ?)", name, kind)
    if library.value("SELECT count(*) FROM names") > MOST_NAMES:
        raise InputError(tr("The list can hold {most} names at most; remove some first.", most=in_figures(MOST_NAMES)))
    if any(added.values()):
        mark_for_drafting(library, library.column("SELECT DISTINCT day FROM events WHERE drafted_from > ''"))
