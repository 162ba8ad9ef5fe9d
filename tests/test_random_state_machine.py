"""A fight under a random pack, with events, answers, edits, restarts and undo in any order.

The tabletop knows only the effects that it is sent, so whatever the bridge leaves behind, or changes without
saying so, shows as a difference between the two. `test_state_machine.py` has the unreliable tabs.
"""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pifia.store import Journal
from pifia_schemas.errors import ConflictError
from tests.support.game import Game, without
from tests.support.random_packs import random_pack
from tests.support.random_play import Tabletop, random_event, seeds

SEED = st.integers(0, 2**32)
# A condition that puts itself on can double with each turn.
MOST_CONDITIONS = 25


class RandomFight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.game = None
        self.sent = []
        self.hidden_events = set()
        self.secrets = {}
        """The instances that a hidden event put on or added to, with that event."""

    @initialize(seed=SEED)
    def begin(self, seed):
        self.pack, self.tabletop = random_pack(Random(seed)), Tabletop(Random(seed))
        self.at_first = self.tabletop.seen()
        self.restart()
        self.events(seed, 4)

    def teardown(self):
        try:
            if self.game:
                self.undo_everything()
        finally:
            if self.game:
                self.game.close()
            self.folder.cleanup()

    def send(self, method, **params):
        try:
            resolution = self.game.send(method, event_id=f"event {len(self.sent)}", **params)
        except ConflictError:
            return None
        self.sent.append(resolution)
        if params.get("visibility", "public") != "public":
            self.hidden_events.add(resolution.id)
        self.check_secrecy(resolution)
        self.game.ack(resolution, **self.tabletop.apply(resolution))
        return resolution

    def send_any_event(self, seed):
        random = Random(seed)
        method, params = random_event(random)
        if method in ("roll", "act"):
            params["visibility"] = random.choice(["public"] * 4 + ["gm", "blind", "self"])
        unknown = random.choice([[], [], ["attributes"], ["hp", "max_hp", "x"]])
        tokens = [without(token, *unknown) for token in self.tabletop.snapshot()]
        if method == "roll" and random.random() < 0.3:
            del params["weapon"]
        if method == "roll" or random.random() < 0.8:
            params["tokens"] = tokens
        return self.send(method, **params)

    def reply(self, question, random):
        value = random.choice(question.options or [True, False] if question.type != "integer" else range(6))
        if question.fact == "hp" and question.token:
            value = self.tabletop.tokens[question.token]["hp"]
        elif question.type == "token" and not question.options:
            value = False
        answer = {"skip": True} if random.random() < 0.15 else {"value": value}
        tokens = [{"id": name, "hp": token["hp"]} for name, token in self.tabletop.tokens.items()]
        assert self.send("answer", question=question.id, tokens=tokens, **answer)

    def has_room(self):
        return len(self.tabletop.conditions) < MOST_CONDITIONS

    # What can happen

    @precondition(has_room)
    @rule(seed=SEED, count=st.integers(1, 3))
    def events(self, seed, count):
        for number in range(count):
            self.send_any_event(f"{seed} {number} {len(self.sent)}")

    @precondition(has_room)
    @rule(seed=SEED, answers=st.integers(0, 3))
    def an_event_and_its_undo_change_nothing(self, seed, answers):
        before, random = self.everything(), Random(f"{seed} {len(self.sent)}")
        older = self.game.world.store.questions()
        if event := self.send_any_event(random.random()):
            for _ in range(answers):
                if own := [q for q in self.game.world.store.questions() if q not in older]:
                    self.reply(random.choice(own), random)
            assert self.send("undo", resolution=event.id)
        assert self.everything() == before

    @precondition(lambda self: self.game.world.store.questions())
    @rule(seed=SEED)
    def answer(self, seed):
        random = Random(seed)
        self.reply(random.choice(self.game.world.store.questions()), random)

    @precondition(lambda self: self.tabletop.conditions)
    @rule(seed=SEED)
    def end_a_condition(self, seed):
        """Every way that fits it is tried and undone, and then one of them stands."""
        random, before = Random(seed), self.everything()
        borne = random.choice(list(self.tabletop.conditions.values()))
        clear = {
            "action": "clear",
            "token": borne.token,
            "condition": borne.condition,
            "instance": borne.instance,
        }
        ways = [("act", clear | {"heal": random.random() < 0.5}), ("act", clear | {"value": 1})]
        ways += [("rolled", {"token": borne.token, "name": borne.until})] if borne.until else []
        ways += [("pass_time", {"seconds": borne.seconds})] if borne.seconds else []
        for method, params in ways:
            assert self.send("undo", resolution=self.send(method, **params).id)
            assert self.everything() == before
        method, params = random.choice(ways)
        assert self.send(method, **params)

    @precondition(lambda self: self.standing())
    @rule(seed=SEED)
    def undo(self, seed):
        self.send("undo", resolution=Random(seed).choice(self.standing()[-8:]).id)

    @rule(seed=SEED, what=st.sampled_from(["restart", "end the scene", "edit the pack"]))
    def interrupt(self, seed, what):
        if what == "restart":
            self.restart()
        elif what == "end the scene":
            assert self.send("end_scene")
        else:
            self.pack = self.game.worlds.pack = random_pack(Random(seed))

    def restart(self):
        if self.game:
            self.game.close()
        self.game = Game(self.pack, Journal.open(Path(self.folder.name) / "journal"))
        self.game.join()

    # What must hold

    def standing(self):
        undone = {resolution.undoes for resolution in self.sent}
        return [r for r in self.sent if r.method not in ("undo", "answer") and r.id not in undone]

    def everything(self):
        store = self.game.world.store
        states = {token: self.game.state(token) for token in self.tabletop.tokens}
        return states, store.turn(), store.questions(), self.tabletop.seen()

    @invariant()
    def the_state_is_what_the_effects_said(self):
        fields = {"instance", "condition", "value", "turns", "seconds", "until", "status", "modifiers"}
        for token in self.tabletop.tokens:
            state = self.game.state(token)
            drawn = [effect for effect in self.tabletop.conditions.values() if effect.token == token]
            assert {c.instance: c.model_dump(include=fields) for c in state.conditions} == {
                effect.instance: effect.model_dump(include=fields) for effect in drawn
            }
            assert state.modifiers == self.tabletop.modifiers(token)
            assert all(left is None or left > 0 for c in drawn for left in (c.value, c.turns, c.seconds))

    @invariant()
    def only_conditions_that_run_side_by_side_are_borne_twice(self):
        single = [i for i in self.game.world.store.conditions() if i.rule.stacks is not True]
        assert set(Counter((i.token, i.condition) for i in single).values()) <= {1}

    def check_secrecy(self, resolution):
        """Call it before the tabletop applies the Resolution."""
        origin, borne = resolution.parent or resolution.id, self.tabletop.conditions
        effects = [effect for effect in resolution.effects if effect.kind == "condition"]
        if resolution.visibility == "public":
            parts = [r for r in self.sent if (r.parent or r.id) in (origin, resolution.undoes)]
            assert {part.visibility for part in parts} == {"public"}
            assert not any(self.secrets.get(effect.instance) for effect in effects)
            known = {e.condition for e in (*borne.values(), *effects) if not self.secrets.get(e.instance)}
            for name in {effect.condition for effect in borne.values()} - known:
                # An answer tells its whole event again, with any condition that has ended since.
                assert resolution.parent or name.title() not in resolution.text
        for effect in effects if origin in self.hidden_events else ():
            older = borne.get(effect.instance)
            if effect.op == "add" or (older and (effect.value or 0) > (older.value or 0)):
                self.secrets.setdefault(effect.instance, set()).add(origin)
        for events in self.secrets.values():
            events.discard(resolution.undoes)

    def undo_everything(self):
        # A healing stands in the way of undoing its injury, which a late answer may have put on after it.
        for _ in range(2):
            for resolution in reversed(self.standing()):
                self.send("undo", resolution=resolution.id)
        assert self.standing() == []
        assert self.tabletop.seen() == self.at_first
        assert (self.game.world.store.conditions(), self.game.world.store.questions()) == ([], [])
        assert not any(self.game.state(token).modifiers for token in self.tabletop.tokens)


TestRandomFight = RandomFight.TestCase
# A smaller seed is not a simpler game, so shrinking would take minutes for nothing.
TestRandomFight.settings = settings(
    max_examples=len(seeds(30)), stateful_step_count=40, phases=[Phase.generate]
)
