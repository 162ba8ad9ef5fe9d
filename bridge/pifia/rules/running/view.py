"""What one step can read: its tokens, the hit, and the references of its formulas."""

from functools import partial

from pifia.rules import geometry
from pifia.rules.draft import MadeRoll
from pifia.rules.running.attempt import Attempt, Frame
from pifia.rules.running.facts import MissingFact, Waiting, fact_key, together
from pifia.rules.running.rolls import damage_key, part_names, roll_key
from pifia_schemas.base import within_limits
from pifia_schemas.formulas import Expression, Thrown
from pifia_schemas.formulas.damage import TypedDamage, shared_out, typed_damage
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.verbs.base import Rolled, Who
from pifia_schemas.pack.verbs.stage import Hit, Part
from pifia_schemas.tokens import Token


class Nobody(Exception):  # noqa: N818 (nothing is wrong: the step is just passed over)
    """The step's subject doesn't exist."""


class View:
    def __init__(self, attempt: Attempt, frame: Frame, place: str, who: Who | None = None) -> None:
        self.attempt, self.frame, self.place, self.who = attempt, frame, place, who
        self.case, self.progress, self.draft = attempt.case, attempt.progress, attempt.draft
        self.facts, self.rolls, self.pack = attempt.facts, attempt.rolls, attempt.draft.pack

    @property
    def settings(self) -> Settings:
        return self.pack.settings

    # Tokens

    def subject(self) -> Token:
        token = self.find(self.who)
        if token is None:
            raise Nobody
        return token

    def find(self, who: str | None) -> Token | None:
        """None stands for the frame's own subject."""
        frame = self.frame
        if who in ("nearest_ally", "behind_target"):
            token_id = self._victim(who)
        else:
            token_id = frame.attacker if who == "attacker" else frame.target if who else frame.subject
        return None if token_id is None else self.case.tokens[token_id]

    def holder(self, name: str) -> Token | None:
        """Whom `self`, `attacker` or `target` stands for in a reference or a fact."""
        return self.subject() if name == "self" else self.find(name)

    def victim_key(self, who: str) -> str:
        return fact_key("victim", self.frame.attacker, who + self.frame.hit.topic)

    def _victim(self, who: str) -> str | None:
        attacker, key = self.find("attacker"), self.victim_key(who)
        if attacker is None:
            return None
        found = None if key in self.progress.facts else self._on_the_board(who, attacker)

        def ask() -> MissingFact:
            options = {t.id: t.label for t in found.candidates} if isinstance(found, geometry.Unsure) else {}
            text = self.draft.say(f"ask_{who}", token=attacker.label)
            return MissingFact("victim", attacker.id, "token", text, options, who + self.frame.hit.topic)

        certain = None if isinstance(found, geometry.Unsure) else found.id if found else False
        victim = self.facts.read(key, certain, ask)
        return victim if isinstance(victim, str) else None

    def _on_the_board(self, who: str, attacker: Token) -> Token | geometry.Unsure | None:
        hp, target = self.progress.hp, self.find("target")
        tokens = [
            t.model_copy(update={"hp": hp[t.id]}) if t.id in hp else t for t in self.case.tokens.values()
        ]
        if who == "nearest_ally":
            return geometry.nearest_ally(attacker, tokens)
        return geometry.behind(attacker, target, tokens) if target else None

    # The hit

    @property
    def weapon_owner(self) -> Token | None:
        owner = self.frame.hit.owner
        return None if owner is None else self.case.tokens[owner]

    @property
    def damage_was_skipped(self) -> bool:
        return fact_key("damage", self.frame.hit.owner, self.frame.hit.topic) in self.progress.skipped

    @property
    def type_key(self) -> str:
        return fact_key("weapon.type", self.frame.hit.owner, self.frame.hit.topic)

    def weapon_type(self) -> str | None:
        answered = self.progress.facts.get(self.type_key)
        return self.frame.hit.weapon.known_type or (None if answered in (None, "other") else str(answered))

    def hit(self, *, with_modifiers: bool = False) -> Hit:
        source = self.frame.hit
        damage = typed_damage(source.weapon.damage) if source.weapon.damage else None
        known = self._known_damage(damage) if source.damage is None else source.damage
        kinds = [kind or self.weapon_type() for _, kind in damage.parts] if damage else [self.weapon_type()]
        if not with_modifiers:
            modifiers = [0] * len(kinds)
        elif damage:
            modifiers = [part.modifier for part, _ in damage.parts]
        else:
            modifiers = [self.facts.number("damage_modifier", self.weapon_owner, None, source.topic)]
        if source.damage is None:
            total, amounts = self._thrown_damage(damage, kinds, known)
        else:
            total, amounts = source.damage, tuple(damage.split(source.damage) if damage else [source.damage])
        total = max(0, total)
        return Hit(total, list(map(Part, shared_out(total, amounts), kinds)), modifiers)

    @property
    def _damage_key(self) -> str:
        return damage_key(self.frame.hit.topic)

    def _known_damage(self, damage: TypedDamage | None) -> int | None:
        """The total that the GM gave, or None if it is to be thrown. It waits if there is neither."""
        topic = self.frame.hit.topic
        if self.damage_was_skipped:
            raise Waiting(self.facts.missing("damage", self.weapon_owner, "integer", topic))
        given = self.progress.given.get(self.rolls.name(self._damage_key, "damage"))
        if given is None and damage is None and self._damage_key not in self.progress.totals:
            return self.facts.number("damage", self.weapon_owner, None, topic)
        return given

    def _thrown_damage(
        self, damage: TypedDamage | None, kinds: list[str | None], given: int | None
    ) -> tuple[int, tuple[int, ...]]:
        """It is thrown once for the whole case. A total from real dice may be anything, so goes unchecked."""
        key, progress = self._damage_key, self.progress
        if key not in progress.totals:
            name = progress.names[key]
            if given is not None:
                thrown, amounts = Thrown(given), self._given_parts(name, damage, given)
            else:
                assert damage
                throws = [self.draft.throw(part) for part, _ in damage.parts]
                amounts = [within_limits(throw.total) for throw in throws]
                thrown = Thrown.of_all(sum(amounts), throws)
            parts = list(map(Part, amounts, kinds)) if len(kinds) > 1 else []
            self.rolls.report(key, MadeRoll(name, self.frame.hit.weapon.damage, thrown, self.roller, parts))
            if parts:
                progress.parts[key] = tuple(amounts)
        return progress.totals[key], progress.parts.get(key) or (progress.totals[key],)

    def _given_parts(self, name: str, damage: TypedDamage | None, total: int) -> list[int]:
        if damage is None or len(damage.parts) == 1:
            return [total]
        later = [self.progress.given[n] for n in part_names(name, damage.parts) if n in self.progress.given]
        return [total - sum(later), *later] if len(later) == len(damage.parts) - 1 else damage.split(total)

    # Formulas

    @property
    def roller(self) -> str | None:
        """Whose roll it is, where the event itself doesn't say: a condition's steps are its bearer's."""
        return self.frame.target if self.frame.instance else None

    def key(self, slot: str, rolled: Rolled) -> str:
        return roll_key(self.frame.scope, self.place, slot, rolled, self.who)

    def totals(self, *wanted: tuple[str, Rolled]) -> list[int]:
        """Of several formulas, by slot. All that any of them lacks is asked for before any is thrown."""
        self.gather(*wanted)
        return [self.total(slot, rolled) for slot, rolled in wanted]

    def gather(self, *wanted: tuple[str, Rolled]) -> None:
        readers = [
            partial(self.filled, formula(rolled.formula), self.key(slot, rolled))
            for slot, rolled in wanted
            if isinstance(rolled.formula, str) and "@" in rolled.formula
        ]
        if readers:
            together(*readers)

    def total(self, slot: str, rolled: Rolled) -> int:
        if isinstance(rolled.formula, int):
            return rolled.formula
        key = self.key(slot, rolled)
        dice = self.filled(formula(rolled.formula), key)
        if dice.dice:
            return self.rolls.total(key, rolled.name, dice, self.roller)
        return within_limits(dice.value)

    def work_out(self, formula: Expression) -> int:
        return self.filled(formula, "").value

    def filled(self, formula: Expression, key: str, *, leaving: str = "") -> Expression:
        """With its references replaced by their values. `key` is that of the roll that it is for."""
        if not formula.references:
            return formula
        names = [name for name in formula.references if name != leaving]
        values = together(*(partial(self._reference, name, key) for name in names))
        return formula.filled(dict(zip(names, values, strict=True)))

    def _reference(self, name: str, key: str) -> int | Expression:
        frame = self.frame
        match name.split("."):
            case ["weapon", trait]:
                return self._of_the_weapon(trait, key)
            case [holder, "hp"]:
                token = self.holder(holder)
                return self.facts.hp(token) + self.facts.modifier(token, "hp")
            case [holder, attribute]:
                return self.facts.attribute(self.holder(holder), attribute)
            case ["damage"]:
                return self.hit().total
            case ["natural"]:
                return self.facts.number("natural", self.find("attacker"), self.case.natural)
            case ["value"]:
                instance = self.draft.instance(frame.instance or frame.removed or "")
                return 1 if instance is None or instance.value is None else instance.value
        # `pifia check` lets these two stand only where they have a value.
        return (frame.total if name == "total" else frame.margin) or 0

    def _of_the_weapon(self, trait: str, key: str) -> int | Expression:
        source = self.frame.hit
        if not source.weapon.damage:
            # Each use of its dice is a fresh throw, and so a question of its own.
            topic = key if trait == "dice" else source.topic
            return self.facts.number(f"weapon.{trait}", self.weapon_owner, None, topic)
        whole = typed_damage(source.weapon.damage).whole
        if trait == "dice":
            return whole.only_terms(lambda term: bool(term.dice))
        return whole.maximum if trait == "max" else whole.first_die
