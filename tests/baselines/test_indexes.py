import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from baselines.shelves import notes, store_of
from library.stock import HERON, OTTER, put

from sayso.baselines import indexes
from sayso.baselines.indexes import index_folder
from sayso.library.memory import MemorySnapshot


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(indexes, "FEW_PASSAGES", 2)
    return tmp_path / "cache"


@pytest.fixture
def store(tmp_path):
    return store_of(tmp_path / "library", *notes(3))


class Builder:
    def __init__(self):
        self.runs = 0

    def __call__(self, folder):
        self.runs += 1
        (folder / "index").write_text(str(self.runs))


def folder_of(store, build, kind="words", identity=1):
    with store.reading() as library:
        return index_folder(kind, library, identity, build)


def test_an_index_is_built_once_for_each_kind_identity_and_state(store):
    build = Builder()
    with ThreadPoolExecutor(4) as pool:
        (first,) = set(pool.map(lambda _: folder_of(store, build), range(4)))
    others = [folder_of(store, build, kind="vectors"), folder_of(store, build, identity={"model": "b"})]
    put(store, "more", a=[OTTER])
    folders = [first, *others, folder_of(store, build)]
    assert [(folder / "index").read_text() for folder in folders] == ["1", "2", "3", "4"]


def test_a_build_that_was_stopped_finds_its_shards_again(store):
    def stopped(folder):
        (folder / "shard").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        folder_of(store, stopped)
    assert {path.name for path in folder_of(store, Builder()).iterdir()} == {"shard", "index"}


def test_passing_and_tiny_libraries_leave_nothing_in_the_cache(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(indexes, "_temporary", type(indexes._temporary)())
    monkeypatch.setattr(indexes, "_KEPT_TEMPORARY", 1)
    build, library = Builder(), MemorySnapshot(notes(5), "passages")
    first = index_folder("words", library, 1, build)
    assert (index_folder("words", library, 1, build), build.runs) == (first, 1)
    assert (folder_of(store_of(tmp_path / "tiny", OTTER, HERON), build) / "index").read_text() == "2"
    assert not first.exists() and not cache.exists()


def test_the_indexes_of_earlier_states_age_out_but_not_that_of_a_larger_library(store, tmp_path):
    folders = [folder_of(store_of(tmp_path / "large", *notes(100)), Builder())]
    for n in range(indexes.KEPT_REVISIONS + 1):
        os.utime(folders[-1], (n, n))
        put(store, f"source {n}", a=[OTTER])
        folders.append(folder_of(store, Builder()))
    assert [folder.exists() for folder in folders] == [True, False, *[True] * indexes.KEPT_REVISIONS]
