"""From a part of a pack to a draft, with all that a client needs to show it as sentences."""

from dataclasses import replace
from typing import Any

from pifia.app.sentences import sections
from pifia.app.sentences.blanks import options_of
from pifia.app.sentences.grammar import ROOTS, grammar
from pifia.app.sentences.scope import DEFINED_IN, LABELLED, Scope
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import read_part, with_parts
from pifia_schemas.pack.values import key_range, range_text
from pifia_schemas.parts import ABSENT, Part
from pifia_schemas.sentences import Draft, Form, FormQuery, Node, Section, Vocabulary


def open_form(pack: Pack, query: FormQuery, lang: Lang) -> Form:
    path = query.path
    section = sections.section_of(pack, path)
    value, version = sections.saved_part(pack, path)
    scope = Scope(with_needs(pack, query.needs), lang, section)
    if query.value is not None:
        scope, node = _from_value(scope, path, query.value)
    elif not path[-1] or (value is None and section not in sections.ONLY_A_TEXT):
        node = _new(scope, path)
    else:
        node = _read(scope, pack, path)
    scopes = [replace(scope, section=each) for each in dict.fromkeys([section, *DEFINED_IN.values()])]
    return Form(
        title=_title(scope, path),
        section=section,
        draft=Draft(path=path, version=version, node=node, needs=query.needs),
        grammars={each.section: grammar(each, _subject(each, path)) for each in scopes},
        vocabularies={name: _vocabulary(scope, name) for name in scope.vocabularies},
    )


def needed_parts(pack: Pack, needs: dict[str, dict[str, Any]]) -> list[Part]:
    """Those that the pack doesn't have yet."""
    paths = [([section, name], value) for section, named in needs.items() for name, value in named.items()]
    lacking = [(path, value) for path, value in paths if read_part(pack, path).value is None]
    return [Part(path=path, value=value, version=ABSENT) for path, value in lacking]


def with_needs(pack: Pack, needs: dict[str, dict[str, Any]]) -> Pack:
    parts = needed_parts(pack, needs)
    return with_parts(pack, parts) if parts else pack


def _new(scope: Scope, path: list[str]) -> Node:
    node = ROOTS[scope.section].offer(scope).start
    if scope.section != "rows":
        return node
    key = path[-1] or sections.free_range(scope.pack.tables[path[1]])
    return node | {"range": range_text(key_range(key), "-")}


def _read(scope: Scope, pack: Pack, path: list[str]) -> Node:
    value, _ = sections.saved_part(pack, path)
    shape = ROOTS[scope.section]
    return shape.read(
        shape.fields_of(sections.fields_of(pack, scope.section, path, value, scope.lang)) or {}, scope
    )


def _from_value(scope: Scope, path: list[str], value: Any) -> tuple[Scope, Node]:
    """The value goes through the pack first, which refuses what is wrong and spells the rest one way."""
    pack, section = scope.pack, scope.section
    if path[-1]:
        place = path
    elif section == "rows":
        place = [*path[:-1], sections.free_range(pack.tables[path[1]])]
    else:
        place = [*path[:-1], sections.id_for(pack, section, {"name": "copy"}, scope.lang, [])]
    tried = with_parts(pack, [Part(path=sections.kept_at(place), value=value)])
    # What only this value names must be on offer, but a new part isn't there to be named yet.
    scope = replace(scope, pack=tried if path[-1] or section == "rows" else pack)
    node = _read(scope, tried, place)
    return scope, node | {"rows": value["rows"]} if section == "tables" and "rows" in value else node


def _title(scope: Scope, path: list[str]) -> str:
    if not path[-1]:
        return scope.say(f"heading-new-{scope.section}")
    totals = range_text(key_range(path[-1])) if scope.section == "rows" else ""
    return scope.say(f"heading-{scope.section}", range=totals)


def _subject(scope: Scope, path: list[str]) -> str:
    usual: dict[Section, str] = {"conditions": "target", "actions": "attacker"}
    role = scope.pack.tables[path[1]].who if scope.section == "rows" else usual.get(scope.section, "attacker")
    return scope.say(f"option-who-{role}")


def _vocabulary(scope: Scope, name: str) -> Vocabulary:
    can_grow = name in LABELLED or name in DEFINED_IN
    return Vocabulary(
        options=options_of(scope.vocabularies[name]),
        new=scope.say(f"new-{name}") if can_grow else None,
        section=DEFINED_IN.get(name),
    )
