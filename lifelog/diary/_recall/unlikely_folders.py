"""Tells a folder that is plainly not a camera's, before all that is in it is read into the diary."""

import os
import re
from pathlib import Path

import platformdirs

from feature_extraction._messages import tr

_ON_A_CARD = re.compile(r"DCIM|DATA|PRIVATE|\d{4}", re.IGNORECASE)  # The last is a Narrative Clip's year.


def why_unlikely(folder: Path) -> str | None:
    """Says what the folder is, if it is of a kind that holds all sorts of pictures."""
    folder, home = folder.resolve(), Path.home().resolve()
    if folder == home:
        return tr("your home folder")
    is_disk = os.path.ismount(folder) and not any(_ON_A_CARD.fullmatch(own.name) for own in folder.iterdir())
    if is_disk or folder == folder.parent:
        return tr("a whole disk")
    if home.is_relative_to(folder):
        return tr("a folder that holds your whole home folder")
    general = platformdirs.user_desktop_path(), platformdirs.user_documents_path(), platformdirs.user_downloads_path()
    return tr("your {name} folder", name=folder.name) if folder in [own.resolve() for own in general] else None
