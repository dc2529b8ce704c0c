"""Reports, written out for people and for programs."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TextIO, cast

from sayso.records import Failure, Report

Writer = Callable[[Iterable[Report | Failure], TextIO], None]

# Named rather than imported, so that a command loads only the one that it uses.
_WRITERS = {
    "json": "sayso.render.data:write_json",
    "jsonl": "sayso.render.data:write_json_lines",
    "csv": "sayso.render.spreadsheet:write_csv",
    "html": "sayso.render.html:write_html",
    "fever": "sayso.render.data:write_fever",
    "claimreview": "sayso.render.claimreview:write_claimreview",
}
FORMATS = ("text", *_WRITERS)


def writer(format: str) -> Writer:
    """For any format but text, which `terminal.Printer` writes finding by finding."""
    module, _, function = _WRITERS[format].partition(":")
    return cast(Writer, getattr(import_module(module), function))
