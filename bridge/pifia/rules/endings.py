"""The events that end conditions outside the turn order: `rolled`, `pass_time` and `end_scene`."""

from collections.abc import Sequence

from pifia.rules import conditions
from pifia.rules.case import Case, Turn
from pifia.rules.draft import Draft
from pifia.rules.health import rest
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.runner import play
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import Task, hooks_of
from pifia.rules.turns import NOBODYS_FRAME
from pifia_schemas.events import EndSceneEvent, PassTimeEvent, RolledEvent
from pifia_schemas.text.phrases import duration


def run_out(draft: Draft, event: RolledEvent | PassTimeEvent) -> None:
    tokens = {token.id: token for token in event.tokens or []}
    case = Case(event.event_id, "pass_time", draft.pack, "public", event.context, tokens)
    attempt = Attempt.at(case, draft)
    if isinstance(event, RolledEvent):
        borne = draft.affecting_rolls(event.token)
        attempt.token(event.token, borne[-1].token_name if borne else None)
        case.kind, case.actor, case.rolled = "rolled", event.token, event.name
    else:
        case.seconds = draft.seconds = event.seconds
    resume(attempt)
    draft.quiet = len(draft.lines) == 1 and not (draft.effects or draft.questions or draft.warnings)
    if isinstance(event, PassTimeEvent) and event.rest:
        rest(draft, event)


def resume(attempt: Attempt) -> None:
    case, draft = attempt.case, attempt.draft
    draft.title = draft.say(f"title_{case.kind}")
    if case.actor and case.rolled:
        draft.note(
            "rolled", token=case.tokens[case.actor].label, roll=draft.pack.label(case.rolled, draft.lang)
        )
    else:
        draft.note("time_passes", time=duration(draft.lang, case.seconds or 0))
    play(attempt, [RunOut("ran_out", NOBODYS_FRAME)])


class RunOut(Task):
    def run(self, stage: Stage) -> None:
        case = stage.case
        if case.actor and case.rolled:
            stage.progress.instances[self.place] = conditions.use_up(stage.draft, case.actor, case.rolled)
        else:
            stage.progress.instances[self.place] = conditions.pass_time(stage.draft, case.seconds or 0)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        return hooks_of(stage, "on_expire")


def end_scene(draft: Draft, event: EndSceneEvent) -> None:
    """Ends what only turns would have ended. It passes no game time."""
    draft.title = draft.say("end_scene")
    draft.note("scene_over")
    spared = set(event.spare or [])
    for instance in draft.state.on_turn_timers():
        if instance.token in spared:
            continue
        if instance.rule.on_expire:
            # Ending it would spare the bearer, and running its steps would deny their friends the time left.
            draft.mention(instance)
            draft.warn("left_on", token=instance.token_name, condition=instance)
        else:
            conditions.take_off(draft, instance)
    draft.changes.turn = Turn(active=[], started=draft.seq, recovering=[], order=event.order)
