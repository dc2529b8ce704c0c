import os
import uuid

import httpx
import pytest

from sayso.library.embedded import EmbeddedStore
from sayso.library.opensearch import OpenSearchStore


@pytest.fixture(scope="session")
def cluster():
    """A client of the OpenSearch that `make test-services` starts."""
    port = os.environ.get("SAYSO_OPENSEARCH_PORT", "9377")
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:
        try:
            client.get("/")
        except httpx.ConnectError:
            pytest.fail("These tests need a cluster: run `scripts/opensearch.sh start`.", pytrace=False)
        yield client


@pytest.fixture
def index(cluster):
    name = f"test-{uuid.uuid4().hex}"
    yield name
    cluster.delete(name)


@pytest.fixture
def in_cluster(cluster, index):
    return f"opensearch+http://127.0.0.1:{cluster.base_url.port}/{index}"


@pytest.fixture(params=["embedded", pytest.param("opensearch", marks=pytest.mark.services)])
def location(request, tmp_path):
    """Where a library can be made, once for each kind of store."""
    return tmp_path / "library" if request.param == "embedded" else request.getfixturevalue("in_cluster")


@pytest.fixture
def open_store(location):
    """Each call opens the same library afresh, as another process would."""
    opened = []

    def open_store(create=True):
        opened.append((OpenSearchStore if isinstance(location, str) else EmbeddedStore)(location, create=create))
        return opened[-1]

    yield open_store
    for store in opened:
        store.close()


@pytest.fixture
def store(open_store):
    return open_store()
