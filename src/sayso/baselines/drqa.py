"""The document retriever of DrQA (Chen et al. 2017): TF-IDF over hashed unigrams and bigrams."""

import logging
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sayso.baselines.indexes import index_folder
from sayso.baselines.pages import passages_to_read
from sayso.baselines.tfidf import FORMAT, TfidfIndex, write_index
from sayso.library.store import Passage, Snapshot
from sayso.records import Claim
from sayso.stages import Hit

DOCUMENTS = 5
_QUIET_BELOW = 20_000
"""Passages. Fewer are indexed before anyone wonders."""
_NOTICES = 10

log = logging.getLogger(__name__)


class DrqaRetriever:
    """The first claim on each state of a library builds an index, which the cache keeps."""

    def retrieve(self, claim: Claim, library: Snapshot) -> list[Hit]:
        """A score is a share of the best one: DrQA's own run to hundreds, and would outweigh a selector's."""
        folder = index_folder("drqa", library, FORMAT, lambda draft: _build(draft, library))
        best = TfidfIndex(folder).best(claim.text, DOCUMENTS)
        return [
            Hit(passage, score / (best[0][1] or 1))
            for document, score in best
            for passage in passages_to_read(document, claim.text, library)
        ]


def _build(folder: Path, library: Snapshot) -> None:
    pages = (list(passages) for _, passages in groupby(_announced(library), lambda passage: passage.document))
    write_index(folder, ((page[0].document, _text(page)) for page in pages))


def _text(page: list[Passage]) -> str:
    """The full stops keep a bigram from spanning the title and the text, or two sentences."""
    return " . ".join([page[0].title, *(sentence.text for passage in page for sentence in passage.sentences)])


def _announced(library: Snapshot) -> Iterator[Passage]:
    total = library.passage_count
    for done, passage in enumerate(library.every_passage()):
        if total >= _QUIET_BELOW and done % -(-total // _NOTICES) == 0:
            log.warning("Building DrQA's index of the library: %d%%", 100 * done // total)
        yield passage
