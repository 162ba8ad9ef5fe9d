from itertools import count

GOBLIN = {"name": "Goblin", "max_hp": 22, "attributes": {"agility": 11, "constitution": 1}}
HEROES = [{"name": name, "side": "party", "max_hp": 20} for name in ("Ana", "Bruno")]


class Table:
    """A physical table, played through the Python API. Tokens go by their names."""

    _ids = count()

    def __init__(self, game):
        self.call = game.call

    def seated(self):
        self.call("open_tracker", name="Tuesday")
        self.call("add_fighters", id="hero", members=HEROES)
        self.call("add_fighters", id="goblin", members=[GOBLIN], count=3)
        return self

    @property
    def view(self):
        return self.call("tracker")

    @property
    def names(self):
        return [fighter.name for fighter in self.view.fighters]

    def __getitem__(self, name):
        return next(fighter for fighter in self.view.fighters if fighter.name == name)

    def send(self, method, **params):
        return self.call(method, **{"event_id": f"e{next(self._ids)}", **params})

    def hp(self, name, **change):
        return self.send("hp", targets=[self[name].id], **change)

    def edit(self, name, /, **changes):
        self.call("edit_fighter", id=self[name].id, **changes)

    def roll(self, trigger, attacker, target, **rolls):
        pair = {"attacker": self[attacker].id, "target": self[target].id}
        return self.send(
            "roll", trigger=trigger, tokens=[{"id": i} for i in pair.values()], rolls=rolls, **pair
        )

    def undo(self, resolution):
        return self.send("undo", resolution=resolution.id)

    def next_turn(self):
        self.send("turn", active=[], next=True)
        return self.now

    @property
    def now(self):
        view = self.view
        return view.round, *(fighter.name for fighter in view.fighters if fighter.id in view.active)
