"""The mechanics that a RollTable keeps in its flags: a file for each program that writes them there."""

from typing import Any


def flags_of(document: Any, module: str) -> dict[str, Any]:
    """What one module has put on a table or a result, or nothing if the flags have any other shape."""
    for key in ("flags", module):
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}
