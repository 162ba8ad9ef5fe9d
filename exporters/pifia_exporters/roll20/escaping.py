"""Text for Roll20, whose chat expands rolls, attributes and macros before any script sees a line.

Entities are no defence, as some of Roll20's paths decode them and read the line again. So each character
that it treats as syntax becomes its full-width look-alike, which an import turns back.

The Mod and the extension escape with the same pattern: `scripts.py` writes it into their code.
"""

import re

from pifia_schemas.text.plain import one_line

_SYNTAX = "[]{}<>#|*`"
_FULL_WIDTH_OFFSET = 0xFEE0
_HYPHEN = "\N{HYPHEN}"

LOOK_ALIKES = {character: chr(ord(character) + _FULL_WIDTH_OFFSET) for character in f"{_SYNTAX}&"}
CHAT_SYNTAX = f"[{re.escape(_SYNTAX)}]|&(?=[A-Za-z0-9_]+;|[{{#])"
"""What to replace, in a form that Python and JavaScript read alike.

An ampersand is left alone unless it could start an entity or a template.
"""

_ORIGINALS = str.maketrans({wide: character for character, wide in LOOK_ALIKES.items()})


def escape_chat(text: str) -> str:
    return re.sub(CHAT_SYNTAX, lambda found: LOOK_ALIKES[found[0]], text)


def defuse(text: str) -> str:
    """Escapes a table's item, which is one line in a command whose arguments start with `--`."""
    lines = (one_line(line) for line in escape_chat(text).splitlines())
    return re.sub(r"-{2,}", lambda run: _HYPHEN * len(run[0]), " ¶ ".join(lines))


def restore(text: str) -> str:
    """Reverses `defuse`."""
    text = re.sub(f"{_HYPHEN}{{2,}}", lambda run: "-" * len(run[0]), text)
    return text.replace(" ¶ ", "\n").translate(_ORIGINALS)
