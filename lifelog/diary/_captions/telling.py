"""Turns the model's captions for an event into one draft: the most specific thing that is sure, and what stood out."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lifelog.diary._events.judging import scene_index, thing_index
from lifelog.models._inputs import EventInput
from lifelog.models._model import Draft, Model
from lifelog.models._things import Thing
from lifelog.training._phrasebook import General, meal_at, read_phrasebook, with_meal

_MOST_WORDS, _MOST_TOLD = 20, 2
_SURE_PLACE, _SURE_GENERAL = 0.5, 0.65  # Shares of the probability of all the captions that may be said.
_MOST_SENTENCES = 4
_COMPANY = re.compile(r"^We |\b(others|someone|people|group|visitors|together|two of us|(had|some) company)\b")
DETAILS_CLAUSE = re.compile(r", and ((also )?saw|there was|there were) [^.]*")


def shows_company(features: np.ndarray) -> bool:
    """Says whether any of these photos shows another person. The wearer's own hands do not count."""
    return bool(
        max(thing_index().sign("company", features).max(), thing_index().sign("faces", features).max() - 0.01) > 0
    )


def choose_sentences(model: Model, found: Sequence[Draft], features: np.ndarray, event: EventInput) -> list[Draft]:
    """Gives the sentence to draft, with the confidence in it, and then the best of other places as alternatives.

    `found` is the beam's captions, and `features` those of the event's photos that are not blank. The first text is
    empty only if the model sees nothing.
    """
    if model.topics and not shows_company(features):
        found = [own for own in found if not _COMPANY.search(own.text)]
    places = read_phrasebook().places
    known = [own for own in found if model.topics.get(own.text) in places]
    best = model.best_on_likeliest_topic(found, event.previous_caption) if found else Draft("", 0)
    if model.topics.get(best.text) not in places:  # It sees nothing, or is a model that someone has trained.
        return [Draft("" if model.is_unclear(best) else best.text, best.confidence)]
    total, by_place = sum(own.confidence for own in known), defaultdict(list)
    for own in known:
        by_place[model.topics[own.text]].append(Draft(own.text, own.confidence / total))
    ranked = [model.best_on_likeliest_topic(own, event.previous_caption) for own in by_place.values()]
    ranked.sort(key=lambda own: -own.confidence)
    if ranked[0].confidence < _SURE_PLACE:
        for general in read_phrasebook().general:
            covered = [own for place, drafts in by_place.items() for own in drafts if _covers(general, place, own.text)]
            if sum(own.confidence for own in covered) >= _SURE_GENERAL:
                ranked.insert(0, Draft(with_meal(general.say, meal_at(event.hour or 0)), ranked[0].confidence))
                break
    return ranked[:_MOST_SENTENCES]


def share_of_place(features: np.ndarray, place: str | None) -> np.ndarray:
    """Says how much each photo looks like one of the phrasebook's places, from 0 to 1."""
    return scene_index().shares(features) @ np.array([view.place == place for view in read_phrasebook().views])


def with_details(sentence: str, things: Sequence[Thing]) -> str:
    """Adds the first things that the sentence lacks, as far as they fit in a short caption."""
    new = [thing for thing in things if not mentions(sentence, thing)][:_MOST_TOLD]
    for told in (new[:count] for count in range(len(new), 0, -1)):
        caption = _joined(sentence, [thing for thing in told if thing.tell == told[0].tell])
        if len(caption.split()) <= _MOST_WORDS:
            return caption
    return sentence


def mentions(sentence: str, thing: Thing) -> bool:
    head = thing.name.split()[-1].removesuffix("s")
    return bool(re.search(rf"\b{re.escape(head)}s?\b", sentence, re.IGNORECASE))


def _joined(sentence: str, things: Sequence[Thing]) -> str:
    names = " and ".join(thing.name for thing in things)
    is_plural = things[0].name.endswith("s") and not things[0].name.startswith(("a ", "an "))
    verb = "saw" if things[0].tell == "saw" else "there were" if is_plural else "there was"
    if not sentence or (verb == "saw" and not sentence.startswith(("I ", "We "))):
        return f"{sentence} {'I saw' if verb == 'saw' else verb.capitalize()} {names}.".lstrip()
    return f"{sentence.removesuffix('.')}, and {'also ' * (f' {verb} ' in sentence)}{verb} {names}."


def _covers(general: General, place: str, caption: str) -> bool:
    is_there = (
        place in general.places
        if general.places
        else general.outdoors in (None, read_phrasebook().places[place].outdoors)
    )
    return is_there and (not general.company or place == "party" or bool(_COMPANY.search(caption)))
