from pathlib import Path

from pifia_schemas.pack import load_pack

CUTS = {
    "name": "Cuts",
    "roll": "1d4",
    "rows": {"1-3": {"text": "A scratch"}, "4": {"text": "Deep", "steps": [{"do": "damage", "times": 2}]}},
}


class Editor:
    """The editor's methods. A path is written with slashes."""

    def __init__(self, game, data):
        self.call, self.data = game.call, data

    @property
    def file(self):
        return Path(self.call("configure").file)

    @property
    def pack(self):
        return load_pack(self.file)

    def read(self, path):
        return self.call("parts", paths=[path.split("/")]).parts[0]

    def save(self, path, value=None, **more):
        return self.call("edit_parts", parts=[{"path": path.split("/"), "value": value, **more}])

    def change(self, path, **keys):
        return self.save(path, self.read(path).value | keys)

    def do(self, method, path, **more):
        return self.call(method, path=path.split("/"), **more)

    def entry(self, path):
        return next(entry for entry in self.call("outline").entries if entry.path == path.split("/"))

    def marks(self, table):
        found = self.call("table_outline", table=table)
        removed = {row.key: "removed" for row in found.removed_rows}
        return removed | {row.key: row.mark for row in found.rows if row.mark != "original"}

    def hp_after(self, trigger, total):
        """Of Ana, who attacks, and of the orc. Her blow deals 5."""
        tokens = [{"id": name, "name": name, "hp": 24, "max_hp": 24} for name in ("ana", "orc")]
        given = {"attacker": "ana", "target": "orc", "tokens": tokens, "weapon": {"damage": "5"}}
        event_id = f"roll-{len(self.call('history').resolutions)}"
        result = self.call("roll", event_id=event_id, trigger=trigger, rolls={"table": total}, **given)
        lost = {effect.token: effect.delta for effect in result.effects if effect.kind == "hp"}
        return 24 + lost.get("ana", 0), 24 + lost.get("orc", 0)
