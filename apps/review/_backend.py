"""What all of the app's tabs share: the diary, the Translate page's document, any import or book, and the phones."""

from lifelog.diary._app_diary import AppDiary
from lifelog.research._desk import Desk

from ._app_language import AppLanguage
from ._arrivals import Arrivals
from ._book_job import BookJob
from ._home_listener import HomeListener
from ._import_job import ImportJob
from ._pairing import Pairing


class Backend:
    def __init__(self, diary: AppDiary) -> None:
        self.diary = diary
        self.language = AppLanguage(diary)
        self.desk = Desk(diary.folder / "desk")
        self.import_job: ImportJob | None = None
        self.book_job: BookJob | None = None
        self.pairing = Pairing(diary)
        self.listener = HomeListener(diary.folder / "certificates", self.pairing.needs_network)
        self.arrivals = Arrivals(diary, self)
