"""Puts messages into the language of whoever reads them. That is English, unless the app has chosen another.

A message is a whole sentence or label, written out in the call so that Babel can find it (docs/languages.md). Its
values go in by name, after it has been translated, so that users' text is never looked up or read as a template.
"""

import gettext
from collections.abc import Callable


class Catalogue:
    """Gives messages as they are written in the source."""

    _translations = gettext.NullTranslations()

    def tr(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def trn(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Chooses the form that goes with `count`, which the message can use as {count}."""
        return self._translations.ngettext(one, many, count).format(count=self.number(count), **values)

    def number(self, value: int) -> str:
        return f"{value:,}"


_chosen: Callable[[], Catalogue] = Catalogue


def choose_catalogue(chosen: Callable[[], Catalogue]) -> None:
    """From now on, every thread of this process asks `chosen` for the language of each message."""
    global _chosen
    _chosen = chosen


def catalogue() -> Catalogue:
    return _chosen()


def tr(message: str, /, **values: object) -> str:
    return _chosen().tr(message, **values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return _chosen().trn(one, many, count, **values)


def marked(message: str) -> str:
    """Marks a constant for the catalogues. Give it to `tr` when it is shown."""
    return message
