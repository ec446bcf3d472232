"""Puts right what is no word at all, and so narrowly that Mario never becomes Maria, nor Bert a beer."""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from lifelog.diary._recall.acquaintances import Person
from lifelog.diary._recall.periods import TIME_WORDS
from lifelog.diary._recall.vocabulary import folded, is_english, read_vocabulary, split_words, stem
from lifelog.diary._recall.written import Written


def person_words(person: Person) -> set[str]:
    return set(map(folded, split_words(person.name)))


def put_right(word: str, is_capitalised: bool, written: Written) -> str:
    """Takes a folded word. One that was capitalised may be a name, and is never made into a thing."""
    vocabulary, names = read_vocabulary(), set().union(*map(person_words, written.people))
    common = vocabulary.words | TIME_WORDS
    if word in names or word in common or stem(word) in written.words:
        return word
    if word in vocabulary.spellings:
        return vocabulary.spellings[word]
    if len(word) < 3 or not word.isalpha() or is_english(word):
        return word
    loosely_meant = TIME_WORDS if is_capitalised else common
    choices = [*sorted(names), *sorted(loosely_meant), *written.words.values()]
    for own, *_ in process.extract(word, choices, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=None):
        is_slip = sorted(word) == sorted(own) or _single(word) == _single(own)
        lacks_letter = LCSseq.similarity(word, own) == len(word) and own[0] == word[0]
        if own in loosely_meant and own not in names:
            is_meant = is_slip or (lacks_letter and len(own) > 3) or (len(word) > 4 and own[0] == word[0])
        else:
            is_meant = len(word) > 3 and (is_slip or (lacks_letter and own[-1] == word[-1]))
        if is_meant:
            return own
    halves = ((word[:at], word[at:]) for at in range(2, len(word)))
    return next((" ".join(pair) for pair in halves if set(pair) <= common and not is_capitalised), word)


def _single(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)
