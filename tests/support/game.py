"""A world with no server, and effects in a short form that a test can spell out."""

from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from pifia.rules import board
from pifia.store import Journal
from pifia.world import Worlds, dice
from pifia_schemas.errors import PifiaError
from pifia_schemas.events import EVENTS
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import Layers, check
from pifia_schemas.protocol import Ack, read_params

CLASSIC = load_pack()

ANA = {"id": "ana", "name": "Ana", "hp": 30, "max_hp": 30, "side": "party", "x": 0.5, "y": 0.5}
ORC = {"id": "orc", "name": "Orc", "hp": 40, "max_hp": 40, "side": "foes", "x": 1.5, "y": 0.5}
BEA = {"id": "bea", "name": "Bea", "hp": 20, "max_hp": 20, "side": "party", "x": 0.5, "y": 2.5}


def house_rules(toml):
    return Layers(Path("house.toml")).load(f'extends = "classic"\n{toml}')


def do(verb, **keys):
    """A step. `if_` stands for `if`."""
    return {"do": verb, **{key.rstrip("_"): value for key, value in keys.items()}}


def without(token, *fields):
    return {name: value for name, value in token.items() if name not in fields}


def brief(*resolutions):
    return [_brief(effect) for resolution in resolutions for effect in resolution.effects]


def _brief(e):
    match e.kind:
        case "hp":
            assert e.before is None or e.after == e.before + e.delta
            assert e.before is not None or (e.delta, e.after) == (-e.amount, None)
            return f"{e.token} takes {e.amount}" + ("" if e.before is None else f": {e.before}>{e.after}")
        case "condition":
            sign = {"add": "+", "update": "", "remove": "-"}[e.op]
            turns = f"({e.turns})" if e.turns else ""
            return f"{e.token} {sign}{e.condition}{turns}" + (f" {e.detail}" if e.detail else "")
        case "attribute":
            return f"{e.token} {e.attribute} {e.delta:+}"
        case "item":
            return " ".join(str(part) for part in (e.token, e.item, e.change, e.cells, e.by) if part)
    return f"{e.token} {e.kind}"


def asked(resolution):
    return [(question.fact, question.token) for question in resolution.questions]


@contextmanager
def refused(code, field=...):
    with pytest.raises(PifiaError) as caught:
        yield caught
    assert caught.value.code == code
    assert field is ... or caught.value.field == field


class Tab:
    """A connection, as a world sees it."""

    def __init__(self, applies):
        self.name, self.applies = None, applies
        self.heard = []

    def notify(self, resolution):
        self.heard.append(resolution)

    def set_role(self, *, applier):
        pass


class Game:
    def __init__(self, pack=CLASSIC, journal=None):
        self.worlds = Worlds(journal or Journal.in_memory(), pack, dice(1))
        self.world = self.worlds["test"]
        self.client = None
        self.lang = "en"
        self._ids = count(self.world.store.last_seq() + 1)

    def close(self):
        self.worlds.journal.close()

    def use(self, toml):
        self.worlds.pack = house_rules(toml)

    def use_rows(self, *rows, **sections):
        """A pack whose table `t` has these lists of steps as its rows 1, 2 and so on, for the target."""
        numbered = {str(n): {"text": f"Row {n}.", "steps": steps} for n, steps in enumerate(rows, 1)}
        own = (
            {"t": {"name": "T", "roll": f"1d{len(rows)}", "who": "target", "rows": numbered}} if rows else {}
        )
        conditions = {name: {"name": name, **rule} for name, rule in sections.get("conditions", {}).items()}
        sections |= {"tables": own | sections.get("tables", {}), "conditions": conditions}
        self.worlds.pack = check({"format": 1, "name": "Test", **sections}, "a test's pack")

    def load_dice(self, *faces):
        """The next dice show these, and there are no more."""
        left = list(faces)
        self.worlds.die = lambda sides: left.pop(0)

    def join(self, applies=True):
        """Later events come from this tab. Returns what it is offered."""
        self.client = Tab(applies)
        return self.world.join(self.client)

    def send(self, method, **params):
        params.setdefault("event_id", f"e{next(self._ids)}")
        replay = self.world.replay(self.client, method, params["event_id"])
        return replay or self.world.play(self.client, read_params(EVENTS[method], params), self.lang)

    def roll(self, table, row, tokens=(ANA, ORC), rolls=None, **params):
        params = {"attacker": "ana", "target": "orc", "tokens": list(tokens), **params}
        return self.send("roll", table=table, rolls={"table": row, **(rolls or {})}, **params)

    def answer(self, resolution, value, index=0, **params):
        return self.send("answer", question=resolution.questions[index].id, value=value, **params)

    def skip(self, resolution, index=0):
        return self.send("answer", question=resolution.questions[index].id, skip=True)

    def turn(self, *active, **rolls):
        return self.send("turn", active=list(active), rolls=rolls)

    def act(self, action, token="ana", **params):
        return self.send("act", action=action, token=token, **params)

    def inflict(self, condition, turns=None, token="ana"):
        return self.act("inflict", token, condition=condition, turns=turns)

    def undo(self, resolution):
        return self.send("undo", resolution=resolution.id)

    def ack(self, resolution, **hp):
        self.world.ack(Ack(resolution=resolution.id, hp=hp))

    def state(self, token):
        return board.token_state(self.world.store.conditions(token), "en")

    def borne(self, token):
        return [(borne.condition, borne.turns) for borne in self.state(token).conditions]

    def values(self, token):
        return [(borne.condition, borne.value) for borne in self.state(token).conditions]

    def can(self, token):
        return [ability for ability, able in self.state(token).can if able]
