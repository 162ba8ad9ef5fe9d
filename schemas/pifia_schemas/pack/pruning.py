"""A pack's document with its malformed parts taken out."""

from typing import Any

from pifia_schemas.errors import Place


class Pruned:
    """A fault inside an entry of a list, such as a step, takes out the entry. Any other takes out its key."""

    def __init__(self, document: dict[str, Any], faults: list[Place]) -> None:
        self._dropped = {_part_to_drop(place) for place in faults}
        self._kept: dict[Place, list[int]] = {}
        self.document = self._copy(document, ())

    def original_place(self, place: Place) -> Place:
        """Where something was before the entries ahead of it were taken out."""
        original: Place = ()
        for part in place:
            original += (self._kept[original][part] if isinstance(part, int) else part,)
        return original

    def _copy(self, value: Any, place: Place) -> Any:
        if isinstance(value, dict):
            keys = [key for key in value if (*place, key) not in self._dropped]
            return {key: self._copy(value[key], (*place, key)) for key in keys}
        if isinstance(value, list):
            self._kept[place] = [index for index in range(len(value)) if (*place, index) not in self._dropped]
            return [self._copy(value[index], (*place, index)) for index in self._kept[place]]
        return value


def _part_to_drop(place: Place) -> Place:
    entries = [depth for depth, part in enumerate(place) if isinstance(part, int)]
    return place[: entries[-1] + 1] if entries else place
