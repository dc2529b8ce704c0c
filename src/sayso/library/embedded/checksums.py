"""Finding out that an index file is damaged before it gives wrong answers."""

import json
import os
import struct
import zlib
from pathlib import Path

from sayso.library.embedded.faults import DamagedIndex

ALWAYS_VERIFIED = 16_000_000
"""Bytes of a file that take too little time to read for any command to skip it."""
_CHUNK = 1 << 20
_TRAILER = struct.Struct("<II")


def checksum(path: Path, length: int) -> int:
    """The CRC-32 of a file's first bytes."""
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(min(length, _CHUNK)):
            crc = zlib.crc32(chunk, crc)
            length -= len(chunk)
    return crc


def verify_segments(folder: Path, *, thorough: bool) -> None:
    """Each file of a tantivy segment ends in its checksum, which tantivy itself does not look at when it opens one.

    Unless `thorough`, a large file is trusted while it is older than the list that names it.
    """
    listing = folder / "meta.json"
    for segment in json.loads(listing.read_bytes())["segments"]:
        for path in folder.glob(f"{segment['segment_id'].replace('-', '')}.*"):
            if path.suffix == ".del" and f".{(segment['deletes'] or {}).get('opstamp')}." not in path.name:
                continue  # Left over from another commit, and perhaps never finished.
            status = path.stat()
            if thorough or status.st_size <= ALWAYS_VERIFIED or status.st_mtime_ns > listing.stat().st_mtime_ns:
                _verify(path, status.st_size)


def _verify(path: Path, size: int) -> None:
    with path.open("rb") as file:
        file.seek(-_TRAILER.size, os.SEEK_END)
        length, _ = _TRAILER.unpack(file.read())
        body = file.seek(size - _TRAILER.size - length)
        footer = file.read(length)
    if not footer.endswith(b'"crc":%d}' % checksum(path, body)):
        raise DamagedIndex(f"{path} does not match its checksum")
