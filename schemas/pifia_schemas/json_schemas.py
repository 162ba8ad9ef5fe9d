"""The JSON Schemas in `json/`. Run `python -m pifia_schemas.json_schemas` after changing a model."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from pifia_schemas.effects import Question
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import METHODS, Role
from pifia_schemas.services import SERVICES

FOLDER = Path(__file__).with_name("json")

Schema = dict[str, Any]


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate(self, schema: Any, mode: Any = "validation") -> Schema:
        return {"$schema": self.schema_dialect, **super().generate(schema, mode)}


class _Request(_Plain):
    """Null means absent, so whatever may be absent may be null."""

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        if schema["schema"]["type"] != "nullable":
            schema = {**schema, "schema": core_schema.nullable_schema(schema["schema"])}
        return super().default_schema(schema)

    def dict_schema(self, schema: core_schema.DictSchema) -> Schema:
        values = core_schema.nullable_schema(schema.get("values_schema", core_schema.any_schema()))
        return super().dict_schema({**schema, "values_schema": values})


class _Result(_Plain):
    """Every field is always sent, and later versions may add more."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        generated = super().model_schema(schema)
        generated.pop("additionalProperties", None)
        return generated


def _pack_file() -> Schema:
    """A file that extends another may leave anything out, or remove a section with `false`."""
    whole = Pack.model_json_schema(schema_generator=_Plain)
    whole["properties"]["extends"] = {"type": "string", "description": "A built-in pack, or another file."}
    whole["properties"]["keep_tables"] = {"type": "boolean", "description": "False drops the base's tables."}
    removed = {"const": True, "description": "Takes it out of play, and keeps what is written here."}
    for name, definition in whole["$defs"].items():
        if name in ("Table", "Row", "Condition", "Options", "YesOrNo") or name.endswith("Action"):
            definition["properties"]["removed"] = removed
    whole["if"], whole["else"] = {"required": ["extends"]}, {"required": whole.pop("required")}
    for definition in [whole, *whole["$defs"].values()]:
        properties = definition["properties"]
        if "do" in properties:
            continue  # A list of steps is replaced whole, so each step is complete.
        definition.pop("required", None)
        for name, field in properties.items():
            for pattern, section in field.get("patternProperties", {}).items():
                field["patternProperties"][pattern] = _removable(section)
            if isinstance(field.get("additionalProperties"), dict):
                field["additionalProperties"] = _removable(field["additionalProperties"])
            if "anyOf" in field and "$ref" in json.dumps(field):
                properties[name]["anyOf"].append({"const": False})
    return whole


def _removable(section: Schema) -> Schema:
    return {"anyOf": [*section.get("oneOf", [section]), {"const": False}]}


def generate() -> dict[str, str]:
    """Each file's text, by name."""
    schemas = {
        "pack": _pack_file(),
        "whole_pack": Pack.model_json_schema(schema_generator=_Plain),
        "role": Role.model_json_schema(schema_generator=_Result),
    }
    schemas["question"] = Question.model_json_schema(schema_generator=_Result, mode="serialization")
    for method, (params, result) in (METHODS | SERVICES).items():
        schemas[f"{method}.params"] = params.model_json_schema(schema_generator=_Request)
        # All events share one result, which is also the `resolution` notification.
        name = "resolution" if result.__name__ == "Resolution" else f"{method}.result"
        schemas[name] = result.model_json_schema(schema_generator=_Result, mode="serialization")
    return {f"{name}.json": json.dumps(s, indent=1, ensure_ascii=False) + "\n" for name, s in schemas.items()}


if __name__ == "__main__":
    for stale in FOLDER.glob("*.json"):
        stale.unlink()
    for file_name, text in generate().items():
        (FOLDER / file_name).write_bytes(text.encode())
