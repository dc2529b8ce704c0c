"""The `Library`: sources go in, snapshots come out."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from sayso.contents import Alias, Document, Observation, Skipped
from sayso.errors import InputError
from sayso.folders import default_library
from sayso.library.embedded import EmbeddedStore
from sayso.library.store import Snapshot, Source, Store, Writer
from sayso.library.words import name_key
from sayso.sources.origin import Origin, ReadOptions, SourceFile

EMBED_UP_TO = 20_000
"""Sentences of a source that are embedded without being asked: a few minutes' work on two cores."""
_NOTICES_PER_FILE = 20

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done, and how much there is."""

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Added:
    """What `Library.add` did with one source."""

    source: Source
    unchanged: int = 0
    """Files that did not need reading again."""
    notices: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    """Why some files of a folder could not be read. The others were added."""


class Library:
    """A folder of checked-against material, made if it does not exist.

    >>> library = Library("newsroom")
    >>> library.add("reports/", "population.csv")
    """

    def __init__(self, location: StrPath | None = None, *, create: bool = True) -> None:
        self.location = os.fspath(location or os.environ.get("SAYSO_LIBRARY") or default_library())
        self._store: Store = EmbeddedStore(Path(self.location).expanduser().absolute(), create=create)

    @classmethod
    def temporary(cls) -> Self:
        """An empty library that is deleted once nothing refers to it."""
        folder = tempfile.mkdtemp(prefix="sayso-")
        library = cls(folder)
        weakref.finalize(library, _discard, library._store, folder)
        return library

    def add(
        self, *paths: StrPath, embed: bool | None = None, progress: Progress | None = None, **options: Any
    ) -> list[Added]:
        """Add files, folders or services, each replacing its earlier self.

        `embed` says whether sentences can also be found by meaning; by default they can in small sources.
        The other keywords settle how tables are read: name, entity, time, header_row, sheet, decimal, scale.
        """
        from sayso.sources import locate

        origins = [locate(path, ReadOptions(**options)) for path in paths]
        return [self.add_origin(origin, embed=embed, progress=progress) for origin in origins]

    def add_origin(self, origin: Origin, *, embed: bool | None = None, progress: Progress | None = None) -> Added:
        adding = _Adding(origin, progress or (lambda *_: None), [skipped.message for skipped in origin.skipped])
        with self._store.writing(origin.path, origin.name) as writer:
            adding.read(writer)
            adding.embed(writer, embed)
            adding.progress(f"Indexing {origin.name}", 0, 0)
        source = next(source for source in self.sources() if source.path == origin.path)
        return Added(source, adding.unchanged, tuple(adding.notices), tuple(adding.failures))

    def sources(self) -> list[Source]:
        return self._store.sources()

    def remove(self, source: StrPath) -> Source:
        """Take a source out, given its name or its path. The files themselves are not touched."""
        wanted, sources = os.fspath(source), self.sources()
        found = [s for s in sources if wanted in (s.name, s.path)]
        found = found or [s for s in sources if Path(s.path).resolve() == Path(wanted).expanduser().resolve()]
        if not found:
            raise InputError(f"The library has no source called {wanted!r}. `sayso sources` lists them.")
        if len(found) > 1:
            raise InputError(f"Several sources are called {wanted!r}. Give one of: {', '.join(s.path for s in found)}")
        self._store.remove(found[0].path)
        return found[0]

    def alias(self, name: str, target: str | None) -> None:
        """Let `name` stand for a table's entity or a document's title; with None, forget it."""
        if not name_key(name):
            raise InputError(f"The alias {name!r} has no letter or digit. Give a name that people would write.")
        with self.reading() as snapshot:
            if target is None and all(name_key(alias.name) != name_key(name) for alias in snapshot.aliases()):
                raise InputError(f"The library has no alias {name!r}. `sayso alias` lists them.")
            target = None if target is None else _spelling_of(target, snapshot)
        self._store.set_alias(name, target)

    def aliases(self) -> dict[str, str]:
        with self.reading() as snapshot:
            return dict(snapshot.aliases())

    def reading(self) -> AbstractContextManager[Snapshot]:
        """The library as it stands now, for as long as the block lasts. Stages read through this."""
        return self._store.reading()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({self.location!r})"


def _discard(store: Store, folder: str) -> None:
    store.close()
    shutil.rmtree(folder, ignore_errors=True)


def _spelling_of(target: str, snapshot: Snapshot) -> str:
    from sayso.library.passages import title_key

    known = [entity.name for entity in snapshot.entities()] + [t.title for t in snapshot.titled([title_key(target)])]
    for name in known:
        if name_key(name) == name_key(target):
            return name
    raise InputError(f"No entity or document in the library is called {target!r}. Spell it as its source does.")


@dataclass
class _Adding:
    """The state of one source's way into the library."""

    origin: Origin
    progress: Progress
    notices: list[str]
    failures: list[str] = field(default_factory=list)
    unchanged: int = 0
    done: int = 0

    def read(self, writer: Writer) -> None:
        total = sum(file.size for file in self.origin.files)

        def advance(amount: int) -> None:
            self.done += amount
            self.progress(f"Reading {self.origin.name}", min(self.done, total), total)

        for file in self.origin.files:
            end = self.done + file.size
            try:
                if (fingerprint := file.fingerprint()) == writer.fingerprints.get(file.name):
                    writer.keep(file.name)
                    self.unchanged += 1
                else:
                    writer.put(file.name, fingerprint, self._contents(file, advance))
            except InputError as error:
                self._fail(file, error, writer)
            advance(end - self.done)
        if self.failures and len(self.failures) == len(self.origin.files):
            raise InputError(f"No file of {self.origin.name} could be read. {self.failures[0]}")

    def _fail(self, file: SourceFile, error: InputError, writer: Writer) -> None:
        if not file.name:
            raise error
        if file.name in writer.fingerprints:
            writer.keep(file.name)
        self.failures.append(
            f"{error} Its earlier contents are kept." if file.name in writer.fingerprints else str(error)
        )

    def _contents(self, file: SourceFile, advance: Callable[[int], None]) -> Iterator[Document | Alias | Observation]:
        skipped = 0
        for item in file.read(advance):
            if not isinstance(item, Skipped):
                yield item
            elif (skipped := skipped + 1) <= _NOTICES_PER_FILE:
                self.notices.append(item.message)
        if skipped > _NOTICES_PER_FILE:
            self.notices.append(f"{file.name or self.origin.name}: and {skipped - _NOTICES_PER_FILE:,} more notices.")

    def embed(self, writer: Writer, wanted: bool | None) -> None:
        total = writer.unembedded()
        if not total or wanted is False:
            return
        if wanted is None and total > EMBED_UP_TO:
            self.notices.append(
                f"{self.origin.name} has over {EMBED_UP_TO:,} new sentences, so it is searched by words and titles. "
                "Add it with --embed to search by meaning as well."
            )
            return
        from sayso.runtime import embedder

        done = 0
        for count in writer.embed(embedder()):
            done += count
            self.progress(f"Embedding {self.origin.name}", done, total)
