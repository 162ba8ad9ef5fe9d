"""Random packs, played by a client that knows everything and by one that leaves facts out."""

from contextlib import closing
from random import Random

import pytest

from pifia.rules.running.rolls import totals_by_name
from pifia_schemas.errors import ConflictError
from tests.support.game import Game, without
from tests.support.random_packs import ATTRIBUTES, random_pack
from tests.support.random_play import Tabletop, random_event, seeds
from tests.support.wire import schema

EVENTS_IN_A_GAME = 10
OF_A_TOKEN = ["hp", "max_hp", "hands_full", *ATTRIBUTES]
OF_THE_ATTACK = ["damage", "type", "magical", "thrown", "natural"]
# Its dice always show 2, so a GM who is asked for them can say what the bridge would have thrown.
STEADY_DAMAGE = "2d1+3"
FIXED_ANSWERS = {"damage": 5, "damage_modifier": 3, "weapon.max": 5, "weapon.faces": 1, "weapon.dice": 2}


class Session:
    """A game, its tabletop, and a GM who answers truly."""

    def __init__(self, pack, seed):
        self.game, self.tabletop = Game(pack), Tabletop(Random(seed))

    def close(self):
        self.game.close()

    def play(self, method, params, tokens, rolls, pick, truth):
        """An event and the answers to all its questions."""
        at_first = dict(self.tabletop.tokens)
        parts = [self.game.send(method, **params, tokens=tokens, rolls=rolls)]
        self.tabletop.apply(parts[-1])
        while questions := self.game.world.store.questions():
            question = pick(questions)
            value = self._answer(question, at_first, truth)
            parts.append(self.game.send("answer", question=question.id, value=value, skip=value is None))
            self.tabletop.apply(parts[-1])
            assert len(parts) < 500, "the questions never end"
        return parts

    def _answer(self, question, at_first, truth):
        """The hit points are as they stand. Any other fact is as it was when the event came."""
        if truth is None:
            return None
        if question.token is None:
            return {"integer": 3, "boolean": True}[question.type]
        token = at_first[question.token]
        facts = token | token["attributes"] | {"hp": self.tabletop.tokens[question.token]["hp"]}
        return (facts | FIXED_ANSWERS | truth)[question.fact]


def truth_of(params, random):
    weapon = params.get("weapon", {"type": "fire", "magical": True, "thrown": False})
    facts = {f"weapon.{name}": weapon[name] for name in ("type", "magical", "thrown")}
    return facts | {"natural": params.get("natural"), "helmet": random.random() < 0.5, "limb": "leg"}


def withheld(random, params, tokens):
    """A bystander's hit points stay, since a token that has none is taken to be alive and can be hit."""
    share = random.choice([0.3, 0.6, 1])

    def some(facts):
        return [fact for fact in facts if random.random() < share]

    tokens = [
        without(token, *facts) | {"attributes": without(token["attributes"], *facts)}
        for token, facts in ((token, some(OF_A_TOKEN[token["id"] in ("bea", "imp") :])) for token in tokens)
    ]
    if "weapon" in params:
        facts = some(OF_THE_ATTACK)
        if params["weapon"]["damage"] != STEADY_DAMAGE:
            facts = [fact for fact in facts if fact not in ("damage", "type")]
        params = without(params, *facts) | {"weapon": without(params["weapon"], *facts)}
    return params, tokens


def script(random):
    """Every weapon has the same traits: a condition asks again for what its own hit left unsaid."""
    traits = {"type": "fire", "magical": True, "thrown": False} | random.choice(
        [{"damage": STEADY_DAMAGE}, {}]
    )
    for _ in range(EVENTS_IN_A_GAME):
        method, params = random_event(random)
        if method == "roll":
            params["weapon"] |= traits
        yield method, params


def first(questions):
    return questions[0]


@pytest.mark.parametrize("seed", seeds(120))
def test_answering_in_any_order_ends_as_knowing_at_once_does(seed):
    random = Random(seed)
    pack = random_pack(random)
    with closing(Session(pack, seed)) as knowing, closing(Session(pack, seed)) as asking:
        for method, params in script(random):
            truth, recovery = truth_of(params, random), {"recovery": random.randint(1, 6)}
            tokens = knowing.tabletop.snapshot(applies_modifiers=random.random() < 0.5)
            try:
                at_once = knowing.play(method, params, tokens, recovery, first, truth)
            except ConflictError:  # There is nothing to pull out.
                continue
            reported = (roll for part in at_once for roll in part.rolls)
            rolls = totals_by_name(roll for roll in reported if roll.formula not in (None, STEADY_DAMAGE))
            parts = asking.play(
                method, *withheld(random, params, asking.tabletop.snapshot()), rolls, random.choice, truth
            )
            assert asking.tabletop.seen() == knowing.tabletop.seen()
            assert sorted(n for p in parts for n in p.notes) == sorted(n for p in at_once for n in p.notes)
            # Conditions that went on in another order would take their turns, and their dice, in that order.
            if order_of(asking) != order_of(knowing):
                break


def order_of(session):
    return [
        (e.token, e.condition, e.value, e.turns, e.seconds, e.until, e.modifiers)
        for e in session.tabletop.conditions.values()
    ]


@pytest.mark.parametrize("seed", seeds(25))
def test_the_totals_that_a_result_reports_play_it_again(seed):
    random = Random(seed)
    pack = random_pack(random)
    with closing(Session(pack, seed)) as thrown, closing(Session(pack, seed)) as given:
        for method, params in script(random):
            truth, tokens = truth_of(params, random), thrown.tabletop.snapshot()
            try:
                parts = thrown.play(method, params, tokens, {"recovery": random.randint(1, 6)}, first, truth)
            except ConflictError:
                continue
            rolls = totals_by_name(roll for part in parts for roll in part.rolls)
            again = given.play(method, params, tokens, rolls, first, truth)
            assert given.tabletop.seen() == thrown.tabletop.seen()
            assert totals_by_name(roll for part in again for roll in part.rolls) == rolls
            assert not any(roll.dice for part in again for roll in part.rolls)
            for part in parts:
                schema("resolution").validate(part.model_dump(mode="json"))


@pytest.mark.parametrize("seed", seeds(25))
def test_every_question_can_be_skipped(seed):
    random = Random(seed)
    with closing(Session(random_pack(random), seed)) as session:
        for method, params in script(random):
            if params.get("action") != "pull":
                parts = session.play(
                    method, *withheld(random, params, session.tabletop.snapshot()), {}, random.choice, None
                )
                closed = [q for part in parts[1:] for q in (part.answered, *part.withdrawn)]
                assert sorted(closed) == sorted(q.id for part in parts for q in part.questions)
