"""Reading the instances and the cases that journal format 1 stored. Each takes JSON and returns today's."""

import json
import re
from typing import Any

_OF_THE_DOSE = ("origin", "since", "turns", "hidden", "detail", "detail_name", "took", "damage")


def instance_from_format_1(body: str) -> str:
    """An instance was put on only once, so it was its own dose."""
    instance = json.loads(body)
    dose = {name: instance.pop(name) for name in _OF_THE_DOSE}
    return json.dumps(instance | {"doses": [dose | {"first_turn": dose["since"] + 1, "from_format_1": True}]})


def case_from_format_1(body: str) -> str:
    """A case was one table's roll or one action. Its places are the same as today's."""
    old = json.loads(body)
    kept = ("id", "pack", "visibility", "context", "tokens", "actor", "target", "weapon", "table", "action")
    case = {name: old[name] for name in (*kept, "questions")}
    case |= {"kind": "roll" if old["table"] else "act", "removed": old["removed"] and old["removed"]["id"]}
    if old["target"] is not None:
        case["tokens"].setdefault(old["target"], {"id": old["target"]})
    return json.dumps({"case": case | {"progress": _steps(old) | _rolls(old)}})


def _steps(old: dict[str, Any]) -> dict[str, Any]:
    """`done` also held each step's result: that it killed, that it redirected, or its instance's id."""
    results = {place: result for place, result in old["done"].items() if result}
    total = old["totals"].get("table")
    return {
        "done": [*old["done"], ""],
        "killed": [place for place, result in results.items() if result == "died"],
        "redirected": [place for place, result in results.items() if result == "redirected"],
        "inflicted": {place: result for place, result in results.items() if result[0].isdigit()},
        "tables": {"": [old["table"], total, total]} if old["table"] else {},
        "facts": old["facts"],
        "skipped": old["skipped"],
    }


def _rolls(old: dict[str, Any]) -> dict[str, Any]:
    """Rolls were known only by their names, and all those of one name and formula were shared."""
    names = {"#table": "table", "#damage": "damage"}
    for name, formula in old["dice"].items():
        for wanted in (name, re.sub(r"_[0-9]+$", "", name)):
            names.setdefault(f"|{wanted}|{formula}", name)
    used = {*old["reported"], "table"}
    return {
        "names": names,
        "formulas": old["dice"],
        "given": old["totals"],
        "totals": {
            key: old["totals"][name] for key, name in names.items() if name in used & old["totals"].keys()
        },
    }
