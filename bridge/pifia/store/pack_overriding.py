"""What a GM's file has to say, over what it inherits, for the whole to be a given pack."""

from dataclasses import dataclass
from typing import Any

from pifia.store.toml.matching import same
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import END_KEYS, GUARD_KEYS, REMOVED, Document, Layers, is_removable_part
from pifia_schemas.pack.parts import document_of


@dataclass(frozen=True)
class _Section:
    """One section of the pack, seen in each of the ways that matter."""

    own: Document
    """As the GM's file writes it."""
    below: Document
    """As the files that it extends write it."""
    inherited: Document
    """What those files mean. This and the next two have no defaults."""
    now: Document
    wanted: Document
    spelled_out: Document
    """`wanted`, with its defaults."""

    def inside(self, key: str) -> "_Section":
        views = (view.get(key) for view in vars(self).values())
        return _Section(*(view if isinstance(view, dict) else {} for view in views))


def overrides(own: Document, layers: Layers, now: Pack, wanted: Pack) -> Document:
    """The fewest changes, as `edited` takes them, that turn the pack that `layers` loaded into another."""
    inherited = document_of(layers.inherited_pack) if layers.inherited_pack else {}
    whole = _Section(
        own, layers.inherited, inherited, document_of(now), document_of(wanted), wanted.model_dump()
    )
    return _changes(whole, ())


def _changes(section: _Section, path: tuple[str, ...]) -> Document:
    changes: Document = {}
    for key in section.wanted | section.now:
        if not same(section.now.get(key), section.wanted.get(key)):
            changes[key] = _change(section, key, path)
    if not section.now:  # It is new, or it had been removed, so whatever is below would show through.
        for key in section.inherited | section.own:
            says_the_default = same(section.own.get(key, ...), section.spelled_out.get(key))
            if key not in section.wanted and not says_the_default:
                changes[key] = _change(section, key, path)
    return changes


def _change(section: _Section, key: str, path: tuple[str, ...]) -> Any:
    wanted, spelled_out, inner = section.wanted.get(key), section.spelled_out.get(key), section.inside(key)
    if same(wanted, section.inherited.get(key)) and (wanted is None or key in section.below):
        return ...
    if path == ("settings",) and key in ("critical", "fumble"):
        return _outcome(inner)
    if (
        isinstance(wanted, dict)
        and path in (("conditions",), ("actions",))
        and inner.below.get("redefinable")
    ):
        return _afresh(inner, (*path, key))
    if isinstance(wanted, dict) or (wanted is None and isinstance(spelled_out, dict)):
        return _changes(inner, (*path, key))
    if wanted is not None:
        return wanted
    if spelled_out is not None:
        return spelled_out
    # The house rules of what is removed stay in the file, to come back with it.
    return {REMOVED: True} if inner.own and is_removable_part((*path, key)) else False


def _afresh(rule: _Section, path: tuple[str, ...]) -> Document:
    """With a `name` it inherits nothing, so it is written whole."""
    now = rule.now if "name" in rule.own else {}
    return _changes(_Section(rule.own, {}, {}, now, rule.wanted, rule.spelled_out), path)


def _outcome(outcome: _Section) -> Document:
    """An end of the dice drops an inherited guard by itself, and a guard drops an end."""
    wanted = outcome.wanted or {"end": outcome.spelled_out["end"]}
    changes: Document = dict.fromkeys(outcome.own, ...) | wanted
    for keys in (END_KEYS, GUARD_KEYS):
        if keys & wanted.keys():
            changes |= {key: outcome.spelled_out[key] for key in keys & outcome.below.keys()}
    return changes


def inherited_for(changes: Document, inherited: Document) -> Document:
    """What is inherited, less what these changes write whole, so that none of that is taken as said."""
    below = dict(inherited)
    for name in ("conditions", "actions"):
        below[name] = {
            key: rule
            for key, rule in inherited.get(name, {}).items()
            if not (rule.get("redefinable") and isinstance(changes.get(name, {}).get(key), dict))
        }
    settings = inherited.get("settings", {})
    below["settings"] = {key: value for key, value in settings.items() if key not in ("critical", "fumble")}
    return below
