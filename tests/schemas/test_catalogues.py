import json
from pathlib import Path
from string import Formatter

import pytest
from jsonschema import Draft202012Validator

from pifia_schemas import json_schemas, lang
from pifia_schemas.pack.loading import BUILT_IN, built_in, load_pack, parse_toml
from pifia_schemas.pack.values import Wording
from tests.support.wire import schema


@pytest.mark.parametrize("area", sorted(file.stem for file in Path(lang.__file__).parent.glob("*.toml")))
def test_every_sentence_is_in_both_languages_with_the_same_blanks(area):
    for key, entry in lang.catalogue(area).items():
        assert set(entry) in ({"en", "es"}, {"en", "es", "en_one", "es_one"}), key
        english, spanish = (
            {part[1] for part in Formatter().parse(entry[code])} - {None} for code in lang.LANGS
        )
        assert english == spanish, key


def wordings(value):
    if isinstance(value, Wording):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from wordings(item)
    elif hasattr(value, "model_dump"):
        yield from wordings(dict(value))


@pytest.mark.parametrize("name", built_in())
def test_a_built_in_pack_is_bilingual_and_fits_the_json_schema(name):
    found = list(wordings(load_pack(name)))
    assert len(found) > {"blank": 0, "wounds": 20}.get(name, 30)
    assert [wording for wording in found if not (wording.es and wording.en)] == []
    file = BUILT_IN / f"{name}.toml"
    schema("pack").validate(parse_toml(file.read_text("utf-8"), file))


def test_the_committed_json_schemas_are_current():
    """Run `python -m pifia_schemas.json_schemas` if this fails."""
    committed = {file.name: file.read_text("utf-8") for file in json_schemas.FOLDER.iterdir()}
    assert committed == json_schemas.generate()
    for text in committed.values():
        Draft202012Validator.check_schema(json.loads(text))
