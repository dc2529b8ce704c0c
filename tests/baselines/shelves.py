"""Small libraries for the tests of retrievers."""

from library.stock import document, put

from sayso.library.embedded import EmbeddedStore
from sayso.records import Claim


def store_of(folder, *contents):
    store = EmbeddedStore(folder, create=True)
    put(store, "wiki", pages=contents)
    return store


def notes(count):
    return [document(f"Note {n}", f"Entry{n} is here.") for n in range(count)]


def retrieve(retriever, text, library):
    return retriever.retrieve(Claim(text, (0, len(text))), library)


def titles(retriever, text, library):
    return [hit.passage.title for hit in retrieve(retriever, text, library)]
