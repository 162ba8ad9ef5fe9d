"""The names that a client needs from the pack, in its language."""

from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.combat import ContestAction, RemoveAction, SprintAction
from pifia_schemas.pack.steps import ChangeAttribute, Inflict
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.summary import ActionSummary, ConditionSummary, Summary, TableSummary
from pifia_schemas.text.describe import condition_rules


def roll_names(pack: Pack, lang: Lang) -> dict[str, str]:
    keys = [key for key in catalogue("play") if key.startswith("roll_")]
    rolled = [name for name, question in pack.questions.items() if question.chance]
    own = {name: pack.label(name, lang) for name in (*pack.lists, *rolled)}
    return {key.removeprefix("roll_"): say(lang, f"play.{key}") for key in keys} | own


def summarise(pack: Pack, lang: Lang) -> Summary:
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
                rules=condition_rules(c, lang),
                grave=c.grave,
                icon=c.icon,
                marker=c.marker,
            )
            for name, c in pack.conditions.items()
        },
        actions={
            name: ActionSummary(
                name=action.name.say(lang),
                needs_target=isinstance(action, ContestAction),
                removes=action.one_of if isinstance(action, RemoveAction) else [],
            )
            for name, action in pack.actions.items()
        },
        attributes={name: pack.label(name, lang) for name in _attributes(pack)},
        rolls=roll_names(pack, lang),
    )


def _attributes(pack: Pack) -> list[str]:
    names = [a.attribute for a in pack.actions.values() if isinstance(a, SprintAction | ContestAction)]
    names += [name for table in pack.tables.values() for name in table.checks]
    for row in (row for table in pack.tables.values() for row in table.rows.values()):
        for step in row.steps:
            names += step.attributes if isinstance(step, Inflict) else []
            names += [step.name] if isinstance(step, ChangeAttribute) else []
    return names + ([pack.board.support.attribute] if pack.board.support else [])
