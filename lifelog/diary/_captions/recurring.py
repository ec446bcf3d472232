"""Drafts in the family's own words, for a place that they have described more than once.

A caption about one day must not become a false memory of another. So a draft uses only words on which most
look-alike events agree, and it never says who was there.
"""

import re
from collections import Counter
from collections.abc import Sequence

from lifelog.decoding._constraint import Constraint
from lifelog.decoding._decoder import spell
from lifelog.decoding._search import SearchSettings, beam_search
from lifelog.diary._captions.lessons import Lesson
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._store.mentions import DETAILS_CLAUSE
from lifelog.models._inputs import EventInput

_WORD = re.compile(r"[^\s.,;:!?]+")
_SUBJECTS = {"i", "we"}
_LINKS = {"a", "an", "the", "my", "our", "some", "at", "in", "on", "to", "by", "of", "for", "with", "and", "was"}
_VERBS = {"went", "were", "had", "sat", "spent", "time", "got", "took", "saw", "did"}
_NEUTRAL = ("I", "was", "at", "in", "on", "the")  # Enough to say where one was, and no more.
_OF_THE_HOUR = {"breakfast", "lunch", "dinner", "supper", "morning", "afternoon", "evening", "night"}
_SAME_HOUR = 2.5
_NAME = r"(?:(?:Dr|Mrs?|Ms)\. )?(?!I\b)[^\W\da-z][^\s.,;:!?]*"
_NAMES = rf"{_NAME}(?:(?: and|,)? {_NAME})*"
_POSSESSIVE = re.compile(rf"\b{_NAME}['\u2019]s\b")
_COMPANY = re.compile(
    rf"\b(?:with|and|saw|met|visited|phoned|called) (?:{_NAMES}|(?:my|our) \w+(?: {_NAME})?)|^{_NAMES} (?=and I\b)"
)


def draft_recurring(model: PersonalModel, event: EventInput, alike: Sequence[Lesson]) -> str | None:
    people = [name for name, kind in model.names.items() if kind == "person"]
    said = [_sayable(lesson, event.hour, people) for lesson in alike]
    runs = Counter(run for words in said for run in dict.fromkeys(_runs(words)))
    agreed = [run for run, count in runs.items() if count >= max(2, (len(alike) + 1) // 2)]
    telling = [run for run in agreed if _tells(run[-1])]
    if not telling:
        return None
    phrase = max(telling, key=lambda run: (sum(map(_tells, run)), runs[run], len(run)))
    text = " ".join(phrase)
    words = {*_NEUTRAL, *(run[0] for run in agreed if len(run) == 1)}
    draft = f"{text}." if phrase[0].lower() in _SUBJECTS else _sentence_around(model, event, alike, text, words)
    return draft if draft and _possessives_recur(draft, alike) else None


def _possessives_recur(draft: str, alike: Sequence[Lesson]) -> bool:
    """One evening at Ann's party fills several events. Only a second day shows that "Ann's" names a place."""
    days = ({lesson.day for lesson in alike if name in lesson.caption} for name in _POSSESSIVE.findall(draft))
    return all(len(seen_on) >= 2 for seen_on in days)


def _sayable(lesson: Lesson, hour: float | None, people: Sequence[str]) -> list[str]:
    """A caption's words, with an empty one wherever something must not be repeated."""
    text = _COMPANY.sub(" . ", DETAILS_CLAUSE.sub("", lesson.caption))
    for person in people:
        text = re.sub(rf"(?<!\w){re.escape(person)}(?![\w'\u2019])", " . ", text)
    same_hour = hour is not None and lesson.hour is not None and abs((lesson.hour - hour + 12) % 24 - 12) <= _SAME_HOUR
    words = [word for clause in re.split(r"[.,;:!?]", text) for word in [*_WORD.findall(clause), ""]]
    return [word if same_hour or word.lower() not in _OF_THE_HOUR else "" for word in words]


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    spans = ((start, end) for start in range(len(words)) for end in range(start + 1, min(start + 16, len(words)) + 1))
    return [tuple(words[start:end]) for start, end in spans if all(words[start:end])]


def _tells(word: str) -> bool:
    return word.lower() not in _SUBJECTS | _LINKS | _VERBS


def _sentence_around(
    model: PersonalModel, event: EventInput, alike: Sequence[Lesson], phrase: str, words: set[str]
) -> str | None:
    """The likeliest sentence that has the phrase and is made of these words alone."""
    vocabulary = model.original.vocabulary
    tokens = {vocabulary.token_bytes.index(b"."), *vocabulary.encode(" ".join(words) + ".")}
    spellings = tuple(spelling if token in tokens else b"" for token, spelling in enumerate(vocabulary.token_bytes))
    constraint = Constraint(spellings, b" I ", [f" {phrase}".encode()], whole_segments=True)
    [found] = beam_search(model.decoder(event, alike), SearchSettings(8, results=4, max_tokens=10), [constraint])
    sentences = (spell(vocabulary, hypothesis.tokens) for hypothesis in found)
    return next((sentence for sentence in sentences if words.issuperset(_WORD.findall(sentence))), None)
