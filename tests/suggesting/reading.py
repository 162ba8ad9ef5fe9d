"""Short ways to ask what is made of a row."""

from functools import cache

from pifia.importing.suggesting import RowWords, Suggester, TableWords, accepted, needed
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import check, merge

TABLES = {"scars": "Table of Lasting Scars", "secuelas": "Tabla de secuelas"}


@cache
def suggester(pack):
    return Suggester(load_pack(pack), TABLES)


def table_of(*texts, kind="critical", who=None):
    rows = {str(n): RowWords(text) if isinstance(text, str) else text for n, text in enumerate(texts, 1)}
    return TableWords("mine", rows, kind, who or ("target" if kind == "critical" else "attacker"))


def suggest(*texts, pack="d20", **table):
    """The suggestion for the first of these rows."""
    return suggester(pack).suggest(table_of(*texts, **table))["1"]


def steps(*texts, **options):
    return [step for proposal in suggest(*texts, **options).proposals for step in proposal.steps]


def gets(name, **keys):
    return {"do": "condition", "name": name, **{key.rstrip("_"): value for key, value in keys.items()}}


def hurt(**keys):
    return {"do": "damage", **{key.rstrip("_"): value for key, value in keys.items()}}


def save(name, dc, **keys):
    return {"do": "check", "name": name, "add": f"@self.{name}", "at_least": dc, **keys}


def weapon(change, **keys):
    shared = {key: value for key, value in keys.items() if key in ("who", "unless")}
    return [{"do": "item", "name": "weapon", "change": change, **keys}, gets("disarmed", **shared)]


def pack_with(base, table, chosen):
    """The pack that has this table, once the GM has accepted the proposals `chosen` for each row."""
    rows = {key: accepted({"text": "Words."}, chosen.get(key, [])) for key in table.rows}
    tables = {
        name: {"name": title, "roll": "1d2", "rows": {"1-2": {"text": "Ow."}}}
        for name, title in TABLES.items()
    }
    tables["mine"] = {"name": "Mine", "roll": f"1d{max(2, len(rows))}", "who": table.who, "rows": rows}
    needs = needed(proposal for proposals in chosen.values() for proposal in proposals)
    return check(merge(base.model_dump(exclude_defaults=True), needs | {"tables": tables}), "a test's pack")
