"""Single records that change only if nobody else has changed them meanwhile: the catalog and the lease."""

from typing import NamedTuple

from sayso.library.opensearch.cluster import Cluster, Json


class Version(NamedTuple):
    if_seq_no: int
    if_primary_term: int


class Stored(NamedTuple):
    version: Version
    content: Json


def fetch(cluster: Cluster, name: str, only: str | None = None) -> Stored | None:
    """The record as it is this very moment, or `only` one field of it."""
    fields = {"_source_includes": only} if only else {}
    reply = cluster.request("GET", f"{cluster.index}/_doc/{name}", None, expect=[404], **fields)
    if "found" not in reply.body:
        raise cluster.refusal(*reply)
    return Stored(_version(reply.body), reply.body["_source"]) if reply.body["found"] else None


def swap(cluster: Cluster, name: str, expected: Version | None, content: Json) -> Version | None:
    """The new version, or None where the record is not at the expected one. `content` must be unlike anyone else's."""
    condition = expected._asdict() if expected else {"op_type": "create"}
    reply = cluster.request("PUT", f"{cluster.index}/_doc/{name}", content, expect=[409], **condition)
    if reply.status != 409:
        return _version(reply.body)
    # The conflict may be with an earlier try of this same request, whose answer was lost.
    present = fetch(cluster, name)
    return present.version if present and present.content == content else None


def delete(cluster: Cluster, name: str, expected: Version) -> None:
    cluster.request("DELETE", f"{cluster.index}/_doc/{name}", expect=[404, 409], **expected._asdict())


def _version(body: Json) -> Version:
    return Version(body["_seq_no"], body["_primary_term"])
