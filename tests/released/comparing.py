"""Compares what a release said with what today's code says, allowing only what the protocol allows."""

import re

from tests.released.transcripts import rewritten

QUESTION_ID = re.compile(r"q\d+\.\d+\.[0-9a-f]{8}")

# These objects hold data and not fields, so a new key in one is a change.
_CLOSED = {"context", "real_hp", "triggers"}


class Comparison:
    """Objects may gain fields. With `may_grow`, lists may also gain items, and texts words.

    A new question's id is opaque, so today's may differ, if it is the same at each mention. The ids
    in `saved_ids` are in a released journal, where clients have seen them, and must stay as they are.
    """

    def __init__(self, saved_ids=()):
        self._ids = {question: question for question in saved_ids}

    def with_todays_ids(self, step):
        return rewritten(step, lambda value: self._ids.get(value, value) if isinstance(value, str) else value)

    def differences(self, released, today, place="", *, may_grow=False):
        if isinstance(released, dict) and isinstance(today, dict):
            return self._in_objects(released, today, place, may_grow)
        if isinstance(released, list) and isinstance(today, list):
            return self._in_lists(released, today, place, may_grow)
        if self._same(released, today, may_grow):
            return []
        return [f"{place}: was {released!r}, is {today!r}"]

    def _in_objects(self, released, today, place, may_grow):
        found = []
        for key, value in released.items():
            here = f"{place}.{key}"
            if key not in today:
                found.append(f"{here}: is gone")
            # A roll's record, which has an attacker, lists its totals by name.
            elif key in _CLOSED or (key == "rolls" and "attacker" in released):
                found += [] if value == today[key] else [f"{here}: was {value!r}, is {today[key]!r}"]
            else:
                found += self.differences(value, today[key], here, may_grow=may_grow)
        return found

    def _in_lists(self, released, today, place, may_grow):
        if len(today) == len(released):
            return [
                difference
                for index, pair in enumerate(zip(released, today, strict=True))
                for difference in self.differences(*pair, f"{place}.{index}", may_grow=may_grow)
            ]
        if not may_grow:
            return [f"{place}: was {released!r}, is {today!r}"]
        return [
            f"{place}: has lost {item!r}"
            for item in released
            if all(self.differences(item, other, may_grow=True) for other in today)
        ]

    def _same(self, released, today, may_grow):
        if not isinstance(released, str) or not isinstance(today, str):
            return released == today and isinstance(released, bool) == isinstance(today, bool)
        if QUESTION_ID.fullmatch(released):
            return self._ids.setdefault(released, today) == today
        # Only a sentence can gain words: an id or a formula that did would be another.
        if may_grow and " " in released:
            remaining = iter(re.findall(r"\w+", today))
            return all(word in remaining for word in re.findall(r"\w+", released))
        return released == today
