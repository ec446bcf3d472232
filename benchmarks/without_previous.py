"""Prints a library's JSON export as it would be if no draft saw the event before. Usage: without_previous.py LIBRARY"""

import sys
from pathlib import Path
from unittest.mock import patch

from typist import egoshots_diary

from lifelog.diary._captions.drafting import EventFeatures

if __name__ == "__main__":
    after = EventFeatures.after
    with (
        egoshots_diary(Path(sys.argv[1])) as diary,
        patch.object(EventFeatures, "after", lambda own, _: after(own, None)),
    ):
        diary.retell()
        sys.stdout.buffer.write(diary.export("json", include_private=True))
