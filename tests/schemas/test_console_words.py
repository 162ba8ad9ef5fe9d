from collections import Counter

from pifia.console import _CATALOGUES
from pifia_schemas.lang import catalogue


def test_no_two_of_the_consoles_catalogues_have_the_same_key():
    """They are served as one, where the later entry would silently replace the earlier."""
    counts = Counter(key for area in _CATALOGUES for key in catalogue(area))
    assert [key for key, count in counts.items() if count > 1] == []
