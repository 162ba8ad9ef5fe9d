"""A fight with unreliable tabs and a bridge that restarts, against a model that only counts.

The model tabletop trusts the bridge: it applies any first offer blindly, and looks at its receipts only for
an offer that is marked as redelivered. It reverses whatever an undo says. So any effect that the bridge
repeats, loses or over-reverses shows in its totals.
"""

import tempfile
from collections import Counter
from itertools import count, product
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pifia.store import Journal
from pifia_schemas.errors import ConflictError
from tests.support.game import ANA, BEA, CLASSIC, ORC, Game, Tab

START = {token["id"]: token for token in (ANA, ORC, BEA | {"x": 3.5, "y": 0.5})}
TOKENS = st.sampled_from(list(START))
PICK = st.integers(0, 1000)


def pick(items, number):
    """Counts from the newest, which is where Hypothesis's small numbers are most useful."""
    return items[-1 - number % len(items)]


class Fight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.game = self.boot()
        self.ids = count()
        self.tabs = []
        self.sent = []
        self.inbox = []
        self.totals = Counter()
        self.icons = {}
        self.receipts = {}

    def boot(self):
        return Game(journal=Journal.open(Path(self.folder.name) / "journal"))

    @initialize()
    def first_tab(self):
        """With one offer made, the bridge knows that this world has a tabletop."""
        self.connect(applies=True)
        self.act("run", "bea", force=False)

    def teardown(self):
        try:
            self.settle()
            self.check_totals()
            self.undo_everything()
        finally:
            self.game.close()
            self.folder.cleanup()

    # The tabletop

    def snapshot(self):
        return [token | {"hp": token["hp"] + self.totals[name, "hp"]} for name, token in START.items()]

    def send(self, method, sender=0, **params):
        self.game.client = pick(self.tabs, sender) if self.tabs else None
        params.setdefault("event_id", f"event {next(self.ids)}")
        try:
            resolution = self.game.send(method, **params)
        except ConflictError:
            return None
        if not resolution.replayed:
            self.sent.append((method, params, resolution))
        self.collect(resolution)
        return resolution

    def collect(self, *replies):
        applier = next((tab for tab in reversed(self.tabs) if tab.applies), None)
        for tab in self.tabs:
            offers = [r for r in (*tab.heard, *(replies if tab is self.game.client else ())) if r.apply]
            assert not offers or tab is applier
            self.inbox += offers
            tab.heard.clear()

    def apply(self, offer, *, lenient=False):
        if offer.redelivered and offer.id in self.receipts:
            return
        assert offer.id not in self.receipts, "applied twice"
        changes, real_hp = Counter(), {}
        for effect in offer.effects:
            if effect.kind == "hp":
                change = effect.delta // 2 if lenient and offer.method != "undo" else effect.delta
                changes[effect.token, "hp"] += change
                real_hp[effect.token] = change
            elif effect.kind == "attribute":
                changes[effect.token, effect.attribute] += effect.delta
            elif effect.kind == "item":
                changes[effect.token, effect.item] += 1 if effect.change == "restored" else -1
            elif effect.kind == "death":
                changes[effect.token, "deaths"] += 1 - self.totals[effect.token, "deaths"]  # Once is enough.
            elif effect.kind == "revive":
                killed = [
                    self.receipts[ref.resolution][1]
                    for ref in effect.reverses
                    if ref.resolution in self.receipts
                ]
                changes[effect.token, "deaths"] -= any(done[effect.token, "deaths"] for done in killed)
            elif effect.op == "remove":
                self.icons.pop(effect.instance, None)
            elif effect.op == "add" or effect.instance in self.icons:
                self.icons[effect.instance] = effect.turns
        self.totals.update(changes)
        self.receipts[offer.id] = (offer, changes, real_hp)

    def settle(self):
        self.connect(applies=True)
        while self.inbox:
            self.take_an_offer(lenient=False, acks=True)

    # What can happen

    @rule(
        table=st.sampled_from(list(CLASSIC.tables)), row=st.integers(2, 12), known=st.booleans(), sender=PICK
    )
    def roll(self, table, row, known, sender):
        weapon = {"damage": "2d12", "magical": False, "thrown": False} if known else {}
        event = {"attacker": "ana", "target": "orc", "tokens": self.snapshot(), "weapon": weapon}
        self.send("roll", sender, table=table, rolls={"table": row}, **event)

    @precondition(lambda self: self.game.world.store.questions())
    @rule(which=PICK, yes=st.booleans(), number=st.integers(0, 9), skip=st.sampled_from([False] * 4 + [True]))
    def answer(self, which, yes, number, skip):
        question = pick(self.game.world.store.questions(), which)
        value = None if skip else yes if question.type == "boolean" else number
        assert self.send("answer", question=question.id, value=value, skip=skip, tokens=self.snapshot())

    @rule(active=st.lists(TOKENS, unique=True) | st.none())
    def turn(self, active):
        assert self.send("end_scene") if active is None else self.send("turn", active=active)

    @rule(action=st.sampled_from(["run", "search_backpack", "pull_arrow"]), token=TOKENS, force=st.booleans())
    def act(self, action, token, force):
        self.send("act", action=action, token=token, force=force, tokens=self.snapshot())

    @precondition(lambda self: self.game.world.store.conditions())
    @rule(which=PICK, heal=st.booleans())
    def clear(self, which, heal):
        instance = pick(self.game.world.store.conditions(), which)
        assert self.send("act", action="clear", token=instance.token, condition=instance.condition, heal=heal)

    @precondition(lambda self: self.sent)
    @rule(which=PICK, settled=st.booleans())
    def undo(self, which, settled):
        while settled and self.inbox:
            self.take_an_offer(lenient=True, acks=True)
        self.send("undo", resolution=pick(self.sent, which)[2].id)

    @precondition(lambda self: self.sent)
    @rule(which=PICK, sender=PICK)
    def duplicate(self, which, sender):
        method, params, first = pick(self.sent, which)
        again = self.send(method, sender, **params)
        assert (again.replayed, again.seq, again.effects) == (True, first.seq, first.effects)

    @precondition(lambda self: self.inbox)
    @rule(lenient=st.booleans(), acks=st.booleans())
    def take_an_offer(self, lenient, acks):
        offer = self.inbox.pop(0)
        # An undo that came before the ack has had to take the offer at its word.
        overtaken = any(resolution.undoes for *_, resolution in self.sent[offer.seq :])
        self.apply(offer, lenient=lenient and not overtaken)
        if acks:
            self.game.ack(offer, **self.receipts[offer.id][2])

    @rule(applies=st.booleans())
    def connect(self, applies):
        self.tabs.append(tab := Tab(applies))
        offers = self.game.world.join(tab)
        assert [offer.seq for offer in offers] == sorted(offer.seq for offer in offers)
        if applies:
            self.inbox = offers

    @precondition(lambda self: self.tabs)
    @rule(which=PICK)
    def disconnect(self, which):
        tab = pick(self.tabs, which)
        if tab is self.game.world.applier:
            self.inbox = []
        self.tabs.remove(tab)
        self.game.world.leave(tab)
        self.collect()

    @rule()
    def restart(self):
        self.game.close()
        self.game, self.tabs, self.inbox = self.boot(), [], []

    # What must hold

    @invariant()
    def seq_has_no_gaps(self):
        assert [resolution.seq for *_, resolution in self.sent] == list(range(1, len(self.sent) + 1))

    def standing(self):
        undone = {resolution.undoes for *_, resolution in self.sent}
        return [r for *_, r in self.sent if r.method != "undo" and (r.parent or r.id) not in undone]

    def check_totals(self):
        expected = Counter()
        for resolution in self.standing():
            if resolution.effects:
                assert resolution.id in self.receipts, "lost"
                expected.update(self.receipts[resolution.id][1])
        # A later hit may take over from one that is undone, so HP and deaths add up only in the end.
        for totals in (standing := self.totals.copy(), expected):
            for key in product(START, ("hp", "deaths")):
                totals.pop(key, None)
        assert standing == expected
        assert self.icons == {i.id: i.turns for i in self.game.world.store.conditions()}
        assert self.game.world.store.unapplied() == []

    def undo_everything(self):
        for resolution in reversed([r for r in self.standing() if r.method != "answer"]):
            assert self.send("undo", resolution=resolution.id)
            self.settle()
        assert (self.totals, self.icons, self.game.world.store.questions()) == (Counter(), {}, [])


TestFight = Fight.TestCase
TestFight.settings = settings(max_examples=150, stateful_step_count=60)
