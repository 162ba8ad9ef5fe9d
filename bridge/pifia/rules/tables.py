"""A roll on a table: which table, which rows, and their steps in order."""

from collections.abc import Iterator
from functools import partial

from pifia.rules import steps
from pifia.rules.guards import Nobody, Scope
from pifia.rules.inquiry import Inquiry, Waiting, roll_name
from pifia.rules.ledger import Ledger, check_total
from pifia.rules.state import Case
from pifia_schemas.dice import parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import AttackRoll, RollEvent
from pifia_schemas.pack import Pack
from pifia_schemas.pack.model import Settings
from pifia_schemas.pack.steps import Damage, Inflict, Redirect, Step, Who
from pifia_schemas.pack.tables import Row


def roll(pack: Pack, ledger: Ledger, event: RollEvent) -> None:
    ledger.visibility = event.visibility
    tokens = {token.id: token for token in event.tokens}
    _warn_if_unable(ledger, event.attacker, tokens[event.attacker].label)

    outcome = _outcome(pack.settings, event.attack_roll) if event.attack_roll else event.outcome
    if event.attack_roll and outcome is None:
        ledger.title = ledger.say("ordinary")
        ledger.note("ordinary_text", natural=event.attack_roll.natural)
        return
    table_id = event.table or pack.triggered_by(f"{event.attack}-{outcome}")
    table = pack.table(table_id)
    if event.target is None and (outcome == "critical" or table.needs_target):
        raise InvalidError("errors.needs_target", field="target")
    if (given := event.rolls.get("table")) is not None:
        check_total("table", table.dice, given)
    total = ledger.throw("table", table.dice, given)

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
    play(Inquiry(case, ledger))
    if case.questions:
        case.pack = pack.excerpt(table_id, rows)


def _warn_if_unable(ledger: Ledger, attacker: str, name: str) -> None:
    if blocker := ledger.state.blocker(attacker, "attack"):
        key = "cannot_attack_hidden" if blocker.hidden else "cannot_attack"
        ledger.warnings.append(ledger.say(key, token=name, condition=blocker))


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


def play(inquiry: Inquiry) -> None:
    """Runs every step of the case's rows that has not run and can."""
    _Walk(inquiry).run()
    inquiry.close()


class _Walk:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.case, self.ledger = inquiry, inquiry.case, inquiry.ledger
        self.table = inquiry.pack.table(self.case.table or "")
        self.deaths: dict[Who, Waiting | None] = {}
        self.played: set[str] = set()

    def run(self) -> None:
        ledger, total = self.ledger, self.case.totals["table"]
        keys = self.table.keys_for(total)
        ledger.table, ledger.row = self.case.table, total
        ledger.title = f"{self.table.name.say(ledger.lang)}: {total}"
        if not keys:
            ledger.note("gap", total=total)
        for key in keys:
            self._row(key, redirected=False)
        ledger.redirected_to = self.case.redirected_to

    def _row(self, key: str, *, redirected: bool) -> None:
        if key in self.played:
            return
        self.played.add(key)
        row = self.table.rows[key]
        text = row.say(self.ledger.lang)
        self.ledger.lines.append(self.ledger.say("instead", text=text) if redirected else text)
        if row.see:
            if self.inquiry.once(f"{key}/see", partial(self._see, row, row.see)):
                return
            if self.case.done[f"{key}/see"]:
                self.case.redirected_to = row.see.row
                for other in self.table.keys_for(row.see.row):
                    self._row(other, redirected=True)
                return
        for index, step in enumerate(row.steps):
            self._step(f"{key}/{index}", row, step)

    def _see(self, row: Row, see: Redirect) -> str | None:
        try:
            holds = Scope(self.inquiry, self.table.who, row.check, self.deaths).holds(see)
        except Nobody:
            return None
        return "redirected" if holds else None

    def _step(self, place: str, row: Row, step: Step) -> None:
        inquiry, pack = self.inquiry, self.inquiry.pack
        if isinstance(step, Damage) and step.implied and not pack.settings.implied_damage:
            return
        if isinstance(step, Damage) and step.times and inquiry.damage_skipped:
            return  # Before its guards, which would ask questions that can lead nowhere.
        scope = Scope(inquiry, step.who or self.table.who, row.check, self.deaths)
        waiting = inquiry.once(place, partial(self._run, scope, step))
        result = self.case.done.get(place)
        if result == steps.DIED:
            self.deaths[scope.who] = None
        elif waiting and steps.may_kill(step):
            self.deaths.setdefault(scope.who, waiting)
        elif result and isinstance(step, Inflict) and pack.conditions[step.name].removal_hurts:
            inquiry.once(f"{place}/damage", partial(steps.remember_damage, inquiry, result))

    def _run(self, scope: Scope, step: Step) -> str | None:
        try:
            return steps.run(scope, step) if scope.holds(step) else None
        except Nobody:
            if scope.who != "target":
                self.inquiry.once(f"nobody/{scope.who}", partial(self.ledger.note, f"nobody_{scope.who}"))
            return None
