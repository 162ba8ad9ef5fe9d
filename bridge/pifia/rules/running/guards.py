"""Whether `if`, `all` and `unless` let something happen."""

from collections.abc import Iterator

from pifia.rules.running.facts import MissingFact, Waiting, fact_key, id_of
from pifia.rules.running.rolls import COMPARISON, chance_rolls
from pifia.rules.running.view import View
from pifia_schemas.formulas import Comparison, FormulaError
from pifia_schemas.pack import Pack
from pifia_schemas.pack.guards import Guarded, OpenFact, read_entry
from pifia_schemas.pack.names import damage_types
from pifia_schemas.pack.tables import RowCheck
from pifia_schemas.pack.verbs.base import Rolled


def holds(view: View, guard: Guarded) -> bool:
    """It asks only what could still change the answer: one true entry settles an `if`, one false an `all`.

    A guard that can't be worked out doesn't hold.
    """
    missing: list[MissingFact] = []
    # Each list is ruled out by finding, or by not finding, an entry with the value that it looks for.
    for key, entries, looks_for, passes_if_found in (
        ("if", guard.any_of, True, True),
        ("all", guard.all_of, False, False),
        ("unless", guard.unless, True, False),
    ):
        try:
            found = _find(view, key, entries, looks_for) if entries else passes_if_found
        except FormulaError as error:
            view.draft.warn("cannot_work_out", problem=error)
            return False
        if isinstance(found, list):
            missing += found
        elif found != passes_if_found:
            return False
    if missing:
        raise Waiting(*missing)
    return True


def _find(view: View, key: str, entries: list[str], value: bool) -> bool | list[MissingFact]:
    """Whether an entry has that value, or else the facts that it would take to know."""
    missing: list[MissingFact] = []
    for index, entry in enumerate(entries):
        try:
            if _is_true(view, f"{key}.{index}", entry) == value:
                return True
        except Waiting as waiting:
            missing += waiting.missing
        except FormulaError:
            if not missing:
                raise
            break  # An earlier entry may yet settle the list before this one is reached.
    return missing or False


def _is_true(view: View, slot: str, entry: str) -> bool:
    match read_entry(entry):
        case Comparison() as compared:
            sides = {"left": compared.left, "right": compared.right}
            return compared.holds(
                *view.totals(*((f"{slot}.{n}", Rolled(COMPARISON, f.text)) for n, f in sides.items()))
            )
        case OpenFact() as fact:
            return _has(view, fact)
        case "weapon.magical" | "weapon.thrown":
            source = view.frame.hit
            given = getattr(source.weapon, entry.removeprefix("weapon."))
            return view.facts.flag(entry, view.weapon_owner, given, source.topic)
        case "attacker.hands_full" | "target.hands_full":
            token = view.find(entry.removesuffix(".hands_full"))
            return view.facts.flag("hands_full", token, token.hands_full if token else None)
        case "dies":
            return _dies(view)
        case "check_failed" if view.frame.check:
            return _fails(view, view.frame.check)
    return _says_yes(view, entry)


def _has(view: View, fact: OpenFact) -> bool:
    name = fact.name.casefold()
    if fact.holder == "weapon":
        return (
            name == _weapon_type(view)
            if fact.kind == "type"
            else name in map(str.casefold, view.frame.hit.weapon.tags)
        )
    token = view.holder(fact.holder)
    if token is None:
        return False
    if fact.kind == "tag":
        return name in map(str.casefold, token.tags)
    borne = [instance for instance in view.draft.conditions(token.id) if instance.condition == fact.name]
    if borne:
        view.draft.mention(min(borne, key=lambda instance: instance.hidden))
    return bool(borne)


def _weapon_type(view: View) -> str:
    def ask() -> MissingFact:
        draft, owner = view.draft, view.weapon_owner
        options = {name: view.pack.label(name, draft.lang) for name in damage_types(view.pack)}
        options.setdefault("other", draft.say("another_type"))
        text = draft.say("ask_weapon_type", token=view.facts.name(owner))
        return MissingFact("weapon.type", id_of(owner), "choice", text, options, view.frame.hit.topic)

    return str(view.facts.read(view.type_key, view.frame.hit.weapon.known_type, ask))


def _dies(view: View) -> bool:
    token = view.subject().id if view.who or view.frame.subject else None
    if token in view.attempt.dead:
        return True
    for doubted, skipped in view.attempt.undecided:
        if doubted in (token, None):
            raise Waiting(skipped)
    return False


def row_check_rolls(pack: Pack, check: RowCheck) -> Iterator[tuple[str, Rolled]]:
    yield "check", Rolled("check", pack.settings.check, shared=True)
    yield "goal", Rolled("goal", check.at_least, shared=True)


def _fails(view: View, check: RowCheck) -> bool:
    """A row's check is made once for each subject, whatever its steps then do to the attribute."""
    token, progress = view.subject(), view.progress
    place = f"{view.frame.scope}check/{check.attribute}/{check.at_least}/{token.id}"
    if place not in progress.margins:
        bonus = view.facts.attribute(token, check.attribute, with_changes=False)
        total, goal = view.totals(*row_check_rolls(view.pack, check))
        progress.margins[place] = total + bonus - goal
    failed = progress.margins[place] < 0
    if place not in progress.done:
        progress.done.add(place)
        attribute = view.pack.label(check.attribute, view.draft.lang)
        view.draft.note("check_failed" if failed else "check_passed", token=token.label, attribute=attribute)
    return failed


def _says_yes(view: View, name: str) -> bool:
    token, question, scope = view.subject(), view.pack.question(name), view.frame.scope
    if question and question.chance:
        total, goal = view.totals(*((name, rolled) for rolled in chance_rolls(name, question.chance)))
        return total >= goal

    def ask() -> MissingFact:
        # A condition keeps its steps when the pack changes, so the pack may no longer have their question.
        text = (
            question.text.say(view.draft.lang) if question else f"{view.pack.label(name, view.draft.lang)}?"
        )
        return MissingFact(name, token.id, "boolean", text.replace("{token}", token.label), topic=scope)

    return bool(view.facts.read(fact_key(name, token.id, scope), None, ask))
