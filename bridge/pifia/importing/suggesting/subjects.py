"""Who suffers what a phrase says, as far as the words tell.

The words before a phrase must lead back to a creature through verbs of being, getting and causing.
Any other word might change the sense, as "immune" or "arm" would, so the phrase then has no subject.

Besides the lexicon's mentions there are `usual`, for whoever the table is about, and `thing`.
"""

from dataclasses import dataclass

from pifia.importing.suggesting.clauses import Clause
from pifia.importing.suggesting.meanings import Damage, Effect, Loss, Ongoing, Strike, is_welcome
from pifia.importing.suggesting.proposals import Kind
from pifia.importing.suggesting.terms import Term

_LINKS = ("be", "undergo", "cause", "filler", "a", "the", "to", "with", "for", "lasting", "more")


@dataclass
class Subjects:
    """Follows the creatures of one row, clause by clause."""

    kind: Kind | None
    subject: str | None = None
    """Of the clause before, in this sentence."""
    described: bool = False
    """Whether that clause said what its subject is, as "your arm is numb" does."""
    sufferer: str | None = None
    """Of the last effect in this sentence."""
    struck: str | None = None
    """The last creature that something was done to."""
    third_person: str = "they"
    """What a pronoun stands for."""
    weapon_named: bool = False

    def start_sentence(self) -> None:
        self.subject, self.sufferer, self.described, self.weapon_named = None, None, False, False
        self.struck = None if self.struck == "others" and self.kind != "fumble" else self.struck

    def of(self, clause: Clause, at: int) -> str | None:
        """Who suffers the phrase at this place, or makes the check."""
        for term in clause.terms[:at]:
            self._notice(term)
        mention = self._find(clause, at)
        mention = self.resolved(mention) if mention else None
        # Once a blow has gone astray, "the target" may be whoever it landed on.
        is_unclear = mention == "target" and self.struck in ("ally", "behind") and self.kind == "fumble"
        return None if mention == "thing" or is_unclear else mention

    def resolved(self, mention: str) -> str:
        points_back = mention == "they" or (mention == "someone" and self.third_person == "others")
        return self.third_person if points_back else mention

    def leave(self, clause: Clause) -> None:
        """Remembers what the clauses that follow may take for granted."""
        opening = next((term for term in clause.terms if not term.has("filler", "lasting")), None)
        if any(term.has("second") for term in clause.terms[:2]) and not (
            opening and opening.has("owner", "the")
        ):
            self.subject = "you"
        elif opening and opening.has("creature") and not opening.has("clitic") and len(clause.terms) > 1:
            self.subject = self.resolved(opening.tags["creature"])
        elif opening and opening.has("owner", "the", "a", "weapon"):
            self.subject = "thing"
        self.described = clause.has("be")
        for term in clause.terms:
            self._notice(term)
            if isinstance(term.meaning, Strike):
                self.struck = self.resolved(term.tags["whose"])
            elif term.has("near", "another") or self.struck == "others":
                self.struck = "others"
            elif term.has("creature") and (term is not opening or term.has("clitic")):
                self.struck = self.resolved(term.tags["creature"])

    def _notice(self, term: Term) -> None:
        mention = term.tags.get("creature") or term.tags.get("owner") or term.tags.get("whose")
        if mention not in (None, "you", "they", "holder"):
            self.third_person = self.resolved(str(mention))
        self.weapon_named |= term.has("weapon") or isinstance(term.meaning, Loss)

    def _find(self, clause: Clause, at: int) -> str | None:
        phrase, before, after = clause.terms[at], clause.terms[:at], clause.terms[at + 1 :]
        if phrase.has("order"):
            named = [term.tags["creature"] for term in (*before, *after) if term.has("creature")]
            return next((mention for mention in named if mention != "you"), "usual")
        whose = phrase.tags.get("whose")
        if len(before) > 1 and before[-1].has("to") and not before[-2].tags:
            return None  # As in "you long to kill the target".
        if phrase.has("pronoun") and not (self.weapon_named or clause.joined_by("guard")):
            return None
        if whose == "holder":
            return self.sufferer or "usual"
        if whose == "they" and not phrase.has("done") and (subject := self._before(phrase, before)):
            # "Their" is the subject's own, unless the subject is who the table speaks to.
            return subject if subject not in ("you", "usual", "thing") else whose
        nearest = next(
            (term for term in reversed(before) if term.has("cause") or not term.has(*_LINKS)), None
        )
        is_asserted = not nearest or nearest.has("cause", "creature", "effect")
        return whose or (_named_after(phrase, after) if is_asserted else None) or self._before(phrase, before)

    def _before(self, phrase: Term, before: list[Term]) -> str | None:
        crossed = [phrase]
        for at in reversed(range(len(before))):
            term = before[at]
            done = any(_is_done_to_another(each, phrase) for each in crossed)
            if term.has("creature") and (term.has("clitic") or not done):
                return _unless_governed(
                    term, before[:at], is_subject=crossed[-1].has("be", "undergo", "verb")
                )
            if term.has("effect"):
                return self.sufferer
            if not term.has(*_LINKS):
                if done:
                    return self._victim(phrase, before)
                return "you" if any(each.has("second") for each in crossed) else None
            crossed.append(term)
        if any(_is_done_to_another(each, phrase) for each in crossed):
            return self._victim(phrase, before)
        return self._implied(phrase, crossed)

    def _victim(self, phrase: Term, before: list[Term]) -> str | None:
        """Whom something is done to, where the words say only who does it."""
        if _is_welcome(phrase) or any(term.has("next") for term in before):
            return None
        if self.kind == "fumble":
            return self.struck if self.struck in ("you", "ally", "attacker") else None
        agents = [term.tags["creature"] for term in before if term.has("creature")]
        if self.struck in ("ally", "behind", "others") or {"ally", "others", "target", "foe"} & set(
            agents[:1]
        ):
            return None
        return "struck"

    def _implied(self, phrase: Term, crossed: list[Term]) -> str | None:
        """The subject of a clause that names none."""
        if any(term.has("second") for term in crossed):
            return "you"
        if phrase.has("falling") and self.weapon_named:
            return None
        if self.subject == "thing" and (self.described or phrase.has("falling")):
            return None
        if any(term.has("third") for term in crossed) and not phrase.has("trying"):
            return self.subject if self.subject not in (None, "you", "thing") else "they"
        return self._carried_over(phrase, any(term.has("verb", "be", "undergo") for term in crossed))

    def _carried_over(self, phrase: Term, has_a_verb: bool) -> str | None:
        if self.sufferer and not (has_a_verb and self.subject not in (None, "thing")):
            return self.sufferer
        if self.subject in (None, "thing"):
            return "usual" if not _is_welcome(phrase) else "you" if self.kind == "critical" else None
        if self.subject == "you" and self.kind == "critical" and not _is_welcome(phrase):
            # In "you hit hard, falling prone" the grammar says one creature and the sense another.
            return self.sufferer if has_a_verb else "usual"
        return self.subject


