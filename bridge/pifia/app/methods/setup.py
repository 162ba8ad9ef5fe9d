"""What is connected, and the GM's saved choices."""

import tomllib
from functools import cache

from pifia.app.application import Caller
from pifia.app.installing import shortcut
from pifia.app.methods import Handlers
from pifia.app.workspace import Workspace
from pifia.store import files, opened_packs
from pifia_schemas.base import MEGABYTE
from pifia_schemas.console import Configuration, Configure, Connected, Roster, Shortcut, WorldInfo, WorldList
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack.loading import built_in, locate
from pifia_schemas.pack.settings import End, Outcome
from pifia_schemas.pack.values import Wording
from pifia_schemas.parts import Part
from pifia_schemas.protocol import Empty


def worlds(caller: Caller, _: Empty) -> WorldList:
    shared = caller.app.worlds
    found = []
    for name in sorted({*shared.journal.worlds(), *shared.open}):
        world = shared[name]
        clients = [Connected(name=client.name, applier=client is world.applier) for client in world.clients]
        latest = world.store.latest(1)
        played_at = latest[0].resolution.at if latest else None
        found.append(
            WorldInfo(name=name, clients=clients, physical=world.store.has_tracker(), played_at=played_at)
        )
    return WorldList(worlds=found)


async def configure(caller: Caller, wanted: Configure) -> Configuration:
    workspace, old_lang, old_pack = caller.app.workspace, caller.app.lang, caller.pack
    if wanted.pack is not None:
        workspace.check_choice(wanted.pack, "pack")
    if choices := wanted.model_dump(include={"lang", "set_up", "pack"}, exclude_none=True):
        await caller.app.save_settings(**choices)
        caller.app.lang = wanted.lang or caller.app.lang
    if rulings := wanted.model_dump(include={"check", "critical", "fumble"}, exclude_none=True):
        await caller.app.edit_parts([Part(path=["settings", key], value=rulings[key]) for key in rulings])
    if caller.app.lang != old_lang and caller.pack is old_pack:  # A new pack has told everyone already.
        caller.app.on_lang_change()
    rules, problem = caller.pack.settings, workspace.pack_file.problem
    return Configuration(
        lang=caller.app.lang,
        lang_chosen=caller.app.lang_given or workspace.settings.lang is not None,
        set_up=workspace.settings.set_up,
        pack=None if workspace.fixed_pack else workspace.settings.pack,
        packs=_pack_names(workspace, caller.lang),
        file=str(workspace.pack_file.file),
        problem=problem.say(caller.lang) if problem else None,
        removed_tables=workspace.pack_file.removed_tables,
        check=rules.check,
        critical=_as_an_end(rules.critical),
        fumble=_as_an_end(rules.fumble),
    )


def _as_an_end(outcome: Outcome) -> End | None:
    return End(end=outcome.end, width=outcome.width) if outcome.end and not outcome.is_guarded else None


def _pack_names(workspace: Workspace, lang: Lang) -> dict[str, str]:
    opened = opened_packs.choices(workspace.folder.own_packs)
    return {name: _built_in_name(name).say(lang) for name in built_in()} | {
        choice: say(lang, "parts.opened_pack", name=name) for choice, name in opened.items()
    }


@cache
def _built_in_name(name: str) -> Wording:
    """It stands above the first section. Loading every pack whole would hold a roll up."""
    head = locate(name).read_text("utf-8").partition("\n[")[0]
    return Wording(**tomllib.loads(head)["name"])


def install_shortcut(caller: Caller, _: Empty) -> Shortcut:
    from platformdirs import user_desktop_path

    file = shortcut.install_shortcut(user_desktop_path(), caller.lang, caller.app.start_arguments)
    return Shortcut(file=str(file))


def quit_(caller: Caller, _: Empty) -> Empty:
    if caller.app.on_quit is None:
        raise ConflictError("errors.cannot_quit")
    caller.app.on_quit()
    return Empty()


def roster(caller: Caller, given: Roster) -> Roster:
    file = caller.app.workspace.folder.roster_file
    if given.text is not None:
        files.write(file, given.text)
        return given
    return Roster(text=files.read_text(file, 2 * MEGABYTE) if files.exists(file) else None)


HANDLERS: Handlers = {
    "worlds": worlds,
    "configure": configure,
    "install_shortcut": install_shortcut,
    "quit": quit_,
    "roster": roster,
}
