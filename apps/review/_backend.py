"""What all of the app's tabs share: the diary, the Translate page's document, any import, and the latest book."""

from lifelog.diary._app_diary import AppDiary
from lifelog.research._desk import Desk

from ._book_job import BookJob
from ._import_job import ImportJob


class Backend:
    def __init__(self, diary: AppDiary) -> None:
        self.diary = diary
        self.desk = Desk(diary.folder / "desk")
        self.import_job: ImportJob | None = None
        self.book_job: BookJob | None = None
