"""`sayso mcp`."""

from sayso.cli import options


def mcp(library: options.LibraryOption = None) -> None:
    """Serve an assistant by the Model Context Protocol, over standard input and output."""
    from sayso.server.mcp import run

    run(library)
