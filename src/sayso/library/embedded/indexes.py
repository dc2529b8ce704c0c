"""The derived indexes of one library, opened for reading or built again from the database."""

import shutil
import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.library.embedded import database as db
from sayso.library.embedded.word_index import WordSearcher, WordWriter, open_index
from sayso.library.passages import searchable, title_key

if TYPE_CHECKING:
    from sayso.library.embedded.vector_index import VectorSearcher

WORDS = "words"
VECTORS = "vectors"


class Indexes:
    """The indexes as the database's `index_state` describes them. Raises ValueError where one cannot be opened."""

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self.state: int = db.setting(connection, "index_state")
        hidden = db.column(connection, "SELECT id FROM files WHERE NOT live")
        self.words = WordSearcher(open_index(folder / WORDS), hidden)
        self.passage_count: int = db.scalar(connection, "SELECT coalesce(sum(passages), 0) FROM files WHERE live")
        self.vectors: VectorSearcher | None = None
        if name := db.setting(connection, "vector_index"):
            from sayso.library.embedded import vector_index

            self.vectors = vector_index.VectorSearcher(folder / VECTORS / name)


def advance(connection: sqlite3.Connection) -> None:
    """Tell readers to open the indexes again."""
    connection.execute("UPDATE settings SET value = value + 1 WHERE key = 'index_state'")


def rebuild(connection: sqlite3.Connection, folder: Path) -> None:
    """Needs the write lock. The word index appears under its name only once it is whole."""
    draft = folder / f"{WORDS}.new"
    shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(folder / WORDS, ignore_errors=True)
    writer = WordWriter(open_index(draft, create=True))
    live = "SELECT p.id, file, document, title, p.sentences FROM passages p JOIN files f ON f.id = file WHERE live"
    for key, file, document, title, packed in connection.execute(live):
        writer.add(key, file, document, title_key(title), searchable(title, db.unpack_sentences(packed)))
    writer.commit()
    writer.close()
    with db.transaction(connection):
        if db.setting(connection, "vector_index"):
            from sayso.library.embedded import vector_index

            embedded = db.column(connection, "SELECT id FROM files WHERE live AND embedded")
            name = vector_index.write_index(connection, folder / VECTORS, None, embedded, ())
            db.set_setting(connection, "vector_index", name)
        advance(connection)
    draft.rename(folder / WORDS)
