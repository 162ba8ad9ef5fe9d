"""A `roll` event: which table, if any, and then its rows."""

from collections.abc import Sequence
from contextlib import suppress

from pifia.rules.case import Case
from pifia.rules.draft import Draft
from pifia.rules.instances import Instance
from pifia.rules.running.attempt import NO_WEAPON, Attempt, Frame, HitSource
from pifia.rules.running.facts import together
from pifia.rules.running.guards import holds
from pifia.rules.running.rolls import damage_key
from pifia.rules.running.runner import play
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import Task, rows_of
from pifia.rules.running.view import Nobody, View
from pifia_schemas.dice import parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import AttackRoll, RollEvent
from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.tables import Table
from pifia_schemas.remembered import remembered


def roll(draft: Draft, event: RollEvent) -> None:
    case = open_case(draft, event)
    blocker = None if event.trigger == "down" else draft.state.blocker(event.attacker, "attack")
    if blocker:
        key = "cannot_attack_hidden" if blocker.hidden else "cannot_attack"
        draft.warn(key, token=case.tokens[event.attacker].label, condition=_in_words(blocker, draft.lang))
    resume(Attempt.at(case, draft))


_in_words = remembered(Instance.say)
"""A blocker stands for roll after roll."""


def open_case(draft: Draft, event: RollEvent) -> Case:
    draft.visibility = event.visibility
    # Whoever falls with nobody to blame is both ends of it.
    target = event.target or (event.attacker if event.trigger == "down" else None)
    return Case(
        id=event.event_id,
        kind="roll",
        pack=draft.pack,
        visibility=event.visibility,
        context=event.context,
        tokens={token.id: token for token in event.tokens},
        actor=event.attacker,
        target=target,
        weapon=event.weapon,
        table=event.table,
        trigger=f"{event.attack}-{event.outcome}" if event.outcome else event.trigger,
        attack=event.attack,
        attack_roll=event.attack_roll,
        natural=event.attack_roll.natural if event.attack_roll else event.natural,
        row=event.row,
    )


def resume(attempt: Attempt) -> None:
    play(attempt, [first_task(attempt.case)])
    if not attempt.draft.lines:
        attempt.draft.note("not_rolled_yet" if attempt.missing else "not_rolled")


def first_task(case: Case) -> Task:
    return RollTask("", _frame(case, "attacker"))


def _frame(case: Case, subject: Role) -> Frame:
    hit = HitSource(case.actor, case.weapon or NO_WEAPON)
    return Frame(case.actor, case.target, _in_role(case, subject), hit)


def _in_role(case: Case, role: Role) -> str | None:
    return case.target if role == "target" else case.actor


class RollTask(Task):
    """Any fact that the choice of table needs is asked first, and the answer rolls it."""

    def arrive(self, stage: Stage) -> bool:
        if stage.case.table:
            self._name_the_table(stage, stage.case.table)
        else:
            stage.draft.title = stage.draft.say(f"title_{stage.case.trigger or 'attack'}")
        return True

    def _name_the_table(self, stage: Stage, table_id: str) -> Table:
        table = stage.pack.table(table_id)
        stage.draft.table, stage.draft.title = table_id, table.name.say(stage.draft.lang)
        return table

    def run(self, stage: Stage) -> None:
        case = stage.case
        stage.rolls.name(damage_key(""), "damage")  # The name is the hit's, whoever reads a damage first.
        if case.attack_roll and not case.trigger:
            outcome = _outcome(stage, case.attack_roll)
            case.trigger = outcome and f"{case.attack}-{outcome}"
        if case.trigger and not case.table:
            self._require_target(stage, if_=case.trigger.endswith("critical"))
            case.table = self._choose(stage, case.trigger)
        if case.table:
            table = self._name_the_table(stage, case.table)
            self._require_target(stage, if_=table.needs_target)
            if case.row is not None:
                stage.progress.tables[self.place] = (case.table, case.row, table.landing(case.row))
                return
            try:
                Stage(stage.attempt, _frame(case, table.who), self.place).roll_on(case.table, 0)
            except Nobody:
                self._require_target(stage, if_=True)

    def _require_target(self, stage: Stage, *, if_: bool) -> None:
        """An answer can't add a target, so by then the steps that need one are just passed over."""
        if if_ and stage.case.target is None:
            if stage.draft.parent is None:
                raise InvalidError("errors.needs_target", field="target")
            stage.draft.warn("no_target")

    def _choose(self, stage: Stage, trigger: str) -> str | None:
        pack = stage.pack
        candidates = pack.candidates(trigger)
        if not candidates and stage.draft.parent is None:  # An answer that is refused could never be given.
            candidates = [pack.triggered_by(trigger)]
        for table_id in candidates:
            if pack.tables[table_id].is_guarded:
                stage.rolls.reserve_guard(f"choosing/{table_id}", pack.tables[table_id])
        for table_id in candidates:
            table = stage.pack.tables[table_id]
            if not table.is_guarded:
                return table_id
            with suppress(Nobody):
                if holds(View(stage.attempt, _frame(stage.case, table.who), f"choosing/{table_id}"), table):
                    return table_id
        return None

    def sequels(self, stage: Stage) -> Sequence[Task]:
        case, draft = stage.case, stage.draft
        if self.place in stage.progress.tables:
            table_id, draft.row, _ = stage.progress.tables[self.place]
            draft.title += f": {draft.row}"
            return rows_of(stage, _in_role(case, stage.pack.tables[table_id].who))
        if case.table is None:
            draft.title = draft.say("ordinary")
            draft.note("no_table_applies" if case.trigger else "ordinary_text", natural=case.natural)
        return ()


def _outcome(stage: Stage, attack: AttackRoll) -> str | None:
    """A roll that would be both a critical and a fumble is neither."""
    naturals = parse(attack.formula).naturals
    for name in ("critical", "fumble"):
        stage.rolls.reserve_guard(name, getattr(stage.settings, name))

    def is_a(name: str) -> bool:
        rule = getattr(stage.settings, name)
        return attack.natural in rule.of(naturals) and holds(View(stage.attempt, stage.frame, name), rule)

    critical, fumble = together(lambda: is_a("critical"), lambda: is_a("fumble"))
    return None if critical == fumble else "critical" if critical else "fumble"
