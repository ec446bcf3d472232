"""Captions as a family might start to type them, so that the starter learns to finish what it has never read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from lifelog.text._subwords import Subwords

_SHARE_REWORDED = 0.3
_MOST_TOKENS = 15  # A batch takes as long as its longest caption.
_WHEREABOUTS = re.compile(r"( (at|in|on|by|along) (?!.* (at|in|on|by|along) ).*)?\.$")
_LEAD_INS = ("Then", "Later", "Today", "This morning", "In the afternoon", "After lunch,", "On the way home")
_VERBS = ("saw", "met", "visited", "talked to", "had a chat with", "sat with", "waited for", "bought", "enjoyed")
_RELATIONS = ("my daughter", "my son", "my wife", "my husband", "the family", "the grandchildren", "our neighbour")
_TITLES = ("Dr.", "Mr.", "Mrs.", "St.", "Auntie", "Nurse")
_ONSETS = ("", *"bcdfghjklmnprstvwz", "ch", "sh", "th", "br", "st", "ll", "ñ")
_VOWELS = (*"aeiou" * 4, "y", "ie", "ee", "é", "ë")


@dataclass(frozen=True)
class Wording:
    """A caption in three parts. The model reads the `typed` one, but is never taught to write it."""

    before: str
    typed: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.typed + self.after

    def taught(self, vocabulary: Subwords) -> list[bool]:
        """For each token, the end included."""
        first, last = (len(vocabulary.encode(text)) for text in (self.before, self.before + self.typed))
        return [not first <= index < last for index in range(len(vocabulary.encode(self.text)) + 1)]


class Reworder:
    def __init__(self, sentences: Sequence[str], vocabulary: Subwords, seed: int) -> None:
        self._sentences, self._vocabulary = sentences, vocabulary
        self._random = Random(seed)

    def reword(self, caption: str) -> Wording:
        if self._random.random() > _SHARE_REWORDED or not caption.startswith("I "):
            return Wording(caption)
        wording = self._reworded(caption)
        return wording if len(self._vocabulary.encode(wording.text)) <= _MOST_TOKENS else Wording(caption)

    def _reworded(self, caption: str) -> Wording:
        random = self._random
        ending = _WHEREABOUTS.search(caption)
        assert ending
        cut = random.choice([ending.start(), len(caption) - 1])
        match random.randrange(8):
            case 0 | 1:
                return Wording(caption[:cut], f" with {self._person()}", caption[cut:])
            case 2:
                return Wording(caption[:cut], " with", f" someone{caption[cut:]}")
            case 3:
                subjects = ["We", "we", "i", f"{self._person()} and I", f"{random.choice(_LEAD_INS)} I"]
                return Wording("", random.choice(subjects), caption[1:])
            case 4 | 5:
                word = random.choice(list(re.finditer(r" [\w']+", caption)))
                return Wording(caption[: word.start()], f" {self._word()}", caption[word.end() :])
            case 6:
                subject = random.choice(["I", "I", "We"])
                return Wording("", f"{subject} {random.choice(_VERBS)} {self._person()}", ending[0])
            case _:
                # The start of a sentence about something else, which the photos do not bear out.
                opening = _WHEREABOUTS.sub("", random.choice(self._sentences))
                return Wording("", opening, ending[0]) if opening.count(" ") > 1 else Wording(caption)

    def _person(self) -> str:
        name, title = self._made_up().capitalize(), self._random.choice(_TITLES)
        others = [f"{title} {name}", title, f"{name} {self._made_up().capitalize()}", self._random.choice(_RELATIONS)]
        return self._random.choice([name] * 4 + others)

    def _word(self) -> str:
        known = self._random.choice(self._random.choice(self._sentences).rstrip(".").split())
        symbol = self._random.choice(["3", "80th", "🎂", "❤", "(again)"])
        return self._random.choice([self._made_up(), self._made_up(), self._person(), known, known, symbol])

    def _made_up(self) -> str:
        pick = self._random.choice
        return "".join(pick(_ONSETS) + pick(_VOWELS) for _ in range(pick([1, 2, 2, 3]))) + pick(_ONSETS)
