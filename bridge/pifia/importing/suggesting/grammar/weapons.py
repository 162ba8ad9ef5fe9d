"""What befalls a weapon, and the facts about it that a pack can test."""

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import Guard, Loss, State
from pifia.importing.suggesting.terms import Term

rule = Rules()

_WEAPON = "((owner | the | a)? weapon (of creature)?)"
_IT = f"({_WEAPON} (unknown{{1,2}} and)? (filler | be | clitic){{0,3}})"
_FROM_THE_HAND = "(hand? of? (owner | the)? unknown? hand)"
_FAR = f"({_FROM_THE_HAND}? (to? count cell)? {_FROM_THE_HAND}? away{{0,2}})"


@rule(f"(if | unless) ({_WEAPON} | creature)? (be | undergo)? (a weapon)? magical weapon?")
def _if_magical(run: Run) -> Term:
    return run.term(Guard("weapon.magical", (run["magical"] == "yes") != run.has("unless")))


@rule("if creature? undergo? hands_full")
def _if_hands_are_full(run: Run) -> Term | None:
    return (
        None if run.has("second") or run.value("creature") == "you" else run.term(Guard("target.hands_full"))
    )


@rule(f"{_IT} (flies | throw) {_FAR}", f"throw {_WEAPON} {_FAR}", f"cause {_WEAPON} flies {_FAR}")
def _thrown(run: Run) -> Term | None:
    """A weapon that flies may only be flying at its target, unless it leaves a hand or goes some way."""
    if not run.has("count", "hand", "away") and not run.has("throw"):
        return None
    cells = run.value("count")
    if cells and run["cell"] != "1":
        feet = run["cell"]
        cells = str(max(1, int(cells) // int(feet))) if cells.isdecimal() else f"max(1, ({cells}) / {feet})"
    return _loss(run, Loss("thrown", cells))


@rule(
    f"(drop | lose) {_WEAPON} (?! unknown | stat | damage)",
    f"{_IT} (falls | drop) ({_FROM_THE_HAND} | (?= $ | comma | and | to | with))",
    f"filler clitic falls {_WEAPON} {_FROM_THE_HAND}?",
    f"knock {_WEAPON} {_FROM_THE_HAND}",
)
def _dropped(run: Run) -> Term:
    return _loss(run, Loss("dropped"))


@rule(
    f"{_IT} break (?! the | a | owner | creature | unknown)",
    f"(filler clitic)? break {_WEAPON} (?! unknown | stat)",
)
def _broken(run: Run) -> Term:
    return _loss(run, Loss("broken"))


@rule("(creature | filler) (filler | be){0,2} break (?= $ | comma | and | to | unless | guard)")
def _it_breaks(run: Run) -> Term | None:
    return (
        run.term(Loss("broken"), whose="holder", verb="", pronoun="")
        if run.value("creature") in (None, "they")
        else None
    )


@rule(f"creature clitic? snatch {_WEAPON}")
def _taken(run: Run) -> Term | None:
    theirs = run["creature"] in ("foe", "target") and "you" in (*run.values("owner"), *run.values("creature"))
    return run.term(Loss("taken"), whose="you", verb="") if theirs else None


@rule(f"{_IT} stuck")
def _stuck(run: Run) -> Term:
    return run.term(State(run.names.condition("weapon_stuck")), whose=_holder(run) or "holder", verb="")


def _holder(run: Run) -> str | None:
    return run.value("creature") or run.value("owner")


def _loss(run: Run, loss: Loss) -> Term:
    if run.terms[0].has("drop", "lose", "throw", "break", "knock"):
        return run.clause(loss, whose=_holder(run))
    return run.term(loss, whose=_holder(run) or "holder", verb="")
