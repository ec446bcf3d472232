"""Captions as a family might start to type them, so that the starter learns to finish what it has never read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from lifelog.text._subwords import Subwords

_SHARE_REWORDED = 0.35
_MOST_TOKENS = 15  # A batch takes as long as its longest caption.
_WHEREABOUTS = re.compile(r"( (at|in|on|by|along) (?!.* (at|in|on|by|along) ).*)?\.$")
_LEAD_INS = ("Then", "Later", "Today", "This morning", "In the afternoon", "After lunch,", "On the way home")
_SUBJECTS = ("I", "I", "I", "We", "We")
_WITH_PEOPLE = (
    *("saw", "met", "visited", "phoned", "helped", "talked to", "waited for", "went to see", "had a visit from"),
    *(f"{verb} with" for verb in ("was", "went", "went out", "sat", "walked", "chatted", "had a chat", "had tea")),
)
_WITH_THINGS = ("saw a", "had a", "had some", "bought a", "made a", "played", "enjoyed the", "looked at the")
_LINKS = (", and saw a", ", and saw", ", and had", ", with", " under a", " and")
_REMARKS = ("It was lovely", "It was cold", "It was busy", "There was a crowd", "A nice day", "Lovely time", "Lunch")
RELATIONS = (
    *("daughter", "son", "wife", "husband", "sister", "brother", "granddaughter", "grandson", "grandchildren"),
    *("family", "friend", "friends", "neighbour", "carer", "niece", "nephew"),
)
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
        subject = random.choice(_SUBJECTS)
        match random.randrange(11):
            case 10:
                # Drafts go on with what stood out, in words that the model need not know.
                return Wording(caption[:-1], f"{random.choice(_LINKS)} {self._word()}", ".")
            case 0:
                return Wording(caption[:cut], f" with {self._person()}", caption[cut:])
            case 1:
                company = random.choice([(" with", " someone"), (" with my", f" {random.choice(RELATIONS)}")])
                return Wording(caption[:cut], company[0], company[1] + caption[cut:])
            case 2 | 3:
                led_in = f"{random.choice(_LEAD_INS)} {random.choice(['I', 'we'])}"
                opening = random.choice(["We", "We", "we", "i", f"{self._person()} and I", led_in])
                plural = opening.endswith(("e", "and I"))
                return Wording("", opening, re.sub(r"^ was\b", " were" if plural else " was", caption[1:]))
            case 4:
                return Wording(caption[: max(caption.rfind(" ", 0, cut), 1)], f" {self._word()}", caption[cut:])
            case 5 | 6:
                return Wording("", f"{subject} {random.choice(_WITH_PEOPLE)} {self._person()}", ending[0])
            case 7:
                thing = f"{subject} {random.choice(_WITH_THINGS)} {self._word()}"
                remark = random.choice([f"{self._person()} came", random.choice(_REMARKS)])
                return Wording("", random.choice([thing, remark]), ending[0])
            case _:
                # The start of a sentence about something else, which the photos do not bear out.
                opening = _WHEREABOUTS.sub("", random.choice(self._sentences))
                return Wording("", opening, ending[0]) if opening.count(" ") > 1 else Wording(caption)

    def _person(self) -> str:
        name, title = self._made_up().capitalize(), self._random.choice(_TITLES)
        others = [
            f"{title} {name}",
            title,
            f"{name} {self._made_up().capitalize()}",
            f"my {self._random.choice(RELATIONS)}",
        ]
        return self._random.choice([name] * 4 + others)

    def _word(self) -> str:
        known = self._random.choice(self._sentences).rstrip(".").split()[-1]
        symbol = self._random.choice(["42", "🎂", "❤"])
        return self._random.choice([self._made_up(), self._made_up(), self._person(), known, known, symbol])

    def _made_up(self) -> str:
        pick = self._random.choice
        return "".join(pick(_ONSETS) + pick(_VOWELS) for _ in range(pick([1, 2, 2, 3]))) + pick(_ONSETS)