def _is_welcome(phrase: Term) -> bool:
    return isinstance(phrase.meaning, Effect) and is_welcome(phrase.meaning)


def _is_done_to_another(term: Term, phrase: Term) -> bool:
    if term is phrase:
        return term.has("done")
    return term.has("cause") and not phrase.has("trying")


def _named_after(phrase: Term, after: list[Term]) -> str | None:
    """As in "1d6 damage to the target", and in Spanish "deja aturdido al rival"."""
    rest = [term for term in after if not term.has("lasting", "filler")][:2]
    if len(rest) == 2 and rest[0].has("to") and rest[1].has("creature"):
        takes_an_object = isinstance(phrase.meaning, Damage | Ongoing) or phrase.has("adjective")
        return rest[1].tags["creature"] if takes_an_object else None
    return (
        rest[0].tags.get("creature")
        if len(rest) == 1 and phrase.has("adjective") and rest[0].has("with_article")
        else None
    )


def _unless_governed(mention: Term, before: list[Term], *, is_subject: bool) -> str | None:
    """In "whoever is next to the target is blinded", the target isn't."""
    prepositions = ("of", "against", "near", *(("to", "aside", "after") if is_subject else ()))
    if before and before[-1].has(*prepositions) and not mention.has("clitic"):
        return None
    if any(term.tags.get("creature") == "others" or term.has("near", "every") for term in before):
        return None
    return mention.tags["creature"]
