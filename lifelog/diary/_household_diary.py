"""The diary as the app needs it to look after imports, the nightly run and the backup."""

from lifelog.diary._diary import Diary


class HouseholdDiary(Diary):
    """Adds what only the app uses. None of it is public."""
