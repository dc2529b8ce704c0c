"""The tantivy index of passages' words."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur, Query

from sayso.library import words

_WRITER_MEMORY = 200_000_000
_SHORTEST_WORD_WITH_TYPO = 4


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("key", fast=True)
    builder.add_unsigned_field("file", indexed=True)
    builder.add_unsigned_field("document", indexed=True)
    builder.add_text_field("terms", tokenizer_name="terms", index_option="freq")
    builder.add_text_field("spellings", tokenizer_name="spellings", index_option="basic")
    builder.add_text_field("title", tokenizer_name="whitespace", index_option="freq")
    return builder.build()


_SCHEMA = _schema()


def open_index(folder: Path, *, create: bool = False) -> tantivy.Index:
    """Raises ValueError where the index is missing or damaged."""
    if create:
        folder.mkdir(parents=True, exist_ok=True)
    index = tantivy.Index(_SCHEMA, str(folder)) if create else tantivy.Index.open(str(folder))
    index.register_tokenizer("terms", words.analyzer(stemmed=True))
    index.register_tokenizer("spellings", words.analyzer(stemmed=False))
    index.config_reader(reload_policy="manual")
    return index


class WordWriter:
    def __init__(self, index: tantivy.Index) -> None:
        self._writer = index.writer(_WRITER_MEMORY, num_threads=1)

    def add(self, key: int, file: int, document: int, title_key: str, text: str) -> None:
        entry = tantivy.Document()
        entry.add_unsigned("key", key)
        entry.add_unsigned("file", file)
        entry.add_unsigned("document", document)
        entry.add_text("terms", text := words.composed(text))
        entry.add_text("spellings", text)
        if key == document:
            entry.add_text("title", title_key)
        self._writer.add_document(entry)

    def delete(self, files: Collection[int]) -> None:
        self._writer.delete_documents_by_query(Query.term_set_query(_SCHEMA, "file", list(files)))

    def commit(self) -> None:
        self._writer.commit()

    def close(self) -> None:
        """Whatever is not committed is dropped."""
        self._writer.wait_merging_threads()


class WordSearcher:
    """One state of the index, less the files that readers must not see."""

    def __init__(self, index: tantivy.Index, hidden_files: Collection[int]) -> None:
        self._searcher = index.searcher()
        self._hidden = Query.term_set_query(_SCHEMA, "file", list(hidden_files)) if hidden_files else None

    def search(self, terms: Mapping[str, float], limit: int, document: int | None) -> list[int]:
        query = Query.boolean_query([(Occur.Should, _term("terms", term, weight)) for term, weight in terms.items()])
        if document is not None:
            query = _all_of([query, Query.term_query(_SCHEMA, "document", document, "basic")])
        return self._keys(query, limit)

    def similar_titles(self, name: str, limit: int, typos: bool) -> list[int]:
        def word_query(word: str) -> Query:
            exact = _term("title", word)
            if not typos or len(word) < _SHORTEST_WORD_WITH_TYPO:
                return exact
            return exact.or_should_match(Query.fuzzy_term_query(_SCHEMA, "title", word))

        return self._keys(_all_of(map(word_query, name.split())), limit)

    def frequency(self, field: str, term: str) -> int:
        return self._searcher.doc_freq(field, term)

    def _keys(self, query: Query, limit: int) -> list[int]:
        if self._hidden:
            query = query.and_must_not_match(self._hidden)
        hits = self._searcher.search(query, limit, count=False).hits
        return cast(list[int], self._searcher.fast_field_values("key", [address for _, address in hits]))


def _term(field: str, term: str, weight: float = 1.0) -> Query:
    query = Query.term_query(_SCHEMA, field, term, "freq")
    return query if weight == 1.0 else Query.boost_query(query, weight)


def _all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])
