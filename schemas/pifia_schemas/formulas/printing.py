"""From a tree back to text: its normal form, or words for people."""

from collections.abc import Callable
from dataclasses import dataclass

from pifia_schemas.formulas.tree import Chain, Dice, Extreme, Negated, Node, Number, Reference

_D6 = Dice(Number(1), Number(6))
_TENS = Chain(_D6, (("*", Number(10)),))
_READABLE = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "%": " mod "}


def normal_form(node: Node) -> str:
    """No spaces, and every count written. Parsing it gives the same formula."""
    return _Printer(lambda name: f"@{name}", readable=False).text(node)


def in_words(node: Node, reference: Callable[[str], str]) -> str:
    return _Printer(reference, readable=True).text(node)


@dataclass(frozen=True)
class _Printer:
    reference: Callable[[str], str]
    readable: bool

    def text(self, node: Node) -> str:
        minus = "−" if self.readable else "-"
        match node:
            case Number():
                return str(node.value).replace("-", minus)
            case Reference():
                return self.reference(node.name)
            case Dice():
                return self._dice(node)
            case Negated():
                return minus + self._bracketed(
                    node.operand, when=_is_signed(node.operand) or isinstance(node.operand, Chain)
                )
            case Extreme():
                return f"{node.name}({(', ' if self.readable else ',').join(map(self.text, node.operands))})"
            case Chain():
                return self._chain(node)

    def _bracketed(self, node: Node, *, when: bool) -> str:
        return f"({self.text(node)})" if when else self.text(node)

    def _chain(self, chain: Chain) -> str:
        def operand(node: Node) -> str:
            return self._bracketed(node, when=isinstance(node, Chain) and (node.is_sum or not chain.is_sum))

        text, rest = operand(chain.first), chain.rest
        if self.readable and (chain.first, rest[0]) == (_TENS, ("+", _D6)):
            text, rest = "d66", rest[1:]
        for name, node in rest:
            if (
                chain.is_sum and isinstance(node, Number) and node.value < 0
            ):  # A reference that was filled in.
                name, node = "-" if name == "+" else "+", Number(-node.value)
            text += _READABLE[name] if self.readable else name
            text += f"({self.text(node)})" if _is_signed(node) else operand(node)
        return text

    def _dice(self, dice: Dice) -> str:
        count, sides = (self._bracketed(n, when=not isinstance(n, Number)) for n in (dice.count, dice.sides))
        text = f"{count}d{sides}"
        if dice.keep:
            text += f"k{'h' if dice.keep.highest else 'l'}{dice.keep.count}"
        if explosion := dice.explosion:
            text += "x" if explosion.face is None else f"x{explosion.compare}{explosion.face}"
        return text


def _is_signed(node: Node) -> bool:
    return isinstance(node, Negated) or (isinstance(node, Number) and node.value < 0)
