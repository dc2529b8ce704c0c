"""The store in a cluster: one OpenSearch index, which any number of checkers share."""

from sayso.library.opensearch.store import OpenSearchStore

__all__ = ["OpenSearchStore"]
