"""A refusal names its true cause."""

import struct

import pytest

from tests.importing.documents import docx, paragraph, zipped
from tests.importing.reading import refusal
from tests.importing.workbooks import xls, xlsx

TABLE = {"T": [["d4", "Effect"], ["1-4", "Trip"]]}


def old_office(stream):
    """Office's old container, with a stream of this name."""
    data = bytearray(xls(TABLE))
    place, name = data.index("Workbook".encode("utf-16-le")), f"{stream}\0".encode("utf-16-le")
    data[place : place + 66] = name.ljust(64, b"\0") + struct.pack("<H", len(name))
    return bytes(data)


def locked_xls():
    """The record that follows the start of the workbook is made the one that holds a password's check."""
    data = bytearray(xls(TABLE))
    struct.pack_into("<H", data, 512 + 20, 0x2F)
    return bytes(data)


def locked_zip():
    data = bytearray(zipped({"t.csv": "1,a"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


MANIFEST = "<manifest><manifest:encryption-data/></manifest>"
CAUSES = [
    ("t.docx", old_office("EncryptedPackage"), "protected with a password"),
    ("t.xls", locked_xls(), "protected with a password"),
    ("t.zip", locked_zip(), "protected with a password"),
    ("t.odt", zipped({"content.xml": "?", "META-INF/manifest.xml": MANIFEST}), "protected with a password"),
    ("t.xlsx", xlsx(TABLE)[:-100], "is damaged"),
    ("t.xls", xls(TABLE)[:2000], "is damaged"),
    ("t.docx", docx("<w:p>"), "is damaged"),
    ("t.docx", bytes(range(256)), "is damaged"),
    ("t.bin", bytes(range(256)), "is not text"),
    ("t.docx", b"", "is empty"),
    ("t.doc", old_office("WordDocument"), "Word's old format"),
    ("t.doc", b"{\\rtf1 1. Trip}", "Rich Text Format"),
    ("t.ppt", old_office("PowerPoint Document"), "a kind of document that Pifia doesn't read"),
    ("t.pages", zipped({"Index/Document.iwa": ""}), "a kind of document that Pifia doesn't read"),
    ("t.zip", zipped({"t.csv": "1,a"}), "Unpack it"),
    ("t.mhtml", b"From: <Saved by Blink>\n1. a\n2. b", "packed into one file"),
    ("t.csv", b"\xff\xd8\xff\xe0\0\x10JFIF", "is a picture"),
    ("t.gif", b"GIF89a\x01\0", "is a picture"),
    ("t.webp", b"RIFF\n\0\0\0WEBPVP8 ", "is a picture"),
    ("t.heic", b"\0\0\0\x18ftypheic", "is a picture"),
    ("t.svg", b'<?xml version="1.0"?>\n<svg><text>1. Trip</text></svg>', "is a picture"),
    ("t.html", "<h1>Fumbles</h1><img src=table.png>", "one of its pictures"),
    ("t.docx", docx(paragraph("<w:r><w:drawing><a:blip/></w:drawing></w:r>")), "one of its pictures"),
    ("t.html", "<h1>Fumbles</h1><iframe src=sheet></iframe>", "shown inside it"),
    ("t.gdoc", '{"doc_id": "a"}', "only a link to Google Drive"),
    ("t.json", '{\n"1": "Trip",\n"2" "Slip"}', "line 3: this is not valid JSON, at column 5"),
    ("t.json", '{\n"1": "Trip",\n"2": "Sl', "line 3: this is not valid JSON, because it is incomplete"),
    ("t.yml", "name: Mud\nresults:\n  - text: a\n   range: 1\n", "line 4: this is not valid YAML"),
    ("t.yml", "name: Mud\nformula: 'd4\nresults: []\n", "line 2: this is not valid YAML"),
    ("t.yml", "name: Mud\nresults: *nowhere\n", "line 2: this is not valid YAML"),
    ("t.json", '{"token": "a", "prefix": "!"}', "doesn't know as a table. Its keys are token, prefix."),
    ("t.yml", "_id: a\nname: Orc\ntype: npc\n", "something other than a rollable table"),
]


@pytest.mark.parametrize(("name", "content", "cause"), CAUSES, ids=[f"{n} {cause}" for n, _, cause in CAUSES])
def test_a_refusal_names_its_cause(name, content, cause):
    message = refusal(name, content)
    assert message.startswith(name)
    assert cause in message
