"""A row as a form. The fields come from the steps' own models, so a new verb needs no JavaScript."""

from collections.abc import Iterator
from typing import Any, get_args

from pifia_schemas.editing import FormField, RowDraft, RowForm, Verb
from pifia_schemas.errors import NotFoundError
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document, check
from pifia_schemas.pack.steps import FACTS, ROLES, TAG_PREFIXES, LoseItem, Step
from pifia_schemas.pack.tables import Row
from pifia_schemas.pack.values import Wording
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.summary import summarise


def row_form(pack: Pack, table_id: str, key: str, lang: Lang) -> RowForm:
    row = _row(pack, table_id, key)
    draft = _draft(row, lang)
    verbs = {}
    for model in get_args(get_args(Step)[0]):
        schema = model.model_json_schema()
        verb = schema["properties"]["do"]["const"]
        verbs[verb] = Verb(label=say(lang, f"form.do_{verb}"), fields=list(_fields(pack, verb, schema, lang)))
    guards = [guard for guard in (row.see, *row.steps) if guard]
    used = [fact for guard in guards for fact in (*guard.any_of, *guard.unless)]
    facts = [*FACTS, *pack.questions, f"{TAG_PREFIXES[-1]}boss", *used]
    describer = Describer(pack, pack.tables[table_id], lang)
    return RowForm(row=draft, verbs=verbs, facts={fact: describer.fact(fact, None) for fact in facts})


def _fields(pack: Pack, verb: str, schema: dict[str, Any], lang: Lang) -> Iterator[FormField]:
    attributes = summarise(pack, lang).attributes
    steps = [step for table in pack.tables.values() for row in table.rows.values() for step in row.steps]
    items = [step.name for step in steps if isinstance(step, LoseItem)]
    roles = {role: say(lang, f"form.{role}") for role in ROLES}
    from_the_pack = {
        ("condition", "name"): {
            name: condition.name.say(lang) for name, condition in pack.conditions.items()
        },
        ("condition", "detail"): {name: pack.label(name, lang) for name in pack.lists} | roles,
        ("condition", "attributes"): attributes,
        ("attribute", "name"): attributes,
        ("item", "name"): {name: pack.label(name, lang) for name in ["weapon", *items]},
    }
    kinds = {"integer": "number", "boolean": "flag", "object": "numbers"}
    for name, field in schema["properties"].items():
        if name in ("do", "if", "unless"):
            continue
        values: list[str] = next(
            (option["enum"] for option in [field, *field.get("anyOf", [])] if "enum" in option), []
        )
        options = from_the_pack.get((verb, name)) or {value: say(lang, f"form.{value}") for value in values}
        kind = kinds.get(field.get("type"), "choice" if options else "text")
        label = say(lang, f"form.{verb}_name" if name == "name" else f"form.field_{name}")
        yield FormField.model_validate(
            {
                "name": name,
                "label": label,
                "kind": kind,
                "required": name in schema["required"],
                "options": options,
            }
        )


def row_changes(pack: Pack, table_id: str, key: str, draft: RowDraft, lang: Lang) -> Document:
    """The changes that would save a draft: only what differs from the form. None removes a key."""
    old = _row(pack, table_id, key)
    shown = _draft(old, lang)
    unguarded: Document = {"if": None, "unless": None}
    see = draft.see and unguarded | draft.see  # Or the old guards would show through.
    row = {
        "name": _reworded(old.name, draft.name, lang) if draft.name else None,
        "text": _reworded(old.text, draft.text, lang),
        "steps": _without_nulls(draft.steps),
        "see": see,
        "check": draft.check,
    }
    changed = {name: value for name, value in row.items() if getattr(draft, name) != getattr(shown, name)}
    return {"tables": {table_id: {"rows": {key: changed}}}}


def with_draft(pack: Pack, table_id: str, key: str, draft: RowDraft, lang: Lang) -> Pack:
    """The pack, cut down to this table, as it would be with the draft saved."""
    _row(pack, table_id, key)  # Refuses a row that the table doesn't have.
    document = pack.excerpt(table_id, pack.table(table_id).rows).model_dump(exclude_none=True)
    document["tables"][table_id]["rows"][key] = _without_nulls(draft.model_dump(exclude_defaults=True))
    return check(document, pack.name.say(lang))


def _draft(row: Row, lang: Lang) -> RowDraft:
    return RowDraft(
        name=row.name.say(lang) if row.name else "",
        text=row.text.say(lang),
        **row.model_dump(include={"steps", "see", "check"}, exclude_defaults=True),
    )


def _without_nulls(value: Any) -> Any:
    """TOML has no null, so a null stands for something left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value if inner is not None]
    return value


def _row(pack: Pack, table_id: str, key: str) -> Row:
    if row := pack.table(table_id).rows.get(key):
        return row
    raise NotFoundError("pack.no_row", field="key", row=key)


def _reworded(old: Wording | None, text: str, lang: Lang) -> str | dict[str, str]:
    """A translation is kept. A text that had none changes in both languages."""
    if old is None or old.es == old.en:
        return text
    if old.say("es") == old.say("en"):
        return dict.fromkeys(old.model_dump(exclude_none=True), text)
    return {lang: text}
