"""Damage, healing and death."""

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import HALF_DAMAGE, Damage, Fate, Ongoing, Strike
from pifia.importing.suggesting.terms import Term
from pifia_schemas.pack.loading import Document

rule = Rules()

_OF_THE = "((of | the | owner | every | normal | amount | weapon){0,4})"
_DAMAGE = "(damage (of the? (weapon | missile | stat))?)"
_DICE = f"(damage dice | dice of the? {_DAMAGE} | weapon dice (of damage)? | dice of the? weapon | dice)"
_TYPED = "(of? type damage | of? damage more? ongoing? (of | by)? type | of? damage)"
_AMOUNT = f"(a? more? ongoing? plus? count more? (points | hp)? ongoing? {_TYPED} more? ongoing?)"
_OF_AN_AMOUNT = "(a? damage (of? type)? (more | ongoing)? of count (points | hp)? more?)"
_THE_MOST_OF = f"the? maximum {_OF_THE} ({_DICE} | damage {_OF_THE} {_DICE} | {_DAMAGE}) amount?"
_MAXIMUM = f"({_THE_MOST_OF} | the? {_DAMAGE} be? maximum amount?)"


def _damage(run: Run, **keys: object) -> Term:
    if run.terms[0].has("times") and run.terms[0].has("second", "third", "gerund"):
        return run.term(Damage(keys), done="")
    return run.term(Damage(keys))


@rule(f"each_turn comma? creature filler? (undergo | lose) ({_AMOUNT} | count hp)")
def _each_turn_first(run: Run) -> Term:
    return run.clause(Ongoing(run["count"], run.value("type"), run["each_turn"]), whose=run["creature"])


@rule(
    "(lose | enter) (for | by)? count (points? hp | points? of? damage) (of type)? each_turn",
    f"{_AMOUNT} each_turn",
    f"{_OF_AN_AMOUNT} each_turn",
    f"(?= any{{0,2}} ongoing) {_OF_AN_AMOUNT}",
    "(enter | state) (for | by | of)? count (points? hp | points? of? damage)? each_turn",
    "(enter | state) unknown? open count (points? hp | points? of? damage)? each_turn close",
    f"(?= any{{0,4}} ongoing) {_AMOUNT}",
    "ongoing type? damage type? count each_turn?",
    "a? more? count points? of? ongoing? (?= state) type damage? each_turn?",
)
def _ongoing(run: Run) -> Term | None:
    bleeding = run.names.condition("bleeding")
    conditions = {*run.values("enter"), *run.values("state")}
    bleeds = bleeding in conditions
    if not bleeds and not (run.has("each_turn", "ongoing") and run.has("damage", "hp")):
        return None
    ongoing = Ongoing(
        run["count"], "bleed" if bleeds else run.value("type"), run.value("each_turn") or "on_turn_start"
    )
    return run.clause(ongoing) if run.terms[0].has("lose", "enter") else run.term(ongoing)


@rule(f"a? (count | a) more? {_DICE} more? (of damage)?", f"a more {_DICE}")
def _more_dice(run: Run) -> Term | None:
    if not run.has("more") or run.has("thrown") or not run.has("damage", "weapon"):
        return None
    return _damage(run, amount=f"{run.value('count') or 1}d(@weapon.faces)")


@rule(_AMOUNT, _OF_AN_AMOUNT, "plus count type (?! unknown)", "count more? type (?= $ | comma | and)")
def _amount(run: Run) -> Term | None:
    kind = run.value("type")
    if kind and run.names.pack.settings.damage_types and kind not in run.names.pack.settings.damage_types:
        kind = None
    bleeds = run.names.condition("bleeding") in run.values("state")
    if bleeds:
        return run.term(Ongoing(run["count"], "bleed"))
    return _damage(run, amount=run["count"], **({"type": kind} if kind else {}))


@rule(
    f"{_MAXIMUM} (and | plus){{1,2}} (roll | cause)? a? {_OF_THE} ({_DICE} | {_DAMAGE})"
    " (and cause the amount)?",
    f"{_MAXIMUM} (and | plus){{1,2}} a? normal? (roll | trial) (?= $ | comma | and)",
)
def _maximum_and_a_roll(run: Run) -> Term:
    return _damage(run, amount="@weapon.max + @weapon.dice")


