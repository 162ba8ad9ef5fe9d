"""Turns: timers run down as a turn ends, and recovery is rolled as one starts."""

from pifia.rules.board import abilities
from pifia.rules.draft import Draft, check_total
from pifia.rules.state import Instance, Turn
from pifia_schemas.dice import parse
from pifia_schemas.events import TurnEvent
from pifia_schemas.lang import say
from pifia_schemas.pack.combat import Recovery
from pifia_schemas.text.describe import listed


def turn(draft: Draft, event: TurnEvent) -> None:
    ending = draft.state.turn()
    for token in ending.active:
        for instance in draft.conditions(token):
            _run_down(draft, instance, ending)

    borne = {token: draft.conditions(token) for token in event.active}
    names = {token: instances[-1].token_name for token, instances in borne.items() if instances}
    names |= {token.id: token.label for token in event.tokens or []}
    draft.title = draft.say("turn")
    if event.active:
        draft.note("turn_of", tokens=listed(draft.lang, (names.get(token, token) for token in event.active)))
    else:
        draft.note("turn_of_nobody")
    recovering = []
    for token, instances in borne.items():
        if instances:
            _remind(draft, names[token], instances)
            recovering += _recover(draft, names[token], instances)
    draft.quiet = not draft.effects and not any(draft.conditions(token) for token in event.active)
    draft.changes.turn = Turn(active=event.active, started=draft.seq, recovering=recovering)


def end_scene(draft: Draft) -> None:
    draft.title = draft.say("end_scene")
    draft.note("scene_over")
    for instance in draft.state.conditions():
        if instance.turns is not None or instance.rule.recovery:
            draft.take_off(instance)
    draft.changes.turn = Turn(active=[], started=draft.seq, recovering=[])


def _run_down(draft: Draft, instance: Instance, ending: Turn) -> None:
    counts = instance.since < ending.started or instance.rule.counts_this_turn
    if instance.id in ending.recovering or (counts and instance.turns == 1):
        draft.take_off(instance)
    elif counts and instance.turns is not None:
        draft.report("update", draft.keep(instance, turns=instance.turns - 1))


def _remind(draft: Draft, name: str, instances: list[Instance]) -> None:
    lang = draft.lang
    can = abilities(instances).model_dump()
    words = {able: [say(lang, f"describe.to_{a}") for a in can if can[a] == able] for able in (True, False)}
    parts = [draft.say("bears", token=name, conditions="; ".join(i.say(lang) for i in instances))]
    if words[False]:
        parts.append(say(lang, "describe.cannot", what=listed(lang, words[False], "nor")))
    if words[True]:
        parts.append(draft.say("can", what=listed(lang, words[True])))
    parts += dict.fromkeys(instance.rule.note.say(lang) for instance in instances if instance.rule.note)
    draft.lines.append(" ".join(parts))
    for instance in instances:
        draft.mention(instance)


def _recover(draft: Draft, name: str, instances: list[Instance]) -> list[str]:
    """One roll serves all of a bearer's instances of a condition."""
    alike: dict[tuple[str, Recovery], list[Instance]] = {}
    for instance in instances:
        if instance.rule.recovery:
            alike.setdefault((instance.condition, instance.rule.recovery), []).append(instance)
    recovering: list[str] = []
    for (_, recovery), group in alike.items():
        formula, given = parse(recovery.roll), draft.event.rolls.get("recovery")
        if given is not None:
            check_total("recovery", formula, given)
        total = draft.throw("recovery", formula, given, group[0].token)
        passed = total >= recovery.at_least
        draft.note("recovers" if passed else "lingers", token=name, total=total, condition=group[0].rule.name)
        recovering += [instance.id for instance in group if passed]
    return recovering
