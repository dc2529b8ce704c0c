"""Thin shells over `Checker` and `Library`: the HTTP API, the page, and the Model Context Protocol server."""
