"""The words that questions are made of, and how any text is reduced to stems that can be compared."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import snowballstemmer
import yaml
from spellchecker import SpellChecker

from lifelog.models._things import Thing, read_things

_WORD = re.compile(r"\d+(?:[-/.:]\d+)+\w*|[^\s.,;:!?\"'\N{RIGHT SINGLE QUOTATION MARK}“”()\[\]-]+")


@dataclass(frozen=True)
class Subject:
    """One thing that a question asks about. Its phrases are stems, as `stems` gives them."""

    label: str
    phrases: tuple[str, ...]  # Any of these, written, shows it.
    things: tuple[str, ...] = ()
    needs_checking: bool = False  # Harm could come of trusting a photo.
    hours: tuple[float, float] | None = None
    named_by: tuple[str, ...] = ()  # Written by a person, these show it at any hour.
    person_ids: tuple[int, ...] = ()
    is_name: bool = False  # No photo shows it but by a known face.
    has_views: bool = True  # The phrasebook's views that mention it can be trusted to show it.
    is_listed: bool = True  # Otherwise it is only a word of the question.


@dataclass(frozen=True)
class Vocabulary:
    """What questions.yaml and things.yaml list."""

    asking: frozenset[str]
    fillers: frozenset[str]
    soft: frozenset[str]
    titles: frozenset[str]
    spellings: dict[str, str]
    subjects: dict[str, Subject]  # By each phrase that asks for one.
    words: frozenset[str]  # As they are spelt.

    @property
    def meals(self) -> tuple[str, ...]:
        return tuple(phrase for phrase, subject in self.subjects.items() if subject.hours)


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=1 << 16)
def folded(word: str) -> str:
    """Drops case and accents, so that Zoe finds Zoë."""
    return "".join(own for own in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(own))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(folded(word))  # A stemmer cannot be shared between threads.


@lru_cache(maxsize=1 << 15)
def stems(text: str) -> str:
    """Gives a text's stems with spaces between them, and each compound as one."""
    spaced = " ".join([stem(word) for word in split_words(text) if word != "s"])  # Ann's flat is Anns flat.
    return _compounds().sub(lambda found: found[0].replace(" ", "_"), spaced)


def pattern_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Makes what finds any of these phrases, whole, among stems."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, phrases)) or '(?!)'})(?!\S)")


def is_english(word: str) -> bool:
    return folded(word) in _dictionary()


@cache
def read_vocabulary() -> Vocabulary:
    listed, things = _listed(), list(read_things().things.values())
    subjects = _things_by_phrase(things)
    topics: dict[str, Subject] = {}
    for label, topic in listed["topics"].items():
        own, kinds = _phrases(topic["words"]), _phrases(topic.get("kinds", ""))
        meant = [
            thing
            for thing in things
            if thing.group in topic.get("groups", ()) or _head(thing) in own + kinds or _bare(thing) in own + kinds
        ]
        phrases = (*own, *kinds, *map(_bare, meant))
        names = tuple(thing.name for thing in meant)
        topics[label] = Subject(label, phrases, names, topic.get("check", False), has_views=topic.get("views", True))
        if "like" in topic:
            topics[label] = replace(topics[topic["like"]], hours=tuple(topic["hours"]), named_by=own)
        subjects |= dict.fromkeys(own, topics[label])
    texts = [listed["fillers"], listed["soft"], *(topic["words"] for topic in listed["topics"].values())]
    return Vocabulary(
        frozenset(listed["asking"].split()),
        frozenset(_phrases(listed["fillers"])),
        frozenset(_phrases(listed["soft"])),
        frozenset(_phrases(listed["titles"])),
        listed["spellings"],
        subjects,
        frozenset(map(folded, split_words(" ".join([*texts, *(thing.name for thing in things)])))),
    )


def _things_by_phrase(things: list[Thing]) -> dict[str, Subject]:
    """A word means the things that it names or, if there are none, those that list it among their other words."""
    named: dict[str, list[Thing]] = {}
    loosely: dict[str, list[Thing]] = {}
    for thing in things:
        for phrase in dict.fromkeys([_bare(thing), _head(thing)]):
            named.setdefault(phrase, []).append(thing)
        for word in thing.words:
            loosely.setdefault(stems(word), []).append(thing)
    return {
        phrase: Subject(own[0].name, (phrase, *map(_bare, own)), tuple(thing.name for thing in own), has_views=False)
        for phrase, own in (loosely | named).items()
    }


def _bare(thing: Thing) -> str:
    return stems(re.sub(r"^an? ", "", thing.name))


def _head(thing: Thing) -> str:
    return re.split(" (?:of|on|in|and) ", _bare(thing))[0].split()[-1]


def _phrases(listed: str) -> tuple[str, ...]:
    return tuple(stems(phrase) for phrase in listed.split(",") if phrase.strip())


@cache
def _listed() -> dict[str, Any]:
    return yaml.load((files("lifelog.data") / "questions.yaml").read_bytes(), yaml.CSafeLoader)


@cache
def _compounds() -> re.Pattern[str]:
    return pattern_of(tuple(" ".join(map(stem, phrase.split())) for phrase in _listed()["compounds"].split(",")))


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()
