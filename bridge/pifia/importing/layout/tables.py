"""From one block of cells to its tables. There are several if they stand side by side or come in groups."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.layout import matrices
from pifia.importing.layout.columns import holds_ranges, side_by_side, tidied
from pifia.importing.layout.entries import Entry, read_entries
from pifia.importing.layout.titles import Title
from pifia.importing.notation.coverage import in_order, is_unbroken
from pifia.importing.notation.dice import dice_in, heads_a_roll, with_modifier
from pifia.importing.notation.words import folded


def read_block(
    header: Line | None, body: list[Line], title: Title, joiner: str, source: Source
) -> list[Draft]:
    """The block's tables, or none if no column holds ranges."""
    if not body:
        return []
    all_headings, all_lines = tidied(header, body, joiner, source)
    first_line = (header or body[0]).number
    plain = matrices.read(all_headings, all_lines, first_line, title.dice)
    if plain:
        return _from_matrix(plain, title, first_line, source)
    parts = side_by_side(all_headings, all_lines)
    drafts: list[Draft] = []
    titles: list[Title] = []
    for columns, roll in parts:
        headings = all_headings[columns]
        lines = [replace(line, cells=line.cells[columns]) for line in all_lines if any(line.cells[columns])]
        own_title = title.over(columns) if len(parts) > 1 else title
        dice = with_modifier(dice_in(headings[roll]), headings[roll])
        entries = read_entries(
            lines, roll, dice or own_title.dice or next(iter(title.mentioned), None), source
        )
        if header and entries:
            _note_odd_header(replace(header, cells=headings), roll, lines, source)
        for name, rows in _named_rows(
            headings[:roll] + headings[roll + 1 :], entries, own_title.name, source
        ):
            draft = Draft(name, rows, dice, line=first_line, roll_heading=headings[roll])
            draft.text_heading = headings[1 - roll] if len(headings) == 2 else ""
            if drafts and _is_second_half(drafts[-1], draft):
                drafts[-1].rows = sorted(drafts[-1].rows + rows, key=lambda row: row.span.start)
            else:
                drafts.append(draft)
                titles.append(own_title)
    return list(map(_with_dice, drafts, titles))


def _from_matrix(tables: list[matrices.Plain], title: Title, line: int, source: Source) -> list[Draft]:
    if len(tables) > 1:
        source.note("matrix", line, table=title.name, count=len(tables))
    drafts = []
    for table in tables:
        dice = dice_in(table.roll_heading)
        rows = _rows([""], read_entries(table.rows, 0, dice, source), [0], source)
        name = f"{title.name}: {table.label}" if table.label and len(tables) > 1 else title.name
        if rows:
            drafts.append(
                _with_dice(Draft(name, rows, dice, line=line, roll_heading=table.roll_heading), title)
            )
    return drafts


def _with_dice(draft: Draft, title: Title) -> Draft:
    """Settles whether the file says that the table is rolled on, and with what, if its heading doesn't."""
    is_headed = heads_a_roll(draft.roll_heading)
    draft.dice = draft.dice or title.dice_for(draft.spans, rolled=is_headed)
    draft.rolled = is_headed or bool(draft.dice)
    return draft


def _note_odd_header(header: Line, roll: int, lines: list[Line], source: Source) -> None:
    """Warns of a header that may be a mistyped first row, or that names more than one roll."""
    if header.cells[roll][:1].isdigit() and not heads_a_roll(header.cells[roll]):
        source.note_skipped("not_a_row", header)
    for column, heading in enumerate(header.cells):
        if column != roll and dice_in(heading) and holds_ranges(lines, column):
            source.note("second_roll", header.number, heading=heading, roll=header.cells[roll])


def _is_second_half(first: Draft, second: Draft) -> bool:
    """The numbers may go on down the second half, or run across both: 1, 3, 5 beside 2, 4, 6."""
    if first.name != second.name or first.dice != second.dice:
        return False
    goes_on = second.rows[0].span.start > first.rows[-1].span.start
    return goes_on or is_unbroken(in_order(first.spans + second.spans))


def _named_rows(
    headings: list[str], entries: list[Entry], name: str, source: Source
) -> Iterator[tuple[str, list[DraftRow]]]:
    """Each table's name and rows: one for each group, and for each column of text if the GM asked."""
    used = [column for column in range(len(headings)) if any(entry.cells[column] for entry in entries)]
    groups = {name: entries} if entries else {}
    if len(used) > 1 and _overlap(entries):
        for column in used:
            found = _grouped(entries, column)
            if found:
                source.note("grouped", entries[0].line, heading=headings[column], count=len(found))
                groups = {f"{name}: {value}": group for value, group in found.items()}
                used.remove(column)
                break
    for group_name, group in groups.items():
        if source.split_columns and len(used) > 1:
            for column in used:
                yield (
                    f"{group_name}: {headings[column] or column + 1}",
                    _rows(headings, group, [column], source),
                )
        else:
            yield group_name, _rows(headings, group, used, source)


def _rows(headings: list[str], entries: list[Entry], columns: list[int], source: Source) -> list[DraftRow]:
    """Rows with the text of these columns. If there are several, each goes on a line under its heading."""
    labels = {i: f"{headings[i]}: " if len(columns) > 1 and headings[i] else "" for i in columns}
    rows = []
    for entry in entries:
        text = "\n".join(labels[i] + entry.cells[i] for i in columns if entry.cells[i])
        source.take("rows", rows=1, characters=len(text))
        rows.append(DraftRow(entry.span, text, entry.line))
    return rows


def _overlap(entries: list[Entry]) -> bool:
    ordered = sorted((entry.span.start, entry.span.end) for entry in entries)
    return any(start <= end for (_, end), (start, _) in pairwise(ordered))


def _grouped(entries: list[Entry], column: int) -> dict[str, list[Entry]] | None:
    """One table for each of a column's values, if each of them starts the numbers over."""
    groups: dict[str, list[Entry]] = {}
    names: dict[str, str] = {}
    value = ""
    for entry in entries:
        value = entry.cells[column] or value  # Merged cells are blank below their first row.
        first_spelling = names.setdefault(folded(value).rstrip("."), value)
        groups.setdefault(first_spelling, []).append(entry)
    starts = {min(entry.span.start for entry in group) for group in groups.values()}
    whole = 1 < len(groups) < len(entries) and len(starts) == 1
    return groups if whole and not any(map(_overlap, groups.values())) else None
