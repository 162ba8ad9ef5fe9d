"""Word's and LibreOffice's documents to import, written as their XML."""

import io
import zipfile

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx(body, styles="", numbering=""):
    parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, "numbering": numbering}
    return zipped({f"word/{tag}.xml": f"<w:{tag} {_WORD}>{xml}</w:{tag}>" for tag, xml in parts.items()})


def odt(body, styles=""):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content += f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document-content>{content}</office:document-content>"})


def run(text, looks=""):
    words = text.replace("\t", "</w:t><w:tab/><w:t>")
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{words}</w:t></w:r>"


def paragraph(content="", properties=""):
    """`content` is its text, or its runs."""
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def cell(content="", properties=""):
    """`content` is its text, or its paragraphs."""
    blocks = content if content.startswith("<") else paragraph(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def row(*cells, properties=""):
    xml = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{xml}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"
