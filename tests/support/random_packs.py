"""Random packs that use the whole language. One seed always gives the same pack.

All of them have the same names, and few of each, so that steps often meet. Dice are small, for the odds.
"""

from pifia_schemas.pack.loading import check

ATTRIBUTES = ["luck", "armour"]
TYPES = ["slashing", "fire"]
TAGS = ["spell", "dragon"]
ROLL_KINDS = ["attack", "save"]
CONDITIONS = ["burning", "dazed", "doomed", "marked"]
TABLES = ["cuts", "hits", "slips", "wounds"]
ACTIONS = ["bind", "dash", "pull", "shove"]

_TRIGGERS = {
    "cuts": ["melee-critical", "down"],
    "hits": ["melee-critical"],
    "slips": ["melee-fumble"],
    "wounds": ["down"],
}
_HOOKS = ["on_turn_start", "on_turn_end", "on_expire"]
_VERBS = {
    "damage": 5,
    "condition": 8,
    "check": 4,
    "remove": 2,
    "heal": 2,
    "attribute": 2,
    "table": 1.5,
    **dict.fromkeys(["halve", "drop_to", "item", "note"], 0.7),
    "kill": 0.4,
}


def random_pack(random):
    """`random` is a `random.Random`."""
    return check(random_document(random), "a random pack")


def random_document(random):
    """The same pack as its TOML file would read."""
    return _Writer(random).pack()


