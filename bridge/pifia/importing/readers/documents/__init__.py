"""Web pages, and the documents of Word and LibreOffice.

    markup ──→ a tree of `Element`s ──→ a `Document` of paragraphs and tables ──→ a `Grid`

`html`, `docx` and `odt` each go as far as the document. `lines` lays any of them out as Markdown would be.
"""
