"""The diary as the app needs it for clips and spoken notes."""

from lifelog.diary._diary import Diary


class RecordingsDiary(Diary):
    """Adds what only the app uses. None of it is public."""