class _Writer:
    """`local` is always the references that only the place being written has, such as `@margin`."""

    def __init__(self, random):
        self.random = random

    def one_of(self, *options):
        return self.random.choice(options)

    def maybe(self, chance, **keys):
        """Each key by itself has that chance of being there."""
        return {key: value for key, value in keys.items() if self.random.random() < chance}

    def pack(self):
        return {
            "format": 1,
            "name": "Random",
            "settings": self.settings(),
            "lists": {"limb": {"options": ["arm", "leg"], "picked_by": self.one_of("dice", "gm")}},
            "questions": {
                "helmet": {"text": "Has {token} a helmet?", "yes": "there is a helmet"},
                "windy": {"text": "Is it windy?", "yes": "it is", "chance": {"roll": "1d2", "at_least": 2}},
            },
            "conditions": {name: self.condition(name) for name in CONDITIONS},
            "actions": {name: self.action(name) for name in ACTIONS},
            "tables": {name: self.table(name) for name in TABLES},
        }

    def settings(self):
        return {
            "check": self.one_of("1d4", "2d2"),
            "multiply": self.one_of("all", "dice"),
            "half": {"of": self.one_of("current", "max"), "at_least_damage": self.one_of(True, False)},
            "damage_types": TYPES,
            **self.maybe(0.5, critical={"all": ["@natural >= 15", f"{self.positive([])} <= @attacker.luck"]}),
        }

    # Formulas and guards

    def reference(self, local):
        holder = self.one_of("self", "self", "attacker", "target")
        return self.one_of(
            *[f"@{holder}.{name}" for name in (*ATTRIBUTES, *ATTRIBUTES, "hp", "max_hp")],
            self.one_of("@damage", "@damage", "@weapon.max", "@weapon.faces", "@weapon.dice"),
            *local,
            *local,
        )

    def positive(self, local):
        """A small amount, as for a timer."""
        return self.one_of(1, 1, 2, 3, "1d2", "1d3", f"1 + {self.reference(local)} % 3")

    def amount(self, local):
        a, b = self.reference(local), self.reference(local)
        return self.one_of(
            *[self.positive(local)] * 4,
            a,
            a,
            f"1d2 + {a}",
            f"{a} / 2 - 1",
            f"max({a}, {b})",
            f"min(1d3, {a}) * 2",
            self.one_of(f"1d({a} % 3)", f"({a} % 2 + 1)d2", f"6 / ({a} % 3)", "1d2*10+1d2", "min(1d4x, 6)"),
        )

    def entry(self, local, *, row_check):
        whose = self.one_of("", "attacker.", "target.")
        comparison = self.one_of("<", "<=", ">", ">=", "==", "!=")
        return self.one_of(
            *[f"{self.amount(local)} {comparison} {self.one_of(2, 3, '1d4')}"] * 4,
            *[f"{whose}condition.{self.one_of(*CONDITIONS)}"] * 2,
            f"{whose}tag.{self.one_of(*TAGS)}",
            f"weapon.{self.one_of('magical', 'thrown', 'tag.spell')}",
            f"weapon.type.{self.one_of(*TYPES)}",
            self.one_of("attacker.hands_full", "target.hands_full"),
            self.one_of("helmet", "helmet", "windy", "dies"),
            *["check_failed"] * (5 if row_check else 0),
        )

    def guard(self, local, *, row_check=False):
        return {
            key: [self.entry(local, row_check=row_check) for _ in range(self.one_of(1, 1, 2))]
            for key in self.random.sample(["if", "all", "unless"], self.one_of(1, 1, 1, 2))
        }

    # Steps

    def steps(self, local, *, most=4, depth=0, row_check=False):
        steps = []
        for verb in self.random.choices(list(_VERBS), list(_VERBS.values()), k=self.random.randint(1, most)):
            step = {"do": verb, **self.keys_of(verb, local)}
            if verb == "check" and depth < 2:
                for key in ("passed", "failed"):
                    step[key] = self.steps([*local, "@margin"], most=2, depth=depth + 1, row_check=row_check)
            if self.random.random() < 0.3:
                step |= self.guard(local, row_check=row_check)
            who = self.one_of(*["attacker", "target"] * 2, "nearest_ally", "behind_target")
            steps.append(step | self.maybe(0.25, who=who))
        return steps

    def keys_of(self, verb, local):
        amount, few = self.amount(local), self.positive(local)
        keys = {
            "damage": lambda: self.damage(local),
            "condition": lambda: self.inflict(local),
            "check": lambda: self.check(local),
            "remove": lambda: {"name": self.one_of(*CONDITIONS), **self.maybe(0.6, value=few)},
            "heal": lambda: {"amount": amount},
            "attribute": lambda: {"name": self.one_of(*ATTRIBUTES), "add": self.one_of(few, f"-({few})")},
            "table": lambda: {"name": self.one_of(*TABLES), **self.maybe(0.4, add=few)},
            "drop_to": lambda: {
                "percent_of_max": self.one_of(50, f"20 * ({few})"),
                **self.maybe(0.4, already_there="dies"),
            },
            "item": lambda: {"name": "weapon", "change": "thrown", **self.maybe(0.5, cells=few, by="target")},
            "note": lambda: {"text": "{token} is shoved."},
        }
        return keys.get(verb, dict)()

    def damage(self, local):
        how = self.one_of(
            {"amount": self.amount(local)},
            {"amount": self.one_of("@damage * 2", "@damage / 2 + 1d2", "@damage + @weapon.dice")},
            self.maybe(0.6, times=self.one_of(0, 2, 3, "1d2"), plus=self.amount(local)),
        )
        return how | self.maybe(0.3, type=self.one_of(*TYPES))

    def check(self, local):
        goal = {self.one_of("at_least", "at_most"): self.one_of(3, self.amount(local))}
        rest = self.maybe(0.4, roll=self.one_of("1d3", "1d6"), add=self.reference(local))
        return goal | rest | self.maybe(0.7, name=self.one_of(*ROLL_KINDS))

    def inflict(self, local):
        step = {"name": self.one_of(*CONDITIONS)}
        step |= self.maybe(0.55, value=self.positive(local), turns=self.positive(local))
        if "turns" in step:
            step |= self.maybe(0.35, ends="turn_start", counted_by=self.one_of("attacker", "target"))
        time = f"{self.positive(local)} {self.one_of('minutes', 'hours', 'days', 'weeks')}"
        step |= self.maybe(0.3, until=self.one_of(*ROLL_KINDS), time=time)
        detail = self.one_of("limb", "attacker")
        return step | self.maybe(0.12, detail=detail, attributes={self.one_of(*ATTRIBUTES): -1})

    # Sections

    def condition(self, name):
        local = ["@value"]
        amounts = [-1, 2, "-@value", "-@value", "@value - @self.luck % 2", "-1d2"]
        modified = self.random.sample([*ATTRIBUTES, "max_hp"], self.one_of(1, 1, 2))
        return {
            "name": name.title(),
            "stacks": self.one_of(True, False, "add", "highest"),
            **self.maybe(0.6, modifiers={attribute: self.one_of(*amounts) for attribute in modified}),
            **self.maybe(0.3, advantage=[self.one_of(*ROLL_KINDS)], disadvantage=[self.one_of(*ROLL_KINDS)]),
            **self.maybe(0.35, **{hook: self.steps(local, most=2, depth=1) for hook in _HOOKS}),
            **self.maybe(
                0.15,
                recovery={"roll": "1d6", "at_least": self.one_of(4, "@value + @self.armour")},
                removal_hurts=self.guard(local),
                blocks=[self.one_of("move", "attack", "act")],
                counts_this_turn=True,
                status="prone",
            ),
        }

    def action(self, name):
        kind = {
            "bind": {},
            "dash": {"kind": "sprint", "attribute": "luck"},
            "pull": {"kind": "remove", "one_of": CONDITIONS},
            "shove": {"kind": "contest", "attribute": "armour"},
        }[name]
        then = {"condition": self.one_of(*CONDITIONS), "turns": self.positive([])}
        return {"name": name.title(), "steps": self.steps([], most=3), **kind, **self.maybe(0.3, then=then)}

    def table(self, name):
        """Its rows cover 1 to 4. Some overlap, and with `add` a total can miss them all."""
        keys = self.one_of(["1", "2", "3", "4"], ["1-2", "3", "4"], ["1", "2-3", "3-4"])
        return {
            "name": name.title(),
            "on": _TRIGGERS[name],
            "who": "attacker" if name == "slips" else "target",
            "roll": self.one_of("1d4", "1d4", "1d4", "1d(2 + @attacker.luck % 3)"),
            **(self.guard(["@natural"]) if name == "cuts" else {}),
            **self.maybe(0.3, add=self.one_of("@self.luck % 2", "1d2 - 1")),
            **self.maybe(0.7, clamp=True),
            "rows": {key: self.row(f"{name} {key}", may_redirect=key == keys[0]) for key in keys},
        }

    def row(self, text, *, may_redirect):
        local = [self.one_of("@total", "@natural")]
        row = self.maybe(
            0.15, check={"attribute": self.one_of(*ATTRIBUTES), "at_least": self.one_of(5, "2d4")}
        )
        row_check = bool(row)
        if may_redirect:
            row |= self.maybe(0.3, see={"row": 4, **self.guard(local, row_check=row_check)})
        return {"text": text, "steps": self.steps(local, row_check=row_check), **row}
