"""Files and services in; documents and table values out."""

import os
from pathlib import Path

from sayso.sources.origin import Origin, ReadOptions


def locate(path: str | os.PathLike[str], options: ReadOptions) -> Origin:
    """The source that `path` names: a file or a folder. Nothing is read yet."""
    from sayso.sources.files import local_origin

    return local_origin(Path(path), options)
