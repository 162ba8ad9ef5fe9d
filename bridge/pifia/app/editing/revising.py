"""What a worker does to the file of the pack in play. Each edit is checked against the file itself."""

import pickle
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pifia.app.editing.edits import Change, Label, Revised
from pifia.store.pack_editing import Opened, Saved, as_pack, revise_pack_file
from pifia.store.packs import PackSource
from pifia_schemas.editing import PartEdit
from pifia_schemas.errors import ConflictError, InvalidError, PifiaError, Place
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.parts import document_of, read_part, with_parts
from pifia_schemas.pack.uses import part_holding
from pifia_schemas.parts import Part
from pifia_schemas.text.parts import listed, part_name


@dataclass(frozen=True)
class Planned:
    """A file's new text, what to call the edit, and the paths of the parts whose ids it made up."""

    text: str
    label: Label
    added: Sequence[list[str]] = ()


Plan = Callable[[Opened], Planned]

_DANGLING = {f"pack.no_{kind}" for kind in ("table", "condition", "list", "fact", "row")}
_NAMED_IN_A_LABEL = 3


def save_parts(parts: Sequence[Part] | bytes, source: PackSource, seen: object) -> Revised:
    given = pickle.loads(parts) if isinstance(parts, bytes) else parts
    return save(partial(plan_parts, given), source, seen)


def save(plan: Plan, source: PackSource, seen: object) -> Revised:
    planned = Planned("", "")

    def revision(opened: Opened) -> str:
        nonlocal planned
        planned = plan(opened)
        return planned.text

    saved = revise_pack_file(source.file, revision, source.blank, seen)
    return Revised(_change(saved) if saved.after != saved.before else None, planned.label, planned.added)


def reverse(change: Change, source: PackSource, seen: object) -> Change:
    """Takes a change back. Reversing what this returns makes it again."""
    from pifia.store.pack_reversing import without_edit

    packs: list[Pack] = []

    def revision(opened: Opened) -> str | bytes:
        packs.append(opened.pack)
        return without_edit(zlib.decompress(change.before), zlib.decompress(change.after), opened)

    try:
        return _change(revise_pack_file(source.file, revision, source.blank, seen))
    except PackError as error:
        if not packs:  # The file was broken already.
            raise
        where = names_of(packs[0], [place for place, _ in error.found])
        raise ConflictError("errors.undo_breaks", where=where) from None


def plan_parts(parts: Sequence[Part], opened: Opened) -> Planned:
    """Refuses a part whose version is out of date, and says in the GM's words what else is wrong."""
    pack = opened.pack
    for part in parts:
        refuse_if_stale(pack, part.path, part.version)
    plain = [each for part in parts for each in _as_values(part, opened)]
    try:
        wanted = with_parts(pack, plain)
    except PackError as error:
        raise _explained(error, pack, plain) from None
    return Planned(as_pack(wanted, opened), _label(parts, pack, wanted))


def refuse_if_stale(pack: Pack, path: Sequence[str], version: str | None) -> None:
    if version is not None and version != read_part(pack, path).version:
        raise ConflictError("errors.part_changed_meanwhile", field="version", what=part_name(pack, path))


def _is_reset(part: Part) -> bool:
    return isinstance(part, PartEdit) and part.reset


def _as_values(part: Part, opened: Opened) -> list[Part]:
    """A table is reset with all its rows. It is given key by key, so that it takes no other's triggers."""
    if not _is_reset(part):
        return [part]
    inherited = opened.layers.inherited_pack
    original = read_part(inherited, part.path) if inherited else Part(path=part.path)
    if inherited and original.value and part.path[:-1] == ["tables"]:
        keys = document_of(inherited)["tables"][part.path[1]]
        return [Part(path=part.path), *(Part(path=[*part.path, key], value=keys[key]) for key in keys)]
    if part.path == ["settings"]:  # Attributes are listed there, but each is reset or removed on its own.
        return [original, read_part(opened.pack, ["settings", "attributes"])]
    return [original]


def _explained(error: PackError, pack: Pack, parts: Sequence[Part]) -> PifiaError:
    def is_given(place: Place) -> bool:
        return any(part.value is not None and list(place[: len(part.path)]) == part.path for part in parts)

    if all(message.key in _DANGLING and not is_given(place) for place, message in error.found):
        return ConflictError("errors.in_use", where=names_of(pack, [place for place, _ in error.found]))
    place, problem = error.found[0]
    if place[-1:] == ("rows",) and problem.key == "invalid.too_short":
        problem = Message("errors.needs_a_row")
    field = ".".join(map(str, place))
    return InvalidError("errors.mistake_in", field=field, where=part_name(pack, place), problem=problem)


def names_of(pack: Pack, places: Sequence[Place], most: int = 6) -> Message:
    """Of the parts that hold these places, each once."""
    parts = dict.fromkeys(map(part_holding, places))
    return listed([part_name(pack, part) for part in parts], most)


def _label(parts: Sequence[Part], before: Pack, after: Pack) -> Message:
    # A new attribute is also listed in the settings, which is not worth a mention.
    parts = [part for part in parts if part.path != ["settings", "attributes"]] or parts
    paths = [tuple(part.path) for part in parts]
    if all(_is_reset(part) for part in parts):
        return Message("parts.reset", what=names_of(before, paths, _NAMED_IN_A_LABEL))
    if all(part.value is None for part in parts):
        return Message("parts.removed", what=names_of(before, paths, _NAMED_IN_A_LABEL))
    is_new = all(read_part(before, path).value is None for path in paths)
    return Message(
        "parts.added" if is_new else "parts.changed", what=names_of(after, paths, _NAMED_IN_A_LABEL)
    )


def _change(saved: Saved) -> Change:
    return Change(zlib.compress(saved.before, 1), zlib.compress(saved.after, 1))
