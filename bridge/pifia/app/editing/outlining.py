"""Listing what a pack holds, and how each part stands to the pack that it extends."""

from collections.abc import Iterator, Sequence

from pifia.app.editing import ranges
from pifia.app.editing.triggers import orphans, suggested_heir
from pifia_schemas.errors import Place
from pifia_schemas.lang import Lang
from pifia_schemas.outline import Entry, Mark, Mention, Outline, RemovedRow, RowEntry, Span, TableOutline
from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.loading import NAMED_SECTIONS
from pifia_schemas.pack.parts import implied_subject, read_part, triggers_of
from pifia_schemas.pack.uses import Name, uses
from pifia_schemas.pack.values import range_text
from pifia_schemas.parts import ABSENT
from pifia_schemas.text.conditions import condition_rules
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.parts import part_name, title
from pifia_schemas.text.uses import table_uses
from pifia_schemas.text.views import table_view

_USES_NAMED = 8
_SPANS_NAMED = 40


def outline(pack: Pack, base: Pack | None, lang: Lang) -> Outline:
    used, about = uses(pack), dict(_descriptions(pack, base, lang))
    entries = [_entry(pack, base, name, used, about.get(name, ""), lang) for name in _named_parts(pack)]
    if base:
        present = {*_named_parts(pack), *(("labels", name) for name in names.attributes(pack))}
        present |= {("attributes", name) for name in pack.labels}
        entries += [
            Entry(path=list(name), name=_title(base, name, lang), mark="removed", version=ABSENT)
            for name in _named_parts(base)
            if name not in present
        ]
    for key in ("name", "settings", "board"):
        version = read_part(pack, [key]).version or ABSENT
        name = _capital(part_name(pack, [key]).say(lang))
        entries.append(Entry(path=[key], name=name, mark=mark(pack, base, [key]), version=version))
    return Outline(
        name=pack.name.say(lang),
        base=base.name.say(lang) if base else None,
        entries=entries,
        unanswered=[trigger for trigger in (base.triggers if base else ()) if not pack.candidates(trigger)],
    )


def mark(pack: Pack, base: Pack | None, path: Sequence[str]) -> Mark:
    """A table's is that of its own keys alone. Losing a trigger to another table doesn't change it."""
    if base is None:
        return "original"
    if path[0] == "tables" and len(path) == 2 and path[1] in base.tables:
        now, then = (each.tables[path[1]].model_dump(exclude={"rows"}) for each in (pack, base))
        return "original" if now == then else "changed"
    if list(path) == ["settings"]:  # Each attribute that is listed there has a mark of its own.
        now, then = (each.settings.model_dump(exclude={"attributes"}) for each in (pack, base))
        return "original" if now == then else "changed"
    inherited = read_part(base, path).version
    if inherited == ABSENT:
        return "own"
    return "original" if inherited == read_part(pack, path).version else "changed"


def table_mark(pack: Pack, base: Pack | None, table_id: str) -> Mark:
    """With its rows."""
    own_keys = mark(pack, base, ["tables", table_id])
    return mark(pack, base, ["tables", table_id, "rows"]) if own_keys == "original" else own_keys


def _named_parts(pack: Pack) -> Iterator[Name]:
    for section in NAMED_SECTIONS:
        yield from ((section, name) for name in getattr(pack, section))
    attributes = names.attributes(pack)
    yield from (("attributes", name) for name in attributes)
    yield from (("labels", name) for name in pack.labels if name not in (*attributes, *pack.lists))


def _entry(
    pack: Pack, base: Pack | None, name: Name, used: dict[Name, list[Place]], about: str, lang: Lang
) -> Entry:
    section, key = name
    path = ["labels", key] if section == "attributes" else [section, key]
    standing = table_mark(pack, base, key) if section == "tables" else mark(pack, base, path)
    if section == "attributes" and base and key in names.attributes(base):
        standing = "original" if pack.labels.get(key) == base.labels.get(key) else "changed"
    others = [place for place in used.get(name, []) if place[:2] != name]
    return Entry(
        path=list(name),
        name=_title(pack, name, lang),
        mark=standing,
        version=read_part(pack, path).version or ABSENT,
        about=about,
        used_in=[
            Mention(path=list(map(str, place)), name=part_name(pack, place).say(lang))
            for place in others[:_USES_NAMED]
        ],
        uses=len(others),
    )


def _title(pack: Pack, name: Name, lang: Lang) -> str:
    wording = title(pack, *name)
    return wording.say(lang) if wording else pack.label(name[1], lang)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _descriptions(pack: Pack, base: Pack | None, lang: Lang) -> Iterator[tuple[Name, str]]:
    for key, use in table_uses(pack, lang, base).items():
        yield ("tables", key), use.text
    for key, condition in pack.conditions.items():
        yield ("conditions", key), condition_rules(pack, condition, lang, in_full=True)
    for key, action in pack.actions.items():
        yield ("actions", key), Describer(pack, lang, "attacker").steps(action.steps) if action.steps else ""
    for key, question in pack.questions.items():
        yield ("questions", key), question.text.say(lang).replace("{token}", "…")
    for key, choices in pack.lists.items():
        yield ("lists", key), ", ".join(pack.label(option, lang) for option in choices.options)


def table_outline(pack: Pack, base: Pack | None, table_id: str, lang: Lang) -> TableOutline:
    table, view = pack.table(table_id), table_view(pack, table_id, lang)
    # A table of the GM's own is marked as a whole, so its rows are not.
    original = base if base and table_id in base.tables else None
    cover = ranges.coverage(pack, table_id)
    rows = [
        RowEntry(
            **dict(row),
            low=table.ranges[row.key].start,
            mark=mark(pack, original, ["tables", table_id, "rows", row.key]),
            version=read_part(pack, ["tables", table_id, "rows", row.key]).version or ABSENT,
            overlaps=row.key in cover.overlapping,
            unreachable=row.key in cover.unreachable,
        )
        for row in view.rows
    ]
    unanswered = orphans(pack, base, table_id)
    return TableOutline(
        roll=view.roll,
        rules=view.rules,
        on=triggers_of(pack, table_id),
        who=table.who,
        who_is_unusual=any(implied_subject([each]) != table.who for each in triggers_of(pack, table_id)),
        guarded=table.is_guarded,
        rows=sorted(rows, key=lambda row: row.low),
        removed_rows=_removed_rows(pack, original, table_id, lang) if original else [],
        gaps=_spans(cover.gaps),
        overlaps=_spans(cover.overlaps),
        can_refit=bool(cover.gaps or cover.unreachable) and ranges.refitted_keys(table) is not None,
        orphans=unanswered,
        heir=suggested_heir(pack, table_id, unanswered),
    )


def _removed_rows(pack: Pack, base: Pack, table_id: str, lang: Lang) -> list[RemovedRow]:
    table = base.tables[table_id]
    return [
        RemovedRow(key=key, range=range_text(table.ranges[key]), text=row.say(lang))
        for key, row in table.rows.items()
        if key not in pack.tables[table_id].rows
    ]


def _spans(found: Sequence[range]) -> list[Span]:
    return [Span(low=each[0], high=each[-1], text=range_text(each)) for each in found[:_SPANS_NAMED]]
