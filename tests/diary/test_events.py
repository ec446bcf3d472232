import itertools
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
import ruptures
from staging import paint, paint_day

from lifelog.diary._events.cutting import MOST_SCENES, cheapest_cuts, cut_into_scenes, scatter
from lifelog.diary._events.pictures import choose_pictures
from lifelog.diary._store.records import Photo


def photos_of(lengths, seed=0, size=64):
    """Features whose cosine is about 0.8 within a scene and 0.5 between scenes, like SigLIP's."""
    random = np.random.default_rng(seed)
    scenes = np.repeat(random.normal(size=(len(lengths), size)), lengths, axis=0)
    return 0.5**0.5 + 0.3**0.5 * scenes + 0.2**0.5 * random.normal(size=scenes.shape)


def cut(features, times=None):
    times = np.arange(len(features)) * 30 if times is None else np.array(times)
    return np.bincount(cut_into_scenes(times, features, np.zeros(len(times)), np.zeros(len(times)))).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_weighted_cuts_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    values, weights, prices = random.normal(size=(9, 2)), random.uniform(0.1, 2, 9), random.uniform(0.5, 3, 9)

    def total(starts):
        parts = np.split(np.arange(9), starts[1:])
        means = [np.average(values[part], 0, weights[part]) for part in parts]
        spread = (weights[part] @ ((values[part] - mean) ** 2).sum(1) for part, mean in zip(parts, means, strict=True))
        return sum(spread) + prices[starts].sum()

    every = ([0, *cuts] for count in range(9) for cuts in itertools.combinations(range(1, 9), count))
    assert cheapest_cuts(scatter(values, weights), prices) == min(every, key=total)


def test_unweighted_cuts_equal_those_of_ruptures():
    values = photos_of([20, 5, 40, 12])
    ends = ruptures.KernelCPD("linear", min_size=1).fit(values).predict(pen=14)
    assert len(ends) > 4
    assert cheapest_cuts(scatter(values, np.ones(77)), np.full(77, 14.0)) == [0, *ends[:-1]]


def test_each_scene_is_found():
    assert cut(photos_of([40, 10, 200, 25])) == [40, 10, 200, 25]


def test_a_long_pause_ends_a_scene_and_a_short_one_does_not():
    assert cut(photos_of([6]), [0, 30, 300, 330, 4000, 4030]) == [4, 2]


def test_a_faster_camera_gives_the_same_scenes():
    assert cut(photos_of([240, 120]), np.arange(360) * 5) == [240, 120]


def test_a_restless_day_is_held_to_thirty_scenes():
    assert 15 <= len(cut(photos_of([12, 30, 18] * 25))) <= MOST_SCENES


def test_pictures_are_sharp_unalike_and_never_blank():
    def photo(sharpness, blankness=0.0):
        return Photo(0, "", "", datetime(2024, 1, 1), False, 0, sharpness, blankness, 1, None)

    photos = [photo(30, blankness=0.9), photo(1), photo(9), photo(8), photo(9), photo(1), photo(1)]
    features = np.array([[1, 1], [1, 0], [1, 0], [1, 0], [0, 1], [0, 1], [1, 0]], float)
    assert choose_pictures(photos, features, np.zeros(7)) == [2, 4]
    assert choose_pictures(photos, features, np.array([9, 0, 0, 2, 0, 0, 0])) == [3, 4]
    assert choose_pictures(photos[:1], features[:1], np.zeros(1)) == []


def sizes(diary):
    return [len(event.photos) for event in diary.events(include_private=True)]


def test_an_occasion_is_one_event_across_pauses_but_not_across_hours(diary):
    for start, scene in [("12:00", "hall"), ("12:40", "hall"), ("13:50", "hall"), ("14:10", "bus"), ("17:00", "bus")]:
        paint_day(Path("card"), f"2024-03-01 {start}", scene)
    diary.add_photos("card")
    assert sizes(diary) == [24, 8, 8]


def test_a_stray_photo_joins_a_neighbour_and_a_lone_one_does_not(diary):
    paint(Path("card/stray.jpg"), "cat", "2024-03-01 12:06:00")
    paint(Path("card/lone.jpg"), "cooking", "2024-03-01 13:00:00")
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "bus"))
    assert sizes(diary) == [9, 1]


def test_a_bathroom_visit_inside_a_long_event_stays_hidden_with_the_frames_around_it(diary):
    paint_day(Path("card"), "2024-03-01 12:00", "hall", each=20)
    paint_day(Path("card"), "2024-03-01 12:10", "ceiling", "toilet", "toilet", "ceiling", each=2)
    paint(Path("card/door.jpg"), "cat", "2024-03-01 12:11:45")
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:14", "hall", each=20))
    [event] = diary.events()
    assert {photo.name[:4] for photo in event.photos} == {"hall"}
    assert sizes(diary) == [49]


def test_what_a_person_has_shaped_is_never_joined_or_cut_again(diary):
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "hall"))
    diary.split(diary.events()[0].photos[3].id)
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:30", "hall"))
    diary.retell()
    assert sizes(diary) == [3, 5, 8]
