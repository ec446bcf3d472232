"""Finishes a half-typed name, place or detail at once, wherever in a sentence it is begun."""

import re
from collections.abc import Iterable

_PREPOSITION = (
    r"\b(?i:about|above|across|along|around|at|behind|below|beside|between|by|from|in|inside|into|near|of|off|on|"
    r"opposite|outside|over|past|round|through|to|towards?|under|via)"
)
_CAPITALISED = r"(?:(?:Dr|Mrs?|Ms|St)\. )?(?!I\b)[^\W\da-z][^\s.,;:!?]*"
# Oakwood House, the Isle of Wight, Ann's flat.
_OWNED = r"(?<=['\u2019]s) (?!(?:with|and|for|in|at|on|to)\b)[a-z]+"
_PLACE = re.compile(rf"{_PREPOSITION} (?:the )?({_CAPITALISED}(?: (?:of |de |van )?{_CAPITALISED})*(?:{_OWNED})?)")
_BEFORE_PLACE = re.compile(rf"{_PREPOSITION} (?:the )?")
_BEFORE_THING = re.compile(r"\b(?:a|an|the|some|saw|had|ate|with|and|was|were|watched) ")
_BEFORE_PERSON = re.compile(r"(?:^|\b(?:with|and|saw|met|to|visited) |, )")
_NAME = rf"{_CAPITALISED}(?: {_CAPITALISED})*"
_COMPANY = re.compile(rf"\b(?:with|saw|met|visited) (?:my \w+,? )?({_NAME}(?:(?:,| and) {_NAME})*)|^({_NAME}) and I\b")


def people_in(caption: str) -> list[str]:
    """Lists the names that a caption gives as company."""
    names = (name for groups in _COMPANY.findall(caption) for name in re.split(", | and ", "".join(groups)))
    return [name for name in names if not re.search(r"['\u2019]s\b", name)]


def with_company(prefix: str, present: Iterable[str], others: Iterable[str]) -> list[str]:
    """Gives `prefix` with each name that it has begun. After "with", those `present` need no first letter."""
    found = [
        prefix[: lead.end()] + name
        for names, needs_letter in ((list(present), not prefix.endswith("with ")), (list(others), True))
        for lead in _BEFORE_PERSON.finditer(prefix)
        if (begun := prefix[lead.end() :]) or not needs_letter
        for name in names
        # A caption that starts with "I" is not about to say "Ian".
        if name.startswith(begun) and name != begun and begun != "I" and name not in prefix
    ]
    return list(dict.fromkeys(found))


def places_in(caption: str) -> list[str]:
    return _PLACE.findall(caption)


def finished(prefix: str, places: Iterable[str], things: Iterable[str]) -> list[str]:
    """Gives `prefix` once for each of these phrases that it has begun, with that phrase whole, in the order given."""
    bare = [re.sub(r"^an? ", "", thing) for thing in things]
    found = [
        prefix[: lead.end()] + phrase
        for before, phrases in ((_BEFORE_PLACE, list(places)), (_BEFORE_THING, bare))
        for lead in before.finditer(prefix)
        if (begun := prefix[lead.end() :])
        for phrase in phrases
        if phrase.startswith(begun) and phrase != begun
    ]
    return list(dict.fromkeys(found))
