"""Who is where. Points are complex numbers, in cells."""

from collections.abc import Iterable
from dataclasses import dataclass

from pifia_schemas.tokens import Token

# Hex grids put centres a rounding error away from where they belong.
_SLACK = 0.01
# Lengths are compared to this many decimals, so that a tie on paper is a tie here.
_DECIMALS = 9


@dataclass(frozen=True)
class Unsure:
    """A missing position or side leaves it open. It is one of these, or nobody."""

    candidates: list[Token]


def adjacent(a: complex, a_size: float, b: complex, b_size: float) -> bool:
    reach = round((a_size + b_size) / 2 + _SLACK, _DECIMALS)
    return all(round(abs(gap), _DECIMALS) <= reach for gap in ((a - b).real, (a - b).imag))


def on_a_level(a: Token, b: Token) -> bool:
    """A step up or a table top is the same level, and another floor is not. No elevation matches any."""
    return a.elevation is None or b.elevation is None or abs(a.elevation - b.elevation) <= 1 + _SLACK


def nearest_ally(attacker: Token, tokens: Iterable[Token]) -> Token | Unsure | None:
    side, origin = attacker.side, attacker.centre
    allies = [
        token
        for token in tokens
        if token.living and token.id != attacker.id and (side is None or token.side in (side, None))
    ]
    candidates = [token for token in allies if on_a_level(attacker, token)]
    if not candidates:
        # Only the GM knows whether the others are past a ceiling, or merely flying.
        return Unsure(allies) if allies else None
    ranked = [
        (round(abs(token.centre - origin) - token.size / 2, _DECIMALS), token.id, token)
        for token in candidates
        if origin is not None and token.centre is not None
    ]
    if len(candidates) > 1 and len(ranked) < len(candidates):
        return Unsure(candidates)
    nearest = min(ranked)[2] if ranked else candidates[0]
    return nearest if side is not None and nearest.side == side else Unsure(candidates)


def behind(attacker: Token, target: Token, tokens: Iterable[Token]) -> Token | Unsure | None:
    others = [
        token
        for token in tokens
        if token.living and token.id not in (attacker.id, target.id) and on_a_level(target, token)
    ]
    placed = [(token.centre, token) for token in others if token.centre is not None]
    if not others:
        return None
    if attacker.centre is None or target.centre is None or len(placed) < len(others):
        return Unsure(others)
    shot = target.centre - attacker.centre
    if not shot:
        return None
    in_line = []
    for centre, token in placed:
        # Turned so that the shot runs along the real axis, with the target at 0.
        offset = (centre - target.centre) / (shot / abs(shot))
        along, aside = round(offset.real, _DECIMALS), round(abs(offset.imag), _DECIMALS)
        if along > 0 and aside <= token.size / 2:
            in_line.append((along, token.id, token))
    return min(in_line)[2] if in_line else None
