"""Keeping other people's text from driving the terminal."""

import re

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Escape sequences, and the marks that reverse the direction of what follows.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line with no control character."""
    return _CONTROLS.sub("\ufffd", _BREAKS.sub(" ", text))
