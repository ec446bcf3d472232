"""The document that is corrected in the app's Translate page."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
from staging import paint

from feature_extraction._errors import InputError
from lifelog.research._desk import Desk
from lifelog.research._document import Work


def test_the_work_outlives_the_app_and_is_saved_as_text_tmx_and_a_log(translator):
    desk = Desk(Path("desk"))
    desk.begin([("a.txt", b"Veo una casa roja. Quiero una mesa nueva.\r\n\r\nAdios\r\n")], str(translator), None, True)
    name = desk.document.id
    assert [desk.draft(name, at) for at in (0, 1)] == ["I see a red house.", "I want a new table."]
    desk.keep(name, 0, "=1", Work(seconds=1, keystrokes=2))
    desk.keep(name, 0, "=1 <b> & \x01", Work(seconds=2, keystrokes=3, mouse_actions=1), is_final=True)
    desk.keep(name, 1, "I wa", Work())
    document = Desk(Path("desk")).document
    assert document.pieces[1].typed == "I wa"
    assert document.as_text().decode() == "=1 <b> & \x01 Quiero una mesa nueva.\n\nAdios\n"
    assert [own.text for own in ElementTree.fromstring(document.as_tmx()).iter("seg")] == [
        "Veo una casa roja.",
        "=1 <b> & ",
    ]
    row, _ = csv.DictReader(io.StringIO(document.as_log().decode("utf-8-sig")))
    assert (row["final"][:3], row["seconds"], row["keystrokes"], row["mouse_actions"]) == ("'=1", "3.0", "5", "1")


def test_photos_are_captioned_and_closing_erases_them(painted):
    desk, photo = Desk(Path("desk")), paint(Path("a.jpg"), "beach").read_bytes()
    with pytest.raises(InputError, match=r"^cut\.jpg: "):
        desk.begin([("sea.jpg", photo), ("cut.jpg", photo[:50])], "starter", None, True)
    assert not Path("desk").exists()
    desk.begin([("../sea.jpg", photo)], "starter", None, True)
    name = desk.document.id
    assert "beach" in desk.draft(name, 0)
    desk.clear()
    assert not Path("desk").exists() and not Path("sea.jpg").exists()
    with pytest.raises(InputError, match="has been closed"):
        desk.keep(name, 0, "Late.", Work())


@pytest.mark.parametrize(("stored", "cause"), [('{"version": 2}', "newer Lifelog"), ("[]", "is damaged")])
def test_a_document_that_cannot_be_read_is_left_as_it_is(stored, cause):
    Path("document.json").write_text(stored)
    with pytest.raises(InputError, match=cause):
        Desk(Path()).begin([("a.txt", b"Hola")], "model", None, True)
    assert Path("document.json").read_text() == stored
