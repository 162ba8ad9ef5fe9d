"""How each section's sentence differs from what the pack keeps: a row's range is its key, a name a label."""

from typing import Any, cast, get_args

from pifia.app.sentences.scope import fresh_id
from pifia.app.sentences.shapes import Fields
from pifia_schemas.errors import InvalidError, NotFoundError
from pifia_schemas.formulas import expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import read_part
from pifia_schemas.pack.references import reserved_names
from pifia_schemas.pack.tables import TRIGGERS, Table
from pifia_schemas.pack.values import key_range, range_text
from pifia_schemas.parts import ABSENT, Part
from pifia_schemas.sentences import Section

WHOLE = ("settings", "board", "name")
"""The sections that are one part."""
ONLY_A_TEXT = ("labels", "attributes", "name")
_USUAL_SPAN = range(1, 21)


def section_of(pack: Pack, path: list[str]) -> Section:
    if len(path) == 4 and path[::2] == ["tables", "rows"]:
        pack.table(path[1])  # Refuses a table that the pack doesn't have.
        return "rows"
    if path[0] in get_args(Section) and path[0] != "rows" and len(path) == (1 if path[0] in WHOLE else 2):
        return cast(Section, path[0])
    raise NotFoundError("sentences.no_form", field="path")


def kept_at(path: list[str]) -> list[str]:
    """All that a pack keeps of an attribute is its label."""
    return ["labels", path[1]] if path[0] == "attributes" else path


def saved_part(pack: Pack, path: list[str]) -> tuple[Any, str]:
    """Its value and its version. A new part has neither yet."""
    if not path[-1]:
        return None, ABSENT
    part = read_part(pack, kept_at(path))
    return part.value, part.version or ABSENT


def fields_of(pack: Pack, section: Section, path: list[str], value: Any, lang: Lang) -> Fields:
    """What the section's sentence says of a part."""
    if section in ONLY_A_TEXT:
        return {"name": value or pack.label(path[-1], lang)}
    if section == "rows":
        return {"range": range_text(key_range(path[-1]), "-"), **value}
    if section == "lists":
        return {"name": _label(pack, path[-1], lang), **value}
    return dict(value)


def named_by(section: Section) -> str:
    """The blank that has what a part is called."""
    return "yes" if section == "questions" else "name"


def id_for(pack: Pack, section: Section, node: Fields, lang: Lang, taken: list[str]) -> str:
    """For a new part, from what it is called."""
    name = node.get(named_by(section))
    words = name.get(lang) or next(iter(name.values()), "") if isinstance(name, dict) else name
    used = {*pack.labels, *pack.settings.attributes} if section in (*ONLY_A_TEXT, "lists") else set()
    own = pack.labels if section in ONLY_A_TEXT else getattr(pack, section)
    shared = {*pack.lists, *pack.questions} if section in ("lists", "questions") else set()
    return fresh_id(str(words), {*own, *used, *shared, *taken, *reserved_names(section), *TRIGGERS})


def free_range(table: Table) -> str:
    """For a new row: the first total that has none."""
    lowest = min(table.spread.ways) if table.spread else table.span.start
    return str(
        next(total for total in range(lowest, max(lowest, table.span.stop) + 1) if not table.keys_for(total))
    )


def row_key(table: Table, old: str, totals: str) -> str:
    """A row keeps its key while it keeps its range. A second row on the same totals is numbered."""
    if old and key_range(old) == key_range(totals):
        return old
    key, count = totals, 1
    while key in table.rows:
        count += 1
        key = f"{totals}_{count}"
    return key


def parts_for(pack: Pack, path: list[str], version: str, fields: Fields, lang: Lang) -> list[Part]:
    """What saves a sentence's fields at `path`, whose id is settled by now."""
    section, name = path[0], path[-1]
    if section in ONLY_A_TEXT:
        parts = [Part(path=kept_at(path), value=fields["name"], version=version)]
        if section == "attributes" and version == ABSENT:
            parts += added_to_settings(pack, "attributes", [name])
        return parts
    if section == "lists":
        label = fields.pop("name")
        is_same = version != ABSENT and label == _label(pack, name, lang)
        relabelled = [] if is_same else [Part(path=["labels", name], value=label)]
        return [Part(path=path, value=fields, version=version), *relabelled]
    if section == "tables" and name not in pack.tables and "rows" not in fields:
        fields["rows"] = {range_text(_span(fields["roll"]), "-"): {"text": ""}}
    return [Part(path=path, value=fields, version=version)]


def row_parts(pack: Pack, path: list[str], version: str, fields: Fields) -> list[Part]:
    key = row_key(pack.tables[path[1]], path[3], fields.pop("range"))
    if key == path[3]:
        return [Part(path=path, value=fields, version=version)]
    moved = [Part(path=path, value=None, version=version)] if path[3] else []
    return [Part(path=[*path[:3], key], value=fields, version=ABSENT), *moved]


def added_to_settings(pack: Pack, key: str, names: list[str]) -> list[Part]:
    listed = read_part(pack, ["settings", key])
    old = listed.value or []
    new = [name for name in names if name not in old]
    return [listed.model_copy(update={"value": [*old, *new]})] if new else []


def _label(pack: Pack, name: str, lang: Lang) -> Any:
    return read_part(pack, ["labels", name]).value or pack.label(name, lang)


def _span(roll: str) -> range:
    """A table needs a row, so a new one has one over all that its dice can give."""
    try:
        dice = expression(roll, LARGEST_DIE)
        return _USUAL_SPAN if dice.references else range(dice.bounds[0], dice.bounds[1] + 1)
    except InvalidError:
        return _USUAL_SPAN
