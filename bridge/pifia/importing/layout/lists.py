"""Numbered lists, and tables pasted from a PDF, where a row's text may wrap over several lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pifia.importing.drafts import Draft, DraftRow, Line, Source
from pifia.importing.layout import inner_rolls, numbering, openings, pages, scrambles
from pifia.importing.layout.openings import Opening
from pifia.importing.layout.scrambles import SENTENCE_ENDS
from pifia.importing.layout.titles import Title
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import follows
from pifia.importing.notation.dice import dice_in, heads_a_roll, with_modifier
from pifia.importing.notation.words import folded

_MOST_WORDS_IN_A_HEADER = 5


@dataclass
class _Row:
    """The line that opens a row, and the lines below it that open none."""

    line: Line
    opening: Opening
    wrapped: list[Line] = field(default_factory=list)


@dataclass
class _List:
    above: list[Line]
    rows: list[_Row] = field(default_factory=list)


def count_rows(text: str) -> int:
    """How many lines could open a list's row, to compare with other ways of reading a file."""
    return sum(bool(openings.readings(line.strip())) for line in text.split("\n") if line)


def read(lines: list[Line], source: Source, name: str | None = None) -> list[Draft]:
    """The lists among a document's prose."""
    columns = [(column, len(page) > 1) for page in map(scrambles.by_columns, _runs(lines)) for column in page]
    runs = numbering.numbered([scrambles.with_numbers_in_place(column, source) for column, _ in columns])
    found = [
        (each, _name_in_header(each) if is_beside else None)
        for run, (_, is_beside) in zip(runs, columns, strict=True)
        for each in _lists(run)
        if each.rows
    ]
    # A single numbered line is no list, unless a heading has parted it from the rest of one.
    linked = [False, *(_are_parts(first, second) for (first, _), (second, _) in pairwise(found)), False]
    return [
        _draft(each, own_name or name or source.stem, source)
        for index, (each, own_name) in enumerate(found)
        if len(each.rows) > 1 or linked[index] or linked[index + 1]
    ]


def _are_parts(first: _List, second: _List) -> bool:
    last, following = first.rows[-1].opening, second.rows[0].opening
    has_ranges = any(row.opening.spans[0].is_wide for row in [*first.rows, *second.rows])
    is_a_list = has_ranges or len(first.rows) > 1
    return is_a_list and last.style == following.style and follows(last.spans[-1], following.spans[0])


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """The stretches of prose that no table or heading interrupts."""
    run: list[Line] = []
    for line in (line for line in lines if line.filled):
        if line.heading or not line.prose:
            yield run
            run = []
        if line.prose:
            run.append(line)
    yield run


def _lists(run: list[Line]) -> list[_List]:
    """Gives each line to the row above it, and starts a new list where the numbers start over."""
    chosen = inner_rolls.without(openings.choose(run), run)
    found = [_List([])]
    for index, line in enumerate(run):
        current = found[-1]
        opening = chosen.get(index)
        if opening is None:
            (current.rows[-1].wrapped if current.rows else current.above).append(line)
        elif current.rows and _starts_over(current, _Row(line, opening)):
            found.append(_List(_take_title(current, titled=True), [_Row(line, opening)]))
        else:
            current.rows.append(_Row(line, opening))
    if found[-1].rows:
        _take_title(found[-1], titled=False)
    return found


def _starts_over(current: _List, row: _Row) -> bool:
    """Whether the row begins another list: its number goes back, with a heading or a break to explain it."""
    first, last, start = current.rows[0].opening.start, current.rows[-1], row.opening.start
    counts_down = last.opening.start <= first and row.opening.end == last.opening.start - 1
    apart = row.line.number > last.line.number + len(last.wrapped) + 1
    if start > last.opening.start or counts_down:
        # Numbers that jump ahead and are typed in another way belong to something else.
        jumps = start > last.opening.end + openings.MOST_SKIPPED
        return jumps and apart and row.opening.style != last.opening.style
    return _introduces(last.wrapped) or (start < last.opening.start and (apart or start <= first))


def _introduces(lines: list[Line]) -> bool:
    """Whether these lines end as the top of a table does."""
    last = lines[-1].cell(0) if lines else ""
    return _header_height(lines) > 0 or bool(dice_in(last) and not last.endswith(SENTENCE_ENDS))


def _take_title(found: _List, *, titled: bool) -> list[Line]:
    """Takes back from a list's last row the lines that belong to what follows it.

    They start after a blank line. With none, and a list to come (`titled`), they are its title and header.
    """
    *others, last = found.rows
    wrapped = last.wrapped
    # A range on a line of its own has its text further down, and so has a name if the other rows' have.
    keep = 1 if not last.opening.text or (others and all(map(_has_its_text_apart, others))) else 0
    numbers = [last.line.number, *(line.number for line in wrapped)]
    texts = [last.opening.text, *(line.cell(0) for line in wrapped)]
    cut = next((i for i in range(keep, len(wrapped)) if numbers[i + 1] > numbers[i] + 1), len(wrapped))
    if titled and cut == len(wrapped):
        cut = max(keep, cut - _header_height(wrapped))
        if cut > keep and _is_title(texts[cut], after=texts[cut - 1]):
            cut -= 1
    taken, wrapped[cut:] = wrapped[cut:], []
    return taken


