"""Excel's format since 2007."""

import re
from collections.abc import Iterator

from pifia.importing.drafts import Source
from pifia.importing.readers.archive import Archive, Event
from pifia.importing.readers.spreadsheets.sheet import Sheet, date_text, number_text

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,10})")
_BUILT_IN_DATES = {str(number) for number in (*range(14, 23), 45, 46, 47)}
# In a number format: quoted text, an escaped or padding character, and a colour or a locale.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]\[]*\]')
_ESCAPED = re.compile("_x(00[0-9A-Fa-f]{2})_")


def sheets(archive: Archive, source: Source) -> Iterator[Sheet]:
    return _Workbook(archive, source).sheets()


class _Workbook:
    def __init__(self, archive: Archive, source: Source) -> None:
        self._archive = archive
        self._source = source
        self._path = archive.main_part()
        self._parts = archive.links(self._path)
        self._from_1904 = False
        by_kind = dict(self._parts.values())
        self._strings = self._shared_strings(by_kind.get("sharedStrings", "xl/sharedStrings.xml"))
        self._date_styles = self._styles_of_dates(by_kind.get("styles", "xl/styles.xml"))

    def sheets(self) -> Iterator[Sheet]:
        for tag, attributes in self._archive.tags(self._path):
            if tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self._from_1904 = True
            elif tag == "sheet":
                link = next((value for name, value in attributes.items() if name.endswith(":id")), "")
                kind, path = self._parts.get(link, ("", ""))
                if kind == "worksheet":
                    yield self._sheet(attributes["name"], path)

    def _shared_strings(self, path: str) -> list[str]:
        if path not in self._archive:
            return []
        events = self._archive.events(path)
        return [_content(events, "si", "t") for kind, tag, _ in events if (kind, tag) == ("start", "si")]

    def _styles_of_dates(self, path: str) -> set[str]:
        """A date is only a number whose style shows it as one."""
        is_date = dict.fromkeys(_BUILT_IN_DATES, True)
        formats: list[bool] = []
        in_cell_styles = False
        for kind, tag, attributes in self._archive.events(path) if path in self._archive else ():
            if kind != "text" and tag == "cellXfs":
                in_cell_styles = kind == "start"
            elif (kind, tag) == ("start", "numFmt") and not formats:
                code = _LITERALS.sub("", attributes.get("formatCode", "").lower()).partition(";")[0]
                is_date[attributes["numFmtId"]] = bool(re.search("[dmyhs]", code))
            elif (kind, tag) == ("start", "xf") and in_cell_styles:
                formats.append(is_date.get(attributes.get("numFmtId", ""), False))
        return {str(style) for style, shows_date in enumerate(formats) if shows_date}

    def _sheet(self, name: str, path: str) -> Sheet:
        sheet, row, column = Sheet(name, self._source), -1, -1
        events = self._archive.events(path)
        for kind, tag, attributes in events:
            if kind != "start":
                continue
            # A row or a cell that doesn't give its place follows the last one.
            if tag == "row":
                row, column = int(attributes.get("r", row + 2)) - 1, -1
            elif tag == "c":
                row, column = _place(attributes["r"]) if "r" in attributes else (row, column + 1)
                value = _content(events, "c", "t" if attributes.get("t") == "inlineStr" else "v")
                sheet.put(row, column, self._shown(value, attributes))
            elif tag == "mergeCell":
                first, _, last = attributes["ref"].partition(":")
                top, left = _place(first)
                sheet.merge(top, _place(last or first)[0], left)
        return sheet

    def _shown(self, value: str, cell: dict[str, str]) -> str:
        kind = cell.get("t", "n")
        if not value or kind == "e":
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return str(value not in ("0", "false"))
        if kind == "d":
            return value.replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00")
        try:
            number = float(value) if kind == "n" else None
        except ValueError:
            number = None
        if number is None:
            return value
        is_date = cell.get("s", "0") in self._date_styles
        return date_text(number, from_1904=self._from_1904) if is_date else number_text(number)


def _content(events: Iterator[Event], element: str, holder: str) -> str:
    """Reads to the element's end, for the text in its `holder` tags, less any guide to pronunciation."""
    parts = []
    is_value = is_guide = False
    for kind, name, _ in events:
        if kind == "text":
            if is_value and not is_guide:
                parts.append(name)
        elif name == holder:
            is_value = kind == "start"
        elif name == "rPh":
            is_guide = kind == "start"
        elif name == element:
            break
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), "".join(parts)).strip()


def _place(address: str) -> tuple[int, int]:
    """The row and the column of a cell such as `B7`."""
    found = _ADDRESS.fullmatch(address.upper())
    if not found:
        raise ValueError("It is no cell's address.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1
