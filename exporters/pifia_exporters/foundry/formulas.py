"""Formulas as Foundry evaluates them, which is as JavaScript would, and links that roll them."""

import re

from pifia_exporters.foundry.documents import escape
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, expression
from pifia_schemas.formulas.expression import of_tree
from pifia_schemas.formulas.printing import normal_form
from pifia_schemas.formulas.tree import Chain, Dice, Extreme, Negated, Node, Number

_POOL = r"(?:[1-9][0-9]?)?[dD][1-9][0-9]{0,2}(?:k[hl][0-9]{1,2}|x(?:(?:[<>]=?|=)[0-9]{1,3})?)?(?!\w)"
# Not after a bracket, where the number of dice is worked out, as in "(their level)d6".
_DICE = re.compile(rf"((?<![\w#&)]){_POOL}(?:[+-](?:{_POOL}|[0-9]{{1,3}}(?!\w))){{0,9}})")


def for_foundry(formula: Expression) -> str:
    """It must have no references."""
    return formula.text if formula.plain else _text(formula.tree)


def with_roll_links(text: str) -> str:
    """The text as HTML, in which a click on any dice rolls them."""
    pieces = _DICE.split(text)
    return "".join(_link(piece) if index % 2 else escape(piece) for index, piece in enumerate(pieces))


def _link(dice: str) -> str:
    if dice.lower().startswith("d66") and not dice[3:4].isalnum():
        return f"[[/r 1d6*10+1d6{escape(dice[3:])}]]{{{escape(dice)}}}"
    try:
        expression(dice)
    except InvalidError:
        return escape(dice)
    return f"[[/r {escape(dice)}]]"


def _text(node: Node) -> str:
    match node:
        case Dice():
            plain = normal_form(Dice(Number(1), Number(1), node.keep, node.explosion))
            return f"{_operand(node.count, Number)}d{_operand(node.sides, Number)}{plain.removeprefix('1d1')}"
        case Negated():
            return f"0-{_operand(node.operand)}"
        case Extreme():
            return f"{node.name}({','.join(map(_text, node.operands))})"
        case Chain():
            return _chain(node)
    return normal_form(node)


def _operand(node: Node, *bare: type) -> str:
    """In brackets, unless it is one of the `bare` kinds, or by default anything that holds together."""
    is_bare = isinstance(node, bare or (Number, Dice, Extreme))
    return _text(node) if is_bare and not _text(node).startswith("-") else f"({_text(node)})"


def _chain(chain: Chain) -> str:
    def operand(node: Node) -> str:
        is_product = isinstance(node, Chain) and not node.is_sum
        return _text(node) if chain.is_sum and is_product else _operand(node)

    text = operand(chain.first)
    for index, (name, node) in enumerate(chain.rest):
        right = operand(node)
        if name == "/":
            text = f"floor({text}/{right})"
        elif name == "%" and _may_be_negative(chain, index):
            # JavaScript gives a remainder the sign of what is divided, and a pack that of the divisor.
            text = f"({text}%{right}+{right})%{right}"
        else:
            text += f"{name}{right}"
    return text


def _may_be_negative(chain: Chain, index: int) -> bool:
    """Whether either side of the chain's operation at this index can be below 0."""
    left = Chain(chain.first, chain.rest[:index]) if index else chain.first
    return any(of_tree(side).bounds[0] < 0 for side in (left, chain.rest[index][1]))
