"""Text as a tabletop stores it: gzipped, in base64, and small enough to come back in one frame."""

import gzip
import zlib
from base64 import b64decode, b64encode

from pifia_schemas.errors import ConflictError, InvalidError

_LARGEST_PARCEL = 1_000_000
_LARGEST_CONTENT = 32_000_000
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


def wrap(content: bytes, too_large: str) -> str:
    """The same content always gives the same parcel. `too_large` is the key of the sentence for that."""
    parcel = b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
    if len(parcel) > _LARGEST_PARCEL or len(content) > _LARGEST_CONTENT:
        raise ConflictError(too_large)
    return parcel


def unwrap(parcel: str, field: str) -> bytes:
    content = content_within(parcel, _LARGEST_CONTENT)
    if content is None:
        raise InvalidError("keeping.damaged", field=field, place="gzip")
    return content


def content_within(parcel: str, limit: int) -> bytes | None:
    """None if it is damaged, or has more bytes than that. It unpacks no more than it has to."""
    unpacker = zlib.decompressobj(_GZIP_WINDOW)
    try:
        content = unpacker.decompress(b64decode(parcel, validate=True), limit)
    except (ValueError, zlib.error):
        return None
    return content if unpacker.eof else None
