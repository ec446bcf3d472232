"""Words occasions, days and people as the data that the wearer's page draws."""

from datetime import date

from lifelog.diary._output.wording import clock_time, long_date, part_of_day, time_span
from lifelog.diary._store.records import Photo
from lifelog.diary._wearers_diary import Occasion, Visit

_MOST_PICTURES, _MOST_IN_SEQUENCE = 3, 24


def how_long_ago(day: str, today: date) -> str:
    days = (today - date.fromisoformat(day)).days
    if days < 2:
        return {0: "Today", 1: "Yesterday"}.get(days, "Another day")
    if days < 14:
        return f"{days} days ago"
    length, unit = (7, "weeks") if days < 61 else (30.4, "months") if days < 730 else (365.25, "years")
    return f"About {round(days / length)} {unit} ago"


def day_card(visit: Visit, today: date) -> dict:
    best = visit.best
    return {
        "day": visit.day,
        "date": long_date(visit.day),
        "ago": how_long_ago(visit.day, today),
        "pictures": [_picture(photo, best) for photo in best.event.pictures[:1]],
    }


def occasion_card(occasion: Occasion, today: date, leading: Photo | None = None) -> dict:
    """`leading` is a photo to put first, if it is one of those that the wearer may see."""
    event = occasion.event
    first = [photo for photo in event.real_photos if leading and photo.id == leading.id]
    pictures = list(dict.fromkeys([*first, *event.pictures]))[:_MOST_PICTURES]
    telling = [photo for photo in event.real_photos if not photo.is_blank]
    step = max(-(-len(telling) // _MOST_IN_SEQUENCE), 1)
    return {
        "id": event.id,
        "date": long_date(event.day),
        "ago": how_long_ago(event.day, today),
        "part": part_of_day(event),
        "time": time_span(event),
        "pictures": [_picture(photo, occasion, is_first=not at) for at, photo in enumerate(pictures)],
        "sequence": [_picture(photo, occasion, is_first=False) for photo in telling[::step]],
        "caption": event.text,
        "note": event.note,
        "draft": occasion.is_draft,
    }


def _picture(photo: Photo, occasion: Occasion, is_first: bool = True) -> dict:
    """Someone who cannot see the photos is told what the first shows, and is spared hearing that for each."""
    when, caption = clock_time(photo.taken), occasion.event.text
    if not is_first:
        alt = f"Another photo of the same occasion, from {when}."
    elif caption:
        alt = f"A photo from {when}. {'It may show' if occasion.is_draft else 'It shows'} this: {caption}"
    else:
        alt = f"A photo from {when}, which nobody has described yet."
    return {"url": f"/_remember/photo/{photo.digest}?turn={photo.turn}", "alt": alt}
