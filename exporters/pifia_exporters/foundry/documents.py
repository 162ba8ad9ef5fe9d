"""What all our Foundry documents share: ids, version stamps, safe HTML and validation."""

import hashlib
import html
import json
import string
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from pifia_schemas.errors import PifiaError
from pifia_schemas.text.plain import printable

Document = dict[str, Any]

_ID_DIGITS = string.ascii_letters + string.digits


def document_id(*parts: str) -> str:
    """The same parts always give the same id, so exports are reproducible."""
    digest = hashlib.sha256("\0".join(("pifia", *parts)).encode()).digest()
    return "".join(_ID_DIGITS[byte % len(_ID_DIGITS)] for byte in digest[:16])


def stats(generation: int) -> Document:
    """The oldest build of the format: Foundry refuses a stamp that is newer than itself."""
    return {"coreVersion": "12.331" if generation == 12 else "13.341"}


def escape(text: str) -> str:
    """Foundry finds `[[rolls]]` and `@Links[…]` after it has decoded entities, but never across elements."""
    return html.escape(printable(text), quote=False).replace("[", "<span>[</span>")


@cache
def _validator(shape: str) -> Draft202012Validator:
    schema = json.loads(Path(__file__).with_name("documents.schema.json").read_text("utf-8"))
    return Draft202012Validator({**schema, "$ref": f"#/$defs/{shape}"})


def validated(document: Document, shape: str) -> Document:
    for error in _validator(shape).iter_errors(document):
        raise PifiaError("errors.internal", detail=f"{shape} {error.json_path}: {error.message[:200]}")
    return document
