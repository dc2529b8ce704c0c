"""Opening a library folder, and handing out its snapshots and writers."""

import logging
import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sayso.errors import LibraryError
from sayso.library.embedded import database as db
from sayso.library.embedded import indexes
from sayso.library.embedded.indexes import Indexes
from sayso.library.embedded.snapshot import EmbeddedSnapshot
from sayso.library.embedded.word_index import open_index
from sayso.library.embedded.writer import EmbeddedWriter, sweep
from sayso.library.store import Source
from sayso.library.words import name_key

LOCK_NAME = "write.lock"
_PATIENCE_SECONDS = 600

log = logging.getLogger(__name__)


class EmbeddedStore:
    def __init__(self, folder: Path, *, create: bool) -> None:
        self._folder = folder
        self._idle: list[sqlite3.Connection] = []
        self._indexes: Indexes | None = None
        self._guard = threading.Lock()
        with self._explained():
            if not (folder / db.FILE_NAME).is_file():
                self._prepare_folder(create)
            with closing(db.connect(folder)) as connection:
                if db.format_version(connection, folder) < len(db.MIGRATIONS):
                    with self._locked():
                        db.migrate(connection, folder)
                        open_index(folder / indexes.WORDS, create=True)

    @contextmanager
    def reading(self) -> Iterator[EmbeddedSnapshot]:
        with self._connection() as connection:
            yield EmbeddedSnapshot(connection, self._begin(connection))

    @contextmanager
    def writing(self, path: str, name: str | None) -> Iterator[EmbeddedWriter]:
        with self._connection() as connection, self._locked():
            self._repair(connection)
            sweep(connection, self._folder)
            with closing(EmbeddedWriter(connection, self._folder, path)) as writer:
                yield writer
                writer.publish(name)
            sweep(connection, self._folder)

    def sources(self) -> list[Source]:
        with self._connection() as connection:
            rows = connection.execute(
                """SELECT s.name, path, count(f.id), total(documents), total(sentences), total(observations),
                total(sentences * embedded) = total(sentences) AND total(sentences) > 0, added
                FROM sources s LEFT JOIN files f ON f.source = path AND live GROUP BY path ORDER BY s.name, path"""
            )
            return [
                Source(name, path, files, int(documents), int(sentences), int(values), bool(embedded), added)
                for name, path, files, documents, sentences, values, embedded, added in rows
            ]

    def remove(self, path: str) -> None:
        with self.writing(path, None):
            pass

    def set_alias(self, name: str, target: str | None) -> None:
        with self._connection() as connection, self._locked(), db.transaction(connection):
            connection.execute("DELETE FROM aliases WHERE key = ?", [name_key(name)])
            if target is not None:
                connection.execute("INSERT INTO aliases VALUES (?, ?, ?)", (name_key(name), name, target))
            db.set_setting(connection, "revision", uuid.uuid4().hex)

    def close(self) -> None:
        with self._guard:
            while self._idle:
                self._idle.pop().close()
            self._indexes = None

    def _prepare_folder(self, create: bool) -> None:
        folder = self._folder
        if not create and not folder.exists():
            raise LibraryError(f"There is no library at {folder}. Make it with `sayso add PATH --library {folder}`.")
        is_vacant = not folder.exists() or (folder.is_dir() and all(p.name == LOCK_NAME for p in folder.iterdir()))
        if not (create and is_vacant) and not (folder / db.FILE_NAME).is_file():
            raise LibraryError(
                f"{folder} is not a sayso library. Name a folder that `sayso add` made, or give `add` a new one; "
                "to check against files as they are, use --against."
            )
        folder.mkdir(parents=True, exist_ok=True)

    def _begin(self, connection: sqlite3.Connection) -> Indexes:
        """Start a read transaction, and find the indexes that belong to what it sees."""
        while True:
            connection.execute("BEGIN")
            if (known := self._indexes) and known.state == db.setting(connection, "index_state"):
                return known
            opened = self._try_indexes(connection)
            connection.rollback()
            # The next round takes them only if no writer has moved on meanwhile.
            self._indexes = opened
            if opened is None:
                with self._locked():
                    self._repair(connection)

    def _try_indexes(self, connection: sqlite3.Connection) -> Indexes | None:
        try:
            return Indexes(connection, self._folder)
        except (ValueError, RuntimeError):
            return None

    def _repair(self, connection: sqlite3.Connection) -> None:
        if self._try_indexes(connection) is None:
            log.warning("The search index of %s is missing or damaged; building it again.", self._folder)
            indexes.rebuild(connection, self._folder)
            Indexes(connection, self._folder)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            with self._guard:
                connection = self._idle.pop() if self._idle else db.connect(self._folder)
            try:
                yield connection
            finally:
                connection.rollback()
                with self._guard:
                    self._idle.append(connection)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        lock = FileLock(self._folder / LOCK_NAME)
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            log.warning("Another command is writing to %s; waiting for it to finish.", self._folder)
            try:
                lock.acquire(timeout=_PATIENCE_SECONDS)
            except Timeout:
                raise LibraryError(f"Another command is still writing to {self._folder}. Try again later.") from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, PermissionError, NotADirectoryError) as error:
            raise LibraryError(
                f"The library {self._folder} cannot be used: {error}. Check the folder, its permissions and free space."
            ) from error
