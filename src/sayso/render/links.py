"""Which addresses a report may link to."""

import re


def is_web_address(url: str | None) -> bool:
    """A document may give any string as its address, such as one that runs a script."""
    return bool(url and re.fullmatch(r"https?://\S+", url, re.IGNORECASE))
