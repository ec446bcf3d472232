"""Our own parsers give back what was written, and meet anything else with a message."""

import csv
import gzip
import io
import json
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PIL.ExifTags import Base

from feature_extraction._errors import InputError, UnreadableFile
from feature_extraction._reporting import Reporter
from lifelog.diary._ingest import capture_time, file_names, sidecars
from lifelog.diary._output.wording import describe_shift
from lifelog.diary._store import clock
from lifelog.text._files import read_lines
from lifelog.text._tables import read_table
from lifelog.training._experiment import Experiment, _keys, parse_override, read_experiment

ZONE = ZoneInfo("Europe/Madrid")
rewriting_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
moments = st.datetimes(datetime(1990, 1, 1), datetime(2099, 1, 1)).map(lambda own: own.replace(microsecond=0))
nearly_times = st.text("0129:-/+ TZ.٣") | st.datetimes().map(str) | st.dates().map(str) | st.text()
words = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"], include_characters=',;"|\t\n'), min_size=1)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["file", "caption", "x"]), inner),
    max_leaves=6,
)


@given(st.integers(-(10**7), 10**7))
def test_a_clock_offset_is_read_as_it_is_shown(minutes):
    assert clock.parse_shift(describe_shift(60 * minutes)) == 60 * minutes


@given(moments, st.sampled_from(["%Y-%m-%d %H:%M:%S", "%Y/%m/%d %H:%M:%S", " %Y-%m-%dT%H:%M:%S "]))
def test_typed_times_are_read_in_each_spelling(moment, spelling):
    assert clock.parse_time(moment.strftime(spelling)) == moment
    assert clock.parse_day(moment.strftime(spelling).strip()[:10]) == moment.date()


@given(nearly_times, nearly_times)
@example("0001-01-01 00:00", "9999-12-31")
def test_anything_else_that_is_typed_is_a_time_or_is_quoted_in_a_refusal(first, last):
    for parse, kind in (clock.parse_shift, int), (clock.parse_day, date):
        try:
            assert isinstance(parse(first), kind)
        except InputError as error:
            assert repr(first) in str(error)
    with suppress(InputError):
        assert all(isinstance(end, float) for end in clock.parse_span(first, last).unix_times(3600))


@given(
    moments,
    st.sampled_from(
        ["IMG_%Y%m%d_%H%M%S", "%Y-%m-%d %H.%M.%S", "Photo %Y-%m-%d at %I.%M.%S %p", "%Y-%m-%d/%H%M%S", "%Y%m%d%H%M%S"]
    ),
)
def test_a_time_in_a_path_is_found(moment, spelling):
    assert file_names.from_path(Path(f"/card/{moment.strftime(spelling)}.jpg")).clock == moment


@given(moments, st.integers(-12 * 60, 14 * 60))
def test_a_time_in_tags_is_found_with_its_offset(moment, minutes):
    taken = moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    exif = {Base.DateTimeOriginal: f"{taken:%Y:%m:%d %H:%M:%S}", Base.OffsetTimeOriginal: taken.isoformat()[-6:]}
    assert capture_time.from_exif(exif).clock.isoformat() == taken.isoformat()
    assert capture_time.from_iso(f"{taken.astimezone(UTC):%Y-%m-%dT%H:%M:%S.0Z}").clock == taken


@given(nearly_times | st.binary() | st.integers(), nearly_times)
@example("2024:03:01 12:00:00", "+0٣:0٣")
@example("", "0001-01-01 00:00Z")
def test_any_tag_or_name_gives_no_time_or_one_that_can_be_placed_in_a_day(tag, text):
    found = [
        capture_time.from_exif({Base.DateTimeOriginal: tag, Base.OffsetTimeOriginal: text}),
        capture_time.from_iso(text),
        file_names.from_path(Path(f"/card/{text}.jpg")),
    ]
    for reading in (own.clock for own in found if own):
        assert abs(date.fromisoformat(clock.diary_day(clock.true_time(reading, 0, ZONE))) - reading.date()).days <= 2


@rewriting_files
@given(values)
def test_any_accelerometer_reading_is_a_quarter_turn_or_is_named(reading):
    Path("meta").mkdir(exist_ok=True)
    Path("meta/photo.json").write_text(json.dumps({"acc_data": {"samples": [reading]}}))
    try:
        assert sidecars.narrative_turn(Path("photo.jpg")) in (0, 90, 180, 270)
    except UnreadableFile as error:
        assert "photo.json" in str(error)


@rewriting_files
@given(st.binary(), st.sampled_from(["+0100", "-03:30", "Z"]))
def test_a_cameras_table_is_read_past_any_damage(damage, offset):
    photo = "B00000001_21I57N_20240301_120000"
    Path("image_table.txt").write_bytes(damage + f"\n2024-03-01T12:00:00{offset},{photo},1\n".encode() + damage)
    found = sidecars.AutographerTables(Reporter()).offset_of(Path(f"{photo}E.JPG"))
    assert found == datetime.fromisoformat(f"2024-03-01T12:00{offset}").tzinfo


@rewriting_files
@given(st.lists(words.filter(str.strip), max_size=5), st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n"]))
def test_a_table_gives_back_the_captions_that_the_csv_module_wrote(captions, separator, line_end):
    rows = [("File", "Caption"), *((f"{number}.jpg", caption) for number, caption in enumerate(captions))]
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    Path("table.csv").write_bytes(text.getvalue().encode("utf-8-sig"))
    assert [own.captions for own in read_table(Path("table.csv"))] == [(caption.strip(),) for caption in captions]


@rewriting_files
@given(st.binary() | st.text(',;"\n\ra').map(str.encode), values)
def test_any_other_table_is_text_or_is_named(content, value):
    Path("table.csv").write_bytes(b"file,caption\n" + content)
    Path("table.jsonl").write_text(json.dumps(value))
    for path in Path("table.csv"), Path("table.jsonl"):
        try:
            assert all(isinstance(text, str) for own in read_table(path) for text in (own.file, *own.captions))
        except InputError as error:
            assert path.name in str(error)


@rewriting_files
@given(st.lists(words.map(lambda own: own.replace("\n", "\x0c"))), st.sampled_from(["\n", "\r\n", "\r"]))
def test_only_a_line_end_ends_a_line(texts, line_end):
    Path("lines.gz").write_bytes(gzip.compress("".join(text + line_end for text in texts).encode("utf-8-sig")))
    assert read_lines(Path("lines.gz")) == texts


@pytest.mark.parametrize("config", ["events", "eutrans-rnn"])
@settings(max_examples=150)
@given(
    st.sampled_from(list(_keys(Experiment, ""))) | st.text(max_size=5),
    values.map(json.dumps) | st.text("[]{}:,!&*?-<= \nab1"),
)
@example("model", "{1: 2}")
@example("model", "!!int")
@example("model", "!!map a")
def test_any_setting_gives_a_config_or_a_message(config, key, value):
    try:
        assert isinstance(read_experiment(config, dict([parse_override(f"{key}={value}")])), Experiment)
    except InputError as error:
        assert config in str(error) or key in str(error)
