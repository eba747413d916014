"""Keeps text from turning into a formula, a date or another number when a spreadsheet opens a CSV file."""

import re

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CONVERTED = re.compile(
    rf"""\s*(
        [=+\-@']                                  # a formula, or the apostrophe that guards one
        | (?!(0|[1-9]\d{{0,10}})$) [.,($€£]?\d    # 1/2, 3-4, 007, 5%, 1e3; a plain whole number survives
        | ({_MONTHS})[a-z]*[ ./\-]?\d             # Mar 1, SEPT2
        | (true|false)$
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would not keep it as it is."""
    return f"'{text}" if _CONVERTED.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _CONVERTED.match(text[1:]) else text
