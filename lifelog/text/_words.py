"""Raw text as words, with each punctuation mark one of its own."""

import re

WORD = re.compile(r"\w+(?:['\u2019-]\w+)*|\S")


def words_of(text: str) -> list[str]:
    return WORD.findall(text)
