"""Judges each new photo on its own: is it blank, private, or worth remembering?"""

from functools import cache
from itertools import islice

from feature_extraction._kind import FeatureKind
from lifelog.diary._store.day_state import mark_changed
from lifelog.diary._store.features import kind_key, load_features
from lifelog.diary._store.library import Library
from lifelog.diary._store.privacy import hide_like_their_copies, keep_private
from lifelog.diary._store.records import days_of_photos, events_of_photos
from lifelog.models._manifest import read_manifest, starter_folder
from lifelog.models._scene_index import SceneIndex
from lifelog.models._things import ThingIndex

# Hiding an ordinary photo costs a click, and showing a private one costs far more.
_PRIVATE_ABOVE = 0.4
_PHOTOS_AT_ONCE = 2000


@cache
def scene_index() -> SceneIndex:
    return SceneIndex.load(starter_folder())


@cache
def thing_index() -> ThingIndex:
    return ThingIndex.load(starter_folder())


@cache
def scene_kind() -> FeatureKind:
    """The features that events, pictures and privacy are judged by, whichever model writes the captions."""
    return read_manifest(starter_folder()).features


def judge_new_photos(library: Library) -> None:
    index = scene_index()
    query = """SELECT id FROM photos INDEXED BY photos_to_judge CROSS JOIN features ON photo_id = id
               WHERE (blankness IS NULL OR newly_turned) AND kind = ?"""
    waiting = iter(library.column(query, kind_key(scene_kind())))
    while ids := list(islice(waiting, _PHOTOS_AT_ONCE)):
        shares = index.shares(load_features(library, scene_kind(), ids))
        judgements = shares @ index.blank, shares @ index.interest, shares @ index.private > _PRIVATE_ABOVE
        with library.transaction():
            keep_private(library, events_of_photos(library, ids))
            library.run_many(
                "UPDATE photos SET blankness = ?, interest = ?, seems_private = seems_private OR ?, newly_turned = 0 "
                "WHERE id = ?",
                zip(*(column.tolist() for column in judgements), ids, strict=True),
            )
            hide_like_their_copies(library, ids)
            mark_changed(library, days_of_photos(library, ids))
