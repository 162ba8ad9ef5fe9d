"""Which of a file's numbered things are tables to roll on.

Each is judged by what it shows itself, so that no table is lost for another's sake. Only those that show
nothing either way depend on the rest: they are kept if there is nothing better.
"""

from enum import Enum, auto
from itertools import pairwise

from pifia.importing.drafts import Draft, Source
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import digit_sides, fits, follows, in_order, is_unbroken
from pifia.importing.notation.dice import USUAL_SIDES

# Many a list of steps has four or six items, and few have just as many as a larger die has sides.
_SIDES_UNLIKE_STEPS = 8
_FEWEST_ROWS_TO_JUDGE = 3
_MOST_DICE = 3


class _Verdict(Enum):
    TABLE = auto()
    UNCLEAR = auto()
    LOOKED_UP = auto()
    """It goes by a level or the like, or has only figures. It is kept only if the file has nothing else."""
    STEPS = auto()
    OTHER = auto()


def only_rolled(drafts: list[Draft], source: Source) -> list[Draft]:
    """The tables to roll on, with a notice for each of the others.

    Raises `InvalidError` if one of those tables is scrambled.
    """
    verdicts = [_judge(draft) for draft in drafts]
    sure = [draft for draft, verdict in zip(drafts, verdicts, strict=True) if verdict is _Verdict.TABLE]
    families = (
        {each for draft in sure for each in _families(draft)} if _Verdict.UNCLEAR in verdicts else set()
    )
    kept = []
    for draft, verdict in zip(drafts, verdicts, strict=True):
        is_sure = verdict is _Verdict.TABLE or (
            verdict is _Verdict.UNCLEAR and bool(_families(draft) & families)
        )
        is_all_there_is = len(drafts) == 1 if verdict is _Verdict.LOOKED_UP else not sure
        draft.is_a_guess = is_all_there_is and verdict in (_Verdict.UNCLEAR, _Verdict.LOOKED_UP)
        if not (is_sure or draft.is_a_guess):
            source.note("steps" if verdict is _Verdict.STEPS else "not_rolled", draft.line, table=draft.name)
            continue
        if draft.scrambled:
            raise source.refusal(draft.scrambled, draft.line)
        if draft.is_a_guess:
            source.note("maybe_not_rolled", draft.line, table=draft.name)
        kept.append(draft)
    return kept


def _judge(draft: Draft) -> _Verdict:
    if draft.is_list and _is_steps(draft):
        return _Verdict.STEPS
    if draft.is_list and not any(row.text for row in draft.rows) and not draft.scrambled:
        return _Verdict.OTHER
    if not draft.dice and sum(span.high is None for span in draft.spans) > 1:
        return _Verdict.OTHER  # Each has a score to beat, such as 4+.
    return _Verdict.TABLE if draft.rolled else _judge_by_numbers(draft)


def _judge_by_numbers(draft: Draft) -> _Verdict:
    """For one that says nothing of being rolled on."""
    spans = in_order(draft.spans)
    is_measured = topics.names_a_measure(draft.roll_heading)
    if not is_unbroken(spans):
        if is_measured or _is_mostly_broken(draft):
            return _Verdict.UNCLEAR if draft.scrambled else _Verdict.OTHER
        return (
            _Verdict.TABLE
            if _is_titled_as_a_table(draft) and spans[0].start <= _MOST_DICE
            else _Verdict.UNCLEAR
        )
    if (is_measured or not _has_words(draft)) and not draft.scrambled:
        return _Verdict.LOOKED_UP
    return _Verdict.TABLE if _is_shaped_as_a_table(draft) else _Verdict.UNCLEAR


def _is_shaped_as_a_table(draft: Draft) -> bool:
    """For unbroken numbers with no dice. Columns and ranges are signs enough, but a plain list needs more."""
    spans = in_order(draft.spans)
    has_ranges = any(span.is_wide for span in spans)
    if len(spans) < _FEWEST_ROWS_TO_JUDGE and not has_ranges:
        return False
    if digit_sides(None, spans) or topics.names_a_table(draft.name):
        return True
    if has_ranges or not draft.is_list:
        return spans[0].start <= _MOST_DICE or _is_titled_as_a_table(draft)
    if any(map(topics.names_harm, [draft.name, *draft.headings[:1]])):
        return len(spans) > _FEWEST_ROWS_TO_JUDGE
    return _fills_usual_dice(draft, _SIDES_UNLIKE_STEPS)


def _is_steps(draft: Draft) -> bool:
    """Whether a list is steps to follow or a book's contents. Neither has a range, nor dice that fit it."""
    if any(span.is_wide for span in draft.spans):
        return False
    verbs = [verb for row in draft.rows if (verb := topics.step_verb(row.text))]
    # A table's rows may all start with "Roll", but steps tell of different things to do.
    reads_as_steps = len(set(verbs)) > 1 and 2 * len(verbs) > len(draft.rows)
    is_called_steps = topics.names_a_procedure(draft.name) or topics.names_contents(draft.name)
    if draft.dice and fits(draft.dice, draft.spans):
        return reads_as_steps and is_called_steps
    return reads_as_steps or draft.is_signposted or (is_called_steps and not topics.names_a_table(draft.name))


def _is_titled_as_a_table(draft: Draft) -> bool:
    return topics.names_a_table(draft.name) or topics.names_harm(f"{draft.name} {draft.roll_heading}")


def _has_words(draft: Draft) -> bool:
    """Whether its rows tell of something, where a list of prices or bonuses has only figures."""
    texts = [line.rpartition(": ")[2] for row in draft.rows[:20] for line in row.text.splitlines()]
    return 2 * sum(sum(map(str.isalpha, text[:100])) > 2 for text in texts) >= len(texts)


def _is_mostly_broken(draft: Draft) -> bool:
    """Whether few of its numbers follow one another, as with modifiers."""
    spans = in_order(draft.spans)
    following = sum(follows(*pair) for pair in pairwise(spans))
    return len(spans) > _FEWEST_ROWS_TO_JUDGE and 3 * following < len(spans) - 1


def _fills_usual_dice(draft: Draft, fewest_sides: int) -> bool:
    spans = draft.spans
    counts = range(1, _MOST_DICE + 1)
    usual = [f"{count}d{sides}" for count in counts for sides in USUAL_SIDES if sides >= fewest_sides]
    return is_unbroken(in_order(spans)) and any(fits(dice, spans) for dice in usual)


def _families(draft: Draft) -> set[tuple[object, ...]]:
    """What a table shares with its siblings, of which only one may name its dice.

    They are numbered alike, or they stand under the same heading and each fills some usual die.
    """
    spans = in_order(draft.spans)
    families: set[tuple[object, ...]] = {(draft.is_list, draft.roll_heading, spans[0].start, spans[-1].end)}
    if _fills_usual_dice(draft, fewest_sides=4):
        families.add((draft.is_list, *draft.headings))
    return families
