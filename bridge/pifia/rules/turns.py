"""Turns: timers run down as a turn ends, and recovery is rolled as one starts."""

from pifia.rules.board import abilities
from pifia.rules.ledger import Ledger, check_total
from pifia.rules.state import Instance, Turn
from pifia_schemas.dice import parse
from pifia_schemas.events import TurnEvent
from pifia_schemas.lang import say
from pifia_schemas.pack.combat import Recovery
from pifia_schemas.text.describe import listed


def turn(ledger: Ledger, event: TurnEvent) -> None:
    ending = ledger.state.turn()
    for token in ending.active:
        for instance in ledger.conditions(token):
            _run_down(ledger, instance, ending)

    borne = {token: ledger.conditions(token) for token in event.active}
    names = {token: instances[-1].token_name for token, instances in borne.items() if instances}
    names |= {token.id: token.label for token in event.tokens or []}
    ledger.title = ledger.say("turn")
    if event.active:
        ledger.note(
            "turn_of", tokens=listed(ledger.lang, (names.get(token, token) for token in event.active))
        )
    else:
        ledger.note("turn_of_nobody")
    recovering = []
    for token, instances in borne.items():
        if instances:
            _remind(ledger, names[token], instances)
            recovering += _recover(ledger, names[token], instances)
    ledger.changes.turn = Turn(active=event.active, started=ledger.seq, recovering=recovering)


def end_scene(ledger: Ledger) -> None:
    ledger.title = ledger.say("end_scene")
    ledger.note("scene_over")
    for instance in ledger.state.conditions():
        if instance.turns is not None or instance.rule.recovery:
            ledger.take_off(instance)
    ledger.changes.turn = Turn(active=[], started=ledger.seq, recovering=[])


def _run_down(ledger: Ledger, instance: Instance, ending: Turn) -> None:
    counts = instance.since < ending.started or instance.rule.counts_this_turn
    if instance.id in ending.recovering or (counts and instance.turns == 1):
        ledger.take_off(instance)
    elif counts and instance.turns is not None:
        ledger.report("update", ledger.keep(instance, turns=instance.turns - 1))


def _remind(ledger: Ledger, name: str, instances: list[Instance]) -> None:
    lang = ledger.lang
    can = abilities(instances).model_dump()
    words = {able: [say(lang, f"describe.to_{a}") for a in can if can[a] == able] for able in (True, False)}
    parts = [ledger.say("bears", token=name, conditions="; ".join(i.say(lang) for i in instances))]
    if words[False]:
        parts.append(say(lang, "describe.cannot", what=listed(lang, words[False], "nor")))
    if words[True]:
        parts.append(ledger.say("can", what=listed(lang, words[True])))
    parts += dict.fromkeys(instance.rule.note.say(lang) for instance in instances if instance.rule.note)
    ledger.lines.append(" ".join(parts))
    for instance in instances:
        ledger.touch(instance)


def _recover(ledger: Ledger, name: str, instances: list[Instance]) -> list[str]:
    """One roll serves all of a bearer's instances of a condition."""
    alike: dict[tuple[str, Recovery], list[Instance]] = {}
    for instance in instances:
        if instance.rule.recovery:
            alike.setdefault((instance.condition, instance.rule.recovery), []).append(instance)
    recovering: list[str] = []
    for (_, recovery), group in alike.items():
        formula, given = parse(recovery.roll), ledger.event.rolls.get("recovery")
        if given is not None:
            check_total("recovery", formula, given)
        total = ledger.throw("recovery", formula, given, group[0].token)
        passed = total >= recovery.at_least
        ledger.note(
            "recovers" if passed else "lingers", token=name, total=total, condition=group[0].rule.name
        )
        recovering += [instance.id for instance in group if passed]
    return recovering
