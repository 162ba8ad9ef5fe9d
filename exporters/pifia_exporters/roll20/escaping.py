"""Text for Roll20, whose chat expands rolls, attributes and macros before any script sees a line.

Entities are no defence, as some of Roll20's paths decode them and read the line again. So each character
that it treats as syntax becomes a look-alike, which an import turns back.
"""

import re

_SYNTAX = "[]{}<>#|*`"
_LOOK_ALIKES = "".join(chr(ord(character) + 0xFEE0) for character in _SYNTAX)  # Their full-width forms.
_DEFUSE, _RESTORE = str.maketrans(_SYNTAX, _LOOK_ALIKES), str.maketrans(_LOOK_ALIKES, _SYNTAX)
_AMPERSAND = "\N{FULLWIDTH AMPERSAND}"
_HYPHEN = "\N{HYPHEN}"


def defuse(text: str) -> str:
    # An ampersand is left alone unless it could start an entity or a template.
    text = re.sub(r"&(?=\w+;|[{#])", _AMPERSAND, text)
    lines = (" ".join(line.split()) for line in text.translate(_DEFUSE).splitlines())
    return re.sub(r"-{2,}", lambda run: _HYPHEN * len(run[0]), " ¶ ".join(lines))


def restore(text: str) -> str:
    text = re.sub(f"{_HYPHEN}{{2,}}", lambda run: "-" * len(run[0]), text)
    return text.replace(" ¶ ", "\n").replace(_AMPERSAND, "&").translate(_RESTORE)