@rule(f"(the? times owner?)? {_MAXIMUM} times?", "the maximum amount{1,2} with the damage? dice")
def _maximum(run: Run) -> Term:
    return _damage(run, amount=f"{run['times']} * @weapon.max" if run.has("times") else "@weapon.max")


@rule(f"the? times {_OF_THE} {_DICE}", f"{_OF_THE} {_DICE} be? times add_up?")
def _dice_multiplied(run: Run) -> Term:
    return _damage(run, amount=" + ".join(["@damage", *["@weapon.dice"] * (int(run["times"]) - 1)]))


@rule(f"the? times {_OF_THE} {_DAMAGE}", f"{_OF_THE} {_DAMAGE} (be | filler)? times")
def _multiplied(run: Run) -> Term:
    times = int(run["times"])
    return _damage(run, **({"times": times} if times > 1 else {}))


@rule(
    f"the? half {_OF_THE} {_DAMAGE}",
    f"the? {_DAMAGE} be half",
    "half but unknown damage",
    f"{_OF_THE} {_DAMAGE} normal? (comma | and | but){{1,2}} half creature? (?= $ | comma | and)",
)
def _half(run: Run) -> Term:
    return run.term(HALF_DAMAGE)


@rule(f"{_OF_THE} {_DAMAGE} normal? plus count (?! unknown | type)")
def _and_a_bonus(run: Run) -> Term:
    return _damage(run, plus=run["count"])


@rule(
    f"(the | owner)? normal weapon? {_DAMAGE} dice?",
    f"(the | owner)? {_DAMAGE} dice? normal",
    "(the | owner)? (weapon damage | damage of the? (weapon | missile))",
)
def _as_usual(run: Run) -> Term:
    return _damage(run)


@rule("(lose | cause) clitic? the? half (of | the | owner | current){0,4} hp current?")
def _halved(run: Run) -> Term:
    return _fate(run, {"do": "halve"})


@rule(
    "(lower | be | undergo) creature? to number percent (of | the | owner | amount | maximum){0,4} hp"
    " maximum? (comma already clitic? filler? dies)?"
)
def _left_at(run: Run) -> Term | None:
    step = {"do": "drop_to", "percent_of_max": int(run["number"])}
    fatal = {"already_there": "dies"} if run.has("already") else {}
    return _fate(run, step | fatal) if 1 <= int(run["number"]) <= 100 else None


@rule("(lower | be | undergo) creature? to number hp")
def _down(run: Run) -> Term | None:
    left = run["number"]
    amount = "@self.hp" if left == "0" else f"@self.hp - {left}"
    return _fate(run, {"do": "damage", "amount": amount, "ordinary": True})


@rule("lose a? more? count more? hp more?")
def _hp_lost(run: Run) -> Term:
    return run.clause(Damage({"amount": run["count"]}))


@rule("regain count hp")
def _healed(run: Run) -> Term:
    return run.clause(Fate({"do": "heal", "amount": run["count"]}))


@rule("kill to? creature", "clitic kill")
def _killed(run: Run) -> Term:
    return run.clause(Fate({"do": "kill"}), whose=run["creature"])


@rule("(the | a | count | owner | damage | stat | hp | strike | unknown) dice", "^ dice")
def _a_die(run: Run) -> Term | None:
    """This keeps "the die" from being a death."""
    return run.term() if run.has("dies") else None


@rule("dies")
def _dies(run: Run) -> Term:
    return run.clause(Fate({"do": "kill"}), headword="")


@rule(
    "clitic? strike filler? (to | against)? the? (creature | reflexive)",
    "creature be filler? strike by owner stat",
    "clitic strike",
)
def _struck(run: Run) -> Term | None:
    """Only a blow to a bystander or to oneself is news."""
    if run.value("creature") in ("ally", "behind"):
        return run.clause(Strike(), whose=run["creature"])
    if run.has("reflexive") or (run.value("creature") == "you" and run.has("clitic") and run.has("second")):
        return run.clause(Strike(), whose=run.value("creature") or "you")
    return None


def _fate(run: Run, step: Document) -> Term:
    done = "" if run.terms[0].has("cause") else None
    return run.clause(Fate(step), whose=run.value("creature") or run.value("owner"), done=done)
