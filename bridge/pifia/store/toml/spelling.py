"""How a value is written where nothing was written before."""

from typing import Any

import tomli_w

from pifia.store.toml.scanning import Keys

INDENT = "  "
_WIDTH = 100


def dotted(keys: Keys) -> str:
    return ".".join(tomli_w.dumps({key: 0}).removesuffix(" = 0\n") for key in keys)


def inline(value: Any, *, multiline_string: bool = False) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted((key,))} = {inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomli_w.dumps({"key": value}, multiline_strings=multiline_string)[len("key = ") : -1]


def entry(keys: Keys, value: Any, indent: str = "") -> str:
    """Whole lines. A long array gets one for each item."""
    written = inline(value)
    if isinstance(value, list) and len(written) > _WIDTH:
        written = "[\n" + "".join(f"{indent}{INDENT}{inline(item)},\n" for item in value) + f"{indent}]"
    return f"{indent}{dotted(keys)} = {written}\n"


def sections(keys: Keys, table: dict[str, Any], *, in_array: bool = False) -> list[str]:
    """A table under its header, and then the larger tables inside it under theirs."""
    small, large = by_size(table)
    header = f"[[{dotted(keys)}]]\n" if in_array else f"[{dotted(keys)}]\n"
    own = header + "".join(entry((key,), value) for key, value in small.items())
    inner = [text for key, value in large.items() for text in sections((*keys, key), value)]
    return [own, *inner] if small or in_array or not large else inner


def written(document: dict[str, Any]) -> str:
    """A whole text."""
    small, large = by_size(document)
    top = "".join(entry((key,), value) for key, value in small.items())
    return "\n".join([top, *(text for key, value in large.items() for text in sections((key,), value))])


def by_size(values: dict[str, Any], *, headers: bool = False) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that suit an entry, and the tables that suit a header, which with `headers` is all of them.

    Once a table has a header the following ones have one too, since that keeps them in order.
    """
    small: dict[str, Any] = {}
    large: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, dict) and (headers or large or _is_large(value)):
            large[key] = value
        else:
            small[key] = value
    return small, large


def _is_large(table: dict[str, Any]) -> bool:
    return any(isinstance(value, dict) for value in table.values()) or len(inline(table)) > _WIDTH
