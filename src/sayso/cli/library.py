"""`sayso add`, `sources`, `remove` and `alias`."""

import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sayso.cli import options
from sayso.cli.console import complain, notify, progress
from sayso.errors import InputError
from sayso.folders import default_library
from sayso.render.safe import printable

if TYPE_CHECKING:
    from sayso.library.library import Library
    from sayso.library.store import Source

_QUIET_BELOW = 2_000_000
"""Bytes of a source that are read too quickly for lines of progress to be of use in a log."""


def add(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, worldbank or worldbank:CODES.")
    ],
    library: options.LibraryOption = None,
    name: options.NameOption = None,
    entity: options.EntityOption = None,
    time: options.TimeOption = None,
    header_row: options.HeaderRowOption = None,
    sheet: options.SheetOption = None,
    decimal: options.DecimalOption = None,
    scale: options.ScaleOption = None,
    embed: Annotated[
        bool | None,
        typer.Option("--embed/--no-embed", help="Also search by meaning. Default: for up to 20,000 sentences."),
    ] = None,
) -> None:
    """Add documents and tables to the library. Adding a source again replaces it."""
    from sayso.library.library import Library
    from sayso.sources import locate
    from sayso.sources.origin import ReadOptions

    reading = ReadOptions(
        name=name, entity=entity, time=time, header_row=header_row, sheet=sheet, decimal=decimal, scale=scale
    )
    origins = [locate(path, reading) for path in paths]
    failures: list[str] = []
    with Library(library) as target:
        for origin in origins:
            try:
                with progress(quiet_below=_QUIET_BELOW) as advance:
                    added = target.add_origin(origin, embed=embed, progress=advance)
            except InputError as error:
                failures.append(str(error))
                continue
            for notice in added.notices:
                notify(notice)
            failures += added.failures
            unchanged = f" ({_counted(added.unchanged, 'file')} unchanged)" if added.unchanged else ""
            print(printable(f"Added {added.source.name}: {_contents(added.source)}{unchanged}"))
    for failure in failures:
        complain(failure)
    raise typer.Exit(InputError.exit_status if failures else 0)


def sources(
    library: options.LibraryOption = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to print them.")] = "text",
) -> None:
    """List what the library holds."""
    from sayso.render.data import to_json

    has_library = library or os.environ.get("SAYSO_LIBRARY") or default_library().exists()
    found = _existing(library).sources() if has_library else []
    if format == "json":
        print(to_json([asdict(source) for source in found], indent=2))
    elif not found:
        notify("The library is empty. Add files or folders with `sayso add PATH`.")
    else:
        rows = [(printable(s.name), _contents(s), s.added[:10], printable(s.path)) for s in found]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def remove(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="Its name or path, as `sayso sources` lists it.")],
    library: options.LibraryOption = None,
) -> None:
    """Take a source out of the library. Its files are not touched."""
    removed = _existing(library).remove(source)
    print(printable(f"Removed {removed.name}: {_contents(removed)}"))


def alias(
    name: Annotated[str | None, typer.Argument(help="What people say.")] = None,
    target: Annotated[str | None, typer.Argument(help="A table's entity or a document's title.")] = None,
    forget: Annotated[bool, typer.Option("--remove", help="Forget the alias NAME.")] = False,
    library: options.LibraryOption = None,
) -> None:
    """Give an entity or a document another name. With no arguments, list such names."""
    if name is None and not forget:
        for known, meaning in _existing(library).aliases().items():
            print(printable(f"{known} = {meaning}"))
    elif name is None or forget == (target is not None):
        raise InputError("Write `sayso alias NAME TARGET` to add an alias, or `sayso alias NAME --remove` to drop it.")
    else:
        _existing(library).alias(name, target)
        print(printable(f"Removed the alias {name}" if forget else f"{name} = {target}"))


def _existing(location: str | None) -> "Library":
    from sayso.library.library import Library

    return Library(location, create=False)


def _contents(source: "Source") -> str:
    counts = {"document": source.documents, "sentence": source.sentences, "value": source.values}
    return ", ".join(_counted(count, noun) for noun, count in counts.items() if count) or "nothing"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
