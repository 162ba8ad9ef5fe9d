"""A pack's conditions, actions and board rules as small tables, for a GM to keep at hand."""

from collections.abc import Iterator

from pifia_schemas.console import Sheet
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.combat import Action, ContestAction, RemoveAction, SprintAction
from pifia_schemas.pack.values import key_range, range_text
from pifia_schemas.text.describe import condition_rules, counted, signed


def sheets(pack: Pack, lang: Lang) -> list[Sheet]:
    board = pack.board
    contents = {
        "movement": [
            [range_text(key_range(pace.agility)), str(pace.cells), str(pace.cells_with_action)]
            for pace in board.movement
        ],
        "aim": list(_aim(pack, lang)),
        "actions": [[a.name.say(lang), " ".join(_action(pack, a, lang))] for a in pack.actions.values()],
        "conditions": [
            [c.name.say(lang), _condition(pack, name, lang)] for name, c in pack.conditions.items()
        ],
    }
    if support := board.support:
        key = "reference.support_sum" if support.adds_up else "reference.support_best"
        rule = say(lang, key, attribute=pack.label(support.attribute, lang))
        contents["actions"].append([say(lang, "reference.support"), rule])
    return [
        Sheet(
            title=say(lang, f"reference.{name}"),
            headings=say(lang, f"reference.{name}_headings").split("|"),
            rows=rows,
        )
        for name, rows in contents.items()
        if rows
    ]


def _aim(pack: Pack, lang: Lang) -> Iterator[list[str]]:
    bands = pack.board.aim
    for band, after in zip(bands, [*bands[1:], None], strict=False):
        figure = say(lang, "reference.own_aim")
        if band.add:
            figure += f" {signed(band.add)[0]} {abs(band.add)}"
        if band.add_target_agility_over:
            figure += say(lang, "reference.plus_agility", divisor=band.add_target_agility_over)
        yield [
            range_text(range(band.from_cells, after.from_cells)) if after else f"{band.from_cells}+",
            figure,
        ]


def _action(pack: Pack, action: Action, lang: Lang) -> Iterator[str]:
    if isinstance(action, SprintAction | ContestAction):
        check = f"{pack.settings.check} + {pack.label(action.attribute, lang)}"
        if isinstance(action, SprintAction):
            yield say(lang, "reference.sprint", check=check, divisor=action.divide_by)
        else:
            yield say(lang, f"reference.contest_{action.ties}", check=check)
            if action.adjacent:
                yield say(lang, "reference.adjacent")
    if isinstance(action, RemoveAction):
        names = " / ".join(pack.conditions[name].name.say(lang) for name in action.one_of)
        yield say(lang, "reference.remove", conditions=names)
    if then := action.then:
        turns = counted(lang, "turns", then.turns)
        yield say(lang, "reference.then", condition=pack.conditions[then.condition].name, turns=turns)


def _condition(pack: Pack, name: str, lang: Lang) -> str:
    condition = pack.conditions[name]
    hurts = say(lang, "reference.removal_hurts") if condition.removal_hurts else ""
    return f"{condition_rules(condition, lang)} {hurts}".strip() or say(lang, "reference.lasting")