def _has_its_text_apart(row: _Row) -> bool:
    return bool(row.wrapped) and row.wrapped[0].number > row.line.number + 1


def _is_title(text: str, after: str) -> bool:
    return not text.endswith(SENTENCE_ENDS) and (after.endswith(SENTENCE_ENDS) or text[:1].isupper())


def _header_height(lines: list[Line]) -> int:
    """How many of the last lines are the columns' headings: `d20 Result` may come as one line or as two."""
    for height in (1, 2):
        if len(lines) >= height and not lines[-height].heading and _is_column_header(lines[-height].cell(0)):
            return height
    return 0


def _is_column_header(text: str) -> bool:
    words = text.split()
    return (
        0 < len(set(words)) <= _MOST_WORDS_IN_A_HEADER and heads_a_roll(words[0]) and not text.endswith(".")
    )


def _name_in_header(found: _List) -> str | None:
    """Tables that stand side by side may have no title but their headers, as in `d4 Frost`."""
    header = _split_header(found.above)[1]
    return header[0].cell(0).partition(" ")[2] if header else None


def _draft(found: _List, fallback: str, source: Source) -> Draft:
    above, header = _split_header(found.above)
    title = Title.among(above, fallback)
    if topics.names_a_procedure(title.name) and not topics.names_a_table(title.name):
        title = replace(title, mentioned=())  # The dice of a procedure are rolled in one of its steps.
    repeated = {folded(line.cell(0)) for line in [*header, title.line] if line}
    rows = []
    for row in found.rows:
        text = pages.unwrapped([row.opening.text, *pages.without_page_breaks(row.wrapped, repeated, source)])
        rows += [DraftRow(span, text, row.line.number) for span in row.opening.spans]
        if len(row.opening.spans) > 1:
            source.note("scattered", row.line.number, text=row.line.cell(0)[:20])
    first_line = header[0] if header else found.rows[0].line
    last_line = (found.rows[-1].wrapped or [found.rows[-1].line])[-1]
    headings = header[0].cell(0) if header else ""
    # "d6 Effect d6 Effect" heads a table that is printed in two parts.
    words = headings.split()
    parts = words.count(words[0]) if words else 1
    whole = _unfolded(rows, parts)
    dice = with_modifier(dice_in(headings), headings) or title.dice_for(
        [row.span for row in whole], rolled=bool(header)
    )
    draft = Draft(title.name, whole, dice, bool(dice or header), first_line.number, last_line.number)
    draft.is_list = True
    if any(_is_apart(*pair) or _is_mid_sentence(*pair) for pair in pairwise(found.rows)):
        draft.scrambled = "numbers_apart"
    elif parts > 1 and dice_in(words[0]) and (whole == rows or any(row.wrapped for row in found.rows[:-1])):
        draft.scrambled = "columns_mixed"  # There is no telling which half a wrapped line belongs to.
    elif scrambles.has_rows_within(whole):
        draft.scrambled = "columns_mixed"
    return draft


def _is_apart(row: _Row, following: _Row) -> bool:
    """Whether a number stands alone over the next, where `4.` may just be an item that was left empty."""
    if row.opening.text or row.wrapped:
        return False
    return scrambles.is_bare_number(row.line.cell(0)) or bool(
        following.wrapped and not following.opening.text
    )


def _is_mid_sentence(row: _Row, following: _Row) -> bool:
    """Whether the next row's text starts above its number, as where a PDF centres its numbers."""
    if not row.wrapped or following.opening.style == "marked":
        return False
    texts = [row.opening.text, *(line.cell(0) for line in row.wrapped)]
    ended = [index for index, text in enumerate(texts) if text.endswith(SENTENCE_ENDS)]
    unfinished = texts[ended[-1] + 1 :] if ended else []
    rest = following.opening.text or "".join(line.cell(0) for line in following.wrapped[:1])
    return bool(unfinished) and unfinished[0][:1].isupper() and rest[:1].islower()


def _split_header(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines above a list, as those that may hold its title and those that head its columns."""
    cut = len(lines) - _header_height(lines)
    if 0 < cut < len(lines):
        # "d20" above "Result" is one header, though either could be one alone.
        text = lines[cut - 1].cell(0)
        if " " not in text and dice_in(text):
            cut -= 1
    return lines[:cut], lines[cut:]


def _unfolded(rows: list[DraftRow], parts: int) -> list[DraftRow]:
    """A table printed in halves side by side pastes with two rows to a line: `1 Axe 4 Mace`."""
    unfolded = list(rows)
    for _ in range(parts - 1):
        further: list[DraftRow] = []
        for row in rows:
            expected = (further or rows)[-1].span.end + 1
            found = scrambles.row_within(row.text, expected)
            if not found:
                break
            row.text, opening = found
            further.append(DraftRow(opening.spans[0], opening.text, row.line))
        unfolded += further
        rows = further
    return unfolded
