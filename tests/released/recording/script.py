"""What the recording scripts are written with: a cast of tokens, and a Script that notes each step."""

from base64 import b64encode


def _cast(*, hp, score, flag, tags):
    scores = dict.fromkeys(["agility", "constitution", "nerve", "grit", "con_save", "dex_save"], score)
    places = [("ana", "party", 0, 0), ("orc", "foes", 1, 0), ("bruno", "party", 0, 1), ("imp", "foes", 4, 0)]
    common = {"hp": hp, "max_hp": 41, "hands_full": flag, "tags": tags}
    return [
        {"id": token, "name": token.title(), "side": side, "x": x, "y": y}
        | common
        | {"attributes": scores | {"defensive_armor": 2}}
        for token, side, x, y in places
    ]


# Between them, these send every guard of a row both ways, and leave every fact to be asked.
HEALTHY = _cast(hp=37, score=1, flag=False, tags=[])
DYING_BOSSES = _cast(hp=3, score=14, flag=True, tags=["Boss", "elf"])
BARE = [{"id": token} for token in ("ana", "orc", "bruno", "imp")]
SWORD = {"name": "Sword", "damage": "1d8+2", "magical": False, "thrown": False}
MAGIC_DART = {"name": "Dart", "damage": "2d4-1", "magical": True, "thrown": True}
SHARED = {
    "$healthy": HEALTHY,
    "$dying_bosses": DYING_BOSSES,
    "$bare": BARE,
    "$sword": SWORD,
    "$dart": MAGIC_DART,
}

_NUMBERS = {"hp": 20, "max_hp": 30, "damage": 6, "damage_modifier": 2}


def upload(name, text):
    return {"name": name, "base64": b64encode(text.encode()).decode()}


class Script:
    """Performs steps and notes what came of them. Requests go from the client that spoke last."""

    def __init__(self, stage):
        self.stage = stage
        self.steps = []
        self.client = None

    def do(self, do, **details):
        got = self.stage.perform(do, **details)
        self.steps.append({"do": do, **details} | ({} if got is None else {"got": got}))
        return got

    def serve(self, *args):
        self.do("serve", args=["--seed", "7", *args])

    def command(self, line, read="status", status=0, **details):
        got = self.do("command", args=line.split(), read=read, **details)
        assert got["status"] == status, line

    def hello(self, client, world, **params):
        self.client = client
        return self.call("hello", world=world, **params)

    def attempt(self, method, /, **params):
        """A request that the release may accept or refuse."""
        return self.do("call", client=self.client, method=method, params=params)

    def call(self, method, /, **params):
        got = self.attempt(method, **params)
        assert "error" not in got, (method, params, got)
        return got

    def refused(self, code, method, /, **params):
        got = self.attempt(method, **params)
        assert got.get("error", {}).get("code") == code, (method, params, got)

    def event(self, method, event_id=None, /, **params):
        return self.call(method, event_id=event_id or f"e{len(self.steps)}", **params)

    def roll(self, event_id, table, row, tokens=HEALTHY, rolls=None, **params):
        params = {"attacker": "ana", "target": "orc", "tokens": tokens} | params
        return self.event("roll", event_id, table=table, rolls={"table": row, **(rolls or {})}, **params)

    def act(self, event_id, action, token, **params):
        return self.event("act", event_id, action=action, token=token, **params)

    def settle(self, questions, *, yes, **params):
        """Answers these questions, and those that follow from them."""
        waiting = list(questions)
        while waiting:
            question = waiting.pop(0)
            reply = self.event("answer", question=question["id"], value=_answer(question, yes), **params)
            waiting = [q for q in waiting if q["id"] not in reply["withdrawn"]] + reply["questions"]


def _answer(question, yes):
    match question["type"]:
        case "boolean":
            return yes
        case "integer":
            return _NUMBERS.get(question["fact"], 3) if yes else 5
        case "token":
            return yes and question["options"][-1]
        case _:
            return question["options"][1 if yes else 0]
