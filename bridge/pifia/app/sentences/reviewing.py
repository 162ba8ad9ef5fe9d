"""From a draft to the parts that would save it, and to what is wrong with it in plain words."""

import json
import re
from dataclasses import replace

from pifia.app.sentences import sections
from pifia.app.sentences.grammar import ROOTS
from pifia.app.sentences.opening import needed_parts, with_needs
from pifia.app.sentences.scope import DEFINED_IN, Scope
from pifia.app.sentences.writer import UnreadableDraftError, Writer
from pifia.importing.notation.words import folded
from pifia_schemas.errors import Place
from pifia_schemas.lang import Lang, Message, catalogue
from pifia_schemas.pack import Pack
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.parts import with_parts
from pifia_schemas.pack.warnings import warnings
from pifia_schemas.parts import ABSENT, Part
from pifia_schemas.sentences import Draft, Review
from pifia_schemas.text.parts import part_name

Homes = dict[tuple[str, ...], Place]
"""For each part that the draft has a sentence for: where in the draft that is."""

_TABLE_WARNINGS = {"pack.guard_without_trigger": "on", "pack.hurts_the_attacker": "who"}
"""The blanks that they are about. Any other warning on a whole table is about its dice."""


def review(saved: Pack, draft: Draft, lang: Lang) -> Review:
    pack = with_needs(saved, draft.needs)
    scope = Scope(pack, lang, sections.section_of(pack, draft.path))
    own_id, *invented_ids = _ids(scope, draft)
    writer = Writer(scope, own_id, invented_ids)
    parts, homes = _write(writer, draft, [*draft.path[:-1], own_id])
    if writer.can_save:
        parts += _new_names(writer, parts)
        parts += _still_needed(needed_parts(saved, draft.needs), parts)
        _check(writer, saved, parts, homes)
    _, version = sections.saved_part(saved, draft.path)
    return Review(parts=parts if writer.can_save else None, problems=writer.problems, version=version)


def _ids(scope: Scope, draft: Draft) -> list[str]:
    """The draft's own id, and then those of its inventions. A row's is settled by its range."""
    has_id = draft.path[-1] or scope.section == "rows"
    ids = [
        draft.path[-1] if has_id else sections.id_for(scope.pack, scope.section, draft.node, scope.lang, [])
    ]
    for invention in draft.invented:
        if invention.section not in DEFINED_IN.values():
            raise UnreadableDraftError
        ids.append(sections.id_for(scope.pack, invention.section, invention.node, scope.lang, ids))
    return ids


def _write(writer: Writer, draft: Draft, path: list[str]) -> tuple[list[Part], Homes]:
    scope, parts = writer.scope, []
    homes: Homes = {}
    fields = ROOTS[scope.section].write(draft.node, writer, ("node",))
    if writer.can_save:
        if scope.section == "rows":
            parts = sections.row_parts(scope.pack, path, draft.version, fields)
        else:
            rows = {"rows": draft.node["rows"]} if "rows" in draft.node else {}
            parts = sections.parts_for(scope.pack, path, draft.version, fields | rows, scope.lang)
        homes[tuple(parts[0].path)] = ("node",)
    for index in writer.used_inventions:  # The list grows meanwhile, as one invention may name another.
        invention, place = draft.invented[index], ("invented", index, "node")
        writer.scope = replace(scope, section=invention.section)
        fields = ROOTS[invention.section].write(invention.node, writer, place)
        if writer.can_save:
            own = [invention.section, writer.invented_ids[index]]
            parts += sections.parts_for(scope.pack, own, ABSENT, fields, scope.lang)
            homes[tuple(own)] = place
    writer.scope = scope
    return parts, homes


def _new_names(writer: Writer, parts: list[Part]) -> list[Part]:
    pack = writer.scope.pack
    labels = [
        Part(path=["labels", name], value=words, version=ABSENT) for name, words in writer.labels.items()
    ]
    # A pack that lists no types takes any, and the settings' own form has the list in it.
    if not pack.settings.damage_types or parts[0].path == ["settings"]:
        return labels
    return labels + sections.added_to_settings(pack, "damage_types", writer.new_types)


def _still_needed(offered: list[Part], parts: list[Part]) -> list[Part]:
    """Those that the parts name, or that one of those names in turn."""
    needed = list(parts)
    for part in needed:
        words = set(re.findall(r"[\w-]+", json.dumps(part.value)))
        words |= {piece for word in words for piece in word.split("-")}
        needed += [each for each in offered if each.path[-1] in words and each not in needed]
    return needed[len(parts) :]


def _check(writer: Writer, saved: Pack, parts: list[Part], homes: Homes) -> None:
    """Notes what the pack as a whole has against the draft."""
    scope = writer.scope
    try:
        pack = with_parts(saved, parts)
    except PackError as error:
        for place, message in error.found:
            home = _home(place, homes)
            writer.note(home or ("node",), "mistake", _said(scope, saved, message, None if home else place))
        return
    _note_namesakes(writer, pack, homes)
    before = {(place, message.key): message.say(scope.lang) for place, message in warnings(saved)}
    for place, message in warnings(pack):
        home, old = _home(place, homes), before.get((place, message.key))
        if home == ("node",) and scope.section == "tables":
            home = ("node", _TABLE_WARNINGS.get(message.key, "roll"))
        elif scope.section == "rows" and place == tuple(parts[0].path[:2]) and old != message.say(scope.lang):
            home = ("node", "range")
        # A table that is being filled in has gaps all along, so only a new kind of trouble holds a save up.
        if home or old is None:
            text = _said(scope, pack, message, None if home else place)
            writer.note(home or ("node",), "warning" if old is None else "remark", text)


def _note_namesakes(writer: Writer, pack: Pack, homes: Homes) -> None:
    """Two conditions of one name can't be told apart in a list, and the GM may have meant the old one."""
    lang = writer.scope.lang
    for (section, *rest), home in homes.items():
        if section in ("conditions", "tables", "actions") and len(rest) == 1:
            called = {name: folded(part.name.say(lang)) for name, part in getattr(pack, section).items()}
            if called.pop(rest[0]) in called.values():
                writer.note((*home, "name"), "remark", writer.scope.say("has_a_namesake"))


def _home(place: Place, homes: Homes) -> Place | None:
    """Where that place of the pack is in the draft, if it is. A table's rows are not in its sentences."""
    for path, home in homes.items():
        rest = place[len(path) :]
        if place[: len(path)] == path and rest[:1] != ("rows",):
            return (*home, *rest)
    return None


def _said(scope: Scope, pack: Pack, message: Message, elsewhere: Place | None) -> str:
    """Some messages speak of a file's keys, which a form doesn't show. Those have plainer twins."""
    plain = f"plain-{message.key.partition('.')[2]}"
    text = scope.say(plain, **message.args) if plain in catalogue("sentences") else message.say(scope.lang)
    return scope.say("elsewhere", part=part_name(pack, elsewhere), text=text) if elsewhere else text
