"""The store in a folder. SQLite holds the truth; the word and vector indexes are derived from it."""

from sayso.library.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]
