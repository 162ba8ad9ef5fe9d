"""A pack's conditions, actions and board rules as small tables, for a GM to keep at hand."""

from collections.abc import Iterator

from pifia_schemas.console import Sheet
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.actions import Action, ContestAction, RemoveAction, SprintAction
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.released import FIRST_AID, removal_guard
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.conditions import condition_rules, for_conditions
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.phrases import sentence, signed


def sheets(pack: Pack, lang: Lang) -> list[Sheet]:
    return list(sheets_by_id(pack, lang).values())


def sheets_by_id(pack: Pack, lang: Lang) -> dict[str, Sheet]:
    board = pack.board
    contents = {
        "attacks": list(_attacks(pack, lang)),
        "movement": [
            [range_text(pace.scores), str(pace.cells), str(pace.cells_with_action)] for pace in board.movement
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
    return {
        name: Sheet(
            title=say(lang, f"reference.{name}"),
            headings=say(lang, f"reference.{name}_headings", score=pack.board_wording).split("|"),
            rows=rows,
        )
        for name, rows in contents.items()
        if rows
    }


def _attacks(pack: Pack, lang: Lang) -> Iterator[list[str]]:
    """Only where a guard has a say: everybody knows that a natural 20 is a critical."""
    words = Describer(pack, lang, "attacker")
    for name, outcome in (("critical", pack.settings.critical), ("fumble", pack.settings.fumble)):
        if not outcome.is_guarded:
            continue
        end = say(lang, f"reference.end_{outcome.end}", count=outcome.width) if outcome.end else ""
        when = words.wanted(outcome, besides=end) or say(lang, "reference.always")
        if outcome.unless:
            barred = words.either([words.fact(entry) for entry in outcome.unless])
            when = say(lang, "reference.except", facts=when, barred=barred)
        yield [say(lang, f"reference.{name}"), sentence(when)]


def _aim(pack: Pack, lang: Lang) -> Iterator[list[str]]:
    bands = pack.board.aim
    for band, after in zip(bands, [*bands[1:], None], strict=False):
        figure = say(lang, "reference.own_aim")
        if band.add:
            figure += f" {signed(band.add)[0]} {abs(band.add)}"
        if band.divisor:
            figure += say(lang, "reference.plus_score", score=pack.board_wording, divisor=band.divisor)
        yield [
            range_text(range(band.from_cells, after.from_cells)) if after else f"{band.from_cells}+",
            figure,
        ]


def _action(pack: Pack, action: Action, lang: Lang) -> Iterator[str]:
    words = Describer(pack, lang, "attacker", roles="action_")
    if isinstance(action, SprintAction | ContestAction):
        check = f"{words.formula(pack.settings.check)} + {pack.label(action.attribute, lang)}"
        if isinstance(action, SprintAction):
            yield say(lang, "reference.sprint", check=check, divisor=action.divide_by)
        else:
            yield say(lang, f"reference.contest_{action.ties}", check=check)
            if action.adjacent:
                yield say(lang, "reference.adjacent")
    if isinstance(action, RemoveAction):
        names = " / ".join(pack.conditions[name].name.say(lang) for name in action.one_of)
        yield say(lang, "reference.remove", conditions=names)
    if action.steps:
        yield words.steps(action.steps)
    if then := action.then:
        turns = words.counted("turns", then.turns)
        yield say(lang, "reference.then", condition=pack.conditions[then.condition].name, turns=turns)


def _condition(pack: Pack, name: str, lang: Lang) -> str:
    condition, hurts = pack.conditions[name], ""
    guard = removal_guard(condition)
    if guard == Guarded(unless=[FIRST_AID]):
        hurts = say(lang, "reference.removal_hurts_without_first_aid")
    elif guard:
        hurts = sentence(for_conditions(pack, lang).guarded(guard, say(lang, "reference.removal_hurts")))
    rules = condition_rules(pack, condition, lang, in_full=True)
    return f"{rules} {hurts}".strip() or say(lang, "reference.lasting")
