"""The text in a user's file, however their editor saved it."""

import codecs

from pifia_schemas.errors import InvalidError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SPANISH = set("áéíóúüñÁÉÍÓÚÑ¿¡«»ºª–—“”…\N{LEFT SINGLE QUOTATION MARK}’")
_WESTERN = _SPANISH | set("àâäçèêëîïôöùûßÜ×÷°±½¼¾·•†€©®™\N{NO-BREAK SPACE}")


def decode(data: bytes, name: object, declared: str | None = None) -> str:
    """By its byte order mark, else as UTF-8, else as it declares, else as older programs save Spanish."""
    for encoding in _encodings(data, declared):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InvalidError("errors.not_text", file=name)


def _encodings(data: bytes, declared: str | None) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS if data.startswith(mark)]:
        return marked[:1]
    # With no mark, UTF-16 shows in the zero that goes with nearly every letter.
    for encoding, high_bytes in (("utf-16-le", data[1:400:2]), ("utf-16-be", data[:400:2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return [encoding]
    if declared:
        # A page that was copied or saved again keeps its old declaration, so UTF-8 still comes first.
        return ["utf-8", declared, "cp1252"]
    # Excel also saves for the old Mac and for DOS. Those win only where Windows's reading is gibberish.
    accents = bytes(byte for byte in set(data) if byte > 127)
    if set(accents.decode("cp1252", "replace")) <= _WESTERN:
        return ["utf-8", "cp1252"]
    return [
        "utf-8",
        *(old for old in ("mac_roman", "cp850") if set(accents.decode(old)) <= _SPANISH),
        "cp1252",
    ]
