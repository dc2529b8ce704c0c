from math import log

import pytest
from baselines.shelves import notes, retrieve, store_of, titles
from library.stock import BADGER, HERON, OTTER, document, put

from sayso.baselines import drqa, tfidf
from sayso.baselines.ngrams import hashed_ngrams
from sayso.baselines.tfidf import TfidfIndex, write_index
from sayso.library.memory import MemorySnapshot
from sayso.systems import retriever_named

TEXTS = ["red fox, red fox, red", "fox red", "grey heron", "heron", "heron", "heron"]
DOCUMENTS = list(enumerate(TEXTS, 10))


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize("shard", [1, 25, 1000])
def test_scores_are_those_worked_out_by_hand_however_the_index_is_sharded(tmp_path, monkeypatch, shard):
    monkeypatch.setattr(tfidf, "SHARD_CHARACTERS", shard)
    write_index(tmp_path, DOCUMENTS)
    index = TfidfIndex(tmp_path)
    in_two, in_one = log(4.5 / 2.5), log(5.5 / 1.5)
    # The first text has "red" three times, "fox" twice and "red fox" twice; the second has the words but not the pair.
    first = log(2) * ((log(4) + log(3)) * in_two**2 + log(3) * in_one**2)
    second = log(2) * 2 * log(2) * in_two**2
    assert index.best("The RED fox!", 5) == [(10, pytest.approx(first)), (11, pytest.approx(second))]
    assert index.best("grey, grey", 5) == [(12, pytest.approx(log(3) * log(2) * in_one**2))]
    # In four texts of six, the idf would be negative.
    assert index.best("heron", 2) == [(12, 0), (13, 0)]


@pytest.mark.parametrize(
    ("text", "count"),
    [("red fox den", 5), ("king of Spain", 2), ("red, fox", 2), ("yeah it's «that»", 1), ("", 0), ("a \ud800", 1)],
)
def test_ngrams_with_a_stop_word_or_punctuation_are_left_out(text, count):
    buckets, _ = hashed_ngrams([text])
    assert len(set(buckets)) == count and all(buckets < 2**24)


def test_an_accent_is_the_same_however_it_is_stored():
    assert hashed_ngrams(["Pelé"])[0].tolist() == hashed_ngrams(["Pele\u0301"])[0].tolist()


def test_a_stopped_build_goes_on_after_its_last_whole_shard(tmp_path, monkeypatch):
    def stopping():
        yield from DOCUMENTS[:3]
        raise KeyboardInterrupt

    monkeypatch.setattr(tfidf, "SHARD_CHARACTERS", 1)
    write_index(tmp_path / "whole", DOCUMENTS)
    with pytest.raises(KeyboardInterrupt):
        write_index(tmp_path / "resumed", stopping())
    with (tmp_path / "resumed" / "postings").open("ab") as file:
        file.write(b"half a shard")
    write_index(tmp_path / "resumed", [*[(0, "is not read again")] * 3, *DOCUMENTS[3:]])
    for name in ("postings", "documents", "shards.jsonl"):
        assert (tmp_path / "resumed" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def test_five_documents_come_from_the_library_as_it_now_is(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(drqa, "_QUIET_BELOW", 100)
    retriever, store = retriever_named("drqa"), store_of(tmp_path / "library", *notes(600))
    with store.reading() as library:
        hits = retrieve(retriever, "a note on entry77", library)
        assert titles(retriever, "otters", library) == []
    assert (len(hits), hits[0].passage.title, hits[0].score) == (5, "Note 77", 1)
    assert len(caplog.messages) == 10 and caplog.messages[-1].endswith("90%")
    put(store, "animals", a=[OTTER])
    with store.reading() as library:
        assert titles(retriever, "otters", library) == ["Otter"]


def test_a_long_document_is_ranked_whole_and_read_in_part(tmp_path):
    almanac = document("Almanac", *(f"Day {n} brought {'hail' if n == 70 else 'rain'}." for n in range(400)))
    with store_of(tmp_path / "library", OTTER, almanac, HERON).reading() as library:
        hits = retrieve(retriever_named("drqa"), "hail", library)
    assert [hit.passage.sentences[0].number for hit in hits] == [0, 64]


@pytest.mark.parametrize(
    ("documents", "claim", "found"),
    [
        ([], "otters", []),
        ([OTTER], "otters", ["Otter"]),
        ([OTTER, HERON, BADGER], "it is!", []),
        ([document("It", "It is.")], "otters", []),
    ],
)
def test_the_smallest_libraries_and_claims(documents, claim, found):
    assert titles(retriever_named("drqa"), claim, MemorySnapshot(documents, "passages")) == found
