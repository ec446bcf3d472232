"""Words dates for messages: in digits for the terminal, whose commands take them so, and in the app as people do."""

from datetime import date, datetime

from feature_extraction._messages import catalogue
from lifelog.language._language import Language


def shown_day(day: date | str) -> str:
    language = catalogue()
    return language.date(day, "without_weekday") if isinstance(language, Language) else str(day)


def shown_time(moment: datetime) -> str:
    language = catalogue()
    return language.clock(moment) if isinstance(language, Language) else f"{moment:%H:%M}"
