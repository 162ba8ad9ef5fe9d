"""A row as a form of keys, for the `row` method. The console's own forms are in `sentences`."""

from collections.abc import Iterable
from typing import Any, get_args

from pifia_schemas.errors import ConflictError, NotFoundError
from pifia_schemas.forms import FormField, RowDraft, RowForm, Verb
from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.amounts import USUALLY_A_NUMBER
from pifia_schemas.pack.guards import FACTS, ROLES
from pifia_schemas.pack.loading import check
from pifia_schemas.pack.steps import Step
from pifia_schemas.pack.tables import Row
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.base import with_nested
from pifia_schemas.text.describe import Describer

_NOT_FIELDS = ("do", "if", "all", "unless")
_KINDS = {"boolean": "flag", "object": "numbers", "array": "steps"}


def row_form(pack: Pack, table_id: str, key: str, lang: Lang) -> RowForm:
    row = _row(pack, table_id, key)
    draft = _draft(row, lang)
    choices, verbs = _choices(pack, lang), {}
    for model in get_args(get_args(Step)[0]):
        whole = model.model_json_schema()
        schema = (
            whole["$defs"][model.__name__] if "$ref" in whole else whole
        )  # A step that nests refers to itself.
        verb = schema["properties"]["do"]["const"]
        fields = [
            _field(verb, name, schema, choices, lang)
            for name in schema["properties"]
            if name not in _NOT_FIELDS
        ]
        verbs[verb] = Verb(label=say(lang, f"form.do_{verb}"), fields=fields)
    guards = [guard for guard in (row.see, *with_nested(row.steps)) if guard]
    used = [entry for guard in guards for _, _, entry in guard.entries()]
    facts = [*FACTS, *pack.questions, *_open_facts(pack), *used]
    describer = Describer(pack, lang)
    return RowForm(row=draft, verbs=verbs, facts={fact: describer.fact(fact) for fact in facts})


def _open_facts(pack: Pack) -> list[str]:
    """Those that are worth a place in a list. Any other can be typed."""
    return [
        "tag.boss",
        *(f"weapon.type.{name}" for name in names.damage_types(pack)),
        *(f"weapon.tag.{name}" for name in names.of_weapons(pack, "tag")),
        *(f"condition.{name}" for name in pack.conditions),
    ]


def _choices(pack: Pack, lang: Lang) -> dict[tuple[str, str], dict[str, str]]:
    """The options that come from the pack, by verb and key."""

    def labelled(found: Iterable[str]) -> dict[str, str]:
        return {name: pack.label(name, lang) for name in found}

    attributes = labelled(names.attributes(pack))
    conditions = {name: condition.name.say(lang) for name, condition in pack.conditions.items()}
    return {
        ("condition", "name"): conditions,
        ("condition", "detail"): labelled(pack.lists) | {role: say(lang, f"form.{role}") for role in ROLES},
        ("condition", "attributes"): attributes,
        ("remove", "name"): conditions,
        ("attribute", "name"): attributes,
        ("item", "name"): labelled(["weapon", *names.named_by_steps(pack, "item")]),
        ("table", "name"): {name: table.name.say(lang) for name, table in pack.tables.items()},
    }


def _field(
    verb: str, name: str, schema: dict[str, Any], choices: dict[tuple[str, str], dict[str, str]], lang: Lang
) -> FormField:
    field = schema["properties"][name]
    shapes = [field, *field.get("anyOf", [])]
    values: list[str] = next((shape["enum"] for shape in shapes if "enum" in shape), [])
    options = choices.get((verb, name)) or {value: say(lang, f"form.{value}") for value in values}
    types = {shape.get("type") for shape in shapes}
    kind = next((kind for shape, kind in _KINDS.items() if shape in types), "choice" if options else "text")
    if any(shape.get("$comment") == USUALLY_A_NUMBER for shape in shapes):
        kind = "number"
    if any(shape.get("$ref", "").endswith(f"/{Wording.__name__}") for shape in shapes):
        kind = "wording"
    key = f"{verb}_{name}" if f"{verb}_{name}" in catalogue("form") else f"field_{name}"
    return FormField.model_validate(
        {
            "name": name,
            "label": say(lang, f"form.{key}"),
            "kind": kind,
            "required": name in schema["required"],
            "options": options,
            "takes_formula": _takes_formula(field),
        }
    )


def _takes_formula(field: dict[str, Any]) -> bool:
    """Whether it, or each of its values, may be either an integer or a text."""

    def types(shape: dict[str, Any]) -> set[str | None]:
        inner = [*shape.get("anyOf", []), *shape.get("patternProperties", {}).values()]
        return {shape.get("type")}.union(*map(types, inner))

    return {"integer", "string"} <= types(field)


def refuse_if_changed(pack: Pack, table_id: str, key: str, shown: RowDraft, lang: Lang) -> None:
    """A form that has been open since before another edit would put back what that edit changed."""
    if _draft(_row(pack, table_id, key), lang) != shown:
        raise ConflictError("errors.row_changed_meanwhile", field="shown")


def with_draft(pack: Pack, table_id: str, key: str, draft: RowDraft, lang: Lang) -> Pack:
    """The pack as it would be with the draft saved."""
    _row(pack, table_id, key)  # Refuses a row that the table doesn't have.
    document = pack.model_dump(exclude_none=True)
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
