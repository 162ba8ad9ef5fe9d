"""Reading one block of cells: which column is the roll, and what the others say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from pifia.importing import dates
from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.ranges import Span, dice_in, folded, heads_a_roll, spans
from pifia.importing.titles import Title
from pifia_schemas.errors import InvalidError

_DITTO = re.compile(r'["“”„″〃«»]|\'\'|’’|""|(?i:ditto|[ií]dem|id\.)\.?')
_LOW = re.compile(r"(?<![a-z])(min(imum|imo)?|from|low(er|est)?|desde|de|start)(?![a-z])")
_HIGH = re.compile(r"(?<![a-z])(max(imum|imo)?|to|high(er|est)?|upper|hasta|a|end)(?![a-z])")
_WEIGHT = re.compile(r"weights?|pesos?|chance|probability|probabilidad")


@dataclass
class _Entry:
    span: Span
    parts: list[list[str]]
    """The lines of each cell but the roll."""
    line: int

    @cached_property
    def cells(self) -> list[str]:
        return [" ".join(filter(None, lines)) for lines in self.parts]


def is_range(cell: str) -> bool:
    return bool(spans(cell) or dates.readings(cell))


def read(header: Line | None, body: list[Line], title: Title, joiner: str, source: Source) -> list[Draft]:
    if not body:
        return []
    headings, lines = _squared(header, body, joiner)
    _join_low_and_high(headings, lines)
    _weights_to_ranges(headings, lines, source)
    drafts: list[Draft] = []
    parts = list(_side_by_side(headings, lines))
    for part, roll in parts:
        part_lines = [replace(line, cells=line.cells[part]) for line in lines if any(line.cells[part])]
        own, own_title = headings[part], title.over(part) if len(parts) > 1 else title
        dice = dice_in(own[roll]) or own_title.dice
        entries = _entries(part_lines, roll, dice, source)
        rolled = bool(dice) or heads_a_roll(own[roll])
        if header and entries:
            _question_header(replace(header, cells=own), roll, part_lines, source)
        for name, rows in _tables(own[:roll] + own[roll + 1 :], entries, own_title.name, source):
            draft = Draft(name, rows, dice, rolled, (header or body[0]).number)
            if drafts and (drafts[-1].name, drafts[-1].dice) == (name, dice) and _goes_on(drafts[-1], draft):
                drafts[-1].rows += rows
            else:
                drafts.append(draft)
    return drafts


def _question_header(header: Line, roll: int, lines: list[Line], source: Source) -> None:
    """It may be a mistyped first row, or name more than one roll."""
    if header.cells[roll][:1].isdigit() and not heads_a_roll(header.cells[roll]):
        source.note("not_a_row", header.number, text=" ".join(header.filled)[:60])
    for index, heading in enumerate(header.cells):
        if index != roll and dice_in(heading) and _is_ranges(lines, index):
            source.note("second_roll", header.number, heading=heading, roll=header.cells[roll])


def _is_ranges(lines: list[Line], index: int) -> bool:
    cells = [line.cells[index] for line in lines if line.cells[index] and len(line.filled) > 1]
    return bool(cells) and 2 * sum(map(is_range, cells)) >= len(cells)


def _goes_on(first: Draft, second: Draft) -> bool:
    return second.rows[0].span.start > first.rows[-1].span.start


def _squared(header: Line | None, body: list[Line], joiner: str) -> tuple[list[str], list[Line]]:
    """Rows of one width, with ditto marks spelled out. A text that had separators in it is made whole."""
    widths = [len(line.cells) for line in body]
    width = len(header.cells) if header else min((n for n in widths if n > 1), default=1)
    above, lines = [""] * width, []
    for line in body:
        last = joiner.join(filter(None, line.cells[width - 1 :]))
        cells = [*map(line.cell, range(width - 1)), last]
        above = [old if old and _DITTO.fullmatch(new) else new for old, new in zip(above, cells, strict=True)]
        lines.append(replace(line, cells=above))
    return list(header.cells) if header else [""] * width, lines


def _join_low_and_high(headings: list[str], lines: list[Line]) -> None:
    for index, (low, high) in enumerate(pairwise(map(folded, headings))):
        pairs = [(line.cells[index], line.cells[index + 1]) for line in lines]
        if not all(re.fullmatch("[0-9]{0,6}", end) for _, end in pairs) or len(headings) < 3:
            continue
        named = _LOW.search(low) and _HIGH.search(high) and any(spans(start) for start, _ in pairs)
        if named or (not high and _chained(pairs)):
            headings[index : index + 2] = [f"{dice_in(low) or 'roll'}"]
            for line in lines:
                line.cells[index : index + 2] = ["-".join(filter(None, line.cells[index : index + 2]))]
            return


def _chained(pairs: list[tuple[str, str]]) -> bool:
    """Whether each pair of numbers starts just after the one above ends."""
    follow = [end and start == str(int(end) + 1) for (_, end), (start, _) in pairwise(pairs)]
    return bool(follow) and all(follow) and any(start != end for start, end in pairs)


def _weights_to_ranges(headings: list[str], lines: list[Line], source: Source) -> None:
    weighted = [index for index, heading in enumerate(headings) if _WEIGHT.fullmatch(folded(heading))]
    named = any(heads_a_roll(h) and is_range(lines[0].cells[i]) for i, h in enumerate(headings))
    ranged = weighted and any(s.low != s.high for line in lines for c in line.cells for s in spans(c))
    if (
        named
        or ranged
        or not weighted
        or not all(re.fullmatch("[1-9][0-9]{0,4} ?%?", n.cells[weighted[0]]) for n in lines)
    ):
        return
    reached = 0
    for line in lines:
        low, reached = reached + 1, reached + int(line.cells[weighted[0]].rstrip("%"))
        line.cells[weighted[0]] = f"{low}-{reached}"
    headings[weighted[0]] = "roll"
    source.note("from_weights", lines[0].number)


def _side_by_side(headings: list[str], lines: list[Line]) -> Iterator[tuple[slice, int]]:
    """Each table's columns, and which of them is its roll. Books print long tables in two halves."""

    def fitness(index: int) -> tuple[bool, bool, int, int]:
        cells = [line.cells[index] for line in lines if is_range(line.cells[index])]
        wide = sum(span.low != span.high for cell in cells for span in spans(cell))
        return bool(dice_in(headings[index])), heads_a_roll(headings[index]), wide, len(set(cells))

    candidates = [index for index in range(len(headings)) if _is_ranges(lines, index)]
    if not candidates or len(headings) < 2:
        return
    best = max(candidates, key=fitness)
    twins = [i for i in candidates if headings[i] and (headings[i] == headings[best] or dice_in(headings[i]))]
    margin = not twins or not any(any(line.cells[: twins[0]]) for line in lines)
    if len(twins) < 2 or not margin or any(b - a < 2 for a, b in pairwise([*twins, len(headings)])):
        yield slice(None), best
    else:
        yield from ((slice(start, stop), 0) for start, stop in pairwise([*twins, len(headings)]))


