"""The derived indexes of one library, opened for reading or built again from the database."""

import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.library.embedded import database as db
from sayso.library.embedded.faults import DamagedIndex, WriteFault, raising
from sayso.library.embedded.word_index import WordSearcher, WordWriter
from sayso.library.passages import searchable, title_key, unpack_sentences

if TYPE_CHECKING:
    from sayso.library.embedded.vector_index import VectorSearcher

WORDS = "words"
VECTORS = "vectors"

log = logging.getLogger(__name__)


class Indexes:
    """The indexes that belong to what a connection sees. Raises DamagedIndex where they are not as they should be."""

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self.state = state(connection)
        self.words = _words(connection, folder, thorough=False)
        self.vectors = _vectors(connection, folder, thorough=False)
        self.passage_count = self.words.passage_count


def state(connection: sqlite3.Connection) -> list[object]:
    """Indexes that were opened under one state serve for as long as it lasts."""
    return db.column(connection, "SELECT value FROM settings WHERE key IN ('index_state', 'revision') ORDER BY key")


def advance(connection: sqlite3.Connection) -> None:
    """Tell readers to open the indexes again."""
    connection.execute("UPDATE settings SET value = value + 1 WHERE key = 'index_state'")


def repair(connection: sqlite3.Connection, folder: Path) -> None:
    """Needs the write lock. Verifies every byte of the indexes, and builds again those that fail."""
    for kind, verify, rebuild in (("word", _words, _rebuild_words), ("vector", _vectors, _rebuild_vectors)):
        try:
            verify(connection, folder, thorough=True)
        except DamagedIndex:
            if _passage_count(connection):
                log.warning("The %s index of %s is missing, damaged or out of date; building it again.", kind, folder)
            rebuild(connection, folder)
            advance(connection)
            verify(connection, folder, thorough=False)


def _words(connection: sqlite3.Connection, folder: Path, *, thorough: bool) -> WordSearcher:
    words = WordSearcher(
        folder / WORDS, db.column(connection, "SELECT id FROM files WHERE NOT live"), thorough=thorough
    )
    newest = db.scalar(connection, "SELECT max(id) FROM files WHERE live AND passages")
    if words.passage_count != _passage_count(connection) or (newest and not words.has_file(newest)):
        raise DamagedIndex(f"{folder / WORDS} belongs to another state of the library")
    return words


def _vectors(connection: sqlite3.Connection, folder: Path, *, thorough: bool) -> "VectorSearcher | None":
    if not (name := db.setting(connection, "vector_index")):
        return None
    from sayso.library.embedded.vector_index import VectorSearcher

    return VectorSearcher(folder / VECTORS / name, thorough=thorough)


def _passage_count(connection: sqlite3.Connection) -> int:
    return int(db.scalar(connection, "SELECT total(passages) FROM files WHERE live"))


def _rebuild_words(connection: sqlite3.Connection, folder: Path) -> None:
    """The index appears under its name only once it is whole."""
    draft = folder / f"{WORDS}.new"
    shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(folder / WORDS, ignore_errors=True)
    live = "SELECT p.id, file, document, title, p.sentences FROM passages p JOIN files f ON f.id = file WHERE live"
    with closing(WordWriter(draft)) as writer:
        for key, file, document, title, packed in connection.execute(live):
            writer.add(key, file, document, title_key(title), searchable(title, unpack_sentences(packed)))
        writer.commit()
    with raising(WriteFault):
        draft.rename(folder / WORDS)


def _rebuild_vectors(connection: sqlite3.Connection, folder: Path) -> None:
    from sayso.library.embedded.vector_index import write_index

    embedded = db.column(connection, "SELECT id FROM files WHERE live AND embedded")
    db.set_setting(connection, "vector_index", write_index(connection, folder / VECTORS, None, embedded, ()))
