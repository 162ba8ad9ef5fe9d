"""A roll on a table: which table, which rows, and their steps in order."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pifia.rules import steps
from pifia.rules.attempt import Attempt, Waiting, roll_name
from pifia.rules.draft import Draft, check_total
from pifia.rules.guards import Nobody, StepContext
from pifia.rules.state import Case
from pifia_schemas.dice import parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import AttackRoll, RollEvent
from pifia_schemas.pack import Pack
from pifia_schemas.pack.model import Settings
from pifia_schemas.pack.steps import Damage, Inflict, Redirect, Step, Who
from pifia_schemas.pack.tables import Row


def roll(pack: Pack, draft: Draft, event: RollEvent) -> None:
    draft.visibility = event.visibility
    tokens = {token.id: token for token in event.tokens}
    _warn_if_unable(draft, event.attacker, tokens[event.attacker].label)

    outcome = _outcome(pack.settings, event.attack_roll) if event.attack_roll else event.outcome
    if event.attack_roll and outcome is None:
        draft.title = draft.say("ordinary")
        draft.note("ordinary_text", natural=event.attack_roll.natural)
        return
    table_id = event.table or pack.triggered_by(f"{event.attack}-{outcome}")
    table = pack.table(table_id)
    if event.target is None and (outcome == "critical" or table.needs_target):
        raise InvalidError("errors.needs_target", field="target")
    if (given := event.rolls.get("table")) is not None:
        check_total("table", table.dice, given)
    total = draft.throw("table", table.dice, given)

    rows = {key: table.rows[key] for key in table.reachable(total)}
    case = Case(
        id=event.event_id,
        pack=pack,
        visibility=event.visibility,
        actor=event.attacker,
        target=event.target,
        tokens=tokens,
        weapon=event.weapon,
        table=table_id,
        context=event.context,
        totals={"table": total},
    )
    for row in rows.values():
        for name, formula in _possible_rolls(pack, row):
            if parse(formula).pools:
                case.dice[roll_name(case.dice, name, formula)] = formula
    play(Attempt(case, draft))
    if case.questions:
        case.pack = pack.excerpt(table_id, rows)


def _warn_if_unable(draft: Draft, attacker: str, name: str) -> None:
    if blocker := draft.state.blocker(attacker, "attack"):
        key = "cannot_attack_hidden" if blocker.hidden else "cannot_attack"
        draft.warnings.append(draft.say(key, token=name, condition=blocker))


def _outcome(settings: Settings, attack: AttackRoll) -> str | None:
    naturals = parse(attack.formula).naturals
    critical = attack.natural in settings.critical.of(naturals)
    fumble = attack.natural in settings.fumble.of(naturals)
    return None if critical == fumble else "critical" if critical else "fumble"


def _possible_rolls(pack: Pack, row: Row) -> Iterator[tuple[str, str]]:
    if row.check:
        yield "check", pack.settings.check
    for guard in [row.see, *row.steps] if row.see else row.steps:
        for fact in (*guard.any_of, *guard.unless):
            if fact in pack.questions and (chance := pack.questions[fact].chance):
                yield fact, chance.roll
    for step in row.steps:
        yield from step.rolls()
        if isinstance(step, Inflict) and step.detail in pack.lists:
            yield step.detail, f"1d{len(pack.lists[step.detail].options)}"


def play(attempt: Attempt) -> None:
    """Runs every step of the case's rows that has not run and can."""
    _Walk(attempt).run()
    attempt.close()


class _Walk:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.case, self.draft = attempt, attempt.case, attempt.draft
        self.table = attempt.pack.table(self.case.table or "")
        self.deaths: dict[Who, Waiting | None] = {}
        self.played: set[str] = set()

    def run(self) -> None:
        draft, total = self.draft, self.case.totals["table"]
        keys = self.table.keys_for(total)
        draft.table, draft.row = self.case.table, total
        draft.title = f"{self.table.name.say(draft.lang)}: {total}"
        if not keys:
            draft.note("gap", total=total)
        for key in keys:
            self._row(key, redirected=False)
        draft.redirected_to = self.case.redirected_to

    def _row(self, key: str, *, redirected: bool) -> None:
        if key in self.played:
            return
        self.played.add(key)
        row = self.table.rows[key]
        text = row.say(self.draft.lang)
        self.draft.lines.append(self.draft.say("instead", text=text) if redirected else text)
        if row.see:
            if self.attempt.once(f"{key}/see", partial(self._see, key, row.see)):
                return
            if key in self.case.redirected:
                self.case.redirected_to = row.see.row
                for other in self.table.keys_for(row.see.row):
                    self._row(other, redirected=True)
                return
        for index, step in enumerate(row.steps):
            self._step(f"{key}/{index}", row, step)

    def _see(self, key: str, see: Redirect) -> None:
        context = StepContext(self.attempt, key, self.table.who, self.table.rows[key].check, self.deaths)
        with suppress(Nobody):
            if context.holds(see):
                self.case.redirected.append(key)

    def _step(self, place: str, row: Row, step: Step) -> None:
        attempt, pack = self.attempt, self.attempt.pack
        if isinstance(step, Damage) and step.implied and not pack.settings.implied_damage:
            return
        if isinstance(step, Damage) and step.times and attempt.damage_skipped:
            return  # Before its guards, which would ask questions that can lead nowhere.
        context = StepContext(attempt, place, step.who or self.table.who, row.check, self.deaths)
        waiting = attempt.once(place, partial(self._run, context, step))
        instance = self.case.inflicted.get(place)
        if place in self.case.killed:
            self.deaths[context.who] = None
        elif waiting and steps.may_kill(step):
            self.deaths.setdefault(context.who, waiting)
        elif instance and isinstance(step, Inflict) and pack.conditions[step.name].removal_hurts:
            attempt.once(f"{place}/damage", partial(steps.remember_damage, attempt, instance))

    def _run(self, context: StepContext, step: Step) -> None:
        try:
            if context.holds(step):
                steps.run(context, step)
        except Nobody:
            if context.who != "target":
                self.attempt.once(f"nobody/{context.who}", partial(self.draft.note, f"nobody_{context.who}"))