def _entries(lines: list[Line], roll: int, dice: str | None, source: Source) -> list[_Entry]:
    entries: list[_Entry] = []
    recovered = _undated(lines, roll, dice, source)
    previous = 0
    for line in lines:
        cell, others = line.cells[roll], line.cells[:roll] + line.cells[roll + 1 :]
        found = recovered.get(line.number) or spans(cell)
        if len(found) > 1:
            source.note("scattered", line.number, text=cell)
        if found:
            entries += [_Entry(span, [[text] for text in others], line.number) for span in found]
        elif entries and line.number == previous + 1 and (more := _more_text(cell, others)):
            for column, text in enumerate(more):
                entries[-1].parts[column].append(text)
            source.note("joined", line.number)
        else:
            source.note("not_a_row", line.number, text=" ".join(line.filled)[:60])
        previous = line.number
    return entries


def _more_text(roll: str, others: list[str]) -> list[str] | None:
    """A row's text goes on under an empty roll, or has wrapped to the start of the line."""
    if not roll:
        return others
    return [*others[1:], roll] if roll[0].islower() and not any(others) else None


def _undated(lines: list[Line], roll: int, dice: str | None, source: Source) -> dict[int, tuple[Span, ...]]:
    """The ranges of a column that a spreadsheet has turned into dates, by line."""
    rows = [line for line in lines if is_range(line.cells[roll])]
    small = len(rows) < 1000 and not re.search("[0-9]{5}", dice or "")
    as_dates = [dates.readings(line.cells[roll], serial=small) for line in rows]
    first = next((line for line, found in zip(rows, as_dates, strict=True) if found), None)
    if first is None:
        return {}
    options = [found or set(spans(line.cells[roll])) for line, found in zip(rows, as_dates, strict=True)]
    sides = re.fullmatch(r"([0-9]+)d([0-9]+)", dice or "")
    chosen = dates.recover(options, int(sides[1]) * int(sides[2]) if sides else None)
    if chosen is None:
        raise InvalidError(
            "importing.dates_unclear", file=source.name, line=first.number, text=first.cells[roll]
        )
    shown = ", ".join(f"{s.start}-{s.end}" for s, found in zip(chosen, as_dates, strict=True) if found)
    source.note("dates_recovered", first.number, text=first.cells[roll], numbers=shown)
    return {line.number: (span,) for line, span in zip(rows, chosen, strict=True)}


def _tables(
    headings: list[str], entries: list[_Entry], name: str, source: Source
) -> Iterator[tuple[str, list[DraftRow]]]:
    used = [index for index in range(len(headings)) if any(entry.cells[index] for entry in entries)]
    groups = {name: entries} if entries else {}
    for index in used if len(used) > 1 and _overlap(entries) else []:
        if found := _grouped(entries, index):
            source.note("grouped", entries[0].line, heading=headings[index], count=len(found))
            groups = {f"{name}: {value}": group for value, group in found.items()}
            used.remove(index)
            break
    several = len(used) > 1
    for group_name, group in groups.items():
        for kept in [[index] for index in used] if several and source.split_columns else [used]:
            suffix = f": {headings[kept[0]] or kept[0] + 1}" if kept != used else ""
            yield (
                group_name + suffix,
                [DraftRow(e.span, _text(headings, e.cells, kept), e.line) for e in group],
            )


def _text(headings: list[str], cells: list[str], kept: list[int]) -> str:
    labelled = len(kept) > 1
    return "\n".join(
        f"{headings[i]}: {cells[i]}" if labelled and headings[i] else cells[i] for i in kept if cells[i]
    )


def _overlap(entries: list[_Entry]) -> bool:
    ordered = sorted((entry.span.start, entry.span.end) for entry in entries)
    return any(start <= end for (_, end), (start, _) in pairwise(ordered))


def _grouped(entries: list[_Entry], index: int) -> dict[str, list[_Entry]] | None:
    """One table for each of a column's values, if each of them starts the numbers over."""
    groups: dict[str, list[_Entry]] = {}
    names: dict[str, str] = {}
    value = ""
    for entry in entries:
        value = entry.cells[index] or value  # Merged cells are blank below their first row.
        groups.setdefault(names.setdefault(folded(value).rstrip("."), value), []).append(entry)
    starts = {min(entry.span.start for entry in group) for group in groups.values()}
    whole = 1 < len(groups) < len(entries) and len(starts) == 1
    return groups if whole and not any(map(_overlap, groups.values())) else None
