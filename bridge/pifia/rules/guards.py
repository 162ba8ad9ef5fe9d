"""Whom a step acts on, and whether its `if` and `unless` let it."""

from dataclasses import dataclass

from pifia.rules import geometry
from pifia.rules.attempt import Attempt, MissingFact, Waiting, fact_key
from pifia_schemas.events import Answer
from pifia_schemas.pack.steps import Guarded, Who
from pifia_schemas.pack.tables import Check
from pifia_schemas.tokens import Token


class Nobody(Exception):  # noqa: N818 (nothing is wrong: the step is just passed over)
    """The step's subject doesn't exist."""


@dataclass
class StepContext:
    """What a step can see: the case, its subject, its row's check, and what the steps before it did."""

    attempt: Attempt
    place: str
    who: Who
    check: Check | None
    deaths: dict[Who, Waiting | None]
    """The subjects that earlier steps killed (None), or that they may kill once they have their facts."""

    def holds(self, guard: Guarded) -> bool:
        """One true fact settles an "or", and a step that is ruled out asks nothing."""
        wanted = self._any(guard.any_of) if guard.any_of else True
        if wanted is False:
            return False
        barred = self._any(guard.unless)
        if barred is True:
            return False
        if needs := [need for open_ in (wanted, barred) if isinstance(open_, list) for need in open_]:
            raise Waiting(*needs)
        return True

    def subject(self) -> Token:
        token = self.find(self.who)
        if token is None:
            raise Nobody
        return token

    def find(self, who: Who) -> Token | None:
        case = self.attempt.case
        if who == "attacker":
            return case.tokens[case.actor]
        if who == "target":
            return None if case.target is None else case.tokens[case.target]
        victim = self._victim(who)
        return case.tokens[victim] if isinstance(victim, str) else None

    def _victim(self, who: Who) -> Answer:
        case, draft = self.attempt.case, self.attempt.draft
        attacker, target = case.tokens[case.actor], self.find("target")
        key = fact_key("victim", attacker.id, who)
        if key in case.facts:
            found = None
        elif who == "nearest_ally":
            found = geometry.nearest_ally(attacker, case.tokens.values())
        else:
            found = geometry.behind(attacker, target, case.tokens.values()) if target else None

        def ask() -> MissingFact:
            candidates = found.candidates if isinstance(found, geometry.Unsure) else []
            text = draft.say(f"ask_{who}", token=attacker.label)
            return MissingFact("victim", attacker.id, "token", text, {t.id: t.label for t in candidates}, who)

        if isinstance(found, geometry.Unsure):
            return self.attempt.fact(key, None, ask)
        return self.attempt.fact(key, found.id if found else False, ask)

    def _any(self, facts: list[str]) -> bool | list[MissingFact]:
        needs: list[MissingFact] = []
        for fact in facts:
            try:
                if self._is_true(fact):
                    return True
            except Waiting as waiting:
                needs += waiting.needs
        return needs or False

    def _is_true(self, fact: str) -> bool:
        attempt, case = self.attempt, self.attempt.case
        match fact.split(".", 2):
            case ["weapon", trait]:
                return attempt.flag(fact, case.tokens[case.actor], getattr(case.weapon, trait))
            case ["attacker" | "target" as role, "hands_full"]:
                token = self.find(role)
                return attempt.flag("hands_full", token, token.hands_full if token else None)
            case ["attacker" | "target" as role, "tag", tag]:
                return _tagged(self.find(role), tag)
            case ["tag", *_]:
                return _tagged(self.subject(), fact.removeprefix("tag."))
            case ["dies"]:
                if waiting := self.deaths.get(self.who):
                    raise Waiting(*waiting.needs)
                return self.who in self.deaths
            case ["check_failed"] if self.check:
                return self._fails(self.subject(), self.check)
            case _:
                return self._ask(self.subject(), fact)

    def _fails(self, token: Token, check: Check) -> bool:
        attempt, draft = self.attempt, self.attempt.draft
        bonus = attempt.attribute(token, check.attribute)
        failed = bonus + attempt.roll("check", attempt.pack.settings.check) < check.at_least

        def tell() -> None:
            attribute = attempt.pack.label(check.attribute, draft.lang)
            draft.note("check_failed" if failed else "check_passed", token=token.label, attribute=attribute)

        attempt.once(f"check/{check.attribute}/{check.at_least}/{token.id}", tell)
        return failed

    def _ask(self, token: Token, fact: str) -> bool:
        question = self.attempt.pack.questions[fact]
        if question.chance:
            return self.attempt.roll(fact, question.chance.roll) >= question.chance.at_least
        text = question.text.say(self.attempt.draft.lang).replace("{token}", token.label)
        need = MissingFact(fact, token.id, "boolean", text)
        return bool(self.attempt.fact(need.key, None, lambda: need))


def _tagged(token: Token | None, tag: str) -> bool:
    return token is not None and tag.casefold() in map(str.casefold, token.tags)
