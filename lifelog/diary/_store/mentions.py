"""Puts who was there, and where, into a draft as it is read.

No stored draft holds these names, so naming someone needs no model, and forgetting them leaves nothing behind.
"""

import re
from collections.abc import Sequence

DETAILS_CLAUSE = re.compile(r", and ((also )?saw|there was|there were) [^.]*")
_MOST_NAMED = 3
_FIRST_PERSON = re.compile(r"(I|We) ")
_END_OF_MAIN_CLAUSE = re.compile(rf"{DETAILS_CLAUSE.pattern}|\.(?: (?:I saw|There was|There were) .*)?$|$")
_SOMEONE = re.compile(r"\b(with|to) (someone|others|several people|people|visitors|a group(?: of people)?)\b")
_HAS_COMPANY = re.compile(r"^We |\b(with|someone|company|together)\b")
_VENUE = re.compile(
    r" (?:at home|indoors|(?:at|in|inside) (?:an?|the) (?:restaurant|caf[eé]|pub|bar|shop|supermarket|park|office"
    r"|building|hall|church|clinic|hospital|museum|gym|club|station))\b(?! [a-z]+ (?:of|for))"
)


def with_mentions(draft: str, people: Sequence[str], place: str | None, town: str | None) -> str:
    """Leaves alone a draft that is not in the English first person, as a trained model's may be."""
    if not (people or place or town) or not re.match(r"(I|We|There|The|A|Someone) ", draft):
        return draft
    ending = _END_OF_MAIN_CLAUSE.search(draft)
    assert ending
    main, rest = draft[: ending.start()], draft[ending.start() :]
    names = [name for name in people if not is_named(name, draft)]
    if not _FIRST_PERSON.match(main) and not draft.startswith("There "):
        added = _placed(_accompanied("I was", names), place, town)
        return f"{draft} {added}." if added != "I was" and re.search(r"\b(me|us)\b", draft) else draft
    placed = _placed(main, place, town)
    if names and _HAS_COMPANY.search(main) and not _SOMEONE.search(main):
        return f"{placed}{rest} {_listed(names)} {'were' if len(names) > 1 else 'was'} there."
    return _accompanied(placed, names) + rest


def is_named(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _accompanied(clause: str, names: Sequence[str]) -> str:
    if not names:
        return clause
    if vague := _SOMEONE.search(clause):
        has_others = vague[2] != "someone" and len(names) == 1
        return f"{clause[: vague.start(2)]}{_listed(names, has_others)}{clause[vague.end() :]}"
    return f"{clause} with {_listed(names)}"


def _listed(names: Sequence[str], has_others: bool = False) -> str:
    *first, last = [*names[:_MOST_NAMED], *["others"] * (has_others or len(names) > _MOST_NAMED)]
    return f"{', '.join(first)} and {last}" if first else last


def _placed(clause: str, place: str | None, town: str | None) -> str:
    if place and not is_named(place.lower(), clause.lower()):
        where = " at home" if place.lower() == "home" else f" at {place}"
        if "entrance of a building" in clause:
            clause = clause.replace("a building", place)
        else:
            clause = _VENUE.sub(lambda _: where, clause, count=1) if _VENUE.search(clause) else clause + where
    # The model cannot tell a holiday flat from home.
    return f"{clause.replace(' at home', '') if not place else clause} in {town}" if town else clause
