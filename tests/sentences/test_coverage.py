"""The sentences say all that a pack can say, in both languages, and lose none of it."""

import json
import re
from string import Formatter

import pytest

from pifia.app.sentences.grammar import ROOTS
from pifia.app.sentences.opening import open_form
from pifia.app.sentences.reviewing import review
from pifia.app.sentences.sections import kept_at
from pifia_schemas.lang import LANGS, catalogue
from pifia_schemas.pack.mistakes import pack_schema
from pifia_schemas.pack.parts import read_part
from pifia_schemas.sentences import Draft, FormQuery
from tests.sentences.packs import SOURCES, load, own_paths, paths

SHAPES = {name: shape for root in ROOTS.values() for name, shape in root.reachable({}).items()}
SAID_OTHERWISE = {
    ("Check", "at_most"): ("roll", "way"),
    ("Pace", "agility"): ("pace", "score"),
    ("AimBand", "add_target_agility_over"): ("band", "add_target_score_over"),
    ("PlainAction", "kind"): ("action", "first"),
    ("Table", "rows"): ("row", "range"),
}
"""The keys whose blank has another name, each with its sentence and that blank."""


def blanks(shape, lang):
    templates = (catalogue("sentences")[clause][lang] for clause in shape.clauses)
    return {key for template in templates for _, key, _, _ in Formatter().parse(template) if key}


@pytest.mark.parametrize("lang", LANGS)
def test_every_key_of_every_model_has_a_blank(lang):
    said = {
        (shape.model.__name__, key)
        for shape in SHAPES.values()
        if shape.model
        for key in (*blanks(shape, lang), *shape.fixed)
    }
    said |= {key for key, (name, blank) in SAID_OTHERWISE.items() if blank in blanks(SHAPES[name], lang)}
    # Every kind of action is said within the one sentence for an action.
    kinds = ("SprintAction", "ContestAction", "RemoveAction")
    said |= {(kind, key) for kind in kinds for model, key in said if model == "PlainAction"}
    models = pack_schema()["$defs"]
    keys = {(model, key) for model in models if model != "Wording" for key in models[model]["properties"]}
    assert keys - said == set()
    assert set(pack_schema()["properties"]) - set(ROOTS) == {"format"}


@pytest.mark.parametrize("name", SOURCES)
def test_every_part_comes_back_unchanged(name):
    """A draft is read in the language that it was opened in, and also in the other, as after a reload."""
    pack, tried = load(SOURCES[name]), own_paths(name)
    assert tried
    for count, path in enumerate(tried):
        opened, reviewed = LANGS[count % 2], LANGS[count // 2 % 2]
        sent = open_form(pack, FormQuery(path=path), opened).draft.model_dump_json()
        found = review(pack, Draft.model_validate_json(sent), reviewed)
        assert [problem for problem in found.problems if problem.kind != "remark"] == [], path
        assert found.parts == [read_part(pack, kept_at(path))]


@pytest.mark.parametrize("lang", LANGS)
def test_no_form_shows_an_id_or_a_reference(lang):
    pack = load(SOURCES["d20"])
    for path in {path[-2] if len(path) > 1 else path[0]: path for path in paths(pack)}.values():
        form = open_form(pack, FormQuery(path=path), lang).model_dump()
        assert [text for text in shown(form) if re.search(r"[_@{]|\w\.\w", text)] == []
        assert "@" not in json.dumps(form["draft"]["node"]).split('"written"')[0]


def shown(value, key=None):
    """All the words of a form that a GM reads."""
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from shown(inner, inner_key) if inner_key not in ("draft", "start") else ()
    elif isinstance(value, list):
        for inner in value:
            yield from shown(inner, key)
    elif isinstance(value, str) and key in ("title", "label", "pieces", "unset", "new", "subject"):
        yield value
