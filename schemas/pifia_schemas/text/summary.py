"""The names that a client needs from the pack, in its language."""

from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.actions import RemoveAction
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.summary import ActionSummary, ConditionSummary, Summary, TableSummary
from pifia_schemas.text.conditions import condition_rules


def roll_names(pack: Pack, lang: Lang) -> dict[str, str]:
    keys = [key for key in catalogue("play") if key.startswith("roll_")]
    rolled = [name for name, question in pack.questions.items() if question.chance]
    own = {name: pack.label(name, lang) for name in (*pack.lists, *rolled)}
    return {key.removeprefix("roll_"): say(lang, f"play.{key}") for key in keys} | own


def summarise(pack: Pack, lang: Lang) -> Summary:
    def labelled(found: list[str]) -> dict[str, str]:
        return {name: pack.label(name, lang) for name in found}

    valued = names.with_a_value(pack)
    return Summary(
        name=pack.name.say(lang),
        tables={
            name: TableSummary(
                name=table.name.say(lang),
                roll=table.roll,
                who=table.who,
                checks=table.checks,
                default_for=name if name in TRIGGERS else None,
            )
            for name, table in pack.tables.items()
        },
        triggers=pack.triggers,
        conditions={
            name: ConditionSummary(
                name=c.name.say(lang),
                rules=condition_rules(pack, c, lang),
                grave=c.grave,
                icon=c.icon,
                marker=c.marker,
                status=c.status,
                has_value=c.merges or name in valued,
            )
            for name, c in pack.conditions.items()
        },
        actions={
            name: ActionSummary(
                name=action.name.say(lang),
                needs_target=action.needs_target,
                removes=action.one_of if isinstance(action, RemoveAction) else [],
            )
            for name, action in pack.actions.items()
        },
        attributes=labelled(names.attributes(pack)),
        rolls=roll_names(pack, lang),
        roll_kinds=labelled(names.roll_kinds(pack)),
        damage_types=labelled(names.damage_types(pack)),
        weapon_tags=names.of_weapons(pack, "tag"),
        board_attribute=pack.board_attribute,
    )
