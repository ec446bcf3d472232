from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelog.diary._recall.periods import UnclearDate, in_usual_words, read_period
from lifelog.diary._recall.vocabulary import read_vocabulary
from lifelog.language._language import languages

WEDNESDAY = date(2024, 3, 6)


def period_of(words, today=WEDNESDAY, with_photos=(), code="en"):
    vocabulary = read_vocabulary(languages()[code])
    folded = " ".join(map(vocabulary.folded, vocabulary.words(words)))
    return read_period(in_usual_words(folded, vocabulary), today, with_photos, vocabulary)


def days_of(words, today=WEDNESDAY, with_photos=(), code="en"):
    period, rest = period_of(words, today, with_photos, code)
    return f"{period.first:%y-%m-%d} {period.last:%y-%m-%d}" if period.has_days else None, rest.split()


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("yesterday", "24-03-05", None),
        ("last night", "24-03-05", None),
        ("this morning", "24-03-06", None),
        ("the day before yesterday", "24-03-04", None),
        ("two days ago", "24-03-04", None),
        ("a week ago", "24-02-28", None),
        ("on sunday", "24-03-03", None),
        ("on sat", "24-03-02", None),
        ("wednesday", "24-02-28", None),
        ("tuesday last week", "24-02-27", None),
        ("the 20th", "24-02-20", None),
        ("the 30th", "24-01-30", None),
        ("the twenty first", "24-02-21", None),
        ("the first of march", "24-03-01", None),
        ("sunday the 25th", "24-02-25", None),
        ("17 may", "23-05-17", None),
        ("may 17th 2015", "15-05-17", None),
        ("2015-05-17", "15-05-17", None),
        ("17/5/15", "15-05-17", None),
        ("5/17", "23-05-17", None),
        ("at christmas", "23-12-25", None),
        ("last week", "24-02-26", "24-03-03"),
        ("this week", "24-03-04", "24-03-06"),
        ("at the weekend", "24-03-02", "24-03-03"),
        ("in the last 3 days", "24-03-03", "24-03-06"),
        ("in february", "24-02-01", "24-02-29"),
        ("in may", "23-05-01", "23-05-31"),
        ("last march", "23-03-01", "23-03-31"),
        ("last month", "24-02-01", "24-02-29"),
        ("since friday", "24-03-01", "24-03-06"),
        ("between friday and monday", "24-03-01", "24-03-04"),
        ("from monday to friday", "24-02-26", "24-03-01"),
    ],
)
def test_times_are_read_as_a_calendar_has_them(words, first, last):
    assert days_of(f"cows {words}")[0] == f"{first} {last or first}"


@pytest.mark.parametrize("words", ["tea with may", "i sat in the sun", "the first time", "sunday school", "3 cows"])
def test_words_that_only_look_like_times_are_left(words):
    assert days_of(words) == (None, words.split())


def test_the_name_of_today_means_today_once_its_photos_are_in():
    assert days_of("wednesday", with_photos={"2024-03-06"})[0] == "24-03-06 24-03-06"
    assert days_of("last wednesday", with_photos={"2024-03-06"})[0] == "24-02-28 24-02-28"


@pytest.mark.parametrize("words", ["5/3", "31 february", "2024-13-01"])
def test_a_date_that_could_be_two_or_none_is_refused(words):
    with pytest.raises(UnclearDate, match=words):
        days_of(words)


@pytest.mark.parametrize(("words", "hour"), [("at 3", 15), ("9:30", 9.5), ("at 9 in the evening", 21), ("1am", 25)])
def test_a_clock_time_is_an_hour_of_the_diarys_day(words, hour):
    first, last = period_of(words)[0].hours
    assert hour - 0.5 <= first <= hour < last <= hour + 1


@given(st.dates(date(2000, 1, 1), date(2040, 1, 1)), st.integers(1, 7))
def test_each_of_the_last_seven_days_is_found_by_any_of_its_names(today, back):
    day = today - timedelta(back)
    for words in (f"{day:%A}", f"the {day.day}th", f"{day.day} {day:%B}", f"{back} days ago"):
        assert days_of(words.lower(), today)[0] == f"{day:%y-%m-%d} {day:%y-%m-%d}"


@pytest.mark.parametrize(
    ("english", "spanish", "german"),
    [
        ("last night", "anoche", "gestern Abend"),
        ("this morning", "esta mañana", "heute Morgen"),
        ("the day before yesterday", "antes de ayer", "vorgestern"),
        ("two days ago", "hace dos dias", "vor zwei Tagen"),
        ("a few days ago", "hace unos días", "vor ein paar Tagen"),
        ("a month ago", "hace un mes", "vor einem Monat"),
        ("last wednesday", "el miércoles pasado", "letzten Mittwoch"),
        ("saturday evening", "el sabado por la noche", "Sonnabendabend"),
        ("tuesday last week", "el martes de la semana pasada", "letzte Woche Dienstag"),
        ("the week before last", "la semana antepasada", "vorletzte Woche"),
        ("the 20th", "el día 20", "am 20."),
        ("the first of march", "el primero de marzo", "am ersten Maerz"),
        ("17 may", "el diecisiete de mayo", "am 17.5."),
        ("2 march", "el 2/3", "am 2.3"),
        ("17 may 2015", "el 17 de mayo de 2015", "am 17.05.2015"),
        ("from 1 march until 3 march", "del 1 al 3 de marzo", "vom 1. bis 3. März"),
        ("from monday to friday", "desde el lunes hasta el viernes", "von Montag bis Freitag"),
        ("since friday", "desde el viernes", "seit Freitag"),
        ("before 1 march", "antes del 1 de marzo", "vor dem 1. Marz"),
        ("in february", "en febrero", "im Februar"),
        ("last march", "en marzo pasado", "letzten März"),
        ("in the last 3 days", "en los últimos tres días", "in den letzten drei Tagen"),
        ("at the weekend", "el fin de semana", "am Wochenende"),
        ("at christmas", "en Navidad", "an Weihnachten"),
        ("last year", "el año pasado", "letztes Jahr"),
        ("lately", "últimamente", "in letzter Zeit"),
        ("at half past two", "a las dos y media", "um halb drei"),
        ("at quarter to one", "a la una menos cuarto", "um Viertel vor eins"),
        ("at 9 in the evening", "a las 9 de la noche", "abends um 9 Uhr"),
        ("at 12", "a las doce de la mañana", "um 12 Uhr mittags"),
        ("at 14:30", "a las 14.30", "um 14 Uhr 30"),
        ("tea with may", "un té con Julio y dos vacas", "Tee mit August um eine Kuh"),
    ],
)
def test_each_language_means_the_same_time(english, spanish, german):
    periods = [period_of(words, code=code)[0] for code, words in {"en": english, "es": spanish, "de": german}.items()]
    assert len({(own.first, own.last, own.moment, own.hours is None) for own in periods}) == 1
