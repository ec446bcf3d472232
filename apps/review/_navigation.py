"""The app's pages."""

from collections.abc import Callable

import streamlit as st

from feature_extraction._errors import FAILURES, explain

from ._backend import Backend
from ._desk_page import show_desk
from ._import_page import show_import
from ._people_page import show_people
from ._person_page import show_person
from ._places_page import show_places
from ._review_page import show_review
from ._search_page import show_search
from ._settings_page import show_settings
from ._showing import say
from ._static import read_static
from ._wearer_page import show_wearers_view

_PAGES = {
    "review": ("Review", show_review),
    "remember": ("Remember", show_wearers_view),
    "search": ("Search", show_search),
    "people": ("People", show_people),
    "person": ("A person", show_person),
    "places": ("Places", show_places),
    "import": ("Add photos", show_import),
    "settings": ("Settings", show_settings),
    "translate": ("Translate", show_desk),
}
_FOR_THE_WEARER = ("remember", "person")


def _show_problems(backend: Backend) -> None:
    with st.container():  # So that their coming and going does not rebuild the boxes below.
        for problem in backend.diary.problems():
            say(problem, "warning")


def show_app(backend: Backend) -> None:
    def page(path: str, title: str, show: Callable[[Backend], None]) -> st.Page:
        def run() -> None:
            try:
                if path not in _FOR_THE_WEARER:  # The wearer could do nothing about them but worry.
                    _show_problems(backend)
                show(backend)
            except FAILURES as error:
                say(explain(error), "warning")

        return st.Page(run, title=title, url_path=path, default=path == "review")

    st.set_page_config(page_title="Lifelog", layout="wide")
    st.html(f"<style>{read_static('app.css')}</style>")
    pages = st.session_state["pages"] = {path: page(path, *entry) for path, entry in _PAGES.items()}
    current = st.navigation(list(pages.values()), position="hidden")
    # Our own row of links, since Streamlit folds its own away on a tablet. The wearer's view has none to stray into.
    if current.url_path not in _FOR_THE_WEARER:
        with st.container(horizontal=True, key="links", gap="small"):
            for link in (link for path, link in pages.items() if path != "person"):
                st.page_link(link)
    current.run()
