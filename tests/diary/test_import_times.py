"""Doubts about an import's clock, and putting a clock or a folder right, as the app does it."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from staging import paint, paint_day

from feature_extraction._errors import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._household_diary import WouldLose

CARD = Path("card")
NOW = datetime.now(UTC).replace(tzinfo=None, second=0, microsecond=0)


def days_ago(days, hour=10):
    return (NOW - timedelta(days)).replace(hour=hour, minute=0)


@pytest.fixture
def app(lifelog, painted):
    return AppDiary(lifelog.library)


def add(app, start, *scenes, folder=CARD, each=2):
    app.add_photos(paint_day(folder, str(start), *scenes, each=each))
    return app.past_imports(1)[0]


def times(app):
    return [photo.taken.replace(tzinfo=None) for event in app.events(include_private=True) for photo in event.photos]


def pages(app):
    return sorted(path.stem for path in app.index_page.parent.glob("2*.html"))


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (NOW - timedelta(hours=1), None),
        (NOW + timedelta(minutes=10), None),
        (days_ago(20), None),
        (NOW + timedelta(hours=1), "ahead"),
        (NOW + timedelta(days=1), "ahead"),
        (days_ago(400), "behind"),
        (datetime((NOW - timedelta(32)).year, 1, 1), "behind"),
    ],
    ids=["an hour ago", "drift", "weeks ago", "summer time", "tomorrow", "last year", "New Year"],
)
def test_only_an_unlikely_time_is_asked_about(app, start, kind):
    add(app, start, "cat")
    doubt = app.doubted_clock()
    assert (doubt and doubt.kind) == kind


def test_an_old_album_is_asked_about_once(app):
    paint_day(CARD, "2012-06-01 12:00", "beach", each=2)
    album = add(app, "2016-06-01 12:00", "cat")
    assert app.doubted_clock().part.first_day == "2012-06-01"
    app.vouch_for_clock(album.whole.import_id)
    app.add_photos()
    assert AppDiary(app.folder).doubted_clock() is None


def test_a_day_from_a_name_is_never_doubted_and_moves_by_whole_days(app):
    app.add_photos(paint(CARD / "IMG-20150121-WA0004.jpg").parent)
    [past] = app.past_imports(5)
    [end] = app.ends_of(past.whole)
    assert app.doubted_clock() is None and not end.time_is_known
    app.move_to(past.whole, datetime.combine(datetime(2016, 7, 2), end.taken.time()))
    assert app.days() == ["2016-07-02"] and not app.ends_of(app.past_imports(1)[0].whole)[0].time_is_known


def test_a_clock_that_was_reset_halfway_moves_only_what_came_after_and_then_all_can_move_an_hour(app):
    right = days_ago(5)
    paint_day(CARD, str(right), "bus", each=1)
    paint_day(CARD, "2015-01-01 00:00", "cat", each=1)
    paint_day(CARD, "2015-01-02 20:00", "beach", each=1)
    past = add(app, "2015-01-01 06:00", "cooking", each=1)
    doubt = app.doubted_clock()
    assert (doubt.part.photos, past.whole.photos) == (3, 4)
    reset = right + timedelta(hours=2)
    app.move_to(doubt.part, reset)
    expected = [right, reset, reset + timedelta(hours=6), reset + timedelta(hours=44)]
    assert times(app) == expected and app.doubted_clock() is None
    assert pages(app) == app.days() == [str(days_ago(5).date()), str(days_ago(3).date())]
    with pytest.raises(InputError, match="just been moved"):
        app.move_to(doubt.part, reset)
    whole, first_day, _ = app.parts_of(past.whole.import_id)
    app.move_to(whole, right + timedelta(hours=1))
    assert times(app) == [moment + timedelta(hours=1) for moment in expected]
    app.move_to(first_day, right)
    assert times(app) == [*expected[:3], expected[3] + timedelta(hours=1)]


@pytest.mark.parametrize("offset", [None, "+00:00"])
def test_the_time_given_is_the_time_shown_across_summer_time(app, offset):
    app.add_photos(paint(CARD / "a.jpg", taken="2015-01-01 09:00:20", offset=offset).parent, timezone="Europe/London")
    app.move_to(app.doubted_clock().part, datetime(2024, 7, 1, 15, 30))
    assert app.events()[0].start.isoformat() == "2024-07-01T15:30:20+01:00"
    assert app.doubted_clock() is None


def test_photos_are_not_moved_into_the_future(app):
    paint_day(CARD, "2015-01-01 09:00", "cat", each=1)
    past = add(app, days_ago(2), "bus", each=1)
    with pytest.raises(InputError, match="in the future"):
        app.move_to(past.whole, days_ago(3))
    assert times(app) == [datetime(2015, 1, 1, 9), days_ago(2)]


@pytest.mark.parametrize(
    ("next_card", "likely"),
    [("2015-01-04 11:00", days_ago(7, 12)), ("2015-01-01 00:00", None), ("2015-03-01 00:00", None)],
    ids=["still out", "reset again", "too late to be"],
)
def test_the_last_correction_is_offered_for_the_next_card_only_where_it_fits(app, next_card, likely):
    first = add(app, "2015-01-01 09:00", "cat", each=1)
    app.move_to(first.whole, days_ago(10))
    add(app, next_card, "bus", each=1)
    doubt = app.doubted_clock()
    assert (doubt.likely_start and doubt.likely_start.replace(tzinfo=None)) == likely
    assert datetime.fromisoformat(next_card) in times(app)


def test_a_clock_an_hour_out_is_asked_about_on_each_later_card_until_it_is_right(app):
    first, second, third = (add(app, days_ago(days), "cat", each=1) for days in (5, 4, 3))
    assert app.doubted_clock() is None
    app.move_to(first.whole, days_ago(5, 11))
    doubt = app.doubted_clock()
    assert (doubt.kind, doubt.part) == ("as before", second.whole)
    app.move_to(doubt.part, doubt.likely_start)
    assert app.doubted_clock().part == third.whole
    app.vouch_for_clock(third.whole.import_id)
    add(app, days_ago(2), "cat", each=1)
    assert app.doubted_clock() is None
    assert times(app) == [days_ago(5, 11), days_ago(4, 11), days_ago(3), days_ago(2)]


def test_moving_words_into_an_erased_time_needs_a_second_word(app):
    add(app, days_ago(3), "cat", "bus", each=8)
    app.erase(app.plan_erasure(app.events()[0].id))
    past = add(app, "2015-01-01 09:00", "beach", folder=Path("other"))
    app.confirm(app.events()[0].id, "I swam.")
    with pytest.raises(WouldLose):
        app.move_to(past.whole, days_ago(3))
    assert app.events()[0].caption == "I swam."
    app.move_to(past.whole, days_ago(3), even_if_lost=True)
    assert [len(event.photos) for event in app.events()] == [8]


def test_a_folder_is_watched_until_its_last_import_is_undone(app):
    kept, wrong = add(app, days_ago(2), "cat"), Path("wrong")
    paint(wrong / "no clock.jpg", taken="1980-01-01 00:00:00")
    first, second = (add(app, days_ago(days), "bus", folder=wrong) for days in (9, 8))
    assert app.clock_questions()
    app.take_back(second)
    assert wrong.resolve() in app.watched_folders()
    app.take_back(first)
    paint_day(wrong, str(days_ago(7)), "beach", each=1)
    app.add_photos()
    assert list(app.watched_folders()) == [kept.source] and app.past_imports(9) == [kept]
    assert pages(app) == app.days() == [kept.whole.first_day] and not app.clock_questions()


def test_an_only_copy_and_its_folder_stay_until_a_second_word(app):
    past = add(app, days_ago(2), "cat")
    shutil.rmtree(CARD)
    with pytest.raises(WouldLose):
        app.take_back(past)
    assert len(times(app)) == 2 and app.watched_folders()
    app.take_back(past, even_if_lost=True)
    assert not times(app) and not app.watched_folders()


def test_imports_are_listed_latest_first_in_pages_with_their_private_ends_hidden(app):
    add(app, days_ago(4), "cat", "toilet", each=8)
    app.add_event(str(days_ago(4, 20)), "Ann rang.")
    app.add_received(paint_day(app.inbox / "batch", str(days_ago(3)), "bus", each=1))
    [phone], [card] = app.past_imports(1), app.past_imports(5, skip=1)
    assert (phone.is_from_phone, card.is_from_phone, card.whole.photos) == (True, False, 16)
    ends = [(end.taken.replace(tzinfo=None), end.is_hidden) for end in app.ends_of(card.whole)]
    assert ends == [(days_ago(4), False), (days_ago(4) + timedelta(seconds=450), True)]


def test_a_folder_of_all_sorts_is_told_from_a_cameras(app, tmp_path, monkeypatch):
    home, disk, card = (tmp_path / name for name in ("users/me", "disk", "card"))
    for folder in home / "Documents", home / "Pictures", disk / "Taxes", card / "DCIM":
        folder.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setattr("os.path.ismount", lambda path: Path(path) in (disk, card))
    assert [app.vet_source(own) for own in (home, disk, Path("/"), home / "Documents")] == [
        "your home folder",
        "a whole disk",
        "a whole disk",
        "your Documents folder",
    ]
    assert app.vet_source(home.parent)
    assert not any(app.vet_source(own) for own in (card, card / "DCIM", home / "Pictures", disk / "Taxes"))
    add(app, days_ago(1), "cat", folder=disk)
    assert app.vet_source(disk) is None
