"""Text that stays text in a spreadsheet."""

import re

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def as_cell(text: str) -> str:
    """A spreadsheet would run these as formulas."""
    return f"'{text}" if _FORMULA.match(text) else text
