"""Reads a question, however carelessly typed, as what it wants to know, about what, and of what time."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from lifelog.diary._recall.acquaintances import Person
from lifelog.diary._recall.periods import Period, read_period
from lifelog.diary._recall.spelling import person_words, put_right
from lifelog.diary._recall.vocabulary import (
    Subject,
    folded,
    is_english,
    pattern_of,
    read_vocabulary,
    split_words,
    stem,
    stems,
)
from lifelog.diary._recall.written import Written

Wish = Literal["what", "when", "who", "where", "whether", "count", "identity", "date", "other"]
_WHICH_PLACE = re.compile(r"\b(which|what) (places?|towns?|city)\b")
_WISHES: dict[Wish, str] = {
    "date": r"^(what|which) (s |is )?(the )?(day|date|month|year)( is it| it is| is| are we on)?( today| now)?$",
    "count": r"\bhow (often|many (?!people)|frequently|regularly)|\bnumber of times",
    "when": r"^whens?\b|\b(what|which) (time|day|date|days|night|evening)\b|\bhow long\b",
    "who": r"\b(who|whom|whos)\b|\b(which|what) (people|friends)\b",
    "where": rf"\b(where|wheres|whereabouts)\b|{_WHICH_PLACE.pattern}",
    "what": r"\b(what|whats|which)\b",
}
_ANYONE = re.compile(r"\b(anyone|anybody|someone|somebody|visitors?|guests?|friends?|people|company|alone|on my own)\b")
_FUTURE = re.compile(r"\b(tomorrow|next (?!to)\w+|will (i|we|it|you|he|she|they|there)|shall|(am i|are we) going)\b")
_ABOUT_THE_PAST = re.compile(
    r"\b(i|we|my|our|us|was|were|did|went|came|had|have|been|saw|happened|that|those|photos?|pictures?)\b"
)
_GENERAL = re.compile(r"\b(am|is|are|s|whats|does|you|how|why|joke|play|set|turn|call|help)\b")
_HOW_TO = re.compile(r"\b(how (do|can|should) (i|we|you)|^(should|can|could|may|must) (i|we)\b(?! (see|have a look)))")
_IDENTITY = re.compile(r"^(who (is|s)|whos) (?!the |an? )|^(what (is|s)|whats) my .* (name|called)$")
_ORDER = re.compile(r"\b(?:(first|earliest|1st)|last|latest|most recent(?:ly)?|how long (?:ago|since))\b")
_SIDE = re.compile(r"\b(before|after)\b")
_OPENING = re.compile(r"(but |and |so )?(what|when|where|who|whose|which|how|did|was|were|have|has|had)(s|n|nt)? ")
_WEARER = re.compile(
    r"\b(did|didn t|was|wasn t|has|hasn t|had|does|time|what|when|where|who|whether|if) (?:my )?"
    r"(mum|mom|mummy|mother|dad|daddy|father|gran|granny|grandma|nan|nana|grandad|granddad|grandpa)\b"
    r"(?! (?:s|there|here|come|came|visit|call|with (?:me|us))\b)"
)
_LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Question:
    """A question as it has been understood. An event must show all its subjects."""

    wish: Wish
    period: Period
    subjects: tuple[Subject, ...] = ()
    order: Literal["first", "last", "best"] = "best"
    side: str = ""  # It is about what came "before" or "after" its subjects.
    words: tuple[str, ...] = ()  # Those that are not about time, put right.

    @property
    def counts_days(self) -> bool:
        """Over several days, "how often" is in days, since one visit may be cut into many events."""
        return self.wish == "count" and self.period.first != self.period.last

    @property
    def needs_checking(self) -> bool:
        return any(subject.needs_checking for subject in self.subjects)


def read_question(text: str, today: date, written: Written) -> Question:
    """It raises `UnclearDate` for a date that cannot be, or that could be two."""
    typed = split_words(text)
    # In a question typed all in capitals, or with each word's, a capital marks no name.
    has_case = any(word.islower() for word in typed)
    inner = (word for sentence in re.split(r"[.!?]\s", text) for word in split_words(sentence)[1:])
    capitalised = {folded(word) for word in inner if has_case and word.istitle()}
    whole = " ".join(put_right(folded(word), folded(word) in capitalised, written) for word in typed)
    whole = _in_first_person(whole, written.people)
    period, rest = read_period(whole, today, written.days)
    order, side = _ORDER.search(rest), _SIDE.search(rest)
    wish: Wish = next((wish for wish, pattern in _WISHES.items() if re.search(pattern, whole)), "whether")
    words = _SIDE.sub("", _ORDER.sub("", re.sub(r"\b(often|frequently|regularly|number|since)\b", "", rest))).split()
    firm, soft = _subjects(_ANYONE.sub("", _WHICH_PLACE.sub("", " ".join(words))).split(), written, capitalised)
    asides = _words_aside(text)
    firm, soft = (
        [own for own in some if own.is_listed or own.is_name or own.label not in asides] for some in (firm, soft)
    )
    subjects = tuple(dict.fromkeys(firm or ([] if wish in ("who", "where") else soft)))
    if wish == "whether" and not subjects and _ANYONE.search(rest):
        wish = "who"
    has_time = period != Period(date.min, today)
    if _IDENTITY.search(whole) and len(subjects) == 1 and (subjects[0].is_name or not subjects[0].is_listed):
        wish = "identity"
    elif wish != "date" and not _is_about_the_diary(whole, wish, subjects, has_time, written.words):
        wish = "other"
    ordering: Literal["first", "last", "best"] = "best" if not order else "first" if order[1] else "last"
    # "Did I take my pills?" is about now, so an answer about another day must say that it is the latest there is.
    if wish == "whether" and not (order or period.has_days) and any(own.needs_checking for own in subjects):
        ordering = "last"
    is_beside = side and subjects and wish in ("what", "where")
    return Question(wish, period, subjects, ordering, side[0] if side and is_beside else "", tuple(words))


def is_question(text: str) -> bool:
    """Tells a question from some words to search for."""
    words = [read_vocabulary().spellings.get(word, word) for word in map(folded, split_words(text))]
    return "?" in text or bool(_OPENING.match(" ".join(words)))


def _words_aside(text: str) -> set[str]:
    """Gives the words around a question, as in "My memory is bad. What did I do?", unless it points to them."""
    clauses = re.split(r"[.,;!?]\s", text)
    asking = [own for own in clauses if is_question(own.replace("?", ""))]
    inside = set(map(folded, split_words(" ".join(asking))))
    return set(map(folded, split_words(text))) - inside if asking and not inside & {"it", "that", "they"} else set()


def _in_first_person(text: str, people: Sequence[Person]) -> str:
    """A relative asks "Did Mum have lunch?" of the wearer, unless the diary knows someone who is called that."""

    def meant(found: re.Match[str]) -> str:
        subject = read_vocabulary().subjects.get(stem(found[2]))
        is_them = pattern_of((stem(found[2]), *(subject.phrases if subject else ()))).search
        is_known = any(is_them(stems(f"{person.name} {person.relation}")) for person in people)
        return found[0] if is_known else f"{found[1]} i"

    return _WEARER.sub(meant, text)


def _is_about_the_diary(
    text: str, wish: Wish, subjects: Sequence[Subject], has_time: bool, written: Collection[str]
) -> bool:
    if _FUTURE.search(text) or _HOW_TO.search(text):
        return False
    if has_time or any(own.person_ids for own in subjects):
        return True
    if _ABOUT_THE_PAST.search(text) and not re.search(r"\b(am i|are we)\b", text):
        return bool(subjects) or (wish in ("what", "who", "where") and not re.search(r"\b(am|is|are|s)\b", text))
    is_known = [own.is_listed or own.phrases[0] in written or is_english(own.label) for own in subjects]
    is_bare = len(subjects) == len(text.split())
    return bool(subjects) and not _GENERAL.search(text) and (any(is_known) or not is_bare or len(subjects) == 1)


def _subjects(words: list[str], written: Written, capitalised: Collection[str]) -> tuple[list[Subject], list[Subject]]:
    """Gives the firm subjects, and the soft ones."""
    vocabulary, people = read_vocabulary(), written.people
    firm: list[Subject] = []
    soft: list[Subject] = []
    for label, phrase in _phrases(words, written.places):
        named = [person for person in people if {label, label.removesuffix("s")} & person_words(person)]
        if named and (label in capitalised or label not in vocabulary.words):
            firm.append(_person(named, (phrase,), people))
        elif phrase and phrase not in vocabulary.fillers and not label.isdecimal():
            is_name = label in capitalised or " " in phrase or not all(map(is_english, label.split()))
            subject = vocabulary.subjects.get(phrase) or Subject(label, (phrase,), is_name=is_name, is_listed=False)
            related = [own for own in people if pattern_of(subject.phrases).search(stems(own.relation))]
            subject = _person(related, subject.phrases, people) if related else subject
            is_adverb = label.endswith("ly") and len(label) > 5 and not (is_name or subject.is_listed)
            if not is_adverb:
                (soft if phrase in vocabulary.soft and not is_name else firm).append(subject)
    return firm, soft


def _phrases(words: list[str], places: Collection[str]) -> Iterator[tuple[str, str]]:
    """Takes the longest phrase that is known at each place, and gives it as it was written and as stems."""
    vocabulary = read_vocabulary()
    while words:
        for size in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            phrase = stems(label := " ".join(words[:size]))
            is_known = phrase in vocabulary.subjects or phrase in vocabulary.fillers or phrase in places
            is_compound = "_" in phrase and " " not in phrase
            if (is_known or is_compound) and "s" not in (words[0], words[size - 1]):
                break
        yield label, phrase
        words = words[size:]


def _person(people: Sequence[Person], phrases: tuple[str, ...], everyone: Sequence[Person]) -> Subject:
    """A caption may name them in full, or by a first name that is nobody else's and is no title."""
    others = [word for person in everyone if person not in people for word in stems(person.name).split()]
    in_full = [stems(person.name) for person in people]
    firsts = (name.partition(" ")[0] for name in in_full)
    names = (*in_full, *(name for name in firsts if name not in others and name not in read_vocabulary().titles))
    label = " or ".join(person.name for person in people)
    return Subject(label, (*phrases, *names), person_ids=tuple(person._id for person in people), is_name=True)
