"""Random events for the random packs, and a tabletop that knows nothing but the effects that it is sent."""

import os
from collections import Counter

from tests.support.game import ANA, BEA, ORC
from tests.support.random_packs import ACTIONS, ATTRIBUTES, CONDITIONS, ROLL_KINDS, TABLES, TAGS

# The orc stands between Ana and the imp, so there are allies and bystanders to hit.
CAST = [ANA, ORC, BEA, {"id": "imp", "name": "Imp", "side": "foes", "x": 4.5, "y": 0.5}]
WEAPONS = ["1d4+1", "1d4+1[slashing]+1d2[fire]", "2d2-1[fire]+2[slashing]"]


def seeds(count):
    """PIFIA_SEEDS, such as `1000-9000`, replaces them for a longer run."""
    return range(*map(int, os.environ.get("PIFIA_SEEDS", f"0-{count}").split("-")))


class Tabletop:
    def __init__(self, random):
        self.tokens = {
            token["id"]: token
            | {
                "hp": random.choice([-2, 3, 12, 25, 25]),
                "max_hp": random.choice([25, 30]),
                "hands_full": random.random() < 0.5,
                "tags": random.sample(TAGS, 1),
                "attributes": {name: random.randint(0, 5) for name in ATTRIBUTES},
            }
            for token in CAST
        }
        self.conditions = {}
        """The latest effect on each live instance."""
        self.lost_items = Counter()
        self.deaths = set()
        """Each token that was killed, with the event that did it. A revival ends those that were undone."""
        self.undone = set()

    def apply(self, resolution):
        """Returns what an ack would say of the hit points."""
        before = {name: token["hp"] for name, token in self.tokens.items()}
        self.undone.add(resolution.undoes)
        for effect in resolution.effects:
            self.tokens[effect.token] = self.tokens[effect.token] | self._changes(effect, resolution)
        return {
            effect.token: self.tokens[effect.token]["hp"] - before[effect.token]
            for effect in resolution.effects
        }

    def _changes(self, effect, resolution):
        token, method = self.tokens[effect.token], resolution.method
        match effect.kind:
            case "hp":
                assert sum(part.amount for part in effect.parts) == effect.amount
                assert effect.before in (None, token["hp"])
                floor = min(0, token["hp"]) if effect.before is None and method != "undo" else -(10**9)
                return {"hp": max(floor, token["hp"] + effect.delta)}
            case "attribute":
                changed = token["attributes"][effect.attribute] + effect.delta
                return {"attributes": token["attributes"] | {effect.attribute: changed}}
            case "condition":
                assert (effect.instance in self.conditions) == (effect.op != "add")
                self.conditions[effect.instance] = effect
                if effect.op == "remove":
                    del self.conditions[effect.instance]
            case "item":
                self.lost_items[effect.token, effect.item] += -1 if effect.change == "restored" else 1
            case "revive":
                self.deaths -= {(effect.token, event) for event in self.undone}
            case "death":
                self.deaths.add((effect.token, resolution.parent or resolution.id))
                return {"hp": min(0, token["hp"])}
        return {}

    def modifiers(self, token):
        totals = Counter()
        for effect in self.conditions.values():
            totals.update(effect.modifiers if effect.token == token else {})
        return dict(totals)

    def snapshot(self, *, applies_modifiers=False):
        """Some tabletops put the modifiers on the sheet themselves, and say so."""
        if not applies_modifiers:
            return list(self.tokens.values())
        sheets = []
        for name, token in self.tokens.items():
            applied = {a: n for a, n in self.modifiers(name).items() if a in ATTRIBUTES}
            attributes = {a: n + applied.get(a, 0) for a, n in token["attributes"].items()}
            sheets.append(token | {"attributes": attributes, "modifiers": applied})
        return sheets

    def seen(self):
        """All that a player would see, without the ids of instances."""
        fields = {"token", "condition", "value", "turns", "seconds", "until", "detail", "modifiers"}
        conditions = sorted(effect.model_dump_json(include=fields) for effect in self.conditions.values())
        return dict(self.tokens), conditions, +self.lost_items, {token for token, _ in self.deaths}


def random_event(random):
    """A method and its parameters, less the `tokens`."""
    one, other = random.sample(["ana", "orc"], 2)
    method = random.choice(["roll"] * 4 + ["turn"] * 4 + ["act", "inflict", "inflict", "rolled", "pass_time"])
    match method:
        case "roll":
            return method, {
                "attacker": one,
                "target": other,
                "weapon": _weapon(random),
                **_way_to_roll(random),
            }
        case "turn":
            return method, {"active": random.choice([[one], [one], [one, other], ["bea", "imp"]])}
        case "act":
            return method, {"action": random.choice(ACTIONS), "token": one, "target": other, "force": True}
        case "inflict":
            terms = {
                "value": 2,
                "turns": random.randint(1, 2),
                "until": random.choice(ROLL_KINDS),
                "seconds": 60,
            }
            some = dict(random.sample(list(terms.items()), 2))
            return "act", {"action": "inflict", "token": one, "condition": random.choice(CONDITIONS), **some}
        case "rolled":
            return method, {"token": one, "name": random.choice(ROLL_KINDS)}
    return method, {"seconds": random.choice([30, 60, 3600, 10**6])}


def _weapon(random):
    return {
        "damage": random.choice(WEAPONS),
        "type": random.choice(["slashing", "fire"]),
        "magical": random.random() < 0.5,
        "thrown": random.random() < 0.5,
        "tags": random.sample(TAGS, 1),
    }


def _way_to_roll(random):
    natural = random.choice([1, 17, 20, 20])
    return random.choice(
        [
            {"table": random.choice(TABLES), "natural": natural},
            {"attack": "melee", "outcome": "critical", "natural": natural},
            {"attack": "melee", "attack_roll": {"formula": "1d20", "natural": natural}},
            {"trigger": "down", "natural": natural},
        ]
    )
