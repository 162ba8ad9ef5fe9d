"""Reading the conditions in force, of which a long campaign may have thousands."""

from collections import defaultdict
from collections.abc import Iterable

from pifia.app.offloading import Steps
from pifia.rules.bearing import Tally
from pifia.rules.instances import Instance
from pifia_schemas.lang import Lang


def tally(conditions: Iterable[Instance], lang: Lang) -> Steps[dict[str, Tally]]:
    """By token, in the order of their oldest conditions. Looking up any other token gives an empty one."""
    tallies = defaultdict[str, Tally](lambda: Tally(lang))
    for instance in conditions:
        tallies[instance.token].add(instance)
        yield
    return tallies
