"""The rulings that tables were made with, such as the dice of a check, against those of their new game."""

from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.games import built_in_packs
from pifia.importing.pack.vetting import well_formed_rulings
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document


def rulings_for(tables: list[Finished], game: Pack, notices: list[Message], *, may_change: bool) -> Document:
    """The settings that the pack takes from its tables. It tells of each that a table has to do without.

    They hold for a whole pack, so they only change in a new one whose game the GM didn't choose.
    """
    in_force, changed, told = game.settings.model_dump(), {}, set()
    settled = set() if may_change else set(in_force)
    for table in tables:
        for key, value in well_formed_rulings(table.carried.needs.get("settings")).items():
            ruling = Message(f"carrying.of_{key}")
            if value != in_force[key] and key not in settled:
                changed[key] = in_force[key] = value
                notices.append(Message("carrying.own_ruling", table=table.name, ruling=ruling))
            elif value != in_force[key] and key not in told:
                told.add(key)
                other_game = _other_game(table.name, value, in_force[key]) if key == "check" else None
                notices.append(
                    other_game or Message("carrying.other_ruling", table=table.name, ruling=ruling)
                )
            settled.add(key)
    return changed


def _other_game(table: str, dice: str, own: str) -> Message | None:
    """Points to a built-in game whose checks roll these dice, if there is one."""
    games = [name for name, pack in built_in_packs().items() if pack.settings.check == dice]
    return Message("carrying.other_game", table=table, dice=dice, own=own, game=games[0]) if games else None
